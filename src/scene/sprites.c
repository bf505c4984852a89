// Ships and wreckage, as the records of shaders/sprite.glsl.
#include "scene/color.h"
#include "scene/scene.h"
#include "world/broadphase.h"

enum {
  ASK_FRAME = 100,
  ASK_AXIS,
  ASK_TUMBLE,
  ASK_DEPTH,
  ASK_HEAT,
  ASK_APPROACH
}; // clear of what the world asks of a body's seed

#define THINNEST_TUMBLE 0.2 // the share of its width that a piece keeps when it is edge on
#define LONGEST_STRETCH 6.0 // in lengths of the piece
#define STUTTER_RATE 14.0   // of failing lights, a second

typedef struct sprite {
  brs_vec2 center;
  brs_axes half_sides;
  bool glows;
  brs_sprite_record record;
} sprite;

static void add(brs_scene *scene, brs_batch *batch, sprite *s) {
  double radius = brs_length(s->half_sides.x) + brs_length(s->half_sides.y) + 2;
  if (!brs_may_show(&scene->view, s->center, radius))
    return;
  s->record.center = brs_to_vec2(s->center);
  s->record.half_sides = brs_axes_to_mat2(s->half_sides);
  // A ship hides the glow of the wreckage under it, even when it has none of its own.
  s->record.is_in_glow_pass = s->glows || (s->record.kind == BRS_SPRITE_SHIP && !s->record.is_patch);
  brs_extend_batch(scene, batch, &s->record, sizeof s->record, 1);
  if (s->glows) {
    brs_include(&scene->lit, s->center, radius);
    scene->glowing.quads = 1;
  }
  if (s->record.in_front > 0)
    scene->in_front.quads = 1;
}

// A ship or a piece of one. Hull space has these `axes` on the screen, and its `pivot` is at `position`.
typedef struct plating {
  const brs_hull *hull;
  const brs_breakable *breakable;
  brs_box bounds;
  brs_axes axes;
  brs_vec2 pivot, position;
  const uint8_t *damaged; // a bit for each target
} plating;

// Leaves the cell empty for no picture.
static void refer_to(const brs_scene *scene, const brs_image *image, brs_gpu_vec4 *cell, float *page) {
  *cell = image ? brs_cell_to_vec4(brs_cell_of(&scene->atlas, image)) : (brs_gpu_vec4){0};
  *page = image ? (float)brs_cell_of(&scene->atlas, image)->page : 0;
}

static sprite plain_plating(const brs_scene *scene, const plating *p) {
  const brs_hull_data *data = p->hull->data;
  sprite s = {.record = {.ramp_row = brs_hull_script_info(&scene->catalog, p->hull)->ramp_row,
                         .is_pixel_art = data->art.filter == BRS_FILTER_NEAREST,
                         .normal_turn = (float)data->turn,
                         .burning_heat = (float)data->breakup.heat,
                         .tear = BRS_NONE,
                         .slab = BRS_NONE}};
  bool is_of_sprite = p->breakable->image == data->breakables.items[0].image;
  refer_to(scene, p->breakable->image, &s.record.cell, &s.record.page);
  refer_to(scene, p->breakable->map, &s.record.map_cell, &s.record.map_page);
  refer_to(scene, is_of_sprite ? data->normals : NULL, &s.record.normal_cell, &s.record.normal_page);
  s.record.map_unit = (float)brs_box_size(p->breakable->box).x / s.record.map_cell.z;
  return s;
}

// `seconds` have passed since the ship's first blast.
static void tear(const brs_scene *scene, const brs_hull_data *data, int number, double seconds,
                 brs_sprite_record *record) {
  refer_to(scene, data->breakables.tear_map, &record->tear_cell, &record->tear_page);
  record->tear_cell.w /= (float)data->breakables.tear_count;
  record->tear_cell.y += (float)number * record->tear_cell.w;
  record->tear = number;
  record->warp = (float)data->breakup.warp;
  record->blackout = (float)brs_min(1000 * seconds / brs_max(data->breakup_ms + data->breakup.blackout_ms, 1), 1);
  record->flicker =
      scene->settings.reduced_flash || record->blackout == 1 ? 0 : (float)(1 + floor(seconds * STUTTER_RATE));
}

static void add_part(brs_scene *scene, brs_batch *batch, const plating *p, brs_box part, sprite *s) {
  brs_box box = p->breakable->box;
  brs_vec2 size = brs_box_size(box), half = brs_mul(brs_box_size(part), 0.5);
  brs_vec2 from = brs_sub(part.min, box.min), to = brs_sub(part.max, box.min);
  s->center = brs_add(p->position, brs_apply(p->axes, brs_sub(brs_box_center(part), p->pivot)));
  s->half_sides = (brs_axes){brs_mul(p->axes.x, half.x), brs_mul(p->axes.y, half.y)};
  s->record.part = brs_to_vec4(from.x / size.x, from.y / size.y, to.x / size.x, to.y / size.y);
  add(scene, batch, s);
}

// With its patches of damage, which have all else in common with it.
static void add_plating(brs_scene *scene, brs_batch *batch, const plating *p, sprite s) {
  const brs_hull_data *data = p->hull->data;
  add_part(scene, batch, p, p->bounds, &s);
  if (!data->damage)
    return;
  s.glows = false;
  s.record.is_patch = true;
  s.record.in_front = 0;
  refer_to(scene, data->damage, &s.record.skin_cell, &s.record.skin_page);
  for (int i = 0; i < data->target_count; i++)
    if (p->damaged[i / 8] >> i % 8 & 1 && data->targets[i].has_patch &&
        brs_boxes_touch(data->targets[i].patch, p->bounds))
      add_part(scene, batch, p, data->targets[i].patch, &s);
}

// ---- Wreckage

static double age_of(const brs_scene *scene, const brs_body_record *body) {
  return brs_seconds(brs_later(scene->world->now_us - body->born_us, 0));
}

// From 1 down to 0.
static double share_left(double age, double duration_ms) {
  return duration_ms > 0 ? brs_max(1 - 1000 * age / duration_ms, 0) : 0;
}

// A flat piece that has rolled by `roll` about an axis of its own looks thinner across that axis, and takes less light.
static void tumble(const brs_body_record *body, double roll, brs_axes *axes, brs_color *tint) {
  brs_vec2 rolled = brs_quick_direction(roll);
  double facing = rolled.x, width = sqrt(brs_lerp(THINNEST_TUMBLE * THINNEST_TUMBLE, 1, facing * facing));
  brs_vec2 across = brs_quick_direction(BRS_PI * brs_random(body->seed, ASK_AXIS)),
           squeeze = brs_mul(across, width - 1);
  *axes = brs_chain(*axes, (brs_axes){brs_mul_add((brs_vec2){1, 0}, squeeze, across.x),
                                      brs_mul_add((brs_vec2){0, 1}, squeeze, across.y)});
  float shade = (float)(0.5 + 0.5 * width + 0.44 * rolled.x * rolled.y);
  *tint = brs_color_mul(*tint, (brs_color){shade, shade, shade, 1});
}

static void burn_shard(const brs_scene *scene, const brs_body_record *body, plating *p, sprite *s) {
  const brs_hull_data *data = body->hull->data;
  const brs_footprint *footprint = brs_body_footprint(body);
  double age = age_of(scene, body);
  bool stays = brs_shard_stays(data, (int)(p->breakable - data->breakables.items), footprint);
  bool rises = !stays && brs_random(body->seed, ASK_DEPTH) < 0.6; // out of the fire, towards the viewer
  brs_color tint = body->tint;
  if (!stays && data->art.filter != BRS_FILTER_NEAREST) {
    double rate = brs_pick(data->breakup.shard_spin, brs_random(body->seed, ASK_TUMBLE)) * BRS_DEGREE;
    tumble(body, rate * brs_motion_travel(&(brs_motion){.slowing = brs_slowing_of(body->drag)}, age), &p->axes, &tint);
  }
  s->record.kind = BRS_SPRITE_SHARD;
  s->record.tint = brs_color_to_vec4(tint);
  s->record.heat = (float)(data->breakup.heat * share_left(age, data->breakup.cooling_ms));
  s->record.shard = (float)(footprint - p->breakable->shards);
  s->record.half_width = (float)(0.4 * sqrt(footprint->area));
  s->record.burnt = (float)(1 - brs_body_opacity(body, scene->world->now_us));
  s->record.in_front = (float)(rises * brs_smoothstep(0.14, 0.3, age));
  s->glows = data->breakup.heat > 0;
}

static void smoulder(const brs_scene *scene, const brs_body_record *body, bool is_slab, sprite *s) {
  const brs_breakup *breakup = &body->hull->data->breakup;
  double age = age_of(scene, body), warmth = 0.3 * exp(-age) + 0.72 * sqrt(share_left(age, breakup->smoulder_ms));
  s->record.kind = BRS_SPRITE_HULK;
  s->record.tint = brs_color_to_vec4(body->tint);
  s->record.tint.w *= (float)brs_body_opacity(body, scene->world->now_us);
  s->record.heat = (float)(breakup->heat * warmth);
  s->record.in_front =
      (float)(is_slab * brs_smoothstep(0.08, 0.35, age) * brs_smoothstep(0, 0.3, share_left(age, breakup->backlit_ms)));
  s->glows = breakup->heat * warmth > 0.01;
}

static void add_hull_piece(brs_scene *scene, const brs_body_record *body, brs_vec2 position, brs_axes axes) {
  const brs_footprint *footprint = brs_body_footprint(body);
  if (!footprint)
    return;
  const brs_hull_data *data = body->hull->data;
  const brs_breakable *breakable = brs_body_breakable(body);
  plating p = {body->hull, breakable, footprint->bounds, axes, footprint->center, position, body->damaged};
  sprite s = plain_plating(scene, &p);
  double age = age_of(scene, body);
  s.record.age = (float)age;
  if (body->kind == BRS_SHARD)
    burn_shard(scene, body, &p, &s);
  else
    smoulder(scene, body, breakable->is_slab, &s);

  bool is_old = breakable->is_slab && body->kind == BRS_SHARD; // it came off a slab that had long since charred
  if (data->breakables.tear_count > 0) {
    int number = breakable->is_slab ? breakable->slab.tear : body->tear % data->breakables.tear_count;
    tear(scene, data, number, is_old ? INFINITY : data->breakup_ms / 1000 + age, &s.record);
    s.record.opened = !is_old;
  }
  if (breakable->is_slab) {
    s.record.slab = (float)breakable->slab.label;
    s.record.charred = (float)(is_old ? 1 : 1 - share_left(age, data->breakup.charring_ms));
    refer_to(scene, data->breakables.wreck, &s.record.skin_cell, &s.record.skin_page);
  }
  add_plating(scene, &scene->wreckage, &p, s);
}

// One frame of a sheet, with its longer side as wide as the body.
static sprite frame_of_sheet(const brs_scene *scene, const brs_body_record *body, const brs_image *sheet,
                             brs_vec2 frames, brs_vec2 position, brs_axes axes, brs_color shade) {
  const brs_cell *cell = brs_cell_of(&scene->atlas, sheet);
  int columns = (int)frames.x, rows = (int)frames.y;
  int frame = (int)(brs_derive(body->seed, ASK_FRAME) % (uint32_t)(columns * rows));
  int column = frame % columns, row = frame / columns;
  double width = (double)cell->place.width / columns, height = (double)cell->place.height / rows;
  double unit = body->radius / body->scale / brs_max(width, height);
  brs_gpu_vec4 place = brs_to_vec4(cell->place.x + column * width, cell->place.y + row * height, width, height);
  sprite s = {
      .center = position,
      .half_sides = {brs_mul(axes.x, width * unit), brs_mul(axes.y, height * unit)},
      .record = {.kind = BRS_SPRITE_SHEET_FRAME,
                 .tear = BRS_NONE,
                 .map_unit = (float)(2 * unit),
                 .part = {0, 0, 1, 1},
                 .cell = place,
                 .map_cell = place,
                 .page = (float)cell->page,
                 .map_page = (float)cell->page,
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
  double age = age_of(scene, body), roll = pose.angle * (0.3 + brs_random(body->seed, ASK_TUMBLE));
  double approach = brs_pick(debris->approach, brs_random(body->seed, ASK_APPROACH));
  double growth = growth_of(body, age, approach);
  axes = (brs_axes){brs_mul(axes.x, growth), brs_mul(axes.y, growth)};
  if (body->aligned)
    axes.x = brs_mul(axes.x, 1 + brs_min(streak, LONGEST_STRETCH - 1));
  else
    tumble(body, roll, &axes, &shade);

  sprite s = frame_of_sheet(scene, body, sheet, art ? art->debris_frames : debris->frames, position, axes, shade);
  s.record.age = (float)age;
  s.record.shard = (float)(body->seed % BRS_NOISE_CELLS); // where its embers are in the noise
  s.record.in_front = (float)((approach > 0) * brs_smoothstep(0.05, 0.2, age));
  s.record.glint = body->aligned ? 0 : (float)(debris->glint * glint_at(roll, pose.spin));
  s.glows = s.record.glint > 0;
  double heat = brs_pick(debris->heat, brs_random(body->seed, ASK_HEAT)) * share_left(age, debris->cooling_ms);
  if (heat > 0) {
    const brs_ramp *ramp = brs_find_ramp(&scene->catalog, body->ramp);
    brs_color light = brs_heat_light(ramp ? ramp->gradient : &debris->ramp, heat);
    s.record.glow = (brs_gpu_vec3){light.r, light.g, light.b};
    s.glows = true;
  }
  add(scene, &scene->wreckage, &s);
}

static void add_pod(brs_scene *scene, const brs_body_record *body, brs_pose pose, brs_vec2 position) {
  const brs_step *step = brs_find_step(body->effect, body->step, BRS_SECTION_PODS);
  const brs_image *own = body->hull ? body->hull->data->art.pod_texture : NULL;
  if (!step || !(own || step->pods->texture))
    return;
  brs_frame nose_first = {.angle = pose.angle + BRS_PI / 2, .scale = body->scale, .mirrored = body->mirrored};
  sprite s = frame_of_sheet(scene, body, own ? own : step->pods->texture, (brs_vec2){1, 1}, position,
                            brs_axes_on_screen(&scene->view, nose_first), BRS_WHITE);
  add(scene, &scene->wreckage, &s);
}

static void add_body(brs_scene *scene, const brs_body_record *body) {
  brs_pose pose = brs_body_pose(body, scene->world->now_us);
  brs_vec2 position = brs_on_screen(&scene->view, pose.position);
  brs_axes axes = brs_axes_on_screen(&scene->view, (brs_frame){{0, 0}, pose.angle, body->scale, body->mirrored});
  if (body->kind == BRS_DEBRIS)
    add_debris(scene, body, pose, position, axes);
  else if (body->kind == BRS_POD)
    add_pod(scene, body, pose, position);
  else
    add_hull_piece(scene, body, position, axes);
}

static void gather_wreckage(brs_scene *scene) {
  static const brs_body_kind bottom_up[] = {BRS_HULK, BRS_DEBRIS, BRS_SHARD, BRS_POD};
  const brs_world *world = scene->world;
  const brs_view *view = &scene->view;
  double reach =
      (brs_length(view->screen.max) + 2) / view->camera.zoom + LONGEST_STRETCH * world->largest_debris_radius;
  brs_box area = brs_box_around(view->camera.center, reach);
  if (!brs_reserve_order(scene, brs_pool_count(&world->bodies)))
    return;
  const brs_sort_item *found = scene->order;
  int count = brs_find_bodies(world, view->culls ? &area : NULL, BRS_ALL_BODIES, scene->order);
  for (int level = 0; level < BRS_COUNT(bottom_up); level++)
    for (int i = 0; i < count; i++) {
      if (i + BRS_LOOK_AHEAD < count && (found[i + BRS_LOOK_AHEAD].key & bottom_up[level]))
        brs_prefetch_body(world, found[i + BRS_LOOK_AHEAD].index);
      if (found[i].key & bottom_up[level])
        add_body(scene, brs_body_at(world, found[i].index));
    }
}

// ---- Ships

static void add_ship(brs_scene *scene, const brs_source *ship) {
  const brs_world *world = scene->world;
  const brs_hull_data *data = ship->hull->data;
  const brs_breakable *breakable = &data->breakables.items[0];
  brs_frame frame = brs_frame_on(brs_source_pose(world, ship), brs_source_offset(world, ship));
  plating p = {ship->hull,
               breakable,
               breakable->whole.bounds,
               brs_axes_on_screen(&scene->view, frame),
               {0, 0},
               brs_on_screen(&scene->view, frame.origin),
               ship->damaged};
  sprite s = plain_plating(scene, &p);
  s.record.kind = BRS_SPRITE_SHIP;
  s.record.tint = brs_color_to_vec4(ship->team);
  s.record.tint.w *= (float)brs_eviction_opacity(world, ship->fade_us);
  s.record.opened = (float)brs_cracks_opened(world, ship);
  s.glows = s.record.opened > 0 && data->breakup.heat > 0;
  s.record.heat = (float)(s.glows * data->breakup.heat);
  if (ship->start_us < world->now_us && brs_tear_of(ship) != BRS_NONE)
    tear(scene, data, brs_tear_of(ship), brs_seconds(world->now_us - ship->start_us), &s.record);
  add_plating(scene, &scene->ships, &p, s);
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
      if (source->is_ship && !source->broken)
        scene->order[count++] = (brs_sort_item){source->serial, index};
    }
  brs_sort(scene->order, count);
  for (int i = 0; i < count; i++)
    add_ship(scene, brs_source_at(world, scene->order[i].index));
}

void brs_gather_sprites(brs_scene *scene) {
  scene->glowing = brs_begin_batch(scene, BRS_PROGRAM_GLOWING_SPRITES, BRS_SHARP);
  scene->in_front = brs_begin_batch(scene, BRS_PROGRAM_SHARDS_IN_FRONT, BRS_SHARP);
  scene->wreckage = brs_begin_batch(scene, BRS_PROGRAM_SPRITES, BRS_HOST);
  gather_wreckage(scene);
  scene->ships = brs_begin_batch(scene, BRS_PROGRAM_SPRITES, BRS_HOST);
  gather_ships(scene);

  // These go over the same records again, and the shader picks out the ones that are meant.
  scene->glowing.quads *= scene->wreckage.quads + scene->ships.quads;
  scene->in_front.quads *= scene->wreckage.quads;
}
