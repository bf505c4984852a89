// The bars above and below all else.
#include "editor/actions.h"
#include "editor/panels/panels.h"

static bool opens_menu(action_id id) {
  return action_at(id)->opens && *action_at(id)->opens;
}

static void menu_from(app *self, action_id first) {
  if (!ui_begin_menu(action_at(first)->opens))
    return;
  for (action_id id = first; id == first || (id < ACTION_COUNT && !opens_menu(id)); id++) {
    if (id != first && action_at(id)->opens)
      ui_separator();
    if (ui_menu_item(action_at(id)->label, action_shortcut(id), action_is_on(self, id), action_is_enabled(self, id)))
      action_run(self, id);
  }
  ui_end_menu();
}

static void name_document(const app *self, brs_box box) {
  const model *m = &self->model;
  const document *doc = model_document(m) ? model_document(m) : m->hull;
  if (!doc)
    return;
  const char *state = document_is_dirty(doc) ? "edited" : doc->on_disk ? "" : "stock";
  double width = fmin(ui_measure(FONT_STRONG, document_name(doc)).x, box_size(box).x - 110);
  box.min.x = box_middle(box).x - width / 2;
  write_in(cut_left(&box, width), 0, FONT_STRONG, COLOR_TEXT, document_name(doc));
  cut_left(&box, GAP + 2);
  write_in(box, 0, FONT_SMALL, document_is_dirty(doc) ? COLOR_ACCENT : COLOR_FAINT, state);
}

void menu_bar(app *self) {
  ui_begin_menu_bar(MENU_HEIGHT);
  for (action_id id = 0; id < ACTION_COUNT; id++)
    if (opens_menu(id))
      menu_from(self, id);
  double right = self->window.size.x - 8, top = (MENU_HEIGHT - BUTTON_HEIGHT) / 2;
  ui_set_cursor(vec(ui_cursor().x + GAP, top));
  action_button(self, ACTION_NEW_EFFECT, .label = "New effect", .style = BUTTON_FLAT);
  ui_set_cursor(vec(ui_last_box().max.x + 2, top));
  action_button(self, ACTION_NEW, .label = "New from a picture", .style = BUTTON_FLAT);
  name_document(self, box_of(ui_last_box().max.x, 0, right - 250, MENU_HEIGHT));
  bool unsaved = workspace_first_dirty(self->model.work) != NULL;
  ui_set_cursor(vec(right - 92, top));
  action_button(self, ACTION_EXPORT, .label = "Export", .width = 92);
  ui_set_cursor(vec(right - 178, top));
  action_button(self, ACTION_SAVE, .label = "Save", .width = 80, .style = unsaved ? BUTTON_PRIMARY : BUTTON_PLAIN);
  ui_set_cursor(vec(right - 218, top));
  action_button(self, ACTION_REDO, .style = BUTTON_FLAT);
  ui_set_cursor(vec(right - 250, top));
  action_button(self, ACTION_UNDO, .style = BUTTON_FLAT);
  ui_end_menu_bar();
}

static const char *advice(const app *self) {
  static const char *const by_mode[MODE_COUNT] = {
      [MODE_EVENTS] = "Click the hull to add an event. Drag a marker to move it, or its bar to change its time.",
      [MODE_SHIP] = "Rest the mouse on a key's name for its help.",
      [MODE_CUTS] = "Draw a line across the ship, where it should come apart.",
      [MODE_HULK] = "Drag out a rectangle for each piece. Double-click a piece to put an emitter on it.",
      [MODE_TARGETS] = "Click the hull to place a target. Drag the corners of its damage patch.",
      [MODE_HITS] = "Shoot the ship, or mount parts on it. Then play its death.",
      [MODE_EFFECT] = "Pick a lane, and drag its handles on the picture. Drag a number, or click it and type.",
  };
  return by_mode[self->model.mode];
}

static const char *counts(const app *self) {
  brs_world_stats stats = brs_world_get_stats(self->model.preview.stage.world);
  return frame_text("%lld particles    %d shards    %d hulks    %d debris    %d pods    %.1f ms a frame",
                    (long long)self->scene.particles, stats.shards, stats.hulks, stats.debris, stats.pods,
                    self->scene.draw_ms);
}

void status_bar(app *self) {
  ui_begin_panel("status", self->layout.status, COLOR_WELL, vec(0, 0), false);
  brs_box rest = box_grow(self->layout.status, -12, 0);
  if (preview_is_playable(&self->model.preview)) {
    const char *text = counts(self);
    write_in(cut_right(&rest, ui_measure(FONT_SMALL, text).x + 24), 1, FONT_SMALL, COLOR_DIM, text);
  }
  write_in(rest, 0, FONT_SMALL, self->notice ? COLOR_GREEN : COLOR_DIM, self->notice ? self->notice : advice(self));
  ui_end_panel();
}
