// All that a menu, a button or a key can do, in one table.
#pragma once

#include "editor/app.h"

// In the order of the menus.
typedef enum action_id {
  ACTION_NEW_EFFECT,
  ACTION_NEW,
  ACTION_OPEN,
  ACTION_SAVE,
  ACTION_SAVE_AS,
  ACTION_EXPORT,
  ACTION_QUIT,

  ACTION_UNDO,
  ACTION_REDO,
  ACTION_CUT,
  ACTION_COPY,
  ACTION_PASTE,
  ACTION_DUPLICATE,
  ACTION_DELETE,
  ACTION_SELECT_ALL,
  ACTION_SELECT_NONE,
  ACTION_MIRROR_SIDEWAYS,
  ACTION_MIRROR_LENGTHWAYS,
  ACTION_QUICKEN,
  ACTION_SLACKEN,
  ACTION_RENAME,
  ACTION_MUTE,
  ACTION_SOLO,

  ACTION_PLAY,
  ACTION_RESTART,
  ACTION_INTACT,
  ACTION_FRAME_BACK,
  ACTION_FRAME_ON,
  ACTION_MS_BACK,
  ACTION_MS_ON,
  ACTION_LEAP_BACK,
  ACTION_LEAP_ON,
  ACTION_SLOWER,
  ACTION_FASTER,
  ACTION_LOOP,
  ACTION_SEED,

  ACTION_LIBRARY,
  ACTION_GRID, // these five are in the order of the overlays
  ACTION_EVENTS,
  ACTION_SHARDS,
  ACTION_HULK,
  ACTION_REACH,
  ACTION_LEFTOVERS,
  ACTION_SHAKE,
  ACTION_ZOOM_IN,
  ACTION_ZOOM_OUT,
  ACTION_FIT_SHIP,
  ACTION_FIT_ALL,

  ACTION_SHORTCUTS,
  ACTION_COUNT
} action_id;

typedef enum action_need {
  NEEDS_NOTHING,
  NEEDS_DOCUMENT,
  NEEDS_PLAYABLE,
  NEEDS_EDITABLE,
  NEEDS_UNDO,
  NEEDS_REDO,
  NEEDS_LANES,
  NEEDS_SELECTION,
  NEEDS_SELECTED_LANES,
  NEEDS_SELECTED_EVENTS,
  NEEDS_SEVERAL_LANES
} action_need;

typedef struct action {
  const char *label;
  const char *icon; // may be null
  action_need need;
  int key, mods;     // GLFW's; a key of 0 is none
  const char *help;  // may be null
  const char *opens; // the menu that starts with it; "" for a new part of the same menu; or null
} action;

const action *action_at(action_id id);
const char *action_shortcut(action_id id); // such as "Ctrl+S", or ""; lasts for the frame
bool action_is_enabled(const app *self, action_id id);
bool action_is_on(const app *self, action_id id);
void action_run(app *self, action_id id);

void actions_take_key(app *self);

// With the action's icon, and its help as a tooltip.
void action_button_with(app *self, action_id id, button_def def);
#define action_button(self, id, ...) action_button_with(self, id, (button_def){__VA_ARGS__})
void action_icons(app *self, const action_id *ids, int count); // a row of flat ones, which the next widget continues
