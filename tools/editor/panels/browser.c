// The list of hulls and effects to open.
#include <string.h>

#include "common/path.h"
#include "editor/actions.h"
#include "editor/panels/panels.h"

#define HEAD_HEIGHT 76.0

// A stock file is open as a copy that is not on disk, and has the same name.
static const document *document_of(const model *m, const catalog_entry *entry) {
  if (!entry->stock)
    return workspace_find(m->work, entry->path);
  const document *found = NULL;
  for (unsigned i = 0; i < m->work->documents->len; i++) {
    const document *doc = m->work->documents->pdata[i];
    if (!doc->on_disk && strcmp(document_name(doc), path_name(entry->path)) == 0 && (!found || doc == m->effect))
      found = doc;
  }
  return found;
}

static bool is_listed(const app *self, const catalog_entry *entry, brs_asset_kind kind, bool stock) {
  return entry->kind == kind && entry->stock == stock && strcasestr(entry->name, self->search);
}

// Returns the path of the one that was clicked, or null.
static const char *list_group(app *self, const char *title, brs_asset_kind kind, bool stock) {
  const model *m = &self->model;
  const char *picked = NULL;
  for (unsigned i = 0, listed = 0; i < m->catalog->len; i++) {
    const catalog_entry *entry = &g_array_index(m->catalog, catalog_entry, i);
    if (!is_listed(self, entry, kind, stock))
      continue;
    if (listed++ == 0 && !folding_heading(self->folded, title))
      break;
    const document *doc = document_of(m, entry);
    ui_push_id(entry->path);
    ui_item row = list_row(.icon = kind == BRS_ASSET_HULL ? ICON_SHIP : NULL, .label = entry->name,
                           .note = doc && document_is_dirty(doc) ? "edited" : NULL,
                           .color = kind == BRS_ASSET_HULL ? COLOR_NONE : effect_color(entry->name),
                           .selected = doc && doc == model_document(m));
    ui_pop_id();
    if (row.hovered)
      tooltip(entry->name, entry->description ? entry->description : entry->path);
    if (row.clicked)
      picked = frame_text("%s", entry->path);
  }
  return picked;
}

void browser_panel(app *self) {
  brs_box box = self->layout.browser;
  ui_begin_panel("search", cut_top(&box, HEAD_HEIGHT), COLOR_PANEL, vec(8, 8), false);
  action_button(self, ACTION_NEW, .label = "New from a picture", .width = ui_room().x);
  ui_edit_text("search", ui_room().x, self->search, sizeof self->search, "Search");
  ui_end_panel();

  static const char *const titles[] = {"Your hulls", "Your effects", "Stock hulls", "Stock effects"};
  ui_begin_panel("browser", box, COLOR_PANEL, vec(8, 0), true);
  for (int i = 0; i < 4; i++) {
    const char *picked = list_group(self, titles[i], i % 2 ? BRS_ASSET_EFFECT : BRS_ASSET_HULL, i >= 2);
    if (picked && model_open(&self->model, picked))
      self->model.effect_in_hull = false;
  }
  ui_space(vec(0, GAP));
  ui_end_panel();
}
