#include "world/simulation/debris.h"

#include "world/simulation/dynamics.h"

#define DEBRIS_FADING 0.4 // the share of its life

static brs_pose launch_debris(const brs_world *world, const brs_firing *firing, uint32_t seed) {
  const brs_debris *debris = firing->step->debris;
  double heading = (debris->direction + debris->spread / 2 * brs_random_signed(seed, BRS_ASK_BODY_STRAY)) * BRS_DEGREE;
  brs_vec2 position =
      brs_frame_point(firing->frame, brs_launch(heading, debris->radius * sqrt(brs_random(seed, BRS_ASK_BODY_PLACE))));
  brs_hull_point on_hull;
  bool is_on_hull =
      brs_pick_hull_point(world, firing, (brs_scatter)debris->source, brs_derive(seed, BRS_ASK_BODY_PLACE), &on_hull);
  position = is_on_hull ? on_hull.position : position;
  if (is_on_hull && debris->spread == 360) {
    const double stray = 0.7;
    brs_vec2 outward = brs_frame_locate(firing->frame, position);
    heading = brs_atan2(outward.y, outward.x) + stray * brs_random_signed(seed, BRS_ASK_BODY_STRAY);
  }
  brs_vec2 launch = brs_launch(heading, brs_pick(debris->speed, brs_random(seed, BRS_ASK_BODY_SPEED)));
  brs_vec2 velocity = brs_add(brs_velocity_at(firing->pose, position), brs_frame_vector(firing->frame, launch));
  if (debris->stretch_ms > 0)
    return (brs_pose){position, brs_heading_along(velocity, 0), velocity, 0};
  return (brs_pose){position, BRS_PI * brs_random_signed(seed, BRS_ASK_BODY_ANGLE), velocity,
                    brs_pick(debris->spin, brs_random(seed, BRS_ASK_BODY_SPIN)) * BRS_DEGREE};
}

void brs_spawn_debris(brs_world *world, const brs_firing *firing) {
  const brs_debris *debris = firing->step->debris;
  const brs_source *source = brs_source_at(world, firing->source);
  int count =
      brs_afford(world, firing->source, (int)debris->count, BRS_BODY_WORK + brs_contact_work(world, BRS_DEBRIS));
  for (uint32_t i = 0; i < (uint32_t)count; i++) {
    uint32_t seed = brs_derive(firing->seed, i);
    brs_body_record piece = brs_make_body(world, BRS_DEBRIS, seed);
    piece.motion.pose = launch_debris(world, firing, seed);
    piece.aligned = debris->stretch_ms > 0;
    piece.mirrored = firing->frame.mirrored;
    piece.scale = firing->frame.scale;
    piece.radius = brs_pick(debris->size, brs_random(seed, BRS_ASK_BODY_SIZE)) / 2 * piece.scale;
    piece.mass = brs_pick(debris->mass, brs_random(seed, BRS_ASK_BODY_SIZE));
    piece.drag = brs_pick(debris->drag, brs_random(seed, BRS_ASK_BODY_DRAG));
    piece.tag = source->tag;
    piece.tint = brs_color_mul(brs_color_mul(source->team, source->tint), firing->tint);
    piece.ramp = firing->ramp;
    piece.style = brs_make_style(world, firing->source, brs_color_mul(source->team, firing->tint));
    piece.hull = source->hull;
    piece.effect = firing->effect;
    piece.step = firing->step_ref;
    if (!debris->permanent || brs_max(debris->approach.min, debris->approach.max) > 0)
      brs_set_life(world, &piece, brs_pick(debris->life_ms, brs_random(seed, BRS_ASK_BODY_LIFE)), DEBRIS_FADING);
    brs_add_body(world, &piece);
  }
}
