// The playback controls, a slider over the whole of the death, and the edges that resize the panels.
#include "editor/actions.h"
#include "editor/panels/panels.h"

// True while it is dragged.
static bool grip(app *self, brs_box box, int cursor) {
  ui_set_cursor(box.min);
  ui_item item = ui_area("grip", box_size(box));
  if (item.hovered || item.held) {
    self->cursor = cursor;
    ui_fill(box, fade(COLOR_ACCENT, 0.5), 0);
  }
  return item.held;
}

static bool edge(app *self, const char *id, brs_box box) {
  ui_begin_panel(id, box, COLOR_PANEL, vec(0, 0), false);
  bool held = grip(self, box, GLFW_HRESIZE_CURSOR);
  ui_end_panel();
  return held;
}

void panel_edges(app *self) {
  double x = round(self->window.input.mouse.x);
  if (self->panes.has_library && edge(self, "library edge", self->layout.browser_edge))
    self->panes.library_width = CLAMP(x + 2, MIN_LIBRARY_WIDTH, MAX_PANE);
  if (edge(self, "inspector edge", self->layout.inspector_edge))
    self->panes.inspector_width = CLAMP(round(self->window.size.x) - x + 2, MIN_INSPECTOR_WIDTH, MAX_PANE);
}

static void splitter(app *self) {
  brs_box box = self->layout.transport;
  double height = round(self->layout.lanes.max.y - self->window.input.mouse.y) - BAR_HEIGHT - RULER_HEIGHT + 2;
  if (grip(self, cut_top(&box, GRIP_WIDTH), GLFW_VRESIZE_CURSOR))
    self->panes.timeline_height = CLAMP(height, MIN_TIMELINE_HEIGHT, MAX_PANE);
}

static void choose_speed(playback *head) {
  static const char *const labels[] = {"2×", "1×", "1/2", "1/4", "1/8", "1/16", "1/32"};
  int chosen = (int)lround(log2(FASTEST_SPEED / head->speed));
  if (choose("speed", 60, &chosen, labels, G_N_ELEMENTS(labels)))
    head->speed = ldexp(FASTEST_SPEED, -chosen);
  explain("Speed  (↑ ↓)", NULL);
}

// The lighter stretch is what the timeline shows.
void time_slider(app *self, double width, double end_ms) {
  playback *head = &self->model.playback;
  ui_item item = ui_area("slider", vec(width, BUTTON_HEIGHT));
  brs_box track = box_grow(item.box, -GAP, 2 - BUTTON_HEIGHT / 2);
  double per_ms = box_size(track).x / fmax(end_ms, 1);
  if (item.held) {
    double ms = round(fmin((self->window.input.mouse.x - track.min.x) / per_ms, end_ms));
    playback_seek(head, (int64_t)ms * BRS_MILLISECOND);
  }
  ui_fill(track, COLOR_FIELD, 2);
  ui_fill(box_of(track.min.x + CLAMP(self->from_ms, 0, end_ms) * per_ms, track.min.y,
                 track.min.x + CLAMP(self->from_ms + self->span_ms, 0, end_ms) * per_ms, track.max.y),
          COLOR_FAINT, 2);
  ui_disc(vec(track.min.x + fmin(playback_ms(head), end_ms) * per_ms, box_middle(track).y),
          item.hovered || item.held ? 7 : 6, COLOR_ACCENT);
}

void transport_panel(app *self) {
  static const action_id back[] = {ACTION_INTACT, ACTION_FRAME_BACK, ACTION_MS_BACK};
  static const action_id on[] = {ACTION_MS_ON, ACTION_FRAME_ON, ACTION_LOOP};
  playback *head = &self->model.playback;
  brs_box box = self->layout.transport;
  ui_begin_panel("transport", box, COLOR_PANEL, vec(8, 0), false);
  splitter(self);
  ui_set_cursor(vec(box.min.x + 8, box.min.y + (BAR_HEIGHT - BUTTON_HEIGHT) / 2));
  action_icons(self, back, G_N_ELEMENTS(back));
  ui_same_line(2);
  action_button(self, ACTION_PLAY, .icon = head->playing ? ICON_PAUSE : ICON_PLAY, .width = 44,
                .style = BUTTON_PRIMARY);
  ui_same_line(2);
  action_icons(self, on, G_N_ELEMENTS(on));

  brs_box clock = ui_area("clock", vec(84, BUTTON_HEIGHT)).box;
  bool alive = head->time_us < 0 && self->model.preview.stage.hull;
  write_in(clock, 1, FONT_MONO, COLOR_TEXT, alive ? "alive" : frame_text("%.0f ms", playback_ms(head)));
  ui_same_line(2 * GAP);
  time_slider(self, ui_room().x - 60 - GAP,
              (double)(head->looping ? head->loop_end_us : head->end_us) / BRS_MILLISECOND);
  ui_set_cursor(vec(box.max.x - 68, box.min.y + (BAR_HEIGHT - FIELD_HEIGHT) / 2));
  choose_speed(head);
  ui_end_panel();
}
