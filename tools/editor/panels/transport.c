// The playback controls, and a slider over the whole of the death.
#include "editor/actions.h"
#include "editor/panels/panels.h"

#define GRIP_HEIGHT 5.0

// The panel's top edge shares the height between the viewport and the timeline.
static void splitter(app *self) {
  const layout *at = &self->layout;
  ui_set_cursor(at->transport.min);
  ui_item grip = ui_area("splitter", vec(box_size(at->transport).x, GRIP_HEIGHT));
  if (grip.hovered || grip.held)
    self->cursor = GLFW_VRESIZE_CURSOR;
  if (grip.held) {
    double share = self->window.motion.y / (box_size(at->viewport).y + box_size(at->lanes).y);
    self->timeline_share = CLAMP(self->timeline_share - share, 0.05, 0.8);
  }
}

static void choose_speed(playback *head) {
  static const char *const labels[] = {"2×", "1×", "1/2", "1/4", "1/8", "1/16", "1/32"};
  int chosen = (int)lround(log2(FASTEST_SPEED / head->speed));
  if (choose("speed", 60, &chosen, labels, G_N_ELEMENTS(labels)))
    head->speed = ldexp(FASTEST_SPEED, -chosen);
  explain("Speed  (↑ ↓)", NULL);
}

// The lighter stretch is what the timeline shows.
static void slider(app *self, double width) {
  playback *head = &self->model.playback;
  ui_item item = ui_area("slider", vec(width, BUTTON_HEIGHT));
  brs_box track = box_grow(item.box, -GAP, 2 - BUTTON_HEIGHT / 2);
  double end_ms = (double)(head->looping ? head->loop_end_us : head->end_us) / BRS_MILLISECOND;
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
  bool intact = head->time_us < 0 && self->model.preview.stage.hull;
  write_in(clock, 1, FONT_MONO, COLOR_TEXT, intact ? "intact" : frame_text("%.0f ms", playback_ms(head)));
  ui_same_line(2 * GAP);
  slider(self, ui_room().x - 60 - GAP);
  ui_set_cursor(vec(box.max.x - 68, box.min.y + (BAR_HEIGHT - FIELD_HEIGHT) / 2));
  choose_speed(head);
  ui_end_panel();
}
