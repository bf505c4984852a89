// When a body that the host has made solid next meets a surface.
#pragma once

#include "world/body.h"
#include "world/surfaces.h"

// How far ahead it looks.
#define BRS_CONTACT_TICK_US (64 * BRS_MILLISECOND)

static inline bool brs_is_solid(const brs_world *world, const brs_body_record *body) {
  return (body->kind & world->solid_kinds) && !body->driven;
}

// Whether it touches the shape and is on its way further in; and the way out.
bool brs_is_pressing(const brs_body_record *body, brs_pose pose, brs_capsule shape, brs_vec2 *normal);

// When it meets one or else must look again. BRS_NEVER if it is at rest, or not solid.
int64_t brs_next_contact_us(const brs_world *world, const brs_body_record *body);
