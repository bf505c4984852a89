// Walks a world, to write it or to hash it. restore.c reads the same layout:
//
//   header, room, clock, surfaces, damage, sources, emissions, bodies, fronts, flashes, events, checksum
//
// A pool is its queues, each a count and its records. Sources and bodies have handles, so their slots are saved too,
// and the order in which the free ones will be taken. A source is followed by its histories and its tasks.
#include "world/save/records.h"

#include "base/hash.h"

static void write_count(brs_archive *archive, int count) {
  brs_archive_int(archive, &count, 0, count);
}

static void write_timer(brs_archive *archive, const brs_world *world, brs_timer_kind kind, int index) {
  brs_timer timer = brs_timer_get(&world->timers, kind, index);
  brs_archive_timer(archive, &timer);
}

static void write_slot(brs_archive *archive, const brs_pool *pool, int index) {
  if (brs_is_hashing(archive))
    return;
  write_count(archive, index);
  brs_archive_u32(archive, &(uint32_t){pool->slots[index].generation});
}

static void write_free_slots(brs_archive *archive, const brs_pool *pool) {
  if (brs_is_hashing(archive))
    return;
  brs_archive_u32(archive, &(uint32_t){pool->last_generation});
  for (int index = pool->first_free; index != BRS_NONE; index = pool->queue_links[index].next)
    write_count(archive, index);
}

static brs_source_id if_alive(const brs_world *world, brs_source_id id) {
  return brs_source_find(world, id) == BRS_NONE ? (brs_source_id){0} : id;
}

// Flips and moves alone stay out of the hash, since they change only where old particles show.
static void write_changes(brs_archive *archive, const brs_world *world, const brs_source *source) {
  if (brs_is_hashing(archive) && !source->input_keys[0])
    return;
  write_count(archive, source->changes.count);
  BRS_EACH_OWNED (i, world->changes, source->changes) {
    brs_change change = *brs_change_at(world, i);
    brs_archive_change(archive, &change);
  }
}

static void write_source(brs_archive *archive, const brs_world *world, int index) {
  brs_source source = *brs_source_at(world, index);
  source.owner = if_alive(world, source.owner);
  write_slot(archive, &world->sources, index);
  brs_archive_source(archive, &source);
  write_timer(archive, world, BRS_TIMER_SOURCE, index);
  write_count(archive, source.path.history.count);
  BRS_EACH_OWNED (i, world->segments, source.path.history) {
    brs_segment segment = *brs_segment_at(&world->segments, i);
    brs_archive_segment(archive, &segment);
  }
  write_changes(archive, world, &source);
  write_count(archive, source.tasks.count);
  BRS_EACH_OWNED (i, world->tasks, source.tasks) {
    brs_task task = *brs_task_at(world, i);
    brs_archive_task(archive, &task);
    write_timer(archive, world, BRS_TIMER_TASK, i);
  }
}

static void write_emission(brs_archive *archive, const brs_world *world, int index) {
  brs_emission emission = *brs_emission_at(world, index);
  brs_archive_emission(archive, &emission);
  write_timer(archive, world, BRS_TIMER_EMISSION, index);
}

static void write_body(brs_archive *archive, const brs_world *world, int index) {
  brs_body_record body = *brs_body_at(world, index);
  write_slot(archive, &world->bodies, index);
  brs_archive_body(archive, &body);
  write_timer(archive, world, BRS_TIMER_BODY, index);
}

static void write_front(brs_archive *archive, const brs_world *world, int index) {
  brs_front front = *brs_front_at(world, index);
  bool is_spreading = world->fronts.slots[index].queue == BRS_SPREADING;
  front.owner = is_spreading ? if_alive(world, front.owner) : (brs_source_id){0};
  brs_archive_front(archive, &front);
  if (is_spreading)
    write_timer(archive, world, BRS_TIMER_FRONT, index);
}

static void write_queue(brs_archive *archive, const brs_world *world, const brs_pool *pool, int queue,
                        void (*write_record)(brs_archive *, const brs_world *, int)) {
  write_count(archive, pool->queues[queue].count);
  BRS_EACH_IN_QUEUE (index, *pool, queue) {
    write_record(archive, world, index);
  }
}

static void write_damage(brs_archive *archive, const brs_world *world, int index) {
  brs_damage damage = *brs_damage_at(world, index + 1);
  write_slot(archive, &world->damage, index);
  brs_archive_damage(archive, &damage);
}

static void write_all_damage(brs_archive *archive, const brs_world *world) {
  if (brs_is_hashing(archive) && brs_pool_count(&world->damage) == 0)
    return;
  for (int queue = 0; queue < BRS_DAMAGE_QUEUES; queue++)
    write_queue(archive, world, &world->damage, queue, write_damage);
  write_free_slots(archive, &world->damage);
}

static void write_clock(brs_archive *archive, const brs_world *world) {
  brs_archive_clock(archive, &(brs_save_clock){
                                 .y_up = world->def.y_up,
                                 .now_us = world->now_us,
                                 .last_serial = world->last_serial,
                                 .last_front = world->last_front,
                                 .evicted = world->evicted,
                                 .last_seed = world->last_seed,
                                 .needs_replay = world->reload_revision != world->assets->reload_revision,
                                 .carried_us = world->carried_us,
                                 .last_sequence = world->timers.last_sequence,
                                 .events_dropped = world->events_dropped,
                                 .flash_count = world->flash_count,
                                 .budget = world->budget,
                             });
}

static void write_surfaces(brs_archive *archive, const brs_world *world) {
  for (int i = 0; i < world->surface_count; i++) {
    brs_circle surface = world->surfaces[i];
    brs_archive_surface(archive, &surface);
  }
  for (int i = 0; i < world->wall_count; i++)
    brs_archive_wall(archive, (brs_vec2[]){world->walls[i][0], world->walls[i][1]});
  brs_archive_solidity(archive,
                       &(brs_save_solidity){(int)world->solid_kinds, world->bounciness, world->surface_memory_us});
  BRS_EACH_IN_QUEUE (index, world->past_surfaces, 0) {
    brs_past_surface past = *brs_past_surface_at(world, index);
    brs_archive_past_surface(archive, &past, world->track_count);
  }
}

// All that is hashed.
static void write_state(brs_archive *archive, const brs_world *world) {
  write_clock(archive, world);
  write_surfaces(archive, world);
  write_all_damage(archive, world);
  const int source_queues[] = BRS_SAVED_SOURCE_QUEUES, emission_queues[] = BRS_SAVED_EMISSION_QUEUES;
  for (int i = 0; i < BRS_COUNT(source_queues); i++)
    write_queue(archive, world, &world->sources, source_queues[i], write_source);
  write_free_slots(archive, &world->sources);
  for (int i = 0; i < BRS_COUNT(emission_queues); i++)
    write_queue(archive, world, &world->emissions, emission_queues[i], write_emission);
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    write_queue(archive, world, &world->bodies, queue, write_body);
  write_free_slots(archive, &world->bodies);
  write_queue(archive, world, &world->fronts, BRS_SPREADING, write_front);
}

// Of the events, only those that the host has yet to see.
static void write_recent_past(brs_archive *archive, const brs_world *world) {
  write_queue(archive, world, &world->fronts, BRS_SPENT, write_front);
  int flashes = world->flash_count < BRS_FLASH_MEMORY ? (int)world->flash_count : BRS_FLASH_MEMORY;
  write_count(archive, flashes);
  for (uint64_t n = world->flash_count - (uint64_t)flashes; n != world->flash_count; n++) {
    brs_flash flash = world->flashes[n % BRS_FLASH_MEMORY];
    brs_archive_flash(archive, &flash);
  }
  for (int i = world->published_count; i < world->event_count; i++) {
    brs_event event = world->events[i];
    brs_archive_event(archive, &event);
  }
}

// With a null buffer it only measures.
static size_t write_save(const brs_world *world, void *buffer, size_t size) {
  const brs_effect *described[BRS_DESCRIBED_SLOTS] = {0};
  brs_archive archive = {.mode = BRS_WRITING, .out = buffer, .described = described, .format = BRS_SAVE_FORMAT};
  brs_archive_header(&archive, &(brs_save_header){BRS_SAVE_MAGIC, BRS_SAVE_FORMAT, size});
  brs_archive_capacities(&archive, &(brs_capacities){
                                       .sources = world->sources.used,
                                       .tasks = brs_pool_count(&world->tasks),
                                       .emissions = brs_pool_count(&world->emissions),
                                       .segments = brs_pool_count(&world->segments),
                                       .bodies = world->bodies.used,
                                       .fronts = brs_pool_count(&world->fronts),
                                       .events = world->event_count - world->published_count,
                                       .surfaces = world->surface_count,
                                       .changes = brs_pool_count(&world->changes),
                                       .walls = world->wall_count,
                                       .past_surfaces = brs_pool_count(&world->past_surfaces),
                                       .damage = world->damage.used,
                                   });
  write_state(&archive, world);
  write_recent_past(&archive, world);
  brs_archive_u64(&archive, &(uint64_t){buffer ? brs_checksum(buffer, archive.at) : 0});
  return archive.at;
}

size_t brs_world_save(const brs_world *world, void *buffer, size_t capacity) {
  if (!world)
    return 0;
  size_t size = write_save(world, NULL, 0);
  return buffer && size <= capacity ? write_save(world, buffer, size) : size;
}

uint64_t brs_world_hash(const brs_world *world) {
  if (!world)
    return 0;
  brs_archive archive = {.mode = BRS_HASHING, .hash = BRS_HASH_START, .format = BRS_SAVE_FORMAT};
  write_state(&archive, world);
  return archive.hash;
}
