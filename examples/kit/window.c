#include "kit/window.h"

#include <string.h>

#include "common/report.h"

#define LONGEST_FRAME 0.25 // seconds; after a stall the game slows down, rather than leaping ahead

typedef struct listener {
  input now;
  bool held[GLFW_KEY_LAST + 1];
} listener;

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  (void)scancode, (void)modifiers;
  listener *self = glfwGetWindowUserPointer(window);
  if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT)
    return;
  self->held[key] = action == GLFW_PRESS;
  self->now.pressed[key] += action == GLFW_PRESS;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
  listener *self = glfwGetWindowUserPointer(window);
  if (action == GLFW_PRESS)
    self->now.press = self->now.pointer;
  on_key(window, button, 0, action, modifiers);
}

static void on_pointer(GLFWwindow *window, double x, double y) {
  listener *self = glfwGetWindowUserPointer(window);
  float pixels_per_point = 1;
  int window_width, framebuffer_width;
  glfwGetWindowSize(window, &window_width, NULL);
  glfwGetFramebufferSize(window, &framebuffer_width, NULL);
  if (window_width > 0)
    pixels_per_point = (float)framebuffer_width / (float)window_width;
  brs_vec2 pointer = vec_scale(vec(x, y), pixels_per_point);
  if (self->held[LEFT_BUTTON])
    self->now.drag = vec_add(self->now.drag, vec_sub(pointer, self->now.pointer));
  self->now.pointer = pointer;
}

static void on_wheel(GLFWwindow *window, double across, double along) {
  (void)across;
  ((listener *)glfwGetWindowUserPointer(window))->now.wheel += along;
}

static void gather_input(GLFWwindow *window, listener *self) {
  input *now = &self->now;
  now->drag = vec(0, 0);
  now->wheel = 0;
  memset(now->pressed, 0, sizeof now->pressed);
  glfwPollEvents();
  for (int key = 0; key <= GLFW_KEY_LAST; key++)
    now->down[key] = self->held[key] || now->pressed[key];
  glfwGetFramebufferSize(window, &now->width, &now->height);
  now->seconds = fmin(glfwGetTime(), LONGEST_FRAME);
  glfwSetTime(0);
}

static void run_frames(GLFWwindow *window, studio *tools, frame_function frame, void *game) {
  static listener self;
  glfwSetWindowUserPointer(window, &self);
  glfwSetKeyCallback(window, on_key);
  glfwSetMouseButtonCallback(window, on_button);
  glfwSetCursorPosCallback(window, on_pointer);
  glfwSetScrollCallback(window, on_wheel);
  glfwGetCursorPos(window, &self.now.pointer.x, &self.now.pointer.y);
  glfwSetTime(0);
  while (!glfwWindowShouldClose(window) && !self.now.pressed[GLFW_KEY_ESCAPE]) {
    gather_input(window, &self);
    if (self.now.width == 0 || self.now.height == 0) { // minimised
      glfwWaitEvents();
      continue;
    }
    frame(game, &self.now, tools);
    canvas_flush(tools->canvas);
    glfwSwapBuffers(window);
  }
}

static GLFWwindow *open_window(const char *title, int width, int height) {
  if (!glfwInit())
    return NULL;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // or macOS refuses
  GLFWwindow *window = glfwCreateWindow(width, height, title, NULL, NULL);
  if (!window)
    return NULL;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return gl_load(glfwGetProcAddress) ? window : NULL;
}

bool window_run(const char *title, int width, int height, const brs_assets *assets, frame_function frame, void *game) {
  GLFWwindow *window = open_window(title, width, height);
  if (!window) {
    const char *reason;
    glfwGetError(&reason);
    report_error(terminal_logger(NULL), "", "cannot open an OpenGL 3.3 window: %s", reason ? reason : "no driver");
  }
  studio tools;
  bool is_ready = window && studio_open(&tools, assets, glfwGetProcAddress);
  if (is_ready) {
    glfwGetFramebufferSize(window, &width, &height);
    brs_camera camera = brs_default_camera(width, height);
    brs_renderer_preload(tools.renderer, &camera); // so that the first explosion does not stall
    run_frames(window, &tools, frame, game);
    studio_close(&tools);
  }
  glfwTerminate();
  return is_ready;
}
