// What the panels and dialogs share. They are functions of this, run afresh for each frame.
#pragma once

#include "editor/dialogs/dialogs.h"
#include "editor/layout.h"
#include "editor/model/lanes.h"
#include "editor/scene.h"
#include "editor/thumbnails.h"
#include "editor/ui/widgets.h"
#include "editor/ui/window.h"

typedef enum overlay {
  OVERLAY_GRID,
  OVERLAY_EVENTS,
  OVERLAY_SHARDS,
  OVERLAY_HULK,
  OVERLAY_REACH,
  OVERLAY_COUNT
} overlay;

typedef enum drag_kind {
  DRAG_NONE,
  DRAG_MARKER,      // in the viewport
  DRAG_MARKER_BAND, // or a click that adds an event
  DRAG_PART,
  DRAG_CORNER,
  DRAG_MOUNT,
  DRAG_NEW_PART,
  DRAG_HANDLE,
  DRAG_CUT_POINT,
  DRAG_NEW_CUT,
  DRAG_SHOT,
  DRAG_AIM,
  DRAG_CROP, // in the export's preview
  DRAG_LANE, // on the timeline
  DRAG_LANE_BAND,
  DRAG_STRETCH,
  DRAG_PLAYHEAD
} drag_kind;

// Lasts from a press of the left button to its release. Each frame of it takes back the last frame's edit, and makes
// the whole edit anew, so that rounding and limits do not add up.
typedef struct drag {
  drag_kind kind;
  brs_vec2 from; // on the screen
  bool moved;    // further than a click strays
  const char *id, *key;
  int index;
  double first_ms, last_ms;
} drag;

typedef struct hit_tool {
  int mounts; // parts, in place of shooting
  double radius, strength;
  brs_vec2 swept;   // how far the beam has come, on the grid
  const char *part; // the path of its hull
  double scale;
} hit_tool;

struct app {
  window window;
  model model;
  scene scene;
  thumbnails thumbnails;
  journal journal;
  panes panes;
  layout layout;
  dialogs dialogs;
  brs_logger terminal;
  bool done;

  brs_vec2 center; // the viewport looks here,
  double extent;   // and shows this many units across its shorter side
  double from_ms, span_ms;
  char *framed;                         // the path of what those were fitted to,
  double framed_reach, framed_start_ms; // and how large it was, and when it began
  bool panning_view, panning_time;

  drag drag;
  hit_tool hit_tool;
  GArray *stroke;      // of brs_vec2 on the grid: a cut that is being drawn
  bool keys_are_taken; // by a text field
  int cursor;          // a shape of GLFW's
  bool overlays[OVERLAY_COUNT];
  bool shake, problems_hidden;
  bool reveal_selection;             // scroll to its lane
  bool show_selection;               // move a paused playhead to where it can be seen
  char brush[BRS_MAX_TEXT];          // the effect that a click on the hull adds
  char effect_to_edit[BRS_MAX_TEXT]; // opened once the inspector is done with what it shows
  const document *inspected;         // the effect of the last pass; only compared
  char search[64], key_search[64];
  id_set *changed_keys;        // those that the inspector lists first,
  const char *changed_keys_of; // for this section
  id_set *can_follow;          // the keys that its list of followers offers
  const char *curve;           // the key that the large editor shows, or null
  struct {
    const char *id; // of the lane, or null
    char title[BRS_MAX_TEXT];
    bool is_fresh;
  } renaming;
  struct {
    const brs_key *key;
    char name[BRS_MAX_TEXT];
  } browsed;      // a picture on its way from the file dialog to that key
  char *settings; // as last read or written
  id_set *folded; // headings
  char *notice;   // for the status bar
  double notice_time;
};

void app_notify(app *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

char *app_journal_folder(void);

// A script, a stock name, another tool's particles, a folder to browse, or a picture to start a hull from. False after
// logging why.
bool app_open(app *self, const char *path);

// Each asks for a place first, if need be.
void app_save(app *self);
void app_save_as(app *self, document *doc);
void app_quit(app *self); // asks about unsaved edits
void app_save_and_quit(app *self);

// ---- The mouse

void drag_start(app *self, drag_kind kind, const char *id);
bool drag_edits(app *self, drag_kind kind);  // whether to make that drag's edit now; if so, the last one is taken back
bool drag_clicks(app *self, drag_kind kind); // whether it has just ended without moving

// A press on one of several keeps them all, for a drag. With Shift or Ctrl it adds or takes away that one.
void press_to_select(app *self, id_set *selection, const char *id);
bool extends_selection(const app *self);

// Whether the right or middle button, which was pressed over `item`, is still down.
bool is_panning(const app *self, const ui_item *item, bool *panning);
