// A breakable is a picture that can shatter: a ship's sprite, or a piece of its hulk.
//
// All lengths are in hull space: nose up, y down, about the pivot, in units that make the ship 256 across.
#pragma once

#include "assets/art/image.h"

#include <brisance/world.h>

// A map's distances reach 255 at this many units.
#define BRS_MAP_RANGE 16.0
#define BRS_MAX_SHARDS 255

typedef struct brs_outline {
  brs_vec2 points[BRS_MAX_OUTLINE]; // convex, wound from +x towards +y
  int count;
} brs_outline;

// The opaque part of a shard or of a whole breakable.
typedef struct brs_footprint {
  brs_box bounds;  // with a margin for filtering
  brs_vec2 center; // of mass
  double area;
  double radius; // about the centre, holding the bounds
  brs_outline outline;
} brs_footprint;

typedef struct brs_breakable {
  const brs_image *image;
  // Stretched over the same box as the image, with a value in every texel, clear or not.
  //   r: the shard that takes it   g: the distance to the nearest crack between shards
  //   b: on a sprite, when its cracks open, from 0 by the first blasts to 255 furthest from them;
  //      on a hulk piece, the distance to the nearest torn edge
  //   a: smooth noise, with features about 10 units across
  // In pixel art a crack or a torn edge is a line of whole pixels, at distance 0.
  const brs_image *map;
  brs_box box;
  brs_footprint whole;
  brs_footprint *shards;
  int shard_count;
} brs_breakable;

// A place on the hull for effects that fit any silhouette.
typedef struct brs_hull_point {
  brs_vec2 position;
  brs_vec2 normal; // out of the outline, or away from the middle of the ship
} brs_hull_point;

#define BRS_HULL_POINTS 256

typedef struct brs_silhouette {
  brs_hull_point area[BRS_HULL_POINTS]; // spread evenly over opaque pixels
  brs_hull_point outline[BRS_HULL_POINTS];
  brs_color mean_color;
} brs_silhouette;

typedef struct brs_breakables_def {
  const brs_image *sprite; // in the table, and not wholly clear
  brs_box box;             // that the sprite is stretched over
  bool pixel_art;          // cracks follow the sprite's pixels
  uint32_t seed;

  int shard_count; // to aim for
  double focus;    // 0 to 1: how much finer the shards are by the blasts
  const brs_vec2 *blasts;
  int blast_count;

  bool wants_hulk;
  const brs_image *hulk;  // stretched over the same box; null: char the sprite
  const brs_box *cutouts; // pieces of it, as fractions of its size; with none, it is torn into hulk_pieces
  int cutout_count;
  bool cutouts_are_wrecks; // each is a whole wreck, to be stretched over the box
  int hulk_pieces;
} brs_breakables_def;

typedef struct brs_breakables {
  brs_breakable
      *items; // the sprite, then the hulk's pieces: one for each cutout, with no image if that is wholly clear
  int count;
  brs_silhouette silhouette;
} brs_breakables;

// False if memory ran out, and then nothing is left to free.
bool brs_breakables_build(const brs_context *context, brs_image_table *table, const brs_breakables_def *def,
                          brs_breakables *breakables);
void brs_breakables_free(const brs_context *context, brs_image_table *table, brs_breakables *breakables);

// The shard that takes a point, or -1 where the breakable is clear.
int brs_breakable_shard_at(const brs_breakable *breakable, brs_vec2 point);
