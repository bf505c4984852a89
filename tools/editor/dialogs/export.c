// Exports what the preview shows, unsaved edits and all.
#include <string.h>

#include "common/path.h"
#include "editor/panels/panels.h"

#define SLICE_SECONDS 0.1 // of work between two looks at the input
#define EDGE_FADE 0.06
#define LOOP_MS 2000
#define MAX_MS 3600000

typedef struct export_format {
  const char *label, *ending, *help;
  export_layout layout;
} export_format;

static const export_format formats[EXPORT_FORMAT_COUNT] = {
    {"GIF", ".gif", "A looping picture, for a forum or a chat.", EXPORT_RUN},
    {"MP4", ".mp4", "A film.", EXPORT_RUN},
    {"Frames", "_%04d.png", "A numbered PNG for each frame.", EXPORT_RUN},
    {"Flipbook", "_atlas.png", "All frames in one PNG, and a JSON file that other engines read.", EXPORT_ATLAS},
    {"Sheet", "_sheet.png", "A contact sheet of the main moments, with their times.", EXPORT_SHEET},
    {"Still", "_still.png", "One picture, at the playhead.", EXPORT_FRAME},
};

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

static bool has_span(const export_dialog *form) {
  return formats[form->format].layout == EXPORT_RUN || formats[form->format].layout == EXPORT_ATLAS;
}

static bool is_endless(const app *self) {
  return brs_effect_get_info(self->model.preview.stage.effect).duration_us == BRS_ENDLESS;
}

void ask_export(app *self) {
  export_dialog *form = &self->dialogs.export;
  const preview *shown = &self->model.preview;
  if (g_strcmp0(form->subject, shown->path) != 0) {
    g_free(form->subject);
    form->subject = g_strdup(shown->path);
    form->span_ms = vec(0, is_endless(self) ? LOOP_MS : ceil((double)stage_action_us(&shown->stage) / BRS_MILLISECOND));
    form->framing = MIN(form->framing, FRAMING_TIGHT); // a crop suits only its own subject
    g_autofree char *path = path_join(self->model.folder, path_name(shown->path));
    set_stem(self, path);
  }
  form->measured = 0;
  playback_seek(&self->model.playback, self->model.playback.time_us);
  self->show_selection = shown->stage.effect && self->model.playback.time_us <= 0;
  dialog_show(self, DIALOG_EXPORT);
}

// ---- The job

static unsigned layers_of(const export_dialog *form) {
  return (form->layers[0] ? EXPORT_SHIP : 0) | (form->layers[1] ? EXPORT_WRECKAGE : 0) |
         (form->layers[2] ? EXPORT_EFFECTS : 0);
}

static double fade_of(const export_dialog *form) {
  return form->fades ? EDGE_FADE : 0;
}

// Unless the frame is whole, it has the view's shape, and even sides for an MP4's sake.
static brs_vec2 frame_size(const export_dialog *form) {
  brs_vec2 shape = box_size(form->view);
  if (form->framing == FRAMING_WHOLE || !(shape.x > 0))
    return form->size;
  shape = vec_scale(shape, form->size.x / fmax(shape.x, shape.y) / 2);
  return vec(2 * fmax(1, round(shape.x)), 2 * fmax(1, round(shape.y)));
}

static export_def describe(app *self, stage_def *subject) {
  const export_dialog *form = &self->dialogs.export;
  const preview *shown = &self->model.preview;
  const char *const backgrounds[] = {self->scene.backdrop_name, "000000", "transparent"};
  *subject = (stage_def){.path = shown->path,
                         .root = shown->root,
                         .seed = self->model.seed,
                         .motion = stage_flies(&shown->stage) ? STAGE_FLYING : STAGE_STILL,
                         .battle = shown->stage.def.battle};
  export_def def = export_default_def(formats[form->format].layout);
  def.subjects = subject;
  def.subject_count = 1;
  def.at_us = self->model.playback.time_us;
  if (has_span(form)) {
    def.loop = form->loops && is_endless(self);
    def.from_us = def.loop ? 0 : llround(form->span_ms.x * BRS_MILLISECOND);
    def.to_us = llround(form->span_ms.y * BRS_MILLISECOND);
  }
  def.fps = def.layout == EXPORT_RUN ? form->fps : 0;
  def.columns = (int)form->cells.x;
  def.rows = (int)form->cells.y;
  def.fade = fade_of(form);
  def.background = backgrounds[form->background];
  def.premultiplied = form->premultiplied && form->background == BACKGROUND_TRANSPARENT;
  def.layers = layers_of(form);
  return def;
}

static export_job *start(app *self, const export_def *def) {
  brs_renderer *renderer = scene_renderer(&self->scene, &self->model.preview);
  return renderer ? export_start(self->model.preview.assets, renderer, def) : NULL;
}

// A job that is given up before its first frame tells how it would frame the subject, and leaves no file.
static void measure_view(app *self) {
  export_dialog *form = &self->dialogs.export;
  stage_def subject;
  export_def def = describe(self, &subject);
  def.tight = form->framing == FRAMING_TIGHT;
  def.width = def.tight ? 0 : (int)form->size.x;
  def.height = def.tight ? 0 : (int)form->size.y;
  unsigned hash = g_str_hash(frame_text(
      "%d %d %d %u %u %d %g %g %g %g", form->format, form->framing, def.loop, def.layers, self->model.preview.revision,
      def.layout == EXPORT_FRAME ? (int)def.at_us : 0, form->span_ms.x, form->span_ms.y, form->size.x, form->size.y));
  if (form->framing == FRAMING_CROP)
    form->measured = 0;
  if (hash == form->measured || form->framing == FRAMING_CROP || self->window.input.buttons[GLFW_MOUSE_BUTTON_LEFT] ||
      self->keys_are_taken)
    return;
  form->measured = hash;
  g_autofree char *scratch = path_join(g_get_tmp_dir(), "brisance-%d.png");
  def.output = scratch;
  export_job *job = start(self, &def);
  if (job)
    form->seen = form->view = export_view(job);
  export_destroy(job);
}

static void start_job(app *self) {
  export_dialog *form = &self->dialogs.export;
  stage_def subject;
  export_def def = describe(self, &subject);
  def.output = output_of(form);
  def.width = (int)frame_size(form).x;
  def.height = (int)frame_size(form).y;
  def.crop = form->view;
  def.logger = subject.logger = self->model.logger;
  g_string_truncate(self->dialogs.complaint, 0);
  form->job = start(self, &def);
}

void export_draw_scene(app *self) {
  const export_dialog *form = &self->dialogs.export;
  scene_draw(&self->scene, &self->model.preview,
             (scene_look){export_camera(self), layers_of(form), form->background == BACKGROUND_SHOWN,
                          export_frame_pixels(self), fade_of(form)});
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
    export_cancel(self);
    self->dialogs.kind = DIALOG_NONE; // its warnings stay, for a dialog of their own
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
  const char *labels[EXPORT_FORMAT_COUNT];
  for (int i = 0; i < EXPORT_FORMAT_COUNT; i++)
    labels[i] = formats[i].label;
  if (segments(&form->format, labels, EXPORT_FORMAT_COUNT)) {
    export_layout chosen = formats[form->format].layout;
    double side = chosen == EXPORT_RUN ? 512 : chosen == EXPORT_FRAME ? 1024 : 256;
    form->size = vec(side, side);
    form->cells = chosen == EXPORT_SHEET ? vec(6, 5) : vec(8, 8);
    form->background = chosen == EXPORT_ATLAS ? BACKGROUND_TRANSPARENT : BACKGROUND_SHOWN;
  }
  hint(formats[form->format].help);
}

static void switch_row(const char *label, bool *on, const char *help) {
  ui_push_id(label);
  if (form_label(label, COLOR_DIM).hovered)
    tooltip(NULL, help);
  toggle(on);
  ui_pop_id();
}

static void framing_rows(export_dialog *form) {
  static const char *const framings[] = {"Whole", "Tight", "Crop"};
  if (form_label("Framing", COLOR_DIM).hovered)
    tooltip(NULL,
            "Whole keeps the origin in the middle, and Tight closes in on what is drawn. Drag on the preview to crop.");
  segments(&form->framing, framings, G_N_ELEMENTS(framings));
  number_def pixels = {.min = 2, .max = EXPORT_MAX_SIDE, .whole = true, .unit = "px"};
  form_label(form->framing == FRAMING_WHOLE ? "Frame size" : "Longer side", COLOR_DIM);
  if (form->framing == FRAMING_WHOLE) {
    pair_field("size", &form->size, pixels);
  } else {
    pixels.width = share_of_row(2);
    if (number_with("side", &form->size.x, pixels))
      form->size.y = form->size.x;
    ui_same_line(2 * GAP);
    hint(frame_text("%g × %g", frame_size(form).x, frame_size(form).y));
  }
  switch_row("Fade the edges", &form->fades, "Streaks and rings fade out before they meet the frame's edge.");
}

static void timing_rows(app *self) {
  export_dialog *form = &self->dialogs.export;
  export_layout chosen = formats[form->format].layout;
  if (chosen == EXPORT_ATLAS || chosen == EXPORT_SHEET) {
    form_label("Columns, rows", COLOR_DIM);
    pair_field("cells", &form->cells, (number_def){.min = 1, .max = EXPORT_MAX_CELLS_ACROSS, .whole = true});
  }
  if (has_span(form) && is_endless(self))
    switch_row("Loop", &form->loops, "Starts warm, and repeats without a seam.");
  if (has_span(form) && is_endless(self) && form->loops) {
    form_label("Length", COLOR_DIM);
    number_field("length", &form->span_ms.y, .min = 1, .max = MAX_MS, .whole = true, .unit = "ms");
  } else if (has_span(form)) {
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
  if (form->background == BACKGROUND_TRANSPARENT)
    switch_row("Premultiplied", &form->premultiplied,
               "Keeps glow and smoke exact over any scene, if your engine blends it as premultiplied.");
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
  measure_view(self);
  ui_begin_column();
  export_preview(self);
  ui_end_column();
  ui_same_line(3 * GAP);
  ui_begin_column();
  choose_format(form);
  if (self->model.preview.stage.effect) {
    static const char *const motions[] = {"Still", "Flying"};
    int flies = stage_flies(&self->model.preview.stage);
    form_label("Source", COLOR_DIM);
    ui_push_id("source");
    if (segments(&flies, motions, 2))
      self->model.motion = flies ? STAGE_FLYING : STAGE_STILL;
    ui_pop_id();
  }
  framing_rows(form);
  timing_rows(self);
  look_rows(form);
  if (dialog_path_row("File", output_of(form))) {
    g_autofree char *folder = g_path_get_dirname(form->stem);
    ask_for_file_in(self, folder,
                    (file_request){"Where to export", "Choose", path_name(form->stem), .lists = names_a_picture,
                                   .chosen = set_stem});
  }
  ui_end_column();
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
