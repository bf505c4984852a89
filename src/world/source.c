#include "world/source.h"

int brs_ship_find(const brs_world *world, brs_ship ship) {
  int index = brs_pool_find(&world->sources, ship.index, ship.generation);
  const brs_source *source = index == BRS_NONE ? NULL : brs_source_at(world, index);
  return source && source->is_ship && source->is_hosts ? index : BRS_NONE;
}

void brs_source_release(brs_world *world, int index) {
  if (--brs_source_at(world, index)->references == 0)
    brs_timer_set(&world->timers, BRS_TIMER_SOURCE, index, world->now_us, BRS_RANK_FIRST);
}

int brs_hosts_source(const brs_world *world, int index) {
  while (index != BRS_NONE && !brs_source_at(world, index)->is_hosts)
    index = brs_source_find(world, brs_source_at(world, index)->owner);
  return index;
}

void brs_source_adopt(brs_world *world, int index, brs_source_id owner) {
  int owner_index = brs_source_find(world, owner);
  if (owner_index == BRS_NONE)
    return;
  brs_source_at(world, index)->owner = owner;
  brs_source_at(world, owner_index)->references++;
}

double brs_cracks_opened(const brs_world *world, const brs_source *ship) {
  const brs_hull_data *data = ship->hull->data;
  if (ship->start_us == BRS_NEVER)
    return 0;
  double left_ms = data->breakup_ms - 1000 * brs_seconds(world->now_us - ship->start_us);
  double crack_ms = brs_min(data->breakup.crack_ms, data->breakup_ms);
  return crack_ms > 0 ? brs_clamp(1 - left_ms / crack_ms, 0, 1) : left_ms <= 0;
}

// ---- Where it is

brs_frame brs_hull_place(const brs_world *world, const brs_hull *hull) {
  return brs_frame_compose(brs_world_axes(world), (brs_frame){.angle = hull->data->turn, .scale = hull->data->unit});
}

brs_pose brs_source_pose(const brs_world *world, const brs_source *source) {
  return brs_motion_pose(&brs_path_segment_at(&world->segments, &source->path, world->now_us)->motion, world->now_us);
}

brs_event brs_source_event(const brs_world *world, int index, brs_event_kind kind) {
  const brs_source *source = brs_source_at(world, index);
  brs_event event = {.kind = kind, .tag = source->tag};
  event.position = brs_frame_on(brs_source_pose(world, source), brs_source_offset(world, source)).origin;
  int named = source->is_hosts ? index : brs_source_find(world, source->owner);
  if (named == BRS_NONE && source->parent_kind == BRS_PARENT_SHIP)
    named = source->parent;
  if (named == BRS_NONE || !brs_source_at(world, named)->is_hosts)
    return event;
  brs_source_id id = brs_source_id_of(world, named);
  if (brs_source_at(world, named)->is_ship)
    event.ship = (brs_ship){id.index, id.generation};
  else
    event.instance = (brs_instance){id.index, id.generation};
  return event;
}
