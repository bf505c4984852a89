// A loader that plays a strict driver over the real one. It has the least limits that its version allows, gives new
// textures NaN for pixels, refuses what the specifications leave undefined, and counts what would stall a frame.
#pragma once

#include "easel.h"

extern struct strict {
  const char *complaint; // the first rule that was broken, or null

  const char *refused_shader; // no shader whose text holds this will compile
  bool refuses_blits, refuses_storage;

  int compiles, allocations, queries;
} strict;

brs_gl_function strict_load(const char *name);
