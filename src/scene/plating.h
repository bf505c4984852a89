// The sprites that are cut from a hull's own pictures: ships, shards, slabs and hulks.
#pragma once

#include "scene/sprite.h"

void brs_add_ship(brs_scene *scene, const brs_source *ship);
void brs_add_hull_piece(brs_scene *scene, const brs_body_record *body, brs_vec2 position, brs_axes axes);
