#include "editor/model/playback.h"

#include <glib.h>
#include <math.h>

#define LEAD_IN_US (400 * BRS_MILLISECOND)

bool playback_moves(const playback *self) {
  return self->playing || self->time_us < INTACT_US;
}

void playback_advance(playback *self, double elapsed_seconds) {
  if (!playback_moves(self))
    return;
  self->time_us += llround(elapsed_seconds * BRS_SECOND * self->speed);
  if (!self->playing)
    self->time_us = MIN(self->time_us, INTACT_US);
  else if (self->looping && self->time_us >= self->loop_end_us)
    playback_restart(self);
  else if (self->time_us >= self->end_us)
    playback_seek(self, self->end_us);
}

void playback_restart(playback *self) {
  self->time_us = -llround(LEAD_IN_US * self->speed);
  self->playing = true;
}

void playback_toggle(playback *self) {
  if (self->playing)
    playback_seek(self, self->time_us / BRS_MILLISECOND * BRS_MILLISECOND);
  else if (self->time_us >= self->end_us)
    playback_restart(self);
  else
    self->playing = true;
}

void playback_seek(playback *self, int64_t time_us) {
  self->time_us = time_us < 0 ? INTACT_US : MIN(time_us, self->end_us);
  self->playing = false;
}

// Steps stop at 0, so that frames count from the detonation.
void playback_step(playback *self, int64_t step_us) {
  int64_t time_us = self->time_us + step_us;
  playback_seek(self, (self->time_us < 0 && step_us > 0) || (self->time_us > 0 && time_us < 0) ? 0 : time_us);
}

double playback_ms(const playback *self) {
  return fmax(0, floor((double)self->time_us / BRS_MILLISECOND));
}
