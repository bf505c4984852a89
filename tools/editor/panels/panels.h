// The window's panels, each in a file of its own, and what they take from each other.
#pragma once

#include "editor/app.h"

#define SLOWEST_SPEED (1.0 / 32)
#define FASTEST_SPEED 2.0

void menu_bar(app *self);
void status_bar(app *self);
void browser_panel(app *self);
void transport_panel(app *self);

// ---- The timeline

void timeline_panel(app *self);
void timeline_fit(app *self);
void timeline_zoom(app *self, double about_ms, double factor);
ui_color lane_color(const lane *row);

// ---- The viewport

void viewport_panel(app *self);
brs_camera viewport_camera(const app *self);
void viewport_fit(app *self, bool whole_explosion);
void viewport_zoom(app *self, brs_vec2 about, double factor);

// Between the screen and the world, or a grid of that size over the hull that is shown.
double viewport_points_per_unit(const app *self);
brs_vec2 screen_from_world(const app *self, brs_vec2 point);
brs_vec2 screen_from_grid(const app *self, brs_vec2 grid, double size);
brs_vec2 grid_from_screen(const app *self, brs_vec2 point, double size);
brs_box screen_box_from_grid(const app *self, brs_box grid, double size);
bool mouse_is_on_hull(const app *self);

void draw_overlays(app *self);
void draw_silhouette(app *self); // once the ship has broken up, where it was
void draw_problems(app *self);

// Each draws on the viewport's `canvas`, and takes its mouse. They need a hull that is shown.
void event_markers(app *self, const ui_item *canvas);
void part_handles(app *self, const ui_item *canvas);

// ---- The inspector

void inspector_panel(app *self);
void inspect_events(app *self);
void inspect_ship(app *self);
void inspect_parts(app *self);
void inspect_effect(app *self);
