// EGL comes first: glad has an altered copy of a header that EGL needs.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "common/headless.h"

#include <stdlib.h>

#define MAX_DEVICES 16

struct headless {
  EGLDisplay display;
  EGLContext context;
};

brs_gl_function headless_load(const char *name) {
  return eglGetProcAddress(name);
}

static EGLContext create_context(EGLDisplay display, headless_api api) {
  EGLint profile =
      api == HEADLESS_GL ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
  const EGLint gl[] = {
      EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK, profile, EGL_NONE};
  static const EGLint gles[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  if (!eglBindAPI(api != HEADLESS_GLES ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
    return EGL_NO_CONTEXT;
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, api != HEADLESS_GLES ? gl : gles);
}

// The display is never terminated. All contexts of the process share it, and a driver that is unloaded takes with it
// the only pointers to some of its memory, which LeakSanitizer then reports.
static bool open_on(headless *self, EGLenum platform, void *device, headless_api api) {
  self->display = eglGetPlatformDisplay(platform, device, NULL);
  if (self->display == EGL_NO_DISPLAY || !eglInitialize(self->display, NULL, NULL))
    return false;
  self->context = create_context(self->display, api);
  if (self->context == EGL_NO_CONTEXT)
    return false;
  if (eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context) && gl_load(headless_load))
    return true;
  eglDestroyContext(self->display, self->context);
  return false;
}

static bool open_anywhere(headless *self, headless_api api) {
  PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint count = 0;
  if (query_devices && query_devices(MAX_DEVICES, devices, &count))
    for (int i = 0; i < count; i++)
      if (open_on(self, EGL_PLATFORM_DEVICE_EXT, devices[i], api))
        return true;
  return open_on(self, EGL_PLATFORM_SURFACELESS_MESA, NULL, api);
}

headless *headless_open(headless_api api, brs_logger logger) {
  headless *self = calloc(1, sizeof *self);
  if (self && open_anywhere(self, api))
    return self;
  free(self);
  const char *text = api != HEADLESS_GLES ? "EGL gives no OpenGL 3.3 context; install a GPU's driver, or Mesa's"
                                          : "EGL gives no OpenGL ES 3.0 context; install a GPU's driver, or Mesa's";
  if (logger.log)
    logger.log(logger.user, &(brs_diagnostic){BRS_ERROR, "", 0, text});
  return NULL;
}

void headless_close(headless *self) {
  if (!self)
    return;
  if (eglGetCurrentContext() == self->context)
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(self->display, self->context);
  free(self);
}
