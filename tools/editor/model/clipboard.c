#include "editor/model/clipboard.h"

#include <string.h>

#include "editor/model/inputs.h"
#include "editor/model/lanes.h"
#include "editor/model/pictures.h"

// ---- Sections. They take along their sub-emitters, their inputs, their file's ramp and the whole paths of their
// pictures.

static char *copy_sections(const model *self) {
  const GString *text = self->effect->text;
  g_autoptr(GArray) sections = sections_with_children(text, lanes_selection(self));
  g_autofree char *ramp = ini_get(text, INI_NAMED("effect"), "ramp"), *folder = document_folder(self->effect);
  GString *copy = g_string_new("");
  for (unsigned i = 0; i < sections->len; i++) {
    const section *step = &g_array_index(sections, section, i);
    g_autofree char *lines = span_copy(text, ini_section_span(text, step->index));
    g_autofree char *own_ramp = ini_get(text, INI_AT(step->index), "ramp");
    g_string_append_printf(copy, "%s%s\n", i > 0 ? "\n" : "", g_strchomp(lines));
    if (ramp && !own_ramp && brs_key_find(step->kind, "ramp"))
      ini_set(copy, INI_AT((int)i), "ramp", ramp);
  }
  inputs_bring(copy, text);
  sections_move_paths(copy, folder, NULL);
  return g_string_free(copy, false);
}

static void bring_pictures(model *self, const section *step) {
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(step->kind, i)); i++) {
    g_autofree char *path = key_names_a_file(key) ? ini_get(self->effect->text, INI_AT(step->index), key->name) : NULL;
    g_autofree char *name = path && g_path_is_absolute(path) ? picture_bring_in(self, self->effect, path) : NULL;
    if (name)
      ini_set(self->effect->text, INI_AT(step->index), key->name, name);
  }
}

static int paste_sections(model *self, const char *lines) {
  GString *text = self->effect->text;
  g_autoptr(GString) source = g_string_new(lines);
  g_autoptr(GArray) copied = sections_read(source);
  g_autofree section *pasted = g_new0(section, copied->len);
  if (copied->len > 0)
    id_set_only(lanes_selection(self), NULL);
  for (unsigned i = 0; i < copied->len; i++) {
    section_find(text, section_copy(text, source, &g_array_index(copied, section, i)), &pasted[i]);
    id_set_put(lanes_selection(self), pasted[i].id, true);
    bring_pictures(self, &pasted[i]);
  }
  g_autoptr(GArray) all = sections_read(text);
  for (unsigned i = 0; i < copied->len; i++) { // a parent may have been given another label, or been left behind
    int parent = section_parent(source, copied, &g_array_index(copied, section, i));
    if (parent >= 0 || section_parent(text, all, &pasted[i]) < 0)
      ini_set(text, INI_AT(pasted[i].index), "parent", parent >= 0 ? pasted[parent].label : NULL);
  }
  inputs_bring(text, source);
  return (int)copied->len;
}

// ---- A hull's lists

static int paste_lines(list *lines, id_set *ids, const char *text) {
  g_autoptr(GString) source = g_string_new(text);
  g_autoptr(GArray) copied = ini_scan(source);
  int count = 0;
  for (unsigned i = 0; i < copied->len; i++) {
    const ini_line *line = &g_array_index(copied, ini_line, i);
    if (line->parts.kind != BRS_LINE_ENTRY || !ini_line_is_in(source, line, INI_NAMED(lines->section)))
      continue;
    g_autofree char *value = span_copy(source, line->parts.value);
    if (count++ == 0)
      id_set_only(ids, NULL);
    id_set_put(ids, list_add(lines, value)->id, true);
  }
  return count;
}

char *selection_copy(const model *self) {
  if (self->mode == MODE_EFFECT)
    return copy_sections(self);
  g_auto(list) lines = model_read_list(self, mode_section(self->mode));
  if (strcmp(lines.section, EVENTS_SECTION) == 0)
    return events_copy(&lines, self->selected[MODE_EVENTS]);
  GString *text = g_string_new("");
  g_string_printf(text, "[%s]\n", lines.section);
  for (int i = 0; i < list_count(&lines); i++)
    if (id_set_has(self->selected[self->mode], list_at(&lines, i)->id))
      list_format_entry(text, list_at(&lines, i));
  return g_string_free(text, false);
}

int selection_paste(model *self, const char *text) {
  if (self->mode == MODE_EFFECT)
    return paste_sections(self, text);
  list lines = model_read_list(self, mode_section(self->mode));
  int count = strcmp(lines.section, EVENTS_SECTION) == 0 ? events_paste(&lines, self->selected[MODE_EVENTS], text)
                                                         : paste_lines(&lines, self->selected[self->mode], text);
  list_write(&lines);
  return count;
}
