// Starts an effect: blank, or as a copy of any other.
#include <string.h>

#include "common/path.h"
#include "editor/model/create.h"
#include "editor/model/disk.h"
#include "editor/panels/panels.h"

#define LIST_HEIGHT 330.0

// Until the author types a name, it follows the template.
static void suggest_name(app *self, const char *stem) {
  effect_dialog *form = &self->dialogs.new_effect;
  g_autofree char *wanted = create_effect_path(&self->model, frame_text("my_%s", stem));
  if (form->is_named || !wanted)
    return;
  g_autofree char *folder = g_path_get_dirname(wanted);
  g_autofree char *path = unused_path(self->model.work, folder, frame_text("my_%s", stem), ".ini");
  g_snprintf(form->name, sizeof form->name, "%.*s", path_stem_length(path), path_name(path));
}

void ask_new_effect(app *self) {
  self->dialogs.new_effect = (effect_dialog){0};
  suggest_name(self, "effect");
  dialog_show(self, DIALOG_NEW_EFFECT);
}

// Those whose names start in capitals are the parts of a death, and come last. True on a double click.
static bool list_templates(app *self) {
  effect_dialog *form = &self->dialogs.new_effect;
  const GArray *catalog = self->model.catalog;
  ui_begin_list("templates", LIST_HEIGHT);
  tile_grid grid = tiles_start();
  ui_item blank = tile(self, &grid, (tile_def){"Blank", .icon = ICON_ADD, .selected = !form->template_path});
  bool picked = blank.double_clicked;
  if (!form->has_shown)
    ui_scroll_to(blank.box.min.y, blank.box.max.y);
  form->has_shown = true;
  if (blank.pressed) {
    form->template_path = NULL;
    suggest_name(self, "effect");
  }
  for (unsigned i = 0, count = catalog->len; i < 2 * count; i++) {
    const catalog_entry *entry = &g_array_index(catalog, catalog_entry, i < count ? i : i - count);
    if (entry->kind != BRS_ASSET_EFFECT || g_ascii_isupper(*entry->name) == (i < count))
      continue;
    ui_item item =
        tile(self, &grid, (tile_def){entry->name, entry, .selected = g_strcmp0(form->template_path, entry->path) == 0});
    if (item.pressed) {
      form->template_path = g_intern_string(entry->path);
      suggest_name(self, entry->name);
    }
    picked |= item.double_clicked;
  }
  ui_end_list();
  return picked;
}

void run_new_effect_dialog(app *self) {
  effect_dialog *form = &self->dialogs.new_effect;
  ui_text(FONT_TITLE, COLOR_TEXT, "New effect");
  bool picked = list_templates(self);
  form_label("Name", COLOR_DIM);
  form->is_named |= ui_edit_text("name", ui_room().x, form->name, sizeof form->name, "");
  g_autofree char *path = create_effect_path(&self->model, form->name);
  bool ready = path && !g_file_test(path, G_FILE_TEST_EXISTS);
  ui_text(FONT_SMALL, ready ? COLOR_MUTED : COLOR_WARNING,
          ready  ? path
          : path ? frame_text("%s exists already.", path)
                 : "It needs a name, with none of . , : ; # \" / \\ ( )");
  int answer = dialog_buttons(self, (const char *const[]){"Cancel", "Create", NULL}, ready);
  if (ready && (picked || dialog_hears_enter(self)))
    answer = 1;
  if (answer == 0 || (answer == 1 && create_effect(&self->model, path, form->template_path)))
    dialog_show(self, DIALOG_NONE);
}
