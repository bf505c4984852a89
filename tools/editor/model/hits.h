// Shooting the living ship, and mounting parts on it. A game does both, so they change the preview and no file.
#pragma once

#include "editor/model/model.h"

#define AFTERMATH_US (1500 * BRS_MILLISECOND) // that plays after the last hit, before the ship is held or dies

// Each needs a hull that is shown, and takes points on its grid. False if there is no room for more.
bool hits_add(model *self, brs_hit hit); // one that touches nothing is left out
bool hits_mount_part(model *self, const char *path, brs_vec2 grid, double scale);

void hits_aim_last_part(model *self, double angle);
void hits_repair(model *self);
void hits_remove_parts(model *self);
