// Picks the times that a contact sheet shows.
#pragma once

#include "common/stage.h"

// For a hull: the intact ship, the build-up evenly, then from the climax on at ever longer intervals. The times rise,
// and are round numbers of milliseconds. Moves the playhead.
bool pick_moments(stage *subject, int64_t *times_us, int count);
