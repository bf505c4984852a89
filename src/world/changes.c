#include "world/changes.h"

#include <string.h>

static void drop_oldest(brs_world *world, brs_source *source) {
  int index = source->changes.first;
  brs_list_remove(&source->changes, world->changes.owner_links, index);
  brs_pool_give_back(&world->changes, index);
}

void brs_forget_changes(brs_world *world, brs_source *source) {
  while (source->changes.count > 0)
    drop_oldest(world, source);
}

// What is set in the instant of a source's making holds from its start, even if that is in the past.
static bool has_a_past(const brs_world *world, const brs_source *source) {
  const brs_path *path = &source->path;
  return path->memory_us > 0 && (path->history.count > 0 || path->current.motion.start_us < world->now_us);
}

// When the pool is full, the oldest particles take the next setting.
void brs_note_change(brs_world *world, brs_source *source) {
  brs_list *changes = &source->changes;
  if (!has_a_past(world, source) || brs_change_after(world, source, world->now_us - 1))
    return;
  while (changes->count > 0 && brs_change_at(world, changes->first)->time_us < world->now_us - source->path.memory_us)
    drop_oldest(world, source);
  if (brs_pool_is_full_for(&world->changes, changes)) {
    world->evicted++;
    if (changes->count == 0)
      return;
    drop_oldest(world, source);
  }
  int index = brs_pool_take(&world->changes, 0);
  brs_change *change = brs_change_at(world, index);
  *change = (brs_change){world->now_us, source->base, source->place.origin, source->place.angle, {0}};
  memcpy(change->inputs, source->inputs, sizeof change->inputs);
  brs_list_append(changes, world->changes.owner_links, index);
}

const brs_change *brs_change_after(const brs_world *world, const brs_source *source, int64_t time_us) {
  const brs_change *found = NULL;
  for (int i = source->changes.last; i != BRS_NONE && brs_change_at(world, i)->time_us > time_us;
       i = world->changes.owner_links[i].previous)
    found = brs_change_at(world, i);
  return found;
}

brs_frame brs_base_before(const brs_source *source, const brs_change *change) {
  brs_frame base = change ? change->base : source->base;
  base.scale = source->base.scale;
  return base;
}

brs_frame brs_offset_before(const brs_world *world, const brs_source *source, const brs_change *change) {
  if (!change)
    return brs_source_offset(world, source);
  brs_frame place = {change->origin, change->angle, source->place.scale, source->place.mirrored};
  return brs_frame_compose(brs_base_before(source, change),
                           source->is_ship ? brs_hull_place(world, source->hull) : place);
}
