#include "editor/ui/stops.h"

#include <string.h>

#include "editor/ui/widgets.h"

#define TALL 100.0
#define AXIS_WIDTH 34.0
#define RAMP_HEIGHT 20.0
#define HANDLE_HEIGHT 12.0
#define INSET 7.0
#define GRAB_RADIUS 8.0
#define STEPS 100.0 // places and values are kept to hundredths
#define HOW "Click to add a stop, drag to move it, and right-click to take it away."

// Only one widget has the mouse at a time.
static struct {
  int index;
  double ceiling; // a curve's scale holds still under a drag
  brs_vec2 from;
  bool moved;
} held;

static double snap(double number) {
  return round(number * STEPS) / STEPS;
}

// ---- Stops of either kind: `at`, and beside it `values` of `size` bytes each

typedef struct stops {
  int *count;
  double *at;
  void *values;
  size_t size;
} stops;

static void shift_stops(stops all, int to, int from) {
  size_t moved = (size_t)(*all.count - from);
  memmove(all.at + to, all.at + from, moved * sizeof *all.at);
  memmove((char *)all.values + to * all.size, (char *)all.values + from * all.size, moved * all.size);
  *all.count += to - from;
}

// Returns its index, or -1 if there is no room.
static int insert_stop(stops all, double at, const void *value) {
  int index = 0;
  while (index < *all.count && all.at[index] < at)
    index++;
  if (*all.count == BRS_MAX_STOPS || (index < *all.count && all.at[index] == at))
    return -1;
  shift_stops(all, index + 1, index);
  all.at[index] = at;
  memcpy((char *)all.values + index * all.size, value, all.size);
  return index;
}

static bool remove_stop(stops all, int index) {
  if (index < 0 || index >= *all.count || *all.count == 1)
    return false;
  shift_stops(all, index, index + 1);
  return true;
}

// It cannot pass its neighbours.
static void move_stop(stops all, int index, double at) {
  if ((index == 0 || at > all.at[index - 1]) && (index + 1 == *all.count || at < all.at[index + 1]))
    all.at[index] = at;
}

static double mouse_place(brs_box plot) {
  return snap(CLAMP((ui_mouse().x - plot.min.x) / box_size(plot).x, 0, 1));
}

// Picks up the stop under the mouse, or a new one with this value. True if it added or removed one.
static bool take_presses(stops all, const ui_item *item, int hovered, double at, const void *value) {
  if (item->hovered)
    tooltip(NULL, HOW);
  if (item->pressed) {
    held.index = hovered >= 0 ? hovered : insert_stop(all, at, value);
    held.from = ui_mouse();
    held.moved = false;
  }
  held.moved |= item->held && vec_distance(ui_mouse(), held.from) > 2;
  return (item->pressed && hovered < 0 && held.index >= 0) || (item->right_clicked && remove_stop(all, hovered));
}

static bool is_dragging(stops all, const ui_item *item) {
  return item->held && held.moved && held.index >= 0 && held.index < *all.count;
}

// ---- Curves

static brs_vec2 plot_point(brs_box plot, double ceiling, double at, double value) {
  return vec(plot.min.x + at * box_size(plot).x, plot.max.y - value / ceiling * box_size(plot).y);
}

static void draw_curve(const brs_curve *curve, brs_box plot, double ceiling, int lit) {
  brs_vec2 last = plot_point(plot, ceiling, 0, curve->value[0]);
  for (int i = 0; i <= curve->count; i++) {
    brs_vec2 next =
        plot_point(plot, ceiling, i < curve->count ? curve->at[i] : 1, curve->value[MIN(i, curve->count - 1)]);
    if (next.x > last.x)
      ui_polygon((const brs_vec2[]){last, next, {next.x, plot.max.y + 1}, {last.x, plot.max.y + 1}}, 4,
                 fade(COLOR_ACCENT, 0.12), 0);
    ui_line(last, next, COLOR_ACCENT, 1.5);
    last = next;
  }
  for (int i = 0; i < curve->count; i++)
    ui_disc(plot_point(plot, ceiling, curve->at[i], curve->value[i]), i == lit ? 5 : 3.5, COLOR_TEXT);
}

static void draw_axes(const brs_curve *curve, brs_box plot, double ceiling, int lit) {
  for (int i = 0; i <= 10; i++) {
    double x = round(plot_point(plot, 1, i / 10.0, 0).x);
    ui_fill(box_of(x, plot.min.y, x + 1, plot.max.y), fade(COLOR_LINE, i % 5 ? 0.5 : 1), 0);
    write_in(box_of(x - 20, plot.max.y + 4, x + 20, plot.max.y + 20), 0.5, FONT_SMALL, COLOR_FAINT,
             frame_text("%g", i / 10.0));
  }
  for (int i = 0; i <= 4; i++) {
    double y = round(plot_point(plot, 4, 0, i).y);
    ui_fill(box_of(plot.min.x, y, plot.max.x, y + 1), COLOR_LINE, 0);
    write_in(box_of(plot.min.x - AXIS_WIDTH - INSET, y - 8, plot.min.x - INSET, y + 8), 1, FONT_SMALL, COLOR_FAINT,
             frame_text("%g", ceiling * i / 4));
  }
  if (lit >= 0 && lit < curve->count)
    write_in(cut_top(&plot, 24), 0.5, FONT_MONO, COLOR_TEXT, frame_text("%g at %g", curve->value[lit], curve->at[lit]));
}

bool curve_editor(brs_curve *curve, double highest, brs_vec2 size) {
  stops all = {&curve->count, curve->at, curve->value, sizeof *curve->value};
  ui_item item = ui_area("curve", size);
  brs_box plot = box_grow(item.box, -INSET, -INSET);
  bool is_tall = size.y > TALL;
  if (is_tall)
    plot = box_of(plot.min.x + AXIS_WIDTH, plot.min.y + INSET, plot.max.x - INSET, plot.max.y - 18);
  double ceiling = 1;
  for (int i = 0; i < curve->count; i++)
    ceiling = fmax(ceiling, fmin(ceil(curve->value[i] * 1.2), highest));
  if (item.pressed)
    held.ceiling = ceiling;
  ceiling = item.held ? held.ceiling : ceiling;

  int hovered = -1;
  for (int i = 0; item.hovered && i < curve->count; i++)
    if (vec_distance(plot_point(plot, ceiling, curve->at[i], curve->value[i]), ui_mouse()) <= GRAB_RADIUS)
      hovered = i;
  double value = snap(CLAMP((plot.max.y - ui_mouse().y) / box_size(plot).y, 0, 1) * ceiling);
  bool changed = take_presses(all, &item, hovered, mouse_place(plot), &value);
  if (is_dragging(all, &item)) {
    move_stop(all, held.index, mouse_place(plot));
    curve->value[held.index] = value;
    changed = true;
  }
  ui_fill(item.box, COLOR_WELL, 4);
  if (is_tall)
    draw_axes(curve, plot, ceiling, item.held ? held.index : hovered);
  else
    ui_write(vec(item.box.max.x - 4 - ui_measure(FONT_SMALL, frame_text("%g", ceiling)).x - INSET, item.box.min.y + 1),
             FONT_SMALL, COLOR_FAINT, frame_text("%g", ceiling));
  draw_curve(curve, plot, ceiling, item.held ? held.index : hovered);
  return changed;
}

// ---- Colours

bool color_swatch(brs_color *color, double width) {
  ui_item item = ui_area("swatch", vec(width, FIELD_HEIGHT));
  ui_fill(item.box, color_of(*color), 4);
  ui_outline(item.box, item.hovered ? COLOR_TEXT : COLOR_HOVER, 4, 1);
  if (!begin_dropdown_from_last("picker", item.clicked))
    return false;
  bool changed = ui_edit_color(color);
  ui_end_popup();
  return changed;
}

static void draw_gradient(const brs_gradient *gradient, brs_box bar, int lit) {
  double left = bar.min.x;
  for (int i = 0; i <= gradient->count; i++) {
    double right = i < gradient->count ? round(plot_point(bar, 1, gradient->at[i], 0).x) : bar.max.x;
    ui_color color = color_of(gradient->color[MIN(i, gradient->count - 1)]);
    ui_fill_ramp(box_of(left, bar.min.y, right, bar.max.y), color_of(gradient->color[MAX(i - 1, 0)]), color);
    left = right;
  }
  for (int i = 0; i < gradient->count; i++) {
    brs_vec2 at = vec(plot_point(bar, 1, gradient->at[i], 0).x, bar.max.y + 3);
    ui_disc(at, 7, i == lit ? COLOR_WHITE : COLOR_DIM);
    ui_disc(at, 5.5, color_of(gradient->color[i]) | 0xff);
  }
}

// A ramp runs from cold to hot, and a colour over life the other way.
bool gradient_presets(brs_gradient *gradient, bool opens, bool is_ramp) {
  static const char *const presets[][2] = {{"Fire", "0:ff2600, 0.3:ff6212, 0.6:ff8e34, 1:ffd0a0"},
                                           {"Blue", "0:3828e0, 0.3:3c78ff, 0.6:68b4ff, 1:d4f0ff"},
                                           {"Green", "0:18804c, 0.3:50c028, 0.6:a4e430, 1:f4ffb0"},
                                           {"Violet", "0:6014c8, 0.3:9c38ff, 0.6:d070ff, 1:f8dcff"},
                                           {"Crimson", "0:c00018, 0.3:ff1830, 0.6:ff5060, 1:ffd0d0"},
                                           {"Smoke", "0:303030, 0.3:505050, 0.6:787470, 1:a8a4a0"}};
  if (!begin_dropdown_from_last("presets", opens))
    return false;
  bool changed = false;
  for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
    brs_value value;
    char error[BRS_MAX_TEXT];
    brs_value_parse(brs_key_find(BRS_SECTION_EFFECT, "ramp"), presets[i][1], &value, error);
    if (!dropdown_row((row_def){.label = presets[i][0], .color = color_of(value.gradient.color[1])}))
      continue;
    *gradient = value.gradient;
    for (int k = 0; !is_ramp && k < gradient->count; k++)
      gradient->color[k] = value.gradient.color[gradient->count - 1 - k];
    changed = true;
  }
  ui_end_popup();
  return changed;
}

static bool edit_held_stop(stops all, brs_color *colors, bool opens) {
  if (!begin_dropdown_from_last("stop", opens))
    return false;
  bool exists = held.index >= 0 && held.index < *all.count;
  bool changed = exists && ui_edit_color(&colors[held.index]);
  bool removed = button(.icon = ICON_DELETE, .label = "Remove this stop", .disabled = *all.count == 1) &&
                 remove_stop(all, held.index);
  if (removed || !exists)
    ui_close_popup();
  ui_end_popup();
  return changed || removed;
}

bool gradient_editor(brs_gradient *gradient, double width) {
  stops all = {&gradient->count, gradient->at, gradient->color, sizeof *gradient->color};
  ui_item item = ui_area("gradient", vec(width, RAMP_HEIGHT + HANDLE_HEIGHT));
  brs_box bar = box_grow(item.box, -INSET, 0);
  cut_bottom(&bar, HANDLE_HEIGHT);
  int hovered = -1;
  for (int i = 0; item.hovered && i < gradient->count; i++)
    if (fabs(plot_point(bar, 1, gradient->at[i], 0).x - ui_mouse().x) <= GRAB_RADIUS)
      hovered = i;
  brs_color color = brs_gradient_at(gradient, mouse_place(bar));
  bool changed = edit_held_stop(all, gradient->color, item.clicked && !held.moved);
  changed |= take_presses(all, &item, hovered, mouse_place(bar), &color);
  if (is_dragging(all, &item)) {
    move_stop(all, held.index, mouse_place(bar));
    changed = true;
  }
  draw_gradient(gradient, bar, item.held ? held.index : hovered);
  return changed;
}
