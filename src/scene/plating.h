// The sprites that are cut from a hull's own pictures: ships, shards, slabs and hulks.
#pragma once

#include "scene/sprite.h"

void brs_add_ship(brs_scene *scene, const brs_source *ship);
void brs_add_chip(brs_scene *scene, const brs_body_record *body, brs_vec2 position, brs_axes axes);
void brs_add_hull_piece(brs_scene *scene, const brs_body_record *body, brs_vec2 position, brs_axes axes);

// A part in one piece, which chars, darkens and fades with the body `under` it: a hulk piece, or the part itself.
void brs_add_wrecked_part(brs_scene *scene, const brs_body_record *part, const brs_body_record *under);
