// Turns the mouse and the keys into orders, camera moves and the pace of time.
#pragma once

#include "battle/battle.h"
#include "kit/window.h"

typedef struct controls {
  int slowing; // time runs at 1 / 2^slowing
  bool is_paused;
  bool hides_help;
} controls;

void controls_read(controls *self, battle *scene, const input *now);
double controls_time_rate(const controls *self);
void controls_draw_help(const controls *self, const battle *scene, canvas *on);
