#include "common/stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/path.h"
#include "common/report.h"

#define BEFORE_START (-1)
#define ENDLESS_PREVIEW_US (4 * BRS_SECOND)
#define FRAME_MARGIN 1.04
#define MIN_REACH 1.0

// A world's pools start at their defaults and grow by this much when one overflows, so that a small file stays cheap.
#define POOL_GROWTH 4
#define MAX_POOL_SCALE 256

#define FLIGHT_LAP_US (2 * BRS_SECOND) // divides the preview, which therefore loops
#define FLIGHT_TICK_US (10 * BRS_MILLISECOND)
#define FLIGHT_MEMORY_US (60 * BRS_SECOND) // a longer seek flies only this last part
#define MIN_FLIGHT_RADIUS 70.0

// ---- Flight

bool stage_flies(const stage *self) {
  if (!self->effect || self->def.motion != STAGE_AUTO)
    return self->effect && self->def.motion == STAGE_FLYING;
  brs_effect_info info = brs_effect_get_info(self->effect);
  g_autofree char *name = g_ascii_strdown(path_name(info.name), -1);
  return info.duration_us == BRS_ENDLESS && (strstr(name, "trail") || strstr(name, "plume"));
}

static double flight_radius(const stage *self) {
  return stage_flies(self) ? fmax(MIN_FLIGHT_RADIUS, brs_effect_get_info(self->effect).reach) : 0;
}

// Clockwise from the top of the circle, with the nose along +x of the effect.
static brs_pose pose_at(const stage *self, int64_t time_us) {
  if (!stage_flies(self))
    return (brs_pose){0};
  int64_t lap_us = self->def.loop.period_us > 0 ? self->def.loop.period_us : FLIGHT_LAP_US;
  double radius = flight_radius(self), spin = 2 * BRS_PI * BRS_SECOND / (double)lap_us;
  double heading = spin * (double)time_us / BRS_SECOND;
  return (brs_pose){brs_launch(heading - BRS_PI / 2, radius), heading, brs_launch(heading, radius * spin), spin};
}

static void start_effect(stage *self) {
  brs_instance_def def = brs_default_instance_def(self->effect);
  def.pose = pose_at(self, brs_world_time(self->world));
  def.seed = self->def.seed;
  def.age_us = self->def.loop.age_us;
  def.rate = def.age_us > 0 ? 0 : 1;
  self->instance = brs_instance_create(self->world, &def);
  if (self->def.has_end)
    brs_instance_set_end(self->world, self->instance, self->def.end);
  brs_instance_set_rate(self->world, self->instance, 1);
  for (const stage_input *input = self->def.inputs; input < self->def.inputs + self->def.input_count; input++)
    brs_instance_set_input(self->world, self->instance, input->name, input->value);
}

static bool advance_to(stage *self, int64_t time_us) {
  const stage_loop *loop = &self->def.loop;
  for (int64_t copy = loop->relays ? brs_world_time(self->world) / loop->period_us + 1 : 0;
       loop->relays && copy * loop->period_us <= time_us; copy++) {
    if (!brs_world_advance(self->world, copy * loop->period_us - brs_world_time(self->world)))
      return false;
    brs_instance_stop(self->world, self->instance);
    self->relieved[copy % STAGE_FLOWN_COPIES] = self->instance;
    start_effect(self);
  }
  return brs_world_advance(self->world, time_us - brs_world_time(self->world));
}

// The moves fall on fixed ticks, so the path does not depend on the seeks that were made along it.
static bool fly_to(stage *self, int64_t time_us) {
  int64_t now_us = brs_world_time(self->world);
  int64_t from_us = time_us - now_us > FLIGHT_MEMORY_US ? time_us - FLIGHT_MEMORY_US : now_us;
  for (int64_t tick = from_us / FLIGHT_TICK_US + 1; tick * FLIGHT_TICK_US <= time_us; tick++) {
    if (!advance_to(self, tick * FLIGHT_TICK_US))
      return false;
    brs_pose pose = pose_at(self, tick * FLIGHT_TICK_US);
    brs_instance_move(self->world, self->instance, pose);
    for (int i = 0; self->def.loop.relays && i < STAGE_FLOWN_COPIES; i++)
      brs_instance_move(self->world, self->relieved[i], pose);
  }
  return true;
}

// ---- Playing

static bool create_world(stage *self, int pool_scale) {
  brs_world_def def = brs_default_world_def();
  int *pools[] = {&def.max_instances, &def.max_emissions, &def.max_debris,   &def.max_hulks,
                  &def.max_pods,      &def.max_blasts,    &def.max_segments, &def.max_events};
  for (size_t i = 0; i < sizeof pools / sizeof *pools; i++)
    *pools[i] *= pool_scale;
  def.time_us = self->def.battle ? -BATTLE_MAX_US : 0;
  brs_world *world = brs_world_create(self->assets, &def);
  if (!world)
    return false;
  brs_world_destroy(self->world);
  self->world = world;
  self->pool_scale = pool_scale;
  stage_rewind(self);
  return true;
}

static bool overflowed(const stage *self) {
  brs_world_stats stats = brs_world_get_stats(self->world);
  return stats.evicted > 0 || stats.events_dropped > 0;
}

// A world's work grows with its pools, and a heavy file would take all of it. So only its events get the largest.
static bool can_grow(const stage *self) {
  bool is_held = stage_is_heavy(self) && brs_world_get_stats(self->world).events_dropped == 0;
  return self->pool_scale < (is_held ? POOL_GROWTH : MAX_POOL_SCALE);
}

static void start(stage *self) {
  const battle *fought = self->def.battle;
  brs_world_advance(self->world, -brs_world_time(self->world));
  if (fought && fought->hit_count > 0)
    brs_ship_kill(self->world, self->ship,
                  brs_hull_from_grid(self->hull, fought->hits[fought->hit_count - 1].hit.point), self->def.seed);
  else if (self->hull)
    brs_ship_explode(self->world, self->ship, self->def.seed);
  else
    start_effect(self);
}

static bool play_to(stage *self, int64_t time_us) {
  int64_t first_us = self->def.battle ? battle_last_hit_us(self->def.battle) : 0;
  int64_t shown_us = time_us > first_us ? time_us : first_us;
  if (self->time_us >= 0 ? time_us < self->time_us : shown_us < brs_world_time(self->world))
    stage_rewind(self);
  if (self->time_us < 0 && time_us >= 0)
    start(self);
  self->time_us = time_us;
  if (time_us < 0)
    return brs_world_advance(self->world, shown_us - brs_world_time(self->world));
  return (!stage_flies(self) || fly_to(self, time_us)) && advance_to(self, time_us);
}

void stage_rewind(stage *self) {
  brs_world_reset(self->world);
  self->time_us = BEFORE_START;
  self->instance = (brs_instance){0};
  if (self->hull)
    self->ship = brs_ship_add(self->world, self->hull, (brs_pose){0});
  if (self->def.battle)
    battle_play(self->def.battle, self->assets, self->world, self->ship, self->hull);
  if (self->def.dress)
    self->def.dress(self->def.user, self->world);
}

bool stage_seek(stage *self, int64_t time_us) {
  bool was_whole = !overflowed(self);
  while (play_to(self, time_us)) {
    if (!overflowed(self))
      return true;
    if (!can_grow(self)) {
      if (was_whole)
        report_warning(self->def.logger, "", "too much plays at once, so some of it is left out");
      return true;
    }
    if (!create_world(self, self->pool_scale * POOL_GROWTH))
      break;
  }
  return false;
}

static void load(stage *self, const stage_def *def) {
  if (brs_asset_kind_of(self->assets, def->path) == BRS_ASSET_HULL) {
    brs_hull_def hull = brs_default_hull_def();
    hull.path = def->path;
    hull.root = def->root;
    self->hull = brs_hull_create(self->assets, &hull);
  } else {
    brs_effect_def effect = brs_default_effect_def();
    effect.path = def->path;
    effect.root = def->root;
    self->effect = brs_effect_create(self->assets, &effect);
  }
}

bool stage_can_play(const char *path, brs_logger logger) {
  static const char *const pictures[] = {".png", ".dds", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"};
  for (size_t i = 0; i < sizeof pictures / sizeof *pictures; i++)
    if (path_has_extension(path, pictures[i]))
      return report_error(logger, path, "this is a picture; `brisance new` writes a hull for it");
  if (path_has_extension(path, ".pex") || path_has_extension(path, ".plist"))
    return report_error(logger, path, "this is a Particle Designer file; `brisance import` makes an effect of it");
  return true;
}

static bool takes_input(const stage *self, const stage_def *def, const stage_input *input) {
  char names[256] = "";
  brs_input_info info = {.size = sizeof info};
  for (int i = 0; brs_effect_get_input(self->effect, i, &info); i++) {
    if (strcasecmp(info.name, input->name) == 0)
      return (input->value >= info.min && input->value <= info.max) ||
             report_error(def->logger, def->path, "%s is from %g to %g, not %g", info.name, info.min, info.max,
                          input->value);
    snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? ", " : "", info.name);
  }
  return report_error(def->logger, def->path, "there is no input called \"%s\"; it has %s", input->name,
                      *names ? names : "none");
}

bool stage_open(stage *out, brs_assets *assets, const stage_def *def) {
  *out = (stage){.def = *def, .assets = assets};
  out->def.path = out->def.root = NULL;
  if (stage_can_play(def->path, def->logger))
    load(out, def);
  bool is_well = out->hull || out->effect;
  if (out->effect && def->battle && def->battle->hit_count > 0)
    is_well = report_error(def->logger, def->path, "this is an effect, and only a hull can be hit");
  for (int i = 0; i < def->input_count && is_well; i++)
    is_well = takes_input(out, def, &def->inputs[i]);
  return is_well && create_world(out, 1);
}

void stage_close(stage *self) {
  if (self->world)
    brs_world_destroy(self->world);
  *self = (stage){0};
}

// ---- Measures

const char *stage_title(const stage *self) {
  if (self->effect)
    return path_name(brs_effect_get_info(self->effect).name);
  brs_hull_info info = brs_hull_get_info(self->hull);
  return *info.title ? info.title : path_name(info.name);
}

bool stage_is_heavy(const stage *self) {
  brs_demand demand = {.size = sizeof demand};
  return (self->hull ? brs_hull_get_demand(self->hull, &demand) : brs_effect_get_demand(self->effect, &demand)) &&
         demand.is_heavy;
}

int64_t stage_duration_us(const stage *self) {
  if (self->hull)
    return brs_hull_get_info(self->hull).duration_us;
  int64_t duration_us = brs_effect_get_info(self->effect).duration_us;
  return duration_us == BRS_ENDLESS || duration_us == 0 ? ENDLESS_PREVIEW_US : duration_us;
}

int64_t stage_action_us(const stage *self) {
  if (self->effect)
    return stage_duration_us(self);
  brs_hull_info info = brs_hull_get_info(self->hull);
  int64_t end_us = 0;
  brs_hull_event event;
  for (int i = 0; brs_hull_get_event(self->hull, i, &event); i++)
    if (event.time_us + event.duration_us > end_us)
      end_us = event.time_us + event.duration_us;
  return end_us < info.duration_us ? end_us : info.duration_us;
}

double stage_extent(const stage *self, int width, int height) {
  double reach =
      self->hull ? brs_hull_get_info(self->hull).reach : brs_effect_get_info(self->effect).reach + flight_radius(self);
  return 2 * FRAME_MARGIN * fmax(reach, MIN_REACH) * fmax(1, (double)width / height);
}

brs_camera stage_camera(int width, int height, double extent) {
  brs_camera camera = brs_default_camera(width, height);
  camera.zoom = width / extent;
  return camera;
}
