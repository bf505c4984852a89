#include "world/metal.h"

#include "assets/art/grid.h"

#define STRIDE 1.0 // units between the places that a ray tries
#define MOST_STRIDES 2048
#define HALVINGS 5 // of the stride in which it meets an edge

brs_metal brs_metal_of_ship(const brs_world *world, const brs_source *ship) {
  return (brs_metal){ship->hull, &ship->hull->data->breakables.items[0], brs_damage_at(world, ship->damage),
                     brs_frame_on(brs_source_pose(world, ship), brs_source_offset(world, ship))};
}

brs_metal brs_metal_of_hulk(const brs_world *world, const brs_body_record *hulk) {
  const brs_breakable *breakable = brs_body_breakable(hulk);
  brs_pose pose = brs_body_pose(hulk, world->now_us);
  brs_frame about_middle = {pose.position, pose.angle, hulk->scale, hulk->mirrored};
  return (brs_metal){hulk->hull, breakable, brs_damage_at(world, hulk->damage),
                     brs_frame_compose(about_middle, (brs_frame){brs_mul(breakable->whole.center, -1), 0, 1, false})};
}

bool brs_is_metal(const brs_metal *metal, brs_vec2 point) {
  const brs_breakables *all = &metal->hull->data->breakables;
  const brs_breakable *item = metal->breakable;
  if (brs_alpha_at(item->image, item->box, point) < all->solid_alpha)
    return false;
  if (item->is_slab && &all->items[brs_slab_at(all, item->slab.tear, point)] != item)
    return false;
  const brs_damage_cell *cell = metal->damage ? &metal->damage->cells[brs_cell_at(metal->hull, point)] : NULL;
  return !cell || (!cell->chip && cell->depth < BRS_THROUGH_DEPTH);
}

brs_vec2 brs_way_out(const brs_metal *metal, brs_vec2 point, double reach) {
  const int tries = 16;
  const brs_vec2 turn = {0.92387953251128674, 0.38268343236508977}; // by a sixteenth
  brs_vec2 sum = {0, 0}, way = brs_rotate((brs_vec2){0.98078528040323044, -0.19509032201612827}, turn);
  for (int i = 0; i < tries; i++, way = brs_rotate(way, turn))
    if (!brs_is_metal(metal, brs_mul_add(point, way, reach)))
      sum = brs_mul_add(sum, way, 2.0 / tries);
  return brs_length(sum) > 1e-6 ? sum : (brs_vec2){0, 0};
}

static bool clip_axis(double from, double way, double low, double high, double *first, double *last) {
  if (way == 0)
    return from >= low && from <= high;
  double a = (low - from) / way, b = (high - from) / way;
  *first = brs_max(*first, brs_min(a, b));
  *last = brs_min(*last, brs_max(a, b));
  return *first <= *last;
}

bool brs_clip_line(brs_vec2 from, brs_vec2 to, brs_box box, double *first, double *last) {
  *first = 0;
  *last = 1;
  return clip_axis(from.x, to.x - from.x, box.min.x, box.max.x, first, last) &&
         clip_axis(from.y, to.y - from.y, box.min.y, box.max.y, first, last);
}

static double find_edge(const brs_metal *metal, brs_vec2 from, brs_vec2 way, double outside, double inside) {
  for (int i = 0; i < HALVINGS; i++) {
    double middle = (outside + inside) / 2;
    *(brs_is_metal(metal, brs_mul_add(from, way, middle)) ? &inside : &outside) = middle;
  }
  return inside;
}

bool brs_trace_metal(const brs_metal *metal, brs_vec2 from, brs_vec2 to, double pierce, double *entry, double *end) {
  double first, last;
  if (!brs_clip_line(from, to, metal->breakable->whole.bounds, &first, &last))
    return false;
  brs_vec2 way = brs_sub(to, from);
  double length = brs_length(way) * (last - first), crossed = 0;
  int strides = 1 + (int)brs_min(length / STRIDE, MOST_STRIDES);
  double stride = (last - first) / strides;
  for (int i = 0, met = 0; i <= strides; i++) {
    *end = first + i * stride;
    if (!brs_is_metal(metal, brs_mul_add(from, way, *end)))
      continue;
    if (met++ == 0) {
      *entry = *end = i > 0 ? find_edge(metal, from, way, *end - stride, *end) : first;
      crossed = (first + i * stride - *entry) * brs_length(way);
    }
    if (pierce == 0 || (met > 1 && crossed >= pierce))
      return true;
    crossed += length / strides;
  }
  return false;
}
