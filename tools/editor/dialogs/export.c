// Exports what the preview shows, unsaved edits and all.
#include <string.h>

#include "common/path.h"
#include "editor/app.h"

#define SLICE_SECONDS 0.1 // of work between two looks at the input
#define MAX_SIDE 8192
#define MAX_MS 3600000

typedef struct export_format {
  const char *label, *ending, *help;
  export_layout layout;
} export_format;

static const export_format formats[] = {
    {"GIF", ".gif", "A looping picture, for a forum or a chat.", EXPORT_RUN},
    {"MP4", ".mp4", "A film.", EXPORT_RUN},
    {"Frames", "_%04d.png", "A numbered PNG for each frame.", EXPORT_RUN},
    {"Flipbook", "_atlas.png", "All frames in one PNG, and a JSON file that other engines read.", EXPORT_ATLAS},
    {"Sheet", "_sheet.png", "A contact sheet of the main moments, with their times.", EXPORT_SHEET},
    {"Still", "_still.png", "One picture, at the playhead.", EXPORT_FRAME},
};

enum { FORMAT_COUNT = G_N_ELEMENTS(formats) };
enum { BACKGROUND_SHOWN, BACKGROUND_BLACK, BACKGROUND_TRANSPARENT };

static const char *output_of(const export_dialog *form) {
  const char *ending = formats[form->format].ending;
  g_autoptr(GString) stem = g_string_new(form->stem);
  if (strchr(ending, '%'))
    g_string_replace(stem, "%", "%%", 0);
  return frame_text("%s%s", stem->str, ending);
}

// Of a run of frames, the first.
static const char *first_file(const export_dialog *form) {
  const char *ending = formats[form->format].ending;
  return frame_text("%s%s", form->stem, strchr(ending, '%') ? "_0000.png" : ending);
}

static void set_stem(app *self, const char *path) {
  export_dialog *form = &self->dialogs.export;
  g_snprintf(form->stem, sizeof form->stem, "%.*s", (int)(path_extension(path) - path), path);
}

void ask_export(app *self) {
  export_dialog *form = &self->dialogs.export;
  const preview *shown = &self->model.preview;
  if (g_strcmp0(form->subject, shown->path) != 0) {
    g_free(form->subject);
    form->subject = g_strdup(shown->path);
    form->span_ms = vec(0, ceil((double)stage_action_us(&shown->stage) / BRS_MILLISECOND));
    g_autofree char *path = g_build_filename(self->model.folder, path_name(shown->path), NULL);
    set_stem(self, path);
  }
  playback_seek(&self->model.playback, self->model.playback.time_us);
  dialog_show(self, DIALOG_EXPORT);
}

// ---- The job

static void start_job(app *self) {
  export_dialog *form = &self->dialogs.export;
  const preview *shown = &self->model.preview;
  const char *const backgrounds[] = {self->scene.backdrop_name, "000000", "transparent"};
  stage_def subject = {
      .path = shown->path, .root = shown->root, .seed = self->model.seed, .logger = self->model.logger};
  export_def def = export_default_def(formats[form->format].layout);
  def.subjects = &subject;
  def.subject_count = 1;
  def.output = output_of(form);
  def.at_us = self->model.playback.time_us;
  if (def.layout == EXPORT_RUN || def.layout == EXPORT_ATLAS) {
    def.from_us = llround(form->span_ms.x * BRS_MILLISECOND);
    def.to_us = llround(form->span_ms.y * BRS_MILLISECOND);
  }
  def.fps = def.layout == EXPORT_RUN ? form->fps : 0;
  def.columns = (int)form->cells.x;
  def.rows = (int)form->cells.y;
  def.width = (int)form->size.x;
  def.height = (int)form->size.y;
  def.background = backgrounds[form->background];
  def.premultiplied = form->premultiplied && form->background == BACKGROUND_TRANSPARENT;
  def.layers = (form->layers[0] ? EXPORT_SHIP : 0) | (form->layers[1] ? EXPORT_WRECKAGE : 0) |
               (form->layers[2] ? EXPORT_EFFECTS : 0);
  def.logger = self->model.logger;
  g_string_truncate(self->dialogs.complaint, 0);
  brs_renderer *renderer = scene_renderer(&self->scene, shown);
  form->job = renderer ? export_start(shown->assets, renderer, &def) : NULL;
}

void export_cancel(app *self) {
  g_clear_pointer(&self->dialogs.export.job, export_destroy);
}

void export_advance(app *self) {
  export_dialog *form = &self->dialogs.export;
  export_status status = EXPORT_RUNNING;
  for (double end = glfwGetTime() + SLICE_SECONDS; status == EXPORT_RUNNING && glfwGetTime() < end;)
    status = export_step(form->job);
  if (status == EXPORT_DONE) {
    app_notify(self, "Exported %s", output_of(form));
    dialog_show(self, DIALOG_NONE);
  }
  if (status == EXPORT_FAILED)
    export_cancel(self);
}

static void show_progress(app *self) {
  const export_dialog *form = &self->dialogs.export;
  double progress = export_progress(form->job);
  hint(frame_text("%s    %.0f%%", path_name(output_of(form)), 100 * progress));
  brs_box bar = ui_area("progress", vec(ui_room().x, 8)).box;
  ui_fill(bar, COLOR_WELL, 4);
  ui_fill(cut_left(&bar, box_size(bar).x * progress), COLOR_ACCENT, 4);
  if (dialog_buttons(self, (const char *const[]){"Stop", NULL}, true) == 0)
    export_cancel(self);
}

// ---- The form

static void choose_format(export_dialog *form) {
  const char *labels[FORMAT_COUNT];
  for (int i = 0; i < FORMAT_COUNT; i++)
    labels[i] = formats[i].label;
  if (segments(&form->format, labels, FORMAT_COUNT)) {
    export_layout chosen = formats[form->format].layout;
    double side = chosen == EXPORT_RUN ? 512 : chosen == EXPORT_FRAME ? 1024 : 256;
    form->size = vec(side, side);
    form->cells = chosen == EXPORT_SHEET ? vec(6, 5) : vec(8, 8);
    form->background = chosen == EXPORT_ATLAS ? BACKGROUND_TRANSPARENT : BACKGROUND_SHOWN;
  }
  hint(formats[form->format].help);
}

static void timing_rows(export_dialog *form) {
  export_layout chosen = formats[form->format].layout;
  if (chosen == EXPORT_ATLAS || chosen == EXPORT_SHEET) {
    form_label("Columns, rows", COLOR_DIM);
    pair_field("cells", &form->cells, (number_def){.min = 1, .max = EXPORT_MAX_CELLS_ACROSS, .whole = true});
  }
  if (chosen == EXPORT_RUN || chosen == EXPORT_ATLAS) {
    form_label("From, to", COLOR_DIM);
    pair_field("span", &form->span_ms, (number_def){.min = -MAX_MS, .max = MAX_MS, .whole = true, .unit = "ms"});
  }
  if (chosen == EXPORT_RUN) {
    form_label("Rate", COLOR_DIM);
    number_field("fps", &form->fps, .min = 1, .max = 240, .whole = true, .unit = "frames a second");
  }
}

static void look_rows(export_dialog *form) {
  static const char *const backgrounds[] = {"As shown", "Black", "Transparent"};
  static const char *const layers[] = {"Ship", "Wreck", "Effects"};
  form_label("Background", COLOR_DIM);
  segments(&form->background, backgrounds, export_names_a_video(output_of(form)) ? 2 : 3);
  if (form->background == BACKGROUND_TRANSPARENT) {
    if (form_label("Premultiplied", COLOR_DIM).hovered)
      tooltip(NULL, "Keeps glow and smoke exact over any scene, if your engine blends it as premultiplied.");
    toggle(&form->premultiplied);
  }
  form_label("Layers", COLOR_DIM);
  double width = share_of_row(3);
  for (int i = 0; i < 3; i++) {
    if (i > 0)
      ui_same_line(GAP);
    form->layers[i] ^= button(.icon = form->layers[i] ? ICON_CHECK : NULL, .label = layers[i], .width = width,
                              .height = FIELD_HEIGHT + 2, .on = form->layers[i]);
  }
}

void run_export_dialog(app *self) {
  export_dialog *form = &self->dialogs.export;
  ui_text(FONT_TITLE, COLOR_TEXT, form->job ? "Exporting" : "Export");
  if (form->job) {
    show_progress(self);
    return;
  }
  choose_format(form);
  form_label("Frame size", COLOR_DIM);
  pair_field("size", &form->size, (number_def){.min = 2, .max = MAX_SIDE, .whole = true, .unit = "px"});
  timing_rows(form);
  look_rows(form);
  if (dialog_path_row("File", output_of(form))) {
    g_autofree char *folder = g_path_get_dirname(form->stem);
    ask_for_file_in(self, folder,
                    (file_request){"Where to export", "Choose", path_name(form->stem), .lists = names_a_picture,
                                   .chosen = set_stem});
  }
  bool exists = g_file_test(first_file(form), G_FILE_TEST_EXISTS);
  if (exists)
    ui_text(FONT_TEXT, COLOR_WARNING, frame_text("%s exists already.", path_name(first_file(form))));
  int answer = dialog_buttons(self, (const char *const[]){"Cancel", exists ? "Replace" : "Export", NULL},
                              preview_is_playable(&self->model.preview));
  if (answer == 0)
    dialog_show(self, DIALOG_NONE);
  if (answer == 1)
    start_job(self);
}
