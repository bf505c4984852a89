#include "world/simulation/emitters.h"

#include "assets/script/measure.h"
#include "world/importance.h"
#include "world/surfaces.h"

// What one source lights up within this time is one flash.
#define FLASH_US (20 * BRS_MILLISECOND)

// How long what an emitter or a stroke has put out may last.
static double lingering_ms(const brs_step *step) {
  return step->kind == BRS_SECTION_EMITTER ? step->emitter->family_life_ms : step->stroke->linger_ms;
}

static int64_t natural_end_us(const brs_world *world, const brs_emission *emission) {
  const brs_step *step;
  if ((step = brs_find_step(emission->effect, emission->step, BRS_SECTION_GLARE)))
    return emission->start_us + brs_us_from_ms(step->glare->life_ms);
  if ((step = brs_find_step(emission->effect, emission->step, BRS_SECTION_LIGHT)))
    return emission->start_us + brs_us_from_ms(step->light->life_ms);
  if ((step = brs_find_step(emission->effect, emission->step, BRS_SECTION_SHIELD)))
    return emission->start_us + brs_us_from_ms(step->shield->life_ms);
  if (!(step = brs_emission_step(emission)) || (step->kind != BRS_SECTION_EMITTER && !brs_is_stroke(step->kind)))
    return world->now_us;
  int64_t stop_us = brs_emission_stop_us(world, emission, step);
  return stop_us == BRS_NEVER ? BRS_NEVER : stop_us + brs_us_from_ms(lingering_ms(step));
}

void brs_emission_schedule_end(brs_world *world, int index) {
  const brs_emission *emission = brs_emission_at(world, index);
  int64_t end_us = natural_end_us(world, emission);
  if (emission->fade_us != BRS_NEVER)
    end_us = brs_earlier(end_us, emission->fade_us + BRS_EVICTION_US);
  brs_timer_set(&world->timers, BRS_TIMER_EMISSION, index, brs_later(end_us, world->now_us), BRS_RANK_FIRST);
}

static void drop(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, brs_emission_at(world, index)->source);
  brs_list_remove(&source->emissions, world->emissions.owner_links, index);
  brs_timer_cancel(&world->timers, BRS_TIMER_EMISSION, index);
  brs_pool_give_back(&world->emissions, index);
}

void brs_emission_end(brs_world *world, int index) {
  int source = brs_emission_at(world, index)->source;
  drop(world, index);
  brs_source_release(world, source);
}

void brs_drop_emissions(brs_world *world, int source_index) {
  brs_source *source = brs_source_at(world, source_index);
  for (; source->emissions.count > 0; source->references--)
    drop(world, source->emissions.first);
}

// False if all that are there matter more.
static bool make_room(brs_world *world, const brs_firing *firing) {
  brs_pool *pool = &world->emissions;
  if (pool->queues[BRS_EMISSIONS].count < world->def.max_emissions)
    return true;
  int oldest = brs_pool_least(pool, BRS_EMISSIONS, brs_emission_importance, world);
  int least = brs_emission_importance(world, oldest);
  if (least == BRS_ENGINE || least > (int)brs_importance_of_step(world, firing->source, firing->step)) {
    brs_turn_away(world, firing->source);
    return false;
  }
  if (pool->queues[BRS_FADING_EMISSIONS].count == brs_fading_room(world->def.max_emissions))
    brs_emission_end(world, pool->queues[BRS_FADING_EMISSIONS].first);
  world->evicted++;
  brs_edit_emission(world, oldest)->fade_us = world->now_us;
  brs_pool_requeue(pool, oldest, BRS_FADING_EMISSIONS);
  brs_emission_schedule_end(world, oldest);
  return true;
}

static void note_flash(brs_world *world, const brs_firing *firing) {
  brs_source *source = brs_source_at(world, firing->source);
  double radius = brs_flash_radius(firing->effect->script, firing->step) * firing->frame.scale;
  brs_flash flash = {world->now_us, firing->frame.origin, radius};
  if (source->flash > 0 && world->flash_count - source->flash < BRS_FLASH_MEMORY) {
    brs_flash *latest = &world->flashes[(source->flash - 1) % BRS_FLASH_MEMORY];
    if (world->now_us - latest->time_us < FLASH_US) {
      latest->radius = brs_max(latest->radius, brs_distance(latest->position, flash.position) + flash.radius);
      return;
    }
  }
  world->flashes[world->flash_count++ % BRS_FLASH_MEMORY] = flash;
  source->flash = world->flash_count;
}

void brs_emit(brs_world *world, const brs_firing *firing) {
  if (!make_room(world, firing))
    return;
  brs_source *source = brs_source_at(world, firing->source);
  int index = brs_pool_take(&world->emissions, BRS_EMISSIONS);
  *brs_edit_emission(world, index) = (brs_emission){
      .source = firing->source,
      .effect = firing->effect,
      .step = firing->step_ref,
      .serial = ++world->last_serial,
      .seed = firing->seed,
      .frame = firing->local,
      .tint = firing->tint,
      .ramp = firing->ramp,
      .start_us = world->now_us,
      .start_flow =
          brs_segment_flow(brs_path_segment_at(&world->segments, &source->path, world->now_us), world->now_us),
      .fade_us = BRS_NEVER,
  };
  source->references++;
  brs_list_append(&source->emissions, world->emissions.owner_links, index);
  brs_emission_schedule_end(world, index);
  if (firing->step->kind == BRS_SECTION_EMITTER || firing->step->kind == BRS_SECTION_TRAIL) {
    int64_t life_us = brs_us_from_ms(lingering_ms(firing->step));
    source->path.memory_us = brs_later(source->path.memory_us, life_us);
    if (firing->step->kind == BRS_SECTION_EMITTER && firing->step->emitter->family_collides)
      world->surface_memory_us = brs_later(world->surface_memory_us, life_us);
  }
  if (!world->replaying)
    note_flash(world, firing);
}

// Once in each second, since it visits every emission.
void brs_review_surface_memory(brs_world *world) {
  int latest = world->past_surfaces.queues[0].last;
  if (world->surface_memory_us == 0 ||
      (latest != BRS_NONE && brs_past_surface_at(world, latest)->until_us / BRS_SECOND == world->now_us / BRS_SECOND))
    return;
  world->surface_memory_us = 0;
  for (int queue = 0; queue < BRS_EMISSION_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->emissions, queue) {
      const brs_step *step = brs_emission_step(brs_emission_at(world, index));
      if (step && step->kind == BRS_SECTION_EMITTER && step->emitter->family_collides)
        world->surface_memory_us = brs_later(world->surface_memory_us, brs_us_from_ms(lingering_ms(step)));
    }
}
