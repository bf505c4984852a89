// Builds a script from an effect file, where each section is a step.
#include "assets/files/text.h"
#include "assets/script/input_file.h"
#include "assets/script/measure.h"
#include "base/hash.h"

#include <math.h>
#include <string.h>

#define MIN_ENDLESS_INTERVAL_MS 1

typedef struct effect_build {
  brs_build *build;
  brs_document document;
  brs_script *script;
} effect_build;

static brs_place place_of(const brs_step *step) {
  return (brs_place){step->file, step->line};
}

// That of a key if it was given, or else of its section.
static brs_place place_of_key(const brs_step *step, const brs_fields *fields, const char *key) {
  const brs_ini_entry *entry = brs_field_entry(fields, key);
  return entry ? entry->place : place_of(step);
}

// ---- What the key table cannot say

static void leave_to_parent(brs_build *build, brs_step *step, const brs_fields *common) {
  brs_color tint = step->tint;
  brs_fill_fields(build, &(brs_fields){.section = BRS_SECTION_STEP, .target = step}, true);
  step->tint = tint;
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(BRS_SECTION_STEP, i)); i++)
    if (common->entries[i] && strcmp(key->name, "tint") != 0)
      brs_warn(&build->report, common->entries[i]->place,
               "\"%s\" has no effect on a sub-emitter, which takes its time and place from its parent", key->name);
}

static void settle_picture(brs_build *build, const brs_step *step, const brs_fields *own) {
  brs_emitter *emitter = step->emitter;
  brs_vec2 grid = {floor(emitter->frames.x), floor(emitter->frames.y)};
  if (emitter->frame_count > grid.x * grid.y)
    brs_error(&build->report, place_of_key(step, own, "frame_count"), "frame_count is %g, but frames has only %g cells",
              emitter->frame_count, grid.x * grid.y);
  if (emitter->frame_count == 0)
    emitter->frame_count = grid.x * grid.y;
  if (emitter->picture_aspect && emitter->texture && !emitter->book)
    emitter->aspect *= emitter->texture->width / grid.x / (emitter->texture->height / grid.y);
}

// Only a straight path meets a surface in closed form.
static void settle_collisions(brs_build *build, const brs_step *step, const brs_fields *own) {
  static const char *const bending[] = {"braking",    "gravity",    "radial", "tangential",   "vortex",
                                        "attraction", "wander",     "orbit",  "orbit_radius", "orbit_end_radius",
                                        "shove",      "turbulence", "space"};
  if (step->emitter->collide == BRS_COLLIDE_NONE)
    return;
  const brs_section_table *table = brs_section_table_of(BRS_SECTION_EMITTER);
  brs_emitter plain = {0};
  brs_fill_fields(build, &(brs_fields){.section = BRS_SECTION_EMITTER, .target = &plain}, true);
  for (const brs_field *field = table->fields; field < table->fields + table->field_count; field++)
    for (int i = 0; i < BRS_COUNT(bending); i++) {
      void *value = (char *)step->emitter + field->offset, *fallback = (char *)&plain + field->offset;
      size_t size = brs_value_size(field->key.type);
      if (strcmp(field->key.name, bending[i]) != 0 || memcmp(value, fallback, size) == 0)
        continue;
      brs_warn(&build->report, place_of_key(step, own, bending[i]),
               "\"%s\" has no effect with collide, where particles move under launch and drag alone", bending[i]);
      memcpy(value, fallback, size);
    }
}

static void settle_emitter(brs_build *build, brs_step *step, const brs_fields *own, const brs_fields *common) {
  brs_emitter *emitter = step->emitter;
  emitter->parent = -1;
  settle_picture(build, step, own);
  settle_collisions(build, step, own);
  if (emitter->motion && !(emitter->texture && emitter->frame_blend))
    brs_warn(&build->report, place_of_key(step, own, "motion"), "a motion map needs a texture, and frame_blend = yes");
  if (*emitter->parent_label)
    leave_to_parent(build, step, common);
  if (*emitter->parent_label && emitter->rate > 0)
    brs_error(&build->report, place_of_key(step, own, "rate"), "a sub-emitter cannot have a rate; give it a count");
  else if (emitter->rate > 0 && emitter->duration_ms == 0)
    emitter->duration_ms = INFINITY;
  else if (emitter->rate == 0 && isinf(emitter->duration_ms))
    brs_error(&build->report, place_of_key(step, own, "duration"), "an endless duration needs a rate");
}

static void settle_repeat(brs_build *build, const brs_step *step, const brs_fields *common) {
  if (!isinf(step->repeat))
    return;
  brs_place place = place_of_key(step, common, "repeat");
  if (step->kind != BRS_SECTION_EMITTER || step->emitter->rate > 0)
    brs_error(&build->report, place, "only an emitter's burst can have an endless repeat");
  else if (step->interval_ms < MIN_ENDLESS_INTERVAL_MS)
    brs_error(&build->report, place, "an endless repeat needs an interval of at least %d ms", MIN_ENDLESS_INTERVAL_MS);
}

static void settle_cue(brs_build *build, const brs_step *step, const brs_fields *own) {
  brs_cue *cue = step->cue;
  if (!*cue->name)
    cue->name = step->label;
  if (strlen(cue->name) > BRS_MAX_CUE_NAME)
    brs_error(&build->report, place_of_key(step, own, "name"), "a cue's name is longer than the limit of %d bytes",
              BRS_MAX_CUE_NAME);
  else if (!*cue->name)
    brs_warn(&build->report, place_of(step), "the cue has no name; write [cue NAME]");
}

static void settle_play(effect_build *e, const brs_step *step, const brs_fields *own) {
  brs_build *build = e->build;
  if (step->play->effect || (brs_field_entry(own, "effect") && brs_build_failed(build)))
    return;
  if (*step->label)
    step->play->effect = brs_use_effect(build, &e->document, place_of(step), step->label, BRS_ROLE_BLAST);
  else
    brs_error(&build->report, place_of(step), "[play] names no effect; write [play NAME]");
}

static void take_file_ramp(const brs_script *script, const brs_fields *own) {
  const brs_section_table *table = brs_section_table_of(own->section);
  for (int i = 0; i < table->field_count && own->section != BRS_SECTION_PLAY; i++)
    if (!own->entries[i] && strcmp(table->fields[i].key.name, "ramp") == 0)
      memcpy((char *)own->target + table->fields[i].offset, &script->ramp, sizeof script->ramp);
}

// ---- Sections

static void add_step(effect_build *e, const brs_ini_section *section, brs_section kind) {
  brs_build *build = e->build;
  void *params = brs_arena_alloc(&build->product->arena, 1, brs_section_table_of(kind)->size);
  if (!params)
    return;
  uint64_t header = brs_hash_word(brs_hash_text(BRS_HASH_START, brs_section_name(kind)), section->label);
  brs_step *step = &e->script->steps[e->script->step_count];
  *step = (brs_step){.kind = kind,
                     .key = brs_step_key(build, header),
                     .order = e->script->step_count++,
                     .label = brs_arena_text(&build->product->arena, section->label),
                     .file = section->place.file,
                     .line = section->place.line,
                     .params = params};
  brs_fields sets[] = {{.section = kind, .target = params}, {.section = BRS_SECTION_STEP, .target = step}};
  const brs_fields *own = &sets[0], *common = &sets[1];
  brs_gather_fields(build, &e->document, brs_pick_entries(build, section->entries, false), sets, BRS_COUNT(sets));
  brs_fill_fields(build, own, true);
  brs_fill_fields(build, common, true);
  take_file_ramp(e->script, own);
  if (kind == BRS_SECTION_EMITTER)
    settle_emitter(build, step, own, common);
  else if (kind == BRS_SECTION_CUE)
    settle_cue(build, step, own);
  else if (kind == BRS_SECTION_PLAY)
    settle_play(e, step, own);
  settle_repeat(build, step, common);
  brs_add_followers(build, e->script, brs_pick_entries(build, section->entries, true), step);
}

// Reads [effect] and the inputs, wherever they are, and returns the number of steps.
static int count_steps(effect_build *e) {
  brs_fields fields = {.section = BRS_SECTION_EFFECT, .target = e->script};
  int count = 0;
  for (const brs_ini_section *section = e->document.sections; section; section = section->next) {
    int kind = brs_effect_section(section->kind);
    if (!brs_spend(e->build, section->place, BRS_BUDGET_SECTIONS, 1))
      break;
    brs_check_effect_section(&e->build->report, section);
    if (kind == BRS_SECTION_EFFECT)
      brs_gather_fields(e->build, &e->document, section->entries, &fields, 1);
    if (kind == BRS_SECTION_INPUT)
      brs_add_input(e->build, &e->document, section, e->script);
    count += brs_section_is_step((brs_section)kind);
  }
  brs_fill_fields(e->build, &fields, true);
  return count;
}

// ---- Sub-emitters

static void refuse_parent(effect_build *e, const brs_step *child) {
  brs_speller speller = {.typed = child->emitter->parent_label};
  for (int i = 0; i < e->script->step_count && e->build->report.counts[BRS_ERROR] < BRS_MAX_LOAD_MESSAGES; i++) {
    const brs_step *step = &e->script->steps[i];
    if (step->kind == BRS_SECTION_EMITTER && step != child)
      brs_speller_consider(&speller, step->label, strlen(step->label));
  }
  brs_error(&e->build->report, place_of(child), "the parent \"%s\" is not the label of an emitter in this file%s",
            speller.typed,
            *speller.nearest ? brs_arena_format(&e->build->scratch, "; did you mean \"%s\"?", speller.nearest) : "");
}

static void check_lineage(effect_build *e, const brs_step *step) {
  const brs_step *ancestor = step;
  for (int generation = 1; ancestor->emitter->parent >= 0; generation++) {
    ancestor = &e->script->steps[ancestor->emitter->parent];
    if (ancestor == step) {
      brs_error(&e->build->report, place_of(step), "the emitter \"%s\" is its own parent, through a loop", step->label);
      return;
    }
    if (generation == BRS_MAX_GENERATIONS) {
      brs_error(&e->build->report, place_of(step), "sub-emitters go past the limit of %d generations, or loop",
                BRS_MAX_GENERATIONS);
      return;
    }
  }
}

static void link_emitters(effect_build *e) {
  const uint64_t ambiguous = UINT64_MAX;
  brs_script *script = e->script;
  brs_map labels = {.count = 0}; // to a step's index + 1
  for (int i = 0; i < script->step_count; i++) {
    const brs_step *step = &script->steps[i];
    if (step->kind != BRS_SECTION_EMITTER)
      continue;
    script->emitter_count++;
    brs_map_value *index = brs_map_insert(&labels, &e->build->scratch, brs_hash_word(BRS_HASH_START, step->label));
    index->number = index->number ? ambiguous : (uint64_t)i + 1;
  }
  for (const brs_step *step = script->steps; step < script->steps + script->step_count; step++) {
    if (step->kind != BRS_SECTION_EMITTER || !*step->emitter->parent_label)
      continue;
    const brs_map_value *index = brs_map_find(&labels, brs_hash_word(BRS_HASH_START, step->emitter->parent_label));
    if (!index)
      refuse_parent(e, step);
    else if (index->number == ambiguous)
      brs_error(&e->build->report, place_of(step), "several emitters have the parent's label, \"%s\"",
                step->emitter->parent_label);
    else
      step->emitter->parent = (int)index->number - 1;
  }
  for (int i = 0; i < script->step_count; i++)
    if (script->steps[i].kind == BRS_SECTION_EMITTER)
      check_lineage(e, &script->steps[i]);
}

void brs_build_effect(brs_build *build) {
  effect_build e = {.build = build, .script = &build->product->script};
  if (!brs_open_request(build, &e.document))
    return;
  brs_place whole = {e.document.path, 0};
  if (brs_has_hull_section(e.document.sections) && !brs_has_effect_section(e.document.sections)) {
    brs_error(&build->report, whole, "this is a hull, not an effect");
    return;
  }
  int count = count_steps(&e);
  e.script->steps = brs_arena_alloc(&build->product->arena, (size_t)count, sizeof(brs_step));
  if (!e.script->steps || build->spending->halted)
    return;
  if (count == 0)
    brs_warn(&build->report, whole, "the effect does nothing: it has no section such as [emitter]");
  for (const brs_ini_section *section = e.document.sections; section; section = section->next) {
    brs_section kind = (brs_section)brs_effect_section(section->kind);
    if (brs_section_is_step(kind))
      add_step(&e, section, kind);
  }
  brs_sort_steps(e.script);
  link_emitters(&e);
  if (brs_build_failed(build))
    return;
  brs_measure_families(e.script);
  brs_find_breakup(build->product);
  brs_check_totals(build, build->product);
}
