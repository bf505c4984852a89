// Describes a flipbook in TexturePacker's JSON hash layout, with each frame's time and the cues added.
#pragma once

#include <stdio.h>

#include <brisance/world.h>

typedef struct atlas_info {
  const char *image_path;
  int columns, rows;
  int cell_width, cell_height;
  int64_t from_us; // the time of the first frame
  double frame_us;
  double units_per_pixel;
  brs_vec2 pivot; // the origin, in cells
  bool premultiplied, loops;
  brs_events events; // its cues are those of these that fall within the frames
} atlas_info;

// False if memory ran out. A failed write shows in the stream's error flag.
bool atlas_write_json(const atlas_info *atlas, FILE *stream);
