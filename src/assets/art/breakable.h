// A breakable is a picture that can shatter: a ship's sprite, or a piece of its hulk.
//
// All lengths are in hull space: nose up, y down, about the pivot, in units that make the ship 256 across.
#pragma once

#include "assets/art/image.h"

#include <brisance/world.h>

// A map's distances reach 255 at this many units.
#define BRS_MAP_RANGE 16.0
#define BRS_TEAR_RANGE 48.0 // and those of a map of tears
#define BRS_MAX_SHARDS 255
#define BRS_MAX_HULK_PIECES 16 // when it is torn or cut, rather than cut out
#define BRS_TEARS 6            // that are prepared for a hull with no cuts; a map has a bit for each
#define BRS_BREACHES 64
#define BRS_MAX_TORN_ENDS 4 // of a slab
#define BRS_MAX_CUT_POINTS 32
#define BRS_DAMAGE_SIDE 64 // cells of a map of damage, which is stretched over the bounds of the sprite

enum { BRS_SHARD_CHANNEL, BRS_CRACK_CHANNEL, BRS_HEAT_CHANNEL, BRS_NOISE_CHANNEL };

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

// A place on the hull for effects that fit any silhouette.
typedef struct brs_hull_point {
  brs_vec2 position;
  brs_vec2 normal; // out of the outline, or away from the middle of the ship
} brs_hull_point;

// One of the pieces that a tear leaves. It has the sprite's own picture, map and shards.
typedef struct brs_slab {
  int tear, label;
  brs_vec2 away;      // from its neighbours: nearly 1 long for the end of a ship, and nearly 0 for its middle
  brs_vec2 hinges[2]; // the two ends of its seam
  brs_hull_point ends[BRS_MAX_TORN_ENDS]; // facing out of the slab
  int end_count;
} brs_slab;

typedef struct brs_breakable {
  const brs_image *image;
  // Stretched over the same box as the image, with a value in every texel, clear or not.
  //   r: the shard that takes it   g: the distance to the nearest crack between shards
  //   b: on a sprite, when its cracks open, from 0 by the first blasts to 255 furthest from them;
  //      on a sprite that tears, a bit for each tear in which its shard peels;
  //      on a hulk piece, the distance to the nearest torn edge
  //   a: smooth noise, with features about 10 units across
  // In pixel art a crack or a torn edge is a line of whole pixels, at distance 0.
  const brs_image *map;
  brs_box box;
  brs_footprint whole;
  brs_footprint *shards;
  int shard_count;
  bool is_slab;
  brs_slab slab;
} brs_breakable;

// One way for a ship to come apart into slabs.
typedef struct brs_tear {
  int first_slab, slab_count;            // among the breakables
  brs_hull_point breaches[BRS_BREACHES]; // along its seams as the fire reaches them, facing out of the ship
  bool is_peeled[BRS_MAX_SHARDS];
} brs_tear;

typedef struct brs_cut {
  brs_vec2 points[BRS_MAX_CUT_POINTS];
  int count;
  uint32_t seed;
} brs_cut;

#define BRS_HULL_POINTS 256

typedef struct brs_silhouette {
  brs_hull_point area[BRS_HULL_POINTS]; // spread evenly over opaque pixels
  brs_hull_point outline[BRS_HULL_POINTS];
  brs_color mean_color;
} brs_silhouette;

// A bit for each cell of a map of damage.
typedef struct brs_cell_set {
  uint64_t rows[BRS_DAMAGE_SIDE];
} brs_cell_set;

static inline bool brs_has_cell(const brs_cell_set *set, int index) {
  return set->rows[index / BRS_DAMAGE_SIDE] >> index % BRS_DAMAGE_SIDE & 1;
}

typedef struct brs_breakables_def {
  const brs_image *sprite; // in the table, and not wholly clear
  brs_box box;             // that the sprite is stretched over
  bool pixel_art;          // cracks follow the sprite's pixels
  double coarseness;       // above 1, for a small ship: its maps have that many times fewer texels across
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

  const brs_cut *cuts; // they take the place of the cutouts and of all automatic tears
  int cut_count;
  int fewest_slabs, most_slabs; // above 0, the hulk is slabs of the sprite itself
  double peel;                  // the share of the plating that they may lose
} brs_breakables_def;

typedef struct brs_breakables {
  brs_breakable
      *items; // the sprite, then the hulk's pieces: one for each cutout, with no image if that is wholly clear
  int count;
  brs_silhouette silhouette;
  int solid_alpha;          // from which a pixel is hull rather than glow or fringe
  brs_cell_set solid_cells; // those that hold any
  double reach;             // of the sprite from its pivot
  int cut_pieces;           // how many the cuts make

  // If there are any, the hulk's pieces are the slabs of each in turn. Its cutouts follow, and no death makes them:
  // they are for a saved world from before the hull tore.
  brs_tear *tears;
  int tear_count;
  // A part for each tear, one below another, and each stretched over the sprite's box.
  //   r: the slab that takes it   g: the distance to the nearest seam
  //   b: when fire reaches it, from 0 to 255   a: the distance to the nearest seam or peeled plate
  const brs_image *tear_map;
  const brs_image *wreck; // what slabs char into, over the same box; or null
} brs_breakables;

// False if memory ran out, and then nothing is left to free.
bool brs_breakables_build(const brs_context *context, brs_image_table *table, const brs_breakables_def *def,
                          brs_breakables *breakables);
void brs_breakables_free(const brs_context *context, brs_image_table *table, brs_breakables *breakables);

// The shard that takes a point, or -1 where the breakable is clear.
int brs_breakable_shard_at(const brs_breakable *breakable, brs_vec2 point);

// The index of the breakable that takes a point in one tear. Where the sprite is clear, it is the nearest.
int brs_slab_at(const brs_breakables *breakables, int tear, brs_vec2 point);

// How far a point is from the nearest seam of one tear, up to BRS_TEAR_RANGE.
double brs_seam_distance(const brs_breakables *breakables, int tear, brs_vec2 point);
