// The questions that the editor asks, one at a time.
#pragma once

#include "editor/model/recovery.h"
#include "export/export.h"
#include "new/new.h"

#define MAX_PATH_TEXT 4096
#define EXPORT_FORMAT_COUNT 6
#define EXPORT_MAX_SIDE 8192

typedef struct app app;

typedef enum dialog_kind {
  DIALOG_NONE,
  DIALOG_COMPLAINT,
  DIALOG_QUIT,
  DIALOG_CONFLICT,
  DIALOG_SHORTCUTS,
  DIALOG_FILE,
  DIALOG_NEW,
  DIALOG_NEW_EFFECT,
  DIALOG_RESTYLE,
  DIALOG_RECOVER,
  DIALOG_EXPORT
} dialog_kind;

typedef struct file_request {
  const char *title, *verb;
  const char *name;      // to start with, for a file to write; null for one to read
  const char *extension; // for a typed name that has none; may be null
  bool confirms_replacing;
  bool (*lists)(const char *name);
  void (*chosen)(app *self, const char *path);
  const char *note; // may be null
} file_request;

typedef struct file_dialog {
  file_request request;
  dialog_kind asker; // comes back afterwards
  char folder[MAX_PATH_TEXT], name[256];
  GPtrArray *folders, *files;
} file_dialog;

typedef struct new_dialog {
  char sprite[MAX_PATH_TEXT], output[MAX_PATH_TEXT];
  int style, nose;
  double seed;
} new_dialog;

typedef struct effect_dialog {
  char name[128];
  bool has_shown;
  bool is_named;             // by the author
  const char *template_path; // interned; null for a blank one
} effect_dialog;

enum { FRAMING_WHOLE, FRAMING_TIGHT, FRAMING_CROP };

typedef struct export_dialog {
  int format, background, framing;
  brs_box view;       // the part of the world that a frame shows
  brs_box seen, held; // by the preview; and the view, when a drag took hold of it
  unsigned measured;  // a hash of what the view was measured for
  brs_vec2 size, span_ms, cells;
  double fps;
  bool loops, fades, premultiplied, layers[3];
  char stem[MAX_PATH_TEXT]; // the output without its ending
  char *subject;            // the path that the span and the stem were chosen for
  export_job *job;
} export_dialog;

typedef struct dialogs {
  dialog_kind kind;
  GString *complaint; // shown in the dialog that is open, or in one of its own
  bool has_failed;    // some of that is an error
  document *doc;      // the one that is being saved under a new name
  bool quitting;      // once that is done
  file_dialog file;
  new_dialog new_hull;
  effect_dialog new_effect;
  export_dialog export;
  journal orphan; // that is on offer
} dialogs;

void dialogs_init(dialogs *self);
void dialogs_close(dialogs *self);
void dialogs_run(app *self);

void dialog_show(app *self, dialog_kind kind); // DIALOG_NONE closes the one that is open
void dialog_complain(app *self, const brs_diagnostic *diagnostic);

// The complaint, if any, and a row of buttons that a null ends. The first is what Escape means, and the last is the
// main one, which may be disabled, and which Enter means unless it replaces a file. Returns the index of the one that
// was clicked, or -1.
int dialog_buttons(app *self, const char *const *labels, bool enabled);

bool dialog_hears_enter(const app *self); // in a text field or not

// A row with a path, and a button that returns true.
bool dialog_path_row(const char *label, const char *path);

void ask_for_file(app *self, file_request request);
void ask_for_file_in(app *self, const char *folder, file_request request);
void run_file_dialog(app *self);

void ask_new_hull(app *self, const char *sprite);
void run_new_dialog(app *self);

void run_restyle_dialog(app *self);

void ask_new_effect(app *self);
void run_new_effect_dialog(app *self);

void ask_recovery(app *self); // if there is anything to recover
void run_recover_dialog(app *self);

void ask_export(app *self);
void run_export_dialog(app *self);
void export_preview(app *self);
brs_camera export_camera(const app *self);
brs_rect export_frame_pixels(const app *self); // in that camera's picture
void export_draw_scene(app *self);             // for that preview
void export_advance(app *self);                // a few frames of the job that is running
void export_cancel(app *self);

void run_shortcuts_dialog(app *self);
