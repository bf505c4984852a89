#include "editor/model/cuts.h"

#include <math.h>

#include "editor/model/events.h"
#include "editor/model/fields.h"

#define TOLERANCE 3.0 // on the grid, as are the next two
#define MIN_LENGTH 12.0
#define OVERHANG 128.0

int cut_read(const GString *value, brs_vec2 points[MAX_CUT_POINTS]) {
  int count = 0;
  for (; count < MAX_CUT_POINTS; count++) {
    points[count] = (brs_vec2){field_number(value, 2 * count), field_number(value, 2 * count + 1)};
    if (isnan(points[count].x + points[count].y))
      break;
  }
  return count;
}

static double near_grid(double number) {
  return CLAMP(round(number), -OVERHANG, EVENT_GRID + OVERHANG);
}

void cut_move_point(GString *value, int index, brs_vec2 offset) {
  field_set_number(value, 2 * index, near_grid(field_number(value, 2 * index) + offset.x));
  field_set_number(value, 2 * index + 1, near_grid(field_number(value, 2 * index + 1) + offset.y));
}

static double distance_to_stretch(brs_vec2 point, brs_vec2 from, brs_vec2 to) {
  brs_vec2 way = {to.x - from.x, to.y - from.y}, off = {point.x - from.x, point.y - from.y};
  double along = CLAMP((off.x * way.x + off.y * way.y) / fmax(way.x * way.x + way.y * way.y, 1e-9), 0, 1);
  return hypot(off.x - along * way.x, off.y - along * way.y);
}

// Douglas and Peucker's step: the point that lies furthest from the line through those kept so far, or -1.
static int worst_point(const brs_vec2 *stroke, const bool *kept, int count) {
  int worst = -1;
  double furthest = TOLERANCE;
  for (int from = 0, to = 1; to < count; to++) {
    for (int i = from + 1; kept[to] && i < to; i++) {
      double distance = distance_to_stretch(stroke[i], stroke[from], stroke[to]);
      worst = distance > furthest ? i : worst;
      furthest = fmax(furthest, distance);
    }
    from = kept[to] ? to : from;
  }
  return worst;
}

list_entry *cuts_add(list *cuts, const brs_vec2 *stroke, int count) {
  if (count < 2)
    return NULL;
  bool *kept = g_new0(bool, count);
  kept[0] = kept[count - 1] = true;
  for (int points = 2, worst; points < MAX_CUT_POINTS && (worst = worst_point(stroke, kept, count)) >= 0; points++)
    kept[worst] = true;
  g_autoptr(GString) value = g_string_new("");
  double reach = 0;
  for (int i = 0; i < count; i++) {
    brs_vec2 point = {near_grid(stroke[i].x), near_grid(stroke[i].y)};
    reach = fmax(reach, hypot(point.x - near_grid(stroke[0].x), point.y - near_grid(stroke[0].y)));
    if (kept[i])
      g_string_append_printf(value, "%s%s,%s", i ? ", " : "", format_number(point.x).text, format_number(point.y).text);
  }
  g_free(kept);
  return reach < MIN_LENGTH ? NULL : list_add(cuts, value->str);
}
