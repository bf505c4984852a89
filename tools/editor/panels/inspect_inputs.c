// An effect's inputs in the Effect tab: a slider to try each, its keys, and the choice of what follows it.
#include "editor/model/inputs.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

static void slider_row(model *m, const section *input) {
  brs_vec2 ends = {section_value(m->effect->text, input, "min").number,
                   section_value(m->effect->text, input, "max").number};
  double value = input_shown(m->effect, input);
  if (form_label(input->label, COLOR_GREEN).hovered)
    tooltip(
        input->label,
        "The game sets this while the effect plays. The slider changes the preview and an export, and not the file.");
  if (!slider(input->id, ui_room().x - RESET_WIDTH - 2, &value, ends))
    return;
  input_try(m->effect, input, value);
  m->work->touched = true;
}

void input_sliders(app *self) {
  g_autoptr(GArray) inputs = inputs_read(self->model.effect->text);
  for (unsigned i = 0; i < inputs->len; i++)
    slider_row(&self->model, &g_array_index(inputs, section, i));
}

// False once it has been removed.
static bool input_rows(app *self, const section *input) {
  GString *text = self->model.effect->text;
  char label[BRS_MAX_TEXT];
  g_strlcpy(label, input->label, sizeof label);
  heading("Input");
  form_label("name", COLOR_TEXT);
  if (ui_edit_text("name", ui_room().x - RESET_WIDTH - 2, label, sizeof label, ""))
    input_rename(text, input, label);
  if (reset_button()) {
    input_rename(text, input, NULL);
    return false;
  }
  explain("Remove this input", "And all that follows it.");
  table_rows(self, BRS_SECTION_INPUT, INI_AT(input->index));
  return true;
}

void inspect_inputs(app *self) {
  g_autoptr(GArray) inputs = inputs_read(self->model.effect->text);
  bool whole = true;
  for (unsigned i = 0; whole && i < inputs->len; i++) {
    ui_push_id(frame_text("input %u", i));
    whole = input_rows(self, &g_array_index(inputs, section, i));
    ui_pop_id();
  }
}

void follow_button(app *self, const section *step, const GPtrArray *keys) {
  GString *text = self->model.effect->text;
  g_autoptr(GArray) inputs = inputs_read(text);
  if (inputs->len == 0 ||
      !begin_dropdown_from_last("followers", button(.label = "Make a key follow an input",
                                                    .width = ui_room().x - RESET_WIDTH - 2, .height = FIELD_HEIGHT)))
    return;
  for (unsigned i = 0; ui_is_appearing() && i < keys->len; i++)
    id_set_put(self->can_follow, ((const brs_key *)keys->pdata[i])->name, key_can_follow(step->kind, keys->pdata[i]));
  for (unsigned i = 0; i < inputs->len * keys->len; i++) {
    const brs_key *key = keys->pdata[i % keys->len];
    const char *name = frame_text("%s by %s", key->name, g_array_index(inputs, section, i / keys->len).label);
    g_autofree char *written =
        id_set_has(self->can_follow, key->name) ? ini_get(text, INI_AT(step->index), name) : NULL;
    if (id_set_has(self->can_follow, key->name) && !written && dropdown_row((row_def){.label = name})) {
      ini_set(text, INI_AT(step->index), name, key->type == BRS_KEY_COLOR ? "000000, ffffff" : "0, 1");
      self->changed_keys_of = NULL;
    }
  }
  ui_end_popup();
}
