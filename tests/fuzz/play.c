#include "play.h"

#include "cost.h"
#include "fuzz.h"

#include <brisance/authoring.h>

#include <math.h>

#define MAX_BODIES 512
#define OPENING_US (217 * BRS_MILLISECOND)
#define SLACK_US (50 * BRS_MILLISECOND) // fronts end on the world's ticks

static const brs_pose start = {.position = {30, -20}, .angle = 0.6, .velocity = {12, 5}, .spin = 0.1};

brs_world *fuzz_create_world(const brs_assets *assets) {
  brs_world_def def = brs_default_world_def();
  def.max_ships = def.max_surfaces = 2;
  def.max_hulks = def.max_pods = def.max_blasts = 8;
  def.max_instances = 32;
  def.max_emissions = def.max_debris = def.max_segments = def.max_events = 128;
  brs_world_limits limits = brs_default_world_limits();
  limits.max_damaged = limits.max_walls = 2;
  limits.max_changes = limits.max_past_surfaces = 32;
  limits.max_work = 20000;
  brs_world *world = brs_world_create_with(assets, &def, &limits);
  require(brs_world_set_surfaces(world, &(brs_circle){{90, 0}, 25}, 1) && brs_world_set_solid(world, BRS_DEBRIS, 0.5));
  return world;
}

static bool is_finite(brs_vec2 v) {
  return isfinite(v.x) && isfinite(v.y);
}

void fuzz_advance(brs_world *world, int64_t elapsed_us) {
  require(brs_world_advance(world, elapsed_us));
  brs_events events = brs_world_get_events(world);
  for (const brs_event *event = events.items; event < events.items + events.count; event++)
    require(is_finite(event->position) && is_finite(event->grid) && isfinite(event->strength + event->radius));
  brs_body bodies[MAX_BODIES];
  int count = brs_world_find_bodies(world, NULL, BRS_ALL_BODIES, bodies, MAX_BODIES);
  for (int i = 0; i < count && i < MAX_BODIES; i++) {
    brs_body_info body;
    require(brs_body_get_info(world, bodies[i], &body));
    require(is_finite(body.pose.position) && is_finite(body.pose.velocity) && isfinite(body.pose.angle));
    require(isfinite(body.radius) && body.opacity >= 0 && body.opacity <= 1);
  }
}

// `called` is when the host's calls before this step began.
static void timed_step(brs_world *world, int64_t elapsed_us, clock_t called) {
  fuzz_advance(world, elapsed_us);
  fuzz_note_cost(FUZZ_STEP, called);
}

static void require_within(const brs_world *world, const brs_effect *effect) {
  const double countable = 10000;
  brs_demand demand = {.size = sizeof demand};
  brs_world_stats stats = brs_world_get_stats(world);
  require(brs_effect_get_demand(effect, &demand));
  require(stats.debris + stats.pods <= demand.bodies && stats.blasts <= demand.blasts);
  require(stats.emissions <= demand.emissions);
  require(demand.particles > countable || (double)brs_world_count_particles(world) <= demand.particles);
}

static void play_on(brs_assets *assets, brs_world *world, void (*midway)(brs_assets *assets)) {
  if (midway)
    midway(assets);
  timed_step(world, 16667, clock());
  timed_step(world, BRS_SECOND, clock());
}

static void inspect(const brs_hull *hull) {
  brs_hull_info info = brs_hull_get_info(hull);
  require(is_finite(info.size) && is_finite(info.bounds.min) && is_finite(info.bounds.max) && isfinite(info.reach));
  require(info.breakup_us >= 0 && info.breakup_us <= info.duration_us && info.duration_us < BRS_ENDLESS);
  brs_hull_event event;
  int64_t last_us = 0;
  for (int i = 0; brs_hull_get_event(hull, i, &event); i++) {
    require(event.time_us >= last_us && event.effect && is_finite(brs_hull_from_grid(hull, event.grid)));
    brs_hull_shard_at(hull, event.grid);
    last_us = event.time_us;
  }
}

void fuzz_play_hull(brs_assets *assets, const brs_hull *hull, void (*midway)(brs_assets *assets)) {
  inspect(hull);
  int64_t duration_us = brs_hull_get_info(hull).duration_us;
  brs_world *world = fuzz_create_world(assets);
  brs_ship ship = brs_ship_add(world, hull, start);
  brs_ship_damage(world, ship, start.position);
  brs_hit hit = brs_make_hit(start.position, start.velocity, 2);
  hit.strength = 4;
  brs_ship_hit(world, ship, &hit);
  clock_t called = clock();
  require(brs_ship_explode(world, ship, 1));
  timed_step(world, OPENING_US, called);
  play_on(assets, world, midway);
  inspect(hull);
  if (brs_hull_get_info(hull).duration_us > duration_us)
    duration_us = brs_hull_get_info(hull).duration_us;
  fuzz_advance(world, duration_us + SLACK_US);
  require(brs_ship_get_state(world, ship) == BRS_SHIP_GONE);
  brs_world_destroy(world);
}

void fuzz_play_effect(brs_assets *assets, const brs_effect *effect, void (*midway)(brs_assets *assets)) {
  brs_effect_info before = brs_effect_get_info(effect);
  brs_world *world = fuzz_create_world(assets);
  brs_instance_def def = brs_default_instance_def(effect);
  def.pose = start;
  def.seed = 1;
  clock_t called = clock();
  brs_instance instance = brs_instance_create(world, &def);
  timed_step(world, OPENING_US, called);
  require_within(world, effect);
  play_on(assets, world, midway);
  brs_effect_info after = brs_effect_get_info(effect);
  require(isfinite(after.reach) && after.duration_us >= 0);
  int64_t duration_us = before.duration_us > after.duration_us ? before.duration_us : after.duration_us;
  if (duration_us == BRS_ENDLESS) {
    brs_instance_stop(world, instance);
    fuzz_advance(world, 60 * BRS_SECOND);
    brs_instance_kill(world, instance);
  }
  fuzz_advance(world, duration_us == BRS_ENDLESS ? BRS_SECOND : duration_us + SLACK_US);
  require(!brs_instance_is_playing(world, instance));
  brs_world_destroy(world);
}
