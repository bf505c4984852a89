// Plans the passes of a gathered scene. Sprites go straight to the host's target; effects gather as light on the
// canvases, and are then laid over it.
#include "scene/scene.h"

#include <float.h>

// Under the flash limit, fire that was clipped to white would dim to grey. With less exposure it keeps its hue.
#define DAMPED_EXPOSURE 0.15

#define BRIGHTEST_BLOOM 24 // above this, more light would only veil the picture
#define STOCK_BLOOM 0.11   // the share of the light that a bloom of 1 spreads

static brs_rect whole(const brs_scene *scene, brs_surface surface) {
  if (surface >= BRS_HOST)
    return scene->view.camera.viewport;
  return (brs_rect){0, 0, scene->sizes[surface].width, scene->sizes[surface].height};
}

// The side of one of its pixels, in screen space.
static double pixel_of(const brs_scene *scene, brs_surface surface) {
  return 2 * scene->view.screen.max.y / whole(scene, surface).height;
}

static brs_pass *add(brs_scene *scene, brs_action action, brs_batch batch) {
  const brs_view *view = &scene->view;
  brs_vec2 to_clip = {1 / view->screen.max.x, (view->camera.flip_y ? 1 : -1) / view->screen.max.y};
  brs_pass *pass = &scene->passes[scene->pass_count++];
  *pass = (brs_pass){
      .action = action,
      .batch = batch,
      .scissor = whole(scene, batch.target),
      .uniforms = {.to_clip = brs_to_vec2(to_clip),
                   .world_turn = brs_to_vec2(brs_mul(view->axes.x, 1 / view->camera.zoom)),
                   .first = batch.first,
                   .records = batch.records,
                   .quads = batch.quads,
                   .first_quad = batch.first_quad,
                   .pixel = (float)pixel_of(scene, batch.target),
                   .viewport = brs_to_vec2(brs_box_size(view->screen)),
                   .in_front = batch.is_in_front,
                   .gain = 1,
                   .kept = 1},
  };
  return pass;
}

static void clear(brs_scene *scene, brs_surface target) {
  add(scene, BRS_CLEAR, (brs_batch){.program = BRS_PROGRAM_CLEAR_SPLATS, .target = target});
}

static brs_pass *cover(brs_scene *scene, brs_program program, brs_surface source, brs_surface target) {
  brs_pass *pass = add(scene, BRS_COVER, (brs_batch){.program = program, .target = target});
  pass->source = source;
  return pass;
}

// Keeps the pass within `margin` of a box in screen space.
static brs_pass *confine(const brs_scene *scene, brs_pass *pass, brs_box box, double margin) {
  const brs_view *view = &scene->view;
  brs_rect all = pass->scissor;
  brs_vec2 size = brs_box_size(view->screen);
  double low = view->camera.flip_y ? box.min.y : -box.max.y, high = view->camera.flip_y ? box.max.y : -box.min.y;
  int left = (int)floor(all.width * brs_clamp(0.5 + (box.min.x - margin) / size.x, 0, 1));
  int right = (int)ceil(all.width * brs_clamp(0.5 + (box.max.x + margin) / size.x, 0, 1));
  int bottom = (int)floor(all.height * brs_clamp(0.5 + (low - margin) / size.y, 0, 1));
  int top = (int)ceil(all.height * brs_clamp(0.5 + (high + margin) / size.y, 0, 1));
  pass->scissor =
      (brs_rect){all.x + left, all.y + bottom, (int)brs_later(right - left, 0), (int)brs_later(top - bottom, 0)};
  return pass;
}

static brs_pass *cover_lit(brs_scene *scene, brs_program program, brs_surface source, brs_surface target,
                           double margin) {
  return confine(scene, cover(scene, program, source, target), scene->lit, margin);
}

void brs_plan_light_map(brs_scene *scene) {
  clear(scene, BRS_LIGHT_MAP);
  if (scene->lights.records > 0)
    add(scene, BRS_DRAW, scene->lights);
}

void brs_plan_sprites(brs_scene *scene, const brs_host_target *host, brs_sprite_level first, brs_sprite_level last) {
  for (brs_program program = 0; first == BRS_HULKS && scene->rehearsed_sprites >> program; program++)
    if (scene->rehearsed_sprites & brs_one_program(program))
      add(scene, BRS_DRAW, (brs_batch){program, BRS_HOST, .records = 1});
  for (brs_sprite_level level = first; level <= last; level++)
    if (scene->sprites[level].batch.quads > 0)
      add(scene, BRS_DRAW, scene->sprites[level].batch)->uniforms.decode = scene->settings.linear || host->encodes;
}

// ---- Layers

brs_layers brs_layers_in_use(const brs_scene *scene) {
  brs_layers layers = 0;
  for (int i = 0; i < scene->effect_count; i++)
    layers |= brs_one_layer(scene->effects[i].layer);
  return layers;
}

// Shards stand in front of the smoke of every layer from the ships' up to their own.
static brs_layers layers_of(const brs_batch *batch) {
  return brs_layer_range(batch->is_in_front ? BRS_BENEATH_SHIPS + 1 : batch->layer, batch->layer);
}

static void choose_batches(brs_scene *scene, brs_layers layers) {
  const brs_batch *taken = NULL;
  scene->chosen_count = 0;
  for (const brs_batch *batch = scene->effects; batch < scene->effects + scene->effect_count; batch++) {
    if (!(layers_of(batch) & layers))
      continue;
    if (batch->first_quad > 0 && taken && taken + 1 == batch) {
      scene->chosen[scene->chosen_count - 1].records += batch->records;
      scene->chosen[scene->chosen_count - 1].quads += batch->quads;
    } else {
      scene->chosen[scene->chosen_count++] = *batch;
    }
    taken = batch;
  }
}

// Each layer in use has an equal share of what the flash limit allows, so that any split of a frame keeps within it.
static float flash_share(const brs_scene *scene, brs_layers layers) {
  int all = 0, drawn = 0;
  for (brs_layers rest = brs_layers_in_use(scene); rest; rest >>= 1, layers >>= 1) {
    all += (int)(rest & 1);
    drawn += (int)(rest & layers & 1);
  }
  return all > 0 ? (float)drawn / (float)all : 1;
}

// ---- The canvases

// Which canvases have anything on them.
typedef struct painted {
  bool on[BRS_PAINT + 1];
} painted;

// A sprite is in the host's picture already, so here it hides light but never the host, and leaves alpha alone. One in
// front of the fire is thus as dark as the fire is thick.
static brs_blend blend_of(brs_program program) {
  return brs_draws_sprites(program) ? BRS_BLEND_KEEP_ALPHA : BRS_BLEND_OVER;
}

// From the first batch with paint on, all that covers is drawn again, to put the paint down or to hide it.
static bool fill_paint(brs_scene *scene, const brs_host_target *host) {
  bool has_begun = false;
  for (const brs_batch *batch = scene->chosen; batch < scene->chosen + scene->chosen_count; batch++) {
    if (batch->has_paint && !has_begun)
      clear(scene, BRS_PAINT);
    has_begun = has_begun || batch->has_paint;
    if (!has_begun || !(batch->covers || batch->is_in_front))
      continue;
    brs_batch again = *batch;
    again.target = BRS_PAINT;
    brs_pass *pass = add(scene, BRS_DRAW, again);
    pass->blend = BRS_BLEND_KEEP_ALPHA;
    pass->uniforms.paint = BRS_PAINT_ALONE;
    pass->uniforms.decode = host->encodes;
  }
  return has_begun;
}

static painted fill_canvases(brs_scene *scene, const brs_host_target *host, brs_layers layers, bool keeps_paint_apart) {
  painted done = {.on[BRS_PAINT] = keeps_paint_apart && fill_paint(scene, host)};
  for (brs_surface canvas = BRS_SHARP; canvas <= BRS_SPLATS; canvas++)
    for (const brs_batch *batch = scene->chosen; batch < scene->chosen + scene->chosen_count; batch++) {
      if (batch->target != canvas)
        continue;
      if (!done.on[canvas])
        clear(scene, canvas);
      done.on[canvas] = true;
      brs_pass *pass = add(scene, BRS_DRAW, *batch);
      pass->blend = blend_of(batch->program);
      pass->uniforms.paint = done.on[BRS_PAINT] ? BRS_PAINT_LEFT_OUT : BRS_PAINT_AS_LIGHT;
      if (!(brs_one_layer(batch->layer) & layers)) // shards that only hide these layers, and shine with their own
        pass->uniforms.paint = BRS_PAINT_ALONE;
    }
  return done;
}

// ---- Bloom: a pyramid of blurs

// It follows from a level's height and not from its place, so that the glow has the same shape at any resolution.
static float bloom_weight(const brs_scene *scene, brs_surface level) {
  const double octaves = 4.2; // about what the weights add up to
  int height = scene->sizes[level].height;
  return (float)(brs_smoothstep(BRS_LOWEST_BLOOM, 2 * BRS_LOWEST_BLOOM, height) * brs_smoothstep(360, 120, height) /
                 octaves);
}

// `reach` is in texels of the target. Bloom hides nothing, so it leaves no alpha.
static void blur(const brs_scene *scene, brs_pass *pass, double reach, float gain, float kept) {
  brs_size size = scene->sizes[pass->batch.target];
  pass->blend = kept > 0 || pass->batch.target == BRS_BLOOM ? BRS_BLEND_NO_ALPHA : BRS_REPLACE;
  pass->uniforms.blur_reach = brs_to_vec2((brs_vec2){reach / size.width, reach / size.height});
  pass->uniforms.gain = gain;
  pass->uniforms.kept = kept;
  pass->uniforms.brightest = FLT_MAX;
}

// Blurs the two canvases into BRS_BLOOM. Returns how far that spreads light, in screen space.
static double plan_bloom(brs_scene *scene, brs_surface sharp, brs_surface soft) {
  const double widest = 4.5; // in texels of the last level, over all the steps down and up
  double pixel = pixel_of(scene, BRS_BLOOM);
  brs_surface last = BRS_BLOOM;
  while (last + 1 < BRS_HOST && scene->sizes[last + 1].height > 0)
    last++;

  clear(scene, BRS_BLOOM);
  brs_pass *gather =
      cover_lit(scene, soft == BRS_BLANK ? BRS_PROGRAM_BLUR : BRS_PROGRAM_GATHER, sharp, BRS_BLOOM, 2 * pixel);
  gather->second_source = soft;
  blur(scene, gather, 1 / pixel, (float)(STOCK_BLOOM * scene->settings.bloom), 0);
  gather->uniforms.brightest = BRIGHTEST_BLOOM;
  for (brs_surface level = BRS_BLOOM + 1; level <= last; level++)
    blur(scene, cover(scene, BRS_PROGRAM_BLUR, level - 1, level), 0.4, level == last ? bloom_weight(scene, last) : 1,
         0);
  for (brs_surface level = last - 1; level >= BRS_BLOOM; level--)
    blur(scene, cover(scene, BRS_PROGRAM_BLUR, level + 1, level), 1.1, 1, bloom_weight(scene, level));
  return widest * pixel_of(scene, last);
}

// ---- Onto the host's target

static void copy_host(brs_scene *scene, brs_surface copy) {
  add(scene, BRS_COPY, (brs_batch){.target = copy});
}

static void refract(brs_scene *scene, const brs_host_target *host) {
  brs_rect viewport = scene->view.camera.viewport;
  if (!host->has_texture)
    copy_host(scene, BRS_HOST_COPY);
  brs_pass *pass = cover(scene, BRS_PROGRAM_REFRACT, host->has_texture ? BRS_HOST_TEXTURE : BRS_HOST_COPY, BRS_HOST);
  pass->second_source = BRS_BENDING;
  pass->blend = BRS_REPLACE;
  pass->uniforms.corner = host->has_texture ? (brs_gpu_vec2){0, 0} : brs_to_vec2((brs_vec2){viewport.x, viewport.y});
  pass->uniforms.encode = host->is_srgb && !host->encodes;
  confine(scene, pass, scene->bent, 0);
}

// Returns where the soft canvas is now. Refraction is done with its own by then.
static brs_surface soften(brs_scene *scene, painted done) {
  const double reach = 0.28; // texels
  if (!done.on[BRS_SOFT] || scene->settings.quality != BRS_QUALITY_LOW)
    return BRS_SOFT;
  clear(scene, BRS_BENDING);
  blur(scene, cover_lit(scene, BRS_PROGRAM_SOFTEN, BRS_SOFT, BRS_BENDING, 0), reach, 1, 0);
  return BRS_BENDING;
}

// Plain linear light adds up in the host's target as well as anywhere, so each canvas can go straight there.
static void overlay_each(brs_scene *scene, painted done) {
  brs_surface order[] = {scene->ordered, scene->ordered == BRS_SHARP ? BRS_SOFT : BRS_SHARP, BRS_SPLATS};
  brs_surface soft = soften(scene, done);
  for (int i = 0; i < BRS_COUNT(order); i++) {
    brs_program program = order[i] == BRS_SPLATS ? BRS_PROGRAM_RESOLVE_SPLATS
                          : order[i] == BRS_SOFT ? BRS_PROGRAM_MAGNIFY
                                                 : BRS_PROGRAM_OVERLAY;
    if (done.on[order[i]])
      cover_lit(scene, program, order[i] == BRS_SOFT ? soft : order[i], BRS_HOST, 0)->uniforms.gain =
          scene->settings.exposure;
  }
}

// `damping` is the flash limit's, when it has no copy of the host's picture to work with.
static void composite(brs_scene *scene, const brs_host_target *host, painted done, double damping) {
  const brs_render_settings *settings = &scene->settings;
  brs_surface sharp = done.on[BRS_SHARP] || done.on[BRS_SPLATS] ? BRS_SHARP : BRS_BLANK;
  brs_surface soft = done.on[BRS_SOFT] ? soften(scene, done) : BRS_BLANK;
  if (done.on[BRS_SPLATS] && !done.on[BRS_SHARP])
    clear(scene, BRS_SHARP);
  if (done.on[BRS_SPLATS])
    cover_lit(scene, BRS_PROGRAM_RESOLVE_SPLATS, BRS_SPLATS, BRS_SHARP, 0);

  // The bloom joins the soft canvas, which leaves two pictures to read for each of the host's pixels.
  double margin = settings->bloom > 0 ? plan_bloom(scene, sharp, soft) : 0;
  if (settings->bloom > 0 && done.on[BRS_SOFT])
    cover_lit(scene, BRS_PROGRAM_MAGNIFY, BRS_BLOOM, soft, margin);
  else if (settings->bloom > 0)
    soft = BRS_BLOOM;

  brs_pass *pass = cover_lit(scene, BRS_PROGRAM_COMPOSITE, sharp, BRS_HOST, margin);
  pass->second_source = soft;
  pass->uniforms.gain = settings->exposure * (float)pow(DAMPED_EXPOSURE, scene->damping);
  pass->uniforms.tone = !settings->linear;
  pass->uniforms.decode = host->encodes;
  pass->uniforms.damping = (float)damping;
}

// Takes the host's picture back towards what it was before the effects.
static void limit_flashes(brs_scene *scene, const brs_host_target *host) {
  copy_host(scene, BRS_HOST_COPY);
  brs_pass *pass = cover(scene, BRS_PROGRAM_LIMIT, BRS_HOST_BEFORE, BRS_HOST);
  pass->second_source = BRS_HOST_COPY;
  pass->blend = BRS_REPLACE;
  pass->uniforms.damping = (float)scene->damping;
  pass->uniforms.decode = !scene->settings.linear && !host->is_srgb;
  pass->uniforms.encode = host->is_srgb ? !host->encodes : !scene->settings.linear;
}

void brs_plan_effects(brs_scene *scene, const brs_host_target *host, brs_layers layers) {
  int first_pass = scene->pass_count;
  choose_batches(scene, layers);
  bool limits = scene->damping > 0 && host->can_copy, dims = scene->damping > 0 && !limits;
  painted done = fill_canvases(scene, host, layers, !scene->settings.linear && !dims);
  if (limits)
    copy_host(scene, BRS_HOST_BEFORE);
  if (done.on[BRS_BENDING] && (host->has_texture || host->can_copy) && !dims)
    refract(scene, host);
  if (scene->settings.linear && scene->settings.bloom == 0 && !dims)
    overlay_each(scene, done);
  else if (done.on[BRS_SHARP] || done.on[BRS_SOFT] || done.on[BRS_SPLATS])
    composite(scene, host, done, dims ? scene->damping : 0);
  if (done.on[BRS_PAINT])
    cover_lit(scene, BRS_PROGRAM_OVERLAY, BRS_PAINT, BRS_HOST, 0);
  if (limits)
    limit_flashes(scene, host);
  float share = flash_share(scene, layers);
  for (int i = first_pass; i < scene->pass_count; i++)
    scene->passes[i].uniforms.flash_share = share;
}
