// Starts a hull from a ship picture.
#include "common/path.h"
#include "editor/model/create.h"
#include "editor/model/disk.h"
#include "editor/panels/panels.h"

#define PREVIEW_HEIGHT 160.0

static void set_output(app *self, const char *path) {
  g_strlcpy(self->dialogs.new_hull.output, path, MAX_PATH_TEXT);
}

void ask_new_hull(app *self, const char *sprite) {
  g_autofree char *path = path_absolute(sprite, NULL);
  g_autofree char *beside = g_strdup_printf("%.*s.ini", (int)(path_extension(path) - path), path);
  g_strlcpy(self->dialogs.new_hull.sprite, path, MAX_PATH_TEXT);
  set_output(self, beside);
  dialog_show(self, DIALOG_NEW);
}

// Warnings from the writing stay, and get a dialog of their own.
static void open_output(app *self) {
  self->dialogs.kind = DIALOG_NONE;
  model_open(&self->model, self->dialogs.new_hull.output);
}

static void create(app *self, bool overwrite) {
  const new_dialog *form = &self->dialogs.new_hull;
  const char *root = self->model.root;
  g_string_truncate(self->dialogs.complaint, 0);
  new_def def = {.sprite = form->sprite,
                 .output = form->output,
                 .root = root && path_within(root, form->output) ? root : NULL,
                 .style = (new_style)form->style,
                 .seed = (uint32_t)form->seed,
                 .overwrite = overwrite,
                 .nose = (brs_nose)form->nose,
                 .logger = self->model.logger};
  if (!new_hull_write(&def))
    return;
  open_output(self);
  app_notify(self, "Wrote %s", form->output);
}

static void style_rows(new_dialog *form) {
  static const char *const styles[NEW_STYLE_COUNT] = {"Fuel fire", "Reactor", "Organic"};
  ui_space(vec(0, 2));
  form_label("Style", COLOR_DIM);
  segments(&form->style, styles, NEW_STYLE_COUNT);
  form_label("Seed", COLOR_DIM);
  number_field("seed", &form->seed, .max = BRS_ANY_SEED - 1, .whole = true);
}

void run_restyle_dialog(app *self) {
  new_dialog *form = &self->dialogs.new_hull;
  ui_text(FONT_TITLE, COLOR_TEXT, "Restyle the death");
  hint("New events take the place of the old ones, and the shards follow the style. The rest of the ship stays as it "
       "is, and Undo brings the old death back.");
  style_rows(form);
  int answer = dialog_buttons(self, (const char *const[]){"Cancel", "Restyle", NULL}, self->model.preview.stage.hull);
  if (answer == 1 && create_death(&self->model, (new_style)form->style, (uint32_t)form->seed))
    playback_restart(&self->model.playback);
  else if (answer != 0)
    return;
  dialog_show(self, DIALOG_NONE);
}

void run_new_dialog(app *self) {
  new_dialog *form = &self->dialogs.new_hull;
  ui_text(FONT_TITLE, COLOR_TEXT, frame_text("A death for %s", path_name(form->sprite)));
  static const char *const noses[] = {"Up", "Right", "Down", "Left"};
  draw_thumbnail(ui_area("ship", vec(ui_room().x, PREVIEW_HEIGHT)).box,
                 thumbnail_of_picture(&self->thumbnails, form->sprite));
  form_label("Its nose points", COLOR_DIM);
  segments(&form->nose, noses, G_N_ELEMENTS(noses));
  style_rows(form);
  if (dialog_path_row("Script", form->output)) {
    g_autofree char *folder = g_path_get_dirname(form->output);
    ask_for_file_in(self, folder,
                    (file_request){"Where to write the script", "Choose", path_name(form->output), ".ini",
                                   .lists = names_a_script, .chosen = set_output});
  }

  bool exists = g_file_test(form->output, G_FILE_TEST_EXISTS);
  if (exists)
    ui_text(FONT_TEXT, COLOR_WARNING, frame_text("%s exists already.", path_name(form->output)));
  const char *const labels[] = {"Cancel", exists ? "Replace it" : "Create", exists ? "Open it" : NULL, NULL};
  int answer = dialog_buttons(self, labels, true);
  if (answer == 0)
    dialog_show(self, DIALOG_NONE);
  if (answer == 1)
    create(self, exists);
  if (answer == 2)
    open_output(self);
}
