// Turns emissions into runs of particles: the span records of shaders/particle.glsl, for those that the camera may see.
#include "assets/art/book.h"
#include "assets/script/measure.h"
#include "scene/color.h"
#include "scene/lineage.h"
#include "world/births.h"
#include "world/surfaces.h"

#define LARGEST_SPLAT 8  // pixels
#define LEAST_SHIMMER 64 // pixels; a far one that is smaller would bend the picture by about one
#define SOFT_PIXELS 7    // across a glow on the soft canvas, for it to lose nothing there

// Particles far smaller than a pixel are drawn as fewer and brighter ones, but never fewer than a crowd.
#define FINEST_DETAIL 0.45 // pixels
#define CROWD 12
#define MOST_DETAIL 1e6
#define FINEST_WISP 16.0 // pixels; narrower ones along a trail are drawn as fewer and thicker ones

// One emitter of an emission, as its source was set when some of its particles were born.
typedef struct emitter_view {
  const brs_emission *emission;
  const brs_source *source;
  const brs_emitter_info *info;
  const brs_ramp *ramp;
  brs_lineage lineage;
  brs_frame offset; // of its axes on the path
  int hull_points;
  brs_frame hull; // within its axes
  double hull_reach;
} emitter_view;

static brs_gpu_vec4 tint_of(const brs_scene *scene, const emitter_view *from) {
  const brs_step *step = from->lineage.step;
  brs_color tint = brs_color_mul(brs_color_mul(from->emission->tint, from->source->tint), from->lineage.tint);
  brs_color team = from->source->team;
  double share = step->emitter->team_tint;
  tint.a *= (float)brs_emission_opacity(scene->world, from->emission);
  tint = step == from->lineage.root ? tint : brs_color_mul(tint, step->tint);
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

static void find_hull(const brs_scene *scene, emitter_view *from, brs_frame base) {
  const brs_hull *hull = from->source->hull;
  double spread = hull ? hull_spread(from->lineage.script, from->lineage.step) : 0;
  from->hull_points = -1;
  from->hull = (brs_frame){0};
  from->hull_reach = 0;
  if (!hull || spread == 0)
    return;
  brs_frame on_path = brs_frame_compose(base, brs_hull_place(scene->world, hull));
  double angle = on_path.angle - from->offset.angle;
  from->hull_points = brs_hull_script_info(&scene->catalog, hull)->hull_points;
  from->hull = (brs_frame){brs_frame_locate(from->offset, on_path.origin), from->offset.mirrored ? -angle : angle,
                           on_path.scale / from->offset.scale, on_path.mirrored != from->offset.mirrored};
  const brs_footprint *whole = &hull->data->breakables.items[0].whole;
  from->hull_reach =
      spread * (brs_length(from->hull.origin) + (brs_length(whole->center) + whole->radius) * from->hull.scale);
}

// Local particles keep the inputs that they were born with, but go where their source is now.
static void look_before(const brs_scene *scene, emitter_view *from, int step_index, const brs_change *change) {
  brs_trace_lineage(&from->lineage, from->emission->effect, step_index, from->source, change);
  const brs_change *placed = from->lineage.root->emitter->space == BRS_SPACE_LOCAL ? NULL : change;
  from->offset = brs_frame_compose(brs_offset_before(scene->world, from->source, placed), from->emission->frame);
  if (from->lineage.root->follower_count > 0)
    from->offset = brs_frame_compose(from->offset, from->lineage.frame);
  find_hull(scene, from, brs_base_before(from->source, placed));
}

static double fineness_of(const brs_emitter_info *info, double zoom) {
  double ratio = FINEST_DETAIL / (info->width * zoom);
  return info->is_additive ? brs_min(ratio * ratio, MOST_DETAIL) : 1;
}

// Those that the next stride leaves out fade on the way to it, so that a zoom changes nothing at once. Returns how many
// families each one that is drawn stands for.
static double thin_families(brs_particle_run *run, double zoom) {
  double crowding = brs_max(brs_min(fineness_of(run->info, zoom), run->info->alive / CROWD), 1);
  int step = run->info->thinning;
  for (run->detail = 1; run->detail * step <= crowding;)
    run->detail *= step;
  run->record.fading = (float)((crowding / run->detail - 1) / (step - 1));
  return crowding;
}

// Likewise for the children of each parent. Wisps must still overlap along their trail.
static void thin_children(brs_particle_run *run, const brs_emitter *emitter, double zoom, double family_crowding) {
  const brs_emitter_info *info = run->info;
  int all = emitter->parent < 0 ? 1 : (int)emitter->count, stride = 1;
  double crowding = brs_min(fineness_of(info, zoom), info->alive * info->particles / CROWD) / family_crowding;
  if (info->needs & BRS_NEEDS_CLOUDS)
    crowding = info->spacing > 0 ? brs_min(FINEST_WISP / (info->width * zoom), info->length / info->spacing) : 1;
  crowding = emitter->clusters > 0 ? 1 : brs_max(brs_min(crowding, all / 2.0), 1);
  while (2 * stride <= crowding)
    stride *= 2;
  int drawn = (all + stride - 1) / stride, lasting = (drawn + 1) / 2;
  double fading = crowding / stride - 1, weight = (double)all / drawn;
  run->record.children = (uint32_t)drawn;
  run->record.child_stride = (uint32_t)stride;
  run->record.child_weights =
      brs_to_vec2((brs_vec2){brs_lerp(weight, (double)all / lasting, fading), weight * (1 - fading)});
  run->record.family_quads = (uint32_t)(stride > 1 ? info->quads / all * drawn : info->quads);
  run->particles = stride > 1 ? info->particles / all * drawn : info->particles;
}

// Of a run whose reach is wider than the screen, only a part is likely to be on it. That is trusted only so far.
// Small particles cost by their number alone.
static void bill(brs_scene *scene, brs_particle_run *run, double zoom, double radius) {
  const double least_share = 1.0 / 16;
  brs_frame_budget *budget = &scene->budget;
  const brs_emitter_info *info = run->info;
  double area = (info->width * zoom + 1) * (info->length * zoom + 1);
  area = brs_clipped(budget, brs_max(area - LARGEST_SPLAT * LARGEST_SPLAT, 0));
  double share =
      brs_clamp((budget->screen + info->width * zoom * info->length * zoom) / (radius * radius), least_share, 1);
  double quads = (double)run->count * run->record.family_quads / run->detail * budget->current->thinned;
  run->thinning = run->detail / budget->current->thinned;
  brs_bill(budget, 1 + brs_max(run->record.surface_count, 0), quads * area * share, quads);
}

static brs_surface canvas_for(const brs_scene *scene, const brs_step *step, const brs_emitter_info *info, double zoom) {
  const brs_emitter *emitter = step->emitter;
  brs_quality quality = scene->settings.quality;
  double least = step->follower_count > 0 ? brs_least_width(emitter) : info->least;
  if (info->needs & BRS_NEEDS_SHIMMER)
    return BRS_BENDING;
  if (info->needs & (BRS_NEEDS_CLOUDS | BRS_NEEDS_BOOKS))
    return quality == BRS_QUALITY_HIGH ? BRS_SHARP : BRS_SOFT;
  if (emitter->ribbon_ms > 0)
    return BRS_SHARP;
  if (!emitter->texture && emitter->look == BRS_LOOK_GLOW && least * zoom >= SOFT_PIXELS * brs_softness(quality))
    return BRS_SOFT;
  return info->largest * zoom <= LARGEST_SPLAT ? BRS_SPLATS : BRS_SHARP;
}

// How far from where the span starts its particles can be, in world units, `age` seconds after that.
static double reach_of(const emitter_view *from, brs_pose pose, double age) {
  const brs_lineage *lineage = &from->lineage;
  const brs_emitter *root = lineage->root->emitter;
  double carried = (brs_length(pose.velocity) + fabs(pose.spin) * brs_length(from->offset.origin)) * age *
                   brs_max(fabs(root->inherit), 1);
  if (root->family_collides) // what the root inherits is part of its launch, and so of its streak and its children's
    carried *= 2 + fabs(lineage->step->emitter->inherit);
  return carried +
         (brs_particle_reach(lineage->script, lineage->step, 1000 * age) + from->hull_reach) * from->offset.scale;
}

static int send_surfaces(brs_scene *scene, const brs_near_surfaces *near) {
  int first = scene->table.count;
  for (const brs_capsule *shape = near->items; shape < near->items + near->count; shape++) {
    brs_surface_record record = {brs_to_vec2(brs_on_screen(&scene->view, shape->from)),
                                 brs_to_vec2(brs_on_screen(&scene->view, shape->to)),
                                 (float)(shape->radius * scene->view.camera.zoom)};
    brs_table_add(&scene->table, &record, sizeof record);
  }
  return first;
}

// `near` is null unless its family collides.
static void add_run(brs_scene *scene, emitter_view *from, const brs_span *span, const brs_near_surfaces *near) {
  const brs_view *view = &scene->view;
  const brs_emitter *emitter = from->lineage.step->emitter, *root = from->lineage.root->emitter;
  const brs_emitter_info *info = from->info;
  brs_motion motion = span->motion;
  if (root->space == BRS_SPACE_LOCAL) {
    brs_pose now = brs_source_pose(scene->world, from->source);
    motion.pose = (brs_pose){.position = now.position, .angle = now.angle};
  }
  brs_axes path = brs_axes_on_screen(view, (brs_frame){.angle = motion.pose.angle, .scale = 1});
  brs_vec2 position = brs_on_screen(view, motion.pose.position), arm = brs_apply(path, from->offset.origin);
  brs_vec2 velocity = brs_apply(view->axes, motion.pose.velocity), center = brs_add(position, arm);
  double age = brs_seconds(scene->world->now_us - motion.start_us), zoom = from->offset.scale * view->camera.zoom;
  double spin = view->is_mirrored ? -motion.pose.spin : motion.pose.spin;

  double left = info->needs & BRS_NEEDS_SHIMMER
                    ? brs_detail_left(info->width * zoom, LEAST_SHIMMER, brs_max(zoom, view->camera.zoom))
                    : 1;
  if (left == 0)
    return;
  const double thinnest = 2.0 * brs_softness(scene->settings.quality); // no quad is narrower than a few pixels
  double radius = reach_of(from, motion.pose, age) * view->camera.zoom + thinnest, shoved = 0;
  brs_gpu_ivec4 fronts = {{-1, -1, -1, -1}};
  if (emitter->shove > 0)
    fronts = brs_strongest_fronts(scene, center, radius, age, &shoved);
  radius += shoved * emitter->shove;
  if (!brs_may_show(view, center, radius) || !brs_reserve_runs(scene, scene->run_count + 1))
    return;
  brs_include(info->needs & BRS_NEEDS_SHIMMER ? &scene->bent : &scene->lit, center, radius);

  brs_particle_run *run = &scene->runs[scene->run_count++];
  *run = (brs_particle_run){
      .record = {.seed = from->emission->seed,
                 .emitter = brs_send_lineage(scene, &from->lineage),
                 .burst = span->burst,
                 .phase = span->phase,
                 .period = (float)span->period,
                 .spacing = (float)span->spacing,
                 .age = (float)span->age,
                 .motion_age = (float)age,
                 .position = brs_to_vec2(position),
                 .velocity = brs_to_vec2(velocity),
                 .arm = brs_to_vec2(arm),
                 .spin = (float)spin,
                 .slowing = (float)motion.slowing,
                 .axes = brs_axes_to_mat2(brs_chain(path, brs_axes_of(from->offset))),
                 .tint = tint_of(scene, from),
                 .hull_axes = brs_axes_to_mat2(brs_axes_of(from->hull)),
                 .hull_origin = brs_to_vec2(from->hull.origin),
                 .inherit = (float)root->inherit,
                 .hull_points = from->hull_points,
                 .fronts = fronts,
                 .ramp_row = from->ramp ? from->ramp->row : 0,
                 .surfaces = near ? send_surfaces(scene, near) : 0,
                 .surface_count = near ? near->count : -1},
      .first = span->first,
      .count = span->count,
      .info = info,
      .needs = from->ramp && info->needs & BRS_NEEDS_GLOWS ? info->needs | BRS_NEEDS_DOTS : info->needs,
      .layer = brs_layer_of(from->source, emitter->layer),
      .canvas = canvas_for(scene, from->lineage.step, info, zoom),
  };
  if (emitter->book ? info->largest * zoom > BRS_FAR_BOOK * emitter->book->book->width
                    : info->needs & BRS_NEEDS_CLOUDS && info->widest * zoom > BRS_FAR_VEIL)
    run->needs |= BRS_NEEDS_DETAIL;
  run->record.tint.w *= (float)left;
  thin_children(run, emitter, zoom, thin_families(run, zoom));
  bill(scene, run, zoom, radius);
}

static bool is_wanted(const brs_scene *scene, const brs_emitter_info *info) {
  if (info->needs & BRS_NEEDS_SHIMMER)
    return scene->settings.refraction && scene->settings.quality != BRS_QUALITY_LOW;
  return info->needs != 0;
}

// Cuts the span where a surface within its reach next changed, so that each particle meets those of its birth.
static void add_colliding_run(brs_scene *scene, emitter_view *from, brs_span_cursor *cursor, brs_span *span) {
  brs_vec2 center = brs_frame_on(span->motion.pose, from->offset).origin;
  double births = brs_seconds(brs_earlier(cursor->from_us, cursor->until_us) - span->motion.start_us);
  double reach = reach_of(from, span->motion.pose, births + from->info->life_ms / 1000);
  brs_near_surfaces near = {.until_us = BRS_NEVER};
  if (brs_may_show(&scene->view, brs_on_screen(&scene->view, center), reach * scene->view.camera.zoom))
    near = brs_find_surfaces(scene->world, center, reach, span->motion.start_us);
  if (brs_cut_span(cursor, span, near.until_us))
    add_run(scene, from, span, &near);
}

static void add_emission(brs_scene *scene, const brs_emission *emission) {
  const brs_emitter_info *infos = brs_emitter_infos(&scene->catalog, emission->effect);
  const brs_step *root = brs_emission_step(emission);
  emitter_view from; // too large to clear
  from.emission = emission;
  from.source = brs_source_at(scene->world, emission->source);
  from.ramp = brs_find_ramp(&scene->catalog, emission->ramp);
  for (int i = (int)(root - emission->effect->script->steps); i >= 0; i = infos[i].next) {
    if (!is_wanted(scene, &infos[i]) || !brs_admit_step(scene, emission->effect, &emission->effect->script->steps[i],
                                                        emission->source, emission->serial))
      continue;
    from.info = &infos[i];
    brs_span_cursor cursor = brs_spans_of(scene->world, emission, root, infos[i].life_ms);
    const brs_change *change = NULL;
    bool is_first = true;
    for (brs_span span; !brs_is_spent(&scene->budget, BRS_RECORDS) && brs_next_span(&cursor, &span); is_first = false) {
      if (is_first || span.change != change)
        look_before(scene, &from, i, change = span.change);
      if (from.lineage.is_out)
        continue;
      if (root->emitter->family_collides)
        add_colliding_run(scene, &from, &cursor, &span);
      else
        add_run(scene, &from, &span, NULL);
    }
  }
}

void brs_gather_particles(brs_scene *scene) {
  const brs_world *world = scene->world;
  int count = 0;
  scene->run_count = scene->shining_count = 0;
  if (!brs_reserve_order(scene, brs_pool_count(&world->emissions)))
    return;
  for (int queue = BRS_FADING_EMISSIONS; queue >= BRS_EMISSIONS; queue--)
    BRS_EACH_IN_QUEUE (index, world->emissions, queue) {
      const brs_emission *emission = brs_emission_at(world, index);
      const brs_step *root = brs_emission_step(emission);
      if (root && root->kind == BRS_SECTION_EMITTER && root->emitter->parent < 0)
        scene->order[count++] = (brs_sort_item){(uint64_t)(emission->start_us + BRS_LATEST_US), index};
      else if (root && root->kind != BRS_SECTION_EMITTER &&
               brs_scene_reserve(scene, &scene->shining, &scene->shining_room, scene->shining_count + 1,
                                 sizeof(const brs_emission *)))
        scene->shining[scene->shining_count++] = emission;
    }
  brs_sort(scene->order, count);
  for (int i = 0; i < count; i++) {
    if (i + BRS_LOOK_AHEAD < count)
      brs_prefetch(brs_emission_at(world, scene->order[i + BRS_LOOK_AHEAD].index), sizeof(brs_emission));
    if (i + 2 < count)
      brs_prefetch(brs_source_at(world, brs_emission_at(world, scene->order[i + 2].index)->source), sizeof(brs_source));
    add_emission(scene, brs_emission_at(world, scene->order[i].index));
  }
}
