// The Effect tab: every key of the selected section, or of the effect as a whole.
#include <string.h>

#include "common/path.h"
#include "editor/actions.h"
#include "editor/model/sections.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

static void section_keys(app *self, brs_section table, ini_section place, const char *label) {
  GString *text = self->model.effect->text;
  g_autofree char *file_ramp = table == BRS_SECTION_EFFECT ? NULL : ini_get(text, INI_NAMED("effect"), "ramp");
  const char *group = "";
  bool open = true;
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(table, i)); i++) {
    if (*key->group && strcmp(group, key->group) != 0)
      open = folding_heading(self->folded, group = key->group);
    if (!open)
      continue;
    g_autofree char *written = ini_get(text, place, key->name);
    bool takes_label = strcmp(key->name, table == BRS_SECTION_PLAY ? "effect" : "name") == 0;
    key_edit edit = key_row(self, key, written,
                            takes_label                      ? label
                            : strcmp(key->name, "ramp") == 0 ? file_ramp
                                                             : NULL);
    if (edit.changed)
      ini_set(text, place, key->name, edit.text);
  }
}

static void add_section_button(app *self, double width) {
  model *m = &self->model;
  if (!begin_dropdown_from_last("kinds", button(.icon = ICON_ADD, .label = "Add", .width = width)))
    return;
  for (brs_section kind = 0; brs_section_name(kind); kind++)
    if (brs_section_is_step(kind) &&
        dropdown_row((row_def){.label = brs_section_name(kind), .color = palette_color(kind)})) {
      id_set_only(lanes_selection(m), section_add(m->effect->text, kind));
      self->reveal_selection = true;
    }
  ui_end_popup();
}

static void inspect_section(app *self, section step) {
  model *m = &self->model;
  char label[BRS_MAX_TEXT];
  g_strlcpy(label, step.label, sizeof label);
  ui_space(vec(0, 2));
  if (form_label(brs_section_name(step.kind), COLOR_ACCENT).hovered)
    tooltip("Label", "Names the section for its sub-emitters, and seeds its random numbers.");
  if (ui_edit_text("label", ui_room().x - RESET_WIDTH - 2, label, sizeof label, "label"))
    id_set_only(lanes_selection(m), section_rename(m->effect->text, &step, label));
  ui_push_id(frame_text("section %d", step.index));
  section_keys(self, step.kind, INI_AT(step.index), label);
  section_keys(self, BRS_SECTION_STEP, INI_AT(step.index), label);
  ui_pop_id();
}

// Goes by the text, since the lanes may not have caught up with a new section.
static bool find_selected(const model *m, section *found) {
  g_autoptr(GArray) sections = sections_read(m->effect->text);
  for (unsigned i = 0; i < sections->len; i++) {
    *found = g_array_index(sections, section, i);
    if (id_set_has(lanes_selection(m), found->id))
      return true;
  }
  return false;
}

void inspect_effect(app *self) {
  static const char *const settings[] = {"Alone", "On the hull"};
  model *m = &self->model;
  const char *name = document_name(m->effect);
  ui_text(FONT_TITLE, COLOR_TEXT, frame_text("%.*s", path_stem_length(name), name));
  if (!m->effect->on_disk)
    hint(m->hull ? "Edits to a stock effect are saved as a copy beside the hull."
                 : "Edits to a stock effect are saved as a copy.");
  int setting = m->effect_in_hull;
  if (m->hull && segments(&setting, settings, 2))
    m->effect_in_hull = setting;

  double width = share_of_row(3);
  add_section_button(self, width - 12);
  ui_same_line(GAP);
  action_button(self, ACTION_DUPLICATE, .label = "Duplicate", .width = width + 12);
  ui_same_line(GAP);
  action_button(self, ACTION_DELETE, .label = "Delete", .width = width);

  section step;
  if (find_selected(m, &step)) {
    inspect_section(self, step);
  } else {
    hint("Its emitters, lights and cues are the lanes of the timeline. Select one to edit it.");
    section_keys(self, BRS_SECTION_EFFECT, INI_NAMED("effect"), NULL);
  }
}
