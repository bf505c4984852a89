#define GLAD_GL_IMPLEMENTATION
#include "common/gl.h"

bool gl_load(brs_gl_loader load) {
  static const char es_prefix[] = "OpenGL ES";
  PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load("glGetString");
  const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
  if (!version)
    return false;
  return (strncmp(version, es_prefix, strlen(es_prefix)) == 0 ? gladLoadGLES2(load) : gladLoadGL(load)) != 0;
}
