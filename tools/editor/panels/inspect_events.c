// The Events tab: the selected events, or how to come by some.
#include <string.h>

#include "editor/actions.h"
#include "editor/model/fields.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

#define MAX_GRID 100000.0

static void button_pair(app *self, action_id left, const char *left_label, action_id right, const char *right_label) {
  double width = share_of_row(2);
  action_button(self, left, .label = left_label, .width = width);
  ui_same_line(GAP);
  action_button(self, right, .label = right_label, .width = width);
}

static void choose_brush(app *self) {
  heading("A click on the hull adds");
  effect_field(self, "brush", ui_room().x, self->brush, NULL);
}

static void introduce(app *self) {
  model *m = &self->model;
  ui_text(FONT_TITLE, COLOR_TEXT, m->preview.stage.hull ? stage_title(&m->preview.stage) : document_name(m->hull));
  if (m->lanes->len == 0 && m->preview.stage.hull) {
    hint("This hull has no events of its own, so a stock death plays.");
    if (button(.label = "Edit that death", .width = ui_room().x, .style = BUTTON_PRIMARY))
      adopt_default_events(m);
  } else {
    hint("Each event plays an effect at a time and a place. Select one by its marker or its lane, or drag a box "
         "around several.");
  }
  choose_brush(self);
  hint("Put the playhead where the event should start, and click.");
  heading("Events");
  if (button(.icon = ICON_PALETTE, .label = "Restyle the death…", .width = ui_room().x))
    dialog_show(self, DIALOG_RESTYLE);
  button_pair(self, ACTION_SELECT_ALL, "Select all", ACTION_PASTE, "Paste");
}

// Of several events, each field shows the first one's value. Time and place move them all together.
static void place_and_time(app *self, const lane *first) {
  model *m = &self->model;
  char name[BRS_MAX_TEXT];
  g_strlcpy(name, first->name, sizeof name);
  if (effect_field_with_button(self, name, NULL)) {
    list events = model_read_list(m, EVENTS_SECTION);
    events_set_effect(&events, lanes_selection(m), name);
    list_write(&events);
  }
  if (form_label("time", COLOR_TEXT).hovered)
    tooltip("time", "After the detonation.");
  double ms = first->start_ms, width = ui_room().x - RESET_WIDTH - 2;
  if (number_field("time", &ms, .width = width, .max = brs_key_find(BRS_SECTION_STEP, "delay")->max, .whole = true,
                   .unit = "ms"))
    lanes_shift(m, ms - first->start_ms);
  if (first->placeless)
    return;
  if (form_label("x, y", COLOR_TEXT).hovered)
    tooltip("x, y", "On a grid of 256 × 256 over the sprite, from its top left.");
  brs_vec2 grid = first->grid;
  if (pair_field("place", &grid, (number_def){.width = width, .min = -MAX_GRID, .max = MAX_GRID, .whole = true}))
    selection_move(m, vec_sub(grid, first->grid));
}

static void option_row(app *self, list *events, const list_entry *entry, brs_key key) {
  if (key.type == BRS_KEY_NUMBER || key.type == BRS_KEY_INTEGER)
    key.choices = ""; // an event cannot repeat without end
  g_autofree char *written = option_get(entry->value, key.name);
  key_edit edit = key_row(self, &key, written, NULL);
  if (edit.changed)
    events_set_option(events, lanes_selection(&self->model), key.name, edit.text);
}

static void options(app *self, const lane *first) {
  list events = model_read_list(&self->model, EVENTS_SECTION);
  const list_entry *entry = list_find(&events, first->id);
  const brs_key *key;
  for (int i = 0; entry && (key = brs_key_at(BRS_SECTION_STEP, i)); i++)
    if (strcmp(key->name, "delay") != 0 && strcmp(key->name, "position") != 0)
      option_row(self, &events, entry, *key);
  if (entry)
    option_row(self, &events, entry, *brs_key_find(BRS_SECTION_PLAY, "ramp"));
  list_write(&events);
}

void inspect_events(app *self) {
  recall_hits(self);
  const lane *first = lanes_first_selected(&self->model);
  if (!first) {
    introduce(self);
    return;
  }
  int count = id_set_size(lanes_selection(&self->model));
  ui_text(FONT_TITLE, COLOR_TEXT, count > 1 ? frame_text("%d events", count) : frame_text("Event %d", first->key));
  ui_push_id(first->id);
  place_and_time(self, first);
  heading("Options");
  options(self, first);
  ui_pop_id();
  heading("Selection");
  button_pair(self, ACTION_DUPLICATE, "Duplicate", ACTION_DELETE, "Delete");
  button_pair(self, ACTION_MIRROR_SIDEWAYS, "Mirror", ACTION_MIRROR_LENGTHWAYS, "Mirror");
  button_pair(self, ACTION_QUICKEN, "Squeeze", ACTION_SLACKEN, "Stretch");
  button_pair(self, ACTION_COPY, "Copy", ACTION_PASTE, "Paste");
  choose_brush(self);
}
