// Turns emissions into runs of particles: the span records of shaders/particle.glsl, for those that the camera may see.
#include "assets/script/measure.h"
#include "scene/color.h"
#include "scene/scene.h"
#include "world/births.h"

#define LARGEST_SPLAT 8 // pixels
#define SOFT_PIXELS 7   // across a glow on the soft canvas, for it to lose nothing there

// Particles far smaller than a pixel are drawn as fewer and brighter ones, but never fewer than a crowd.
#define FINEST_DETAIL 0.3 // pixels
#define CROWD 24

// What the emitters of one emission share.
typedef struct emission_view {
  const brs_emission *emission;
  const brs_source *source;
  const brs_step *root;
  brs_frame offset; // of its axes on the path
  brs_color tint;
  const brs_ramp *ramp;
  int hull_points;
  brs_frame hull; // within its axes
  double hull_reach;
} emission_view;

static void find_hull(const brs_scene *scene, emission_view *family) {
  const brs_hull *hull = family->source->hull;
  brs_frame on_path = brs_frame_compose(family->source->base, brs_hull_place(scene->world, hull));
  double angle = on_path.angle - family->offset.angle;
  family->hull_points = brs_hull_script_info(&scene->catalog, hull)->hull_points;
  family->hull = (brs_frame){brs_frame_locate(family->offset, on_path.origin), family->offset.mirrored ? -angle : angle,
                             on_path.scale / family->offset.scale, on_path.mirrored != family->offset.mirrored};
  const brs_footprint *whole = &hull->data->breakables.items[0].whole;
  family->hull_reach =
      brs_length(family->hull.origin) + (brs_length(whole->center) + whole->radius) * family->hull.scale;
}

static brs_gpu_vec4 tint_of(const emission_view *family, const brs_step *step) {
  brs_color tint = step == family->root ? family->tint : brs_color_mul(family->tint, step->tint),
            team = family->source->team;
  double share = step->emitter->team_tint;
  tint = brs_color_mul(tint, (brs_color){(float)brs_lerp(1, team.r, share), (float)brs_lerp(1, team.g, share),
                                         (float)brs_lerp(1, team.b, share), 1});
  return brs_color_to_vec4(brs_light_of(tint, 1));
}

// How many times its own scale the widest of a lineage spreads a hull's shape.
static double hull_spread(const brs_script *script, const brs_step *step) {
  double spread = 0;
  for (;; step = &script->steps[step->emitter->parent]) {
    bool is_root = step->emitter->parent < 0;
    if (brs_is_on_hull(step->emitter))
      spread += is_root ? 1 : brs_curve_peak(&step->emitter->taper);
    if (is_root)
      return spread;
  }
}

static int detail_for(const emission_view *family, const brs_step *step, const brs_emitter_info *info, double zoom) {
  const brs_emitter *emitter = step->emitter;
  if (step != family->root || info->next >= 0 || !info->is_additive || emitter->clusters > 0)
    return 1;
  double alive = emitter->rate > 0 ? emitter->rate * info->life_ms / 1000 : emitter->count;
  int detail = 1;
  while (info->largest * zoom * detail < FINEST_DETAIL && alive / (2 * detail) >= CROWD)
    detail *= 2;
  return detail;
}

static brs_surface canvas_for(const brs_scene *scene, const brs_emitter *emitter, const brs_emitter_info *info,
                              double zoom) {
  brs_quality quality = scene->settings.quality;
  if (info->needs & BRS_NEEDS_SHIMMER)
    return BRS_BENDING;
  if (info->needs & (BRS_NEEDS_CLOUDS | BRS_NEEDS_BOOKS))
    return quality == BRS_QUALITY_HIGH ? BRS_SHARP : BRS_SOFT;
  if (emitter->ribbon_ms > 0)
    return BRS_SHARP;
  if (!emitter->texture && emitter->look == BRS_LOOK_GLOW && info->least * zoom >= SOFT_PIXELS * brs_softness(quality))
    return BRS_SOFT;
  return info->largest * zoom <= LARGEST_SPLAT ? BRS_SPLATS : BRS_SHARP;
}

static void add_run(brs_scene *scene, const emission_view *family, const brs_step *step, const brs_emitter_info *info,
                    const brs_span *span) {
  const brs_view *view = &scene->view;
  const brs_script *script = family->emission->effect->script;
  brs_motion motion = span->motion;
  if (family->root->emitter->space == BRS_SPACE_LOCAL) {
    brs_pose now = brs_source_pose(scene->world, family->source);
    motion.pose = (brs_pose){.position = now.position, .angle = now.angle};
  }
  brs_axes path = brs_axes_on_screen(view, (brs_frame){.angle = motion.pose.angle, .scale = 1});
  brs_vec2 position = brs_on_screen(view, motion.pose.position), arm = brs_apply(path, family->offset.origin);
  brs_vec2 velocity = brs_apply(view->axes, motion.pose.velocity), center = brs_add(position, arm);
  double age = brs_seconds(scene->world->now_us - motion.start_us), zoom = family->offset.scale * view->camera.zoom;
  double spin = view->is_mirrored ? -motion.pose.spin : motion.pose.spin, inherit = family->root->emitter->inherit;

  const double thinnest = 2.0 * brs_softness(scene->settings.quality); // no quad is narrower than a few pixels
  double carried = (brs_length(velocity) + fabs(spin) * brs_length(arm)) * age * brs_max(fabs(inherit), 1);
  double spread = brs_particle_reach(script, step, 1000 * age) + family->hull_reach * hull_spread(script, step);
  double radius = carried + spread * zoom + thinnest, shoved = 0;
  brs_gpu_ivec4 fronts = {{-1, -1, -1, -1}};
  if (step->emitter->shove > 0)
    fronts = brs_strongest_fronts(scene, center, radius, age, &shoved);
  radius += shoved * step->emitter->shove;
  if (!brs_may_show(view, center, radius) || !brs_reserve_runs(scene, scene->run_count + 1))
    return;
  brs_include(info->needs & BRS_NEEDS_SHIMMER ? &scene->bent : &scene->lit, center, radius);

  scene->runs[scene->run_count++] = (brs_particle_run){
      .record = {.seed = family->emission->seed,
                 .emitter = info->texel,
                 .burst = span->burst,
                 .phase = span->phase,
                 .family_quads = info->quads,
                 .period = (float)span->period,
                 .spacing = (float)span->spacing,
                 .age = (float)span->age,
                 .motion_age = (float)age,
                 .position = brs_to_vec2(position),
                 .velocity = brs_to_vec2(velocity),
                 .arm = brs_to_vec2(arm),
                 .spin = (float)spin,
                 .slowing = (float)motion.slowing,
                 .axes = brs_axes_to_mat2(brs_chain(path, brs_axes_of(family->offset))),
                 .tint = tint_of(family, step),
                 .hull_axes = brs_axes_to_mat2(brs_axes_of(family->hull)),
                 .hull_origin = brs_to_vec2(family->hull.origin),
                 .inherit = (float)inherit,
                 .hull_points = family->hull_points,
                 .fronts = fronts,
                 .ramp_row = family->ramp ? family->ramp->row : 0},
      .first = span->first,
      .count = span->count,
      .info = info,
      .needs = family->ramp && info->needs & BRS_NEEDS_GLOWS ? info->needs | BRS_NEEDS_DOTS : info->needs,
      .layer = (int)step->emitter->layer,
      .detail = detail_for(family, step, info, zoom),
      .canvas = canvas_for(scene, step->emitter, info, zoom),
  };
}

static bool is_wanted(const brs_scene *scene, const brs_emitter_info *info) {
  if (info->needs & BRS_NEEDS_SHIMMER)
    return scene->settings.refraction && scene->settings.quality != BRS_QUALITY_LOW;
  return info->needs != 0;
}

static void add_emission(brs_scene *scene, const brs_emission *emission) {
  const brs_world *world = scene->world;
  const brs_source *source = brs_source_at(world, emission->source);
  const brs_script *script = emission->effect->script;
  const brs_emitter_info *infos = brs_emitter_infos(&scene->catalog, emission->effect);
  emission_view family = {
      .emission = emission,
      .source = source,
      .root = brs_find_step(emission->effect, emission->step, BRS_SECTION_EMITTER),
      .offset = brs_frame_compose(brs_source_offset(world, source), emission->frame),
      .tint = brs_color_mul(emission->tint, source->tint),
      .ramp = brs_find_ramp(&scene->catalog, emission->ramp),
      .hull_points = -1,
  };
  family.tint.a *= (float)brs_emission_opacity(world, emission);
  for (int i = (int)(family.root - script->steps); i >= 0; i = infos[i].next) {
    if (!is_wanted(scene, &infos[i]))
      continue;
    if (source->hull && family.hull_points < 0 && hull_spread(script, &script->steps[i]) > 0)
      find_hull(scene, &family);
    brs_span_cursor cursor = brs_spans_of(world, emission, family.root, infos[i].life_ms);
    for (brs_span span; brs_next_span(&cursor, &span);)
      add_run(scene, &family, &script->steps[i], &infos[i], &span);
  }
}

void brs_gather_particles(brs_scene *scene) {
  const brs_world *world = scene->world;
  int count = 0;
  scene->run_count = 0;
  if (!brs_reserve_order(scene, brs_pool_count(&world->emissions)))
    return;
  for (int queue = BRS_FADING_EMISSIONS; queue >= BRS_EMISSIONS; queue--)
    BRS_EACH_IN_QUEUE (index, world->emissions, queue) {
      const brs_emission *emission = brs_emission_at(world, index);
      const brs_step *root = brs_find_step(emission->effect, emission->step, BRS_SECTION_EMITTER);
      if (root && root->emitter->parent < 0)
        scene->order[count++] = (brs_sort_item){(uint64_t)(emission->start_us + BRS_LATEST_US), index};
    }
  brs_sort(scene->order, count);
  for (int i = 0; i < count; i++)
    add_emission(scene, brs_emission_at(world, scene->order[i].index));
}
