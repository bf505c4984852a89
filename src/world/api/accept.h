// Checks on what the host hands in. Each logs what it refuses, but a null world has no logger to tell.
#pragma once

#include "world/world.h"

// The first check of a call that takes a def.
bool brs_accept_pointer(const brs_world *world, const char *what, const void *pointer);

bool brs_accept_number(const brs_world *world, const char *what, double value, double min, double max);
bool brs_accept_vector(const brs_world *world, const char *what, brs_vec2 vector);
bool brs_accept_pose(const brs_world *world, brs_pose pose);
bool brs_accept_scale(const brs_world *world, double scale);
bool brs_accept_tint(const brs_world *world, brs_color tint);
bool brs_accept_time(const brs_world *world, const char *what, int64_t time_us, int64_t min_us);
bool brs_accept_effect(const brs_world *world, const brs_effect *effect);
