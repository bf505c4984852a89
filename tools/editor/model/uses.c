#include "editor/model/uses.h"

#include <math.h>
#include <string.h>

#include "common/path.h"
#include "common/report.h"
#include "editor/model/disk.h"
#include "editor/model/fields.h"
#include "editor/model/lanes.h"
#include "editor/model/parts.h"
#include "editor/model/sections.h"

#define MAX_NESTING 8 // ends the search of a cycle

// An open copy of a stock effect takes its place.
static const char *path_of(const model *self, const char *name) {
  g_autofree char *path = model_find_effect(self, name);
  g_autofree char *folder = self->hull ? document_folder(self->hull) : NULL;
  g_autofree char *copy =
      path && folder && g_str_has_prefix(path, STOCK_PREFIX) ? path_join(folder, path_name(path)) : NULL;
  return g_intern_string(copy && workspace_find(self->work, copy) ? copy : path ? path : "");
}

// What `user` is to call the effect at `path`. Null after logging why it cannot.
static const char *name_for(const model *self, const document *user, const char *path) {
  g_autofree char *stem = g_strndup(path_name(path), (size_t)path_stem_length(path));
  g_autofree char *root = model_root_of(self, user), *folder = document_folder(user);
  g_autofree char *relative = path_from(folder, path);
  if (!path_within(root, path) || strchr(relative, ',')) {
    report_warning(self->logger, path, "%s cannot play it, since it %s", document_name(user),
                   strchr(relative, ',') ? "has a comma in its name" : "lies outside that file's folder");
    return NULL;
  }
  return g_intern_string(strcmp(path_of(self, stem), path) == 0 ? stem : relative);
}

// ---- Every place where a script names an effect

typedef struct walk walk;
struct walk {
  const model *model;
  const char *(*visit)(walk *self, const char *path); // returns a name to write in its place, or null
  const char *target, *name;
  GHashTable *seen; // by path, what `visit` gave
  int hits;
};

static bool visit_name(walk *self, char name[BRS_MAX_TEXT]) {
  const char *other = *name ? self->visit(self, path_of(self->model, name)) : NULL;
  self->hits += other != NULL;
  return other && g_strlcpy(name, other, BRS_MAX_TEXT);
}

// A null id takes every section.
static void walk_effect(walk *self, GString *text, const char *id) {
  g_autoptr(GArray) sections = sections_read(text);
  for (unsigned i = 0; i < sections->len; i++) {
    const section *step = &g_array_index(sections, section, i);
    const brs_key *key;
    for (int k = 0; (!id || id == step->id) && (key = brs_key_at(step->kind, k)); k++) {
      if (key->type != BRS_KEY_EFFECT)
        continue;
      brs_value named = section_value(text, step, key->name);
      if (visit_name(self, named.text))
        ini_set(text, INI_AT(step->index), key->name, named.text);
    }
  }
}

static void walk_event(walk *self, list *events, const list_entry *entry) {
  event read;
  g_autoptr(GHashTable) one = id_set_create();
  id_set_only(one, entry->id);
  if (event_read(entry, &read) && visit_name(self, read.effect))
    events_set_effect(events, one, read.effect);
}

static void walk_part(walk *self, part_kind kind, GString *value) {
  part read;
  mount each;
  if (!part_read(kind, value, &read))
    return;
  if (visit_name(self, read.emitter))
    part_set_emitter(value, read.emitter);
  for (int i = 0; i < read.mount_count; i++)
    if (part_read_mount(kind, value, i, &each) && visit_name(self, each.effect))
      part_set_mount(kind, value, i, &each);
}

// The list of that mode; all of it with null ids.
static void walk_list(walk *self, const char *path, GString *text, edit_mode mode, id_set *ids) {
  const model *m = self->model;
  g_autofree char *root = model_root_of(m, &(document){.path = (char *)path});
  list lines = list_read(m->work, root, path, text, mode_section(mode));
  for (int i = 0; i < list_count(&lines); i++) {
    const list_entry *entry = list_at(&lines, i);
    if (ids && !id_set_has(ids, entry->id))
      continue;
    if (mode == MODE_EVENTS)
      walk_event(self, &lines, entry);
    else
      walk_part(self, mode == MODE_HULK ? PART_HULK : PART_TARGET, entry->value);
  }
  list_write(&lines);
}

static void walk_hull(walk *self, const char *path, GString *text) {
  walk_list(self, path, text, MODE_EVENTS, NULL);
  walk_list(self, path, text, MODE_HULK, NULL);
  walk_list(self, path, text, MODE_TARGETS, NULL);
}

// The effect's text, walked, if it is the target or leads there; null if not, or if it has been here before.
static GString *descend(walk *self, const char *path) {
  if (g_hash_table_contains(self->seen, path))
    return NULL;
  g_hash_table_insert(self->seen, (void *)path, NULL);
  g_autoptr(GString) text = workspace_read_portable(self->model->work, path);
  walk inner = *self;
  inner.hits = path == self->target;
  if (text && !inner.hits)
    walk_effect(&inner, text, NULL);
  return inner.hits ? g_steal_pointer(&text) : NULL;
}

// ---- Sharing

static const char *visit_to_find(walk *self, const char *path) {
  g_autoptr(GString) text = descend(self, path);
  if (text)
    g_hash_table_insert(self->seen, (void *)path, "found");
  return g_hash_table_lookup(self->seen, path);
}

char *uses_name_sharers(const model *self) {
  g_autoptr(GHashTable) seen = id_set_create();
  GString *names = g_string_new("");
  for (unsigned i = 0; i < self->catalog->len; i++) {
    const catalog_entry *entry = &g_array_index(self->catalog, catalog_entry, i);
    bool is_other =
        entry->kind == BRS_ASSET_HULL && !entry->stock && !(self->hull && strcmp(self->hull->path, entry->path) == 0);
    g_autoptr(GString) text = is_other ? workspace_read(self->work, entry->path) : NULL;
    walk search = {self, visit_to_find, g_intern_string(self->effect->path), .seen = seen};
    if (text)
      walk_hull(&search, entry->path, text);
    if (search.hits)
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", entry->name);
  }
  return g_string_free(names, false);
}

static const char *visit_to_copy(walk *self, const char *path) {
  g_autoptr(GString) text = descend(self, path);
  if (!text)
    return g_hash_table_lookup(self->seen, path);
  const document *hull = self->model->hull;
  g_autofree char *folder = document_folder(hull), *home = g_path_get_dirname(path);
  g_autofree char *stem = g_strdup_printf("%.*s_%.*s", path_stem_length(hull->path), document_name(hull),
                                          path_stem_length(path), path_name(path));
  g_autofree char *place = unused_path(self->model->work, folder, g_strdelimit(stem, ".,;#\"'() ", '_'), ".ini");
  sections_move_paths(text, home, folder);
  document *copy = workspace_start(self->model->work, place, BRS_ASSET_EFFECT, text->str);
  g_string_truncate(copy->saved, 0);
  g_autofree char *name = g_strndup(path_name(place), (size_t)path_stem_length(place));
  g_hash_table_insert(self->seen, (void *)path, (void *)g_intern_string(name));
  return g_intern_string(name);
}

bool uses_make_unique(model *self) {
  g_autoptr(GHashTable) seen = id_set_create();
  walk copying = {self, visit_to_copy, g_intern_string(self->effect->path), .seen = seen};
  walk_hull(&copying, self->hull->path, self->hull->text);
  if (!copying.hits)
    return report_error(self->logger, self->hull->path, "it does not play %s", document_name(self->effect));
  workspace_commit(self->work);
  text_assign(self->effect->text, self->effect->saved); // its unsaved edits have gone to the copy
  workspace_commit(self->work);
  model_browse(self, self->folder);
  return model_open_effect(self, g_hash_table_lookup(seen, copying.target));
}

// ---- Following

// The file that has moved may have been a copy of a stock effect, which its name now finds again.
static const char *visit_to_rename(walk *self, const char *path) {
  bool is_stock_twin = g_str_has_prefix(path, STOCK_PREFIX) && strcmp(path_name(path), path_name(self->target)) == 0;
  return path == self->target || is_stock_twin ? self->name : NULL;
}

void uses_follow_move(model *self, const char *old_path) {
  const opener *from = &self->opener;
  const char *name = from->doc ? name_for(self, from->doc, self->effect->path) : NULL;
  walk renaming = {self, visit_to_rename, g_intern_string(old_path), .name = name};
  if (name && from->mode == MODE_EFFECT)
    walk_effect(&renaming, from->doc->text, from->id);
  else if (name)
    walk_list(&renaming, from->doc->path, from->doc->text, from->mode, self->selected[from->mode]);
}

void uses_add_event(model *self) {
  const char *name = name_for(self, self->hull, self->effect->path);
  if (!name)
    return;
  adopt_default_events(self);
  selection_add_event(self, (brs_vec2){EVENT_GRID / 2, EVENT_GRID / 2}, name);
}

// ---- Where it plays

static effect_use find_within(const model *self, const char *path, effect_use at, int depth) {
  if (strcmp(path, self->effect->path) == 0)
    return at;
  g_autoptr(GString) text = depth < MAX_NESTING ? workspace_read(self->work, path) : NULL;
  g_autoptr(GArray) sections = text ? sections_read(text) : NULL;
  effect_use found = {0};
  for (unsigned i = 0; sections && i < sections->len && !found.found; i++) {
    const section *step = &g_array_index(sections, section, i);
    if (step->kind == BRS_SECTION_PLAY)
      found = find_within(self, path_of(self, section_value(text, step, "effect").text),
                          (effect_use){true, at.start_ms + section_value(text, step, "delay").number,
                                       section_axes(text, step, at.axes)},
                          depth + 1);
  }
  return found;
}

static double option_number(const GString *value, const char *name, double fallback) {
  g_autofree char *written = option_get(value, name);
  return written ? g_ascii_strtod(written, NULL) : fallback;
}

effect_use uses_find(const model *self) {
  const brs_hull *hull = self->preview.stage.hull;
  effect_use best = {.axes.scale = preview_scale(&self->preview)};
  if (!hull)
    return best;
  g_auto(list) events = model_read_list(self, EVENTS_SECTION);
  double turn = brs_hull_get_info(hull).nose_angle * 180 / G_PI + 90;
  brs_hull_event played;
  for (int i = 0; brs_hull_get_event(hull, i, &played); i++) {
    g_autofree char *id = g_strdup_printf("%d/0", played.key);
    const list_entry *entry = list_find(&events, g_intern_string(id));
    bool selected = entry && id_set_has(self->selected[MODE_EVENTS], entry->id);
    if (best.found && !selected)
      continue;
    axes place = {played.is_breakup ? (brs_vec2){0, 0} : brs_hull_from_grid(hull, played.grid),
                  turn + (entry ? option_number(entry->value, "angle", 0) : 0),
                  preview_scale(&self->preview) * (entry ? option_number(entry->value, "scale", 1) : 1)};
    effect_use use = find_within(self, brs_effect_get_path(played.effect),
                                 (effect_use){true, (double)played.time_us / BRS_MILLISECOND, place}, 0);
    if (use.found && selected)
      return use;
    best = use.found ? use : best;
  }
  return best;
}
