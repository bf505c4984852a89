// The shader programs: which files and switches make each one.
#pragma once

#include "render/gl.h"

typedef enum brs_program_id {
  // Particles. A software driver runs both sides of every branch, so each has only the code that it needs.
  BRS_PROGRAM_PLAIN_GLOWS,
  BRS_PROGRAM_PLAIN_DOTS,
  BRS_PROGRAM_PLAIN_PICTURES,
  BRS_PROGRAM_DOTS,
  BRS_PROGRAM_COARSE_CLOUDS,
  BRS_PROGRAM_CLOUDS,
  BRS_PROGRAM_ANY_PARTICLE,
  BRS_PROGRAM_SHIMMER,

  BRS_PROGRAM_SPRITES,
  BRS_PROGRAM_GLOWING_SPRITES,
  BRS_PROGRAM_SHARDS_IN_FRONT,
  BRS_PROGRAM_LIGHTS,
  BRS_PROGRAM_GLARES,
  BRS_PROGRAM_RINGS,
  BRS_PROGRAM_BENDING_RINGS,

  BRS_PROGRAM_GATHER, // these cover the viewport
  BRS_PROGRAM_BLUR,
  BRS_PROGRAM_REFRACT,
  BRS_PROGRAM_LAY,
  BRS_PROGRAM_COMPOSITE,
  BRS_PROGRAM_LIMIT,
  BRS_PROGRAM_RESOLVE_SPLATS, // this and the rest need OpenGL 4.3

  BRS_PROGRAM_SPLAT_PLAIN_GLOWS, // this and the rest are compute shaders
  BRS_PROGRAM_SPLAT_DOTS,
  BRS_PROGRAM_SPLAT_PICTURES,
  BRS_PROGRAM_COUNT
} brs_program_id;

// Where the uniforms are, or -1 for those that a program lacks.
typedef struct brs_program {
  GLuint name;
  GLint to_clip, pixel, world_turn, batch, blur, gain, limit, pixels, tone, decode, encode, scene;
} brs_program;

#define BRS_MAX_SOURCES 12

static inline bool brs_needs_compute(brs_program_id id) {
  return id >= BRS_PROGRAM_RESOLVE_SPLATS;
}

static inline bool brs_is_compute_shader(brs_program_id id) {
  return id >= BRS_PROGRAM_SPLAT_PLAIN_GLOWS;
}

// The texts that make up one stage of a program, in order. Returns how many.
int brs_program_sources(brs_program_id id, GLenum stage, bool is_es, const char *texts[BRS_MAX_SOURCES]);

// Leaves out those that the context cannot run.
bool brs_build_programs(const brs_gl *gl, brs_program programs[BRS_PROGRAM_COUNT], const brs_context *context);
