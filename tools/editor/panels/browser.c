// The library: the hulls and effects to open, as tiles.
#include <string.h>

#include "common/path.h"
#include "editor/panels/panels.h"

#define HEAD_HEIGHT 40.0
#define MIN_TILE_WIDTH 96.0
#define CAPTION_HEIGHT 20.0

// ---- Tiles

brs_box draw_thumbnail(brs_box box, const thumbnail *small) {
  ui_fill(box, COLOR_VOID, 4);
  if (!small || !small->target.texture)
    return box;
  double zoom = fmin(box_size(box).x / small->size.x, box_size(box).y / small->size.y);
  box = box_grow(box_around(box_middle(box), 0), zoom * small->size.x / 2 - 2, zoom * small->size.y / 2 - 2);
  ui_image(box, small->target.texture, small->bottom_up, COLOR_WHITE);
  return box;
}

tile_grid tiles_start(void) {
  int columns = (int)fmax(2, (ui_room().x + GAP) / (MIN_TILE_WIDTH + GAP));
  return (tile_grid){.columns = columns, .width = share_of_row(columns)};
}

ui_item tile(app *self, tile_grid *grid, tile_def def) {
  if (grid->count++ % grid->columns > 0)
    ui_same_line(GAP);
  ui_item item = ui_area(def.script    ? def.script->path
                         : def.picture ? def.picture
                                       : def.label,
                         vec(grid->width, grid->width + CAPTION_HEIGHT));
  if (!ui_is_in_view())
    return item;
  const model *m = &self->model;
  g_autofree char *root = def.script ? model_root_of(m, &(document){.path = def.script->path}) : NULL;
  brs_box box = item.box, caption = cut_bottom(&box, CAPTION_HEIGHT);
  const thumbnail *small = def.script    ? thumbnail_of_script(&self->thumbnails, def.script, root)
                           : def.picture ? thumbnail_of_picture(&self->thumbnails, def.picture)
                                         : NULL;
  draw_thumbnail(box, small);
  if (!small || !small->target.texture)
    write_icon(box, def.icon ? COLOR_DIM : COLOR_HOVER, def.icon ? def.icon : ICON_FILE);
  if (def.selected || item.hovered)
    ui_outline(box, def.selected ? COLOR_ACCENT : COLOR_FAINT, 4, def.selected ? 2 : 1);
  if (def.edited)
    ui_disc(vec(box.max.x - 10, box.min.y + 10), 4, COLOR_ACCENT);
  write_in(caption, 0.5, FONT_SMALL, def.selected ? COLOR_ACCENT : COLOR_TEXT, def.label);
  if (item.hovered)
    tooltip(def.label, def.script ? def.script->description : NULL);
  return item;
}

// ---- The panel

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

// Returns the path of the one that was clicked, or null.
static const char *list_group(app *self, const char *title, brs_asset_kind kind, bool stock) {
  const model *m = &self->model;
  const char *picked = NULL;
  tile_grid grid = tiles_start();
  for (unsigned i = 0; i < m->catalog->len; i++) {
    const catalog_entry *entry = &g_array_index(m->catalog, catalog_entry, i);
    if (entry->kind != kind || entry->stock != stock || !search_finds(self->search, entry->name))
      continue;
    if (grid.count == 0 && !folding_heading(self->folded, title))
      break;
    const document *doc = document_of(m, entry);
    if (tile(self, &grid,
             (tile_def){entry->name, entry, .selected = doc && doc == model_document(m),
                        .edited = doc && document_is_dirty(doc)})
            .clicked)
      picked = frame_text("%s", entry->path);
  }
  return picked;
}

void browser_panel(app *self) {
  if (!self->panes.has_library)
    return;
  brs_box box = self->layout.browser;
  ui_begin_panel("search", cut_top(&box, HEAD_HEIGHT), COLOR_PANEL, vec(8, 8), false);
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
