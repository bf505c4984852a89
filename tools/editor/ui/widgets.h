// Buttons, rows and fields in the editor's style.
#pragma once

#include <glib.h>

#include "editor/ui/geometry.h"
#include "editor/ui/theme.h"

#define FIELD_HEIGHT 24.0
#define BUTTON_HEIGHT 28.0
#define GAP 6.0

// Valid until the end of the frame.
const char *frame_text(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Tooltips wait for the mouse to rest.
void widgets_begin_frame(bool mouse_rests);

// In the middle of the box's height, and cut short with an ellipsis if it is too long. `align` is 0 for left, 1 for
// right.
void write_in(brs_box box, double align, ui_font font, ui_color color, const char *text);

void write_icon(brs_box box, ui_color color, const char *icon);

void tooltip(const char *title, const char *text); // either may be null
void explain(const char *title, const char *text); // the last widget, if the mouse is on it

void heading(const char *text);
bool folding_heading(GHashTable *folded, const char *text); // true while it is open; `folded` holds interned texts
void hint(const char *text);

bool search_finds(const char *search, const char *text); // anywhere in it, in any letter case

typedef enum button_style { BUTTON_PLAIN, BUTTON_FLAT, BUTTON_PRIMARY } button_style;

typedef struct button_def {
  const char *icon, *label; // either may be null
  double width, height;     // 0: to fit
  button_style style;
  bool on, disabled;
} button_def;

double button_width(button_def def);
bool button_with(button_def def);
#define button(...) button_with((button_def){__VA_ARGS__})

// The width of each of `count` widgets that share what is left of the row.
double share_of_row(int count);

bool toggle(bool *on);
bool segments(int *chosen, const char *const *labels, int count);

// Its rows follow, and then ui_end_popup.
bool begin_dropdown(const char *id, double width, const char *shown);
bool begin_dropdown_from_last(const char *id, bool opens); // hangs from the last widget

typedef struct row_def {
  const char *icon, *label, *note;
  ui_color color; // of the icon; with no icon, of a dot
  double min_width;
  bool selected;
} row_def;

ui_item row_with(row_def def);
#define list_row(...) row_with((row_def){__VA_ARGS__})
bool dropdown_row(row_def def); // closes the dropdown when it is picked

bool choose(const char *id, double width, int *chosen, const char *const *labels, int count);

// Starts a row of a form, and leaves the cursor where its field goes.
ui_item form_label(const char *label, ui_color color);

typedef struct number_def {
  double width; // 0: the rest of the row
  double min, max;
  bool whole;
  const char *unit; // may be null
} number_def;

// Dragged, or clicked and typed.
bool number_with(const char *id, double *number, number_def def);
#define number_field(id, number, ...) number_with(id, number, (number_def){__VA_ARGS__})
bool slider(const char *id, double width, double *number, brs_vec2 ends); // in hundredths of the way
bool pair_field(const char *id, brs_vec2 *pair, number_def def);

void draw_diamond(brs_vec2 center, double radius, ui_color color);
void draw_rubber_band(brs_box box);
