#include "editor/model/lanes.h"

#include <math.h>
#include <string.h>

#include "editor/model/fields.h"
#include "editor/model/parts.h"
#include "editor/model/uses.h"

#define TARGET_SPARKS "damage_sprite_sparks"

static double ms_from_us(int64_t time_us) {
  return time_us == BRS_ENDLESS ? INFINITY : (double)time_us / BRS_MILLISECOND;
}

// ---- Reading

static void measure_events(model *self) {
  const brs_hull *hull = self->preview.stage.hull;
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; i < self->lanes->len; i++)
    g_hash_table_insert(by_id, (void *)lanes_at(self, (int)i)->id, &g_array_index(self->lanes, lane, i));
  brs_hull_event played;
  for (int i = 0; hull && brs_hull_get_event(hull, i, &played); i++)
    for (int occurrence = 0;; occurrence++) {
      g_autofree char *id = g_strdup_printf("%d/%d", played.key, occurrence);
      lane *row = g_hash_table_lookup(by_id, id);
      if (!row)
        break;
      if (g_ascii_strcasecmp(row->name, played.name) == 0) {
        row->length_ms = ms_from_us(played.duration_us);
        row->placeless = played.is_breakup;
      }
    }
}

static void read_events(model *self) {
  g_auto(list) events = model_read_list(self, EVENTS_SECTION);
  for (int i = 0; i < list_count(&events); i++) {
    const list_entry *entry = list_at(&events, i);
    event read;
    if (!event_read(entry, &read))
      continue;
    lane row = {.id = entry->id, .key = entry->key, .kind = BRS_SECTION_PLAY, .start_ms = read.ms, .grid = read.grid};
    g_strlcpy(row.name, read.effect, sizeof row.name);
    g_autofree char *title = entry->inherited ? NULL : ini_get_comment(events.text, &entry->line);
    g_strlcpy(row.title, title ? title : "", sizeof row.title);
    g_array_append_val(self->lanes, row);
  }
  measure_events(self);
}

// Lists a lane, and then its children. A child starts with its parent, and may be born as late as the parent's end.
static void add_family(model *self, lane *rows, const int *parents, unsigned count, unsigned index) {
  lane parent = rows[index];
  g_array_append_val(self->lanes, parent);
  rows[index].id = NULL;
  for (unsigned i = 0; i < count; i++)
    if (parents[i] == (int)index && rows[i].id) {
      rows[i].depth = parent.depth + 1;
      rows[i].start_ms = parent.start_ms;
      rows[i].length_ms += parent.length_ms;
      add_family(self, rows, parents, count, i);
    }
}

// A [play] lasts as long as the effect that it plays.
static void measure_play(model *self, const section *step, lane *row) {
  brs_value named = section_value(self->effect->text, step, "effect");
  if (*named.text)
    g_strlcpy(row->name, named.text, sizeof row->name);
  g_autofree char *path = model_find_effect(self, row->name);
  brs_effect_def def = brs_default_effect_def();
  def.path = path;
  def.root = self->preview.root;
  const brs_effect *played = path ? brs_effect_create(self->preview.assets, &def) : NULL;
  if (played)
    row->length_ms += ms_from_us(brs_effect_get_info(played).duration_us);
}

static void read_sections(model *self) {
  const GString *text = self->effect->text;
  g_autoptr(GArray) sections = sections_read(text);
  lane *rows = g_new0(lane, sections->len);
  int *parents = g_new0(int, sections->len);
  self->use = uses_find(self);
  for (unsigned i = 0; i < sections->len; i++) {
    const section *step = &g_array_index(sections, section, i);
    lane row = {.id = step->id,
                .kind = step->kind,
                .start_ms = self->use.start_ms + section_value(text, step, "delay").number,
                .length_ms = section_length_ms(text, step),
                .pinned = *section_value(text, step, "parent").text};
    g_strlcpy(row.title, step->label, sizeof row.title);
    g_strlcpy(row.name, *step->label ? step->label : brs_section_name(step->kind), sizeof row.name);
    if (step->kind == BRS_SECTION_PLAY)
      measure_play(self, step, &row);
    rows[i] = row;
    parents[i] = section_parent(text, sections, step);
  }
  for (int cycles_too = 0; cycles_too < 2; cycles_too++)
    for (unsigned i = 0; i < sections->len; i++)
      if (rows[i].id && (parents[i] < 0 || cycles_too))
        add_family(self, rows, parents, sections->len, i);
  g_free(rows);
  g_free(parents);
}

static gboolean is_gone(void *id, void *value, void *present) {
  (void)value;
  return !id_set_has(present, id);
}

void lanes_read(model *self) {
  g_array_set_size(self->lanes, 0);
  document *doc = model_document(self);
  if (!doc || !document_is_text(doc))
    return;
  (self->mode == MODE_EFFECT ? read_sections : read_events)(self);

  // A solo of what has been deleted would silence everything else.
  g_autoptr(GHashTable) present = id_set_create();
  for (unsigned i = 0; i < self->lanes->len; i++)
    id_set_put(present, lanes_at(self, (int)i)->id, true);
  g_hash_table_foreach_remove(lanes_selection(self), is_gone, present);
  g_hash_table_foreach_remove(doc->muted, is_gone, present);
  self->work->touched |= g_hash_table_foreach_remove(doc->soloed, is_gone, present) > 0;
}

id_set *lanes_selection(const model *self) {
  return self->selected[self->mode == MODE_EFFECT ? MODE_EFFECT : MODE_EVENTS];
}

const lane *lanes_at(const model *self, int index) {
  return &g_array_index(self->lanes, lane, index);
}

const lane *lanes_first_selected(const model *self) {
  for (unsigned i = 0; i < self->lanes->len; i++)
    if (id_set_has(lanes_selection(self), lanes_at(self, (int)i)->id))
      return lanes_at(self, (int)i);
  return NULL;
}

void lanes_select_all(model *self) {
  for (unsigned i = 0; i < self->lanes->len; i++)
    id_set_put(lanes_selection(self), lanes_at(self, (int)i)->id, true);
}

void lanes_toggle(model *self, id_set *set) {
  g_autoptr(GList) ids = g_hash_table_get_keys(lanes_selection(self));
  bool all_in = true;
  for (const GList *id = ids; id; id = id->next)
    all_in &= id_set_has(set, id->data);
  for (const GList *id = ids; id; id = id->next)
    id_set_put(set, id->data, !all_in);
  self->work->touched = true;
}

// ---- An effect's sections

static GArray *selected_sections(const model *self) {
  GArray *sections = sections_read(self->effect->text);
  for (int i = (int)sections->len - 1; i >= 0; i--)
    if (!id_set_has(lanes_selection(self), g_array_index(sections, section, i).id))
      g_array_remove_index(sections, i);
  return sections;
}

bool selected_section(const model *self, section *found) {
  g_autoptr(GArray) sections = self->mode == MODE_EFFECT && self->effect ? selected_sections(self) : NULL;
  if (sections && sections->len > 0)
    *found = g_array_index(sections, section, 0);
  return sections && sections->len > 0;
}

static void retime_sections(model *self, double shift_ms, double factor) {
  GString *text = self->effect->text;
  g_autoptr(GArray) sections = selected_sections(self);
  double first_ms = INFINITY;
  for (int i = (int)sections->len - 1; i >= 0; i--)
    if (*section_value(text, &g_array_index(sections, section, i), "parent").text)
      g_array_remove_index(sections, i);
    else
      first_ms = fmin(first_ms, section_value(text, &g_array_index(sections, section, i), "delay").number);
  for (unsigned i = 0; i < sections->len; i++) {
    const section *step = &g_array_index(sections, section, i);
    double old_ms = section_value(text, step, "delay").number;
    double new_ms = old_ms + round((old_ms - first_ms) * (factor - 1)) + fmax(shift_ms, -first_ms);
    if (new_ms != old_ms)
      ini_set(text, INI_AT(step->index), "delay", format_number(new_ms).text);
  }
}

// ---- Editing

void lanes_shift(model *self, double ms) {
  if (self->mode == MODE_EFFECT) {
    retime_sections(self, ms, 1);
    return;
  }
  list events = model_read_list(self, EVENTS_SECTION);
  events_shift(&events, lanes_selection(self), ms);
  list_write(&events);
}

void lanes_stretch(model *self, double factor) {
  if (self->mode == MODE_EFFECT) {
    retime_sections(self, 0, factor);
    return;
  }
  list events = model_read_list(self, EVENTS_SECTION);
  events_stretch(&events, lanes_selection(self), factor);
  list_write(&events);
}

static const char *rename_section(GString *text, const char *id, const char *title) {
  section step;
  if (!section_find(text, id, &step))
    return NULL;
  const brs_key *key;
  for (int i = 0; *step.label && (key = brs_key_at(step.kind, i)); i++)
    if (key_takes_label(&step, key->name)) // it goes on playing what it did
      section_set(text, &step, key->name, section_value(text, &step, key->name));
  return section_rename(text, &step, title);
}

void lanes_rename(model *self, const char *id, const char *title) {
  if (self->mode == MODE_EFFECT) {
    id_set_only(lanes_selection(self), rename_section(self->effect->text, id, title));
    return;
  }
  list events = model_read_list(self, EVENTS_SECTION);
  list_entry *entry = list_find(&events, id);
  if (entry && entry->inherited) // gives it a line here
    g_clear_pointer(&entry->original, g_free);
  list_write(&events);
  g_auto(list) own = model_read_list(self, EVENTS_SECTION);
  if ((entry = list_find(&own, id)))
    ini_set_comment(own.text, &entry->line, title);
}

void selection_delete(model *self) {
  if (self->mode == MODE_EFFECT) {
    g_autoptr(GArray) sections = sections_with_children(self->effect->text, lanes_selection(self));
    for (int i = (int)sections->len - 1; i >= 0; i--)
      ini_remove_section(self->effect->text, g_array_index(sections, section, i).index);
  } else {
    list lines = model_read_list(self, mode_section(self->mode));
    list_remove(&lines, self->selected[self->mode]);
    list_write(&lines);
  }
  id_set_only(self->selected[self->mode], NULL);
}

void selection_duplicate(model *self) {
  id_set *selection = self->selected[self->mode];
  if (self->mode == MODE_EFFECT) {
    g_autoptr(GArray) sections = selected_sections(self);
    id_set_only(selection, NULL);
    for (unsigned i = 0; i < sections->len; i++)
      id_set_put(selection, section_copy(self->effect->text, self->effect->text, &g_array_index(sections, section, i)),
                 true);
  } else {
    list lines = model_read_list(self, mode_section(self->mode));
    list_duplicate(&lines, selection);
    list_write(&lines);
  }
}

void selection_add_event(model *self, brs_vec2 grid, const char *effect) {
  list events = model_read_list(self, EVENTS_SECTION);
  id_set_only(self->selected[MODE_EVENTS], events_add(&events, playback_ms(&self->playback), grid, effect));
  list_write(&events);
}

void selection_move(model *self, brs_vec2 offset) {
  list events = model_read_list(self, EVENTS_SECTION);
  events_move(&events, self->selected[MODE_EVENTS], offset);
  list_write(&events);
}

void selection_mirror(model *self, mirror_axis axis) {
  list events = model_read_list(self, EVENTS_SECTION);
  events_mirror(&events, self->selected[MODE_EVENTS], axis);
  list_write(&events);
}

void selection_add_hulk(model *self, brs_box box) {
  list hulks = model_read_list(self, part_section(PART_HULK));
  id_set_only(self->selected[MODE_HULK], parts_add_hulk(&hulks, box)->id);
  list_write(&hulks);
}

void selection_add_target(model *self, brs_vec2 grid) {
  list targets = model_read_list(self, part_section(PART_TARGET));
  list_entry *entry = parts_add_target(&targets, grid);
  const brs_hull *hull = self->preview.stage.hull;
  brs_vec2 reach = {NEW_PATCH_REACH, NEW_PATCH_REACH};
  if (hull && brs_hull_get_pixels(hull, BRS_PICTURE_DAMAGE).rgba)
    part_set_box(PART_TARGET, entry->value,
                 &(brs_box){{grid.x - reach.x, grid.y - reach.y}, {grid.x + reach.x, grid.y + reach.y}});
  part_set_emitter(entry->value, "SHIP_EMMITER_THIN");
  part_set_mount(PART_TARGET, entry->value, 0, &(mount){grid, TARGET_SPARKS});
  id_set_only(self->selected[MODE_TARGETS], entry->id);
  list_write(&targets);
}

void model_add_mount(model *self, const char *id, brs_vec2 grid) {
  list parts = model_read_list(self, mode_section(self->mode));
  list_entry *entry = list_find(&parts, id);
  if (entry && self->mode == MODE_HULK)
    part_set_mount(PART_HULK, entry->value, G_MAXINT, &(mount){grid, "hulk_emmiter"});
  else if (entry)
    part_set_mount(PART_TARGET, entry->value, G_MAXINT, &(mount){grid, TARGET_SPARKS});
  list_write(&parts);
}

void adopt_default_events(model *self) {
  brs_hull_event first;
  if (!self->preview.stage.hull || !brs_hull_get_event(self->preview.stage.hull, 0, &first))
    return;
  g_autoptr(GString) script = workspace_read(self->work, first.file);
  list events = model_read_list(self, EVENTS_SECTION);
  if (script && list_count(&events) == 0)
    events_paste(&events, self->selected[MODE_EVENTS], script->str);
  list_write(&events);
}
