// A key that names a picture: typed, picked from tiles, or fetched from anywhere.
#include <string.h>

#include "common/path.h"
#include "editor/model/pictures.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

#define POPUP_WIDTH 330.0
#define PREVIEW_HEIGHT 150.0
#define BOOK_SIDE 64.0

static void use_picture(app *self, const char *path) {
  char *name = picture_bring_in(&self->model, model_document(&self->model), path);
  if (name)
    app_notify(self, "Using %s, in your folder", name);
  g_strlcpy(self->browsed.name, name ? name : "", BRS_MAX_TEXT);
  g_free(name);
}

static bool takes_books(const brs_key *key) {
  return strcmp(key->choices, "book") == 0;
}

// Those beside the file, and then the stock ones.
static bool pick_from_tiles(app *self, const brs_key *key, char name[BRS_MAX_TEXT]) {
  g_autofree char *folder = document_folder(model_document(&self->model));
  g_autoptr(GPtrArray) names = folder_list(folder);
  const char *shelf = self->model.mode == MODE_EFFECT ? "effects/" : "hulls/";
  for (int i = 0; brs_stock_file_at(i); i++)
    if (g_str_has_prefix(brs_stock_file_at(i), shelf))
      g_ptr_array_add(names, g_strconcat(STOCK_PREFIX, brs_stock_file_at(i), NULL));
  tile_grid grid = tiles_start();
  for (unsigned i = 0; i < names->len; i++) {
    const char *each = names->pdata[i];
    g_autofree char *path = g_str_has_prefix(each, STOCK_PREFIX) ? g_strdup(each) : path_join(folder, each);
    if ((takes_books(key) ? names_a_book : names_a_picture)(each) &&
        tile(self, &grid, (tile_def){path_name(each), .picture = path, .selected = strcmp(each, name) == 0}).clicked) {
      ui_close_popup();
      return g_strlcpy(name, each, BRS_MAX_TEXT);
    }
  }
  return false;
}

bool picture_field(app *self, const brs_key *key, double width, char name[BRS_MAX_TEXT]) {
  bool changed = ui_edit_text("path", width - SMALL_BUTTON - 2, name, BRS_MAX_TEXT, "none");
  if (self->browsed.key == key && *self->browsed.name) {
    changed = g_strlcpy(name, self->browsed.name, BRS_MAX_TEXT);
    *self->browsed.name = '\0';
  }
  if (!begin_dropdown_from_last("pictures", small_button(ICON_BACKDROP, NULL, false, "Pick a picture")))
    return changed;
  if (button(.icon = ICON_FOLDER, .label = "Browse…", .width = POPUP_WIDTH)) {
    ui_close_popup();
    self->browsed.key = key;
    ask_for_file(self, (file_request){"Choose a picture", "Use it",
                                      .lists = takes_books(key) ? names_a_book : names_a_picture, .chosen = use_picture,
                                      .note = "A picture from outside your folder is copied into it."});
  }
  changed |= pick_from_tiles(self, key, name);
  ui_end_popup();
  return changed;
}

static char *path_of(const app *self, const char *name) {
  g_autofree char *folder = document_folder(model_document(&self->model));
  return g_str_has_prefix(name, STOCK_PREFIX) ? g_strdup(name) : path_absolute(name, folder);
}

void book_preview(app *self, const char *name) {
  if (!names_a_book(name))
    return;
  g_autofree char *path = path_of(self, name);
  brs_box row = ui_area("book preview", vec(ui_room().x - RESET_WIDTH - 2, BOOK_SIDE)).box;
  draw_thumbnail(cut_right(&row, BOOK_SIDE), thumbnail_of_picture(&self->thumbnails, path));
  write_in(box_grow(row, -GAP, 0), 1, FONT_SMALL, COLOR_MUTED, path_name(name));
}

void picture_preview(app *self, const char *name, brs_vec2 frames) {
  g_autofree char *path = path_of(self, name);
  const thumbnail *small = names_a_picture(path) ? thumbnail_of_picture(&self->thumbnails, path) : NULL;
  if (!small || !small->target.texture)
    return;
  brs_box all = ui_area(frame_text("%s preview", name), vec(ui_room().x - RESET_WIDTH - 2, PREVIEW_HEIGHT)).box;
  brs_box box = draw_thumbnail(all, small);
  for (int column = 0; column <= frames.x; column++) {
    double x = round(box.min.x + box_size(box).x * column / frames.x);
    ui_fill(box_of(x, box.min.y, x + 1, box.max.y), fade(COLOR_BLUE, 0.7), 0);
  }
  for (int row = 0; row <= frames.y; row++) {
    double y = round(box.min.y + box_size(box).y * row / frames.y);
    ui_fill(box_of(box.min.x, y, box.max.x, y + 1), fade(COLOR_BLUE, 0.7), 0);
  }
  ui_text(FONT_SMALL, COLOR_MUTED,
          frame_text("%g × %g px, in frames of %.4g × %.4g", small->size.x, small->size.y, small->size.x / frames.x,
                     small->size.y / frames.y));
}
