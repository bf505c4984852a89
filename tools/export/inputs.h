// The files that an export is drawn from. It must not replace one: ship.png is a likely name for a render of ship.ini.
#pragma once

#include "common/stage.h"

typedef struct inputs inputs;

// The subjects' scripts and pictures, and the background if it is a file. Null if memory ran out.
inputs *inputs_list(const stage_def *subjects, int count, const char *background);
void inputs_free(inputs *self);

// By any name or link.
bool inputs_include(const inputs *self, const char *path);
