// Turns [explosions] into a script, and adds what a hull need not spell out: its escape pods and its breakup.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"
#include "assets/script/stand_ins.h"
#include "base/hash.h"
#include "base/maths.h"

#include <string.h>

#define FORM "key = ms, x, y, EFFECT"
#define DECIMAL_COMMA "\"%.60s\" is a number too many; decimals take a point, not a comma"

typedef struct event_build {
  brs_hull_build *hull;
  brs_build *build;
  brs_script *script;
  brs_step blank;
} event_build;

static brs_step *add_step(event_build *e, const brs_step *like, const brs_effect *effect) {
  brs_play *play = brs_arena_alloc(&e->build->product->arena, 1, sizeof *play);
  if (!play || !effect)
    return NULL;
  play->effect = effect;
  if (like->play)
    play->ramp = like->play->ramp;
  brs_step *step = &e->script->steps[e->script->step_count];
  *step = *like;
  step->order = e->script->step_count++;
  step->play = play;
  return step;
}

// ---- One line

static bool take_time(brs_build *build, brs_list_line *line, double *time_ms) {
  if (!brs_take_number(build, line, "the time", FORM, time_ms))
    return false;
  char text[BRS_NUMBER_BYTES];
  double limit = brs_key_find(BRS_SECTION_STEP, "delay")->max;
  if (*time_ms < 0)
    return brs_error(&build->report, line->place, "the time %s is negative", brs_format_number(*time_ms, text));
  return *time_ms <= limit ||
         brs_error(&build->report, line->place, "the time is past the limit of %s ms", brs_format_number(limit, text));
}

static char *take_name(brs_build *build, brs_list_line *line) {
  char *name = brs_next_field(&line->fields);
  double number;
  if (!name || !*name)
    brs_error(&build->report, line->place, "the effect's name is missing; a line is \"" FORM "\"");
  else if (brs_parse_number(name, &number))
    brs_error(&build->report, line->place, DECIMAL_COMMA, name);
  else if (strchr(name, '='))
    brs_error(&build->report, line->place, "\"%.60s\" is not an effect's name; a comma goes before each key=value",
              name);
  else
    return name;
  return NULL;
}

static void read_option(event_build *e, const brs_list_line *line, char *field, brs_fields fields[2]) {
  brs_build *build = e->build;
  char *equals = strchr(field, '=');
  double number;
  if (!equals) {
    if (!brs_field_entry(&fields[1], "ramp") && brs_parse_number(field, &number))
      brs_error(&build->report, line->place, DECIMAL_COMMA, field);
    else if (*field && brs_field_entry(&fields[1], "ramp"))
      brs_error(&build->report, line->place,
                "options split on commas, so a ramp goes in quotes: ramp=\"0040ff, ffffff\"");
    else if (*field)
      brs_error(&build->report, line->place, "\"%.60s\" follows the effect's name, and is not key=value", field);
    return;
  }
  *equals = '\0';
  const char *key = brs_trim(field);
  if (brs_same_word(key, "delay") || brs_same_word(key, "position")) {
    brs_warn(&build->report, line->place, "\"%s\" is ignored: the line's first three numbers set it", key);
    return;
  }
  brs_ini_entry *entry = brs_arena_alloc(&build->scratch, 1, sizeof *entry);
  if (entry)
    *entry = (brs_ini_entry){.place = line->place, .key = key, .value = equals + 1};
  brs_gather_fields(build, line->document, entry, fields, brs_same_word(key, "effect") ? 1 : 2);
}

static void read_options(event_build *e, brs_list_line *line, brs_step *step) {
  brs_fields fields[] = {{.section = BRS_SECTION_STEP, .target = step},
                         {.section = BRS_SECTION_PLAY, .target = step->play}};
  for (char *field; (field = brs_next_field(&line->fields));)
    read_option(e, line, field, fields);
  for (int i = 0; i < BRS_COUNT(fields); i++)
    brs_fill_fields(e->build, &fields[i], false);
  if (isinf(step->repeat))
    brs_error(&e->build->report, line->place, "an event cannot have an endless repeat");
}

static void read_event(event_build *e, brs_list_line *line) {
  brs_build *build = e->build;
  brs_step step = e->blank;
  step.play = &(brs_play){0};
  char *name = NULL;
  if (take_time(build, line, &step.delay_ms) && brs_take_point(build, line, FORM, &step.grid))
    name = take_name(build, line);
  if (!name)
    return;
  read_options(e, line, &step);
  const brs_effect *effect = brs_use_effect(build, line->document, line->place, name, BRS_ROLE_BLAST);
  if (!effect)
    return;
  for (char *at = name; *at; at++)
    *at = brs_upper(*at);
  step.label = brs_arena_text(&build->product->arena, name);
  step.key = brs_step_key(build, brs_hash_integer(BRS_HASH_START, (uint64_t)line->key));
  step.file = line->place.file;
  step.line = line->place.line;
  step.scripted = true;
  step.list_key = line->key;
  // A breakup is of the whole ship, so its x and y are ignored.
  bool is_breakup = effect->product->has_own_breakup;
  step.position = is_breakup ? e->hull->middle : brs_from_grid(e->hull->box, step.grid, BRS_EVENT_GRID);
  add_step(e, &step, effect);
}

// ---- What the loader adds

// At the time and place of an event.
static void add_unscripted(event_build *e, const brs_step *event, uint32_t index, const char *name,
                           const brs_effect *effect) {
  brs_step step = e->blank;
  step.key = brs_derive(event->key, index);
  step.label = name;
  step.file = event->file;
  step.line = event->line;
  step.list_key = event->list_key;
  step.grid = event->grid;
  step.delay_ms = event->delay_ms;
  step.position = event->position;
  step.scatter = event->scatter;
  step.play = event->play; // for its ramp
  add_step(e, &step, effect);
}

static const brs_effect *use_stock(event_build *e, const char *name) {
  const brs_document *document = &e->hull->layers[0].document;
  return brs_use_effect(e->build, document, (brs_place){document->path, 0}, name, BRS_ROLE_BLAST);
}

static bool is_breakup(const brs_step *step) {
  return isfinite(step->play->effect->product->breakup_ms);
}

static int count_breakups(const brs_script *script) {
  int count = 0;
  for (int i = 0; i < script->step_count; i++)
    count += is_breakup(&script->steps[i]);
  return count;
}

// `wanted` is negative for one pod to each event but a breakup.
static void add_pods(event_build *e, int event_count, int breakup_count, int wanted) {
  bool only_breakups = breakup_count == event_count;
  int64_t sharers = only_breakups ? event_count : event_count - breakup_count;
  int64_t pods = wanted >= 0 ? wanted : event_count - breakup_count;
  const brs_effect *effect = pods > 0 ? use_stock(e, BRS_STAND_IN_POD) : NULL;
  int64_t sharer = 0, launched = 0;
  for (int i = 0; i < event_count && effect; i++) {
    const brs_step *event = &e->script->steps[i];
    if (is_breakup(event) && !only_breakups)
      continue;
    int64_t due = (2 * ++sharer * pods + sharers) / (2 * sharers); // rounded, so that few pods leave mid-script
    for (uint32_t n = 1; launched < due; launched++)
      add_unscripted(e, event, n++, BRS_STAND_IN_POD, effect);
  }
}

static void add_breakup(event_build *e, const brs_step *last) {
  brs_warn(&e->build->report, (brs_place){last->file, last->line},
           "no event breaks the ship up, so " BRS_STAND_IN_BREAKUP " plays with this last one");
  brs_step event = *last;
  event.position = e->hull->middle;
  event.scatter = BRS_SCATTER_NONE;
  const brs_effect *effect = use_stock(e, BRS_STAND_IN_BREAKUP);
  if (effect && !isfinite(effect->product->breakup_ms)) { // the user's own has no [breakup]
    brs_document stock = {.path = last->file, .folder = BRS_STOCK};
    effect = brs_use_effect(e->build, &stock, (brs_place){last->file, 0}, BRS_STAND_IN_BREAKUP, BRS_ROLE_BLAST);
  }
  add_unscripted(e, &event, 0, BRS_STAND_IN_BREAKUP, effect);
}

// A ship whose script follows its size has the class of its size, unless it states one.
static void follow_size(brs_hull_build *h, const brs_layer *layers, int layer_count) {
  if (!brs_config_layer(h, BRS_CONFIG_CLASS) && brs_is_sized(layers, layer_count, BRS_EVENTS_SECTION))
    h->data->hull_class = h->length < BRS_FRIGATE_LENGTH   ? BRS_FIGHTER
                          : h->length < BRS_CRUISER_LENGTH ? BRS_FRIGATE
                                                           : BRS_CRUISER;
}

static brs_hull_list default_script(brs_hull_build *h, const char *name) {
  brs_layer *layer = brs_arena_alloc(&h->build->scratch, 1, sizeof *layer);
  if (!layer || !brs_read_stock_layer(h, name, layer))
    return (brs_hull_list){NULL, 0};
  brs_warn(&h->build->report, (brs_place){h->layers[0].document.path, 0},
           "the hull has no events in [" BRS_EVENTS_SECTION "], so it plays those of the stock hull \"%s\"", name);
  follow_size(h, layer, 1);
  return brs_merge_list(h, layer, 1, BRS_EVENTS_SECTION, BRS_MAX_EVENTS);
}

static void index_events(brs_product *product, int count) {
  product->events = brs_arena_alloc(&product->arena, (size_t)count, sizeof *product->events);
  for (int i = 0; product->events && i < product->script.step_count; i++)
    if (product->script.steps[i].scripted)
      product->events[product->event_count++] = i;
}

void brs_read_events(brs_hull_build *h, bool has_stock_silhouette) {
  brs_build *build = h->build;
  event_build e = {h, build, &build->product->script, {.kind = BRS_SECTION_PLAY}};
  brs_fill_fields(build, &(brs_fields){.section = BRS_SECTION_STEP, .target = &e.blank}, true);
  brs_fill_fields(build, &(brs_fields){.section = BRS_SECTION_EFFECT, .target = e.script}, true);
  follow_size(h, h->layers, h->layer_count);
  brs_hull_list list = brs_merge_list(h, h->layers, h->layer_count, BRS_EVENTS_SECTION, BRS_MAX_EVENTS);
  if (list.count == 0 && !brs_build_failed(build))
    list = default_script(h, has_stock_silhouette ? BRS_STAND_IN_HULL : BRS_STAND_IN_SCRIPT);
  brs_value pods = {.number = h->data->hull_class == BRS_FIGHTER ? 0 : -1};
  brs_config_value(h, BRS_CONFIG_PODS, &pods);
  int room = list.count + (pods.number >= 0 ? (int)pods.number : list.count) + 1;
  e.script->steps = brs_arena_alloc(&build->product->arena, (size_t)room, sizeof(brs_step));
  for (int i = 0; e.script->steps && i < list.count; i++)
    read_event(&e, &list.lines[i]);
  if (list.count == 0 && !brs_build_failed(build))
    brs_error(&build->report, (brs_place){h->layers[0].document.path, 0}, "the default script has no events");
  if (brs_build_failed(build))
    return;

  brs_sort_steps(e.script);
  int breakup_count = count_breakups(e.script);
  add_pods(&e, list.count, breakup_count, (int)pods.number);
  if (breakup_count == 0)
    add_breakup(&e, &e.script->steps[list.count - 1]);
  brs_sort_steps(e.script);
  brs_find_breakup(build->product);
  index_events(build->product, list.count);
}
