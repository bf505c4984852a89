// Ships and wreckage, as the records of shaders/sprite.glsl.
#include "scene/color.h"
#include "scene/plating.h"
#include "world/broadphase.h"
#include "world/parts.h"

#define LONGEST_STRETCH 6.0 // in lengths of the piece

static void begin_level(brs_scene *scene, brs_sprite_level level) {
  scene->level = &scene->sprites[level];
  scene->level->batch = brs_begin_batch(scene, BRS_PROGRAM_SPRITES, BRS_HOST);
}

static bool admit(brs_scene *scene, uint64_t serial) {
  static const char *const names[] = {"hulks", "debris", "shards", "pods", "ships"};
  int level = (int)(scene->level - scene->sprites);
  return brs_admit(&scene->budget, level, names[level], serial, false);
}

// The debris of a heavy effect pays for itself, so that no other is thinned with it.
static bool admit_body(brs_scene *scene, const brs_body_record *body, uint64_t serial) {
  bool is_heavy = scene->catalog.has_heavy_effects && body->effect && body->effect->script->peaks.is_heavy;
  const brs_step *step = is_heavy ? brs_find_step(body->effect, body->step, BRS_SECTION_DEBRIS) : NULL;
  return step ? brs_admit_step(scene, body->effect, step, BRS_NONE, serial) : admit(scene, serial);
}

// ---- Wreckage

// One frame of a sheet, with its longer side as wide as the body.
static brs_sprite frame_of_sheet(const brs_scene *scene, const brs_body_record *body, const brs_image *sheet,
                                 brs_vec2 frames, brs_vec2 position, brs_axes axes, brs_color shade) {
  const brs_cell *cell = brs_cell_of(&scene->atlas, sheet);
  int columns = (int)frames.x, rows = (int)frames.y;
  int frame = (int)(brs_derive(body->seed, BRS_ASK_SPRITE_FRAME) % (uint32_t)(columns * rows));
  int column = frame % columns, row = frame / columns;
  double width = (double)cell->place.width / columns, height = (double)cell->place.height / rows;
  double unit = body->radius / body->scale / brs_max(width, height);
  brs_gpu_vec4 place = brs_to_vec4(cell->place.x + column * width, cell->place.y + row * height, width, height);
  brs_sprite s = {
      .center = position,
      .half_sides = {brs_mul(axes.x, width * unit), brs_mul(axes.y, height * unit)},
      .record = {.kind = BRS_SPRITE_SHEET_FRAME,
                 .unit = (float)(body->scale * scene->view.camera.zoom),
                 .map_unit = (float)(2 * unit),
                 .cell = place,
                 .page = (float)cell->page,
                 .tint = brs_color_to_vec4(brs_color_mul(body->tint, shade)),
                 .is_pixel_art = body->hull && body->hull->data->art.filter == BRS_FILTER_NEAREST},
  };
  s.record.tint.w *= (float)brs_body_opacity(body, scene->world->now_us);
  return s;
}

// As in perspective, for something that comes nearer at a steady speed all its life.
static double growth_of(const brs_body_record *body, double age, double approach) {
  double progress = brs_min(age / brs_seconds(brs_later(body->end_us - body->born_us, 1)), 1);
  return 1 / (1 - progress * approach / (1 + approach));
}

// From 0 to 1. A face catches the light twice in each roll, and one that has come to rest never does.
static double glint_at(double roll, double spin) {
  const double catches = 0.6, width = 0.16; // radians
  return brs_smoothstep(width, 0, fabs(brs_quick_direction(roll - catches).y)) * brs_smoothstep(0, 0.4, fabs(spin));
}

// From 0 to 1. Far from the camera, specks of debris fade out.
static double visibility_of(const brs_scene *scene, const brs_body_record *body) {
  double zoom = scene->view.camera.zoom;
  return brs_detail_left(2 * body->radius * zoom, 1, body->scale * zoom);
}

static void add_debris(brs_scene *scene, const brs_body_record *body, brs_pose pose, brs_vec2 position, brs_axes axes) {
  const brs_step *step = brs_find_step(body->effect, body->step, BRS_SECTION_DEBRIS);
  if (!step)
    return;
  const brs_debris *debris = step->debris;
  const brs_wreckage_art *art = body->hull && body->hull->data->art.debris_texture ? &body->hull->data->art : NULL;
  const brs_image *sheet = art ? art->debris_texture : debris->texture;
  if (!sheet)
    return;
  brs_color shade = debris->color;
  double streak = brs_length(pose.velocity) * debris->stretch_ms / 1000 / (2 * body->radius);
  double age = brs_age_of(scene, body), roll = pose.angle * (0.3 + brs_random(body->seed, BRS_ASK_SPRITE_TUMBLE));
  double approach = brs_pick(debris->approach, brs_random(body->seed, BRS_ASK_SPRITE_APPROACH));
  double growth = growth_of(body, age, approach);
  axes = (brs_axes){brs_mul(axes.x, growth), brs_mul(axes.y, growth)};
  if (body->aligned)
    axes.x = brs_mul(axes.x, 1 + brs_min(streak, LONGEST_STRETCH - 1));
  else
    brs_tumble(body, roll, &axes, &shade);

  brs_sprite s = frame_of_sheet(scene, body, sheet, art ? art->debris_frames : debris->frames, position, axes, shade);
  s.record.tint.w *= (float)visibility_of(scene, body);
  s.record.age = (float)age;
  s.record.shard = (float)(body->seed % BRS_NOISE_CELLS); // where its embers are in the noise
  s.record.in_front = (float)((approach > 0) * brs_smoothstep(0.05, 0.2, age));
  s.record.glint = body->aligned ? 0 : (float)(debris->glint * glint_at(roll, pose.spin));
  s.glows = s.record.glint > 0;
  double heat =
      brs_pick(debris->heat, brs_random(body->seed, BRS_ASK_SPRITE_HEAT)) * brs_share_left(age, debris->cooling_ms);
  if (heat > 0) {
    const brs_ramp *ramp = brs_find_ramp(&scene->catalog, body->ramp);
    brs_color light = brs_heat_light(ramp ? ramp->gradient : &debris->ramp, heat);
    if (brs_has_style(&body->style))
      light = brs_color_mul(light, brs_light_of(body->style.instance_tint, 1));
    s.record.glow = (brs_gpu_vec3){light.r, light.g, light.b};
    s.glows = true;
  }
  brs_add_sprite(scene, &s);
}

static void add_pod(brs_scene *scene, const brs_body_record *body, brs_pose pose, brs_vec2 position) {
  const brs_step *step = brs_find_step(body->effect, body->step, BRS_SECTION_PODS);
  const brs_image *own = body->hull ? body->hull->data->art.pod_texture : NULL;
  if (!step || !(own || step->pods->texture))
    return;
  brs_frame nose_first = {.angle = pose.angle + BRS_PI / 2, .scale = body->scale, .mirrored = body->mirrored};
  brs_sprite s = frame_of_sheet(scene, body, own ? own : step->pods->texture, (brs_vec2){1, 1}, position,
                                brs_axes_on_screen(&scene->view, nose_first), BRS_WHITE);
  brs_add_sprite(scene, &s);
}

static void add_wrecked_parts(brs_scene *scene, const brs_body_record *body, brs_pose pose, bool beneath) {
  const brs_world *world = scene->world;
  BRS_EACH_OWNED (index, world->sources, body->attached) {
    const brs_source *source = brs_source_at(world, index);
    if (!source->is_part || source->beneath != beneath)
      continue;
    brs_body_record part = brs_part_as_body(world, source, pose);
    part.tint.a *= (float)brs_eviction_opacity(world, source->fade_us);
    brs_add_wrecked_part(scene, &part, body);
  }
}

static void add_hulk(brs_scene *scene, const brs_body_record *body, brs_pose pose, brs_vec2 position, brs_axes axes) {
  add_wrecked_parts(scene, body, pose, true);
  if (body->piece.breakable == 0)
    brs_add_wrecked_part(scene, body, body);
  else
    brs_add_hull_piece(scene, body, position, axes);
  add_wrecked_parts(scene, body, pose, false);
}

static void add_body(brs_scene *scene, const brs_body_record *body) {
  if (body->kind == BRS_DEBRIS && visibility_of(scene, body) == 0)
    return;
  brs_pose pose = brs_body_pose(body, scene->world->now_us);
  brs_vec2 position = brs_on_screen(&scene->view, pose.position);
  brs_axes axes = brs_axes_on_screen(&scene->view, (brs_frame){{0, 0}, pose.angle, body->scale, body->mirrored});
  if (body->kind == BRS_DEBRIS)
    add_debris(scene, body, pose, position, axes);
  else if (body->kind == BRS_POD)
    add_pod(scene, body, pose, position);
  else if (body->kind == BRS_HULK)
    add_hulk(scene, body, pose, position, axes);
  else if (body->chip)
    brs_add_chip(scene, body, position, axes);
  else
    brs_add_hull_piece(scene, body, position, axes);
}

static void add_styled_body(brs_scene *scene, brs_body_record body) {
  body.tint = brs_styled_tint(&body.style, body.tint);
  body.scale *= body.style.growth;
  body.radius *= body.style.growth;
  add_body(scene, &body);
}

static void gather_wreckage(brs_scene *scene) {
  static const brs_body_kind bottom_up[] = {BRS_HULK, BRS_DEBRIS, BRS_SHARD, BRS_POD};
  const brs_world *world = scene->world;
  const brs_view *view = &scene->view;
  double reach =
      (brs_length(view->screen.max) + 2) / view->camera.zoom + LONGEST_STRETCH * brs_bound_on(world, BRS_LARGEST_DRAWN);
  brs_box area = brs_box_around(view->camera.center, reach);
  int all = brs_pool_count(&world->bodies);
  if (!brs_reserve_order(scene, all))
    return;
  // With most of them in view, it is quicker to take them all as they lie in memory.
  int candidates = view->culls ? brs_spatial_query(&world->spatial, area, scene->order) : all;
  int total = 4 * candidates < 3 * all ? brs_filter_bodies(world, &area, BRS_ALL_BODIES, scene->order, candidates)
                                       : brs_find_bodies(world, NULL, BRS_ALL_BODIES, scene->order);
  brs_sort_item *found = scene->order + total; // those of one level
  for (int level = 0; level < BRS_COUNT(bottom_up); level++) {
    begin_level(scene, level);
    int count = 0;
    for (int i = 0; i < total; i++) {
      found[count] = scene->order[i];
      count += (scene->order[i].key & bottom_up[level]) != 0;
    }
    for (int i = 0; i < count; i++) {
      if (i + BRS_LOOK_AHEAD < count)
        brs_prefetch_body(world, found[i + BRS_LOOK_AHEAD].index);
      const brs_body_record *body = brs_body_at(world, found[i].index);
      if (!admit_body(scene, body, found[i].key))
        continue;
      if (brs_has_style(&body->style))
        add_styled_body(scene, *body);
      else
        add_body(scene, body);
    }
  }
}

// ---- Ships

// Parts fade with a ship that is evicted.
static void add_ship(brs_scene *scene, brs_source ship) {
  const brs_world *world = scene->world;
  for (int beneath = 1; beneath >= 0; beneath--) {
    if (!beneath)
      brs_add_ship(scene, &ship);
    BRS_EACH_OWNED (index, world->sources, ship.parts) {
      brs_source part = *brs_source_at(world, index);
      part.fade_us = brs_earlier(part.fade_us, ship.fade_us);
      if (part.beneath == beneath && !part.broken)
        add_ship(scene, part);
    }
  }
}

static void gather_ships(brs_scene *scene) {
  static const int queues[] = {BRS_LIVING_SHIPS, BRS_DYING_SHIPS, BRS_FADING_SOURCES};
  const brs_world *world = scene->world;
  if (!brs_reserve_order(scene, brs_ship_count(world) + world->sources.queues[BRS_FADING_SOURCES].count))
    return;
  int count = 0;
  for (int i = 0; i < BRS_COUNT(queues); i++)
    BRS_EACH_IN_QUEUE (index, world->sources, queues[i]) {
      const brs_source *source = brs_source_at(world, index);
      if (source->is_ship && !source->broken && !brs_is_mounted(source))
        scene->order[count++] = (brs_sort_item){source->serial, index};
    }
  brs_sort(scene->order, count);
  begin_level(scene, BRS_SHIPS);
  for (int i = 0; i < count; i++)
    if (admit(scene, scene->order[i].key))
      add_ship(scene, *brs_source_at(world, scene->order[i].index));
}

void brs_gather_sprites(brs_scene *scene) {
  bool has_room = brs_fit_damage_maps(&scene->damage_maps, &scene->device, scene->world->damage.used);
  scene->table.has_failed |= !has_room; // and then nothing is gathered
  gather_wreckage(scene);
  gather_ships(scene);
  for (brs_sprite_level i = 0; i < BRS_SPRITE_LEVELS; i++) {
    brs_sprite_batch *level = &scene->sprites[i];
    int variant = i == BRS_DEBRIS_PIECES || i == BRS_PODS ? BRS_FOR_SHEETS
                  : level->is_damaged                     ? BRS_FOR_DAMAGE
                  : level->is_torn                        ? BRS_FOR_TEARS
                                                          : 0;
    level->batch.program = BRS_PROGRAM_SPRITES + variant + (level->is_near ? 0 : BRS_FOR_FAR);
  }
}
