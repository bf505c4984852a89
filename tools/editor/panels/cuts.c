// The Cuts tab, and its lines on the picture: draw one, and drag its points.
#include "editor/model/cuts.h"
#include "editor/actions.h"
#include "editor/panels/panels.h"

#define GRAB_RADIUS 8.0

static void draw_run(const app *self, const brs_vec2 *points, int count, ui_color color) {
  for (int pass = 0; pass < 2; pass++)
    for (int i = 1; i < count; i++)
      ui_line(screen_from_grid(self, points[i - 1], EVENT_GRID), screen_from_grid(self, points[i], EVENT_GRID),
              pass ? color : COLOR_VOID, pass ? 2 : 4);
}

// Returns the index of its point that is under the mouse, or -1.
static int draw_cut(const app *self, const list_entry *entry) {
  brs_vec2 points[MAX_CUT_POINTS];
  int count = cut_read(entry->value, points), hovered = -1;
  ui_color color = palette_color((unsigned)entry->key);
  draw_run(self, points, count, color);
  for (int i = 0; i < count; i++) {
    brs_vec2 at = screen_from_grid(self, points[i], EVENT_GRID);
    hovered = vec_distance(at, self->window.input.mouse) <= GRAB_RADIUS ? i : hovered;
    ui_disc(at, 5.5, COLOR_VOID);
    ui_disc(at, 4, id_set_has(self->model.selected[MODE_CUTS], entry->id) ? COLOR_WHITE : color);
  }
  return hovered;
}

static void follow_stroke(app *self, list *cuts, brs_vec2 grid) {
  g_array_append_val(self->stroke, grid);
  const brs_vec2 *points = (const brs_vec2 *)self->stroke->data;
  draw_run(self, points, (int)self->stroke->len, COLOR_WHITE);
  if (self->window.released != GLFW_MOUSE_BUTTON_LEFT)
    return;
  const list_entry *added = cuts_add(cuts, points, (int)self->stroke->len);
  id_set_only(self->model.selected[MODE_CUTS], added ? added->id : NULL);
}

void cut_handles(app *self, const ui_item *canvas) {
  model *m = &self->model;
  bool moves_point = drag_edits(self, DRAG_CUT_POINT);
  brs_vec2 grid = grid_from_screen(self, self->window.input.mouse, EVENT_GRID);
  list cuts = model_read_list(m, CUTS_SECTION);
  list_entry *held = moves_point ? list_find(&cuts, self->drag.id) : NULL;
  if (held)
    cut_move_point(held->value, self->drag.index, vec_sub(grid, grid_from_screen(self, self->drag.from, EVENT_GRID)));
  draw_silhouette(self);
  const char *id = NULL;
  int index = -1;
  for (int i = 0; i < list_count(&cuts); i++) {
    int hovered = draw_cut(self, list_at(&cuts, i));
    id = hovered >= 0 ? list_at(&cuts, i)->id : id;
    index = hovered >= 0 ? hovered : index;
  }
  if (canvas->hovered)
    self->cursor = id ? GLFW_HAND_CURSOR : GLFW_CROSSHAIR_CURSOR;
  if (canvas->pressed) {
    id_set_only(m->selected[MODE_CUTS], id);
    drag_start(self, id ? DRAG_CUT_POINT : DRAG_NEW_CUT, id);
    self->drag.index = index;
    g_array_set_size(self->stroke, 0);
  }
  if (self->drag.kind == DRAG_NEW_CUT)
    follow_stroke(self, &cuts, grid);
  list_write(&cuts);
}

void inspect_cuts(app *self) {
  ui_text(FONT_TITLE, COLOR_TEXT, "Cuts");
  hint("Draw across the ship, from outside to outside, or up to another cut. It comes apart along your lines. Drag a "
       "point to move it.");
  if (pick_from_list(self, "Cut"))
    action_button(self, ACTION_DELETE, .label = "Delete", .width = ui_room().x);
  breakup_key(self, "style");
  hint("With tear, the pieces keep their plating and hinge apart. With shatter, they are a burnt hulk.");
}
