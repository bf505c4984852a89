#include "editor/model/events.h"

#include "editor/model/fields.h"

#include <math.h>

enum { FIELD_MS, FIELD_X, FIELD_Y, FIELD_EFFECT };

static bool read_value(const GString *value, event *read) {
  g_autofree char *effect = field_get(value, FIELD_EFFECT);
  read->ms = field_number(value, FIELD_MS);
  read->grid = (brs_vec2){field_number(value, FIELD_X), field_number(value, FIELD_Y)};
  g_strlcpy(read->effect, effect, sizeof read->effect);
  return read->ms >= 0 && !isnan(read->grid.x) && !isnan(read->grid.y) && *effect;
}

bool event_read(const list_entry *entry, event *read) {
  return read_value(entry->value, read);
}

// Steps through the selected events, from a cursor of 0.
static GString *next_selected(const list *events, id_set *ids, int *cursor, event *read) {
  while (*cursor < list_count(events)) {
    list_entry *entry = list_at(events, (*cursor)++);
    if (id_set_has(ids, entry->id) && event_read(entry, read))
      return entry->value;
  }
  return NULL;
}

event_extent events_measure(const list *events, id_set *ids) {
  event_extent all = {0, INFINITY, -INFINITY, {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
  event each;
  for (int cursor = 0; next_selected(events, ids, &cursor, &each); all.count++) {
    all.first_ms = fmin(all.first_ms, each.ms);
    all.last_ms = fmax(all.last_ms, each.ms);
    all.box.min = (brs_vec2){fmin(all.box.min.x, each.grid.x), fmin(all.box.min.y, each.grid.y)};
    all.box.max = (brs_vec2){fmax(all.box.max.x, each.grid.x), fmax(all.box.max.y, each.grid.y)};
  }
  return all;
}

const char *events_add(list *events, double ms, brs_vec2 grid, const char *effect) {
  g_autofree char *value = g_strjoin(",", format_number(fmax(ms, 0)).text, format_number(grid.x).text,
                                     format_number(grid.y).text, effect, NULL);
  return list_add(events, value)->id;
}

void events_shift(list *events, id_set *ids, double ms) {
  ms = fmax(ms, -events_measure(events, ids).first_ms);
  event each;
  GString *value;
  for (int cursor = 0; (value = next_selected(events, ids, &cursor, &each));)
    field_set_number(value, FIELD_MS, each.ms + ms);
}

void events_stretch(list *events, id_set *ids, double factor) {
  double first_ms = events_measure(events, ids).first_ms;
  event each;
  GString *value;
  for (int cursor = 0; (value = next_selected(events, ids, &cursor, &each));)
    field_set_number(value, FIELD_MS, fmax(first_ms, each.ms + round((each.ms - first_ms) * (factor - 1))));
}

void events_move(list *events, id_set *ids, brs_vec2 offset) {
  event each;
  GString *value;
  for (int cursor = 0; (value = next_selected(events, ids, &cursor, &each));) {
    field_set_number(value, FIELD_X, each.grid.x + offset.x);
    field_set_number(value, FIELD_Y, each.grid.y + offset.y);
  }
}

void events_mirror(list *events, id_set *ids, mirror_axis axis) {
  bool sideways = axis == MIRROR_LEFT_RIGHT;
  event each;
  GString *value;
  for (int cursor = 0; (value = next_selected(events, ids, &cursor, &each));) {
    field_set_number(value, sideways ? FIELD_X : FIELD_Y, EVENT_GRID - (sideways ? each.grid.x : each.grid.y));
    g_autofree char *angle = option_get(value, "angle");
    if (angle) // an effect points to the right at angle 0
      option_set(value, "angle", format_number((sideways ? 180 : 0) - g_ascii_strtod(angle, NULL)).text);
  }
}

void events_set_effect(list *events, id_set *ids, const char *effect) {
  event each;
  GString *value;
  for (int cursor = 0; (value = next_selected(events, ids, &cursor, &each));)
    if (g_ascii_strcasecmp(each.effect, effect) != 0)
      field_set(value, FIELD_EFFECT, effect);
}

void events_set_option(list *events, id_set *ids, const char *name, const char *setting) {
  event each;
  GString *value;
  for (int cursor = 0; (value = next_selected(events, ids, &cursor, &each));)
    option_set(value, name, setting);
}

char *events_copy(const list *events, id_set *ids) {
  GString *text = g_string_new("");
  event each;
  for (int cursor = 0; next_selected(events, ids, &cursor, &each);)
    list_format_entry(text, list_at(events, cursor - 1));
  return g_string_free(text, false);
}

int events_paste(list *events, id_set *ids, const char *text) {
  g_autoptr(GString) source = g_string_new(text);
  g_autoptr(GArray) lines = ini_scan(source);
  int count = 0;
  for (unsigned i = 0; i < lines->len; i++) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    if (line->parts.kind != BRS_LINE_ENTRY ||
        (line->section >= 0 && !ini_line_is_in(source, line, INI_NAMED(EVENTS_SECTION))))
      continue;
    g_autofree char *written = span_copy(source, line->parts.value);
    g_autoptr(GString) value = g_string_new(written);
    event each;
    if (!read_value(value, &each))
      continue;
    if (count++ == 0)
      g_hash_table_remove_all(ids);
    id_set_put(ids, list_add(events, value->str)->id, true);
  }
  return count;
}
