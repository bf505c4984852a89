#include "editor/app.h"

void app_notify(app *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_free(self->notice);
  self->notice = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  self->notice_time = glfwGetTime();
}

// ---- Files

char *app_journal_folder(void) {
  return g_build_filename(g_get_user_data_dir(), "brisance", "unsaved", NULL);
}

bool app_open(app *self, const char *path) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR) && !model_knows_name(&self->model, path))
    model_browse(&self->model, path);
  else if (names_a_picture(path) && g_file_test(path, G_FILE_TEST_EXISTS))
    ask_new_hull(self, path);
  else
    return model_open(&self->model, path);
  return true;
}

static void save_to(app *self, const char *path) {
  if (!model_save_as(&self->model, self->dialogs.doc, path))
    return;
  app_notify(self, "Saved %s", path);
  if (self->dialogs.quitting)
    app_save_and_quit(self);
}

void app_save_as(app *self, document *doc) {
  self->dialogs.doc = model_owner_of(&self->model, doc);
  self->dialogs.quitting = false;
  ask_for_file(self, (file_request){.title = "Save as",
                                    .verb = "Save",
                                    .name = document_name(self->dialogs.doc),
                                    .extension = ".ini",
                                    .confirms_replacing = true,
                                    .lists = names_a_script,
                                    .chosen = save_to});
}

void app_save(app *self) {
  document *doc = model_document(&self->model);
  doc = doc ? doc : self->model.hull;
  if (document_is_untitled(doc))
    app_save_as(self, doc);
  else if (model_save(&self->model))
    app_notify(self, "Saved");
  else if (self->model.hull && document_is_untitled(self->model.hull) && document_is_dirty(self->model.hull))
    app_save_as(self, self->model.hull);
}

void app_quit(app *self) {
  workspace_commit(self->model.work);
  if (workspace_first_dirty(self->model.work))
    dialog_show(self, DIALOG_QUIT);
  else
    self->done = true;
}

void app_save_and_quit(app *self) {
  self->done = model_save_all(&self->model);
  document *unsaved = workspace_first_dirty(self->model.work);
  if (unsaved && document_is_untitled(unsaved)) {
    app_save_as(self, unsaved);
    self->dialogs.quitting = true;
  }
}

// ---- The mouse

void drag_start(app *self, drag_kind kind, const char *id) {
  self->drag = (drag){.kind = kind, .from = self->window.input.mouse, .id = id};
}

bool drag_edits(app *self, drag_kind kind) {
  brs_vec2 motion = self->window.motion;
  if (self->drag.kind != kind || !self->drag.moved || (motion.x == 0 && motion.y == 0))
    return false;
  workspace_rollback(self->model.work);
  return true;
}

bool drag_clicks(app *self, drag_kind kind) {
  return self->drag.kind == kind && !self->drag.moved && self->window.released == GLFW_MOUSE_BUTTON_LEFT;
}

bool extends_selection(const app *self) {
  return self->window.input.shift || self->window.input.ctrl;
}

void press_to_select(app *self, id_set *selection, const char *id) {
  if (extends_selection(self))
    id_set_put(selection, id, !id_set_has(selection, id));
  else if (!id_set_has(selection, id))
    id_set_only(selection, id);
}

bool is_panning(const app *self, const ui_item *item, bool *panning) {
  const bool *buttons = self->window.input.buttons;
  *panning |= item->hovered && self->window.pressed > GLFW_MOUSE_BUTTON_LEFT;
  *panning &= buttons[GLFW_MOUSE_BUTTON_RIGHT] || buttons[GLFW_MOUSE_BUTTON_MIDDLE];
  return *panning;
}
