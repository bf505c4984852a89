// The hull's events as markers: pick them, drag them, and click the hull for another.
#include "editor/panels/panels.h"

#define MARKER_RADIUS 4.5
#define GRAB_RADIUS 9.0

static brs_vec2 marker_place(const app *self, const lane *row) {
  return screen_from_grid(self, row->grid, EVENT_GRID);
}

// Of markers that lie on one another, a selected one; or else the last, which is drawn on top.
static const lane *marker_under_mouse(const app *self) {
  const model *m = &self->model;
  const lane *found = NULL;
  double nearest = GRAB_RADIUS;
  for (unsigned i = 0; i < m->lanes->len; i++) {
    const lane *row = lanes_at(m, (int)i);
    double distance = vec_distance(marker_place(self, row), self->window.input.mouse);
    distance -= id_set_has(lanes_selection(m), row->id) ? 1 : 0;
    if (distance <= nearest && !row->placeless) {
      nearest = distance;
      found = row;
    }
  }
  return found;
}

static void draw_marker(const app *self, const lane *row, bool selected, bool hovered) {
  brs_vec2 at = marker_place(self, row);
  double opacity = document_silences(self->model.hull, row->id) ? 0.35 : 1,
         radius = MARKER_RADIUS + (hovered ? 1.5 : 0);
  ui_disc(at, radius + (selected ? 5 : 1.5), fade(COLOR_VOID, 0.8 * opacity));
  ui_disc(at, radius, fade(lane_color(row), opacity));
  if (selected)
    ui_ring(at, radius + 3.5, COLOR_WHITE, 1.5);
}

static void select_in_band(app *self) {
  model *m = &self->model;
  brs_box band = box_between(self->drag.from, self->window.input.mouse);
  draw_rubber_band(band);
  if (!extends_selection(self))
    id_set_only(lanes_selection(m), NULL);
  for (unsigned i = 0; i < m->lanes->len; i++)
    if (!lanes_at(m, (int)i)->placeless && box_has(band, marker_place(self, lanes_at(m, (int)i))))
      id_set_put(lanes_selection(m), lanes_at(m, (int)i)->id, true);
}

static void add_event(app *self, brs_vec2 grid) {
  model *m = &self->model;
  if (m->lanes->len == 0)
    adopt_default_events(m);
  playback_seek(&m->playback, m->playback.time_us);
  selection_add_event(m, vec_round(grid), self->brush);
  self->reveal_selection = true;
  app_notify(self, "Added %s at %.0f ms", self->brush, playback_ms(&m->playback));
}

static void follow_drags(app *self) {
  model *m = &self->model;
  brs_vec2 grid = grid_from_screen(self, self->window.input.mouse, EVENT_GRID);
  if (drag_edits(self, DRAG_MARKER))
    selection_move(m, vec_round(vec_sub(grid, grid_from_screen(self, self->drag.from, EVENT_GRID))));
  if (drag_clicks(self, DRAG_MARKER) && !extends_selection(self))
    id_set_only(lanes_selection(m), self->drag.id);
  if (self->drag.kind == DRAG_MARKER_BAND && self->drag.moved)
    select_in_band(self);
  if (drag_clicks(self, DRAG_MARKER_BAND) && !extends_selection(self)) {
    id_set_only(lanes_selection(m), NULL);
    if (mouse_is_on_hull(self))
      add_event(self, grid);
  }
}

void event_markers(app *self, const ui_item *canvas) {
  model *m = &self->model;
  const lane *hovered = canvas->hovered ? marker_under_mouse(self) : NULL;
  if (canvas->hovered || canvas->held)
    draw_silhouette(self);
  for (int selected = 0; selected < 2; selected++)
    for (unsigned i = 0; i < m->lanes->len; i++) {
      const lane *row = lanes_at(m, (int)i);
      if (id_set_has(lanes_selection(m), row->id) == selected && !row->placeless)
        draw_marker(self, row, selected, row == hovered);
    }

  if (hovered) {
    self->cursor = GLFW_HAND_CURSOR;
    tooltip(hovered->name, frame_text("At %g ms", hovered->start_ms));
  } else if (canvas->hovered && !canvas->held && mouse_is_on_hull(self)) {
    self->cursor = GLFW_CROSSHAIR_CURSOR;
    ui_ring(self->window.input.mouse, GRAB_RADIUS, effect_color(self->brush), 1.5);
  }
  if (canvas->pressed && hovered) {
    press_to_select(self, lanes_selection(m), hovered->id);
    self->reveal_selection = true;
  }
  if (canvas->pressed)
    drag_start(self, hovered ? DRAG_MARKER : DRAG_MARKER_BAND, hovered ? hovered->id : NULL);
  follow_drags(self);
}
