// One curve of the selected section, large, in the timeline's place.
#include <string.h>

#include "editor/model/inputs.h"
#include "editor/panels/panels.h"
#include "editor/ui/stops.h"

#define LIST_WIDTH 150.0

static const char *const shapes[][2] = {
    {"Level", "1"},
    {"Fade out", "1, 0"},
    {"Fade in", "0, 1"},
    {"In and out", "0:0, 0.2:1, 0.7:1, 1:0"},
    {"Flash", "0:0, 0.05:1, 0.2:0.4, 0.5:0.1, 1:0"},
    {"Swell", "0:0.2, 0.1:0.6, 0.3:0.85, 1:1"},
    {"Flicker", "1, 0.4, 0.9, 0.3, 0.7, 0.2, 0.4, 0"},
};

const brs_key *curve_in_view(const app *self) {
  section step;
  if (!self->curve || !selected_section(&self->model, &step))
    return NULL;
  const brs_key *key = section_key(&step, self->curve);
  return key && key->type == BRS_KEY_CURVE ? key : NULL;
}

static void list_curves(app *self, const section *step, brs_box box) {
  ui_begin_panel("curves", box, COLOR_PANEL, vec(8, 8), true);
  if (button(.icon = ICON_BACK, .label = "Timeline", .width = ui_room().x))
    self->curve = NULL;
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (int i = 0; brs_key_at(step->kind, i); i++)
    g_ptr_array_add(keys, (void *)brs_key_at(step->kind, i));
  followers_list(self->model.effect->text, step, keys);
  for (unsigned i = 0; i < keys->len; i++) {
    const brs_key *key = keys->pdata[i];
    if (key->type == BRS_KEY_CURVE &&
        list_row(.label = key->name, .selected = g_strcmp0(key->name, self->curve) == 0).clicked)
      self->curve = key->name;
  }
  ui_end_panel();
}

void curve_panel(app *self) {
  const brs_key *key = curve_in_view(self);
  section step;
  if (!key || !selected_section(&self->model, &step))
    return;
  GString *text = self->model.effect->text;
  brs_box box = {self->layout.ruler.min, self->layout.lanes.max};
  list_curves(self, &step, cut_left(&box, LIST_WIDTH));
  ui_begin_panel("curve", box, COLOR_PANEL, vec(8, 8), false);
  brs_vec2 top = ui_cursor();
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    if (button(.label = shapes[i][0], .style = BUTTON_FLAT))
      ini_set(text, INI_AT(step.index), key->name, shapes[i][1]);
    ui_same_line(2);
  }
  ui_set_cursor(vec_add(top, vec(0, BUTTON_HEIGHT + GAP)));
  brs_value value = section_value(text, &step, key->name);
  if (curve_editor(&value.curve, key->max, ui_room()))
    section_set(text, &step, key->name, value);
  ui_end_panel();
}
