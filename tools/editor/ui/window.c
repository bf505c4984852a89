#include "editor/ui/window.h"

#include <float.h>
#include <string.h>

#include "common/report.h"
#include "editor/layout.h"
#include "editor/ui/geometry.h"
#include "editor/ui/theme.h"

#define SCREEN_SHARE 0.94
#define MODIFIERS (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT)

static const brs_vec2 nowhere = {-FLT_MAX, -FLT_MAX};

typedef enum input_kind {
  INPUT_MOVE,
  INPUT_LEAVE,
  INPUT_WHEEL,
  INPUT_BUTTON,
  INPUT_KEY,
  INPUT_CHARACTER,
  INPUT_PAINT
} input_kind;

typedef struct input_event {
  input_kind kind;
  brs_vec2 amount;
  int code, action, mods;
} input_event;

// ---- Queueing

static window *window_of(GLFWwindow *handle) {
  return glfwGetWindowUserPointer(handle);
}

static void enqueue(GLFWwindow *handle, input_event event) {
  g_array_append_val(window_of(handle)->queue, event);
}

static void on_move(GLFWwindow *handle, double x, double y) {
  enqueue(handle, (input_event){INPUT_MOVE, .amount = {x, y}});
}

static void on_enter(GLFWwindow *handle, int entered) {
  if (!entered)
    enqueue(handle, (input_event){.kind = INPUT_LEAVE});
}

static void on_wheel(GLFWwindow *handle, double x, double y) {
  enqueue(handle, (input_event){INPUT_WHEEL, .amount = {x, y}});
}

static void on_button(GLFWwindow *handle, int button, int action, int mods) {
  if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
    enqueue(handle, (input_event){INPUT_BUTTON, .code = button, .action = action, .mods = mods});
}

// GLFW names keys by their place on a US keyboard.
static int printed_key(int key, int scancode) {
  const char *name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, scancode) : NULL;
  bool is_digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
  return name && !is_digit && g_ascii_isgraph(name[0]) ? g_ascii_toupper(name[0]) : key;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int mods) {
  if (key != GLFW_KEY_UNKNOWN && (action != GLFW_REPEAT || !window_has_input(window_of(handle))))
    enqueue(handle, (input_event){INPUT_KEY, .code = printed_key(key, scancode), .action = action, .mods = mods});
}

static void on_character(GLFWwindow *handle, unsigned character) {
  enqueue(handle, (input_event){INPUT_CHARACTER, .code = (int)character});
}

static void on_refresh(GLFWwindow *handle) {
  enqueue(handle, (input_event){.kind = INPUT_PAINT});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
  for (int i = 0; i < count; i++)
    g_ptr_array_add(window_of(handle)->dropped, g_strdup(paths[i]));
  on_refresh(handle);
}

static void on_close(GLFWwindow *handle) {
  window_of(handle)->close_asked = true;
  on_refresh(handle);
}

// ---- Opening

static const char *last_error(void) {
  const char *text = NULL;
  glfwGetError(&text);
  return text ? text : "no reason was given";
}

bool window_connect(brs_logger logger) {
  if (glfwInit())
    return true;
  return report_error(logger, "",
                      "there is no display to open a window on (%s); to draw to a file, use `brisance render FILE -o "
                      "sheet.png`",
                      last_error());
}

static void listen(window *self) {
  GLFWwindow *handle = self->handle;
  glfwSetWindowUserPointer(handle, self);
  glfwSetCursorPosCallback(handle, on_move);
  glfwSetCursorEnterCallback(handle, on_enter);
  glfwSetScrollCallback(handle, on_wheel);
  glfwSetMouseButtonCallback(handle, on_button);
  glfwSetKeyCallback(handle, on_key);
  glfwSetCharCallback(handle, on_character);
  glfwSetWindowRefreshCallback(handle, on_refresh);
  glfwSetDropCallback(handle, on_drop);
  glfwSetWindowCloseCallback(handle, on_close);
}

// On Wayland and macOS a window's size is not in pixels, and only a window can tell how many go to a unit.
static void suit_screen(GLFWwindow *handle, double scale) {
  int units, pixels, room_x = G_MAXINT, room_y = G_MAXINT;
  float screen_scale = 1;
  glfwGetWindowSize(handle, &units, NULL);
  glfwGetFramebufferSize(handle, &pixels, NULL);
  glfwGetWindowContentScale(handle, &screen_scale, NULL);
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  if (monitor)
    glfwGetMonitorWorkarea(monitor, NULL, NULL, &room_x, &room_y);
  scale = (scale > 0 ? scale : screen_scale) * units / MAX(pixels, 1);
  glfwSetWindowSize(handle, (int)fmin(DEFAULT_WIDTH * scale, room_x),
                    (int)fmin(DEFAULT_HEIGHT * scale, room_y * SCREEN_SHARE));
}

// The scale gives way before the layout does.
static bool measure(window *self) {
  int width, height;
  float screen_scale;
  glfwGetFramebufferSize(self->handle, &width, &height);
  glfwGetWindowContentScale(self->handle, &screen_scale, NULL);
  double fitting = floor(8 * fmin(width / MIN_WIDTH, height / MIN_HEIGHT)) / 8;
  double scale = fmin(self->fixed_scale > 0 ? self->fixed_scale : screen_scale, fmax(fitting, 0.5));
  bool changed = width != self->pixel_width || height != self->pixel_height || scale != self->scale;
  if (scale != self->scale)
    theme_apply(scale);
  self->pixel_width = width;
  self->pixel_height = height;
  self->scale = scale;
  self->size = vec(width / scale, height / scale);
  return changed;
}

bool window_open(window *out, int width, int height, double scale, brs_logger logger) {
  bool is_sized = width > 0;
  glfwWindowHint(GLFW_VISIBLE, is_sized);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // or macOS refuses
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "brisance");
  GLFWwindow *handle = glfwCreateWindow(is_sized ? width : (int)DEFAULT_WIDTH, is_sized ? height : (int)DEFAULT_HEIGHT,
                                        "Brisance", NULL, NULL);
  if (!handle)
    return report_error(logger, "", "cannot open an OpenGL 3.3 window (%s); `brisance render` needs none",
                        last_error());
  if (!is_sized) {
    suit_screen(handle, scale);
    glfwShowWindow(handle);
  }
  *out = (window){.handle = handle,
                  .fixed_scale = scale,
                  .input = {.mouse = nowhere},
                  .pressed = -1,
                  .released = -1,
                  .dropped = g_ptr_array_new_with_free_func(g_free),
                  .queue = g_array_new(false, false, sizeof(input_event))};
  glfwSetWindowSizeLimits(handle, (int)MIN_WIDTH / 2, (int)MIN_HEIGHT / 2, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(handle);
  glfwSwapInterval(1);
  gl_load(glfwGetProcAddress);
  listen(out);
  ui_open(handle);
  measure(out);
  return true;
}

void window_close(window *self) {
  ui_close();
  glfwDestroyWindow(self->handle);
  g_ptr_array_unref(self->dropped);
  g_array_unref(self->queue);
  g_free(self->title);
}

// ---- Handing out

static int modifier_of(int key) {
  switch (key) {
  case GLFW_KEY_LEFT_CONTROL:
  case GLFW_KEY_RIGHT_CONTROL:
    return GLFW_MOD_CONTROL;
  case GLFW_KEY_LEFT_SHIFT:
  case GLFW_KEY_RIGHT_SHIFT:
    return GLFW_MOD_SHIFT;
  case GLFW_KEY_LEFT_ALT:
    return GLFW_MOD_ALT;
  default:
    return 0;
  }
}

static void set_modifiers(window *self, int mods) {
  self->mods = mods & MODIFIERS;
  self->input.ctrl = mods & GLFW_MOD_CONTROL;
  self->input.shift = mods & GLFW_MOD_SHIFT;
  self->input.alt = mods & GLFW_MOD_ALT;
}

static void move_mouse(window *self, brs_vec2 at) {
  int width;
  glfwGetWindowSize(self->handle, &width, NULL);
  at = vec_scale(at, self->size.x / MAX(width, 1));
  if (self->input.mouse.x != nowhere.x)
    self->motion = vec_add(self->motion, vec_sub(at, self->input.mouse));
  self->input.mouse = at;
}

static void apply(window *self, const input_event *event) {
  ui_input *input = &self->input;
  bool down = event->action != GLFW_RELEASE;
  switch (event->kind) {
  case INPUT_MOVE:
    move_mouse(self, event->amount);
    break;
  case INPUT_LEAVE:
    if (!input->buttons[0] && !input->buttons[1] && !input->buttons[2])
      input->mouse = nowhere;
    break;
  case INPUT_WHEEL:
    input->wheel = vec_add(input->wheel, event->amount);
    break;
  case INPUT_BUTTON:
    input->buttons[event->code] = down;
    *(down ? &self->pressed : &self->released) = event->code;
    set_modifiers(self, event->mods);
    break;
  case INPUT_KEY: // its mods are those from before it
    input->keys[event->code] = down;
    self->key = down ? event->code : 0;
    set_modifiers(self, down ? event->mods | modifier_of(event->code) : event->mods & ~modifier_of(event->code));
    break;
  case INPUT_CHARACTER:
    input->character = (unsigned)event->code;
    break;
  case INPUT_PAINT:
    return;
  }
  self->last_input_time = glfwGetTime();
}

static bool merges(input_kind first, input_kind next) {
  return next == first && (first == INPUT_MOVE || first == INPUT_WHEEL || first == INPUT_PAINT);
}

bool window_take_input(window *self, double seconds) {
  if (seconds > 0 && !window_has_input(self))
    glfwWaitEventsTimeout(seconds);
  else
    glfwPollEvents();
  bool resized = measure(self);
  return window_next_input(self) || resized;
}

void window_use_up_input(window *self) {
  self->motion = self->input.wheel = vec(0, 0);
  self->key = 0;
  self->input.character = 0;
  self->pressed = self->released = -1;
}

bool window_next_input(window *self) {
  const input_event *events = (const input_event *)self->queue->data;
  unsigned taken = 0;
  while (taken < self->queue->len && (taken == 0 || merges(events[0].kind, events[taken].kind)))
    apply(self, &events[taken++]);
  g_array_remove_range(self->queue, 0, taken);
  return taken > 0;
}

bool window_has_input(const window *self) {
  return self->queue->len > 0;
}

void window_set_title(window *self, const char *title) {
  if (g_strcmp0(self->title, title) == 0)
    return;
  g_free(self->title);
  self->title = g_strdup(title);
  g_autofree char *valid = g_utf8_make_valid(title, -1);
  glfwSetWindowTitle(self->handle, valid);
}

void window_set_cursor(window *self, int glfw_shape) {
  GLFWcursor **cursor = &self->cursors[glfw_shape - GLFW_ARROW_CURSOR];
  if (!*cursor)
    *cursor = glfwCreateStandardCursor(glfw_shape);
  if (self->cursor != glfw_shape)
    glfwSetCursor(self->handle, *cursor);
  self->cursor = glfw_shape;
}
