// Where the panels lie, in points.
#pragma once

#include "editor/ui/geometry.h"

#define DEFAULT_WIDTH 1480.0
#define DEFAULT_HEIGHT 940.0
#define MIN_WIDTH 1120.0
#define MIN_HEIGHT 640.0

#define MENU_HEIGHT 36.0
#define BAR_HEIGHT 40.0
#define RULER_HEIGHT 44.0
#define GRIP_WIDTH 5.0 // of an edge that can be dragged

#define LANE_HEIGHT 19.0
#define LANE_LABEL_WIDTH 276.0

#define MIN_LIBRARY_WIDTH 130.0
#define MIN_INSPECTOR_WIDTH 320.0
#define MIN_TIMELINE_HEIGHT 24.0
#define MAX_PANE 4000.0
#define MIN_PICTURE_WIDTH 600.0
#define MIN_PICTURE_HEIGHT 160.0

// What the author has chosen. A small window overrides it.
typedef struct panes {
  bool has_library;
  double library_width, inspector_width, timeline_height;
} panes;

#define DEFAULT_PANES ((panes){false, 244, 336, 152})

typedef struct layout {
  brs_box browser, toolbar, viewport, transport, ruler, lanes, tabs, inspector, status;
  brs_box browser_edge, inspector_edge;
} layout;

// The toolbar lies over the top of the picture.
static inline layout layout_for(brs_vec2 size, panes wanted) {
  layout at;
  brs_box rest = box_of(0, MENU_HEIGHT + 1, size.x, size.y);
  at.status = cut_bottom(&rest, 26);
  cut_bottom(&rest, 1);
  double spare = size.x - MIN_PICTURE_WIDTH;
  double library = wanted.has_library ? fmin(wanted.library_width, spare - MIN_INSPECTOR_WIDTH) : 0;
  at.browser = cut_left(&rest, library);
  at.browser_edge = cut_right(&at.browser, wanted.has_library ? GRIP_WIDTH : 0);
  at.inspector = cut_right(&rest, fmin(wanted.inspector_width, spare - library));
  at.inspector_edge = cut_left(&at.inspector, GRIP_WIDTH);
  at.tabs = cut_top(&at.inspector, BAR_HEIGHT);
  at.lanes = cut_bottom(
      &rest, fmin(wanted.timeline_height, box_size(rest).y - BAR_HEIGHT - RULER_HEIGHT - MIN_PICTURE_HEIGHT));
  at.ruler = cut_bottom(&rest, RULER_HEIGHT);
  at.transport = cut_bottom(&rest, BAR_HEIGHT);
  at.viewport = rest;
  at.toolbar = cut_top(&rest, BAR_HEIGHT);
  return at;
}
