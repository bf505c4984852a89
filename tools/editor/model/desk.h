// All that the editor knows, short of its window: the hull and the effect in hand, the selection and the playhead.
#pragma once

#include "editor/model/catalog.h"
#include "editor/model/list.h"
#include "editor/model/playback.h"
#include "editor/model/preview.h"

typedef enum desk_mode { MODE_EVENTS, MODE_SHIP, MODE_HULK, MODE_TARGETS, MODE_EFFECT, MODE_COUNT } desk_mode;

// A row of the timeline: an event of the hull, or in MODE_EFFECT a section of the effect.
typedef struct lane {
  const char *id;
  int key;          // an event's
  brs_section kind; // BRS_SECTION_PLAY for an event
  char name[BRS_MAX_TEXT];
  double start_ms, length_ms; // on the playhead's clock; the length may be infinite
  brs_vec2 grid;
  bool placeless; // a breakup, which is of the whole ship
  bool pinned;    // a sub-emitter, which takes its parent's time
} lane;

typedef struct desk {
  workspace *work;
  watch watch;
  preview preview;
  playback playback;
  uint32_t seed;
  bool leftovers;

  document *hull, *effect; // either may be null
  desk_mode mode;
  bool effect_in_hull; // in MODE_EFFECT the whole hull plays, and not the effect alone
  id_set *selected[MODE_COUNT];
  GArray *lanes;
  bool lanes_due;

  char *root;   // as given; may be null
  char *folder; // of the last file that was opened
  GArray *catalog;
  brs_logger logger; // hears why a file could not be opened or saved
} desk;

void desk_init(desk *self, const char *root, uint32_t seed, brs_logger logger);
void desk_close(desk *self);

// Takes a path, or the name of a stock hull or of an effect. False after logging why; a broken script does open.
bool desk_open(desk *self, const char *path);
bool desk_knows_name(const desk *self, const char *name);
bool desk_open_effect(desk *self, const char *name); // the one that the hull means by that name
void desk_take_up(desk *self, document *doc);
void desk_set_mode(desk *self, desk_mode mode);
void desk_browse(desk *self, const char *folder);

// Brings the preview and the lanes up to date. `settled` says that no drag or typing is under way.
void desk_update(desk *self, bool settled);

// Call ten times a second. True if a file may have changed.
bool desk_poll(desk *self);

document *desk_document(const desk *self);                  // the one that the mode edits; may be null
char *desk_find_effect(const desk *self, const char *name); // its path, or null
char *desk_root_of(const desk *self, const document *doc);
bool desk_can_use(const desk *self, const catalog_entry *effect); // whether its bare name finds it

// Of the hull, for list_write or list_free.
list desk_read_list(const desk *self, const char *section);

void desk_undo(desk *self);
void desk_redo(desk *self);

// ---- Saving. Each is false after logging why, on a conflict, or if an untitled document needs a place first.

bool desk_save(desk *self); // what is in hand, and every edited effect beside it
bool desk_save_all(desk *self);
bool desk_save_as(desk *self, document *doc, const char *path);

// The document whose saving gives this one a place: an untitled hull takes the effects beside it along.
document *desk_owner_of(const desk *self, document *doc);
