// Renders hulls and effects to files, a frame at a time, so that the caller can show progress or give up.
#pragma once

#include "common/stage.h"

typedef enum export_layout {
  EXPORT_FRAME, // one PNG, at `at_us`
  EXPORT_SHEET, // a PNG of labelled cells; of several subjects, a row each, at true relative size
  EXPORT_RUN,   // frames at `fps`: PNGs named by a pattern such as f%04d.png, a .gif or an .mp4
  EXPORT_ATLAS  // a flipbook PNG, and beside it a .json in TexturePacker's hash layout
} export_layout;

enum { EXPORT_WRECKAGE = 1, EXPORT_SHIP = 2, EXPORT_EFFECTS = 4, EXPORT_ALL_LAYERS = 7 };

#define EXPORT_AUTO_TIME INT64_MIN
#define EXPORT_AUTO_FADE (-1)
#define EXPORT_MAX_CELLS_ACROSS 256

typedef struct export_def {
  const stage_def *subjects;
  int subject_count; // above 1 only for a sheet
  const char *output;
  export_layout layout;
  int64_t at_us;
  int64_t from_us, to_us; // EXPORT_AUTO_TIME: to suit the subject
  double fps;             // 0: 30 for a run, and for an atlas whatever fills the time
  int columns, rows;      // of a sheet or an atlas
  int width, height;      // of a frame or a cell; 0: to suit the layout, and the shape of a crop or a tight frame
  double extent;          // the width of world shown; 0: to suit the subject
  bool tight;             // in place of `extent`: closes in on what these frames draw, wherever the origin is
  brs_box crop;           // in place of either: the part of the world shown. Empty: none
  double fade; // how far in from the edges all fades out, from 0 to 0.5 of the shorter side; auto: a little if tight
  bool loop;   // a run or an atlas of an endless effect is prewarmed, and repeats without a seam after to_us - from_us
  const char *background; // as for backdrop_create; null: transparent for an atlas, and otherwise stars
  bool premultiplied;     // how a transparent picture holds its colour
  unsigned layers;
  brs_render_settings settings;
  brs_logger logger;
} export_def;

export_def export_default_def(export_layout layout);

// Whether this name is that of a .gif or an .mp4; and whether it is that, or a pattern for frames.
bool export_names_a_video(const char *output);
bool export_names_a_run(const char *output);

// Why these settings do not go together, or null if they do. Reads no file.
const char *export_find_fault(const export_def *def);

typedef struct export_job export_job;

// Copies `def`, and plays its subjects on stages of its own. Null after logging why.
//
// Every call needs the renderer's context to be current and gl_load to have seen it. Each may change the framebuffer
// binding, the viewport, the scissor test and the renderer's settings.
export_job *export_start(brs_assets *assets, brs_renderer *renderer, const export_def *def);

typedef enum export_status { EXPORT_RUNNING, EXPORT_DONE, EXPORT_FAILED } export_status;

// Draws one frame, and after the last one completes the output. A failure is logged.
export_status export_step(export_job *job);

// The part of the world that each frame shows.
brs_box export_view(const export_job *job);

double export_progress(const export_job *job); // from 0 to 1

// An unfinished job is abandoned, and leaves no half-written file.
void export_destroy(export_job *job);
