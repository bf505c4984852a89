// How the instance that made a body or a front has been tinted and scaled since. This changes how they are drawn, and
// not how they move or push, so it is no part of the hash.
#pragma once

#include "world/source.h"

typedef struct brs_style {
  brs_source_id instance; // zeroed if no instance of the host's made it, and then the rest is too
  brs_color own_tint;     // without the instance's
  brs_color instance_tint;
  double growth; // of the instance's scale
} brs_style;

static inline bool brs_has_style(const brs_style *style) {
  return style->instance.generation != 0;
}

static inline brs_style brs_make_style(brs_world *world, int source_index, brs_color own_tint) {
  int index = brs_hosts_source(world, source_index);
  if (index == BRS_NONE || brs_read_source(world, index)->is_ship)
    return (brs_style){0};
  brs_source *instance = brs_source_at(world, index);
  instance->has_styled = true;
  return (brs_style){brs_source_id_of(world, index), own_tint, instance->tint, 1};
}

static inline brs_color brs_styled_tint(const brs_style *style, brs_color tint) {
  return brs_has_style(style) ? brs_color_mul(style->own_tint, style->instance_tint) : tint;
}

static inline double brs_styled_growth(const brs_style *style) {
  return brs_has_style(style) ? style->growth : 1;
}
