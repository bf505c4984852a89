// Dear ImGui, for C. Lengths are in points, which the display's scale turns into pixels; y runs down.
#pragma once

#include <brisance/assets.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t ui_color; // 0xRRGGBBAA

// ---- Set-up. All of it needs the OpenGL context.

typedef enum ui_font { FONT_TEXT, FONT_STRONG, FONT_SMALL, FONT_TITLE, FONT_MONO, FONT_COUNT } ui_font;

typedef struct ui_face {
  const brs_bytes *file;
  double size;
} ui_face;

struct GLFWwindow;
void ui_open(struct GLFWwindow *clipboard_owner);
void ui_close(void);

// The `spares`, which an empty one ends, give the letters that have been asked for and that a face lacks.
void ui_load_fonts(const ui_face faces[FONT_COUNT], brs_bytes icons, const brs_bytes *spares, double scale);
bool ui_lacks_letters(void); // some have been asked for since the fonts were loaded

void ui_set_color(const char *imgui_name, ui_color color);

// ---- A frame

#define UI_KEY_COUNT 512

typedef struct ui_input {
  brs_vec2 mouse, wheel;
  bool buttons[3];
  bool keys[UI_KEY_COUNT]; // by GLFW's codes
  bool ctrl, shift, alt;
  unsigned character;
} ui_input;

void ui_begin_frame(const ui_input *input, brs_vec2 size, double scale, double elapsed_seconds);
void ui_end_frame(void);
void ui_render(void);

brs_vec2 ui_mouse(void);
bool ui_is_typing(void);
bool ui_has_popup(void);

// ---- Windows. Only a begin that returns true is ended.

void ui_begin_panel(const char *id, brs_box box, ui_color color, brs_vec2 padding, bool scrolls);
void ui_end_panel(void);
void ui_begin_list(const char *id, double height); // scrolls
void ui_end_list(void);
void ui_begin_column(void); // of widgets, beside or under the last
void ui_end_column(void);
void ui_scroll_to(double top, double bottom); // brings this stretch of the window into view

void ui_begin_menu_bar(double height);
void ui_end_menu_bar(void);
bool ui_begin_menu(const char *label);
void ui_end_menu(void);
bool ui_menu_item(const char *label, const char *shortcut, bool checked, bool enabled);
void ui_separator(void);

void ui_open_popup(const char *id);
bool ui_begin_popup(const char *id);
bool ui_begin_dropdown(const char *id, brs_box below); // a popup that hangs from that box
bool ui_begin_modal(double width);                     // opens it too
void ui_close_popup(void);
void ui_end_popup(void);
bool ui_is_appearing(void);

void ui_begin_tooltip(void);
void ui_end_tooltip(void);

// ---- Layout

void ui_push_id(const char *id);
void ui_pop_id(void);
brs_vec2 ui_cursor(void);
void ui_set_cursor(brs_vec2 at);
brs_vec2 ui_room(void); // from the cursor to the window's far corner
void ui_same_line(double gap);
void ui_space(brs_vec2 size);

// ---- Widgets. Those that edit return true on a change.

typedef struct ui_item {
  brs_box box;
  bool hovered, held;
  bool pressed, clicked, double_clicked; // by the left button; a click is its release
  bool right_clicked;
} ui_item;

ui_item ui_area(const char *id, brs_vec2 size); // takes the mouse, and draws nothing
brs_box ui_last_box(void);
bool ui_is_hovered(void); // the last widget, as for the next two
bool ui_is_in_view(void);
bool ui_was_left(void); // it had the keys or the mouse until now

void ui_text(ui_font font, ui_color color, const char *text); // wraps
bool ui_edit_text(const char *id, double width, char *text, size_t capacity, const char *hint);
void ui_focus_next(void);
bool ui_edit_number(const char *id, double width, double *number, double per_point, const char *format);
bool ui_edit_color(brs_color *color);

// ---- Drawing, in the current window

void ui_push_clip(brs_box box);
void ui_pop_clip(void);
void ui_fill(brs_box box, ui_color color, double rounding);
void ui_fill_ramp(brs_box box, ui_color left, ui_color right);
void ui_outline(brs_box box, ui_color color, double rounding, double thickness);
void ui_disc(brs_vec2 center, double radius, ui_color color);
void ui_ring(brs_vec2 center, double radius, ui_color color, double thickness);
void ui_line(brs_vec2 from, brs_vec2 to, ui_color color, double thickness);
void ui_polygon(const brs_vec2 *points, int count, ui_color color, double thickness); // 0 fills a convex one
void ui_image(brs_box box, unsigned texture, bool bottom_up, ui_color tint);
void ui_image_between(const brs_vec2 corners[4], unsigned texture); // clockwise from its top left
void ui_write(brs_vec2 at, ui_font font, ui_color color, const char *text);
brs_vec2 ui_measure(ui_font font, const char *text);

#ifdef __cplusplus
}
#endif
