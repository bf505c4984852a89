// Prepares the ways in which a ship may tear into slabs: where the tears run, where fire gets to first, and which
// plating peels. They are worked out on a coarse grid, and the shader adds the fine raggedness.
#include "assets/art/hulk.h"
#include "base/hash.h"

#include <string.h>

#define TEXEL 2.0        // units
#define LONGEST_SIDE 256 // texels, so that the maps of all the tears fit on any page of the atlas
#define WAVER 3.0        // units that the shader may move a tear by
#define ISLAND 0.1       // one with less of the area is no slab of its own
#define PEEL_REACH 30.0  // units from a tear or a blast
#define END_SPACING 70.0 // units between the torn ends of one slab
#define NORMAL_REACH 7   // texels

enum { SLAB_CHANNEL, TEAR_CHANNEL, ORDER_CHANNEL, WOUND_CHANNEL };

typedef struct tearing {
  const brs_hulk_job *job;
  brs_breakables *breakables;
  brs_grid grid;
  int *way_out; // for each texel, the nearest one outside the hull
  int *seams;   // the texels on either side of a tear
  int seam_count;
  int number;
  uint32_t seed;
  uint8_t *map; // this tear's part
} tearing;

static brs_vec2 center_of(const brs_grid *grid, int index) {
  int row = index / grid->width;
  return brs_texel_center(grid, index % grid->width, row);
}

static void store_distances(const tearing *t, int channel, double beyond) {
  for (int i = 0; i < t->grid.count; i++)
    t->map[4 * i + channel] = (uint8_t)brs_min((t->grid.distance[i] + beyond) * (255 / BRS_TEAR_RANGE) + 0.5, 255);
}

static void find_ways_out(tearing *t) {
  brs_grid *grid = &t->grid;
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++)
      grid->marks[i] = !brs_is_solid(grid, x, y) || x % brs_later(grid->width - 1, 1) == 0 ||
                       y % brs_later(grid->height - 1, 1) == 0;
  brs_measure_distances(grid);
  memcpy(t->way_out, grid->nearest, grid->count * sizeof *t->way_out);
}

static double depth_at(const tearing *t, int index) {
  return brs_distance(center_of(&t->grid, index), center_of(&t->grid, t->way_out[index]));
}

// ---- The seams, which are the grid's marks

static void list_seams(tearing *t) {
  t->seam_count = 0;
  for (int i = 0; i < t->grid.count; i++)
    if (t->grid.marks[i])
      t->seams[t->seam_count++] = i;
}

// Fire creeps along the seams from the place that is nearest to the first blast.
static void paint_order(const tearing *t) {
  const brs_grid *grid = &t->grid;
  const brs_breakables_def *def = t->job->def;
  brs_vec2 blast = def->blast_count > 0 ? def->blasts[0] : t->breakables->items[0].whole.center, start = blast;
  double least = INFINITY, most = grid->texel.x;
  for (int k = 0; k < t->seam_count; k++) {
    brs_vec2 at = center_of(grid, t->seams[k]);
    start = brs_distance(at, blast) < least ? at : start;
    least = brs_min(least, brs_distance(at, blast));
  }
  for (int k = 0; k < t->seam_count; k++)
    most = brs_max(most, brs_distance(center_of(grid, t->seams[k]), start));
  for (int i = 0; i < grid->count; i++)
    t->map[4 * i + ORDER_CHANNEL] = (uint8_t)brs_min(255 * brs_distance(center_of(grid, i), start) / most, 255);
}

// A ship of islands may part with no seam, and then any place on it will do.
static void pick_breaches(const tearing *t, brs_hull_point *points) {
  const brs_grid *grid = &t->grid;
  uint8_t orders[BRS_BREACHES];
  for (int n = 0; n < BRS_BREACHES; n++) {
    brs_hull_point point = t->job->silhouette->area[n];
    int index = t->seam_count > 0 ? t->seams[(2 * n + 1) * t->seam_count / (2 * BRS_BREACHES)]
                                  : brs_texel_at(grid->width, grid->height, grid->box, point.position);
    point.position = center_of(grid, index);
    brs_vec2 outward = brs_unit_or(brs_sub(point.position, t->breakables->items[0].whole.center), point.normal);
    point.normal = brs_unit_or(brs_sub(center_of(grid, t->way_out[index]), point.position), outward);
    point.normal = brs_mul(point.normal, brs_dot(point.normal, outward) < 0 ? -1 : 1); // never into a hole amidships
    int place = n;
    for (; place > 0 && orders[place - 1] > t->map[4 * index + ORDER_CHANNEL]; place--) {
      orders[place] = orders[place - 1];
      points[place] = points[place - 1];
    }
    orders[place] = t->map[4 * index + ORDER_CHANNEL];
    points[place] = point;
  }
}

// ---- Slabs

// Towards the other slabs nearby.
static brs_vec2 seam_normal(const brs_grid *grid, int index) {
  int x = index % grid->width, y = index / grid->width;
  brs_vec2 sum = {0, 0};
  for (int dy = -NORMAL_REACH; dy <= NORMAL_REACH; dy++)
    for (int dx = -NORMAL_REACH; dx <= NORMAL_REACH; dx++) {
      bool is_inside = x + dx >= 0 && y + dy >= 0 && x + dx < grid->width && y + dy < grid->height;
      int column = is_inside ? x + dx : x, row = is_inside ? y + dy : y;
      if (grid->label[row * grid->width + column] != grid->label[index])
        sum = brs_add(sum, (brs_vec2){dx, dy});
    }
  return brs_unit_or(sum, (brs_vec2){1, 0});
}

static bool is_near_an_end(const brs_slab *slab, brs_vec2 point) {
  for (int i = 0; i < slab->end_count; i++)
    if (brs_distance(slab->ends[i].position, point) < END_SPACING)
      return true;
  return false;
}

// Where its seams lie deepest in the hull.
static void find_ends(const tearing *t, brs_slab *slab) {
  while (slab->end_count < BRS_MAX_TORN_ENDS) {
    int deepest = -1;
    for (const int *seam = t->seams; seam < t->seams + t->seam_count; seam++)
      if (t->grid.label[*seam] == slab->label && !is_near_an_end(slab, center_of(&t->grid, *seam)) &&
          (deepest < 0 || depth_at(t, *seam) > depth_at(t, deepest)))
        deepest = *seam;
    if (deepest < 0)
      return;
    slab->ends[slab->end_count++] = (brs_hull_point){center_of(&t->grid, deepest), seam_normal(&t->grid, deepest)};
  }
}

static void find_hinges(const tearing *t, brs_slab *slab, brs_vec2 center) {
  brs_vec2 sum = {0, 0};
  int count = 0;
  for (const int *seam = t->seams; seam < t->seams + t->seam_count; seam++)
    if (t->grid.label[*seam] == slab->label) {
      sum = brs_add(sum, seam_normal(&t->grid, *seam));
      count++;
    }
  slab->away = count > 0 ? brs_mul(sum, -1.0 / count)
                         : brs_unit_or(brs_sub(center, t->breakables->items[0].whole.center), (brs_vec2){0, 0});
  slab->hinges[0] = slab->hinges[1] = slab->end_count > 0 ? slab->ends[0].position : center;
  for (const int *seam = t->seams; seam < t->seams + t->seam_count; seam++)
    for (int side = 0; side < 2 && t->grid.label[*seam] == slab->label; side++) {
      brs_vec2 at = center_of(&t->grid, *seam);
      if (brs_cross(slab->away, brs_sub(at, slab->hinges[side])) * (side ? -1 : 1) > 0)
        slab->hinges[side] = at;
    }
}

// Pixel art goes to one slab or another by whole pixels.
static void widen(const tearing *t, brs_footprint *footprint) {
  const brs_breakables_def *def = t->job->def;
  brs_vec2 size = brs_box_size(def->box);
  double margin = WAVER + (def->pixel_art ? brs_max(size.x / def->sprite->width, size.y / def->sprite->height) : 0);
  brs_box wide =
      brs_box_union(brs_box_around(footprint->bounds.min, margin), brs_box_around(footprint->bounds.max, margin));
  footprint->bounds = brs_box_overlap(wide, def->box);
  footprint->radius += margin * sqrt(2);
}

static bool add_slabs(tearing *t, int count) {
  brs_footprint footprints[BRS_MAX_HULK_PIECES];
  if (!brs_measure_footprints(t->job->context, &t->grid, &(brs_breakable){.shards = footprints, .shard_count = count}))
    return false;
  for (int label = 0; label < count; label++) {
    brs_breakable *item = &t->breakables->items[t->breakables->count++];
    *item = t->breakables->items[0];
    brs_image_retain(item->image);
    brs_image_retain(item->map);
    item->whole = footprints[label];
    item->is_slab = true;
    item->slab = (brs_slab){.tear = t->number, .label = label};
    widen(t, &item->whole);
    find_ends(t, &item->slab);
    find_hinges(t, &item->slab, item->whole.center);
  }
  return true;
}

// ---- Peeling

// Small plates by a tear go first, then those by a blast.
static double grip_of(const tearing *t, int shard) {
  const brs_breakables_def *def = t->job->def;
  const brs_footprint *plate = &t->breakables->items[0].shards[shard];
  double gap = t->grid.distance[brs_texel_at(t->grid.width, t->grid.height, t->grid.box, plate->center)];
  for (int i = 0; i < def->blast_count; i++)
    gap = brs_min(gap, 4 + 1.5 * brs_distance(def->blasts[i], plate->center));
  return gap > PEEL_REACH ? INFINITY : gap + 0.5 * sqrt(plate->area) + 14 * brs_random(t->seed, shard);
}

static void choose_peeled(const tearing *t, bool *is_peeled) {
  const brs_breakable *sprite = &t->breakables->items[0];
  double grips[BRS_MAX_SHARDS] = {0}, allowed = t->job->def->peel * sprite->whole.area;
  for (int i = 0; i < sprite->shard_count; i++)
    grips[i] = grip_of(t, i);
  for (int turn = 0; turn < sprite->shard_count; turn++) {
    int loosest = 0;
    for (int i = 1; i < sprite->shard_count; i++)
      loosest = grips[i] < grips[loosest] ? i : loosest;
    if (isfinite(grips[loosest]) && sprite->shards[loosest].area <= allowed) {
      is_peeled[loosest] = true;
      allowed -= sprite->shards[loosest].area;
    }
    grips[loosest] = INFINITY;
  }
}

// Notes the peeled plates in the sprite's own map, and adds them to the marks, which then hold every wound.
static void mark_peeled(tearing *t, const bool *is_peeled, brs_image *plates) {
  brs_grid *grid = &t->grid;
  for (uint8_t *texel = plates->rgba; texel < brs_image_pixel(plates, 0, plates->height); texel += 4)
    texel[BRS_HEAT_CHANNEL] |= (uint8_t)(is_peeled[texel[BRS_SHARD_CHANNEL]] << t->number);
  for (int i = 0; i < grid->count; i++) {
    int under = brs_texel_at(plates->width, plates->height, grid->box, center_of(grid, i));
    grid->marks[i] |= grid->cover[i] >= grid->solid && is_peeled[plates->rgba[4 * under + BRS_SHARD_CHANNEL]];
  }
}

// ---- Each tear, and all of them

static int label_slabs(tearing *t) {
  const brs_breakables_def *def = t->job->def;
  if (def->cut_count > 0)
    return brs_label_by_cuts(&t->grid, def->cuts, def->cut_count);
  int count = def->fewest_slabs + t->number % (def->most_slabs - def->fewest_slabs + 1);
  return brs_fracture(&t->grid,
                      &(brs_fracture_def){t->seed, count, count, .speck = ISLAND, .variety = 0.45, .crosswise = true});
}

static bool prepare(tearing *t, brs_tear *tear, brs_image *plates) {
  brs_grid *grid = &t->grid;
  int count = label_slabs(t);
  for (int i = 0; i < grid->count; i++)
    t->map[4 * i + SLAB_CHANNEL] = grid->label[i];
  brs_measure_cracks(grid, false);
  store_distances(t, TEAR_CHANNEL, (grid->texel.x + grid->texel.y) / 4);
  list_seams(t);
  paint_order(t);
  pick_breaches(t, tear->breaches);
  choose_peeled(t, tear->is_peeled);
  mark_peeled(t, tear->is_peeled, plates);
  brs_measure_distances(grid);
  store_distances(t, WOUND_CHANNEL, 0);
  tear->first_slab = t->breakables->count;
  tear->slab_count = count;
  return add_slabs(t, count);
}

static bool prepare_all(tearing *t, brs_image *plates) {
  const brs_hulk_job *job = t->job;
  brs_breakables *all = t->breakables;
  int count = job->def->cut_count > 0 ? 1 : BRS_TEARS;
  brs_image *map = brs_image_create(job->context, job->table, t->grid.width, count * t->grid.height);
  all->tear_map = map;
  all->tears = brs_alloc(job->context, (size_t)count, sizeof *all->tears);
  if (!map || !all->tears)
    return false;
  map->is_data = true;
  all->tear_count = count;
  find_ways_out(t);
  for (t->number = 0; t->number < count; t->number++) {
    t->seed = brs_derive(~job->def->seed, t->number);
    t->map = brs_image_pixel(map, 0, t->number * t->grid.height);
    if (!prepare(t, &all->tears[t->number], plates))
      return false;
  }
  return true;
}

bool brs_prepare_tears(const brs_hulk_job *job, brs_breakables *breakables, brs_image *plates) {
  brs_vec2 size = brs_box_size(job->def->box);
  double texel = brs_max(brs_map_texel(job, TEXEL), brs_max(size.x, size.y) / LONGEST_SIDE);
  tearing t = {.job = job, .breakables = breakables};
  if (!brs_grid_create(job->context, job->def->sprite, job->def->box, texel, &t.grid))
    return false;
  t.way_out = brs_alloc(job->context, 2 * (size_t)t.grid.count, sizeof(int));
  t.seams = t.way_out ? t.way_out + t.grid.count : NULL;
  bool ok = t.way_out && prepare_all(&t, plates);
  brs_free(job->context, t.way_out);
  brs_grid_free(job->context, &t.grid);
  return ok;
}

static const uint8_t *texel_of_tear(const brs_breakables *breakables, int tear, brs_vec2 point) {
  const brs_image *map = breakables->tear_map;
  int height = map->height / breakables->tear_count;
  return brs_image_pixel(map, 0, tear * height) + 4 * brs_texel_at(map->width, height, breakables->items[0].box, point);
}

int brs_slab_at(const brs_breakables *breakables, int tear, brs_vec2 point) {
  return breakables->tears[tear].first_slab + texel_of_tear(breakables, tear, point)[SLAB_CHANNEL];
}

double brs_seam_distance(const brs_breakables *breakables, int tear, brs_vec2 point) {
  return texel_of_tear(breakables, tear, point)[TEAR_CHANNEL] * (BRS_TEAR_RANGE / 255);
}
