// Plays a document as it stands, saved or not. The library reads the workspace through an overlay, so an edit is a
// reload, a reset and one advance.
#pragma once

#include "common/stage.h"
#include "editor/model/contours.h"
#include "editor/model/validation.h"
#include "editor/model/watch.h"

// What is added to the subject for the author's sake.
typedef struct preview_options {
  uint32_t seed;
  bool leftovers; // debris from an earlier battle, for a shockwave to throw
  bool damaged;   // the intact ship burns at every target
  stage_motion motion;
  const char *guest, *guest_root; // interned, or null: an effect to play on a hull that has no use for it
} preview_options;

typedef struct preview {
  workspace *work;
  watch *watch;
  brs_assets *assets;
  void (*before_new_assets)(void *user); // may be null; called before the assets are replaced
  void *user;
  int subjects_loaded;

  const document *subject; // may be null
  char *path, *root;
  preview_options options;
  battle battle;   // of a hull; call preview_replay after a change
  stage stage;     // has no world while the subject has never loaded
  stage lookahead; // runs ahead to find the moments
  GArray *moments; // of brs_event: every cue, breakup and blast, in time order
  int pod_count;
  GArray *contours; // null until it is asked for
  validation validation;
  bool validation_due;
  unsigned revision; // changes whenever the picture at a given time may have
} preview;

void preview_init(preview *self, workspace *work, watch *files);
void preview_close(preview *self);

// Each does nothing if nothing is new.
void preview_show(preview *self, const document *subject, const char *root);
void preview_set_options(preview *self, preview_options wanted);
void preview_seek(preview *self, int64_t time_us);
void preview_validate(preview *self); // slow, so it is left until a drag has ended

// After a change to any document or file. A subject that is now broken keeps its last good version.
void preview_reload(preview *self);
void preview_replay(preview *self);

bool preview_is_playable(const preview *self);

// Of contour_line. It needs a hull.
const GArray *preview_contours(preview *self);

// The length of an effect's unit, in the world's.
double preview_scale(const preview *self);

// How far the cues named "shake" throw the camera at this time.
brs_vec2 preview_shake(const preview *self, int64_t time_us);
