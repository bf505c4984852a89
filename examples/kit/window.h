// A window with an OpenGL 3.3 context, and a frame's worth of input.
#pragma once

#include "kit/studio.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// Mouse buttons and keys share the arrays: GLFW's numbers for them do not overlap.
#define LEFT_BUTTON GLFW_MOUSE_BUTTON_LEFT
#define RIGHT_BUTTON GLFW_MOUSE_BUTTON_RIGHT

typedef struct input {
  int width, height; // of the framebuffer, whose pixels these all count
  double seconds;    // since the last frame
  brs_vec2 pointer;
  brs_vec2 press; // where a button last went down
  brs_vec2 drag;  // how far the pointer has moved in this frame with the left button down
  double wheel;
  bool down[GLFW_KEY_LAST + 1];   // now, or for a moment within this frame
  int pressed[GLFW_KEY_LAST + 1]; // how often it went down in this frame
} input;

// Takes a frame's input, moves the game on, and draws it.
typedef void (*frame_function)(void *game, const input *now, studio *tools);

// Runs until the window is closed or Escape is pressed. False, after logging why, if it could not start.
bool window_run(const char *title, int width, int height, const brs_assets *assets, frame_function frame, void *game);

// 1, 0 or -1.
static inline int input_axis(const input *now, int positive_key, int negative_key) {
  return now->down[positive_key] - now->down[negative_key];
}

// The way that W, A, S and D or the arrows point, with y down.
static inline brs_vec2 key_direction(const input *now) {
  return vec(clamp(input_axis(now, GLFW_KEY_D, GLFW_KEY_A) + input_axis(now, GLFW_KEY_RIGHT, GLFW_KEY_LEFT), -1, 1),
             clamp(input_axis(now, GLFW_KEY_S, GLFW_KEY_W) + input_axis(now, GLFW_KEY_DOWN, GLFW_KEY_UP), -1, 1));
}
