// Builds a hull's breakables: fractures the sprite and each piece of the hulk, and paints their maps.
#include "assets/art/hulk.h"
#include "assets/art/noise.h"

#define SHIP_TEXELS 256 // along a ship's mean size
#define MAX_HULK_TEXELS 6e5
#define PIECE_SHARDS 10
#define SPRITE_SPECK 0.0005
#define PIECE_SPECK 0.01
#define FIRST_BLASTS 4  // that cracks spread from
#define BLAST_LAG 12.0  // units that each of them trails the one before
#define NOISE_SIZE 10.0 // units
#define TEAR_DEPTH 3.0  // units of hull that must be missing beyond an edge for it to be a tear

// The grid measures from the texels beside an edge, which lies half a texel further on. In pixel art those texels
// are the edge.
static void store_distances(const brs_grid *grid, bool pixel_art, brs_image *map, int channel) {
  double beyond = pixel_art ? 0 : (grid->texel.x + grid->texel.y) / 4;
  for (int i = 0; i < grid->count; i++)
    map->rgba[4 * i + channel] = (uint8_t)brs_min((grid->distance[i] + beyond) * (255 / BRS_MAP_RANGE) + 0.5, 255);
}

// Fractures the breakable, measures it, and paints all of its map but the heat channel.
static brs_image *shatter(const brs_hulk_job *job, brs_grid *grid, const brs_fracture_def *def,
                          brs_breakable *breakable) {
  brs_image *map = brs_image_create(job->context, job->table, grid->width, grid->height);
  if (!map)
    return NULL;
  map->is_data = true;
  breakable->map = map;
  breakable->shard_count = brs_fracture(grid, def);
  breakable->shards = brs_alloc(job->context, (size_t)breakable->shard_count, sizeof *breakable->shards);
  if (!breakable->shards || !brs_measure_footprints(job->context, grid, breakable))
    return NULL;
  brs_measure_cracks(grid, job->def->pixel_art);
  store_distances(grid, job->def->pixel_art, map, BRS_CRACK_CHANNEL);
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++) {
      brs_vec2 at = brs_rotate(brs_texel_center(grid, x, y), (brs_vec2){0.8 / NOISE_SIZE, 0.6 / NOISE_SIZE});
      map->rgba[4 * i + BRS_SHARD_CHANNEL] = grid->label[i];
      map->rgba[4 * i + BRS_NOISE_CHANNEL] = (uint8_t)(256 * brs_noise(job->def->seed, at));
    }
  return map;
}

// Cracks spread from the first few blasts or, with none, from the middle.
static void paint_crack_order(const brs_breakables_def *def, brs_grid *grid, brs_vec2 middle, brs_image *map) {
  const brs_vec2 *origins = def->blast_count > 0 ? def->blasts : &middle;
  int count = (int)brs_clamp(def->blast_count, 1, FIRST_BLASTS);
  double first = INFINITY, last = 0;
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++) {
      double when = INFINITY;
      for (int k = 0; k < count; k++)
        when = brs_min(when, brs_distance(brs_texel_center(grid, x, y), origins[k]) + k * BLAST_LAG);
      grid->distance[i] = (float)when;
      if (grid->cover[i] >= grid->solid) {
        first = brs_min(first, when);
        last = brs_max(last, when);
      }
    }
  double scale = last > first ? 255 / (last - first) : 0;
  for (int i = 0; i < grid->count; i++)
    map->rgba[4 * i + BRS_HEAT_CHANNEL] = (uint8_t)brs_clamp((grid->distance[i] - first) * scale + 0.5, 0, 255);
}

static double texel_size(const brs_hulk_job *job) {
  return job->def->pixel_art ? 0 : brs_map_texel(job, 256.0 / SHIP_TEXELS);
}

static void measure_metal(const brs_grid *grid, brs_breakables *breakables) {
  const brs_footprint *whole = &breakables->items[0].whole;
  brs_vec2 cell = brs_mul(brs_box_size(whole->bounds), 1.0 / BRS_DAMAGE_SIDE);
  breakables->solid_alpha = grid->solid;
  breakables->reach = brs_length(whole->center) + whole->radius;
  for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
    for (int x = 0; x < BRS_DAMAGE_SIDE; x++)
      for (int k = 0; k < 4; k++) {
        brs_vec2 at = {(x + (k & 1 ? 0.25 : 0.75)) * cell.x, (y + (k & 2 ? 0.25 : 0.75)) * cell.y};
        int texel = brs_texel_at(grid->width, grid->height, grid->box, brs_add(whole->bounds.min, at));
        breakables->solid_cells.rows[y] |= (uint64_t)(grid->cover[texel] >= grid->solid) << x;
      }
}

static bool build_sprite(const brs_hulk_job *job, brs_breakables *breakables) {
  const brs_breakables_def *def = job->def;
  brs_breakable *breakable = &breakables->items[breakables->count++];
  *breakable = (brs_breakable){.image = brs_image_retain(def->sprite), .box = def->box};
  brs_grid grid;
  if (!brs_grid_create(job->context, def->sprite, def->box, texel_size(job), &grid))
    return false;
  if (def->cut_count > 0)
    breakables->cut_pieces = brs_label_by_cuts(&grid, def->cuts, def->cut_count);
  bool tears = def->most_slabs > 0;
  brs_fracture_def fracture = {.seed = def->seed,
                               .count = def->shard_count,
                               .limit = BRS_MAX_SHARDS,
                               .speck = SPRITE_SPECK,
                               .variety = tears ? 0.6 : 1,
                               .keeps_labels = def->cut_count > 0,
                               .focus = def->focus,
                               .blasts = def->blasts,
                               .blast_count = def->blast_count};
  brs_image *map = shatter(job, &grid, &fracture, breakable);
  if (map && !tears)
    paint_crack_order(def, &grid, breakable->whole.center, map);
  if (map) {
    brs_trace_silhouette(&grid, breakable->whole.center, &breakables->silhouette);
    measure_metal(&grid, breakables);
  }
  brs_grid_free(job->context, &grid);
  return map && (!tears || brs_prepare_tears(job, breakables, map));
}

// Whether the sprite, or the art that a piece was cut from, has hull at a point.
static bool was_hull(const brs_breakables_def *def, int solid, brs_vec2 point) {
  return brs_alpha_at(def->sprite, def->box, point) >= solid ||
         (def->hulk && !def->cutouts_are_wrecks && brs_alpha_at(def->hulk, def->box, point) >= solid);
}

// Hulk art never matches the sprite's outline exactly, so the hull must have gone on for some way, and to either side.
static bool is_torn(const brs_hulk_job *job, const brs_grid *grid, int x, int y) {
  static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  for (int k = 0; k < 4; k++) {
    int dx = steps[k][0], dy = steps[k][1];
    if (brs_is_solid(grid, x + dx, y + dy))
      continue;
    brs_vec2 next = brs_texel_center(grid, x + dx, y + dy), out = brs_mul((brs_vec2){dx, dy}, TEAR_DEPTH * job->scale);
    brs_vec2 beyond = brs_mul_add(next, out, 0.7), aside = {-out.y / 2, out.x / 2};
    if (was_hull(job->def, grid->solid, next) && was_hull(job->def, grid->solid, brs_add(beyond, aside)) &&
        was_hull(job->def, grid->solid, brs_sub(beyond, aside)))
      return true;
  }
  return false;
}

static void paint_tears(const brs_hulk_job *job, brs_grid *grid, brs_image *map) {
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++)
      grid->marks[i] = grid->cover[i] >= grid->solid && is_torn(job, grid, x, y);
  brs_measure_distances(grid);
  store_distances(grid, job->def->pixel_art, map, BRS_HEAT_CHANNEL);
}

// Coarser than the sprite's only where the pieces overlap many times over.
static double piece_texel_size(const brs_hulk_job *job, const brs_breakables *breakables, int first) {
  double area = 0;
  for (int i = first; i < breakables->count; i++) {
    brs_vec2 size = brs_box_size(breakables->items[i].box);
    area += size.x * size.y;
  }
  return job->def->pixel_art ? 0 : brs_max(texel_size(job), sqrt(area / MAX_HULK_TEXELS));
}

static bool build_piece(const brs_hulk_job *job, int index, double texel, brs_breakable *breakable) {
  brs_grid grid;
  if (!brs_grid_create(job->context, breakable->image, breakable->box, texel, &grid))
    return false;
  brs_fracture_def fracture = {.seed = brs_derive(job->def->seed, 1 + index),
                               .count = PIECE_SHARDS,
                               .limit = 2 * PIECE_SHARDS,
                               .speck = PIECE_SPECK,
                               .variety = 0.6};
  brs_image *map = shatter(job, &grid, &fracture, breakable);
  if (map)
    paint_tears(job, &grid, map);
  brs_grid_free(job->context, &grid);
  return map != NULL;
}

static bool build_hulk(const brs_hulk_job *job, brs_breakables *breakables) {
  const brs_breakables_def *def = job->def;
  if (def->most_slabs > 0) {
    breakables->wreck = def->hulk ? brs_copy_wreck(job) : NULL;
    if (def->cutout_count == 0 || (def->hulk && !breakables->wreck))
      return !def->hulk || breakables->wreck;
  }
  int first = breakables->count;
  bool ok = brs_cut_hulk(job, breakables);
  double texel = piece_texel_size(job, breakables, first);
  for (int i = first; ok && i < breakables->count; i++)
    ok = !breakables->items[i].image || build_piece(job, i - first + 1, texel, &breakables->items[i]);
  return ok;
}

static int most_pieces(const brs_breakables_def *def) {
  if (def->most_slabs > 0 && def->cut_count == 0)
    return BRS_TEARS * def->most_slabs + def->cutout_count;
  return !def->wants_hulk ? 0 : def->cutout_count > 0 ? def->cutout_count : BRS_MAX_HULK_PIECES;
}

bool brs_breakables_build(const brs_context *context, brs_image_table *table, const brs_breakables_def *def,
                          brs_breakables *breakables) {
  brs_vec2 size = brs_box_size(brs_box_of_pixels(def->sprite, def->box, brs_opaque_bounds(def->sprite)));
  brs_hulk_job job = {context, table, def, &breakables->silhouette, sqrt(size.x * size.y) / 256};
  *breakables = (brs_breakables){.items = brs_alloc(context, 1 + (size_t)most_pieces(def), sizeof *breakables->items)};
  bool ok = breakables->items && build_sprite(&job, breakables) && (!def->wants_hulk || build_hulk(&job, breakables));
  if (!ok)
    brs_breakables_free(context, table, breakables);
  return ok;
}

void brs_breakables_free(const brs_context *context, brs_image_table *table, brs_breakables *breakables) {
  for (int i = 0; i < breakables->count; i++) {
    brs_image_release(context, table, breakables->items[i].image);
    brs_image_release(context, table, breakables->items[i].map);
    if (!breakables->items[i].is_slab)
      brs_free(context, breakables->items[i].shards);
  }
  brs_image_release(context, table, breakables->tear_map);
  brs_image_release(context, table, breakables->wreck);
  brs_free(context, breakables->tears);
  brs_free(context, breakables->items);
  *breakables = (brs_breakables){0};
}

// The four nearest texels vote with their bilinear weights, as they do in the shader.
int brs_breakable_shard_at(const brs_breakable *breakable, brs_vec2 point) {
  if (!breakable->image || !brs_alpha_at(breakable->image, breakable->box, point))
    return -1;
  const brs_image *map = breakable->map;
  brs_vec2 size = brs_box_size(breakable->box), local = brs_sub(point, breakable->box.min);
  double x = brs_clamp(local.x / size.x * map->width - 0.5, 0, map->width - 1);
  double y = brs_clamp(local.y / size.y * map->height - 0.5, 0, map->height - 1);
  int left = (int)x, top = (int)y, labels[4], winner = 0;
  double weights[4], most = 0;
  for (int k = 0; k < 4; k++) {
    int dx = k % 2 && x > left, dy = k / 2 && y > top;
    labels[k] = brs_image_pixel(map, left + dx, top + dy)[BRS_SHARD_CHANNEL];
    weights[k] = (k % 2 ? x - left : 1 - (x - left)) * (k / 2 ? y - top : 1 - (y - top));
  }
  for (int k = 0; k < 4; k++) {
    double votes = 0;
    for (int j = 0; j < 4; j++)
      votes += labels[j] == labels[k] ? weights[j] : 0;
    if (votes > most) {
      most = votes;
      winner = labels[k];
    }
  }
  return winner;
}
