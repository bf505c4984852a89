// The export's preview: the subject as it plays, and over it the frame, which can be dragged into a crop.
#include "editor/panels/panels.h"

#define SIDE 400.0
#define MARGIN 1.25 // about the frame that the export chose
#define GRAB_RADIUS 10.0
#define MIN_SIDE 8.0
#define MAX_FRAME_PIXELS 1e8 // zoomed in further, its edges are far out of sight
#define CORNERS 4
#define WHOLE CORNERS // in place of a corner's index: the frame moves

static double points_per_unit(const export_dialog *form) {
  return SIDE / (MARGIN * fmax(1e-6, fmax(box_size(form->seen).x, box_size(form->seen).y)));
}

brs_camera export_camera(const app *self) {
  const export_dialog *form = &self->dialogs.export;
  int pixels = (int)lround(SIDE * self->window.scale);
  brs_camera camera = brs_default_camera(pixels, pixels);
  camera.center = box_middle(form->seen);
  camera.zoom = points_per_unit(form) * self->window.scale;
  return camera;
}

static brs_box on_screen(const export_dialog *form, brs_box canvas, brs_box box) {
  double zoom = points_per_unit(form);
  brs_vec2 origin = vec_sub(box_middle(canvas), vec_scale(box_middle(form->seen), zoom));
  return (brs_box){vec_add(origin, vec_scale(box.min, zoom)), vec_add(origin, vec_scale(box.max, zoom))};
}

brs_rect export_frame_pixels(const app *self) {
  const export_dialog *form = &self->dialogs.export;
  brs_box frame = on_screen(form, box_of(0, 0, SIDE, SIDE), form->view);
  brs_vec2 corner = vec_round(vec_scale(frame.min, self->window.scale));
  brs_vec2 size = vec_round(vec_scale(box_size(frame), self->window.scale));
  if (fmax(size.x, size.y) > MAX_FRAME_PIXELS || vec_distance(corner, vec(0, 0)) > MAX_FRAME_PIXELS)
    return (brs_rect){0};
  return (brs_rect){(int)corner.x, (int)corner.y, (int)size.x, (int)size.y};
}

static brs_vec2 in_world(const export_dialog *form, brs_box canvas, brs_vec2 point) {
  return vec_add(box_middle(form->seen), vec_scale(vec_sub(point, box_middle(canvas)), 1 / points_per_unit(form)));
}

static void draw_frame(brs_box canvas, brs_box frame) {
  ui_color shade = fade(COLOR_POPUP, 0.72);
  ui_fill(box_of(canvas.min.x, canvas.min.y, canvas.max.x, frame.min.y), shade, 0);
  ui_fill(box_of(canvas.min.x, frame.max.y, canvas.max.x, canvas.max.y), shade, 0);
  ui_fill(box_of(canvas.min.x, frame.min.y, frame.min.x, frame.max.y), shade, 0);
  ui_fill(box_of(frame.max.x, frame.min.y, canvas.max.x, frame.max.y), shade, 0);
  ui_outline(frame, COLOR_ACCENT, 0, 1);
  for (int i = 0; i < CORNERS; i++)
    ui_fill(box_around(box_corner(frame, i), 4), COLOR_WHITE, 1);
}

static void take_hold(app *self, brs_box canvas, brs_box frame) {
  export_dialog *form = &self->dialogs.export;
  brs_vec2 mouse = self->window.input.mouse;
  drag_start(self, DRAG_CROP, NULL);
  self->drag.index = box_has(frame, mouse) ? WHOLE : 0;
  form->held = box_has(frame, mouse) ? form->view : box_around(in_world(form, canvas, mouse), 0);
  for (int i = 0; i < CORNERS; i++)
    if (vec_distance(box_corner(frame, i), mouse) <= GRAB_RADIUS) {
      self->drag.index = i;
      form->held = form->view;
    }
}

static void follow_drag(app *self) {
  export_dialog *form = &self->dialogs.export;
  int corner = self->drag.index;
  brs_vec2 offset = vec_scale(vec_sub(self->window.input.mouse, self->drag.from), 1 / points_per_unit(form));
  brs_box box = corner == WHOLE ? (brs_box){vec_add(form->held.min, offset), vec_add(form->held.max, offset)}
                                : box_between(vec_add(box_corner(form->held, corner), offset),
                                              box_corner(form->held, CORNERS - 1 - corner));
  if (fmin(box_size(box).x, box_size(box).y) * points_per_unit(form) < MIN_SIDE)
    return;
  form->view = box;
  form->framing = FRAMING_CROP;
}

void export_preview(app *self) {
  export_dialog *form = &self->dialogs.export;
  ui_item canvas = ui_area("preview", vec(SIDE, SIDE));
  if (canvas.pressed)
    take_hold(self, canvas.box, on_screen(form, canvas.box, form->view));
  if (self->drag.kind == DRAG_CROP && self->drag.moved)
    follow_drag(self);
  if (canvas.hovered) {
    self->cursor = GLFW_CROSSHAIR_CURSOR;
    double factor = pow(1.2, -self->window.input.wheel.y) - 1;
    form->seen = box_grow(form->seen, factor * box_size(form->seen).x / 2, factor * box_size(form->seen).y / 2);
  }
  ui_push_clip(canvas.box);
  ui_image(canvas.box, self->scene.target.texture, true, COLOR_WHITE);
  draw_frame(canvas.box, on_screen(form, canvas.box, form->view));
  ui_pop_clip();
  ui_set_cursor(vec_add(ui_cursor(), vec(0, 2)));
  time_slider(self, SIDE, form->span_ms.y);
}
