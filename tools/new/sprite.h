// A ship's picture as it came, made ready for a script.
#pragma once

#include "common/picture.h"
#include "new/new.h"

typedef struct ship_sprite {
  picture frame;  // the ship alone, nose up
  brs_bytes copy; // if there is one, a PNG for the script to name in place of the user's file
  char *copy_name;
  brs_rect region; // empty for the whole picture
  brs_nose nose;
  int frame_count;
  uint32_t backdrop;
  bool is_keyed, is_card, has_paint, is_pixel_art;
} ship_sprite;

// False after logging why. Free it either way.
bool sprite_read(ship_sprite *out, const new_def *def, brs_bytes file);
void sprite_free(ship_sprite *self);

// The lines that it needs in each of these sections.
void sprite_write_config(const ship_sprite *self, FILE *out);
void sprite_write_wreckage(const ship_sprite *self, FILE *out);

// Says what was found and done. `path` is the picture that the script names.
void sprite_report(const ship_sprite *self, const new_def *def, const char *path);
