#include "editor/model/model.h"

#include <string.h>

#include "common/path.h"
#include "common/report.h"
#include "editor/model/create.h"
#include "editor/model/cuts.h"
#include "editor/model/disk.h"
#include "editor/model/lanes.h"
#include "editor/model/parts.h"
#include "editor/model/uses.h"

#define MIN_LOOP_US (500 * BRS_MILLISECOND)

// ---- Folders

char *model_root_of(const model *self, const document *doc) {
  if (self->root && path_within(self->root, doc->path))
    return g_strdup(self->root);
  g_autofree char *beside_hull = self->hull ? document_folder(self->hull) : NULL;
  return beside_hull && path_within(beside_hull, doc->path) ? g_steal_pointer(&beside_hull) : document_folder(doc);
}

static void scan_catalog(model *self) {
  const char *root = self->root ? self->root : self->folder;
  g_autofree char *hulls = path_join(root, "hulls"), *effects = path_join(root, "effects");
  const char *folders[] = {self->folder, hulls, effects, NULL};
  for (int i = 0; folders[i]; i++)
    watch_add(&self->watch, folders[i]);
  g_clear_pointer(&self->catalog, g_array_unref);
  self->catalog = catalog_scan(self->work, folders);
  g_clear_pointer(&self->sharers, g_free);
}

void model_browse(model *self, const char *folder) {
  char *absolute = path_absolute(folder, NULL);
  g_free(self->folder);
  self->folder = absolute;
  scan_catalog(self);
}

bool model_can_use(const model *self, const catalog_entry *effect) {
  const document *user = self->hull ? self->hull : self->effect;
  if (effect->kind != BRS_ASSET_EFFECT || effect->stock || !user)
    return effect->kind == BRS_ASSET_EFFECT;
  g_autofree char *root = model_root_of(self, user), *shared = path_join(root, "effects");
  g_autofree char *beside = document_folder(user), *folder = g_path_get_dirname(effect->path);
  return strcmp(folder, beside) == 0 || strcmp(folder, shared) == 0;
}

// ---- Opening

void model_init(model *self, const char *root, uint32_t seed, brs_logger logger) {
  *self = (model){.work = workspace_create(),
                  .watch = watch_create(),
                  .playback = {.speed = 1, .looping = true},
                  .seed = seed,
                  .lanes = g_array_new(false, false, sizeof(lane)),
                  .root = root ? path_absolute(root, NULL) : NULL,
                  .logger = logger};
  for (int i = 0; i < MODE_COUNT; i++)
    self->selected[i] = id_set_create();
  preview_init(&self->preview, self->work, &self->watch);
  model_browse(self, root ? root : ".");
}

void model_close(model *self) {
  preview_close(&self->preview);
  for (int i = 0; i < MODE_COUNT; i++)
    g_hash_table_unref(self->selected[i]);
  g_array_unref(self->lanes);
  g_array_unref(self->catalog);
  watch_destroy(&self->watch);
  workspace_destroy(self->work);
  g_free(self->sharers);
  g_free(self->root);
  g_free(self->folder);
}

void model_set_mode(model *self, edit_mode mode) {
  if (mode == self->mode || (mode != MODE_EFFECT && !self->hull))
    return;
  self->mode = mode;
  self->lanes_due = true;
  if (mode == MODE_CUTS || mode == MODE_HULK || mode == MODE_TARGETS || mode == MODE_HITS)
    playback_seek(&self->playback, INTACT_US);
}

void model_activate(model *self, document *doc) {
  bool is_hull = doc->kind == BRS_ASSET_HULL;
  document **active = is_hull ? &self->hull : &self->effect;
  if (*active != doc) {
    if (self->effect) { // or it would play on with parts missing, and nothing to show why
      id_set_only(self->effect->muted, NULL);
      id_set_only(self->effect->soloed, NULL);
      g_hash_table_remove_all(self->effect->trials);
    }
    for (int i = is_hull ? 0 : MODE_EFFECT; i < MODE_COUNT; i++)
      id_set_only(self->selected[i], NULL);
    if (is_hull)
      self->preview.battle.hit_count = self->preview.battle.part_count = 0;
    self->effect = NULL;
    self->effect_in_hull = false;
    self->opener = (opener){0};
    self->motion = STAGE_AUTO;
    g_clear_pointer(&self->sharers, g_free);
    self->work->touched = true;
    *active = doc;
  }
  if (!is_hull || self->mode == MODE_EFFECT)
    model_set_mode(self, is_hull ? MODE_EVENTS : MODE_EFFECT);
  watch_add(&self->watch, doc->path);
  g_autofree char *folder = document_folder(doc);
  if (!document_is_untitled(doc) && (is_hull || !self->hull) && strcmp(folder, self->folder) != 0)
    model_browse(self, folder);
}

static document *open_stock(model *self, const char *path) {
  bool is_hull = g_str_has_prefix(path, STOCK_PREFIX "hulls/");
  g_autofree char *folder = !is_hull && self->hull ? document_folder(self->hull) : NULL;
  document *doc = workspace_copy_stock(self->work, path, is_hull ? BRS_ASSET_HULL : BRS_ASSET_EFFECT, folder);
  if (doc)
    disk_sync(self->work, doc); // the hull may have its own version already
  else
    report_error(self->logger, path, "there is no such stock file");
  return doc;
}

document *model_load(model *self, const char *path) {
  g_autoptr(GError) error = NULL;
  document *doc = workspace_open(self->work, path, BRS_ASSET_HULL, &error);
  if (!doc)
    report_error(self->logger, "", "%s", error->message);
  else if (doc != self->hull && doc != self->effect)
    script_kind(doc->text, &doc->kind);
  return doc;
}

static const char *find_by_name(const model *self, const char *name, bool hulls_too) {
  for (unsigned i = 0; i < self->catalog->len; i++) {
    const catalog_entry *entry = &g_array_index(self->catalog, catalog_entry, i);
    if (g_ascii_strcasecmp(entry->name, name) == 0 && (model_can_use(self, entry) || (hulls_too && entry->stock)))
      return entry->path;
  }
  return NULL;
}

bool model_knows_name(const model *self, const char *name) {
  return find_by_name(self, name, true) != NULL;
}

bool model_open(model *self, const char *path) {
  if (names_a_design(path))
    return create_by_import(self, path);
  const char *found = strpbrk(path, "./") ? path : find_by_name(self, path, true);
  if (!found)
    return report_error(self->logger, "", "there is no stock hull or effect called \"%s\"", path);
  document *doc = g_str_has_prefix(found, STOCK_PREFIX) ? open_stock(self, found) : model_load(self, found);
  if (!doc)
    return false;
  model_activate(self, doc);
  self->lanes_due = true;
  if (doc == self->hull)
    model_set_mode(self, MODE_EVENTS);
  playback_restart(&self->playback);
  return true;
}

char *model_find_effect(const model *self, const char *name) {
  g_autofree char *folder = self->hull ? document_folder(self->hull) : g_strdup(self->folder);
  g_autofree char *typed = g_strdelimit(g_strdup(name), "\\", '/');
  if (!strpbrk(typed, "./"))
    return g_strdup(find_by_name(self, name, false));
  return g_str_has_prefix(name, STOCK_PREFIX) ? g_strdup(typed) : path_absolute(typed, folder);
}

bool model_open_effect(model *self, const char *name) {
  g_autofree char *path = model_find_effect(self, name);
  bool in_hull = self->mode != MODE_EFFECT || self->effect_in_hull;
  playback before = self->playback;
  const lane *selected = lanes_first_selected(self);
  opener from = {model_document(self), self->mode, selected ? selected->id : NULL};
  if (!path)
    return report_error(self->logger, "", "there is no effect called \"%s\"", name);
  if (!model_open(self, path))
    return false;
  self->playback = before;
  self->effect_in_hull = in_hull;
  self->opener = from.doc == self->effect ? self->opener : from;
  return true;
}

// ---- Keeping up

document *model_document(const model *self) {
  return self->mode == MODE_EFFECT ? self->effect : self->hull;
}

const char *model_sharers(model *self) {
  if (!self->sharers)
    self->sharers = uses_name_sharers(self);
  return self->sharers;
}

const char *mode_section(edit_mode mode) {
  return mode == MODE_HULK      ? part_section(PART_HULK)
         : mode == MODE_TARGETS ? part_section(PART_TARGET)
         : mode == MODE_CUTS    ? CUTS_SECTION
                                : EVENTS_SECTION;
}

list model_read_list(const model *self, const char *title) {
  g_autofree char *root = model_root_of(self, self->hull);
  return list_read(self->work, root, self->hull->path, self->hull->text, title);
}

static void show_subject(model *self) {
  bool alone = self->mode == MODE_EFFECT && self->effect && !(self->effect_in_hull && self->hull);
  const document *subject = alone ? self->effect : self->hull;
  g_autofree char *root = subject ? model_root_of(self, subject) : NULL;
  preview_show(&self->preview, subject, root);
}

static void measure(model *self) {
  const stage *scene = &self->preview.stage;
  playback *head = &self->playback;
  bool playable = preview_is_playable(&self->preview);
  head->loop_end_us = MAX(MIN_LOOP_US, playable ? stage_action_us(scene) : 0);
  head->end_us = MAX(head->loop_end_us, playable ? stage_duration_us(scene) : 0);
  head->playing &= playable;
}

void model_update(model *self, bool settled) {
  if (settled)
    workspace_commit(self->work);
  unsigned revision = self->preview.revision;
  bool edited = workspace_take_changes(self->work);
  show_subject(self);
  if (edited)
    preview_reload(&self->preview);
  if (edited || revision != self->preview.revision || self->lanes_due) {
    lanes_read(self);
    self->lanes_due = false;
  }
  measure(self);
  bool burning = self->mode == MODE_TARGETS && self->playback.time_us < 0 && !self->playback.playing;
  bool is_guest = self->mode == MODE_EFFECT && self->effect && self->preview.stage.hull && !self->use.found;
  g_autofree char *guest_root = is_guest ? model_root_of(self, self->effect) : NULL;
  preview_set_options(&self->preview, (preview_options){self->seed, self->leftovers, burning, self->motion,
                                                        is_guest ? g_intern_string(self->effect->path) : NULL,
                                                        g_intern_string(guest_root)});
  preview_seek(&self->preview, self->playback.time_us);
  if (settled)
    preview_validate(&self->preview);
}

bool model_poll(model *self) {
  if (!watch_poll(&self->watch))
    return false;
  for (unsigned i = 0; i < self->work->documents->len; i++)
    disk_sync(self->work, self->work->documents->pdata[i]);
  scan_catalog(self);
  self->work->touched = true;
  return true;
}

void model_undo(model *self) {
  document *changed = workspace_undo(self->work);
  if (changed)
    model_activate(self, changed);
}

void model_redo(model *self) {
  document *changed = workspace_redo(self->work);
  if (changed)
    model_activate(self, changed);
}

// ---- Saving

static bool lies_beside(const document *doc, const document *other) {
  g_autofree char *folder = document_folder(other);
  return path_within(folder, doc->path) != NULL;
}

document *model_owner_of(const model *self, document *doc) {
  for (unsigned i = 0; document_is_untitled(doc) && i < self->work->documents->len; i++) {
    document *hull = self->work->documents->pdata[i];
    if (hull->kind == BRS_ASSET_HULL && lies_beside(doc, hull))
      return hull;
  }
  return doc;
}

static bool save_edited(model *self, bool everything) {
  workspace_commit(self->work);
  g_autofree char *root = self->hull ? model_root_of(self, self->hull) : NULL;
  bool saved = true;
  for (unsigned i = 0; i < self->work->documents->len; i++) {
    document *doc = self->work->documents->pdata[i];
    bool belongs = doc == self->hull || doc == self->effect ||
                   (doc->kind == BRS_ASSET_EFFECT && root && path_within(root, doc->path));
    if (document_is_dirty(doc) && (everything || belongs))
      saved &= !document_is_untitled(doc) && disk_save(self->work, doc, self->logger);
  }
  scan_catalog(self);
  return saved;
}

bool model_save(model *self) {
  return save_edited(self, false);
}

bool model_save_all(model *self) {
  return save_edited(self, true);
}

bool model_save_as(model *self, document *doc, const char *path) {
  document *replaced = workspace_find(self->work, path);
  if (replaced && replaced != doc && document_is_dirty(replaced))
    return report_error(self->logger, path, "it is open, with unsaved edits of its own");
  if (replaced && replaced != doc) {
    self->hull = self->hull == replaced ? NULL : self->hull;
    self->effect = self->effect == replaced ? NULL : self->effect;
    self->opener = self->opener.doc == replaced ? (opener){0} : self->opener;
    workspace_close(self->work, replaced);
  }
  g_autofree char *root = model_root_of(self, doc);
  validation needs = validation_run(self->work, doc, root);
  for (unsigned i = 0; document_is_untitled(doc) && i < self->work->documents->len; i++) {
    const document *other = self->work->documents->pdata[i];
    if (doc->kind == BRS_ASSET_HULL && lies_beside(other, doc)) // used by the hull or not, it has no other home
      g_ptr_array_add(needs.inputs, g_strdup(other->path));
  }
  g_autofree char *old_path = g_strdup(doc->path);
  bool saved = disk_save_as(self->work, doc, path, needs.inputs, self->logger);
  validation_free(&needs);
  model_activate(self, doc);
  scan_catalog(self);
  if (saved && doc == self->effect)
    uses_follow_move(self, old_path);
  return saved && model_save(self);
}
