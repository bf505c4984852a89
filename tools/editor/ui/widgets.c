#include "editor/ui/widgets.h"

#include <string.h>

#define LABEL_WIDTH 116.0
#define ICON_WIDTH 16.0
#define PADDING 10.0
#define ROUNDING 4.0

static GPtrArray *frame_texts;
static bool tooltips_show;

void widgets_begin_frame(bool mouse_rests) {
  g_clear_pointer(&frame_texts, g_ptr_array_unref);
  frame_texts = g_ptr_array_new_with_free_func(g_free);
  tooltips_show = mouse_rests;
}

const char *frame_text(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(frame_texts, text);
  return text;
}

// ---- Text

static const char *shorten(ui_font font, const char *text, double width) {
  if (ui_measure(font, text).x <= width + 0.5)
    return text;
  char *cut = (char *)frame_text("%.300s…", text);
  char *end = cut + strlen(cut) - strlen("…");
  while (ui_measure(font, cut).x > width && (end = g_utf8_find_prev_char(cut, end)))
    memcpy(end, "…", sizeof "…");
  return cut;
}

void write_in(brs_box box, double align, ui_font font, ui_color color, const char *text) {
  text = shorten(font, text, box_size(box).x);
  brs_vec2 spare = vec_sub(box_size(box), ui_measure(font, text));
  ui_write(vec_round(vec_add(box.min, vec(spare.x * align, spare.y / 2))), font, color, text);
}

void tooltip(const char *title, const char *text) {
  if (!tooltips_show)
    return;
  ui_begin_tooltip();
  if (title)
    ui_text(FONT_STRONG, COLOR_TEXT, title);
  if (text && *text)
    ui_text(FONT_TEXT, COLOR_DIM, text);
  ui_end_tooltip();
}

void explain(const char *title, const char *text) {
  if (ui_is_hovered())
    tooltip(title, text);
}

void heading(const char *text) {
  g_autofree char *capitals = g_ascii_strup(text, -1);
  ui_space(vec(0, 4));
  ui_text(FONT_SMALL, COLOR_MUTED, capitals);
}

bool folding_heading(GHashTable *folded, const char *text) {
  const char *id = g_intern_string(text);
  ui_set_cursor(vec_add(ui_cursor(), vec(0, 4)));
  ui_item item = ui_area(frame_text("%s heading", text), vec(ui_room().x, 20));
  if (item.clicked && !g_hash_table_remove(folded, id))
    g_hash_table_add(folded, (void *)id);
  bool open = !g_hash_table_contains(folded, id);
  g_autofree char *capitals = g_ascii_strup(text, -1);
  ui_color color = item.hovered ? COLOR_TEXT : COLOR_MUTED;
  write_icon(cut_left(&item.box, ICON_WIDTH), color, open ? ICON_OPEN : ICON_CLOSED);
  write_in(item.box, 0, FONT_SMALL, color, capitals);
  ui_fill(box_of(item.box.min.x + ui_measure(FONT_SMALL, capitals).x + PADDING, box_middle(item.box).y, item.box.max.x,
                 box_middle(item.box).y + 1),
          COLOR_LINE, 0);
  return open;
}

void hint(const char *text) {
  ui_text(FONT_TEXT, COLOR_DIM, text);
}

bool search_finds(const char *search, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1), *folded = g_utf8_casefold(valid, -1),
                  *wanted = g_utf8_casefold(search, -1);
  return strstr(folded, wanted) != NULL;
}

// ---- Buttons

static double content_width(button_def def) {
  return (def.icon ? ICON_WIDTH : 0) + (def.icon && def.label ? GAP : 0) +
         (def.label ? ceil(ui_measure(FONT_TEXT, def.label).x) : 0);
}

double button_width(button_def def) {
  return def.width > 0 ? def.width : def.label ? content_width(def) + 2 * PADDING : BUTTON_HEIGHT + 2;
}

void write_icon(brs_box box, ui_color color, const char *icon) {
  write_in(box_grow(box, ICON_WIDTH, 0), 0.5, FONT_TEXT, color, icon);
}

bool button_with(button_def def) {
  ui_item item =
      ui_area(def.label ? def.label : def.icon, vec(button_width(def), def.height > 0 ? def.height : BUTTON_HEIGHT));
  bool lit = item.hovered && !def.disabled, primary = def.style == BUTTON_PRIMARY && !def.disabled;
  ui_color fill = primary                    ? fade(COLOR_ACCENT, lit ? 1 : 0.92)
                  : def.on                   ? fade(COLOR_ACCENT, lit ? 0.24 : 0.15)
                  : def.style == BUTTON_FLAT ? (lit ? COLOR_FIELD : COLOR_NONE)
                                             : (lit ? COLOR_HOVER : COLOR_FIELD);
  ui_color ink = def.disabled                       ? COLOR_FAINT
                 : primary                          ? COLOR_VOID
                 : def.on                           ? COLOR_ACCENT
                 : def.style == BUTTON_FLAT && !lit ? COLOR_DIM
                                                    : COLOR_TEXT;
  ui_fill(item.box, fill, ROUNDING);
  brs_box inside = box_grow(item.box, -fmax(0, (box_size(item.box).x - content_width(def)) / 2), 0);
  if (def.icon)
    write_icon(cut_left(&inside, ICON_WIDTH), ink, def.icon);
  if (def.label)
    write_in(inside, 1, FONT_TEXT, ink, def.label);
  return item.clicked && !def.disabled;
}

double share_of_row(int count) {
  return floor((ui_room().x - GAP * (count - 1)) / count);
}

bool toggle(bool *on) {
  ui_item item = ui_area("toggle", vec(34, FIELD_HEIGHT));
  *on ^= item.clicked;
  brs_box track = box_grow(item.box, 0, -3);
  ui_fill(track, *on ? COLOR_ACCENT : COLOR_HOVER, 9);
  ui_disc(vec(*on ? track.max.x - 9 : track.min.x + 9, box_middle(track).y), 6.5,
          *on            ? COLOR_VOID
          : item.hovered ? COLOR_TEXT
                         : COLOR_DIM);
  return item.clicked;
}

bool segments(int *chosen, const char *const *labels, int count) {
  int before = *chosen;
  double width = share_of_row(count);
  for (int i = 0; i < count; i++) {
    if (i > 0)
      ui_same_line(GAP);
    if (button(.label = labels[i], .width = width, .height = FIELD_HEIGHT + 2, .on = i == before))
      *chosen = i;
  }
  return *chosen != before;
}

// ---- Lists

bool begin_dropdown(const char *id, double width, const char *shown) {
  ui_item item = ui_area(id, vec(width, FIELD_HEIGHT));
  ui_fill(item.box, item.hovered ? COLOR_HOVER : COLOR_FIELD, ROUNDING);
  brs_box inside = box_grow(item.box, -7, 0);
  write_icon(cut_right(&inside, 12), COLOR_DIM, ICON_OPEN);
  write_in(inside, 0, FONT_TEXT, COLOR_TEXT, shown);
  return begin_dropdown_from_last(id, item.clicked);
}

bool begin_dropdown_from_last(const char *id, bool opens) {
  if (opens)
    ui_open_popup(id);
  return ui_begin_dropdown(id, ui_last_box());
}

ui_item row_with(row_def def) {
  ui_item item = ui_area(def.label, vec(fmax(ui_room().x, def.min_width), FIELD_HEIGHT));
  ui_set_cursor(vec(ui_cursor().x, item.box.max.y));
  if (def.selected || item.hovered)
    ui_fill(item.box, def.selected ? fade(COLOR_ACCENT, 0.15) : fade(COLOR_WHITE, 0.06), ROUNDING);
  brs_box inside = box_grow(item.box, -GAP, 0);
  if (def.icon)
    write_icon(cut_left(&inside, ICON_WIDTH),
               def.selected ? COLOR_ACCENT
               : def.color  ? def.color
                            : COLOR_FAINT,
               def.icon);
  else if (def.color)
    ui_disc(box_middle(cut_left(&inside, 10)), 4, def.color);
  cut_left(&inside, def.icon || def.color ? GAP : 0);
  if (def.note) {
    write_in(cut_right(&inside, ceil(ui_measure(FONT_SMALL, def.note).x)), 1, FONT_SMALL, COLOR_FAINT, def.note);
    cut_right(&inside, GAP);
  }
  write_in(inside, 0, FONT_TEXT, def.selected ? COLOR_ACCENT : COLOR_TEXT, def.label);
  return item;
}

bool dropdown_row(row_def def) {
  def.min_width =
      fmin(ui_measure(FONT_TEXT, def.label).x, 400) + 40 + (def.note ? ui_measure(FONT_SMALL, def.note).x : 0);
  ui_item item = row_with(def);
  if (def.selected && ui_is_appearing())
    ui_scroll_to(item.box.min.y, item.box.max.y);
  if (item.clicked)
    ui_close_popup();
  return item.clicked;
}

bool choose(const char *id, double width, int *chosen, const char *const *labels, int count) {
  int before = *chosen;
  if (!begin_dropdown(id, width, labels[before]))
    return false;
  for (int i = 0; i < count; i++)
    if (dropdown_row((row_def){.label = labels[i], .selected = i == before}))
      *chosen = i;
  ui_end_popup();
  return *chosen != before;
}

// ---- Forms

ui_item form_label(const char *label, ui_color color) {
  ui_item item = ui_area(frame_text("%s label", label), vec(LABEL_WIDTH, FIELD_HEIGHT));
  write_in(item.box, 0, FONT_TEXT, color, label);
  ui_same_line(GAP);
  return item;
}

// A drag changes a number by about a hundredth of itself for each point, in round steps.
static double drag_step(double number, number_def def) {
  double finest = def.whole ? 0.25 : def.max - def.min <= 100 || fabs(number) < 5 ? 0.01 : 0.1;
  if (def.whole ? def.max - def.min >= 100 : def.max >= 10000 && number == round(number))
    finest = 1;
  return fmax(finest, pow(10, floor(log10(fabs(number) / 50 + 1e-9))));
}

bool number_with(const char *id, double *number, number_def def) {
  double edited = *number;
  const char *format = frame_text("%s%s%s", def.whole && edited == round(edited) ? "%.0f" : "%.7g",
                                  def.unit && *def.unit ? " " : "", def.unit ? def.unit : "");
  if (!ui_edit_number(id, def.width > 0 ? def.width : ui_room().x, &edited, drag_step(edited, def), format) ||
      !isfinite(edited))
    return false;
  edited = CLAMP(round(edited * 1e4) / 1e4, def.min, def.max);
  bool changed = edited != *number;
  *number = edited;
  return changed;
}

bool pair_field(const char *id, brs_vec2 *pair, number_def def) {
  def.width = floor(((def.width > 0 ? def.width : ui_room().x) - GAP) / 2);
  ui_push_id(id);
  bool changed = number_with("x", &pair->x, def);
  ui_same_line(GAP);
  changed |= number_with("y", &pair->y, def);
  ui_pop_id();
  return changed;
}

bool slider(const char *id, double width, double *number, brs_vec2 ends) {
  ui_item item = ui_area(id, vec(width, FIELD_HEIGHT));
  double before = *number, range = fmax(ends.y - ends.x, 1e-9);
  if (item.held)
    *number = ends.x + range * round(100 * CLAMP((ui_mouse().x - item.box.min.x) / width, 0, 1)) / 100;
  brs_box filled = item.box;
  ui_fill(item.box, item.hovered ? COLOR_HOVER : COLOR_FIELD, ROUNDING);
  ui_fill(cut_left(&filled, width * (*number - ends.x) / range), fade(COLOR_GREEN, 0.35), ROUNDING);
  write_in(item.box, 0.5, FONT_TEXT, COLOR_TEXT, frame_text("%.4g", *number));
  return *number != before;
}

// ---- Marks

void draw_diamond(brs_vec2 center, double radius, ui_color color) {
  const brs_vec2 corners[] = {{center.x, center.y - radius},
                              {center.x + radius, center.y},
                              {center.x, center.y + radius},
                              {center.x - radius, center.y}};
  ui_polygon(corners, 4, color, 0);
}

void draw_rubber_band(brs_box box) {
  ui_fill(box, fade(COLOR_BLUE, 0.12), 0);
  ui_outline(box, fade(COLOR_BLUE, 0.8), 0, 1);
}
