// The window, and its input.
//
// Input is queued and handed out a press or a release to a frame, each with the place where it happened. So however
// slow the frames are, a quick click or drag lands as it was made.
#pragma once

#include <glib.h>

#include "common/gl.h"
#include "editor/ui/ui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct window {
  GLFWwindow *handle;
  int pixel_width, pixel_height;
  brs_vec2 size; // in points
  double scale;  // pixels to a point
  double fixed_scale;

  // Of this frame.
  ui_input input;
  brs_vec2 motion;
  int key, mods;          // a key that was pressed, by what is printed on it; or 0
  int pressed, released;  // a mouse button; or -1
  double last_input_time; // by glfwGetTime
  GPtrArray *dropped;     // paths, for the caller to take
  bool close_asked;

  GArray *queue;
  GLFWcursor *cursors[GLFW_VRESIZE_CURSOR - GLFW_ARROW_CURSOR + 1];
  int cursor;
  char *title;
} window;

// False after logging why. Without a display, that points to `render`. The connection lasts as long as the process, as
// a headless one does and for the same reason.
bool window_connect(brs_logger logger);

// A scale of 0 follows the display's. A size of 0 suits the screen.
bool window_open(window *out, int width, int height, double scale, brs_logger logger);
void window_close(window *self);

// Waits up to `seconds` for input, and takes one frame's worth. True if there was any, or the window needs painting.
bool window_take_input(window *self, double seconds);
bool window_next_input(window *self); // the same, of what is queued already
void window_use_up_input(window *self);
bool window_has_input(const window *self);

void window_set_title(window *self, const char *title);
void window_set_cursor(window *self, int glfw_shape);
