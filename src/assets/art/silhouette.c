// Picks places on a hull, and along its outline, for effects that must fit any ship.
#include "assets/art/grid.h"

#define NORMAL_REACH 4 // texels
#define RIM_BAND 8     // texels

static bool is_rim(const brs_grid *grid, int x, int y) {
  return !brs_is_solid(grid, x - 1, y) || !brs_is_solid(grid, x + 1, y) || !brs_is_solid(grid, x, y - 1) ||
         !brs_is_solid(grid, x, y + 1);
}

static bool is_opaque_at_center(const brs_grid *grid, int x, int y) {
  return brs_alpha_at(grid->image, grid->box, brs_texel_center(grid, x, y)) >= grid->solid;
}

// Lists solid texels band by band and column by column, so that evenly spaced entries are evenly spaced places.
static int list_texels(brs_grid *grid, int band, bool rim_only, bool opaque_only) {
  int count = 0;
  for (int top = 0; top < grid->height; top += band)
    for (int x = 0; x < grid->width; x++)
      for (int y = top; y < top + band; y++)
        if (brs_is_solid(grid, x, y) && (!rim_only || is_rim(grid, x, y)) &&
            (!opaque_only || is_opaque_at_center(grid, x, y)))
          grid->texels[count++] = (brs_grid_point){(uint16_t)x, (uint16_t)y};
  return count;
}

// Away from the hull nearby.
static brs_vec2 rim_normal(const brs_grid *grid, brs_grid_point at, brs_vec2 fallback) {
  int x = 0, y = 0;
  for (int dy = -NORMAL_REACH; dy <= NORMAL_REACH; dy++)
    for (int dx = -NORMAL_REACH; dx <= NORMAL_REACH; dx++)
      if (dx * dx + dy * dy <= NORMAL_REACH * (NORMAL_REACH + 1) && brs_is_solid(grid, at.x + dx, at.y + dy)) {
        x -= dx;
        y -= dy;
      }
  return brs_unit_or((brs_vec2){x / grid->texel.x, y / grid->texel.y}, fallback);
}

static void pick_points(brs_grid *grid, int band, bool on_rim, brs_vec2 middle, brs_hull_point *points) {
  // 159 / 256 is near the golden ratio, so any run of points is spread over the whole ship.
  const int golden_step = 159;
  int count = list_texels(grid, band, on_rim, true);
  if (count == 0) // lines finer than the texels
    count = list_texels(grid, band, on_rim, false);
  for (int i = 0; i < BRS_HULL_POINTS; i++) {
    brs_grid_point at = grid->texels[(2 * (i * golden_step % BRS_HULL_POINTS) + 1) * count / (2 * BRS_HULL_POINTS)];
    brs_vec2 position = brs_texel_center(grid, at.x, at.y);
    brs_vec2 outward = brs_unit_or(brs_sub(position, middle), (brs_vec2){0, -1});
    points[i] = (brs_hull_point){position, on_rim ? rim_normal(grid, at, outward) : outward};
  }
}

static brs_color mean_color(const brs_image *image) {
  uint64_t red = 0, green = 0, blue = 0, alpha = 0;
  for (int i = 0; i < image->width * image->height; i++) {
    const uint8_t *pixel = image->rgba + 4 * i;
    red += pixel[0] * pixel[3];
    green += pixel[1] * pixel[3];
    blue += pixel[2] * pixel[3];
    alpha += pixel[3];
  }
  double scale = 1 / (255 * (double)alpha);
  return (brs_color){(float)((double)red * scale), (float)((double)green * scale), (float)((double)blue * scale), 1};
}

void brs_trace_silhouette(brs_grid *grid, brs_vec2 middle, brs_silhouette *silhouette) {
  pick_points(grid, 1 + (int)sqrt((double)grid->solid_count / BRS_HULL_POINTS), false, middle, silhouette->area);
  pick_points(grid, RIM_BAND, true, middle, silhouette->outline);
  silhouette->mean_color = mean_color(grid->image);
}
