// Lights, glares and the rings of shockwaves, as the records of the shaders with those names.
#include "scene/color.h"
#include "scene/scene.h"
#include "world/front.h"
#include "world/inputs.h"

#define GLARE_FLICKER_RATE 28.0 // changes a second
#define LIGHT_FLICKER_RATE 9.0
#define RING_REACH 3.0    // in widths ahead of the front
#define RING_BAND 9.0     // in widths
#define THINNEST_RING 3.0 // pixels
#define THINNEST_LENS 2.5 // pixels; a far ring that is thinner bends nothing

// A bare blast has no ring to show, but it bends what is behind it.
static const brs_shockwave bare_blast = {.width = 8, .refraction = 1};

static brs_gpu_vec3 light_from(brs_color color, double gain) {
  brs_color light = brs_light_of(color, gain * color.a);
  return (brs_gpu_vec3){light.r, light.g, light.b};
}

// A glare or a light, which rides on its source.
typedef struct flare {
  brs_vec2 position;
  double zoom, age;
  brs_color tint;
} flare;

static flare flare_of(const brs_scene *scene, const brs_emission *emission, const brs_followed *followed) {
  const brs_world *world = scene->world;
  const brs_source *source = brs_source_at(world, emission->source);
  brs_frame offset =
      brs_frame_compose(brs_source_offset(world, source), brs_frame_compose(emission->frame, followed->frame));
  brs_frame frame = brs_frame_on(brs_source_pose(world, source), offset);
  flare found = {brs_on_screen(&scene->view, frame.origin), frame.scale * scene->view.camera.zoom,
                 brs_seconds(world->now_us - emission->start_us),
                 brs_color_mul(brs_color_mul(emission->tint, followed->tint), source->tint)};
  found.tint.a *= (float)(brs_emission_opacity(world, emission) * brs_flash_allowance(scene));
  return found;
}

static void add_light(brs_scene *scene, brs_batch *batch, const brs_emission *emission, const brs_step *step,
                      flare at) {
  const brs_light *light = step->light;
  double gain =
      light->brightness * brs_curve_at(&light->curve, 1000 * at.age / light->life_ms) *
      brs_flicker(emission->seed, at.age * LIGHT_FLICKER_RATE, scene->settings.reduced_flash ? 0 : light->flicker);
  brs_light_record record = {
      .color = light_from(brs_color_mul(brs_recolored(scene, light->color, emission->ramp), at.tint), gain),
      .radius = (float)(light->radius * at.zoom),
      .position = brs_to_vec2(at.position)};
  double radius = light->radius * at.zoom;
  double coarseness = (double)scene->sizes[BRS_SHARP].height / scene->sizes[BRS_LIGHT_MAP].height;
  if (!brs_may_show(&scene->view, at.position, radius))
    return;
  brs_extend_batch(scene, batch, &record, sizeof record, 1);
  brs_bill(&scene->budget, 1, brs_clipped(&scene->budget, 4 * radius * radius) / (coarseness * coarseness), 0);
}

static void add_glare(brs_scene *scene, brs_batch *batch, const brs_emission *emission, const brs_step *step,
                      flare at) {
  const brs_glare *glare = step->glare;
  double radius = glare->size * at.zoom, reach = glare->streak > 0 ? BRS_STREAK_LENGTH * radius : radius;
  double gain = glare->brightness * brs_curve_at(&glare->curve, 1000 * at.age / glare->life_ms);
  double depth = scene->settings.reduced_flash ? 0 : glare->flicker;
  brs_glare_record record = {
      .color = light_from(brs_color_mul(brs_recolored(scene, glare->color, emission->ramp), at.tint), gain),
      .radius = (float)radius,
      .position = brs_to_vec2(at.position),
      .flicker = (float)brs_flicker(emission->seed, at.age * GLARE_FLICKER_RATE, depth),
      .rays = (float)glare->rays,
      .streak = (float)glare->streak,
      .noise_place = (float)(BRS_NOISE_CELLS * brs_random(~emission->seed, 0) + 1.5 * glare->flicker * at.age),
  };
  if (!brs_may_show(&scene->view, at.position, reach))
    return;
  brs_extend_batch(scene, batch, &record, sizeof record, 2);
  brs_bill_area(scene, 4 * radius * radius);
  brs_include(&scene->lit, at.position, reach);
}

typedef void flare_writer(brs_scene *scene, brs_batch *batch, const brs_emission *emission, const brs_step *step,
                          flare at);

// Takes those on the batch's layer, and returns the layers of all. Lights are on none, so their batch takes each.
static brs_layers gather(brs_scene *scene, brs_batch *batch, brs_section kind, flare_writer *add) {
  brs_layers layers = 0;
  for (int i = 0; i < scene->shining_count; i++) {
    const brs_emission *emission = scene->shining[i];
    const brs_step *step = brs_find_step(emission->effect, emission->step, kind);
    if (!step)
      continue;
    const brs_source *source = brs_source_at(scene->world, emission->source);
    int layer = kind == BRS_SECTION_LIGHT ? batch->layer : brs_layer_of(source, BRS_HIGHEST_LAYER);
    layers |= brs_one_layer(layer);
    if (layer != batch->layer || !brs_admit_step(scene, emission->effect, step, emission->source, emission->serial))
      continue;
    brs_followed followed;
    step = brs_follow_inputs(source, NULL, emission->effect->script, step, &followed);
    add(scene, batch, emission, step, flare_of(scene, emission, &followed));
  }
  return layers;
}

static brs_layers gather_glares(brs_scene *scene, brs_batch *batch) {
  return gather(scene, batch, BRS_SECTION_GLARE, add_glare);
}

// An instance that fades out stops bending too.
static double bending_share(const brs_front *front) {
  return brs_has_style(&front->style) ? brs_min(front->style.instance_tint.a, 1) : 1;
}

static void add_ring(brs_scene *scene, brs_batch *batch, const brs_front *front) {
  const brs_step *step = brs_find_step(front->effect, front->step, BRS_SECTION_SHOCKWAVE);
  const brs_shockwave *look = step ? step->shockwave : &bare_blast;
  bool bends = batch->target == BRS_BENDING;
  double zoom = scene->view.camera.zoom * brs_styled_growth(&front->style);
  double radius = brs_front_radius(front, scene->world->now_us);
  double refraction = look->refraction * brs_detail_left(look->width * front->scale * zoom, THINNEST_LENS,
                                                         zoom * brs_max(front->scale, 1));
  if (radius * zoom <= 0 || (bends ? refraction : look->brightness) == 0)
    return;
  if (!(step ? brs_admit_step(scene, front->effect, step, brs_source_find(scene->world, front->owner), front->serial)
             : brs_admit(&scene->budget, BRS_SPRITE_LEVELS, "blasts", front->serial, false)))
    return;
  double pixel = batch->target == BRS_SOFT ? brs_softness(scene->settings.quality) : 1;
  double progress = radius / front->reach, left = 1 - progress, risen = brs_smoothstep(0, 0.12, progress);
  double width = look->width * front->scale * zoom * (0.6 + 0.8 * progress);
  double drawn_width = brs_max(width, THINNEST_RING * pixel), reach = radius * zoom + RING_REACH * drawn_width;
  double gain = look->brightness * risen * left * sqrt(left) * width / drawn_width * brs_flash_allowance(scene);
  brs_vec2 position = brs_on_screen(&scene->view, front->position);
  brs_vec2 axis = brs_quick_direction(look->tilt > 0 ? (brs_random(~front->seed, 1) - 0.5) * BRS_PI / 2 : 0);
  double squash = bends ? 1 : cos(look->tilt * BRS_DEGREE);
  brs_ring_record record = {
      .axes = brs_axes_to_mat2((brs_axes){axis, brs_mul((brs_vec2){-axis.y, axis.x}, squash)}),
      .sheet = bends ? 0 : (float)look->sheet,
      .progress = (float)progress,
      .color = light_from(
          brs_color_mul(brs_recolored(scene, look->color, front->ramp), brs_styled_tint(&front->style, front->tint)),
          gain),
      .radius = (float)(radius * zoom),
      .position = brs_to_vec2(position),
      .width = (float)drawn_width,
      .bending = (float)(refraction * risen * sqrt(left) * width / drawn_width * bending_share(front)),
      .noise_place = (float)(BRS_NOISE_CELLS * brs_random(~front->seed, 0) + 0.4 * progress),
  };
  if (!brs_may_show(&scene->view, position, reach))
    return;
  brs_extend_batch(scene, batch, &record, sizeof record, BRS_QUADS_PER_INSTANCE);
  brs_bill_area(scene, BRS_TAU * reach * (RING_BAND * drawn_width + record.sheet * record.radius));
  brs_include(bends ? &scene->bent : &scene->lit, position, reach);
}

static brs_layers gather_rings(brs_scene *scene, brs_batch *batch) {
  const brs_world *world = scene->world;
  brs_layers layers = 0;
  BRS_EACH_IN_QUEUE (index, world->fronts, BRS_SPREADING) {
    const brs_front *front = brs_front_at(world, index);
    int owner = brs_source_find(world, front->owner);
    int layer = owner == BRS_NONE ? BRS_HIGHEST_LAYER : brs_layer_of(brs_source_at(world, owner), BRS_HIGHEST_LAYER);
    layers |= brs_one_layer(layer);
    if (layer == batch->layer)
      add_ring(scene, batch, front);
  }
  return layers;
}

// They are on the highest layer, but for those of an instance that the host has put on another.
static void queue_by_layer(brs_scene *scene, brs_program program, brs_surface canvas,
                           brs_layers (*gather_layer)(brs_scene *, brs_batch *)) {
  brs_layers layers = brs_one_layer(BRS_HIGHEST_LAYER);
  for (int layer = BRS_HIGHEST_LAYER; layer >= BRS_LOWEST_LAYER; layer--) {
    if (!(layers & brs_one_layer(layer)))
      continue;
    brs_batch batch = brs_begin_batch(scene, program, canvas);
    batch.layer = layer;
    layers = gather_layer(scene, &batch);
    brs_queue_batch(scene, batch);
  }
}

void brs_gather_flares(brs_scene *scene) {
  brs_surface canvas = scene->settings.quality == BRS_QUALITY_HIGH ? BRS_SHARP : BRS_SOFT;
  scene->lights = brs_begin_batch(scene, BRS_PROGRAM_LIGHTS, BRS_LIGHT_MAP);
  gather(scene, &scene->lights, BRS_SECTION_LIGHT, add_light);
  queue_by_layer(scene, BRS_PROGRAM_GLARES, canvas, gather_glares);
  queue_by_layer(scene, BRS_PROGRAM_RINGS, canvas, gather_rings);
  if (scene->settings.refraction)
    queue_by_layer(scene, BRS_PROGRAM_BENDING_RINGS, BRS_BENDING, gather_rings);
}
