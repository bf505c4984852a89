#include "world/surfaces.h"

#define REMEASURED 32 // a track sheds what it has forgotten from its box once in this many changes

brs_capsule brs_surface_now(const brs_world *world, int track) {
  int index = track / 2;
  if (track % 2 == 1)
    return index < world->wall_count ? (brs_capsule){world->walls[index][0], world->walls[index][1], 0}
                                     : BRS_NO_CAPSULE;
  if (index >= world->surface_count)
    return BRS_NO_CAPSULE;
  return (brs_capsule){world->surfaces[index].center, world->surfaces[index].center, world->surfaces[index].radius};
}

// ---- The past

static void forget_oldest(brs_world *world) {
  brs_pool *pool = &world->past_surfaces;
  int index = pool->queues[0].first;
  brs_list_remove(&world->tracks[brs_past_surface_at(world, index)->track].past, pool->owner_links, index);
  brs_pool_give_back(pool, index);
}

static void measure_track(const brs_world *world, brs_track *track) {
  track->covered = (brs_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  BRS_EACH_OWNED (index, world->past_surfaces, track->past) {
    brs_capsule shape = brs_past_surface_at(world, index)->shape;
    if (shape.radius >= 0)
      track->covered = brs_box_union(track->covered, brs_capsule_box(shape));
  }
}

void brs_remember_surface(brs_world *world, brs_past_surface past) {
  brs_pool *pool = &world->past_surfaces;
  const brs_list *all = &pool->queues[0];
  for (; world->track_count <= past.track; world->track_count++)
    world->tracks[world->track_count] = (brs_track){BRS_EMPTY_LIST, .last = world->tracks[world->track_count].last};
  brs_track *track = &world->tracks[past.track];
  if (track->past.count > 0 && brs_past_surface_at(world, track->past.last)->until_us == past.until_us)
    return;
  while (all->count > 0 && brs_past_surface_at(world, all->first)->until_us < past.until_us - world->surface_memory_us)
    forget_oldest(world);
  if (all->count == pool->capacity) {
    world->evicted++;
    forget_oldest(world);
  }
  int index = brs_pool_take(pool, 0);
  *brs_past_surface_at(world, index) = past;
  brs_list_append(&track->past, pool->owner_links, index);
  if (track->added++ % REMEASURED == 0)
    measure_track(world, track);
  else if (past.shape.radius >= 0)
    track->covered = brs_box_union(track->covered, brs_capsule_box(past.shape));
}

// Lowers `until_us` to when that ends. Whatever has never come into `area` counts as absent for good.
static brs_capsule surface_then(const brs_world *world, int number, brs_box area, int64_t time_us, int64_t *until_us) {
  brs_capsule shape = brs_surface_now(world, number);
  if (number >= world->track_count || world->tracks[number].past.count == 0)
    return shape;
  const brs_track *track = &world->tracks[number];
  if (!brs_boxes_touch(area, track->covered) && !brs_boxes_touch(area, brs_capsule_box(shape)))
    return BRS_NO_CAPSULE;
  BRS_EACH_OWNED (index, world->past_surfaces, track->past) {
    const brs_past_surface *past = brs_past_surface_at(world, index);
    if (past->until_us > time_us) {
      *until_us = brs_earlier(*until_us, past->until_us);
      return past->shape;
    }
  }
  return shape;
}

brs_near_surfaces brs_find_surfaces(const brs_world *world, brs_vec2 center, double reach, int64_t time_us) {
  brs_near_surfaces found = {.until_us = BRS_NEVER};
  double gaps[BRS_MOST_NEAR_SURFACES + 1];
  brs_box area = brs_box_around(center, reach);
  int tracks = (int)brs_later(world->track_count, brs_track_count(world->surface_count, world->wall_count));
  for (int track = 0; track < tracks; track++) {
    brs_capsule shape = surface_then(world, track, area, time_us, &found.until_us);
    if (shape.radius < 0 || !brs_boxes_touch(area, brs_capsule_box(shape)))
      continue;
    double gap = brs_capsule_gap(shape, center, &(brs_vec2){0, 0});
    if (gap > reach)
      continue;
    int place = found.count;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
      gaps[place] = gaps[place - 1];
      found.items[place] = found.items[place - 1];
    }
    gaps[place] = gap;
    found.items[place] = shape;
    found.count += found.count < BRS_MOST_NEAR_SURFACES;
  }
  return found;
}

// ---- Geometry

double brs_capsule_gap(brs_capsule shape, brs_vec2 point, brs_vec2 *normal) {
  brs_vec2 line = brs_sub(shape.to, shape.from), away = brs_sub(point, shape.from);
  if (brs_dot(line, line) > 0)
    away = brs_mul_add(away, line, -brs_clamp(brs_dot(away, line) / brs_dot(line, line), 0, 1));
  double distance = brs_length(away);
  *normal = distance > 0 ? brs_mul(away, 1 / distance) : (brs_vec2){1, 0};
  return distance - shape.radius;
}

static double cast_at_circle(brs_vec2 to_center, double radius, brs_vec2 heading) {
  double ahead = brs_dot(to_center, heading), aside = brs_cross(to_center, heading);
  return ahead > 0 && fabs(aside) < radius ? ahead - sqrt(radius * radius - aside * aside) : INFINITY;
}

double brs_capsule_cast(brs_capsule shape, brs_vec2 point, brs_vec2 heading) {
  double way = brs_min(cast_at_circle(brs_sub(shape.from, point), shape.radius, heading),
                       cast_at_circle(brs_sub(shape.to, point), shape.radius, heading));
  double length = brs_distance(shape.from, shape.to);
  if (length == 0)
    return way;
  brs_vec2 along = brs_mul(brs_sub(shape.to, shape.from), 1 / length), start = brs_sub(point, shape.from);
  double height = brs_cross(along, start), climb = brs_cross(along, heading);
  if (height * climb >= 0 || fabs(height) < shape.radius)
    return way;
  double to_side = (fabs(height) - shape.radius) / fabs(climb);
  double place = brs_dot(brs_mul_add(start, heading, to_side), along);
  return place >= 0 && place <= length ? to_side : way;
}
