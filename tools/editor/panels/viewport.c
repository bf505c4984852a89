// The picture, its camera and its toolbar.
#include <string.h>

#include "common/path.h"
#include "editor/actions.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

#define SHIP_MARGIN 1.6
#define MIN_EXTENT 1.0
#define MAX_EXTENT 1e6

// ---- The camera

double viewport_points_per_unit(const app *self) {
  brs_vec2 size = box_size(self->layout.viewport);
  return fmax(1, fmin(size.x, size.y)) / self->extent;
}

// A paused picture holds still, to be worked on.
static brs_vec2 camera_center(const app *self) {
  const model *m = &self->model;
  bool shakes = self->shake && m->playback.playing;
  return shakes ? vec_add(self->center, preview_shake(&m->preview, m->playback.time_us)) : self->center;
}

brs_camera viewport_camera(const app *self) {
  brs_vec2 pixels = vec_round(vec_scale(box_size(self->layout.viewport), self->window.scale));
  brs_camera camera = brs_default_camera((int)pixels.x, (int)pixels.y);
  camera.center = camera_center(self);
  camera.zoom = viewport_points_per_unit(self) * self->window.scale;
  return camera;
}

void viewport_fit(app *self, bool whole_explosion) {
  const stage *shown = &self->model.preview.stage;
  self->center = vec(0, 0);
  self->extent = stage_extent(shown, 1, 1);
  if (shown->hull && !whole_explosion) {
    brs_vec2 size = brs_hull_get_info(shown->hull).size;
    self->extent = SHIP_MARGIN * fmax(size.x / SHIP_MARGIN, size.y);
  }
}

brs_vec2 screen_from_world(const app *self, brs_vec2 point) {
  brs_vec2 offset = vec_scale(vec_sub(point, camera_center(self)), viewport_points_per_unit(self));
  return vec_add(box_middle(self->layout.viewport), offset);
}

brs_vec2 world_from_screen(const app *self, brs_vec2 point) {
  brs_vec2 offset = vec_sub(point, box_middle(self->layout.viewport));
  return vec_add(camera_center(self), vec_scale(offset, 1 / viewport_points_per_unit(self)));
}

void viewport_zoom(app *self, brs_vec2 about, double factor) {
  brs_vec2 before = world_from_screen(self, about);
  self->extent = CLAMP(self->extent / factor, MIN_EXTENT, MAX_EXTENT);
  self->center = vec_add(self->center, vec_sub(before, world_from_screen(self, about)));
}

brs_vec2 screen_from_grid(const app *self, brs_vec2 grid, double size) {
  return screen_from_world(self,
                           brs_hull_from_grid(self->model.preview.stage.hull, vec_scale(grid, EVENT_GRID / size)));
}

brs_vec2 grid_from_screen(const app *self, brs_vec2 point, double size) {
  return vec_scale(brs_hull_to_grid(self->model.preview.stage.hull, world_from_screen(self, point)), size / EVENT_GRID);
}

brs_box screen_box_from_grid(const app *self, brs_box grid, double size) {
  return box_between(screen_from_grid(self, grid.min, size), screen_from_grid(self, grid.max, size));
}

bool mouse_is_on_hull(const app *self) {
  brs_vec2 grid = grid_from_screen(self, self->window.input.mouse, EVENT_GRID);
  return box_has(box_of(0, 0, EVENT_GRID, EVENT_GRID), grid) &&
         brs_hull_shard_at(self->model.preview.stage.hull, grid) >= 0;
}

// ---- The toolbar

static void use_backdrop(app *self, const char *path) {
  scene_set_backdrop(&self->scene, path);
}

static void choose_backdrop(app *self) {
  static const char *const backdrops[][2] = {
      {"Stars", "stars"}, {"Nebula", "nebula"}, {"Black", "000000"}, {"Grey", "606468"}, {"Daylight", "a8c8e8"}};
  bool clicked = button(.icon = ICON_BACKDROP, .style = BUTTON_FLAT);
  explain("Backdrop", NULL);
  if (!begin_dropdown_from_last("backdrops", clicked))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(backdrops); i++)
    if (dropdown_row(
            (row_def){.label = backdrops[i][0], .selected = strcmp(backdrops[i][1], self->scene.backdrop_name) == 0}))
      use_backdrop(self, backdrops[i][1]);
  if (dropdown_row((row_def){.label = "A picture…"}))
    ask_for_file(self, (file_request){"Choose a backdrop", "Choose", .lists = names_a_picture, .chosen = use_backdrop});
  ui_end_popup();
}

static void toolbar(app *self) {
  static const action_id overlays[] = {ACTION_GRID, ACTION_EVENTS, ACTION_SHARDS, ACTION_HULK, ACTION_REACH};
  static const action_id camera[] = {ACTION_ZOOM_OUT, ACTION_ZOOM_IN, ACTION_FIT_SHIP, ACTION_FIT_ALL};
  brs_box box = self->layout.toolbar;
  ui_fill(box, fade(COLOR_VOID, 0.55), 0);
  ui_set_cursor(vec_add(box.min, vec(8, (BAR_HEIGHT - BUTTON_HEIGHT) / 2)));
  action_button(self, ACTION_LIBRARY, .label = "Library");
  ui_same_line(2 * GAP);
  action_icons(self, overlays, G_N_ELEMENTS(overlays));
  action_button(self, ACTION_LEFTOVERS, .style = BUTTON_FLAT);
  ui_same_line(2);
  choose_backdrop(self);
  ui_same_line(2);
  action_button(self, ACTION_SEED, .label = frame_text("Seed %u", self->model.seed), .style = BUTTON_FLAT);
  ui_set_cursor(vec(box.max.x - 8 - 32 * (int)G_N_ELEMENTS(camera), box.min.y + (BAR_HEIGHT - BUTTON_HEIGHT) / 2));
  action_icons(self, camera, G_N_ELEMENTS(camera));
}

// ---- The picture

static void navigate(app *self, const ui_item *canvas) {
  const window *win = &self->window;
  if (canvas->hovered && win->input.wheel.y != 0)
    viewport_zoom(self, win->input.mouse, pow(1.2, win->input.wheel.y));
  if (is_panning(self, canvas, &self->panning_view))
    self->center = vec_sub(self->center, vec_scale(win->motion, 1 / viewport_points_per_unit(self)));
}

static void run_tools(app *self, const ui_item *canvas) {
  const model *m = &self->model;
  bool in_use = !m->playback.playing || canvas->hovered || canvas->held; // or else they would only hide the fire
  if (m->mode == MODE_EFFECT && m->effect && in_use && self->overlays[OVERLAY_EVENTS] &&
      !stage_flies(&m->preview.stage))
    section_handles(self, canvas);
  if (!m->hull || m->preview.subject != m->hull || !m->preview.stage.hull || !in_use)
    return;
  if (m->mode == MODE_CUTS)
    cut_handles(self, canvas);
  else if (m->mode == MODE_HITS)
    hit_tools(self, canvas);
  else if (m->mode == MODE_HULK || m->mode == MODE_TARGETS)
    part_handles(self, canvas);
  else if (m->mode == MODE_EVENTS && self->overlays[OVERLAY_EVENTS])
    event_markers(self, canvas);
}

void viewport_panel(app *self) {
  brs_box box = self->layout.viewport;
  ui_begin_panel("viewport", box, COLOR_VOID, vec(0, 0), false);
  ui_set_cursor(vec(box.min.x, self->layout.toolbar.max.y));
  ui_item canvas = ui_area("canvas", ui_room());
  navigate(self, &canvas);
  if (self->dialogs.kind == DIALOG_EXPORT) { // which has the picture
    ui_end_panel();
    return;
  }
  if (self->scene.target.texture)
    ui_image(box, self->scene.target.texture, true, COLOR_WHITE);
  if (preview_is_playable(&self->model.preview)) {
    run_tools(self, &canvas);
    draw_overlays(self);
  } else {
    write_in(box, 0.5, FONT_TITLE, COLOR_DIM,
             self->model.preview.subject ? "It will play once its errors are mended" : "Drop a ship picture here");
  }
  toolbar(self);
  ui_end_panel();
}
