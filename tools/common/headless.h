// An OpenGL context with no display: EGL on a device, or else surfaceless. It has no framebuffer, so draw to a target.
#pragma once

#include "common/target.h"

typedef struct headless headless;

// At least OpenGL 3.3 core, OpenGL ES 3.0, or OpenGL 3.3 with the compatibility profile.
typedef enum headless_api { HEADLESS_GL, HEADLESS_GLES, HEADLESS_COMPATIBILITY } headless_api;

// Makes the context current and calls gl_load. Null, after logging why, if there is none to be had.
headless *headless_open(headless_api api, brs_logger logger);
void headless_close(headless *self);

// For brs_default_renderer_def.
brs_gl_function headless_load(const char *name);
