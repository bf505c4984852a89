// Offers back the edits of an editor that ended before they were saved.
#include "common/path.h"
#include "editor/app.h"

void ask_recovery(app *self) {
  g_autofree char *folder = app_journal_folder();
  if (journal_adopt(&self->dialogs.orphan, folder))
    dialog_show(self, DIALOG_RECOVER);
}

void run_recover_dialog(app *self) {
  journal *orphan = &self->dialogs.orphan;
  ui_text(FONT_TITLE, COLOR_TEXT, "Restore your unsaved edits?");
  hint("The editor was closed before these were saved:");
  g_auto(GStrv) paths = journal_paths(orphan);
  for (char **path = paths; *path; path++)
    ui_text(FONT_TEXT, COLOR_TEXT, g_str_has_prefix(*path, UNTITLED_FOLDER) ? path_name(*path) : *path);
  int answer = dialog_buttons(self, (const char *const[]){"Ask next time", "Discard", "Restore", NULL}, true);
  if (answer < 0)
    return;
  dialog_show(self, DIALOG_NONE);
  if (answer == 2) {
    journal_restore(orphan, &self->model);
    journal_update(&self->journal, self->model.work, self->model.logger);
  }
  journal_close(orphan, answer == 0);
  if (answer > 0)
    ask_recovery(self);
}
