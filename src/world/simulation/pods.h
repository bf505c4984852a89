// Escape pods. They coast nose first, and land on the host's surfaces. A pod's angle is the heading of its nose.
#pragma once

#include "world/body.h"
#include "world/simulation/firing.h"

void brs_launch_pods(brs_world *world, const brs_firing *firing);

bool brs_steer_pod(brs_world *world, int index); // false if it flies on as it was

// Parts a body from its surface. A pod that had landed has a new life in which to find another. The caller refiles it.
void brs_take_off(const brs_world *world, brs_body_record *body);

void brs_set_surfaces(brs_world *world, const brs_circle *surfaces, int count); // their pods go with them
