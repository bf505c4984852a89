// The window's panels, each in a file of its own, and what they take from each other.
#pragma once

#include "editor/app.h"

#define SLOWEST_SPEED (1.0 / 32)
#define FASTEST_SPEED 2.0

void menu_bar(app *self);
void status_bar(app *self);
void panel_edges(app *self);
void transport_panel(app *self);
void time_slider(app *self, double width, double end_ms);

// ---- The library, and its tiles

void browser_panel(app *self);

typedef struct tile_grid {
  int columns, count;
  double width;
} tile_grid;

typedef struct tile_def {
  const char *label;
  const catalog_entry *script; // it shows one of these three
  const char *picture, *icon;
  bool selected, edited;
} tile_def;

tile_grid tiles_start(void); // across the room that there is
ui_item tile(app *self, tile_grid *grid, tile_def def);
brs_box draw_thumbnail(brs_box box, const thumbnail *small); // returns the part that it covers

// ---- The timeline

void timeline_panel(app *self);
void timeline_fit(app *self);
void timeline_zoom(app *self, double about_ms, double factor);
void timeline_rename(app *self, const lane *row);
ui_color lane_color(const lane *row);

const brs_key *curve_in_view(const app *self); // null while the timeline shows
void curve_panel(app *self);

// ---- The viewport

void viewport_panel(app *self);
brs_camera viewport_camera(const app *self);
void viewport_fit(app *self, bool whole_explosion);
void viewport_zoom(app *self, brs_vec2 about, double factor);

// Between the screen and the world, or a grid of that size over the hull that is shown.
double viewport_points_per_unit(const app *self);
brs_vec2 screen_from_world(const app *self, brs_vec2 point);
brs_vec2 world_from_screen(const app *self, brs_vec2 point);
brs_vec2 screen_from_grid(const app *self, brs_vec2 grid, double size);
brs_vec2 grid_from_screen(const app *self, brs_vec2 point, double size);
brs_box screen_box_from_grid(const app *self, brs_box grid, double size);
bool mouse_is_on_hull(const app *self);

void draw_overlays(app *self);
void draw_silhouette(app *self); // once the ship has broken up, where it was

// Each draws on the viewport's `canvas`, and takes its mouse. They need a hull that is shown.
void event_markers(app *self, const ui_item *canvas);
void cut_handles(app *self, const ui_item *canvas);
void hit_tools(app *self, const ui_item *canvas);
void part_handles(app *self, const ui_item *canvas);
void section_handles(app *editor, const ui_item *canvas); // this one needs an effect

// ---- The inspector

void inspector_panel(app *self);
void problems_panel(app *self, brs_box *room); // takes what it needs from the bottom
void inspect_events(app *self);
void inspect_ship(app *self);
void inspect_cuts(app *self);
void inspect_hits(app *self);
void recall_hits(app *self); // if there are any, for another tab
void inspect_parts(app *self);
void inspect_effect(app *self);
void table_rows(app *self, brs_section table, ini_section place); // of the effect

void input_sliders(app *self);
void inspect_inputs(app *self);
void follow_button(app *self, const section *step, const GPtrArray *keys);

void breakup_key(app *self, const char *name); // as the hull overrides it
void wreckage_key(app *self, const char *name, const char *fallback);
const char *pick_from_list(app *self, const char *noun); // the mode's; returns the first that is selected, or null
