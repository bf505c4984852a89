// Escape pods. They coast nose first, and land on the host's surfaces. A pod's angle is the heading of its nose.
#pragma once

#include "world/wreckage.h"

void brs_launch_pods(brs_world *world, const brs_firing *firing);

static inline bool brs_is_flying_pod(const brs_body_record *body) {
  return body->kind == BRS_POD && !body->landed && !body->driven;
}

// When a body next looks for somewhere to land: BRS_NEVER for all but a flying pod with a surface to look for or a turn
// to end.
int64_t brs_pod_next_tick_us(const brs_world *world, const brs_body_record *body);
bool brs_steer_pod(brs_world *world, int index); // false if it flies on as it was

// Parts a body from its surface. A pod that had landed has a new life in which to find another. The caller refiles it.
void brs_take_off(const brs_world *world, brs_body_record *body);
