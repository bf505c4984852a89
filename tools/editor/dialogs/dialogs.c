#include "editor/dialogs/dialogs.h"

#include "common/path.h"
#include "common/report.h"
#include "editor/app.h"
#include "editor/model/disk.h"

#define MAX_COMPLAINT_BYTES 1000
#define MIN_BUTTON_WIDTH 88.0

void dialogs_init(dialogs *self) {
  *self = (dialogs){
      .complaint = g_string_new(""),
      .file = {.folders = g_ptr_array_new_with_free_func(g_free), .files = g_ptr_array_new_with_free_func(g_free)},
      .new_hull = {.seed = 1},
      .export = {
          .size = {512, 512}, .cells = {8, 8}, .fps = 30, .loops = true, .fades = true, .layers = {true, true, true}}};
}

void dialogs_close(dialogs *self) {
  journal_close(&self->orphan, true);
  text_free(self->complaint);
  g_ptr_array_unref(self->file.folders);
  g_ptr_array_unref(self->file.files);
  g_free(self->export.subject);
}

void dialog_show(app *self, dialog_kind kind) {
  export_cancel(self);
  self->dialogs.kind = kind;
  g_string_truncate(self->dialogs.complaint, 0);
}

void dialog_complain(app *self, const brs_diagnostic *diagnostic) {
  GString *all = self->dialogs.complaint;
  char file[512], text[512];
  escape_text(diagnostic->file, file, sizeof file);
  escape_text(diagnostic->text, text, sizeof text);
  self->dialogs.has_failed = (all->len > 0 && self->dialogs.has_failed) || diagnostic->severity == BRS_ERROR;
  if (!*file)
    *text = g_ascii_toupper(*text);
  if (all->len < MAX_COMPLAINT_BYTES)
    g_string_append_printf(all, "%s%s%s%s", all->len ? "\n" : "", file, *file ? ": " : "", text);
}

bool dialog_hears_enter(const app *self) {
  return self->window.key == GLFW_KEY_ENTER || self->window.key == GLFW_KEY_KP_ENTER;
}

int dialog_buttons(app *self, const char *const *labels, bool enabled) {
  if (self->dialogs.complaint->len > 0)
    ui_text(FONT_TEXT, self->dialogs.has_failed ? COLOR_ERROR : COLOR_WARNING, self->dialogs.complaint->str);
  ui_space(vec(0, GAP));
  int clicked = self->window.key == GLFW_KEY_ESCAPE && !self->keys_are_taken ? 0 : -1;
  double spare = ui_room().x + GAP;
  for (int i = 0; labels[i]; i++)
    spare -= fmax(MIN_BUTTON_WIDTH, button_width((button_def){.label = labels[i]})) + GAP;
  ui_set_cursor(vec_add(ui_cursor(), vec(spare, 0)));
  for (int i = 0; labels[i]; i++) {
    bool is_main = !labels[i + 1];
    if (button(.label = labels[i], .width = fmax(MIN_BUTTON_WIDTH, button_width((button_def){.label = labels[i]})),
               .style = is_main ? BUTTON_PRIMARY : BUTTON_PLAIN, .disabled = is_main && !enabled))
      clicked = i;
    if (is_main && enabled && dialog_hears_enter(self) && !self->keys_are_taken &&
        !g_str_has_prefix(labels[i], "Replace"))
      clicked = i;
    if (!is_main)
      ui_same_line(GAP);
  }
  return clicked;
}

bool dialog_path_row(const char *label, const char *path) {
  form_label(label, COLOR_DIM);
  ui_item shown = ui_area("path", vec(ui_room().x - MIN_BUTTON_WIDTH - GAP, FIELD_HEIGHT));
  bool fits = ui_measure(FONT_TEXT, path).x <= box_size(shown.box).x;
  write_in(shown.box, 0, FONT_TEXT, COLOR_TEXT, fits ? path : frame_text("…/%s", path_name(path)));
  explain(NULL, path);
  ui_same_line(GAP);
  return button(.label = "Change…", .width = MIN_BUTTON_WIDTH, .height = FIELD_HEIGHT);
}

// ---- The short ones

static void run_complaint(app *self) {
  ui_text(FONT_TITLE, COLOR_TEXT, self->dialogs.has_failed ? "Something went wrong" : "Please note");
  if (dialog_buttons(self, (const char *const[]){"Close", NULL}, true) == 0)
    dialog_show(self, DIALOG_NONE);
}

static void run_quit(app *self) {
  const GPtrArray *documents = self->model.work->documents;
  ui_text(FONT_TITLE, COLOR_TEXT, "Save before quitting?");
  for (unsigned i = 0; i < documents->len; i++)
    if (document_is_dirty(documents->pdata[i]))
      hint(frame_text("%s has unsaved edits.", document_name(documents->pdata[i])));
  int answer = dialog_buttons(self, (const char *const[]){"Cancel", "Discard and quit", "Save and quit", NULL}, true);
  if (answer >= 0)
    dialog_show(self, DIALOG_NONE);
  if (answer == 1)
    self->done = true;
  if (answer == 2)
    app_save_and_quit(self);
}

static document *first_conflict(const workspace *work) {
  for (unsigned i = 0; i < work->documents->len; i++)
    if (((document *)work->documents->pdata[i])->conflict)
      return work->documents->pdata[i];
  return NULL;
}

static void run_conflict(app *self) {
  document *doc = first_conflict(self->model.work);
  if (!doc) {
    dialog_show(self, DIALOG_NONE);
    return;
  }
  ui_text(FONT_TITLE, COLOR_TEXT, frame_text("%s has changed on disk", document_name(doc)));
  hint("It has unsaved edits here too. If you keep them, saving replaces what is on disk. If you load the file, Undo "
       "brings your edits back.");
  int answer = dialog_buttons(self, (const char *const[]){"Keep my edits", "Load the file", NULL}, true);
  if (answer == 0)
    disk_keep_mine(doc);
  if (answer == 1)
    disk_take_theirs(self->model.work, doc);
}

void dialogs_run(app *self) {
  static const struct {
    void (*run)(app *self);
    double width;
  } kinds[] = {
      [DIALOG_COMPLAINT] = {run_complaint, 520},
      [DIALOG_QUIT] = {run_quit, 460},
      [DIALOG_CONFLICT] = {run_conflict, 480},
      [DIALOG_SHORTCUTS] = {run_shortcuts_dialog, 1000},
      [DIALOG_FILE] = {run_file_dialog, 620},
      [DIALOG_NEW] = {run_new_dialog, 560},
      [DIALOG_NEW_EFFECT] = {run_new_effect_dialog, 720},
      [DIALOG_RESTYLE] = {run_restyle_dialog, 560},
      [DIALOG_RECOVER] = {run_recover_dialog, 560},
      [DIALOG_EXPORT] = {run_export_dialog, 940},
  };
  dialogs *all = &self->dialogs;
  if (all->kind == DIALOG_NONE)
    all->kind = all->complaint->len                ? DIALOG_COMPLAINT
                : first_conflict(self->model.work) ? DIALOG_CONFLICT
                                                   : DIALOG_NONE;
  dialog_kind shown = all->kind;
  if (!kinds[shown].run || !ui_begin_modal(kinds[shown].width))
    return;
  kinds[shown].run(self);
  if (all->kind != shown)
    ui_close_popup();
  ui_end_popup();
}
