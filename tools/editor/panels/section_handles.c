// Handles on the picture for an effect's sections: where each lies, and the shape and the aim of the selected one.
#include <string.h>

#include "editor/panels/panels.h"

#define GRAB_RADIUS 9.0
#define ARROW_LENGTH 110.0 // in points, as are the next two
#define FAN_RADIUS 70.0
#define LEAST_SHAPE 16.0 // a smaller shape has its handle this far out, clear of the middle
#define ARC_STEPS 48
#define SNAP_DEGREES 15

typedef enum handle_kind {
  HANDLE_PLACE,
  HANDLE_EXTENT,
  HANDLE_RADIUS,
  HANDLE_DIRECTION,
  HANDLE_SPREAD,
  HANDLE_NEAR_END,
  HANDLE_FAR_END
} handle_kind;

typedef struct handle {
  handle_kind kind;
  const char *id, *key;
} handle;

// The section that is being drawn, and the handle that is nearest the mouse so far.
typedef struct rig {
  app *app;
  GString *text;
  section step;
  axes axes;
  handle nearest;
  double distance;
} rig;

#define VALUE(name) section_value(self->text, &self->step, name)

static void take_section(rig *self, section step) {
  self->step = step;
  self->axes = section_axes(self->text, &step, self->app->model.use.axes);
}

static brs_vec2 on_screen(const rig *self, brs_vec2 point) {
  return screen_from_world(self->app, axes_to_world(self->axes, point));
}

static brs_vec2 towards(const rig *self, double degrees, double points) {
  return vec_add(on_screen(self, vec(0, 0)), brs_launch((degrees + self->axes.angle) * G_PI / 180, points));
}

static double units_per_point(const rig *self) {
  return 1 / (viewport_points_per_unit(self->app) * self->axes.scale);
}

static bool shape_is(const rig *self, const char *word) {
  const brs_key *key = section_key(&self->step, "shape");
  g_auto(GStrv) words = key ? g_strsplit(key->choices, " ", -1) : NULL;
  return key && strcmp(words[VALUE("shape").choice], word) == 0;
}

// ---- Drawing

static void stroke(brs_vec2 from, brs_vec2 to, ui_color color) {
  ui_line(from, to, fade(COLOR_VOID, 0.5), 3);
  ui_line(from, to, color, 1.5);
}

static void offer(rig *self, handle_kind kind, const char *key, brs_vec2 at, ui_color color) {
  double distance = vec_distance(at, self->app->window.input.mouse), radius = distance <= GRAB_RADIUS ? 6.5 : 5;
  ui_disc(at, radius + 1.5, COLOR_VOID);
  if (kind == HANDLE_EXTENT || kind == HANDLE_RADIUS)
    ui_fill(box_around(at, radius - 0.5), color, 1);
  else
    ui_disc(at, radius, color);
  if (distance <= self->distance) {
    self->distance = distance;
    self->nearest = (handle){kind, self->step.id, key};
  }
}

static void draw_ellipse(const rig *self, brs_vec2 reach) {
  brs_vec2 points[ARC_STEPS];
  for (int i = 0; i < ARC_STEPS; i++)
    points[i] = on_screen(self, vec(reach.x * cos(2 * G_PI * i / ARC_STEPS), reach.y * sin(2 * G_PI * i / ARC_STEPS)));
  ui_polygon(points, ARC_STEPS, fade(COLOR_BLUE, 0.8), 1.5);
}

static void draw_shape(rig *self) {
  brs_vec2 extent = VALUE("extent").vector;
  if (shape_is(self, "point"))
    extent = vec(0, 0);
  const brs_vec2 corners[] = {on_screen(self, extent), on_screen(self, vec(-extent.x, extent.y)),
                              on_screen(self, vec_scale(extent, -1)), on_screen(self, vec(extent.x, -extent.y))};
  if (shape_is(self, "line"))
    stroke(corners[0], corners[2], COLOR_BLUE);
  else if (shape_is(self, "box"))
    ui_polygon(corners, 4, fade(COLOR_BLUE, 0.8), 1.5);
  else
    draw_ellipse(self, extent);
  bool is_small = hypot(extent.x, extent.y) < LEAST_SHAPE * units_per_point(self);
  offer(self, HANDLE_EXTENT, "extent", is_small ? towards(self, 45, LEAST_SHAPE) : corners[0], COLOR_BLUE);
}

static void draw_radius(rig *self, const char *key) {
  double radius = VALUE(key).number;
  draw_ellipse(self, vec(radius, radius));
  offer(self, HANDLE_RADIUS, key, towards(self, 45, fmax(LEAST_SHAPE, radius / units_per_point(self))), COLOR_BLUE);
}

static void draw_aim(rig *self) {
  double direction = VALUE("direction").number, spread = VALUE("spread").number, first = direction - spread / 2;
  brs_vec2 middle = towards(self, 0, 0), tip = towards(self, direction, ARROW_LENGTH);
  for (int i = 0; i < ARC_STEPS; i++)
    ui_line(towards(self, first + spread * i / ARC_STEPS, FAN_RADIUS),
            towards(self, first + spread * (i + 1) / ARC_STEPS, FAN_RADIUS), fade(COLOR_GREEN, 0.8), 1.5);
  stroke(middle, tip, COLOR_ACCENT);
  for (int side = -1; side <= 1; side += 2) {
    brs_vec2 edge = towards(self, direction + side * spread / 2, FAN_RADIUS);
    ui_line(middle, edge, fade(COLOR_GREEN, 0.5), 1);
    stroke(tip, towards(self, direction + side * 4, ARROW_LENGTH - 16), COLOR_ACCENT);
    offer(self, HANDLE_SPREAD, "spread", edge, COLOR_GREEN);
  }
  offer(self, HANDLE_DIRECTION, "direction", tip, COLOR_ACCENT);
}

static void draw_ends(rig *self) {
  offer(self, HANDLE_NEAR_END, "position", on_screen(self, vec(0, 0)), COLOR_WHITE);
  offer(self, HANDLE_FAR_END, "length", on_screen(self, vec(VALUE("length").number, 0)), COLOR_ACCENT);
}

static void draw_selected(rig *self) {
  if (section_key(&self->step, "length")) {
    draw_ends(self);
    return;
  }
  if (section_key(&self->step, "extent"))
    draw_shape(self);
  else if (self->step.kind == BRS_SECTION_GLARE)
    draw_radius(self, "size");
  else if (section_key(&self->step, "radius") && self->step.kind != BRS_SECTION_CUE)
    draw_radius(self, "radius");
  if (section_key(&self->step, "direction"))
    draw_aim(self);
  offer(self, HANDLE_PLACE, "position", on_screen(self, vec(0, 0)), COLOR_WHITE);
}

// ---- Editing

static void set_number(rig *self, const char *name, double number) {
  const brs_key *key = section_key(&self->step, name);
  section_set(self->text, &self->step, name, (brs_value){.number = CLAMP(number, key->min, key->max) + 0.0});
}

static void set_vector(rig *self, const char *name, brs_vec2 vector) {
  const brs_key *key = section_key(&self->step, name);
  vector = vec(CLAMP(round(vector.x), key->min, key->max) + 0.0, CLAMP(round(vector.y), key->min, key->max) + 0.0);
  section_set(self->text, &self->step, name, (brs_value){.vector = vector});
}

// In the effect's own axes: the near one, and the far one.
static brs_box ends_of(const rig *self) {
  axes own = section_axes(self->text, &self->step, (axes){.scale = 1});
  return (brs_box){own.origin, axes_to_world(own, vec(VALUE("length").number, 0))};
}

// All that meets at that end goes with it: the other strands of a bolt, and the flare at its root.
static void move_end(rig *self, bool is_far, brs_vec2 to) {
  brs_vec2 from = is_far ? ends_of(self).max : ends_of(self).min;
  g_autoptr(GArray) sections = sections_read(self->text);
  for (unsigned i = 0; i < sections->len; i++) {
    take_section(self, g_array_index(sections, section, i));
    brs_box ends = ends_of(self);
    brs_vec2 *end = is_far ? &ends.max : &ends.min;
    if (vec_distance(*end, from) > 1 || *VALUE("parent").text)
      continue;
    *end = vec_round(to);
    bool has_ends = section_key(&self->step, "length") != NULL;
    if (!is_far || !has_ends)
      set_vector(self, "position", *end);
    if (has_ends) {
      set_number(self, "length", round(vec_distance(ends.min, ends.max) / VALUE("scale").number));
      set_number(self, "angle", round(atan2(box_size(ends).y, box_size(ends).x) * 1800 / G_PI) / 10);
    }
  }
}

static void follow_handle(rig *self, handle_kind kind, const char *key) {
  const app *editor = self->app;
  brs_vec2 mouse = world_from_screen(editor, editor->window.input.mouse), local = axes_from_world(self->axes, mouse);
  double step = editor->window.input.shift ? SNAP_DEGREES : 1, degrees = atan2(local.y, local.x) * 180 / G_PI;
  axes effect = editor->model.use.axes;
  switch (kind) {
  case HANDLE_PLACE:
    set_vector(
        self, key,
        vec_add(VALUE(key).vector, vec_sub(axes_from_world(effect, mouse),
                                           axes_from_world(effect, world_from_screen(editor, editor->drag.from)))));
    break;
  case HANDLE_EXTENT:
    if (shape_is(self, "point"))
      ini_set(self->text, INI_AT(self->step.index), "shape", "disc");
    set_vector(self, key, vec(fabs(local.x), fabs(editor->window.input.shift ? local.x : local.y)));
    break;
  case HANDLE_NEAR_END:
  case HANDLE_FAR_END:
    move_end(self, kind == HANDLE_FAR_END, axes_from_world(effect, mouse));
    break;
  case HANDLE_RADIUS:
    set_number(self, key, round(hypot(local.x, local.y)));
    break;
  case HANDLE_DIRECTION:
    set_number(self, key, step * round(degrees / step));
    break;
  case HANDLE_SPREAD:
    set_number(self, key, step * round(2 * fabs(remainder(degrees - VALUE("direction").number, 360)) / step));
    break;
  }
}

void section_handles(app *editor, const ui_item *canvas) {
  model *m = &editor->model;
  rig self = {editor, m->effect->text, .distance = GRAB_RADIUS};
  section step;
  if (drag_edits(editor, DRAG_HANDLE) && section_find(self.text, editor->drag.id, &step)) {
    take_section(&self, step);
    follow_handle(&self, (handle_kind)editor->drag.index, editor->drag.key);
  }
  g_autoptr(GArray) sections = sections_read(self.text);
  for (unsigned i = 0; i < sections->len; i++) {
    take_section(&self, g_array_index(sections, section, i));
    if (self.step.kind != BRS_SECTION_CUE && !*section_value(self.text, &self.step, "parent").text)
      offer(&self, HANDLE_PLACE, "position", on_screen(&self, vec(0, 0)), palette_color(self.step.kind));
  }
  for (unsigned i = 0; i < sections->len; i++) {
    take_section(&self, g_array_index(sections, section, i));
    if (section_key(&self.step, "length"))
      draw_ends(&self);
  }
  if (selected_section(m, &step) && !*section_value(self.text, &step, "parent").text) {
    take_section(&self, step);
    draw_selected(&self);
  }
  if (!canvas->hovered || !self.nearest.id)
    return;
  editor->cursor = GLFW_HAND_CURSOR;
  tooltip(self.nearest.key, self.nearest.kind == HANDLE_EXTENT ? "Shift keeps it round."
                            : self.nearest.kind == HANDLE_DIRECTION || self.nearest.kind == HANDLE_SPREAD
                                ? "Shift snaps it."
                                : NULL);
  if (canvas->pressed) {
    id_set_only(lanes_selection(m), self.nearest.id);
    drag_start(editor, DRAG_HANDLE, self.nearest.id);
    editor->drag.index = (int)self.nearest.kind;
    editor->drag.key = self.nearest.key;
  }
}
