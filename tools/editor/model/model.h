// All that the editor knows, short of its window: the active hull and effect, the selection and the playhead.
#pragma once

#include "editor/model/catalog.h"
#include "editor/model/list.h"
#include "editor/model/playback.h"
#include "editor/model/preview.h"
#include "editor/model/sections.h"

typedef enum edit_mode {
  MODE_EVENTS,
  MODE_SHIP,
  MODE_CUTS,
  MODE_HULK,
  MODE_TARGETS,
  MODE_HITS,
  MODE_EFFECT,
  MODE_COUNT
} edit_mode;

// A row of the timeline: an event of the hull, or in MODE_EFFECT a section of the effect.
typedef struct lane {
  const char *id;
  int key;                    // an event's
  brs_section kind;           // BRS_SECTION_PLAY for an event
  char name[BRS_MAX_TEXT];    // its effect, or else its label or its kind
  char title[BRS_MAX_TEXT];   // what the author calls it; may be empty
  int depth;                  // under its parent, which is the last lane above of less depth
  double start_ms, length_ms; // on the playhead's clock; the length may be infinite
  brs_vec2 grid;
  bool placeless; // a breakup, which is of the whole ship
  bool pinned;    // a sub-emitter, which takes its parent's time
} lane;

typedef struct effect_use {
  bool found;
  double start_ms;
  axes axes;
} effect_use;

// What an effect was opened from: the selection of a hull's list, or one section of another effect.
typedef struct opener {
  document *doc; // null: from nothing
  edit_mode mode;
  const char *id;
} opener;

typedef struct model {
  workspace *work;
  watch watch;
  preview preview;
  playback playback;
  uint32_t seed;
  bool leftovers;
  stage_motion motion; // of an effect that plays alone

  document *hull, *effect; // either may be null
  edit_mode mode;
  bool effect_in_hull; // in MODE_EFFECT the whole hull plays, and not the effect alone
  opener opener;
  effect_use use; // of the effect, by what is shown
  char *sharers;  // of the effect; null until they are asked for
  id_set *selected[MODE_COUNT];
  GArray *lanes;
  bool lanes_due;

  char *root;   // as given; may be null
  char *folder; // of the last file that was opened
  GArray *catalog;
  brs_logger logger; // hears why a file could not be opened or saved
} model;

void model_init(model *self, const char *root, uint32_t seed, brs_logger logger);
void model_close(model *self);

// Takes a path, or the name of a stock hull or of an effect. False after logging why; a broken script does open.
bool model_open(model *self, const char *path);
document *model_load(model *self, const char *path); // opens a file, and leaves the active ones as they are
bool model_knows_name(const model *self, const char *name);
bool model_open_effect(model *self, const char *name); // the one that the hull means by that name
void model_activate(model *self, document *doc);
void model_set_mode(model *self, edit_mode mode);
void model_browse(model *self, const char *folder);

// Brings the preview and the lanes up to date. `settled` says that no drag or typing is under way.
void model_update(model *self, bool settled);

// Call ten times a second. True if a file may have changed.
bool model_poll(model *self);

document *model_document(const model *self);                  // the one that the mode edits; may be null
char *model_find_effect(const model *self, const char *name); // its path, or null
char *model_root_of(const model *self, const document *doc);
bool model_can_use(const model *self, const catalog_entry *effect); // whether its bare name finds it

const char *model_sharers(model *self); // the other hulls that play the effect, or ""

const char *mode_section(edit_mode mode); // the hull's list that it edits

// Of the hull, for list_write or list_free.
list model_read_list(const model *self, const char *title);

void model_undo(model *self);
void model_redo(model *self);

// ---- Saving. Each is false after logging why, on a conflict, or if an untitled document needs a place first.

bool model_save(model *self); // the active documents, and every edited effect beside it
bool model_save_all(model *self);
bool model_save_as(model *self, document *doc, const char *path);

// The document whose saving gives this one a place: an untitled hull takes the effects beside it along.
document *model_owner_of(const model *self, document *doc);
