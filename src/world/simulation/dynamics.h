// Adds, moves, fades and removes bodies, and keeps the broadphase, the timers and their attachments in step.
#pragma once

#include "world/body.h"

// How often a flying pod steers.
#define BRS_POD_TICK_US (20 * BRS_MILLISECOND)

static inline bool brs_is_flying_pod(const brs_body_record *body) {
  return body->kind == BRS_POD && !body->landed && !body->driven;
}

int brs_add_body(brs_world *world, const brs_body_record *body);
void brs_remove_body(brs_world *world, int index);

// Sets its timer: for its end, a pod's next tick, or a solid body's next contact.
void brs_schedule_body(brs_world *world, int index);

// Does that, and files it anew in the broadphase, when its motion or its end has changed.
void brs_update_body(brs_world *world, int index);

void brs_set_body_motion(brs_world *world, int index, int64_t time_us, brs_pose pose);
void brs_push_body(brs_world *world, int index, brs_vec2 impulse);
void brs_fade_body(brs_world *world, int index, int64_t duration_us);

// Plays an effect that rides on a body until `stop_us`. `place` is in the body's own scale.
void brs_mount_on_body(brs_world *world, int parent, const brs_effect *effect, brs_frame place, int64_t stop_us,
                       int owner);

// Gives it `life_ms` from now, and has it fade over the last `fading` share of that.
void brs_set_life(const brs_world *world, brs_body_record *body, double life_ms, double fading);

// What is asked of the seed of a shard, a hulk piece or debris.
enum {
  BRS_ASK_BODY_SPEED,
  BRS_ASK_BODY_STRAY,
  BRS_ASK_BODY_SPIN,
  BRS_ASK_BODY_WAY,
  BRS_ASK_BODY_LIFE,
  BRS_ASK_BODY_SIZE,
  BRS_ASK_BODY_DRAG,
  BRS_ASK_BODY_ANGLE,
  BRS_ASK_BODY_PLACE,
  BRS_ASK_BODY_WRECK
};

// Fades the wreckage of what has been unloaded.
void brs_fade_orphans(brs_world *world);
