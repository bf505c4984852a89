// Cuts a hulk into pieces: by the hull's cutouts, by the islands of its art, or by tearing it.
#include "assets/art/hulk.h"

#include "base/hash.h"

#include <string.h>

#define MARGIN 2         // clear pixels about a piece
#define MAX_SIDE 2048    // pixels; larger art is scaled down
#define LEAST_DETAIL 320 // pixels across a ship that is to be wrecked; smaller art is scaled up
#define SPECK 0.02       // an island with less of the hulk's area is no piece
#define CRUMB 0.06       // what a charred piece sheds, as a share of its area
#define TEAR_TEXEL 1.25  // units

// A picture to cut pieces from, and where it lies.
typedef struct sheet {
  brs_image *image;
  brs_box box;
} sheet;

static brs_rect whole_of(const brs_image *image) {
  return (brs_rect){0, 0, image->width, image->height};
}

// Copies a region of `art`, which lies over `box`, scaled up to `detail` pixels across, unless it is pixel art, or
// down to `max_side`.
static sheet copy_sheet(const brs_hulk_job *job, const brs_image *art, brs_rect region, brs_box box, double detail,
                        double max_side) {
  detail /= brs_max(job->def->coarseness, 1);
  double zoom = job->def->pixel_art ? 1 : brs_max(detail / sqrt((double)region.width * region.height), 1);
  zoom = brs_min(zoom, max_side / brs_max(region.width, region.height));
  int width = (int)brs_max(region.width * zoom + 0.5, 1), height = (int)brs_max(region.height * zoom + 0.5, 1);
  return (sheet){brs_image_resample(job->context, art, region, width, height), box};
}

// Gives `breakable` the opaque part of a region, with a clear margin. It gets no image if there is none.
static bool crop(const brs_hulk_job *job, sheet from, brs_breakable *breakable) {
  brs_rect kept = brs_opaque_bounds(from.image);
  if (kept.width == 0)
    return true;
  brs_rect padded = {kept.x - MARGIN, kept.y - MARGIN, kept.width + 2 * MARGIN, kept.height + 2 * MARGIN};
  brs_image *image = brs_image_create(job->context, job->table, padded.width, padded.height);
  if (!image)
    return false;
  for (int y = 0; y < kept.height; y++)
    memcpy(brs_image_pixel(image, MARGIN, MARGIN + y), brs_image_pixel(from.image, kept.x, kept.y + y),
           (size_t)kept.width * 4);
  breakable->image = image;
  breakable->box = brs_box_of_pixels(from.image, from.box, padded);
  return true;
}

static int nearest_line(double fraction, int pixels) {
  return (int)(brs_clamp(fraction, 0, 1) * pixels + 0.5);
}

static brs_rect region_of(const brs_breakables_def *def, const brs_image *art, brs_box cutout) {
  if (def->cutouts_are_wrecks && !def->hulk)
    return whole_of(art);
  int left = nearest_line(cutout.min.x, art->width), top = nearest_line(cutout.min.y, art->height);
  int right = nearest_line(cutout.max.x, art->width), bottom = nearest_line(cutout.max.y, art->height);
  return right > left && bottom > top ? (brs_rect){left, top, right - left, bottom - top} : (brs_rect){0};
}

static bool cut_out(const brs_hulk_job *job, const brs_image *art, brs_box cutout, brs_breakable *breakable) {
  const brs_breakables_def *def = job->def;
  brs_rect region = region_of(def, art, cutout);
  if (region.width == 0)
    return true;
  sheet piece = {brs_image_cut(job->context, NULL, art->rgba, art->width, region, 0),
                 def->cutouts_are_wrecks ? def->box : brs_box_of_pixels(art, def->box, region)};
  bool ok = piece.image && crop(job, piece, breakable);
  brs_image_release(job->context, NULL, piece.image);
  return ok;
}

// The texel that holds a pixel's centre, along one axis.
static int texel_under(int pixel, int pixels, int texels) {
  return (2 * pixel + 1) * texels / (2 * pixels);
}

// Clears what holes and tears have cut loose, which would otherwise hang in space beside the piece.
static bool shed_crumbs(const brs_hulk_job *job, sheet piece) {
  brs_grid grid;
  if (!brs_grid_create(job->context, piece.image, piece.box, 0, &grid))
    return false;
  int parts = brs_find_parts(&grid), largest = 0;
  for (int i = 0; i < parts; i++)
    largest = grid.part_size[i] > largest ? grid.part_size[i] : largest;
  for (int i = 0; i < grid.count; i++)
    grid.marks[i] = grid.part[i] >= 0 && grid.part_size[grid.part[i]] >= CRUMB * largest;
  for (int y = 0; y < piece.image->height; y++) {
    int row = texel_under(y, piece.image->height, grid.height);
    for (int x = 0; x < piece.image->width; x++) {
      uint8_t *pixel = brs_image_pixel(piece.image, x, y);
      if (!pixel[3])
        continue;
      int column = texel_under(x, piece.image->width, grid.width);
      const uint8_t *mark = grid.marks + row * grid.width + column;
      bool attached = *mark || (column > 0 && mark[-1]) || (column + 1 < grid.width && mark[1]) ||
                      (row > 0 && mark[-grid.width]) || (row + 1 < grid.height && mark[grid.width]);
      if (!attached)
        memset(pixel, 0, 4);
    }
  }
  brs_grid_free(job->context, &grid);
  return true;
}

// The pixels that the texels with this label may show.
static brs_rect find_region(const brs_grid *grid, int label) {
  int left = grid->width, top = grid->height, right = 0, bottom = 0;
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++)
      if (grid->label[i] == label && grid->cover[i]) {
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
      }
  if (left > right)
    return (brs_rect){0};
  const brs_image *image = grid->image;
  int x = left * image->width / grid->width, y = top * image->height / grid->height;
  return (brs_rect){x, y, ((right + 1) * image->width + grid->width - 1) / grid->width - x,
                    ((bottom + 1) * image->height + grid->height - 1) / grid->height - y};
}

static bool lift_piece(const brs_hulk_job *job, const brs_grid *grid, int label, brs_breakable *breakable) {
  const brs_image *whole = grid->image;
  brs_rect region = find_region(grid, label);
  if (region.width == 0)
    return true;
  sheet piece = {brs_image_create(job->context, NULL, region.width, region.height),
                 brs_box_of_pixels(whole, grid->box, region)};
  if (!piece.image)
    return false;
  for (int y = 0; y < region.height; y++) {
    const uint8_t *labels = grid->label + texel_under(region.y + y, whole->height, grid->height) * grid->width;
    const uint8_t *pixel = brs_image_pixel(whole, region.x, region.y + y);
    for (int x = 0; x < region.width; x++, pixel += 4)
      if (pixel[3] && labels[texel_under(region.x + x, whole->width, grid->width)] == label)
        memcpy(brs_image_pixel(piece.image, x, y), pixel, 4);
  }
  bool ok = (job->def->hulk || shed_crumbs(job, piece)) && crop(job, piece, breakable);
  brs_image_release(job->context, NULL, piece.image);
  return ok;
}

static double tear_texel(const brs_hulk_job *job) {
  return job->def->pixel_art ? 0 : brs_map_texel(job, TEAR_TEXEL);
}

// The cuts divide the sprite, and the hulk's art follows it, whatever gaps that has. Negative if memory ran out.
static int follow_cuts(const brs_hulk_job *job, brs_grid *grid) {
  const brs_breakables_def *def = job->def;
  brs_grid whole;
  if (!brs_grid_create(job->context, def->sprite, def->box, tear_texel(job), &whole))
    return -1;
  int count = brs_label_by_cuts(&whole, def->cuts, def->cut_count);
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++)
      grid->label[i] = whole.label[brs_texel_at(whole.width, whole.height, whole.box, brs_texel_center(grid, x, y))];
  brs_grid_free(job->context, &whole);
  return count;
}

static bool tear_sheet(const brs_hulk_job *job, sheet from, brs_breakables *breakables) {
  const brs_breakables_def *def = job->def;
  brs_grid grid;
  if (!brs_grid_create(job->context, from.image, from.box, tear_texel(job), &grid))
    return false;
  int wanted = (int)brs_clamp(def->hulk_pieces, 1, BRS_MAX_HULK_PIECES), count = 0;
  brs_fracture_def tears = {.seed = brs_derive(def->seed, 1), .limit = BRS_MAX_HULK_PIECES, .speck = SPECK};
  if (def->cut_count > 0)
    count = follow_cuts(job, &grid);
  else if (grid.solid_count > 0 && def->hulk)
    count = brs_fracture(&grid, &tears);
  bool is_whole = grid.solid_count > 0 && count < 2 && def->cut_count == 0, ok = count >= 0;
  tears.count = tears.limit = wanted;
  if (is_whole)
    count = brs_fracture(&grid, &tears);
  if (is_whole || (ok && def->cut_count > 0))
    brs_damage_hulk(job, &grid, from.image, !def->hulk);
  for (int label = 0; ok && label < count; label++) {
    ok = lift_piece(job, &grid, label, &breakables->items[breakables->count]);
    breakables->count += breakables->items[breakables->count].image != NULL;
  }
  brs_grid_free(job->context, &grid);
  return ok;
}

static bool tear(const brs_hulk_job *job, brs_breakables *breakables) {
  const brs_image *art = job->def->hulk ? job->def->hulk : job->def->sprite;
  brs_rect opaque = brs_opaque_bounds(art);
  if (opaque.width == 0)
    return true;
  sheet from = copy_sheet(job, art, opaque, brs_box_of_pixels(art, job->def->box, opaque), LEAST_DETAIL, MAX_SIDE);
  bool ok = from.image && tear_sheet(job, from, breakables);
  brs_image_release(job->context, NULL, from.image);
  return ok;
}

// The sprite, charred but in one piece.
static brs_image *char_sprite(const brs_hulk_job *job) {
  const brs_breakables_def *def = job->def;
  sheet charred = copy_sheet(job, def->sprite, whole_of(def->sprite), def->box, LEAST_DETAIL, MAX_SIDE);
  brs_grid grid;
  if (!charred.image || !brs_grid_create(job->context, charred.image, def->box, tear_texel(job), &grid)) {
    brs_image_release(job->context, NULL, charred.image);
    return NULL;
  }
  brs_damage_hulk(job, &grid, charred.image, true);
  brs_grid_free(job->context, &grid);
  return charred.image;
}

// Shrinks the art, if need be, so that however many cutouts overlap they hold a bounded number of pixels in all.
static brs_image *art_to_cut(const brs_hulk_job *job) {
  const brs_breakables_def *def = job->def;
  brs_image *charred = def->hulk ? NULL : char_sprite(job);
  const brs_image *art = def->hulk ? def->hulk : charred;
  if (!art)
    return NULL;
  double layers = 0;
  for (int i = 0; i < def->cutout_count; i++) {
    brs_rect region = region_of(def, art, def->cutouts[i]);
    layers += (double)region.width * region.height / art->width / art->height;
  }
  sheet copy = copy_sheet(job, art, whole_of(art), def->box, 0, MAX_SIDE / sqrt(brs_max(layers, 1)));
  brs_image_release(job->context, NULL, charred);
  return copy.image;
}

const brs_image *brs_copy_wreck(const brs_hulk_job *job) {
  const brs_image *art = job->def->hulk;
  brs_image *small = copy_sheet(job, art, whole_of(art), job->def->box, 0, MAX_SIDE).image;
  brs_image *copy =
      small ? brs_image_cut(job->context, job->table, small->rgba, small->width, whole_of(small), 0) : NULL;
  brs_image_release(job->context, NULL, small);
  return copy;
}

bool brs_cut_hulk(const brs_hulk_job *job, brs_breakables *breakables) {
  const brs_breakables_def *def = job->def;
  if (def->cutout_count == 0)
    return tear(job, breakables);
  brs_image *art = art_to_cut(job);
  bool ok = art != NULL;
  for (int i = 0; ok && i < def->cutout_count; i++)
    ok = cut_out(job, art, def->cutouts[i], &breakables->items[breakables->count++]);
  brs_image_release(job->context, NULL, art);
  return ok;
}
