// Where the player looks: a camera that pans, zooms, and shakes on the world's cues. No OpenGL.
//
// The overlay is the screen measured for menus: OVERLAY_HEIGHT units high at any resolution, from its top left corner.
#pragma once

#include <brisance/render.h>

#define OVERLAY_HEIGHT 720.0

typedef struct lens {
  brs_vec2 center;
  double zoom;       // overlay units to a world unit
  double shake;      // from 0 to 1
  double shake_fade; // how much of it goes in a second
  double clock;
} lens;

// Takes the `shake` cues from the world's last step. Call it after each advance.
void lens_listen(lens *self, const brs_world *world);
void lens_settle(lens *self, double seconds);

brs_camera lens_camera(const lens *self, int width, int height);
brs_camera overlay_camera(int width, int height);
double overlay_width(const brs_camera *camera); // of any camera's viewport

// Pixels count from the viewport's top left corner, and the world has y down.
brs_vec2 pixel_of(const brs_camera *camera, brs_vec2 point);
brs_vec2 point_at(const brs_camera *camera, brs_vec2 pixel);
