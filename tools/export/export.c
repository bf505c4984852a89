#include "export/export.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/backdrop.h"
#include "common/path.h"
#include "common/report.h"
#include "common/target.h"
#include "export/atlas.h"
#include "export/fade.h"
#include "export/frame_name.h"
#include "export/framing.h"
#include "export/inputs.h"
#include "export/label.h"
#include "export/loop.h"
#include "export/moments.h"
#include "export/video.h"

#define DEFAULT_FPS 30
#define MAX_FRAMES 100000
#define DEFAULT_LOOP_US (2 * BRS_SECOND)
#define MIN_LOOP_US (50 * BRS_MILLISECOND)

#define LEFT_OUT 0.001 // of what is drawn, beyond each side of a measured frame
#define MARGIN 1.12    // about what is drawn, for its bloom
#define LOOSE 0.7      // a frame from the subject's reach stands, unless one this much smaller would do
#define TIGHT_FADE 0.05

struct export_job {
  export_def def; // with its blanks filled in, and without its subjects and background
  char *output;
  brs_renderer *renderer;
  stage *stages;
  inputs *inputs;
  backdrop *backdrop;
  target target;
  picture cell, page; // the page holds the cells of a sheet or an atlas
  picture under;      // what a cell is mixed with: a later frame, or the bare backdrop
  brs_vec2 center;
  loop_plan loop;
  atomic_file file; // of any layout but a run
  video video;
  int64_t *times_us; // of each frame, a subject after another
  double frame_us;
  int frame_count, frames_done;
  export_status status;
};

export_def export_default_def(export_layout layout) {
  return (export_def){
      .layout = layout,
      .from_us = EXPORT_AUTO_TIME,
      .to_us = EXPORT_AUTO_TIME,
      .columns = layout == EXPORT_ATLAS ? 8 : 6,
      .rows = layout == EXPORT_ATLAS ? 8 : 5,
      .fade = EXPORT_AUTO_FADE,
      .layers = EXPORT_ALL_LAYERS,
      .settings = brs_default_render_settings(),
  };
}

static bool has_page(const export_def *def) {
  return def->layout == EXPORT_SHEET || def->layout == EXPORT_ATLAS;
}

static bool has_crop(const export_def *def) {
  return def->crop.max.x > def->crop.min.x && def->crop.max.y > def->crop.min.y;
}

static const char *background_of(const export_def *def) {
  return def->background ? def->background : def->layout == EXPORT_ATLAS ? "transparent" : "stars";
}

bool export_names_a_video(const char *output) {
  return path_has_extension(output, ".gif") || path_has_extension(output, ".mp4");
}

bool export_names_a_run(const char *output) {
  char *first = frame_name(output, 0);
  bool is_pattern = first && path_has_extension(first, ".png");
  free(first);
  return is_pattern || export_names_a_video(output);
}

static const char *find_output_fault(const export_def *def) {
  if (def->layout != EXPORT_RUN && !path_has_extension(def->output, ".png"))
    return "a frame, a sheet or an atlas needs a name that ends in .png";
  if (def->layout == EXPORT_RUN && !export_names_a_run(def->output))
    return "a run of frames needs a .gif, an .mp4, or a name with one number in it, like f%04d.png";
  if (export_names_a_video(def->output) && strcmp(background_of(def), "transparent") == 0)
    return "a GIF or an MP4 cannot hold a transparent glow; write PNG frames or an atlas";
  return NULL;
}

const char *export_find_fault(const export_def *def) {
  if (def->subject_count < 1 || (def->subject_count > 1 && def->layout != EXPORT_SHEET))
    return "only a sheet can show more than one file, and every export needs one";
  if (def->width < 0 || def->height < 0 || def->width > PICTURE_MAX_SIDE || def->height > PICTURE_MAX_SIDE)
    return "the size must be from 1 to 16384 pixels each way";
  if (has_page(def) && (def->columns < 1 || def->rows < 1 || def->columns > EXPORT_MAX_CELLS_ACROSS ||
                        def->rows > EXPORT_MAX_CELLS_ACROSS))
    return "there must be from 1 to 256 cells each way";
  if (def->from_us != EXPORT_AUTO_TIME && def->to_us != EXPORT_AUTO_TIME && def->to_us < def->from_us)
    return "the end comes before the start";
  if (def->loop && def->layout != EXPORT_RUN && def->layout != EXPORT_ATLAS)
    return "only a GIF, an MP4, a run of frames or an atlas can loop";
  if ((def->extent > 0) + def->tight + has_crop(def) > 1)
    return "an extent, a crop and tight framing each choose what is shown, so give only one";
  return find_output_fault(def);
}

// ---- Planning

static bool open_stages(export_job *job, brs_assets *assets, const export_def *def) {
  job->stages = calloc((size_t)def->subject_count, sizeof *job->stages);
  job->inputs = inputs_list(def->subjects, def->subject_count, background_of(def));
  if (!job->stages || !job->inputs)
    return report_error(job->def.logger, "", "out of memory");
  bool opened = true;
  for (int i = 0; i < def->subject_count; i++) {
    stage_def subject = def->subjects[i];
    if (subject.motion == STAGE_AUTO && def->layout == EXPORT_ATLAS && (def->loop || def->tight))
      subject.motion = STAGE_STILL; // it is a sprite, for a game to move
    opened &= stage_open(&job->stages[i], assets, &subject);
  }
  return opened;
}

static brs_box join(brs_box a, brs_box b) {
  return (brs_box){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y)}, {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y)}};
}

// It looks at all layers and the whole of the action, so that exports of parts of a subject fit over each other.
static bool find_extent(export_job *job, stage *subject, double *extent) {
  const export_def *def = &job->def;
  int64_t last_us = job->times_us[job->frame_count - 1];
  framing_def span = {0, stage_action_us(subject), EXPORT_ALL_LAYERS, LEFT_OUT};
  span.to_us = last_us > span.to_us ? last_us : span.to_us;
  brs_box box;
  if (!find_drawn_box(job->renderer, subject, &span, &box))
    return false;
  double reach = fmax(fmax(-box.min.x, box.max.x), fmax(-box.min.y, box.max.y));
  double drawn = 2 * MARGIN * reach * fmax(1, (double)def->width / def->height);
  double stated = stage_extent(subject, def->width, def->height);
  *extent = fmax(*extent, drawn < LOOSE * stated ? drawn : stated);
  return true;
}

static bool find_tight_crop(export_job *job) {
  export_def *def = &job->def;
  int each = job->frame_count / def->subject_count;
  for (int i = 0; i < def->subject_count; i++) {
    framing_def span = {job->times_us[i * each], job->times_us[i * each + each - 1], def->layers, LEFT_OUT};
    brs_box box;
    if (!find_drawn_box(job->renderer, &job->stages[i], &span, &box))
      return false;
    def->crop = i == 0 ? box : join(def->crop, box);
  }
  double margin = (MARGIN - 1) / 2 * fmax(def->crop.max.x - def->crop.min.x, def->crop.max.y - def->crop.min.y);
  def->crop = (brs_box){{def->crop.min.x - margin, def->crop.min.y - margin},
                        {def->crop.max.x + margin, def->crop.max.y + margin}};
  return true;
}

static bool plan_framing(export_job *job) {
  static const int default_sides[] = {
      [EXPORT_FRAME] = 1024, [EXPORT_SHEET] = 320, [EXPORT_RUN] = 720, [EXPORT_ATLAS] = 256};
  export_def *def = &job->def;
  if (def->fade < 0)
    def->fade = def->tight ? TIGHT_FADE : 0;
  if (def->tight && !find_tight_crop(job))
    return false;
  brs_vec2 size = {1, 1};
  if (has_crop(def))
    size = (brs_vec2){def->crop.max.x - def->crop.min.x, def->crop.max.y - def->crop.min.y};
  if (def->width == 0 || def->height == 0) { // even sides, which an MP4 needs
    def->width = 2 * (int)ceil(default_sides[def->layout] * fmin(1, size.x / size.y) / 2);
    def->height = 2 * (int)ceil(default_sides[def->layout] * fmin(1, size.y / size.x) / 2);
  }
  if (has_crop(def)) {
    job->center = (brs_vec2){def->crop.min.x + size.x / 2, def->crop.min.y + size.y / 2};
    def->extent = fmax(size.x, size.y * def->width / def->height);
  }
  bool measures = def->extent <= 0;
  for (int i = 0; measures && i < def->subject_count; i++)
    if (!find_extent(job, &job->stages[i], &def->extent))
      return false;
  return true;
}

static void plan_span(export_job *job) {
  export_def *def = &job->def;
  if (def->from_us == EXPORT_AUTO_TIME)
    def->from_us = def->to_us != EXPORT_AUTO_TIME && def->to_us < 0 ? def->to_us : 0;
  if (def->to_us != EXPORT_AUTO_TIME)
    return;
  if (def->loop) {
    int64_t atlas_us = llround((double)def->columns * def->rows * BRS_SECOND / DEFAULT_FPS);
    def->to_us = def->from_us + (def->layout == EXPORT_ATLAS && atlas_us > BRS_SECOND ? atlas_us : DEFAULT_LOOP_US);
    return;
  }
  for (int i = 0; i < def->subject_count; i++)
    if (stage_action_us(&job->stages[i]) > def->to_us)
      def->to_us = stage_action_us(&job->stages[i]);
  if (def->to_us <= def->from_us)
    def->to_us = def->from_us + BRS_SECOND;
}

// Sets the interval, and returns how many frames each subject has. A run and a sheet take in both ends of the span; the
// frames of an atlas or a loop share it out, so the last one begins before its end.
static double plan_interval(export_job *job) {
  export_def *def = &job->def;
  double span_us = (double)(def->to_us - def->from_us);
  int cells = def->columns * def->rows / def->subject_count;
  switch (def->layout) {
  case EXPORT_FRAME:
    def->from_us = def->at_us;
    return 1;
  case EXPORT_SHEET:
    job->frame_us = span_us / fmax(1, cells - 1);
    return cells;
  case EXPORT_ATLAS:
    job->frame_us = def->fps > 0 ? BRS_SECOND / def->fps : fmax(1, span_us / cells);
    return cells;
  default:
    def->fps = def->fps > 0 ? def->fps : DEFAULT_FPS;
    job->frame_us = BRS_SECOND / def->fps;
    return def->loop ? fmax(1, round(span_us / job->frame_us)) : floor((span_us + 0.5) / job->frame_us) + 1;
  }
}

static bool plan_loop(export_job *job) {
  int64_t period_us = llround(job->frame_count * job->frame_us);
  if (period_us < MIN_LOOP_US)
    return report_error(job->def.logger, job->output, "a loop must last at least %d ms",
                        (int)(MIN_LOOP_US / BRS_MILLISECOND));
  if (!loop_prepare(&job->stages[0], period_us, job->def.logger, &job->loop))
    return false;
  for (int i = 0; i < job->frame_count; i++)
    job->times_us[i] = job->loop.start_us + llround(i * job->frame_us);
  return true;
}

static bool plan_times(export_job *job) {
  export_def *def = &job->def;
  bool picked = def->layout == EXPORT_SHEET && def->from_us == EXPORT_AUTO_TIME && def->to_us == EXPORT_AUTO_TIME;
  // Each subject takes the same whole number of rows.
  def->rows = def->subject_count * (def->rows > def->subject_count ? def->rows / def->subject_count : 1);
  plan_span(job);
  double wanted = plan_interval(job);
  if (wanted * def->subject_count > MAX_FRAMES)
    return report_error(def->logger, job->output, "%.0f frames are past the limit of %d", wanted * def->subject_count,
                        MAX_FRAMES);
  int each = (int)wanted;
  job->frame_count = each * def->subject_count;
  job->times_us = calloc((size_t)job->frame_count, sizeof *job->times_us);
  if (!job->times_us)
    return report_error(def->logger, "", "out of memory");
  for (int i = 0; i < job->frame_count; i++)
    job->times_us[i] = def->from_us + llround(i % each * job->frame_us);
  for (int i = 0; picked && i < def->subject_count; i++)
    if (!pick_moments(&job->stages[i], job->times_us + i * each, each))
      return false;
  return !def->loop || plan_loop(job);
}

static bool create_pictures(export_job *job) {
  const export_def *def = &job->def;
  if (!picture_create(&job->cell, def->width, def->height, def->logger))
    return false;
  if ((def->fade > 0 || job->loop.dissolve > 0) && !picture_create(&job->under, def->width, def->height, def->logger))
    return false;
  if (has_page(def) && !picture_create(&job->page, def->columns * def->width, def->rows * def->height, def->logger))
    return false;
  return target_create(&job->target, def->width, def->height) ||
         report_error(def->logger, "", "this OpenGL driver cannot draw %d x %d pixels", def->width, def->height);
}

static bool may_write(const export_job *job, const char *path) {
  return !inputs_include(job->inputs, path) ||
         report_error(job->def.logger, path, "the export is drawn from this file, so it needs another name");
}

// Before any drawing, so that a wrong name costs no time.
static bool open_output(export_job *job) {
  const export_def *def = &job->def;
  if (def->layout != EXPORT_RUN)
    return may_write(job, job->output) && atomic_open(&job->file, job->output, def->logger);
  return !export_names_a_video(job->output) ||
         video_open(&job->video, job->output, def->width, def->height, def->fps, def->logger);
}

export_job *export_start(brs_assets *assets, brs_renderer *renderer, const export_def *def) {
  const char *fault = export_find_fault(def);
  export_job *job = fault ? NULL : calloc(1, sizeof *job);
  if (!job) {
    report_error(def->logger, def->output, "%s", fault ? fault : "out of memory");
    return NULL;
  }
  *job = (export_job){.def = *def, .output = format_text("%s", def->output), .renderer = renderer};
  job->def.subjects = NULL;
  job->def.output = job->def.background = NULL;
  job->backdrop = backdrop_create(background_of(def), def->logger);
  if (open_stages(job, assets, def) && job->backdrop) {
    // Whatever a transparent picture is laid over, it cannot bend.
    job->def.settings.refraction &= !backdrop_is_transparent(job->backdrop);
    if (plan_times(job) && plan_framing(job) && create_pictures(job) && open_output(job))
      return job;
  }
  export_destroy(job);
  return NULL;
}

// ---- Drawing

// Light that covers nothing has no straight form. Raising the alpha to the brightest channel is the least change that
// gives it one, and over black it is no change at all.
static void unpremultiply(uint8_t *pixel) {
  int alpha = pixel[3];
  for (int channel = 0; channel < 3; channel++)
    alpha = pixel[channel] > alpha ? pixel[channel] : alpha;
  for (int channel = 0; alpha > 0 && channel < 3; channel++)
    pixel[channel] = (uint8_t)((pixel[channel] * 255 + alpha / 2) / alpha);
  pixel[3] = (uint8_t)alpha;
}

static void settle_alpha(export_job *job) {
  bool transparent = backdrop_is_transparent(job->backdrop);
  const uint8_t *end = picture_at(&job->cell, 0, job->cell.height);
  for (uint8_t *pixel = job->cell.rgba; pixel < end; pixel += 4)
    if (!transparent)
      pixel[3] = 255;
    else if (!job->def.premultiplied)
      unpremultiply(pixel);
}

// With no subject, the bare backdrop.
static bool draw(export_job *job, stage *subject, int64_t time_us, picture *into) {
  const export_def *def = &job->def;
  brs_camera camera = stage_camera(def->width, def->height, def->extent);
  camera.center = job->center;
  brs_renderer_configure(job->renderer, &def->settings);
  target_bind(&job->target);
  if (!backdrop_draw(job->backdrop, camera.viewport) ||
      (subject && !(stage_seek(subject, time_us) && draw_layers(job->renderer, subject, &camera, def->layers))))
    return false;
  target_read(&job->target, into->rgba);
  return true;
}

static bool draw_cell(export_job *job, stage *subject, int frame) {
  const export_def *def = &job->def;
  brs_rect whole = {0, 0, def->width, def->height};
  if (!draw(job, subject, job->times_us[frame], &job->cell))
    return false;
  double later = loop_later_share(&job->loop, (double)frame / job->frame_count);
  if (later > 0) {
    if (!draw(job, subject, job->times_us[frame] + subject->def.loop.period_us, &job->under))
      return false;
    fade_into(&job->cell, &job->under, whole, 1 - later, 0);
  }
  if (def->fade > 0) {
    if (!draw(job, NULL, 0, &job->under))
      return false;
    fade_into(&job->cell, &job->under, whole, 1, def->fade);
  }
  settle_alpha(job);
  return true;
}

static void label_cell(export_job *job, const stage *subject, bool is_first) {
  char time[64];
  snprintf(time, sizeof time, "%.0f ms", (double)subject->time_us / BRS_MILLISECOND);
  label_draw(&job->cell, LABEL_BOTTOM_LEFT, subject->time_us < 0 && subject->hull ? "intact" : time);
  if (is_first)
    label_draw(&job->cell, LABEL_TOP_LEFT, stage_title(subject));
  label_rule(&job->cell);
}

static bool add_to_run(export_job *job, int frame) {
  if (export_names_a_video(job->output))
    return video_add(&job->video, &job->cell);
  char *name = frame_name(job->output, frame);
  bool saved = name ? may_write(job, name) && picture_save_png(&job->cell, name, job->def.logger)
                    : report_error(job->def.logger, "", "out of memory");
  free(name);
  return saved;
}

static bool export_frame(export_job *job, int frame) {
  const export_def *def = &job->def;
  int each = job->frame_count / def->subject_count;
  stage *subject = &job->stages[frame / each];
  if (!draw_cell(job, subject, frame))
    return false;
  if (def->layout == EXPORT_SHEET)
    label_cell(job, subject, frame % each == 0);
  if (has_page(def))
    picture_paste(&job->page, &job->cell, frame % def->columns * def->width, frame / def->columns * def->height);
  return def->layout != EXPORT_RUN || add_to_run(job, frame);
}

// ---- Finishing

static bool write_atlas_json(export_job *job, FILE *stream) {
  const export_def *def = &job->def;
  stage *subject = &job->stages[0];
  subject->def.motion = STAGE_STILL; // so that one step holds all the cues
  stage_rewind(subject);
  if (!def->loop && !stage_seek(subject, def->from_us + llround(job->frame_count * job->frame_us)))
    return false;
  double units_per_pixel = def->extent / def->width;
  atlas_info atlas = {
      .image_path = job->output,
      .columns = def->columns,
      .rows = def->rows,
      .cell_width = def->width,
      .cell_height = def->height,
      .from_us = def->from_us,
      .frame_us = job->frame_us,
      .units_per_pixel = units_per_pixel,
      .pivot = {0.5 - job->center.x / def->extent, 0.5 - job->center.y / (units_per_pixel * def->height)},
      .loops = def->loop,
      .premultiplied = def->premultiplied,
      .events = brs_world_get_events(subject->world),
  };
  return atlas_write_json(&atlas, stream) || report_error(def->logger, "", "out of memory");
}

// The picture takes its name only once the JSON is on disk too, so a full disk leaves an old pair as it was.
static bool finish_atlas(export_job *job) {
  char *path = format_text("%.*s.json", (int)(path_extension(job->output) - job->output), job->output);
  atomic_file json;
  bool finished = atomic_open(&json, path, job->def.logger) && write_atlas_json(job, json.stream) &&
                  atomic_flush(&json) && atomic_commit(&job->file) && atomic_commit(&json);
  atomic_abort(&json);
  free(path);
  return finished;
}

static bool finish(export_job *job) {
  if (job->def.layout == EXPORT_RUN)
    return !export_names_a_video(job->output) || video_finish(&job->video);
  if (!picture_write_png(has_page(&job->def) ? &job->page : &job->cell, job->file.stream))
    return report_error(job->def.logger, job->output, "out of memory");
  return job->def.layout == EXPORT_ATLAS ? atomic_flush(&job->file) && finish_atlas(job) : atomic_commit(&job->file);
}

export_status export_step(export_job *job) {
  if (job->status != EXPORT_RUNNING)
    return job->status;
  if (!export_frame(job, job->frames_done))
    job->status = EXPORT_FAILED;
  else if (++job->frames_done == job->frame_count)
    job->status = finish(job) ? EXPORT_DONE : EXPORT_FAILED;
  return job->status;
}

brs_box export_view(const export_job *job) {
  brs_vec2 half = {job->def.extent / 2, job->def.extent / 2 * job->def.height / job->def.width}, center = job->center;
  return (brs_box){{center.x - half.x, center.y - half.y}, {center.x + half.x, center.y + half.y}};
}

double export_progress(const export_job *job) {
  return (double)job->frames_done / job->frame_count;
}

void export_destroy(export_job *job) {
  if (!job)
    return;
  video_abort(&job->video);
  atomic_abort(&job->file);
  for (int i = 0; job->stages && i < job->def.subject_count; i++)
    stage_close(&job->stages[i]);
  inputs_free(job->inputs);
  backdrop_destroy(job->backdrop);
  target_destroy(&job->target);
  picture_free(&job->cell);
  picture_free(&job->page);
  picture_free(&job->under);
  free(job->stages);
  free(job->times_us);
  free(job->output);
  free(job);
}
