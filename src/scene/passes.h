// A frame as a list of passes, each of which fills, draws into or copies one surface.
#pragma once

#include "scene/records.h"

#include <brisance/world.h>

#define BRS_MAX_BLOOM_LEVELS 12
#define BRS_LOWEST_BLOOM 6 // the height of its smallest level, in pixels

typedef enum brs_surface {
  BRS_BLANK, // one clear pixel, to read in place of what a frame does not have

  // The canvases, where effects gather before they reach the host's target.
  BRS_SHARP,   // light, at full size
  BRS_SOFT,    // light, at a fraction of the size, which costs far less to fill
  BRS_BENDING, // how far each pixel looks aside, at the size of BRS_SOFT
  BRS_SPLATS,  // light, as sums in a buffer: see shaders/splat.glsl

  BRS_PAINT, // the colours of particles that only cover, as the target stores them
  BRS_LIGHT_MAP,
  BRS_BLOOM, // and its further levels

  BRS_HOST = BRS_BLOOM + BRS_MAX_BLOOM_LEVELS, // its target
  BRS_HOST_TEXTURE,                            // the scene_texture of the settings
  BRS_HOST_COPY,                               // of its target, in the same place
  BRS_HOST_BEFORE                              // another, from before the effects, for the flash limit
} brs_surface;

// A program of sprites is BRS_PROGRAM_SPRITES, plus either or both of the first two, plus at most one of the rest.
// That for damage draws tears too.
enum { BRS_FOR_GLOW = 1, BRS_FOR_FAR = 2 };
enum { BRS_FOR_SHEETS = 4, BRS_FOR_TEARS = 8, BRS_FOR_DAMAGE = 12, BRS_SPRITE_PROGRAMS = 16 };

// A software driver runs both sides of every branch, so each program has only the code that its batches need.
typedef enum brs_program {
  BRS_PROGRAM_PLAIN_GLOWS,
  BRS_PROGRAM_PLAIN_DOTS,
  BRS_PROGRAM_PLAIN_PICTURES,
  BRS_PROGRAM_DOTS,
  BRS_PROGRAM_SMALL_VEILS,
  BRS_PROGRAM_COARSE_CLOUDS,
  BRS_PROGRAM_CLOUDS,
  BRS_PROGRAM_ANY_PARTICLE,
  BRS_PROGRAM_BOOKS,
  BRS_PROGRAM_FAR_BOOKS,
  BRS_PROGRAM_SHIMMER,
  BRS_PROGRAM_POINT_PLAIN_GLOWS,
  BRS_PROGRAM_POINT_DOTS,
  BRS_PROGRAM_POINT_PICTURES,
  BRS_PROGRAM_SPLAT_PLAIN_GLOWS,
  BRS_PROGRAM_SPLAT_DOTS,
  BRS_PROGRAM_SPLAT_PICTURES,
  BRS_PROGRAM_STROKES,
  BRS_PROGRAM_SHIELDS,

  BRS_PROGRAM_SPRITES,
  BRS_PROGRAM_LIGHTS = BRS_PROGRAM_SPRITES + BRS_SPRITE_PROGRAMS,
  BRS_PROGRAM_GLARES,
  BRS_PROGRAM_RINGS,
  BRS_PROGRAM_BENDING_RINGS,

  BRS_PROGRAM_CLEAR_SPLATS, // for OpenGL ES, which has no call for that
  BRS_PROGRAM_RESOLVE_SPLATS,
  BRS_PROGRAM_SOFTEN,
  BRS_PROGRAM_GATHER,
  BRS_PROGRAM_BLUR,
  BRS_PROGRAM_REFRACT,
  BRS_PROGRAM_OVERLAY,
  BRS_PROGRAM_MAGNIFY,
  BRS_PROGRAM_COMPOSITE,
  BRS_PROGRAM_LIMIT,
  BRS_PROGRAM_COUNT
} brs_program;

// A bit for each.
typedef uint64_t brs_program_set;

static inline brs_program_set brs_one_program(brs_program program) {
  return (brs_program_set)1 << program;
}

static inline bool brs_draws_points(brs_program program) {
  return program >= BRS_PROGRAM_POINT_PLAIN_GLOWS && program <= BRS_PROGRAM_POINT_PICTURES;
}

static inline bool brs_draws_sprites(brs_program program) {
  return program >= BRS_PROGRAM_SPRITES && program < BRS_PROGRAM_SPRITES + BRS_SPRITE_PROGRAMS;
}

// A run of records of one kind, which one draw takes.
typedef struct brs_batch {
  brs_program program;
  brs_surface target;
  int first, records, quads;
  bool covers, has_paint; // of particles: some hide what is behind them, and some are paint
  bool is_in_front;       // of sprites: only those that have risen out of the fire, which they hide
  int layer;
  int first_quad; // above 0, it goes on from the batch before, on a higher layer, and one draw can take both
} brs_batch;

// A set of layers, a bit for each.
typedef uint32_t brs_layers;

static inline brs_layers brs_layer_range(int first, int last) {
  first = first > BRS_LOWEST_LAYER ? first : BRS_LOWEST_LAYER;
  last = last < BRS_HIGHEST_LAYER ? last : BRS_HIGHEST_LAYER;
  return first > last ? 0 : (2u << (last - BRS_LOWEST_LAYER)) - (1u << (first - BRS_LOWEST_LAYER));
}

static inline brs_layers brs_one_layer(int layer) {
  return brs_layer_range(layer, layer);
}

typedef enum brs_action {
  BRS_CLEAR,
  BRS_DRAW,  // the batch's quads
  BRS_COVER, // the whole target, with the batch's program
  BRS_COPY   // the viewport of the host's target
} brs_action;

// Each but the last puts premultiplied colour over what is there. They differ in what becomes of the target's alpha.
typedef enum brs_blend { BRS_BLEND_OVER, BRS_BLEND_KEEP_ALPHA, BRS_BLEND_NO_ALPHA, BRS_REPLACE } brs_blend;

typedef struct brs_pass {
  brs_action action;
  brs_batch batch;
  brs_surface source, second_source;
  brs_blend blend;
  brs_rect scissor;      // in the target's pixels
  brs_uniforms uniforms; // all but the areas, which only the owner of the textures knows
} brs_pass;

// What a list of passes depends on of the framebuffer that the host has bound.
typedef struct brs_host_target {
  bool is_srgb; // reading it gives linear light
  bool encodes; // writing to it takes linear light
  bool can_copy;
  bool has_texture; // the scene_texture is fit to read
} brs_host_target;
