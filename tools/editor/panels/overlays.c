// Guides that are drawn over the picture.
#include "editor/panels/panels.h"

#define GRID_STEP 32
#define MAX_OUTLINES 256
#define MAX_FRONTS 64

// The grid turns with a ship whose nose is not up, so its figures lie beyond the starts of their lines.
static void draw_grid_line(const app *self, brs_vec2 from, brs_vec2 to, int figure) {
  from = vec_round(screen_from_grid(self, from, EVENT_GRID));
  to = vec_round(screen_from_grid(self, to, EVENT_GRID));
  ui_line(from, to, fade(COLOR_WHITE, figure % (4 * GRID_STEP) == 0 ? 0.32 : 0.12), 1);
  double length = fmax(1, vec_distance(from, to));
  if (figure % (length > 160 ? 2 * GRID_STEP : 8 * GRID_STEP) == 0)
    write_in(box_around(vec_add(from, vec_scale(vec_sub(from, to), 18 / length)), 20), 0.5, FONT_SMALL, COLOR_DIM,
             frame_text("%d", figure));
}

static void draw_grid(const app *self) {
  for (int i = 0; i <= EVENT_GRID; i += GRID_STEP) {
    draw_grid_line(self, vec(i, 0), vec(i, EVENT_GRID), i);
    draw_grid_line(self, vec(0, i), vec(EVENT_GRID, i), i);
  }
}

static bool is_whole(const app *self) {
  const stage *shown = &self->model.preview.stage;
  return shown->hull && shown->time_us < brs_hull_get_info(shown->hull).breakup_us;
}

static void draw_contours(app *self, bool with_cracks, ui_color color) {
  const GArray *lines = preview_contours(&self->model.preview);
  for (unsigned i = 0; i < lines->len; i++) {
    const contour_line *line = &g_array_index(lines, contour_line, i);
    if (with_cracks || line->is_outline)
      ui_line(screen_from_grid(self, line->from, EVENT_GRID), screen_from_grid(self, line->to, EVENT_GRID), color, 1);
  }
}

// Before the breakup, the lookahead shows what it will bring.
static const brs_world *world_with_wreckage(app *self) {
  preview *shown = &self->model.preview;
  bool ahead = is_whole(self) && shown->lookahead.world &&
               stage_seek(&shown->lookahead, brs_hull_get_info(shown->stage.hull).breakup_us);
  return ahead ? shown->lookahead.world : shown->stage.world;
}

static void outline_bodies(app *self, brs_body_kind kind, ui_color color, double thickness) {
  const brs_world *world = world_with_wreckage(self);
  brs_body bodies[MAX_OUTLINES];
  int count = brs_world_find_bodies(world, NULL, kind, bodies, MAX_OUTLINES);
  for (int i = 0; i < MIN(count, MAX_OUTLINES); i++) {
    brs_body_info body;
    brs_vec2 points[BRS_MAX_OUTLINE];
    int corners = brs_body_get_info(world, bodies[i], &body) ? brs_body_get_outline(world, bodies[i], points) : 0;
    for (int k = 0; k < corners; k++) {
      brs_vec2 turned = brs_launch(atan2(points[k].y, points[k].x) + body.pose.angle, hypot(points[k].x, points[k].y));
      points[k] = screen_from_world(self, vec_add(body.pose.position, turned));
    }
    ui_polygon(points, corners, color, thickness);
  }
}

static void draw_reach(const app *self) {
  const preview *shown = &self->model.preview;
  double zoom = viewport_points_per_unit(self);
  for (unsigned i = 0; i < shown->moments->len; i++) {
    const brs_event *blast = &g_array_index(shown->moments, brs_event, i);
    if (blast->kind == BRS_EVENT_BLAST)
      ui_ring(screen_from_world(self, blast->position), blast->radius * zoom, fade(COLOR_BLUE, 0.55), 1);
  }
  brs_blast_info fronts[MAX_FRONTS];
  int count = brs_world_get_blasts(shown->stage.world, fronts, MAX_FRONTS);
  for (int i = 0; i < MIN(count, MAX_FRONTS); i++)
    ui_ring(screen_from_world(self, fronts[i].position), fronts[i].radius * zoom, COLOR_BLUE, 2);
}

void draw_overlays(app *self) {
  if (self->overlays[OVERLAY_GRID] && self->model.preview.stage.hull)
    draw_grid(self);
  if (self->overlays[OVERLAY_SHARDS] && is_whole(self))
    draw_contours(self, true, COLOR_WARNING);
  else if (self->overlays[OVERLAY_SHARDS])
    outline_bodies(self, BRS_SHARD, fade(COLOR_WARNING, 0.7), 1);
  if (self->overlays[OVERLAY_HULK])
    outline_bodies(self, BRS_HULK, COLOR_GREEN, 1.5);
  if (self->overlays[OVERLAY_REACH])
    draw_reach(self);
}

void draw_silhouette(app *self) {
  if (!is_whole(self))
    draw_contours(self, false, fade(COLOR_BLUE, 0.6));
}
