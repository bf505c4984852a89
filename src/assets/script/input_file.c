#include "assets/script/input_file.h"

#include "assets/files/text.h"
#include "assets/script/inputs.h"

#include <string.h>

#define LARGEST_FACTOR 1000
#define MOST_FOLLOWERS 32 // in one section

void brs_add_input(brs_build *build, const brs_document *document, const brs_ini_section *section, brs_script *script) {
  brs_report *report = &build->report;
  brs_effect_input input = {.name = brs_arena_text(&build->product->arena, section->label),
                            .key = brs_input_key(section->label)};
  brs_fields fields = {.section = BRS_SECTION_INPUT, .target = &input};
  brs_gather_fields(build, document, section->entries, &fields, 1);
  brs_fill_fields(build, &fields, true);
  if (!brs_field_entry(&fields, "default"))
    input.initial = input.max;
  if (!*section->label)
    brs_error(report, section->place, "the input has no name; write [input NAME]");
  else if (brs_find_input(script, input.key))
    brs_error(report, section->place, "there is already an input called \"%s\"", section->label);
  else if (script->input_count == BRS_MAX_INPUTS)
    brs_error(report, section->place, "the effect has more than the limit of %d inputs", BRS_MAX_INPUTS);
  else
    script->inputs[script->input_count++] = input;
  if (input.min >= input.max)
    brs_error(report, section->place, "an input's min must be below its max");
  else if (input.initial < input.min || input.initial > input.max)
    brs_error(report, section->place, "an input's default must be from its min to its max");
}

// ---- Followers

// The input's name in "KEY by INPUT", or null. `key_length` is that of the KEY.
static const char *find_input_name(const char *text, size_t *key_length) {
  for (const char *end = text; end && *end; end++) {
    const char *rest = brs_blank_length(end) ? brs_after(brs_skip_blanks(end), "by") : NULL;
    if (rest && brs_blank_length(rest)) {
      *key_length = (size_t)(end - text);
      return brs_skip_blanks(rest);
    }
  }
  return NULL;
}

const brs_ini_entry *brs_pick_entries(brs_build *build, const brs_ini_entry *entries, bool that_follow) {
  brs_ini_entry *first = NULL, **link = &first;
  for (const brs_ini_entry *entry = entries; entry; entry = entry->next) {
    if ((find_input_name(entry->key, &(size_t){0}) != NULL) != that_follow)
      continue;
    if (!(*link = brs_arena_alloc(&build->scratch, 1, sizeof *entry)))
      break;
    **link = *entry;
    link = &(*link)->next;
    *link = NULL;
  }
  return first;
}

static bool find_field(brs_build *build, brs_place place, const brs_step *step, const char *name, brs_follower *found) {
  brs_speller speller = {.typed = name};
  for (int is_common = 0; is_common < 2; is_common++) {
    const brs_section_table *table = brs_section_table_of(is_common ? BRS_SECTION_STEP : step->kind);
    for (const brs_field *field = table->fields; field < table->fields + table->field_count; field++) {
      if (brs_same_word(field->key.name, name)) {
        *found = (brs_follower){field, .is_common = is_common};
        return true;
      }
      brs_speller_consider(&speller, field->key.name, strlen(field->key.name));
    }
  }
  brs_warn(&build->report, place, "unknown key \"%s\"; did you mean \"%s\"?", name, speller.nearest);
  return false;
}

static bool is_among(const char *name, const char *words) {
  for (size_t length = strlen(name); (words = strstr(words, name)); words++)
    if (words[-1] == ' ' && words[length] == ' ')
      return true;
  return false;
}

// Null if it can.
static const char *why_it_cannot_follow(const brs_step *step, const brs_follower *follower) {
  const brs_key *key = &follower->field->key;
  bool is_emitter = step->kind == BRS_SECTION_EMITTER;
  bool has_many = is_emitter || step->kind == BRS_SECTION_DEBRIS || step->kind == BRS_SECTION_PODS;
  if (key->type == BRS_KEY_GRADIENT)
    return "\"tint\" can";
  if (key->type == BRS_KEY_CURVE)
    return is_emitter && !is_among(key->name, " alpha ") ? "of an emitter's curves, only \"alpha\" can" : NULL;
  if (key->type != BRS_KEY_NUMBER && key->type != BRS_KEY_INTEGER && key->type != BRS_KEY_RANGE &&
      key->type != BRS_KEY_VECTOR && key->type != BRS_KEY_COLOR)
    return "it is not a number or a colour";
  if (is_among(key->name, " delay jitter repeat interval fade ") || (!has_many && is_among(key->name, " life ")) ||
      (step->kind != BRS_SECTION_CUE && is_among(key->name, " duration ")))
    return "it sets the timeline";
  if (step->kind == BRS_SECTION_BREAKUP ||
      is_among(key->name, " layer frames frame_count ribbon ribbon_segments segments clusters additive "))
    return "it is settled when the effect loads";
  if (is_emitter && *step->emitter->parent_label && follower->is_common && key->type != BRS_KEY_COLOR)
    return "a sub-emitter takes it from its parent";
  return NULL;
}

// Moves what the curve has above 1 into the key. False if that takes the key past its limit.
static bool fold_peak(brs_step *step, brs_follower *follower) {
  const brs_key *key = &follower->field->key;
  brs_curve *curve = &follower->by.curve;
  double peak = 1;
  for (int i = 0; i < curve->count; i++)
    peak = brs_max(peak, fabs(curve->value[i]));
  for (int i = 0; i < curve->count; i++)
    curve->value[i] /= peak;
  void *value = (char *)(follower->is_common ? step : step->params) + follower->field->offset;
  brs_scale_value(key, value, peak);
  const double *numbers = key->type == BRS_KEY_CURVE ? ((brs_curve *)value)->value : value;
  int count = key->type == BRS_KEY_CURVE                                  ? ((brs_curve *)value)->count
              : key->type == BRS_KEY_RANGE || key->type == BRS_KEY_VECTOR ? 2
                                                                          : 1;
  for (int i = 0; i < count; i++)
    if (numbers[i] > key->max)
      return false;
  return true;
}

static bool read_follower(brs_build *build, const brs_script *script, const brs_ini_entry *entry, brs_step *step,
                          brs_follower *follower) {
  brs_report *report = &build->report;
  size_t length = 0;
  const char *input_name = find_input_name(entry->key, &length);
  const char *name = brs_arena_format(&build->scratch, "%.*s", (int)length, entry->key);
  if (!find_field(build, entry->place, step, name, follower))
    return false;
  const brs_key *key = &follower->field->key;
  const brs_effect_input *input = brs_find_input(script, brs_input_key(input_name));
  const char *obstacle = why_it_cannot_follow(step, follower);
  brs_key factors = *key;
  factors.type = key->type == BRS_KEY_COLOR ? BRS_KEY_GRADIENT : BRS_KEY_CURVE;
  factors.min = key->min < 0 ? -LARGEST_FACTOR : 0;
  factors.max = LARGEST_FACTOR;
  factors.default_text = factors.choices = factors.unit = "";
  char error[BRS_MAX_TEXT];
  if (!input)
    brs_error(report, entry->place, "there is no [input %s] in this file", input_name);
  else if (obstacle)
    brs_error(report, entry->place, "\"%s\" cannot follow an input: %s", key->name, obstacle);
  else if (!brs_value_parse(&factors, entry->value, &follower->by, error))
    brs_error(report, entry->place, "%s: %s", entry->key, error);
  else if (factors.type == BRS_KEY_CURVE && !fold_peak(step, follower))
    brs_error(report, entry->place, "this takes \"%s\" past its limit of %g", key->name, key->max);
  else {
    follower->input = (int)(input - script->inputs);
    return true;
  }
  return false;
}

void brs_add_followers(brs_build *build, const brs_script *script, const brs_ini_entry *entries, brs_step *step) {
  size_t count = 0;
  for (const brs_ini_entry *entry = entries; entry; entry = entry->next)
    if (++count > MOST_FOLLOWERS) {
      brs_error(&build->report, entry->place, "more than the limit of %d keys of a section follow inputs",
                MOST_FOLLOWERS);
      return;
    }
  brs_follower *followers = count ? brs_arena_alloc(&build->product->arena, count, sizeof *followers) : NULL;
  step->followers = followers;
  for (const brs_ini_entry *entry = entries; entry && followers; entry = entry->next)
    step->follower_count += read_follower(build, script, entry, step, &followers[step->follower_count]);
}
