// Where the panels lie, in points.
#pragma once

#include "editor/ui/geometry.h"

#define DEFAULT_WIDTH 1480.0
#define DEFAULT_HEIGHT 940.0
#define MIN_WIDTH 1120.0
#define MIN_HEIGHT 640.0

#define MENU_HEIGHT 36.0
#define BAR_HEIGHT 40.0
#define TIMELINE_SHARE 0.36 // of the height that it shares with the viewport, until the author drags its edge

#define LANE_HEIGHT 19.0
#define LANE_LABEL_WIDTH 276.0

typedef struct layout {
  brs_box browser, toolbar, viewport, transport, ruler, lanes, tabs, inspector, status;
} layout;

// The gaps between the panels show as lines.
static inline layout layout_for(brs_vec2 size, double timeline_share) {
  layout at;
  brs_box rest = box_of(0, MENU_HEIGHT + 1, size.x, size.y);
  at.status = cut_bottom(&rest, 26);
  cut_bottom(&rest, 1);
  at.browser = cut_left(&rest, size.x < 1300 ? 176 : 228);
  at.inspector = cut_right(&rest, 336);
  at.tabs = cut_top(&at.inspector, BAR_HEIGHT);
  rest = box_grow(rest, -1, 0);
  at.toolbar = cut_top(&rest, BAR_HEIGHT);
  at.transport = cut_bottom(&rest, BAR_HEIGHT + 44 + round((box_size(rest).y - BAR_HEIGHT - 44) * timeline_share));
  at.lanes = at.transport;
  at.transport = cut_top(&at.lanes, BAR_HEIGHT);
  at.ruler = cut_top(&at.lanes, 44);
  at.viewport = rest;
  return at;
}
