// The lines along which a hull's sprite will break, and its outline.
#pragma once

#include <brisance/authoring.h>

#include <glib.h>

typedef struct contour_line {
  brs_vec2 from, to; // on the grid of events
  bool is_outline;
} contour_line;

GArray *trace_shards(const brs_hull *hull); // of contour_line
