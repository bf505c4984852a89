// OpenGL and OpenGL ES for programs, through global pointers. The library has a loader of its own.
#pragma once

#include <brisance/render.h>

#include "gl_api.h"

// Call once a context of either kind is current.
bool gl_load(brs_gl_loader load);
