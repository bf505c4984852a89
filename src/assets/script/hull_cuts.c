// Reads [cuts], and seats a hull's emitters on the pieces that cuts and tears make of it.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"
#include "base/hash.h"
#include "base/maths.h"

#include <string.h>

#define FORM "key = x1, y1, x2, y2, ..."
#define FURTHEST_OFF 256 // on the grid, beyond the sprite's edge

static bool has_more(const brs_list_line *line) {
  return line->fields && *brs_skip_blanks(line->fields);
}

static bool read_cut(brs_hull_build *h, brs_list_line *line, brs_cut *cut) {
  brs_report *report = &h->build->report;
  cut->seed = brs_mix((uint32_t)line->key);
  bool has_length = false;
  while (cut->count < 2 || has_more(line)) {
    brs_vec2 grid;
    if (cut->count == BRS_MAX_CUT_POINTS)
      return brs_error(report, line->place, "the cut has more than the limit of %d points", BRS_MAX_CUT_POINTS);
    if (!brs_take_point(h->build, line, FORM, &grid))
      return false;
    if (brs_min(grid.x, grid.y) < -FURTHEST_OFF || brs_max(grid.x, grid.y) > BRS_EVENT_GRID + FURTHEST_OFF)
      return brs_error(report, line->place, "a point of the cut is further than the limit of %d off the 256 x 256 grid",
                       FURTHEST_OFF);
    brs_vec2 point = cut->points[cut->count++] = brs_from_grid(h->box, grid, BRS_EVENT_GRID);
    has_length |= brs_distance(point, cut->points[0]) > 0;
  }
  return has_length || !h->sprite ||
         brs_error(report, line->place, "the cut has no length: its points are all the same");
}

void brs_read_cuts(brs_hull_build *h) {
  brs_hull_list list = brs_merge_list(h, h->layers, h->art_layer_count, BRS_CUTS_SECTION, BRS_MAX_CUTS);
  for (int i = 0; i < list.count; i++)
    read_cut(h, &list.lines[i], &h->cuts[h->cut_count++]);
  if (list.count > 0)
    h->cuts_place = list.lines[0].place;
}

void brs_check_cuts(brs_hull_build *h) {
  if (h->cut_count > 0 && h->data->breakables.cut_pieces < 2)
    brs_warn(&h->build->report, h->cuts_place,
             "the cuts leave the ship in one piece; a cut must run from outline to outline, or to another cut");
}

// ---- Emitters

// The piece of a hulk that holds a point, or else the nearest.
static int piece_at(const brs_breakables *all, brs_vec2 point) {
  int nearest = all->count;
  double least = INFINITY;
  for (int i = 1; i < all->count; i++) {
    const brs_breakable *piece = &all->items[i];
    double gap = brs_breakable_shard_at(piece, point) >= 0 ? 0 : brs_distance(piece->whole.center, point);
    nearest = gap < least ? i : nearest;
    least = brs_min(least, gap);
  }
  return nearest;
}

// Each tear gets its own copy of each emitter.
static void seat_on_slabs(brs_hull_build *h) {
  brs_hull_data *data = h->data;
  const brs_breakables *all = &data->breakables;
  size_t room = (size_t)all->tear_count * data->hulk_mount_count + (size_t)all->count * BRS_MAX_TORN_ENDS;
  brs_mount *mounts = brs_arena_alloc(&h->build->product->arena, room, sizeof *mounts);
  if (!mounts)
    return;
  int count = 0;
  for (int tear = 0; tear < all->tear_count; tear++)
    for (int i = 0; i < data->hulk_mount_count; i++) {
      mounts[count] = data->hulk_mounts[i];
      mounts[count++].carrier = brs_slab_at(all, tear, data->hulk_mounts[i].position);
    }
  for (int i = 1; i < all->count && data->breakup.torn_end; i++)
    for (int k = 0; k < all->items[i].slab.end_count; k++) {
      brs_hull_point end = all->items[i].slab.ends[k];
      mounts[count++] = (brs_mount){data->breakup.torn_end, end.position, i, brs_atan2(end.normal.y, end.normal.x)};
    }
  data->hulk_mounts = mounts;
  data->hulk_mount_count = count;
}

void brs_seat_hulk_mounts(brs_hull_build *h) {
  brs_hull_data *data = h->data;
  const brs_breakables *all = &data->breakables;
  if (all->tear_count > 0) {
    seat_on_slabs(h);
    return;
  }
  int count = 0;
  for (int i = 0; i < data->hulk_mount_count; i++) {
    brs_mount mount = data->hulk_mounts[i];
    mount.carrier = h->cut_count > 0 ? piece_at(all, mount.position) : mount.carrier;
    if (mount.carrier < all->count && all->items[mount.carrier].image)
      data->hulk_mounts[count++] = mount;
  }
  data->hulk_mount_count = count;
}
