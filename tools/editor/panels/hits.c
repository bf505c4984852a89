// The Hits tab, and its tools on the picture: shoot the living ship, sweep a beam over it, and mount parts.
#include "editor/model/hits.h"

#include "common/path.h"
#include "editor/actions.h"
#include "editor/panels/panels.h"

#define BEAM_WIDTH 0.5     // of the radius
#define BEAM_STRENGTH 0.25 // of a shot's, for each stretch of a sweep
#define BEAM_STRETCH 8.0   // on the grid
#define MAX_RADIUS 1000.0
#define MAX_STRENGTH 8.0

// ---- On the picture

static void land(app *self, brs_hit hit, double strength) {
  hit.strength = strength;
  if (!hits_add(&self->model, hit))
    app_notify(self, "The preview holds %d hits. Repair the ship to go on.", BATTLE_MAX_HITS);
}

static void shoot(app *self, const ui_item *canvas, brs_vec2 grid) {
  const hit_tool *tool = &self->hit_tool;
  double radius = tool->radius * viewport_points_per_unit(self);
  if (canvas->hovered && self->drag.kind == DRAG_NONE)
    ui_ring(self->window.input.mouse, radius, fade(COLOR_WHITE, 0.7), 1);
  if (canvas->pressed) {
    drag_start(self, DRAG_SHOT, NULL);
    self->hit_tool.swept = grid;
  }
  if (drag_clicks(self, DRAG_SHOT))
    land(self, brs_make_hit(grid, vec(0, 0), tool->radius), tool->strength);
  if (self->drag.kind == DRAG_SHOT && self->drag.moved && vec_distance(tool->swept, grid) >= BEAM_STRETCH) {
    land(self, brs_make_burn(tool->swept, grid, BEAM_WIDTH * tool->radius), BEAM_STRENGTH * tool->strength);
    self->hit_tool.swept = grid;
  }
}

static void mount_part(app *self, const ui_item *canvas, brs_vec2 grid) {
  const window *win = &self->window;
  if (canvas->pressed && hits_mount_part(&self->model, self->hit_tool.part, grid, self->hit_tool.scale))
    drag_start(self, DRAG_AIM, NULL);
  else if (canvas->pressed)
    app_notify(self, "The preview holds %d parts.", BATTLE_MAX_PARTS);
  brs_vec2 aim = vec_sub(win->input.mouse, self->drag.from);
  if (drag_edits(self, DRAG_AIM))
    hits_aim_last_part(&self->model, atan2(aim.y, aim.x) + BRS_PI / 2); // its barrels point up
}

void hit_tools(app *self, const ui_item *canvas) {
  brs_vec2 grid = grid_from_screen(self, self->window.input.mouse, EVENT_GRID);
  draw_silhouette(self);
  if (canvas->hovered)
    self->cursor = GLFW_CROSSHAIR_CURSOR;
  (self->hit_tool.mounts ? mount_part : shoot)(self, canvas, grid);
}

// ---- The tab

static void repair_button(app *self, double width) {
  if (button(.icon = ICON_REPAIR, .label = "Repair", .width = width,
             .disabled = self->model.preview.battle.hit_count == 0))
    hits_repair(&self->model);
}

void recall_hits(app *self) {
  if (self->model.preview.battle.hit_count == 0)
    return;
  hint("The ship has been shot, so its death starts from the last hit.");
  repair_button(self, ui_room().x);
}

static void shot_rows(app *self) {
  hit_tool *tool = &self->hit_tool;
  hint("Click the ship to shoot it. Drag over it to sweep a beam. The death starts from the last hit.");
  form_label("Radius", COLOR_DIM);
  number_field("radius", &tool->radius, .min = 0.5, .max = MAX_RADIUS, .unit = "units");
  if (form_label("Strength", COLOR_DIM).hovered)
    tooltip("Strength", "Plating gives way when about 2 has fallen on one place, and the decks at about 6.");
  number_field("strength", &tool->strength, .max = MAX_STRENGTH);
  repair_button(self, share_of_row(2));
  ui_same_line(GAP);
  if (button(.icon = ICON_PLAY, .label = "Kill it", .width = ui_room().x))
    action_run(self, ACTION_RESTART);
  heading("Kept in the file");
  wreckage_key(self, "breach", "hull_breach");
  wreckage_key(self, "breach_time", NULL);
  breakup_key(self, "style");
  hint("With tear, the ship comes apart where the damage is worst.");
}

static void choose_part(app *self) {
  const GArray *catalog = self->model.catalog;
  const char *chosen = self->hit_tool.part;
  if (!begin_dropdown("part", ui_room().x, frame_text("%.*s", path_stem_length(chosen), path_name(chosen))))
    return;
  for (unsigned i = 0; i < catalog->len; i++) {
    const catalog_entry *entry = &g_array_index(catalog, catalog_entry, i);
    if (entry->kind == BRS_ASSET_HULL && (!entry->stock || g_str_has_suffix(entry->name, "turret")) &&
        dropdown_row((row_def){
            .label = entry->name, .note = entry->stock ? NULL : "yours", .selected = g_str_equal(entry->path, chosen)}))
      self->hit_tool.part = g_intern_string(entry->path);
  }
  ui_end_popup();
}

static void part_rows(app *self) {
  hint("Click the ship to mount a turret, or any hull of yours, and drag to aim it. Three hits shoot one off. At the "
       "death, the rest fly or stay on the wreck.");
  form_label("Part", COLOR_DIM);
  choose_part(self);
  form_label("Scale", COLOR_DIM);
  number_field("scale", &self->hit_tool.scale, .min = 0.05, .max = 20);
  if (button(.icon = ICON_DELETE, .label = "Remove the parts", .width = ui_room().x,
             .disabled = self->model.preview.battle.part_count == 0))
    hits_remove_parts(&self->model);
}

void inspect_hits(app *self) {
  static const char *const tools[] = {"Shoot", "Mount parts"};
  ui_text(FONT_TITLE, COLOR_TEXT, "Hits");
  hint("Try what a game does to the living ship. An export shows it, and the file does not keep it.");
  segments(&self->hit_tool.mounts, tools, G_N_ELEMENTS(tools));
  (self->hit_tool.mounts ? part_rows : shot_rows)(self);
}
