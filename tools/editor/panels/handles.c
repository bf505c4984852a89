// The hulk's pieces or the targets on the picture, with handles for their corners and their emitters.
#include "editor/model/parts.h"
#include "editor/panels/panels.h"

#define GRAB_RADIUS 8.0
#define MIN_SIDE 4.0 // on the grid
#define CORNERS 4

// What a press would take hold of.
typedef struct grip {
  drag_kind kind;
  const char *id;
  int index;
  double rank; // the lowest wins
} grip;

static void offer(grip *best, grip offered, bool within_reach) {
  if (within_reach && offered.rank < best->rank)
    *best = offered;
}

static bool mouse_is_near(const app *self, brs_vec2 point) {
  return vec_distance(point, self->window.input.mouse) <= GRAB_RADIUS;
}

static void draw_box(app *self, part_kind kind, const list_entry *entry, brs_box box, grip *best) {
  bool selected = id_set_has(self->model.selected[self->model.mode], entry->id);
  ui_color color = palette_color((unsigned)entry->key);
  if (kind == PART_HULK || selected) {
    ui_fill(box, fade(color, selected ? 0.14 : 0.05), 0);
    offer(best, (grip){DRAG_PART, entry->id, 0, box_size(box).x * box_size(box).y},
          box_has(box, self->window.input.mouse));
  }
  ui_outline(box, fade(color, selected ? 1 : kind == PART_HULK ? 0.75 : 0.3), 0, selected ? 2 : 1);
  for (int i = 0; selected && i < CORNERS; i++) {
    ui_fill(box_around(box_corner(box, i), 4), COLOR_WHITE, 1);
    offer(best, (grip){DRAG_CORNER, entry->id, i, -1}, mouse_is_near(self, box_corner(box, i)));
  }
}

static void draw_part(app *self, part_kind kind, const list_entry *entry, grip *best) {
  double size = part_grid(kind);
  ui_color color = palette_color((unsigned)entry->key);
  part read;
  mount each;
  if (!part_read(kind, entry->value, &read))
    return;
  if (read.has_box)
    draw_box(self, kind, entry, screen_box_from_grid(self, read.box, size), best);
  for (int i = 0; i < read.mount_count; i++)
    if (part_read_mount(kind, entry->value, i, &each)) {
      brs_vec2 at = screen_from_grid(self, each.point, size);
      draw_diamond(at, 7, COLOR_VOID);
      draw_diamond(at, 5, color);
      offer(best, (grip){DRAG_MOUNT, entry->id, i, -2}, mouse_is_near(self, at));
    }
  if (kind == PART_TARGET) {
    brs_vec2 at = screen_from_grid(self, read.point, size);
    ui_ring(at, GRAB_RADIUS, COLOR_VOID, 4);
    ui_ring(at, GRAB_RADIUS, id_set_has(self->model.selected[MODE_TARGETS], entry->id) ? COLOR_WHITE : color, 2);
    offer(best, (grip){DRAG_PART, entry->id, 0, -3}, mouse_is_near(self, at));
  }
}

// The intact ship would hide what the rectangles cut from.
static void draw_hulk_picture(app *self) {
  ui_fill(self->layout.viewport, COLOR_VOID, 0);
  brs_box box = screen_box_from_grid(self, box_of(0, 0, 1, 1), 1);
  ui_fill(box, COLOR_FIELD, 0);
  const brs_vec2 corners[] = {screen_from_grid(self, vec(0, 0), 1), screen_from_grid(self, vec(1, 0), 1),
                              screen_from_grid(self, vec(1, 1), 1), screen_from_grid(self, vec(0, 1), 1)};
  ui_image_between(corners, scene_hulk_texture(&self->scene, &self->model.preview));
}

// ---- Editing

static void move_handle(app *self, part_kind kind, list_entry *entry, brs_vec2 offset) {
  int index = self->drag.index;
  part old;
  mount moved;
  if (self->drag.kind == DRAG_PART) {
    part_move(kind, entry->value, offset);
  } else if (self->drag.kind == DRAG_MOUNT && part_read_mount(kind, entry->value, index, &moved)) {
    moved.point = vec_add(moved.point, offset);
    part_set_mount(kind, entry->value, index, &moved);
  } else if (self->drag.kind == DRAG_CORNER && part_read(kind, entry->value, &old)) {
    brs_box box = box_between(vec_add(box_corner(old.box, index), offset), box_corner(old.box, CORNERS - 1 - index));
    part_set_box(kind, entry->value, &box);
  }
}

static void follow_handle(app *self, part_kind kind, brs_vec2 offset) {
  model *m = &self->model;
  list parts = model_read_list(m, part_section(kind));
  for (int i = 0; i < list_count(&parts); i++) {
    list_entry *entry = list_at(&parts, i);
    if (self->drag.kind == DRAG_PART ? id_set_has(m->selected[m->mode], entry->id) : entry->id == self->drag.id)
      move_handle(self, kind, entry, offset);
  }
  list_write(&parts);
}

// A new piece is only a band until the button is let go, since each edit cuts the hulk anew.
static void follow_new_part(app *self, part_kind kind, brs_vec2 from, brs_vec2 to) {
  model *m = &self->model;
  double size = part_grid(kind);
  brs_box box =
      box_between(vec(CLAMP(from.x, 0, size), CLAMP(from.y, 0, size)), vec(CLAMP(to.x, 0, size), CLAMP(to.y, 0, size)));
  if (kind == PART_HULK && self->drag.moved)
    draw_rubber_band(screen_box_from_grid(self, box, size));
  if (self->window.released != GLFW_MOUSE_BUTTON_LEFT)
    return;
  if (kind == PART_HULK && fmin(box_size(box).x, box_size(box).y) >= MIN_SIDE)
    selection_add_hulk(m, box);
  else if (kind == PART_TARGET && mouse_is_on_hull(self))
    selection_add_target(m, to);
}

void part_handles(app *self, const ui_item *canvas) {
  model *m = &self->model;
  part_kind kind = m->mode == MODE_HULK ? PART_HULK : PART_TARGET;
  if (kind == PART_HULK && m->playback.time_us < 0 && !m->playback.playing)
    draw_hulk_picture(self);
  else
    draw_silhouette(self);
  grip best = {DRAG_NEW_PART, NULL, 0, INFINITY};
  g_auto(list) parts = model_read_list(m, part_section(kind));
  for (int i = 0; i < list_count(&parts); i++)
    draw_part(self, kind, list_at(&parts, i), &best);
  if (canvas->hovered)
    self->cursor = best.id ? GLFW_HAND_CURSOR : GLFW_CROSSHAIR_CURSOR;

  if (canvas->pressed) {
    if (best.id)
      press_to_select(self, m->selected[m->mode], best.id);
    else
      id_set_only(m->selected[m->mode], NULL);
    drag_start(self, best.kind, best.id);
    self->drag.index = best.index;
  }
  drag_kind held = self->drag.kind;
  brs_vec2 from = vec_round(grid_from_screen(self, self->drag.from, part_grid(kind)));
  brs_vec2 to = vec_round(grid_from_screen(self, self->window.input.mouse, part_grid(kind)));
  if (canvas->double_clicked && kind == PART_HULK && best.kind == DRAG_PART)
    model_add_mount(m, best.id, to);
  else if (held == DRAG_NEW_PART)
    follow_new_part(self, kind, from, to);
  else if ((held == DRAG_PART || held == DRAG_CORNER || held == DRAG_MOUNT) && drag_edits(self, held))
    follow_handle(self, kind, vec_sub(to, from));
}
