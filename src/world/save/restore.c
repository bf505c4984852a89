// Reads what save.c writes. It reads into a world of just the save's size, where any fault shows, and only then copies
// that to the host's. A checksum proves nothing about who made the bytes, so every reference is checked.
#include "world/broadphase.h"
#include "world/parts.h"
#include "world/save/records.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/lifetime.h"

#include <limits.h>
#include <string.h>

#define SUBJECT "the saved world"

// In brs_slot.queue, while a pool is being read.
enum { UNREAD = -1, FREE = -2 };

typedef struct reader {
  brs_archive archive;
  brs_world *world;
  brs_capacities room;
  bool needs_replay;
} reader;

static bool require(reader *in, bool condition, const char *what) {
  return brs_archive_require(&in->archive, condition, what);
}

static int read_count(reader *in, int max) {
  int count = 0;
  brs_archive_int(&in->archive, &count, 0, max);
  return count;
}

static bool require_room(reader *in, int count, int limit, const char *setting) {
  if (count > limit && !in->archive.failed) {
    in->archive.failed = true;
    brs_refuse(in->archive.context, SUBJECT " does not fit: it needs a larger %s", setting);
  }
  return !in->archive.failed;
}

static brs_timer read_timer(reader *in, brs_timer_kind kind) {
  brs_timer timer = {.kind = kind};
  brs_archive_timer(&in->archive, &timer);
  require(in, timer.time_us >= in->world->now_us, "timer");
  return timer;
}

static void set_timer(reader *in, brs_timer timer, int index) {
  timer.index = index;
  brs_timer_put_back(&in->world->timers, timer);
}

// ---- Slots

// A record in a pool that has no handles, or BRS_NONE after a fault.
static int take(reader *in, brs_pool *pool, int room, int queue, const void *record) {
  if (!require(in, pool->used < room, "count"))
    return BRS_NONE;
  int index = brs_pool_take(pool, queue);
  memcpy((char *)pool->items + (size_t)index * pool->item_size, record, pool->item_size);
  return index;
}

static void open_slots(brs_pool *pool, int count) {
  for (pool->used = 0; pool->used < count; pool->used++)
    pool->slots[pool->used] = (brs_slot){0, UNREAD};
}

static int read_unread_slot(reader *in, const brs_pool *pool) {
  int index = read_count(in, pool->used - 1);
  return !in->archive.failed && require(in, pool->slots[index].queue == UNREAD, "slot") ? index : BRS_NONE;
}

static int read_slot(reader *in, brs_pool *pool, int queue) {
  int index = read_unread_slot(in, pool);
  uint32_t generation = 0;
  brs_archive_u32(&in->archive, &generation);
  if (!require(in, generation != 0, "handle"))
    return BRS_NONE;
  pool->slots[index] = (brs_slot){generation, queue};
  brs_list_append(&pool->queues[queue], pool->queue_links, index);
  return index;
}

static void read_free_slots(reader *in, brs_pool *pool) {
  brs_archive_u32(&in->archive, &pool->last_generation);
  int *link = &pool->first_free;
  for (int left = pool->used - brs_pool_count(pool); left > 0; left--) {
    if ((*link = read_unread_slot(in, pool)) == BRS_NONE)
      return;
    pool->slots[*link].queue = FREE;
    link = &pool->queue_links[*link].next;
  }
  *link = BRS_NONE;
}

static bool is_live(const brs_pool *pool, int index) {
  return index < pool->used && pool->slots[index].generation != 0;
}

static void read_queue(reader *in, int queue, void (*read_record)(reader *, int)) {
  for (int left = read_count(in, INT_MAX); left > 0 && !in->archive.failed; left--)
    read_record(in, queue);
}

// ---- Damage

static void read_damage(reader *in, int queue) {
  int index = read_slot(in, &in->world->damage, queue);
  if (index == BRS_NONE)
    return;
  brs_damage *damage = brs_damage_at(in->world, index + 1);
  memset(damage, 0, sizeof *damage);
  brs_archive_damage(&in->archive, damage);
}

static void read_all_damage(reader *in) {
  if (in->archive.format < 2)
    return;
  open_slots(&in->world->damage, in->room.damage);
  for (int queue = 0; queue < BRS_DAMAGE_QUEUES; queue++)
    read_queue(in, queue, read_damage);
  read_free_slots(in, &in->world->damage);
}

// Ships are read first. Each has a map of its own, which is not among those that a full pool takes back.
static void hold_damage(reader *in, int number, bool is_ship) {
  const brs_pool *pool = &in->world->damage;
  if (number == 0 || !require(in, is_live(pool, number - 1), "map of damage"))
    return;
  bool is_ships = pool->slots[number - 1].queue == BRS_SHIPS_DAMAGE,
       is_held = brs_damage_at(in->world, number)->references > 0;
  require(in, is_ship ? is_ships && !is_held : !is_ships || is_held, "map of damage");
  brs_damage_retain(in->world, number);
}

// ---- Ships and effects

static int queue_of(const brs_source *source) {
  if (source->fade_us != BRS_NEVER)
    return BRS_FADING_SOURCES;
  if (!source->is_ship || brs_is_wrecked_part(source))
    return BRS_EFFECTS;
  return source->start_us == BRS_NEVER ? BRS_LIVING_SHIPS : BRS_DYING_SHIPS;
}

static bool is_sound(const brs_source *source, int queue) {
  if (queue != queue_of(source) || (source->start_us == BRS_NEVER) != (queue == BRS_LIVING_SHIPS))
    return false;
  if (!source->is_ship)
    return !brs_is_mounted(source);
  bool is_placed = brs_is_wrecked_part(source)
                       ? source->broken && !source->is_hosts
                       : source->parent_kind == BRS_NO_PARENT || (source->is_part && brs_is_mounted(source));
  return is_placed && source->hull && source->effect == &source->hull->death;
}

static void read_segment(reader *in, int source) {
  brs_pool *pool = &in->world->segments;
  brs_segment segment = {0};
  brs_archive_segment(&in->archive, &segment);
  int index = take(in, pool, in->room.segments, 0, &segment);
  if (index != BRS_NONE)
    brs_list_append(&brs_source_at(in->world, source)->path.history, pool->owner_links, index);
}

static void read_change(reader *in, int source) {
  brs_pool *pool = &in->world->changes;
  brs_change change = {0};
  brs_archive_change(&in->archive, &change);
  int index = take(in, pool, in->room.changes, 0, &change);
  if (index != BRS_NONE)
    brs_list_append(&brs_source_at(in->world, source)->changes, pool->owner_links, index);
}

static void read_task(reader *in, int source_index) {
  brs_task task = {.source = source_index};
  brs_archive_task(&in->archive, &task);
  brs_timer timer = read_timer(in, BRS_TIMER_TASK);
  int index = task.effect ? take(in, &in->world->tasks, in->room.tasks, 0, &task) : BRS_NONE;
  if (index == BRS_NONE)
    return;
  brs_source *source = brs_source_at(in->world, source_index);
  brs_list_append(&source->tasks, in->world->tasks.owner_links, index);
  source->references++;
  set_timer(in, timer, index);
}

static void read_source(reader *in, int queue) {
  int index = read_slot(in, &in->world->sources, queue);
  if (index == BRS_NONE)
    return;
  brs_source *source = brs_source_at(in->world, index);
  *source = (brs_source){.references = queue == BRS_LIVING_SHIPS};
  source->path.history = source->changes = source->tasks = source->emissions = source->attached = source->parts =
      BRS_EMPTY_LIST;
  brs_archive_source(&in->archive, source);
  source->references += brs_is_wrecked_part(source);
  require(in, is_sound(source, queue), "ship or effect");
  hold_damage(in, source->damage, !source->broken);
  set_timer(in, read_timer(in, BRS_TIMER_SOURCE), index);
  read_queue(in, index, read_segment);
  if (in->archive.format >= 2)
    read_queue(in, index, read_change);
  read_queue(in, index, read_task);
}

static void read_emission(reader *in, int queue) {
  brs_world *world = in->world;
  brs_emission emission = {0};
  brs_archive_emission(&in->archive, &emission);
  brs_timer timer = read_timer(in, BRS_TIMER_EMISSION);
  require(in, is_live(&world->sources, emission.source), "emitter");
  int index = emission.effect ? take(in, &world->emissions, in->room.emissions, queue, &emission) : BRS_NONE;
  if (index == BRS_NONE)
    return;
  brs_source *source = brs_source_at(world, emission.source);
  brs_list_append(&source->emissions, world->emissions.owner_links, index);
  source->references++;
  set_timer(in, timer, index);
}

// `serial` is that of whoever holds it, which must be the younger so that none waits for itself.
static void retain_owner(reader *in, brs_source_id id, uint64_t serial) {
  if (id.generation == 0)
    return;
  int owner = brs_source_find(in->world, id);
  if (require(in, owner != BRS_NONE && brs_source_at(in->world, owner)->serial < serial, "owner"))
    brs_source_at(in->world, owner)->references++;
}

static bool has_parent(const brs_world *world, const brs_source *source) {
  if (source->parent_kind == BRS_PARENT_BODY)
    return is_live(&world->bodies, source->parent);
  if (!is_live(&world->sources, source->parent))
    return false;
  const brs_source *parent = brs_source_at(world, source->parent);
  if (source->parent_kind == BRS_PARENT_SHIP)
    return parent->is_ship;
  if (brs_is_mounted(source))
    return parent->is_ship && parent->serial < source->serial;
  return !parent->is_ship && parent->parent_kind != BRS_PARENT_NEAR_END && parent->attached.count == 0;
}

static void link_source(reader *in, int index) {
  brs_world *world = in->world;
  const brs_source *source = brs_source_at(world, index);
  retain_owner(in, source->owner, source->serial);
  if (source->parent_kind == BRS_NO_PARENT)
    return;
  if (require(in, has_parent(world, source), "attachment"))
    brs_attach(world, index, source->parent_kind, source->parent);
}

// ---- Bodies and blasts

static void read_body(reader *in, int queue) {
  brs_world *world = in->world;
  int index = read_slot(in, &world->bodies, queue);
  if (index == BRS_NONE)
    return;
  brs_body_record *body = brs_body_at(world, index);
  *body = brs_make_body(world, BRS_DEBRIS, 0);
  brs_archive_body(&in->archive, body);
  require(in, brs_body_queue(body->kind) == queue - queue % 2 && body->surface < world->surface_count, "body");
  hold_damage(in, body->damage, false);
  set_timer(in, read_timer(in, BRS_TIMER_BODY), index);
  world->shard_count += body->kind == BRS_SHARD;
}

static void read_front(reader *in, int queue) {
  brs_front front = {0};
  brs_archive_front(&in->archive, &front);
  require(in, front.start_us <= in->world->now_us, "blast");
  int index = take(in, &in->world->fronts, in->room.fronts, queue, &front);
  if (index == BRS_NONE || queue != BRS_SPREADING)
    return;
  retain_owner(in, front.owner, UINT64_MAX);
  set_timer(in, read_timer(in, BRS_TIMER_FRONT), index);
}

// ---- The world as a whole

static void read_clock(reader *in) {
  brs_world *world = in->world;
  brs_save_clock clock = {.budget = world->budget};
  brs_archive_clock(&in->archive, &clock);
  if (!in->archive.failed && clock.y_up != world->def.y_up) {
    in->archive.failed = true;
    brs_refuse(in->archive.context, SUBJECT " has y %s, and this one does not", clock.y_up ? "up" : "down");
  }
  world->now_us = world->present_us = world->step_start_us = clock.now_us;
  world->budget = clock.budget;
  world->budget.max_work = (int)brs_earlier(clock.budget.max_work, world->limits.max_work);
  world->last_serial = clock.last_serial;
  world->last_front = clock.last_front;
  world->evicted = clock.evicted;
  world->last_seed = clock.last_seed;
  world->carried_us = clock.carried_us;
  world->timers.last_sequence = clock.last_sequence;
  world->events_dropped = clock.events_dropped;
  world->flash_count = clock.flash_count;
  in->needs_replay = clock.needs_replay;
}

static void read_surfaces(reader *in) {
  brs_world *world = in->world;
  for (; world->surface_count < in->room.surfaces; world->surface_count++)
    brs_archive_surface(&in->archive, &world->surfaces[world->surface_count]);
  for (; world->wall_count < in->room.walls; world->wall_count++)
    brs_archive_wall(&in->archive, world->walls[world->wall_count]);
  brs_save_solidity solidity = {0};
  brs_archive_solidity(&in->archive, &solidity);
  world->solid_kinds = (unsigned)solidity.kinds;
  world->bounciness = solidity.bounciness;
  world->surface_memory_us = solidity.memory_us;
  int tracks = brs_track_count(world->def.max_surfaces, world->limits.max_walls);
  for (int left = in->room.past_surfaces; left > 0 && !in->archive.failed; left--) {
    brs_past_surface past = {0};
    brs_archive_past_surface(&in->archive, &past, INT_MAX);
    if (require_room(in, past.track + 1, tracks, "max_surfaces or max_walls"))
      brs_remember_surface(world, past);
  }
}

static void read_recent_past(reader *in) {
  brs_world *world = in->world;
  read_queue(in, BRS_SPENT, read_front);
  memset(world->flashes, 0, sizeof world->flashes);
  for (int left = read_count(in, INT_MAX); left > 0 && !in->archive.failed; left--)
    brs_archive_flash(&in->archive, &world->flashes[(world->flash_count - (uint64_t)left) % BRS_FLASH_MEMORY]);
  for (; world->event_count < in->room.events; world->event_count++) {
    world->events[world->event_count] = (brs_event){0};
    brs_archive_event(&in->archive, &world->events[world->event_count]);
  }
}

static void check_queues(reader *in, const brs_pool *pool, int queue, int limit, const char *setting) {
  require_room(in, pool->queues[queue].count, limit, setting);
  require_room(in, pool->queues[queue + 1].count, brs_fading_room(limit), setting);
}

static void check_limits(reader *in) {
  const brs_world *world = in->world;
  const brs_world_def *def = &world->def;
  const brs_list *sources = world->sources.queues;
  require_room(in, brs_ship_count(world), def->max_ships, "max_ships");
  require_room(in, sources[BRS_EFFECTS].count, def->max_instances, "max_instances");
  require_room(in, sources[BRS_FADING_SOURCES].count, brs_fading_room(def->max_ships + def->max_instances),
               "max_instances");
  check_queues(in, &world->emissions, BRS_EMISSIONS, def->max_emissions, "max_emissions");
  check_queues(in, &world->bodies, BRS_DEBRIS_QUEUE, def->max_debris, "max_debris");
  check_queues(in, &world->bodies, BRS_HULK_QUEUE, def->max_hulks, "max_hulks");
  check_queues(in, &world->bodies, BRS_POD_QUEUE, def->max_pods, "max_pods");
}

// Into an empty world.
static bool read_world(reader *in) {
  brs_world *world = in->world;
  const int source_queues[] = BRS_SAVED_SOURCE_QUEUES, emission_queues[] = BRS_SAVED_EMISSION_QUEUES;
  read_clock(in);
  read_surfaces(in);
  read_all_damage(in);
  open_slots(&world->sources, in->room.sources);
  for (int i = 0; i < BRS_COUNT(source_queues); i++)
    read_queue(in, source_queues[i], read_source);
  read_free_slots(in, &world->sources);
  for (int i = 0; i < BRS_COUNT(emission_queues); i++)
    read_queue(in, emission_queues[i], read_emission);
  open_slots(&world->bodies, in->room.bodies);
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    read_queue(in, queue, read_body);
  read_free_slots(in, &world->bodies);
  read_queue(in, BRS_SPREADING, read_front);
  read_recent_past(in);
  if (!require(in, in->archive.at == in->archive.size, "length"))
    return false;
  for (int i = 0; i < BRS_COUNT(source_queues); i++)
    BRS_EACH_IN_QUEUE (index, world->sources, source_queues[i]) {
      link_source(in, index);
    }
  for (int index = 0; index < world->sources.used && !in->archive.failed; index++)
    require(in,
            !is_live(&world->sources, index) ||
                brs_part_depth(world, brs_source_at(world, index)) <= BRS_MAX_PART_DEPTH,
            "part");
  check_limits(in);
  return !in->archive.failed;
}

// Binds and indexes the bodies, and takes out what came of effects that are no longer loaded.
static void settle_in(brs_world *world) {
  brs_broadphase_clear(world);
  for (int index = 0; index < world->bodies.used; index++)
    if (is_live(&world->bodies, index)) {
      brs_rebind_body(brs_body_at(world, index));
      brs_broadphase_insert(world, index);
    }
  for (int index = 0; index < world->sources.used; index++)
    if (is_live(&world->sources, index) && !brs_source_at(world, index)->effect)
      brs_source_destroy(world, index);
  for (int index = 0; index < world->bodies.used; index++) {
    const brs_body_record *body = brs_body_at(world, index);
    if (is_live(&world->bodies, index) && body->kind & (BRS_DEBRIS | BRS_POD) && !body->effect)
      brs_remove_body(world, index);
  }
}

static bool open_save(brs_archive *archive) {
  brs_save_header header = {0};
  size_t size = archive->size;
  if (archive->in && size >= BRS_SAVE_HEADER_BYTES + BRS_SAVE_CHECKSUM_BYTES)
    brs_archive_header(archive, &header);
  if (header.magic != BRS_SAVE_MAGIC)
    return brs_refuse(archive->context, "these bytes are not a saved world");
  if (header.size != size)
    return brs_refuse(archive->context, SUBJECT " is damaged: it is %s than it should be",
                      header.size > size ? "shorter" : "longer");
  brs_archive end = *archive;
  uint64_t checksum = 0;
  archive->size = end.at = size - BRS_SAVE_CHECKSUM_BYTES;
  brs_archive_u64(&end, &checksum);
  if (checksum != brs_checksum(archive->in, archive->size))
    return brs_refuse(archive->context, SUBJECT " is damaged: its checksum is wrong");
  if (header.format < 1 || header.format > BRS_SAVE_FORMAT)
    return brs_refuse(archive->context, SUBJECT " has format %u, and this version reads formats up to %d",
                      (unsigned)header.format, BRS_SAVE_FORMAT);
  archive->format = (int)header.format;
  return true;
}

static bool read_room(reader *in, brs_capacities most) {
  const brs_capacities *room = &in->room;
  brs_archive_capacities(&in->archive, &in->room);
  return require_room(in, room->sources, most.sources, "max_ships or max_instances") &&
         require_room(in, room->tasks, most.tasks, "max_instances or max_emissions") &&
         require_room(in, room->emissions, most.emissions, "max_emissions") &&
         require_room(in, room->segments, most.segments, "max_segments") &&
         require_room(in, room->bodies, most.bodies, "max_debris, max_hulks or max_pods") &&
         require_room(in, room->fronts, most.fronts, "max_blasts") &&
         require_room(in, room->changes, most.changes, "max_changes") &&
         require_room(in, room->walls, most.walls, "max_walls") &&
         require_room(in, room->past_surfaces, most.past_surfaces, "max_past_surfaces") &&
         require_room(in, room->damage, most.damage, "max_damaged") &&
         require_room(in, room->events, most.events, "max_events") &&
         require_room(in, room->surfaces, most.surfaces, "max_surfaces");
}

// Warnings wait until the bytes are known to be sound, so a save that calls for any is read again.
static bool read_into(reader *in, brs_world *world) {
  reader trial = *in;
  trial.archive.is_quiet = true;
  trial.world = brs_world_allocate(world->assets, &world->def, &world->limits, trial.room);
  bool is_sound = trial.world && read_world(&trial);
  if (is_sound && trial.archive.assets_changed) {
    brs_world_reset(world);
    read_world(in);
  } else if (is_sound) {
    brs_world_copy(world, trial.world, world, 0);
    in->needs_replay = trial.needs_replay;
  }
  brs_world_destroy(trial.world);
  return is_sound;
}

bool brs_world_restore(brs_world *world, const void *bytes, size_t size) {
  if (!world)
    return false;
  brs_changed_effects changed = {0};
  reader in = {.world = world};
  in.archive = (brs_archive){.mode = BRS_READING,
                             .in = bytes,
                             .size = size,
                             .context = &world->context,
                             .assets = world->assets,
                             .subject = SUBJECT,
                             .changed = &changed};
  if (!open_save(&in.archive) || !read_room(&in, brs_capacities_for(&world->def, &world->limits)) ||
      !read_into(&in, world))
    return false;
  settle_in(world);
  if (in.needs_replay || in.archive.assets_changed)
    world->reload_revision = ~world->assets->reload_revision; // as after a reload
  return true;
}
