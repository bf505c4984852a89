#include "export/video.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/path.h"
#include "common/report.h"

#define MAX_GIF_FPS 50 // browsers slow down a GIF whose frames are shorter than 20 ms

// Ordered dither stays still where the picture does, which keeps a GIF small.
#define GIF_FILTER "split[a][b];[a]palettegen=reserve_transparent=1[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"

// 4:2:0 needs even sides, and players take HD video to be BT.709. The tags go on the frames, since newer
// ffmpeg lets those override the encoder's options.
static char mp4_filter[] = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,"
                           "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

// Returns an errno value.
static int start_encoder(video *self, bool is_gif, int width, int height, double fps) {
  char *size = format_text("%dx%d", width, height), *rate = format_text("%ld/1000", (long)(fps * 1000 + 0.5));
  // "file:" keeps a name from being read as an option or a protocol. Without -xerror, a failed last write exits with 0.
  char *output = format_text("file:%s", self->file.temporary ? self->file.temporary : self->file.path);
  // clang-format off
#define FROM_INPUT "ffmpeg", "-loglevel", "error", "-xerror", "-y", "-f", "rawvideo", "-pixel_format", "rgba", \
                   "-video_size", size, "-framerate", rate, "-i", "pipe:0"
  char *gif[] = {FROM_INPUT, "-vf", GIF_FILTER, "-f", "gif", output, NULL};
  char *mp4[] = {FROM_INPUT, "-vf", mp4_filter, "-c:v", "libx264", "-crf", "17", "-movflags", "+faststart",
                 "-f", "mp4", output, NULL};
  // clang-format on
  int error = system_spawn(&self->encoder, is_gif ? gif : mp4);
  free(size);
  free(rate);
  free(output);
  return error;
}

bool video_open(video *out, const char *path, int width, int height, double fps, brs_logger logger) {
  *out = (video){0};
  bool is_gif = path_has_extension(path, ".gif");
  if (is_gif && fps > MAX_GIF_FPS)
    report_warning(logger, path, "browsers slow down a GIF of more than %d frames a second", MAX_GIF_FPS);
  if (!atomic_open(&out->file, path, logger))
    return false;

  int error = start_encoder(out, is_gif, width, height, fps);
  if (!error)
    return true;
  video_abort(out);
  if (error == ENOENT)
    return report_error(logger, path, "a GIF or an MP4 needs ffmpeg on the PATH: install it, or write PNG frames");
  return report_error(logger, path, "cannot start ffmpeg: %s", strerror(error));
}

static bool fail(video *self) {
  char first_line[512] = "";
  rewind(self->encoder.complaints);
  bool complained = fgets(first_line, sizeof first_line, self->encoder.complaints) != NULL;
  first_line[strcspn(first_line, "\r\n")] = '\0';
  report_error(self->file.logger, self->file.path, "ffmpeg failed: %s", complained ? first_line : "it gave no reason");
  video_abort(self);
  return false;
}

bool video_add(video *self, const picture *frame) {
  if (system_send(&self->encoder, frame->rgba, 4 * (size_t)frame->width * (size_t)frame->height))
    return true;
  system_wait(&self->encoder, false);
  return fail(self);
}

bool video_finish(video *self) {
  if (!system_wait(&self->encoder, false))
    return fail(self);
  bool committed = atomic_commit(&self->file);
  video_abort(self);
  return committed;
}

void video_abort(video *self) {
  if (self->encoder.process)
    system_wait(&self->encoder, true);
  if (self->encoder.complaints)
    fclose(self->encoder.complaints);
  atomic_abort(&self->file);
  *self = (video){0};
}
