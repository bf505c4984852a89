// One quad of a ship or of wreckage, on its way into a batch.
#pragma once

#include "scene/scene.h"
#include "world/body.h"

// Clear of what the world asks of a body's seed.
enum {
  BRS_ASK_SPRITE_FRAME = 100,
  BRS_ASK_SPRITE_AXIS,
  BRS_ASK_SPRITE_TUMBLE,
  BRS_ASK_SPRITE_DEPTH,
  BRS_ASK_SPRITE_HEAT,
  BRS_ASK_SPRITE_APPROACH
};

typedef struct brs_sprite {
  brs_vec2 center;
  brs_axes half_sides;
  bool glows;
  brs_sprite_record record;
} brs_sprite;

static inline double brs_age_of(const brs_scene *scene, const brs_body_record *body) {
  return brs_seconds(brs_later(scene->world->now_us - body->born_us, 0));
}

// From 1 down to 0.
static inline double brs_share_left(double age, double duration_ms) {
  return duration_ms > 0 ? brs_max(1 - 1000 * age / duration_ms, 0) : 0;
}

void brs_add_sprite(brs_scene *scene, brs_sprite *s); // to the level that is being gathered, unless it is out of sight
void brs_tumble(const brs_body_record *body, double roll, brs_axes *axes, brs_color *tint);
