// The playhead. Before 0 there is the living ship, which even in a pause runs on to INTACT_US.
#pragma once

#include <brisance/base.h>

#define INTACT_US (-BRS_MILLISECOND)
#define FRAME_US 16667

typedef struct playback {
  int64_t time_us;
  int64_t loop_end_us, end_us;
  double speed;
  bool playing, looping;
} playback;

bool playback_moves(const playback *self);
void playback_advance(playback *self, double elapsed_seconds);
void playback_restart(playback *self); // after a glimpse of the intact ship
void playback_toggle(playback *self);

// Both pause.
void playback_seek(playback *self, int64_t time_us);
void playback_step(playback *self, int64_t step_us);

// In whole milliseconds from 0 up, as a script has them.
double playback_ms(const playback *self);
