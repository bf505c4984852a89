// The Effect tab: every key of the selected section, or of the effect as a whole.
#include <string.h>

#include "common/path.h"
#include "editor/actions.h"
#include "editor/model/idle.h"
#include "editor/model/inputs.h"
#include "editor/model/uses.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

// ---- Keys

// Offers the other emitters, and so cannot be misspelt.
static void parent_row(app *self, const section *step, const brs_key *key) {
  GString *text = self->model.effect->text;
  brs_value parent = section_value(text, step, key->name);
  if (form_label(key->name, *parent.text ? COLOR_TEXT : COLOR_MUTED).hovered)
    tooltip(key->name, key->help);
  if (!begin_dropdown(key->name, ui_room().x - RESET_WIDTH - 2, *parent.text ? parent.text : "none"))
    return;
  g_autoptr(GArray) sections = sections_read(text);
  if (dropdown_row((row_def){.label = "none", .selected = !*parent.text}))
    ini_set(text, INI_AT(step->index), key->name, NULL);
  for (unsigned i = 0; i < sections->len; i++) {
    const section *other = &g_array_index(sections, section, i);
    if (other->kind == BRS_SECTION_EMITTER && other->id != step->id && *other->label &&
        dropdown_row((row_def){.label = other->label, .selected = strcmp(other->label, parent.text) == 0}))
      ini_set(text, INI_AT(step->index), key->name, other->label);
  }
  ui_end_popup();
}

static void explain_idle(const app *self, const brs_key *key, const char *written, const char *reason) {
  const model *m = &self->model;
  bool is_under_hull = strcmp(key->name, "ramp") == 0 && m->hull && m->use.found;
  g_autofree char *outer = is_under_hull ? ini_get(m->hull->text, INI_NAMED("config"), key->name) : NULL;
  reason = outer && g_ascii_strcasecmp(outer, "none") != 0 ? "The ship's own ramp wins." : reason;
  if (reason)
    ui_text(FONT_SMALL, written ? COLOR_WARNING : COLOR_FAINT, frame_text("No effect. %s", reason));
}

static void section_row(app *self, const section *step, const brs_key *key) {
  GString *text = self->model.effect->text;
  if (strcmp(key->name, "parent") == 0) {
    parent_row(self, step, key);
    return;
  }
  g_autofree char *written = ini_get(text, INI_AT(step->index), key->name);
  g_autofree char *shared = strcmp(key->name, "ramp") == 0 ? ini_get(text, INI_NAMED("effect"), key->name) : NULL;
  key_edit edit = key_row(self, key, written, key_takes_label(step, key->name) ? step->label : shared);
  if (edit.changed)
    ini_set(text, INI_AT(step->index), key->name, edit.text);
  explain_idle(self, key, written, key_idle_reason(text, step, key->name));
  if (strcmp(key->name, "book") == 0)
    book_preview(self, section_value(text, step, key->name).text);
  if (strcmp(key->name, "texture") == 0)
    picture_preview(self, section_value(text, step, key->name).text,
                    section_key(step, "frames") ? section_value(text, step, "frames").vector : vec(1, 1));
}

static GPtrArray *keys_of(const section *step) {
  GPtrArray *keys = g_ptr_array_new();
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(step->kind, i)); i++)
    g_ptr_array_add(keys, (void *)key);
  for (int i = 0; (key = brs_key_at(BRS_SECTION_STEP, i)); i++)
    if (!brs_key_find(step->kind, key->name))
      g_ptr_array_add(keys, (void *)key);
  return keys;
}

// Only when the selection changes, or else a row would leave from under the mouse.
static void note_changed_keys(app *self, const section *step, const GPtrArray *keys) {
  const char *owner = g_intern_string(frame_text("%s %s", self->model.effect->path, step->id));
  if (self->changed_keys_of == owner)
    return;
  self->changed_keys_of = owner;
  id_set_only(self->changed_keys, NULL);
  for (unsigned i = 0; i < keys->len; i++) {
    const brs_key *key = keys->pdata[i];
    g_autofree char *written = ini_get(self->model.effect->text, INI_AT(step->index), key->name);
    id_set_put(self->changed_keys, key->name, written != NULL);
  }
}

// A search lists the keys with those letters in their names, and then those with them in their help.
static void section_keys(app *self, const section *step) {
  g_autoptr(GPtrArray) keys = keys_of(step);
  follow_button(self, step, keys);
  followers_list(self->model.effect->text, step, keys);
  note_changed_keys(self, step, keys);
  const char *search = self->key_search, *shown = "";
  bool open = true;
  for (unsigned i = 0; i < 2 * keys->len; i++) {
    const brs_key *key = keys->pdata[i % keys->len];
    bool leads = *search ? search_finds(search, key->name) : id_set_has(self->changed_keys, key->name);
    if (leads != (i < keys->len) || !(leads || search_finds(search, key->help)))
      continue;
    const char *group = *search       ? (leads ? "By name" : "By meaning")
                        : leads       ? "Changed"
                        : *key->group ? key->group
                                      : "Defaults";
    if (strcmp(shown, group) != 0)
      open = folding_heading(self->folded, shown = group);
    if (open)
      section_row(self, step, key);
  }
  if (!*shown)
    hint("No key has those letters in its name or its help.");
}

void table_rows(app *self, brs_section table, ini_section place) {
  GString *text = self->model.effect->text;
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(table, i)); i++) {
    g_autofree char *written = ini_get(text, place, key->name);
    key_edit edit = key_row(self, key, written, NULL);
    if (edit.changed)
      ini_set(text, place, key->name, edit.text);
    explain_idle(self, key, written, NULL);
  }
}

static void effect_keys(app *self) {
  self->changed_keys_of = NULL;
  hint("Its emitters, lights and cues are the lanes of the timeline. Select one to edit it.");
  table_rows(self, BRS_SECTION_EFFECT, INI_NAMED("effect"));
  inspect_inputs(self);
}

// ---- The head

static void add_section_button(app *self, double width) {
  model *m = &self->model;
  if (!begin_dropdown_from_last("kinds", button(.icon = ICON_ADD, .label = "Add", .width = width)))
    return;
  const char *added = NULL;
  section step;
  for (brs_section kind = 0; brs_section_name(kind); kind++)
    if (brs_section_is_step(kind) &&
        dropdown_row((row_def){.label = brs_section_name(kind), .color = palette_color(kind)}))
      added = section_add(m->effect->text, kind);
  if (selected_section(m, &step) && step.kind == BRS_SECTION_EMITTER &&
      dropdown_row((row_def){.label = "sub-emitter of this one", .color = palette_color(step.kind)}))
    added = section_add_child(m->effect->text, &step);
  g_autoptr(GArray) inputs = inputs_read(m->effect->text);
  if (inputs->len < BRS_MAX_INPUTS && dropdown_row((row_def){.label = "input", .color = COLOR_GREEN}))
    input_add(m->effect->text);
  ui_end_popup();
  if (added) {
    id_set_only(lanes_selection(m), added);
    self->reveal_selection = self->show_selection = true;
  }
}

static void choose_setting(app *self) {
  model *m = &self->model;
  static const char *const settings[] = {"Still", "Flying", "On the hull"};
  int setting = m->hull && m->effect_in_hull ? 2 : stage_flies(&m->preview.stage);
  if (!segments(&setting, settings, m->hull ? 3 : 2))
    return;
  m->effect_in_hull = setting == 2;
  m->motion = setting == 1 ? STAGE_FLYING : STAGE_STILL;
  g_clear_pointer(&self->framed, g_free); // a flight takes more room
}

static void say_who_plays_it(app *self) {
  model *m = &self->model;
  const char *sharers = model_sharers(m);
  if (m->preview.options.guest) {
    hint("This death has no event for it, so it plays in the middle of the ship.");
    if (button(.label = "Add it to the death", .width = ui_room().x))
      uses_add_event(m);
  }
  if (*sharers) {
    ui_text(FONT_TEXT, COLOR_WARNING, frame_text(ICON_WARNING "  Edits also change %s.", sharers));
    if (m->hull && m->effect_in_hull && !m->preview.options.guest &&
        button(.label = frame_text("Make unique to %s", document_name(m->hull)), .width = ui_room().x) &&
        uses_make_unique(m))
      app_notify(self, "%s now plays a copy of its own, %s", document_name(m->hull), document_name(m->effect));
  } else if (!m->effect->on_disk && m->effect->saved->len > 0) {
    ui_text(FONT_SMALL, COLOR_MUTED,
            m->hull ? "Edits to a stock effect are saved as a copy beside the hull."
                    : "Edits to a stock effect are saved as a copy.");
  }
}

static void inspect_section(app *self, section step) {
  char label[BRS_MAX_TEXT];
  g_strlcpy(label, step.label, sizeof label);
  if (form_label(brs_section_name(step.kind), COLOR_ACCENT).hovered)
    tooltip("Label", "Names its lane, and seeds its random numbers.");
  if (ui_edit_text("label", ui_room().x - RESET_WIDTH - 2, label, sizeof label, "label"))
    lanes_rename(&self->model, step.id, label);
  ui_edit_text("search", ui_room().x - RESET_WIDTH - 2, self->key_search, sizeof self->key_search,
               ICON_SEARCH "  Search the keys");
  if (*self->key_search && reset_button())
    *self->key_search = '\0';
  ui_push_id(frame_text("section %d", step.index));
  section_keys(self, &step);
  ui_pop_id();
}

void inspect_effect(app *self) {
  static const action_id edits[] = {ACTION_COPY, ACTION_PASTE, ACTION_DUPLICATE, ACTION_DELETE};
  model *m = &self->model;
  const char *name = document_name(m->effect);
  ui_text(FONT_TITLE, COLOR_TEXT, frame_text("%.*s", path_stem_length(name), name));
  say_who_plays_it(self);
  choose_setting(self);
  action_icons(self, edits, G_N_ELEMENTS(edits));
  add_section_button(self, ui_room().x);
  input_sliders(self);
  section step;
  if (selected_section(m, &step))
    inspect_section(self, step);
  else
    effect_keys(self);
}
