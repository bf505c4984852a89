#include "editor/panels/values.h"

#include <string.h>

#include "editor/panels/panels.h"
#include "editor/ui/stops.h"

#define CURVE_HEIGHT 52.0

bool reset_button(void) {
  ui_same_line(2);
  return button(.label = "×", .width = RESET_WIDTH, .height = FIELD_HEIGHT, .style = BUTTON_FLAT);
}

bool small_button(const char *icon, const char *label, bool on, const char *title) {
  ui_same_line(2);
  bool clicked = button(.icon = icon, .label = label, .width = SMALL_BUTTON, .height = FIELD_HEIGHT,
                        .style = BUTTON_FLAT, .on = on);
  explain(title, NULL);
  return clicked;
}

// ---- Effects

// An effect of the author's hides the stock one of its name, which comes later in the catalog.
static bool is_offered(const model *m, unsigned index) {
  const catalog_entry *entries = (const catalog_entry *)m->catalog->data;
  for (unsigned i = 0; i < index; i++)
    if (g_ascii_strcasecmp(entries[i].name, entries[index].name) == 0 && model_can_use(m, &entries[i]))
      return false;
  return model_can_use(m, &entries[index]);
}

bool effect_field(app *self, const char *id, double width, char name[BRS_MAX_TEXT], const char *none) {
  const model *m = &self->model;
  if (!begin_dropdown(id, width, *name || !none ? name : none))
    return false;
  const char *picked = none && dropdown_row((row_def){.label = none, .selected = !*name}) ? "" : NULL;
  for (unsigned i = 0; i < m->catalog->len; i++) {
    const catalog_entry *entry = &g_array_index(m->catalog, catalog_entry, i);
    if (!is_offered(m, i))
      continue;
    if (dropdown_row((row_def){.label = entry->name,
                               .note = entry->stock ? NULL : "yours",
                               .color = effect_color(entry->name),
                               .selected = g_ascii_strcasecmp(entry->name, name) == 0}))
      picked = entry->name;
    if (entry->description)
      explain(NULL, entry->description);
  }
  ui_end_popup();
  if (picked)
    g_strlcpy(name, picked, BRS_MAX_TEXT);
  return picked != NULL;
}

static bool effect_and_button(app *self, double width, char name[BRS_MAX_TEXT], const char *none) {
  bool changed = effect_field(self, "effect", width - SMALL_BUTTON - 2, name, none);
  if (small_button(ICON_EDIT, NULL, false, "Edit this effect") && *name)
    g_strlcpy(self->effect_to_edit, name, sizeof self->effect_to_edit);
  return changed;
}

bool effect_field_with_button(app *self, char name[BRS_MAX_TEXT], const char *none) {
  return effect_and_button(self, ui_room().x, name, none);
}

// ---- Numbers

static number_def number_def_of(const brs_key *key, double width) {
  return (number_def){.width = width, .min = key->min, .max = key->max, .whole = key->type == BRS_KEY_INTEGER};
}

static bool single_number_field(const brs_key *key, double width, double *number) {
  bool can_be_endless = *key->choices, endless = isinf(*number);
  number_def def = number_def_of(key, can_be_endless ? width - SMALL_BUTTON - 2 : width);
  def.unit = key->unit;
  bool changed = !endless && number_with("number", number, def);
  bool flipped = endless && button(.label = "endless", .width = def.width, .height = FIELD_HEIGHT);
  flipped |= can_be_endless && small_button(NULL, "∞", endless, "Endless");
  if (flipped)
    *number = endless ? key->min : INFINITY;
  return changed || flipped;
}

static bool skew_button(brs_range *range) {
  if (!begin_dropdown_from_last("skew", small_button(NULL, "^", range->skew != 1, "Skew")))
    return false;
  hint("Above 1 favours the first number.");
  bool changed = number_field("skew", &range->skew, .width = 220, .min = 0.1, .max = 10);
  ui_end_popup();
  return changed;
}

static bool range_field(const brs_key *key, double width, brs_range *range) {
  if (isnan(range->min)) {
    *range = (brs_range){0, 0, 1};
    return button(.label = "none", .width = width, .height = FIELD_HEIGHT);
  }
  brs_vec2 ends = {range->min, range->max};
  bool changed = pair_field("range", &ends, number_def_of(key, width - SMALL_BUTTON - 2));
  *range = (brs_range){ends.x, ends.y, range->skew};
  return skew_button(range) || changed;
}

// ---- Any type

static bool choice_field(const brs_key *key, double width, int *choice) {
  g_auto(GStrv) words = g_strsplit(key->choices, " ", -1);
  return choose("choice", width, choice, (const char *const *)words, (int)g_strv_length(words));
}

static bool switch_field(double width, int *choice) {
  bool on = *choice;
  double right = ui_cursor().x + width;
  bool changed = toggle(&on);
  ui_same_line(0);
  ui_space(vec(right - ui_cursor().x, 0));
  *choice = on;
  return changed;
}

// As a file spells it. What does not parse yet changes nothing.
static bool typed_field(const brs_key *key, double width, brs_value *value) {
  char text[MAX_VALUE_TEXT], error[BRS_MAX_TEXT];
  brs_value_format(key, value, text, sizeof text);
  return ui_edit_text("typed", width, text, sizeof text, "") && brs_value_parse(key, text, value, error);
}

static bool value_field(app *self, const brs_key *key, double width, brs_value *value) {
  switch (key->type) {
  case BRS_KEY_NUMBER:
  case BRS_KEY_INTEGER:
    return single_number_field(key, width, &value->number);
  case BRS_KEY_SWITCH:
    return switch_field(width, &value->choice);
  case BRS_KEY_CHOICE:
    return choice_field(key, width, &value->choice);
  case BRS_KEY_RANGE:
    return range_field(key, width, &value->range);
  case BRS_KEY_VECTOR: {
    number_def def = number_def_of(key, width);
    def.whole = strstr(key->name, "frames") != NULL;
    return pair_field("vector", &value->vector, def);
  }
  case BRS_KEY_COLOR: {
    bool picked = color_swatch(&value->color, 2 * SMALL_BUTTON);
    ui_same_line(GAP);
    return typed_field(key, width - 2 * SMALL_BUTTON - GAP, value) || picked;
  }
  case BRS_KEY_CURVE: {
    bool typed = typed_field(key, width - SMALL_BUTTON - 2, value), is_large = curve_in_view(self) == key;
    if (small_button(ICON_STRETCH, NULL, is_large, "Edit it large"))
      self->curve = is_large ? NULL : key->name;
    return typed;
  }
  case BRS_KEY_GRADIENT: {
    bool typed = typed_field(key, width - SMALL_BUTTON - 2, value);
    return gradient_presets(&value->gradient, small_button(ICON_PALETTE, NULL, false, "Ready-made colours"),
                            strcmp(key->name, "ramp") == 0) ||
           typed;
  }
  case BRS_KEY_TEXT:
    return ui_edit_text("text", width, value->text, sizeof value->text, "");
  case BRS_KEY_TEXTURE:
    return picture_field(self, key, width, value->text);
  case BRS_KEY_EFFECT:
    return effect_and_button(self, width, value->text, "none");
  default:
    return typed_field(key, width, value);
  }
}

static const char *help_of(const brs_key *key, const char *fallback) {
  const char *unit = *key->unit ? frame_text("\nUnit: %s", key->unit) : "";
  const char *form = key->type == BRS_KEY_RANGE ? "\nPicked at random between the two numbers." : "";
  return frame_text("%s%s%s%s%s", key->help, form, unit, *fallback ? "\nDefault: " : "", fallback);
}

key_edit key_row(app *self, const brs_key *key, const char *written, const char *fallback) {
  char error[BRS_MAX_TEXT];
  brs_value value;
  memset(&value, 0, sizeof value);
  brs_value_parse(key, key->default_text, &value, error);
  fallback = fallback && brs_value_parse(key, fallback, &value, error) ? fallback : key->default_text;
  bool wrong = written && !brs_value_parse(key, written, &value, error);

  ui_push_id(key->name);
  if (form_label(key->name, wrong ? COLOR_ERROR : written ? COLOR_TEXT : COLOR_MUTED).hovered)
    tooltip(key->name, wrong ? error : help_of(key, fallback));
  bool changed = value_field(self, key, ui_room().x - RESET_WIDTH - 2, &value), reset = false;
  if (written) {
    reset = reset_button();
    explain("Back to the default", fallback);
  }
  double width = ui_room().x - RESET_WIDTH - 2;
  if (key->type == BRS_KEY_CURVE)
    changed |= curve_editor(&value.curve, key->max, vec(width, CURVE_HEIGHT));
  if (key->type == BRS_KEY_GRADIENT && value.gradient.count > 0)
    changed |= gradient_editor(&value.gradient, width);
  ui_pop_id();

  if (reset || !changed)
    return (key_edit){reset, NULL};
  if (key->type >= BRS_KEY_TEXT)
    return (key_edit){true, *value.text ? frame_text("%s", value.text) : NULL};
  char text[MAX_VALUE_TEXT];
  brs_value_format(key, &value, text, sizeof text);
  return (key_edit){true, frame_text("%s", text)};
}
