#include "world/api/accept.h"

#define BRIGHTEST_TINT 1000

bool brs_accept_pointer(const brs_world *world, const char *what, const void *pointer) {
  return world && (pointer || brs_refuse(&world->context, "%s is null", what));
}

bool brs_accept_number(const brs_world *world, const char *what, double value, double min, double max) {
  return world && ((value >= min && value <= max) ||
                   brs_refuse(&world->context, "%s is %g, but must be from %g to %g", what, value, min, max));
}

bool brs_accept_vector(const brs_world *world, const char *what, brs_vec2 vector) {
  return brs_accept_number(world, what, vector.x, -BRS_FARTHEST, BRS_FARTHEST) &&
         brs_accept_number(world, what, vector.y, -BRS_FARTHEST, BRS_FARTHEST);
}

bool brs_accept_pose(const brs_world *world, brs_pose pose) {
  return brs_accept_vector(world, "a position", pose.position) &&
         brs_accept_vector(world, "a velocity", pose.velocity) &&
         brs_accept_vector(world, "an angle or a spin", (brs_vec2){pose.angle, pose.spin});
}

bool brs_accept_scale(const brs_world *world, double scale) {
  return brs_accept_number(world, "a scale", scale, BRS_SMALLEST_SCALE, BRS_LARGEST_SCALE);
}

bool brs_accept_tint(const brs_world *world, brs_color tint) {
  return brs_accept_number(world, "a tint's red", tint.r, 0, BRIGHTEST_TINT) &&
         brs_accept_number(world, "a tint's green", tint.g, 0, BRIGHTEST_TINT) &&
         brs_accept_number(world, "a tint's blue", tint.b, 0, BRIGHTEST_TINT) &&
         brs_accept_number(world, "a tint's alpha", tint.a, 0, 1);
}

bool brs_accept_time(const brs_world *world, const char *what, int64_t time_us, int64_t min_us) {
  return brs_accept_number(world, what, (double)time_us, (double)min_us, (double)BRS_LATEST_US);
}

bool brs_accept_effect(const brs_world *world, const brs_effect *effect) {
  const brs_assets *assets = world->assets;
  return (effect && !effect->is_unloaded && effect->index < assets->effect_count &&
          assets->effects[effect->index] == effect) ||
         brs_refuse(&world->context,
                    "the hull or effect is null or unloaded, or belongs to other assets than the world does");
}
