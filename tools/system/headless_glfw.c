// Where there is no EGL, the context is that of a window which is never shown.
#include "common/headless.h"

#include <GLFW/glfw3.h>

brs_gl_function headless_load(const char *name) {
  return glfwGetProcAddress(name);
}

static GLFWwindow *create_window(headless_api api) {
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CLIENT_API, api == HEADLESS_GLES ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, api == HEADLESS_GLES ? 0 : 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, api == HEADLESS_GL ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_COMPAT_PROFILE);
  return glfwCreateWindow(1, 1, "Brisance", NULL, NULL);
}

headless *headless_open(headless_api api, brs_logger logger) {
  GLFWwindow *window = glfwInit() ? create_window(api) : NULL;
  glfwMakeContextCurrent(window);
  if (window && gl_load(headless_load))
    return (headless *)window;
  glfwDestroyWindow(window);
  const char *text = api != HEADLESS_GLES ? "there is no OpenGL 3.3 context to be had; install the GPU's own driver"
                                          : "the GPU's driver gives no OpenGL ES 3.0 context";
  if (logger.log)
    logger.log(logger.user, &(brs_diagnostic){BRS_ERROR, "", 0, text});
  return NULL;
}

void headless_close(headless *self) {
  glfwDestroyWindow((GLFWwindow *)self);
}
