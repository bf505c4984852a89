// The host's effects.
#include "world/api/accept.h"
#include "world/inputs.h"
#include "world/simulation/clock.h"
#include "world/simulation/far_end.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/restyle.h"
#include "world/simulation/tasks.h"

static brs_source *find(const brs_world *world, brs_instance instance) {
  int index = world ? brs_pool_find(&world->sources, instance.index, instance.generation) : BRS_NONE;
  brs_source *source = index == BRS_NONE ? NULL : brs_edit_source(world, index);
  return source && source->is_hosts && !source->is_ship ? source : NULL;
}

static bool accept_rate(const brs_world *world, double rate) {
  return brs_accept_number(world, "a rate", rate, 0, BRS_HIGHEST_RATE);
}

// An input that follows the rate takes the part of it below 1. Returns what is left for the streams.
static double share_rate(brs_world *world, brs_source *source, double rate) {
  const brs_script *script = source->effect->script;
  double left = rate;
  for (const brs_effect_input *input = script->inputs; input < script->inputs + script->input_count; input++)
    if (input->follows_rate) {
      brs_set_input(world, source, input, rate < 1 ? brs_lerp(input->min, input->initial, rate) : input->initial);
      left = rate > 0 ? brs_max(rate, 1) : 0;
    }
  return left;
}

brs_instance_def brs_default_instance_def(const brs_effect *effect) {
  return (brs_instance_def){.effect = effect, .scale = 1, .rate = 1, .tint = BRS_WHITE, .seed = BRS_ANY_SEED};
}

static brs_frame place_at(const brs_world *world, brs_pose pose, double scale) {
  return brs_frame_compose((brs_frame){pose.position, pose.angle, scale, false}, brs_world_axes(world));
}

static int create_source(brs_world *world, const brs_instance_def *def) {
  if (def->ship.index == 0 && def->ship.generation == 0) {
    int index = brs_source_create(world, false, (brs_motion){world->now_us, def->pose, 0});
    brs_source_at(world, index)->place = place_at(world, (brs_pose){0}, def->scale);
    return index;
  }
  int ship = brs_ship_find(world, def->ship);
  if (ship == BRS_NONE || !brs_is_whole(brs_source_at(world, ship)))
    return BRS_NONE;
  int index = brs_create_on_ship(world, ship);
  brs_source_at(world, index)->place = place_at(world, def->pose, def->scale);
  return index;
}

brs_instance brs_instance_create(brs_world *world, const brs_instance_def *def) {
  if (!brs_accept_pointer(world, "an effect's def", def) || !brs_accept_effect(world, def->effect) ||
      !brs_accept_pose(world, def->pose) || !brs_accept_scale(world, def->scale) || !accept_rate(world, def->rate) ||
      !brs_accept_tint(world, def->tint) || !brs_accept_time(world, "an effect's age", def->age_us, 0))
    return (brs_instance){0};
  int index = create_source(world, def);
  if (index == BRS_NONE)
    return (brs_instance){0};
  brs_source *source = brs_source_at(world, index);
  source->is_hosts = true;
  source->tag = def->tag;
  source->tint = def->tint;
  source->effect = def->effect;
  source->path.current.rate = share_rate(world, source, def->rate);
  source->seed = brs_world_pick_seed(world, def->seed);
  source->start_us = world->now_us - def->age_us;
  brs_source_id id = brs_source_id_of(world, index);
  brs_start_script(world, index);
  brs_source_release(world, index);
  brs_world_catch_up(world);
  return (brs_instance){id.index, id.generation};
}

brs_instance brs_effect_play(brs_world *world, const brs_effect *effect, brs_pose pose) {
  brs_instance_def def = brs_default_instance_def(effect);
  def.pose = pose;
  return brs_instance_create(world, &def);
}

bool brs_instance_is_playing(const brs_world *world, brs_instance instance) {
  return find(world, instance) != NULL;
}

static bool end_with(brs_world *world, brs_instance instance, void (*end)(brs_world *, int)) {
  if (!find(world, instance))
    return false;
  brs_each_trail(world, (int)instance.index, end);
  end(world, (int)instance.index);
  brs_world_catch_up(world);
  return true;
}

bool brs_instance_stop(brs_world *world, brs_instance instance) {
  return end_with(world, instance, brs_source_stop);
}

bool brs_instance_kill(brs_world *world, brs_instance instance) {
  if (find(world, instance))
    brs_hide_rings(world, (int)instance.index);
  return end_with(world, instance, brs_source_destroy);
}

bool brs_instance_erase(brs_world *world, brs_instance instance) {
  if (find(world, instance))
    brs_erase_bodies_and_fronts(world, (int)instance.index);
  return end_with(world, instance, brs_source_destroy);
}

static void move_on_ship(brs_world *world, brs_source *source, brs_frame place) {
  if (brs_distance(place.origin, source->place.origin) > 0 || place.angle != source->place.angle)
    brs_note_change(world, source);
  source->place = place;
}

static bool relocate(brs_world *world, brs_instance instance, brs_pose pose, bool leaves_a_trail) {
  brs_source *source = find(world, instance);
  if (!source || !brs_accept_pose(world, pose))
    return false;
  if (source->hull)
    move_on_ship(world, source, place_at(world, pose, source->place.scale));
  else if (leaves_a_trail)
    brs_path_move(world, &source->path, pose);
  else
    brs_path_jump(world, &source->path, (brs_motion){world->now_us, pose, 0});
  return true;
}

bool brs_instance_move(brs_world *world, brs_instance instance, brs_pose pose) {
  return relocate(world, instance, pose, true);
}

bool brs_instance_teleport(brs_world *world, brs_instance instance, brs_pose pose) {
  return relocate(world, instance, pose, false);
}

bool brs_instance_set_end(brs_world *world, brs_instance instance, brs_vec2 point) {
  brs_source *source = find(world, instance);
  if (!source || !brs_accept_vector(world, "an end", point))
    return false;
  bool is_first = !source->has_end;
  source->has_end = true;
  source->end = point;
  brs_move_far_end(world, source);
  if (is_first && source->fade_us == BRS_NEVER)
    brs_replay_source(world, (int)instance.index); // so that the effects at the end leave this source for their own
  return true;
}

bool brs_instance_set_rate(brs_world *world, brs_instance instance, double rate) {
  brs_source *source = find(world, instance);
  if (!source || !accept_rate(world, rate))
    return false;
  brs_path_set_rate(world, &source->path, share_rate(world, source, rate));
  brs_match_far_end(world, source);
  return true;
}

bool brs_instance_set_input(brs_world *world, brs_instance instance, const char *name, double value) {
  brs_source *source = find(world, instance);
  if (!source || !brs_accept_pointer(world, "an input's name", name) ||
      !brs_accept_number(world, "an input", value, -BRS_FARTHEST, BRS_FARTHEST))
    return false;
  const brs_effect_input *input = brs_find_input(source->effect->script, brs_input_key(name));
  if (!input)
    return brs_refuse(&world->context, "the effect \"%s\" has no input called \"%s\"", source->effect->name, name);
  brs_set_input(world, source, input, brs_clamp(value, input->min, input->max));
  brs_match_far_end(world, source);
  return true;
}

bool brs_instance_set_layer(brs_world *world, brs_instance instance, int layer) {
  brs_source *source = find(world, instance);
  if (!source || !brs_accept_number(world, "a layer", layer, BRS_LOWEST_LAYER, BRS_HIGHEST_LAYER))
    return false;
  source->has_layer = true;
  source->layer = layer;
  brs_restyle(world, (int)instance.index, 1);
  return true;
}

bool brs_instance_set_scale(brs_world *world, brs_instance instance, double scale) {
  brs_source *source = find(world, instance);
  if (!source || !brs_accept_scale(world, scale))
    return false;
  double growth = scale / source->place.scale;
  source->place.scale = scale;
  brs_restyle(world, (int)instance.index, growth);
  return true;
}

bool brs_instance_set_tint(brs_world *world, brs_instance instance, brs_color tint) {
  brs_source *source = find(world, instance);
  if (!source || !brs_accept_tint(world, tint))
    return false;
  source->tint = tint;
  brs_restyle(world, (int)instance.index, 1);
  return true;
}
