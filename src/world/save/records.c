#include "world/save/records.h"

#include "assets/script/measure.h"

#include <limits.h>

// Wider than any time that a world can come to hold, and narrow enough that no sum of a few overflows.
#define FARTHEST_US (4 * BRS_LATEST_US)

// A fade that is cut short is given the start that it would have had.
#define EARLIEST_FADE_US (-110 * BRS_LATEST_US)

#define MOST_STEPS (INT_MAX - 1)

static void archive_time(brs_archive *archive, int64_t *time_us) {
  brs_archive_i64(archive, time_us, -FARTHEST_US, FARTHEST_US);
}

static void archive_deadline_from(brs_archive *archive, int64_t *time_us, int64_t earliest_us) {
  brs_archive_i64(archive, time_us, earliest_us, BRS_NEVER);
  brs_archive_require(archive, *time_us <= FARTHEST_US || *time_us == BRS_NEVER, "time");
}

// A time, or BRS_NEVER.
static void archive_deadline(brs_archive *archive, int64_t *time_us) {
  archive_deadline_from(archive, time_us, -FARTHEST_US);
}

static void archive_amount(brs_archive *archive, double *value) {
  brs_archive_number(archive, value);
  brs_archive_require(archive, *value >= 0, "size or rate");
}

static void archive_scale(brs_archive *archive, double *scale) {
  const double most = 1e40; // above the host's largest scale times that of the deepest nesting
  brs_archive_number(archive, scale);
  brs_archive_require(archive, *scale >= 1 / most && *scale <= most, "scale");
}

static void archive_handle(brs_archive *archive, uint32_t *index, uint32_t *generation) {
  if (brs_is_hashing(archive))
    return;
  brs_archive_u32(archive, index);
  brs_archive_u32(archive, generation);
}

static void archive_frame(brs_archive *archive, brs_frame *frame) {
  brs_archive_vector(archive, &frame->origin);
  brs_archive_number(archive, &frame->angle);
  archive_scale(archive, &frame->scale);
  brs_archive_bool(archive, &frame->mirrored);
}

static void archive_motion(brs_archive *archive, brs_motion *motion) {
  archive_time(archive, &motion->start_us);
  brs_archive_pose(archive, &motion->pose);
  archive_amount(archive, &motion->slowing);
}

static void archive_step(brs_archive *archive, const brs_effect **effect, brs_step_ref *step) {
  brs_archive_effect(archive, effect, false);
  brs_archive_int(archive, &step->index, 0, MOST_STEPS);
  if (archive->format < 2)
    step->key = brs_old_step_key(archive->changed, *effect, step->index);
  else if (!brs_is_hashing(archive))
    brs_archive_u32(archive, &step->key);
}

static void archive_ramp(brs_archive *archive, uint32_t *ramp) {
  if (archive->format >= 2 && (*ramp || !brs_is_hashing(archive)))
    brs_archive_u32(archive, ramp);
}

static void archive_style(brs_archive *archive, brs_style *style) {
  if (archive->format < 2 || brs_is_hashing(archive))
    return;
  archive_handle(archive, &style->instance.index, &style->instance.generation);
  if (!brs_has_style(style))
    return;
  brs_archive_color(archive, &style->own_tint);
  brs_archive_color(archive, &style->instance_tint);
  archive_amount(archive, &style->growth);
  brs_archive_require(archive, style->growth <= BRS_LARGEST_SCALE, "scale");
}

// ---- The world as a whole

void brs_archive_header(brs_archive *archive, brs_save_header *header) {
  brs_archive_u32(archive, &header->magic);
  brs_archive_u32(archive, &header->format);
  brs_archive_u64(archive, &header->size);
}

void brs_archive_capacities(brs_archive *archive, brs_capacities *room) {
  int *counts[] = {&room->sources, &room->tasks,  &room->emissions, &room->segments,
                   &room->bodies,  &room->fronts, &room->events,    &room->surfaces};
  for (int i = 0; i < BRS_COUNT(counts); i++)
    brs_archive_int(archive, counts[i], 0, INT_MAX);
  if (archive->format >= 2) {
    brs_archive_int(archive, &room->changes, 0, INT_MAX);
    brs_archive_int(archive, &room->walls, 0, INT_MAX);
    brs_archive_int(archive, &room->past_surfaces, 0, INT_MAX);
    brs_archive_int(archive, &room->damage, 0, INT_MAX);
  }
}

void brs_archive_clock(brs_archive *archive, brs_save_clock *clock) {
  const int64_t rounding_us = 8; // of the check on the host's times, which is made in doubles
  brs_archive_bool(archive, &clock->y_up);
  brs_archive_i64(archive, &clock->now_us, -BRS_LATEST_US - rounding_us, BRS_LATEST_US + rounding_us);
  brs_archive_u64(archive, &clock->last_serial);
  brs_archive_u64(archive, &clock->last_front);
  brs_archive_u64(archive, &clock->evicted);
  brs_archive_u32(archive, &clock->last_seed);
  if (brs_is_hashing(archive))
    return;
  brs_archive_bool(archive, &clock->needs_replay);
  brs_archive_number(archive, &clock->carried_us);
  brs_archive_require(archive, fabs(clock->carried_us) <= 1, "fraction of a microsecond");
  brs_archive_u64(archive, &clock->last_sequence);
  brs_archive_u64(archive, &clock->events_dropped);
  brs_archive_u64(archive, &clock->flash_count);
  if (archive->format < 2)
    return;
  brs_archive_int(archive, &clock->budget.max_work, 1, INT_MAX);
  for (int i = 0; i < BRS_ACCOUNT_COUNT; i++) {
    archive_amount(archive, &clock->budget.debts[i].owed);
    archive_time(archive, &clock->budget.debts[i].time_us);
  }
}

void brs_archive_timer(brs_archive *archive, brs_timer *timer) {
  archive_deadline(archive, &timer->time_us);
  if (timer->time_us == BRS_NEVER || brs_is_hashing(archive))
    return;
  brs_archive_u64(archive, &timer->rank);
  brs_archive_u64(archive, &timer->sequence);
}

void brs_archive_surface(brs_archive *archive, brs_circle *surface) {
  brs_archive_vector(archive, &surface->center);
  archive_amount(archive, &surface->radius);
}

void brs_archive_solidity(brs_archive *archive, brs_save_solidity *solidity) {
  if (archive->format < 2 || (brs_is_hashing(archive) && !solidity->kinds && !solidity->memory_us))
    return;
  brs_archive_int(archive, &solidity->kinds, 0, BRS_SHARD | BRS_HULK | BRS_DEBRIS);
  archive_amount(archive, &solidity->bounciness);
  brs_archive_require(archive, solidity->bounciness <= 1, "bounciness");
  brs_archive_i64(archive, &solidity->memory_us, 0, FARTHEST_US);
}

void brs_archive_wall(brs_archive *archive, brs_vec2 ends[2]) {
  brs_archive_vector(archive, &ends[0]);
  brs_archive_vector(archive, &ends[1]);
}

void brs_archive_past_surface(brs_archive *archive, brs_past_surface *past, int tracks) {
  brs_archive_int(archive, &past->track, 0, tracks - 1);
  archive_time(archive, &past->until_us);
  brs_archive_vector(archive, &past->shape.from);
  brs_archive_vector(archive, &past->shape.to);
  brs_archive_number(archive, &past->shape.radius);
}

void brs_archive_flash(brs_archive *archive, brs_flash *flash) {
  archive_time(archive, &flash->time_us);
  brs_archive_vector(archive, &flash->position);
  archive_amount(archive, &flash->radius);
}

void brs_archive_event(brs_archive *archive, brs_event *event) {
  event->kind = (brs_event_kind)brs_archive_choice(archive, (int)event->kind, BRS_EVENT_FINISHED);
  archive_time(archive, &event->time_us);
  brs_archive_bool(archive, &event->late);
  brs_archive_vector(archive, &event->position);
  archive_handle(archive, &event->ship.index, &event->ship.generation);
  archive_handle(archive, &event->instance.index, &event->instance.generation);
  archive_handle(archive, &event->body.index, &event->body.generation);
  brs_archive_u64(archive, &event->tag);
  brs_archive_text(archive, event->name, sizeof event->name);
  brs_archive_vector(archive, &event->grid);
  archive_amount(archive, &event->strength);
  archive_amount(archive, &event->radius);
  archive_time(archive, &event->duration_us);
}

// ---- Ships and effects

void brs_archive_segment(brs_archive *archive, brs_segment *segment) {
  archive_motion(archive, &segment->motion);
  brs_archive_number(archive, &segment->flow);
  archive_amount(archive, &segment->rate);
  brs_archive_require(archive, segment->rate <= BRS_HIGHEST_RATE, "rate");
}

void brs_archive_change(brs_archive *archive, brs_change *change) {
  archive_time(archive, &change->time_us);
  archive_frame(archive, &change->base);
  brs_archive_vector(archive, &change->origin);
  brs_archive_number(archive, &change->angle);
  for (int i = 0; i < BRS_MAX_INPUTS; i++)
    brs_archive_number(archive, &change->inputs[i]);
}

static void archive_inputs_and_layer(brs_archive *archive, brs_source *source) {
  if (archive->format < 2 || (brs_is_hashing(archive) && !source->input_keys[0] && !source->has_layer))
    return;
  for (int i = 0; i < BRS_MAX_INPUTS; i++) {
    brs_archive_u32(archive, &source->input_keys[i]);
    if (source->input_keys[i])
      brs_archive_number(archive, &source->inputs[i]);
  }
  brs_archive_bool(archive, &source->has_layer);
  brs_archive_int(archive, &source->layer, BRS_LOWEST_LAYER, BRS_HIGHEST_LAYER);
}

// Bytes that are zero unless a ship tears or chips. Only then do they count towards the hash.
static void archive_tearing(brs_archive *archive, uint8_t *bytes, int count) {
  bool is_used = false;
  for (int i = 0; i < count; i++)
    is_used |= bytes[i] != 0;
  if (archive->format < 2 || (brs_is_hashing(archive) && !is_used))
    return;
  brs_archive_bool(archive, &is_used);
  for (int i = 0; is_used && i < count; i++)
    brs_archive_u8(archive, &bytes[i]);
}

static void archive_part(brs_archive *archive, brs_source *ship) {
  if (archive->format < 2 || (brs_is_hashing(archive) && !ship->is_part))
    return;
  brs_archive_bool(archive, &ship->is_part);
  brs_archive_bool(archive, &ship->beneath);
  ship->fate = (brs_part_fate)brs_archive_choice(archive, (int)ship->fate, BRS_PART_FLIES);
}

// Each row is the span of its cells that are not blank.
void brs_archive_damage(brs_archive *archive, brs_damage *damage) {
  brs_archive_u64(archive, &damage->serial);
  archive_time(archive, &damage->tick);
  brs_archive_u32(archive, &damage->hit_count);
  brs_archive_u8(archive, &damage->last_chip);
  brs_archive_bool(archive, &damage->has_hole);
  for (brs_damage_cell *row = damage->cells; row < damage->cells + BRS_DAMAGE_CELLS; row += BRS_DAMAGE_SIDE) {
    uint8_t first = 0, end = BRS_DAMAGE_SIDE;
    while (end > 0 && brs_cell_to_word(row[end - 1]) == 0)
      end--;
    while (first < end && brs_cell_to_word(row[first]) == 0)
      first++;
    brs_archive_u8(archive, &first);
    brs_archive_u8(archive, &end);
    if (!brs_archive_require(archive, end <= BRS_DAMAGE_SIDE, "map of damage"))
      return;
    for (int x = first; x < end; x++) {
      uint32_t word = brs_cell_to_word(row[x]);
      brs_archive_u32(archive, &word);
      if (archive->mode == BRS_READING)
        row[x] = brs_cell_from_word(word);
    }
  }
}

// A hash takes only that there is a map, since its number is a slot.
static void archive_damage_number(brs_archive *archive, int *number) {
  if (brs_is_hashing(archive) && *number > 0)
    brs_archive_bool(archive, &(bool){true});
  else if (!brs_is_hashing(archive) && archive->format >= 2)
    brs_archive_int(archive, number, 0, INT_MAX);
}

static void archive_shot(brs_archive *archive, brs_source *ship) {
  if (archive->format >= 2 && !brs_is_hashing(archive))
    brs_archive_bool(archive, &ship->has_shot);
  if (ship->has_shot)
    brs_archive_vector(archive, &ship->shot);
}

void brs_archive_source(brs_archive *archive, brs_source *source) {
  brs_archive_bool(archive, &source->is_ship);
  brs_archive_bool(archive, &source->is_hosts);
  brs_archive_u64(archive, &source->serial);
  brs_archive_u64(archive, &source->tag);
  brs_archive_hull(archive, &source->hull);
  brs_archive_effect(archive, &source->effect, source->is_hosts);
  brs_archive_u32(archive, &source->seed);

  brs_archive_segment(archive, &source->path.current);
  brs_archive_i64(archive, &source->path.memory_us, 0, FARTHEST_US);
  archive_time(archive, &source->path.moved_us);
  archive_time(archive, &source->path.jumped_us);
  archive_frame(archive, &source->base);
  archive_frame(archive, &source->place);
  brs_archive_color(archive, &source->tint);
  brs_archive_color(archive, &source->team);
  archive_inputs_and_layer(archive, source);

  archive_deadline(archive, &source->start_us);
  archive_deadline(archive, &source->stop_us);
  archive_deadline(archive, &source->fade_us);
  source->parent_kind = (brs_parent_kind)brs_archive_choice(archive, (int)source->parent_kind, BRS_PARENT_CARRIER);
  if (archive->format >= 2 && !brs_is_hashing(archive))
    brs_archive_bool(archive, &source->has_end);
  if (source->has_end)
    brs_archive_vector(archive, &source->end);
  if (source->is_ship) {
    const int target_bytes = 32;
    _Static_assert(sizeof source->damaged == 32, "more targets need a new format");
    brs_archive_bool(archive, &source->broken);
    for (int i = 0; i < target_bytes; i++)
      brs_archive_u8(archive, &source->damaged[i]);
    archive_tearing(archive, &source->tear, 1);
    archive_part(archive, source);
    archive_damage_number(archive, &source->damage);
    archive_shot(archive, source);
  }
  if (brs_is_hashing(archive))
    return;
  brs_archive_int(archive, &source->parent, 0, INT_MAX);
  archive_handle(archive, &source->owner.index, &source->owner.generation);
  brs_archive_u64(archive, &source->flash);
  if (archive->format >= 2)
    brs_archive_bool(archive, &source->has_styled);
}

void brs_archive_task(brs_archive *archive, brs_task *task) {
  brs_archive_effect(archive, &task->effect, false);
  archive_time(archive, &task->start_us);
  archive_frame(archive, &task->frame);
  brs_archive_color(archive, &task->tint);
  archive_ramp(archive, &task->ramp);
  brs_archive_u32(archive, &task->seed);
  brs_archive_int(archive, &task->root_order, BRS_NONE, MOST_STEPS);
  task->phase = (brs_task_phase)brs_archive_choice(archive, (int)task->phase, BRS_CANCELLED);
  brs_archive_int(archive, &task->step, 0, MOST_STEPS);
  brs_archive_int(archive, &task->occurrence, 0, MOST_STEPS);
}

void brs_archive_emission(brs_archive *archive, brs_emission *emission) {
  if (!brs_is_hashing(archive))
    brs_archive_int(archive, &emission->source, 0, INT_MAX);
  archive_step(archive, &emission->effect, &emission->step);
  brs_archive_u64(archive, &emission->serial);
  brs_archive_u32(archive, &emission->seed);
  archive_frame(archive, &emission->frame);
  brs_archive_color(archive, &emission->tint);
  archive_ramp(archive, &emission->ramp);
  archive_time(archive, &emission->start_us);
  brs_archive_number(archive, &emission->start_flow);
  archive_deadline(archive, &emission->fade_us);
}

// ---- Bodies and blasts

static void archive_origin(brs_archive *archive, brs_body_record *body) {
  brs_archive_hull(archive, &body->hull);
  if (body->kind == BRS_SHARD || body->kind == BRS_HULK) {
    brs_archive_require(archive, body->hull != NULL, "piece of no hull");
    brs_archive_int(archive, &body->piece.breakable, 0, INT_MAX);
    brs_archive_int(archive, &body->piece.shard, BRS_NONE, INT_MAX);
    if (archive->format >= 2 && !brs_is_hashing(archive))
      brs_archive_vector(archive, &body->piece_center);
    archive_tearing(archive, &body->tear, 1);
    bool tears = body->hull && body->hull->data->breakables.tear_count > 0;
    if (!brs_is_hashing(archive) || tears) // as release 0.1 hashed a shard
      archive_tearing(archive, body->damaged, sizeof body->damaged);
    archive_damage_number(archive, &body->damage);
    archive_tearing(archive, &body->chip, 1);
    return;
  }
  brs_archive_require(archive, body->kind == BRS_DEBRIS || body->kind == BRS_POD, "kind of body");
  archive_step(archive, &body->effect, &body->step);
  if (body->kind != BRS_POD)
    return;
  brs_archive_bool(archive, &body->landed);
  brs_archive_int(archive, &body->surface, body->landed ? 0 : BRS_NONE, INT_MAX);
  archive_amount(archive, &body->cruising);
}

void brs_archive_body(brs_archive *archive, brs_body_record *body) {
  body->kind = (brs_body_kind)brs_archive_choice(archive, (int)body->kind, BRS_POD);
  archive_origin(archive, body);
  brs_archive_u64(archive, &body->serial);
  brs_archive_u64(archive, &body->tag);
  brs_archive_u32(archive, &body->seed);
  brs_archive_color(archive, &body->tint);
  archive_style(archive, &body->style);
  archive_ramp(archive, &body->ramp);

  archive_motion(archive, &body->motion);
  brs_archive_u64(archive, &body->hits.newest);
  brs_archive_u64(archive, &body->hits.bits);
  for (int i = 0; i < BRS_OLDER_HITS; i++)
    brs_archive_u64(archive, &body->hits.older[i]);
  brs_archive_bool(archive, &body->driven);
  brs_archive_bool(archive, &body->aligned);
  brs_archive_bool(archive, &body->mirrored);
  archive_amount(archive, &body->radius);
  archive_amount(archive, &body->mass);
  archive_amount(archive, &body->drag);
  archive_scale(archive, &body->scale);
  if (archive->format < 2 && body->kind & (BRS_SHARD | BRS_HULK) && !archive->failed)
    brs_find_old_piece(body);

  archive_time(archive, &body->born_us);
  archive_time(archive, &body->fade_in_us);
  archive_deadline_from(archive, &body->fade_us, EARLIEST_FADE_US);
  archive_deadline(archive, &body->end_us);
  brs_archive_require(archive, body->end_us == BRS_NEVER ? body->fade_us == BRS_NEVER : body->fade_us <= body->end_us,
                      "fade");
}

void brs_archive_front(brs_archive *archive, brs_front *front) {
  brs_archive_u64(archive, &front->serial);
  archive_time(archive, &front->start_us);
  brs_archive_i64(archive, &front->end_us, front->start_us + 1,
                  front->start_us + BRS_LONGEST_FRONT_MS * BRS_MILLISECOND);
  archive_time(archive, &front->known_us);
  brs_archive_vector(archive, &front->position);
  archive_amount(archive, &front->force);
  archive_amount(archive, &front->reach);
  archive_amount(archive, &front->randomness);
  brs_archive_u32(archive, &front->seed);
  archive_handle(archive, &front->owner.index, &front->owner.generation);
  archive_step(archive, &front->effect, &front->step);
  archive_scale(archive, &front->scale);
  brs_archive_color(archive, &front->tint);
  archive_style(archive, &front->style);
  archive_ramp(archive, &front->ramp);
}
