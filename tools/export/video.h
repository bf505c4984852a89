// Encodes frames as a GIF or an MP4, with ffmpeg as a child process. No shell is involved.
#pragma once

#include "common/atomic_file.h"
#include "common/picture.h"
#include "system/system.h"

typedef struct video {
  system_child encoder; // its process is 0 when closed
  atomic_file file;
} video;

// Each logs its failure, and then the video is closed and has left no file.
bool video_open(video *out, const char *path, int width, int height, double fps, brs_logger logger);
bool video_add(video *self, const picture *frame);
bool video_finish(video *self);

void video_abort(video *self); // a closed one is left alone
