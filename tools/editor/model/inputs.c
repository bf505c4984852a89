#include "editor/model/inputs.h"

#include <string.h>

static bool follows(const GString *text, const brs_line *line, const char *label) {
  g_autofree char *name = line->kind == BRS_LINE_ENTRY ? span_copy(text, line->name) : NULL;
  g_auto(GStrv) sides = name && *name ? split_follower(name) : NULL;
  return sides && sides[1] && g_ascii_strcasecmp(sides[1], label) == 0;
}

// ---- Inputs

GArray *inputs_read(const GString *text) {
  return sections_of_kind(text, BRS_SECTION_INPUT);
}

static bool has_input(const GString *text, const char *label) {
  g_autoptr(GArray) inputs = inputs_read(text);
  for (unsigned i = 0; i < inputs->len; i++)
    if (g_ascii_strcasecmp(g_array_index(inputs, section, i).label, label) == 0)
      return true;
  return false;
}

void input_add(GString *text) {
  char header[32] = "input power";
  for (int number = 2; has_input(text, strchr(header, ' ') + 1); number++)
    g_snprintf(header, sizeof header, "input power_%d", number);
  ini_append_section(text, header, "");
}

void input_rename(GString *text, const section *input, const char *label) {
  g_autofree char *plain = label ? g_strdelimit(g_strdup(label), "[];#/\"=: ", '_') : NULL;
  if (plain && (!*plain || has_input(text, plain)))
    return;
  g_autoptr(GArray) lines = ini_scan(text);
  for (int i = (int)lines->len - 1; i >= 0; i--) {
    const brs_line *line = &g_array_index(lines, ini_line, i).parts;
    if (follows(text, line, input->label))
      span_replace(text, plain ? (span){line->name.end - (int)strlen(input->label), line->name.end} : line->whole,
                   plain ? plain : "");
  }
  if (plain)
    section_rename(text, input, plain);
  else
    ini_remove_section(text, input->index);
}

void inputs_bring(GString *text, const GString *source) {
  g_autoptr(GArray) inputs = inputs_read(source), lines = ini_scan(text);
  for (unsigned i = 0; i < inputs->len; i++) {
    const section *input = &g_array_index(inputs, section, i);
    for (unsigned k = 0; k < lines->len; k++)
      if (follows(text, &g_array_index(lines, ini_line, k).parts, input->label) && !has_input(text, input->label))
        section_copy(text, source, input);
  }
}

// ---- Trials

double input_shown(const document *doc, const section *input) {
  const double *trial = g_hash_table_lookup(doc->trials, input->id);
  g_autofree char *initial = ini_get(doc->text, INI_AT(input->index), "default");
  double min = section_value(doc->text, input, "min").number, max = section_value(doc->text, input, "max").number;
  return CLAMP(trial ? *trial : initial ? section_value(doc->text, input, "default").number : max, min, max);
}

void input_try(document *doc, const section *input, double value) {
  g_hash_table_insert(doc->trials, (void *)input->id, g_memdup2(&value, sizeof value));
}

void inputs_write_trials(const document *doc, GString *text) {
  g_autoptr(GArray) inputs = inputs_read(text);
  for (unsigned i = 0; i < inputs->len; i++) {
    const section *input = &g_array_index(inputs, section, i);
    if (g_hash_table_contains(doc->trials, input->id))
      section_set(text, input, "default", (brs_value){.number = input_shown(doc, input)});
  }
}

// ---- Followers

void followers_list(const GString *text, const section *step, GPtrArray *keys) {
  g_autoptr(GArray) lines = ini_scan(text);
  for (unsigned i = 0; i < lines->len; i++) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    g_autofree char *name = line->section == step->index ? span_copy(text, line->parts.name) : NULL;
    const brs_key *key = name && strpbrk(name, " \t") ? section_key(step, name) : NULL;
    if (key && !g_ptr_array_find(keys, key, NULL))
      g_ptr_array_add(keys, (void *)key);
  }
}

// The library has the rules, so it is asked to load such a line.
bool key_can_follow(brs_section kind, const brs_key *key) {
  g_autoptr(GString) text = g_string_new("[input trial]\n");
  g_autofree char *name = g_strconcat(key->name, " by trial", NULL);
  section_add(text, kind);
  ini_set(text, INI_AT(1), name, key->type == BRS_KEY_COLOR ? "ffffff" : "1");
  brs_assets *assets = brs_assets_create(NULL);
  brs_effect_def def = brs_default_effect_def();
  def.text = text->str;
  bool loads = brs_effect_create(assets, &def) != NULL;
  brs_assets_destroy(assets);
  return loads;
}
