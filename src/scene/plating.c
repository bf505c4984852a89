#include "scene/plating.h"

#include "scene/color.h"

#define PAINT_FADE_MS 250.0
#define BACKLIT_SHADE 0.45f          // of a slab in front of fire, so that its parts beyond the fire do not stand out
#define CHARRED_SHADE 0.65           // of a wrecked part
#define STUTTER_RATE 14.0            // of failing lights, a second
#define FLICKER_US (10 * BRS_SECOND) // in which the fires in a hole go once round the noise

// A ship or a piece of one. Hull space has these `axes` on the screen, and its `pivot` is at `position`.
typedef struct plating {
  const brs_hull *hull;
  const brs_breakable *breakable;
  brs_box bounds;
  brs_axes axes;
  brs_vec2 pivot, position;
  const uint8_t *damaged; // a bit for each target
  int damage;
} plating;

// Leaves the cell empty for no picture.
static void refer_to(const brs_scene *scene, const brs_image *image, brs_gpu_vec4 *cell, float *page) {
  *cell = image ? brs_cell_to_vec4(brs_cell_of(&scene->atlas, image)) : (brs_gpu_vec4){0};
  *page = image ? (float)brs_cell_of(&scene->atlas, image)->page : 0;
}

static brs_sprite plain_plating(const brs_scene *scene, const plating *p) {
  const brs_hull_data *data = p->hull->data;
  brs_sprite s = {.record = {.unit = (float)brs_length(p->axes.x),
                             .ramp_row = brs_hull_script_info(&scene->catalog, p->hull)->ramp_row,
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

static void add_part(brs_scene *scene, const plating *p, brs_box part, brs_sprite *s) {
  brs_box box = p->breakable->box;
  brs_vec2 size = brs_box_size(box), half = brs_mul(brs_box_size(part), 0.5);
  brs_vec2 from = brs_sub(part.min, box.min), to = brs_sub(part.max, box.min);
  s->center = brs_add(p->position, brs_apply(p->axes, brs_sub(brs_box_center(part), p->pivot)));
  s->half_sides = (brs_axes){brs_mul(p->axes.x, half.x), brs_mul(p->axes.y, half.y)};
  s->record.part = brs_to_vec4(from.x / size.x, from.y / size.y, to.x / size.x, to.y / size.y);
  brs_add_sprite(scene, s);
}

static void show_hits(const brs_scene *scene, const plating *p, brs_sprite *s) {
  const brs_damage *damage = brs_damage_at(scene->world, p->damage);
  int64_t now_us = scene->world->now_us;
  brs_vec2 cell = brs_cell_size(p->hull), size = brs_box_size(p->breakable->box);
  brs_vec2 corner = brs_sub(p->breakable->box.min, brs_damage_box(p->hull).min);
  s->record.damage = p->damage;
  s->record.damage_grid = brs_to_vec4(corner.x / cell.x, corner.y / cell.y, size.x / cell.x, size.y / cell.y);
  s->record.cooled = (float)brs_clamp(((double)now_us / BRS_COOLING_TICK_US - (double)damage->tick) / 255, 0, 1);
  s->record.clock = (float)(BRS_NOISE_CELLS * (double)(now_us % FLICKER_US) / FLICKER_US);
  s->record.warp = (float)p->hull->data->breakup.warp;
  s->glows |= s->record.cooled < 1 || (damage->has_hole && s->record.embers > 0);
}

// With its hits, and its patches of damage, which have all else in common with it.
static void add_plating(brs_scene *scene, const plating *p, brs_sprite s) {
  const brs_hull_data *data = p->hull->data;
  if (p->damage > 0)
    show_hits(scene, p, &s);
  add_part(scene, p, p->bounds, &s);
  if (!data->damage || p->breakable->image != data->breakables.items[0].image)
    return;
  s.glows = false;
  s.record.is_patch = true;
  s.record.in_front = 0;
  refer_to(scene, data->damage, &s.record.skin_cell, &s.record.skin_page);
  for (int i = 0; i < data->target_count; i++)
    if (p->damaged[i / 8] >> i % 8 & 1 && data->targets[i].has_patch &&
        brs_boxes_touch(data->targets[i].patch, p->bounds))
      add_part(scene, p, data->targets[i].patch, &s);
}

// ---- Pieces

static void burn_shard(const brs_scene *scene, const brs_body_record *body, plating *p, brs_sprite *s) {
  const brs_hull_data *data = body->hull->data;
  const brs_footprint *footprint = brs_body_footprint(body);
  double age = brs_age_of(scene, body);
  bool stays = brs_shard_stays(data, (int)(p->breakable - data->breakables.items), footprint);
  bool rises = !stays && brs_random(body->seed, BRS_ASK_SPRITE_DEPTH) < 0.6; // out of the fire, towards the viewer
  brs_color tint = body->tint;
  if (!stays && data->art.filter != BRS_FILTER_NEAREST) {
    double rate = brs_pick(data->breakup.shard_spin, brs_random(body->seed, BRS_ASK_SPRITE_TUMBLE)) * BRS_DEGREE;
    brs_tumble(body, rate * brs_motion_travel(&(brs_motion){.slowing = brs_slowing_of(body->drag)}, age), &p->axes,
               &tint);
  }
  s->record.kind = BRS_SPRITE_SHARD;
  s->record.tint = brs_color_to_vec4(tint);
  s->record.heat = (float)(data->breakup.heat * brs_share_left(age, data->breakup.cooling_ms));
  s->record.shard = (float)(footprint - p->breakable->shards);
  s->record.half_width = (float)(0.4 * sqrt(footprint->area));
  s->record.burnt = (float)(1 - brs_body_opacity(body, scene->world->now_us));
  s->record.in_front = (float)(rises * brs_smoothstep(0.14, 0.3, age));
  s->glows = data->breakup.heat > 0;
}

static void smoulder(const brs_scene *scene, const brs_body_record *body, bool is_slab, brs_sprite *s) {
  const brs_breakup *breakup = &body->hull->data->breakup;
  double age = brs_age_of(scene, body),
         warmth = 0.3 * exp(-age) + 0.72 * sqrt(brs_share_left(age, breakup->smoulder_ms));
  s->record.kind = BRS_SPRITE_HULK;
  s->record.tint = brs_color_to_vec4(body->tint);
  s->record.tint.w *= (float)brs_body_opacity(body, scene->world->now_us);
  s->record.heat = (float)(breakup->heat * warmth);
  s->record.embers = (float)warmth;
  s->record.in_front = (float)(is_slab * brs_smoothstep(0.08, 0.35, age) *
                               brs_smoothstep(0, 0.3, brs_share_left(age, breakup->backlit_ms)));
  s->glows = breakup->heat * warmth > 0.01;
  float shade = 1 - BACKLIT_SHADE * s->record.in_front;
  s->record.tint.x *= shade;
  s->record.tint.y *= shade;
  s->record.tint.z *= shade;
}

void brs_add_wrecked_part(brs_scene *scene, const brs_body_record *part, const brs_body_record *under) {
  const brs_breakable *sprite = &part->hull->data->breakables.items[0], *below = brs_body_breakable(under);
  brs_pose pose = brs_body_pose(part, scene->world->now_us);
  brs_axes axes = brs_axes_on_screen(&scene->view, (brs_frame){{0, 0}, pose.angle, part->scale, part->mirrored});
  plating p = {part->hull,           sprite,
               sprite->whole.bounds, axes,
               sprite->whole.center, brs_on_screen(&scene->view, pose.position),
               part->damaged,        part->damage};
  brs_sprite s = plain_plating(scene, &p);
  double age = brs_age_of(scene, under);
  float shade = (float)brs_lerp(CHARRED_SHADE, 1, brs_share_left(age, under->hull->data->breakup.charring_ms));
  brs_body_record burnt = *under;
  burnt.tint = brs_color_mul(part->tint, (brs_color){shade, shade, shade, 1});
  burnt.fade_in_us = 0;
  smoulder(scene, &burnt, below && below->is_slab, &s);
  s.record.kind = BRS_SPRITE_SHIP;
  s.record.opened = 0.4f;
  s.record.heat *= (float)(brs_smoothstep(0, 0.1, age) * exp(-0.7 * age));
  add_plating(scene, &p, s);
}

void brs_add_hull_piece(brs_scene *scene, const brs_body_record *body, brs_vec2 position, brs_axes axes) {
  const brs_footprint *footprint = brs_body_footprint(body);
  if (!footprint)
    return;
  const brs_hull_data *data = body->hull->data;
  const brs_breakable *breakable = brs_body_breakable(body);
  plating p = {body->hull,        breakable, footprint->bounds, axes,
               footprint->center, position,  body->damaged,     body->damage};
  brs_sprite s = plain_plating(scene, &p);
  double age = brs_age_of(scene, body);
  s.record.age = (float)age;
  if (body->kind == BRS_SHARD)
    burn_shard(scene, body, &p, &s);
  else
    smoulder(scene, body, breakable->is_slab, &s);

  bool is_old = breakable->is_slab && body->kind == BRS_SHARD; // it came off a slab that had long since charred
  if (data->breakables.tear_count > 0 && (breakable->is_slab || breakable == data->breakables.items)) {
    int number = breakable->is_slab ? breakable->slab.tear : body->tear % data->breakables.tear_count;
    tear(scene, data, number, is_old ? INFINITY : data->breakup_ms / 1000 + age, &s.record);
    s.record.opened = !is_old;
  }
  if (breakable->is_slab) {
    s.record.slab = (float)breakable->slab.label;
    s.record.charred = (float)(is_old ? 1 : 1 - brs_share_left(age, data->breakup.charring_ms));
    refer_to(scene, data->breakables.wreck, &s.record.skin_cell, &s.record.skin_page);
  }
  add_plating(scene, &p, s);
}

void brs_add_chip(brs_scene *scene, const brs_body_record *body, brs_vec2 position, brs_axes axes) {
  const brs_hull_data *data = body->hull->data;
  const brs_breakable *sprite = &data->breakables.items[0];
  brs_box bounds = brs_box_around(body->piece_center, body->radius / body->scale);
  if (!body->damage || !brs_boxes_touch(bounds, sprite->box))
    return;
  plating p = {body->hull,    sprite,      brs_box_overlap(bounds, sprite->box), axes, body->piece_center, position,
               body->damaged, body->damage};
  brs_sprite s = plain_plating(scene, &p);
  brs_color tint = body->tint;
  if (data->art.filter != BRS_FILTER_NEAREST)
    brs_tumble(body, brs_age_of(scene, body) * 20 * body->scale / body->radius, &p.axes, &tint);
  s.record.kind = BRS_SPRITE_HULK;
  s.record.tint = brs_color_to_vec4(tint);
  s.record.chip = body->chip;
  s.record.burnt = (float)(1 - brs_body_opacity(body, scene->world->now_us));
  add_plating(scene, &p, s);
}

// ---- Ships

// Under a dying ship, so that neither cracks nor tears run through its shadow or its flame.
static void add_fading_paint(brs_scene *scene, const plating *p, brs_gpu_vec4 tint, double seconds) {
  const brs_hull_data *data = p->hull->data;
  brs_sprite s = plain_plating(scene, p);
  s.record.kind = BRS_SPRITE_SHIP;
  s.record.tint = tint;
  s.record.tint.w *= (float)brs_share_left(seconds, brs_min(data->breakup_ms, PAINT_FADE_MS));
  refer_to(scene, data->painted, &s.record.cell, &s.record.page);
  if (p->damage > 0)
    show_hits(scene, p, &s);
  if (s.record.tint.w > 0)
    add_part(scene, p, p->breakable->box, &s);
}

void brs_add_ship(brs_scene *scene, const brs_source *ship) {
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
               ship->damaged,
               ship->damage};
  brs_sprite s = plain_plating(scene, &p);
  s.record.kind = BRS_SPRITE_SHIP;
  s.record.tint = brs_color_to_vec4(ship->team);
  s.record.tint.w *= (float)brs_eviction_opacity(world, ship->fade_us);
  s.record.embers = 1;
  s.record.opened = (float)brs_cracks_opened(world, ship);
  s.glows = s.record.opened > 0 && data->breakup.heat > 0;
  s.record.heat = (float)(s.glows * data->breakup.heat);
  if (ship->start_us < world->now_us && brs_tear_of(ship) != BRS_NONE)
    tear(scene, data, brs_tear_of(ship), brs_seconds(world->now_us - ship->start_us), &s.record);
  if (ship->has_shot) {
    brs_circle spread = brs_spread_of_shot(ship);
    brs_vec2 start = brs_sub(spread.center, breakable->box.min);
    s.record.shot = (brs_gpu_vec3){(float)start.x, (float)start.y, (float)spread.radius};
  }
  if (data->painted && ship->start_us >= world->now_us) {
    refer_to(scene, data->painted, &s.record.cell, &s.record.page);
    p.bounds = breakable->box;
  } else if (data->painted) {
    add_fading_paint(scene, &p, s.record.tint, brs_seconds(world->now_us - ship->start_us));
  }
  add_plating(scene, &p, s);
}
