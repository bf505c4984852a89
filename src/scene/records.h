// All that C and GLSL share, declared once. brs_write_glsl_header turns these tables into the shaders' constants, and
// into an accessor for each field: span_age(span) reads the `age` of the span whose first texel is `span`.
//
// A record is laid out in texels of four 32-bit words, in the order of its fields, and no field may cross from one
// texel into the next. Lengths are in screen space, and times are ages in seconds.
#pragma once

#include "assets/script/keys.h"

// ---- Constants. GLSL has those that records.c lists, without the prefix.

#define BRS_QUADS_PER_INSTANCE 64
#define BRS_POINTS_PER_INSTANCE 1024
#define BRS_SHEET_TEXELS 7
#define BRS_SPLAT_GROUP 128 // invocations of a compute shader: as many as OpenGL ES 3.1 promises
#define BRS_ATLAS_TOP_LEVEL 5
#define BRS_BOOK_PAGE 1024    // its side, at full size
#define BRS_NOISE_CELLS 6     // along each side
#define BRS_NOISE_TILES 16    // along a stroke, after which its noise repeats
#define BRS_CURVE_SAMPLES 128 // in each strip of a row of curves
#define BRS_HEAT_LIGHT 22.0   // at a heat of 1; it rises as the cube
#define BRS_SETTLING 3.0      // of a shove, a second
#define BRS_STREAK_LENGTH 2.2 // of a glare, in radii

// What is small on the screen loses the detail that it could not show, and then a cheaper program draws the same.
#define BRS_FAR_PLATING 4.6 // hull units to a pixel, from which a sprite has none
#define BRS_FAR_BOOK 0.3    // pixels to a texel, up to which a book has none
#define BRS_FAR_VEIL 50.0   // pixels across, up to which a flame or a wisp has no grit

// A row of curves has the gradients, and then the emitter's curves, four to a strip.
enum { BRS_COLOR_STRIP, BRS_RAMP_STRIP, BRS_FIRST_CURVE_STRIP, BRS_MAX_STRIPS = 8 };

// The tone curve would dull a picture's own colours, so they go round it on a canvas of their own, in a second draw.
enum { BRS_PAINT_AS_LIGHT, BRS_PAINT_LEFT_OUT, BRS_PAINT_ALONE };

// clang-format off
#define BRS_SPRITE_KINDS(X) X(SHIP) X(HULK) X(SHARD) X(SHEET_FRAME)

// ---- In the catalog

// The emitter's keys follow these. The shaders read a copy in the frame, which may have followed some inputs.
#define BRS_EMITTER_FIELDS(X) \
  X(float, curve_row)   /* as a texture coordinate */ \
  X(int, shading) \
  X(int, steps)         /* that its forces are integrated in */ \
  X(bool, is_on_hull) \
  X(int, parent)        /* its texel, or -1 */ \
  X(uint, step_key) \
  X(float, page) \
  X(bool, is_aligned) \
  X(vec4, cell)         /* of its texture in the atlas */ \
  X(vec4, motion_cell)  /* of its motion map, or zero */ \
  X(float, motion_page) \
  X(int, book)          /* its texel */ \
  X(bool, is_paint)     /* it only covers, so it shows its own colours and not light */ \
  X(bool, is_additive) \
  X(uint, thinning)     /* see assets/script/inputs.h */

// Its frames follow it.
#define BRS_BOOK_FIELDS(X) \
  X(vec2, size) X(vec2, origin) X(int, frames) X(bool, loops) X(bool, is_round) X(float, motion_range) \
  X(float, halvings) /* from full size to the texture's */

// Each vec3 is the corner and the page of a cell.
#define BRS_BOOK_FRAME_FIELDS(X) \
  X(vec3, fire) X(float, time) X(vec3, light) X(float, scale) X(vec3, motion) X(float, is_odd)

#define BRS_HULL_POINT_FIELDS(X) X(vec2, position) X(vec2, normal)

// ---- In a frame

// A run of one emitter's particles, born along one segment of their source's path: see world/births.h.
#define BRS_SPAN_FIELDS(X) \
  X(uint, first_quad)   /* within the batch */ \
  X(uint, first_particle) \
  X(uint, seed) \
  X(int, emitter) \
  X(uint, burst)        /* particles in one */ \
  X(uint, phase)        /* the first particle's place in its burst */ \
  X(uint, family_quads) /* for each particle of the family's root */ \
  X(uint, stride)       /* one in this many is drawn */ \
  X(float, period) \
  X(float, spacing) \
  X(float, age)         /* of the first burst */ \
  X(float, motion_age) \
  X(vec2, position)     /* of the source, at the start of its motion */ \
  X(vec2, velocity) \
  X(vec2, arm)          /* from there to the emitter */ \
  X(float, spin) \
  X(float, slowing) \
  X(mat2, axes) \
  X(vec4, tint) \
  X(mat2, hull_axes)    /* within the emitter's */ \
  X(vec2, hull_origin) \
  X(float, inherit)     /* the share of the source's velocity to keep */ \
  X(int, hull_points)   /* in the catalog, or -1 */ \
  X(ivec4, fronts)      /* up to four that shove it, then -1 */ \
  X(float, ramp_row)    /* of the ramp that recolours it, or 0 */ \
  X(int, surfaces)      /* the texel of the first that it may meet */ \
  X(int, surface_count) /* -1 if none of its family collides */ \
  X(float, fading)      /* from 0 to 1: how far those have gone that the next stride leaves out */ \
  X(vec2, lasting)      /* the next stride is x times this, and keeps family i if x divides i + y */ \
  X(vec2, child_weights) /* of the even and the odd children that are drawn */ \
  X(uint, children)     /* that are drawn of each parent, if the emitter has one */ \
  X(uint, child_stride)

#define BRS_SURFACE_FIELDS(X) X(vec2, from) X(vec2, to) X(float, radius)

#define BRS_FRONT_FIELDS(X) \
  X(vec2, position) X(float, reach) X(float, force) X(float, age) X(float, speed)

// The frame of a sheet has only the first BRS_SHEET_TEXELS.
#define BRS_SPRITE_FIELDS(X) \
  X(vec2, center) \
  X(bool, is_in_glow_pass) \
  X(float, map_unit)    /* hull units to a texel of the map */ \
  X(mat2, half_sides) \
  X(vec4, cell) \
  X(vec4, tint) \
  X(vec3, glow)         /* the light of a hot piece of debris */ \
  X(float, glint) \
  X(float, page) \
  X(float, age) \
  X(float, shard)       /* its number */ \
  X(float, in_front)    /* how far it has risen out of the fire */ \
  X(bool, is_pixel_art) \
  X(int, kind) \
  X(float, unit)        /* pixels to a unit, were it not tumbled, stretched or grown */ \
  X(float, heat)        /* of its cracks and tears, now */ \
  X(vec4, part)         /* of the cell, from corner to corner */ \
  X(vec4, map_cell)     /* see assets/art/breakable.h */ \
  X(float, ramp_row) \
  X(float, opened)      /* how far a ship's cracks have */ \
  X(float, half_width) \
  X(float, burnt) \
  X(vec4, tear_cell) \
  X(vec4, skin_cell)    /* a patch's damage, or what a slab chars into; or empty */ \
  X(vec4, normal_cell)  /* or empty */ \
  X(float, tear_page) \
  X(float, skin_page) \
  X(float, normal_page) \
  X(float, normal_turn) \
  X(int, tear)          /* its number, or -1 */ \
  X(float, slab)        /* its label, or -1 */ \
  X(float, charred) \
  X(bool, is_patch)     /* of damage, on the sprite that the rest describes */ \
  X(float, blackout)    /* how far its lights have died */ \
  X(float, flicker)     /* counts their stutters; 0 for none */ \
  X(float, warp) X(float, burning_heat) \
  X(vec4, damage_grid)  /* where the cell's corner is in the map of damage, and its size there */ \
  X(int, damage)        /* the number of that map, or 0 */ \
  X(int, chip)          /* the label of the cells that it shows */ \
  X(float, cooled)      /* the heat that the map has lost */ \
  X(float, clock)       /* a depth in the noise, for fires to flicker by */ \
  X(vec3, shot)         /* where its cracks start, from the cell's corner, and how far they go; or zero */ \
  X(float, embers)      /* how brightly its holes burn */ \
  X(float, map_page)

#define BRS_LIGHT_FIELDS(X) X(vec3, color) X(float, radius) X(vec2, position)

#define BRS_GLARE_FIELDS(X) \
  X(vec3, color) X(float, radius) X(vec2, position) X(float, flicker) X(float, rays) X(float, streak) \
  X(float, noise_place)

#define BRS_RING_FIELDS(X) \
  X(vec3, color) X(float, radius) X(vec2, position) X(float, width) X(float, bending) \
  X(mat2, axes) /* of its plane */ X(float, noise_place) X(float, sheet) X(float, progress)

// How a beam, a bolt or a trail looks.
#define BRS_STROKE_FIELDS(X) \
  X(vec4, cell)         /* of its texture; empty if it has none */ \
  X(float, page) X(float, core) X(float, noise) X(float, noise_place)

// A point on one of its lines.
#define BRS_NODE_FIELDS(X) \
  X(vec2, position) X(float, half_width) X(float, tiles) X(vec4, color) \
  X(int, look)          /* the texel of its stroke */ \
  X(bool, is_halo) \
  X(int, before)        /* how many nodes of its line are */ \
  X(int, after)

// Lengths are in hull space, which has these axes on the screen.
#define BRS_SHIELD_FIELDS(X) \
  X(mat2, axes) \
  X(vec4, cell)         /* see assets/art/outline_field.h; empty for a circle, whose radius is `gap` */ \
  X(vec2, center) X(vec2, half_size) X(vec2, hit) X(float, spread) X(float, width) X(vec3, color) X(float, page) \
  X(float, gap) X(float, hexagon) X(float, progress) X(uint, seed)

// ---- For one pass. These are uniforms, and GLSL calls them u_gain and so on.

// The area of a surface is the size of its part that is in use, and the size of a texel as a texture coordinate.
#define BRS_UNIFORMS_FIELDS(X) \
  X(vec2, to_clip)      /* from screen space */ \
  X(vec2, world_turn)   /* the way that the world's x points on the screen */ \
  X(int, first)         /* the batch's first texel */ \
  X(int, records) \
  X(int, quads) \
  X(float, pixel)       /* the side of a pixel of the target, in screen space */ \
  X(vec4, source_area) \
  X(vec4, second_source_area) \
  X(vec4, light_map_area) \
  X(vec2, viewport)     /* its size */ \
  X(vec2, corner)       /* of the viewport within the source, in pixels */ \
  X(vec2, blur_reach)   /* how far apart the reads are */ \
  X(float, gain) \
  X(float, kept)        /* the share of what is already in the target */ \
  X(bool, tone)         /* false: the host takes linear light */ \
  X(bool, decode)       /* turn sRGB values into linear light */ \
  X(bool, encode)       /* and back */ \
  X(float, damping)     /* from 0 to 1: how hard the flash limit presses */ \
  X(int, paint)         /* what becomes of particles that are paint */ \
  X(int, first_quad)    /* as the batch's spans number it */ \
  X(float, flash_share) /* of what the flash limit allows a frame */ \
  X(bool, in_front)     /* as its batch is */ \
  X(float, brightest)   /* that a blur takes */
// clang-format on

// ---- The same in C

typedef float brs_gpu_float;
typedef int32_t brs_gpu_int;
typedef uint32_t brs_gpu_uint, brs_gpu_bool;
// clang-format off
typedef struct { float x, y; } brs_gpu_vec2;
typedef struct { float x, y, z; } brs_gpu_vec3;
typedef struct { float x, y, z, w; } brs_gpu_vec4, brs_gpu_mat2;
typedef struct { int32_t at[4]; } brs_gpu_ivec4;

#define BRS_MEMBER(type, name) brs_gpu_##type name;
typedef struct { BRS_EMITTER_FIELDS(BRS_MEMBER) } brs_emitter_record;
typedef struct { BRS_HULL_POINT_FIELDS(BRS_MEMBER) } brs_hull_point_record;
typedef struct { BRS_BOOK_FIELDS(BRS_MEMBER) } brs_book_record;
typedef struct { BRS_BOOK_FRAME_FIELDS(BRS_MEMBER) } brs_book_frame_record;
typedef struct { BRS_SPAN_FIELDS(BRS_MEMBER) } brs_span_record;
typedef struct { BRS_SURFACE_FIELDS(BRS_MEMBER) } brs_surface_record;
typedef struct { BRS_FRONT_FIELDS(BRS_MEMBER) } brs_front_record;
typedef struct { BRS_SPRITE_FIELDS(BRS_MEMBER) } brs_sprite_record;
typedef struct { BRS_LIGHT_FIELDS(BRS_MEMBER) } brs_light_record;
typedef struct { BRS_GLARE_FIELDS(BRS_MEMBER) } brs_glare_record;
typedef struct { BRS_RING_FIELDS(BRS_MEMBER) } brs_ring_record;
typedef struct { BRS_STROKE_FIELDS(BRS_MEMBER) } brs_stroke_record;
typedef struct { BRS_NODE_FIELDS(BRS_MEMBER) } brs_node_record;
typedef struct { BRS_SHIELD_FIELDS(BRS_MEMBER) } brs_shield_record;
typedef struct { BRS_UNIFORMS_FIELDS(BRS_MEMBER) } brs_uniforms;

#define BRS_SPRITE_KIND(name) BRS_SPRITE_##name,
enum { BRS_SPRITE_KINDS(BRS_SPRITE_KIND) };
// clang-format on

#define BRS_TEXEL_SIZE 16
#define BRS_TEXELS(bytes) ((int)(((bytes) + BRS_TEXEL_SIZE - 1) / BRS_TEXEL_SIZE))

static inline brs_gpu_vec2 brs_to_vec2(brs_vec2 v) {
  return (brs_gpu_vec2){(float)v.x, (float)v.y};
}

static inline brs_gpu_vec4 brs_to_vec4(double x, double y, double z, double w) {
  return (brs_gpu_vec4){(float)x, (float)y, (float)z, (float)w};
}

static inline brs_gpu_vec4 brs_color_to_vec4(brs_color color) {
  return (brs_gpu_vec4){color.r, color.g, color.b, color.a};
}

// ---- An emitter's keys

#define BRS_MAX_EMITTER_KEYS 96

// Where each row of emitter_keys.h goes.
typedef struct brs_emitter_layout {
  int places[BRS_MAX_EMITTER_KEYS]; // a word of the record, or for a curve a channel of its row; -1 for neither
  int texels, strips;
} brs_emitter_layout;

brs_emitter_layout brs_lay_out_emitter(void);

// `texels` has room for the layout's, and is zeroed. A range is min, max and skew, with a skew of 0 for "none".
void brs_pack_emitter(const brs_emitter_layout *layout, const brs_emitter_record *head, const brs_emitter *emitter,
                      uint32_t *texels);
void brs_pack_emitter_key(const brs_emitter_layout *layout, int key, const brs_emitter *emitter, uint32_t *texels);

// ---- GLSL

#define BRS_GLSL_HEADER_SIZE 24576

// `side` is the width of the tables of records, and of the atlas.
void brs_write_glsl_header(char text[BRS_GLSL_HEADER_SIZE], int side);
