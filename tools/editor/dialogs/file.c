// Picks a file to read, or a name to write.
#include <string.h>

#include "common/path.h"
#include "editor/panels/panels.h"

#define LIST_HEIGHT 300.0

static void list_folder(file_dialog *self) {
  g_autoptr(GPtrArray) names = folder_list(self->folder);
  g_ptr_array_set_size(self->folders, 0);
  g_ptr_array_set_size(self->files, 0);
  for (unsigned i = 0; i < names->len; i++) {
    g_autofree char *path = path_join(self->folder, names->pdata[i]);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (is_folder || self->request.lists(path))
      g_ptr_array_add(is_folder ? self->folders : self->files, g_strdup(names->pdata[i]));
  }
}

static void enter(file_dialog *self, const char *folder) {
  g_autofree char *base = path_absolute(self->folder, NULL), *path = path_absolute(folder, base);
  g_strlcpy(self->folder, path, sizeof self->folder);
  if (!self->request.name)
    *self->name = '\0';
  list_folder(self);
}

void ask_for_file_in(app *self, const char *folder, file_request request) {
  file_dialog *file = &self->dialogs.file;
  file->request = request;
  file->asker = self->dialogs.kind;
  g_strlcpy(file->name, request.name ? request.name : "", sizeof file->name);
  enter(file, folder);
  dialog_show(self, DIALOG_FILE);
}

void ask_for_file(app *self, file_request request) {
  ask_for_file_in(self, self->model.folder, request);
}

// True if a file was double-clicked.
static bool list_entries(app *editor) {
  file_dialog *self = &editor->dialogs.file;
  bool as_tiles =
      (self->request.lists == names_a_picture || self->request.lists == names_a_book) && !self->request.name;
  const char *entered = NULL;
  bool picked = false;
  ui_begin_list(self->folder, LIST_HEIGHT);
  for (unsigned i = 0; i < self->folders->len; i++)
    if (list_row(.icon = ICON_FOLDER, .label = self->folders->pdata[i], .color = COLOR_BLUE).clicked)
      entered = self->folders->pdata[i];
  tile_grid grid = tiles_start();
  for (unsigned i = 0; i < self->files->len; i++) {
    const char *name = self->files->pdata[i];
    bool selected = strcmp(name, self->name) == 0;
    g_autofree char *path = path_join(self->folder, name);
    ui_item row = as_tiles ? tile(editor, &grid, (tile_def){name, .picture = path, .selected = selected})
                           : list_row(.icon = names_a_picture(name) ? ICON_BACKDROP : ICON_FILE, .label = name,
                                      .selected = selected);
    if (row.pressed)
      g_strlcpy(self->name, name, sizeof self->name);
    picked |= row.double_clicked && selected;
  }
  ui_end_list();
  if (entered)
    enter(self, entered);
  return picked;
}

static void folder_row(file_dialog *self) {
  if (button(.icon = ICON_UP, .height = FIELD_HEIGHT))
    enter(self, "..");
  explain("The folder above", NULL);
  ui_same_line(GAP);
  if (button(.icon = ICON_HOME, .height = FIELD_HEIGHT))
    enter(self, g_get_home_dir());
  ui_same_line(GAP);
  if (ui_edit_text("folder", ui_room().x, self->folder, sizeof self->folder, "Folder"))
    list_folder(self);
}

static char *chosen_path(const file_dialog *self) {
  const char *ending = self->request.extension && !*path_extension(self->name) ? self->request.extension : "";
  g_autofree char *base = path_absolute(self->folder, NULL);
  return path_absolute(frame_text("%s%s", self->name, ending), base);
}

void run_file_dialog(app *self) {
  file_dialog *file = &self->dialogs.file;
  file_request request = file->request;
  ui_text(FONT_TITLE, COLOR_TEXT, request.title);
  if (request.note)
    hint(request.note);
  folder_row(file);
  bool picked = list_entries(self);
  if (ui_is_appearing() && request.name)
    ui_focus_next();
  ui_edit_text("name", ui_room().x, file->name, sizeof file->name, "Name");

  g_autofree char *path = chosen_path(file);
  bool exists = g_file_test(path, G_FILE_TEST_IS_REGULAR), replaces = exists && request.confirms_replacing;
  bool ready = *file->name && (exists || (request.name && !g_file_test(path, G_FILE_TEST_IS_DIR)));
  if (replaces)
    ui_text(FONT_TEXT, COLOR_WARNING, frame_text("%s exists already.", path_name(path)));
  int answer = dialog_buttons(self, (const char *const[]){"Cancel", replaces ? "Replace" : request.verb, NULL}, ready);
  if (ready && !replaces && (picked || dialog_hears_enter(self)))
    answer = 1;
  if (answer >= 0)
    dialog_show(self, file->asker);
  if (answer == 1)
    request.chosen(self, path);
}
