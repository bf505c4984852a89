// Lists what the mouse does, and every key.
#include "editor/actions.h"

#define COLUMNS 4
#define ROW_HEIGHT 21.0
#define COLUMN_GAP 28.0

static const char *const gestures[][2] = {
    {"Add an event", "Click the hull"},
    {"Move it", "Drag its marker"},
    {"Change its time", "Drag its bar"},
    {"Go to its start", "Double-click its bar"},
    {"Name a lane", "Double-click its name"},
    {"Select several", "Drag a box"},
    {"Select one more", "Shift+click"},
    {"Scrub", "Drag the ruler"},
    {"Zoom", "Wheel"},
    {"Pan", "Right button"},
    {"Change a number", "Drag or click"},
    {"Give up a drag", "Esc"},
};

static void write_heading(brs_box *column, const char *title) {
  write_in(cut_top(column, ROW_HEIGHT + 10), 0, FONT_STRONG, COLOR_ACCENT, title);
}

static void write_pair(brs_box *column, const char *what, const char *how) {
  brs_box row = cut_top(column, ROW_HEIGHT);
  write_in(row, 0, FONT_SMALL, COLOR_TEXT, what);
  write_in(row, 1, FONT_SMALL, COLOR_DIM, how);
}

static void write_actions(brs_box *column, action_id first, action_id end) {
  write_heading(column, action_at(first)->opens);
  for (action_id id = first; id < end; id++)
    write_pair(column, action_at(id)->label, action_shortcut(id));
}

void run_shortcuts_dialog(app *self) {
  ui_text(FONT_TITLE, COLOR_TEXT, "Mouse and keys");
  brs_box rest = ui_area("table", vec(ui_room().x, 22 * ROW_HEIGHT)).box, columns[COLUMNS];
  double width = floor((box_size(rest).x - (COLUMNS - 1) * COLUMN_GAP) / COLUMNS);
  for (int i = 0; i < COLUMNS; i++) {
    columns[i] = cut_left(&rest, width);
    cut_left(&rest, COLUMN_GAP);
  }
  write_heading(&columns[0], "Mouse");
  for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++)
    write_pair(&columns[0], gestures[i][0], gestures[i][1]);
  write_actions(&columns[0], ACTION_NEW_EFFECT, ACTION_UNDO);
  write_actions(&columns[1], ACTION_UNDO, ACTION_PLAY);
  write_actions(&columns[2], ACTION_PLAY, ACTION_LIBRARY);
  write_actions(&columns[3], ACTION_LIBRARY, ACTION_SHORTCUTS);
  write_actions(&columns[3], ACTION_SHORTCUTS, ACTION_COUNT);
  if (dialog_buttons(self, (const char *const[]){"Close", NULL}, true) == 0)
    dialog_show(self, DIALOG_NONE);
}
