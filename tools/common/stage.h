// One hull or effect alone in a world, with a playhead. It is centred on the origin, at rest, and starts at time 0.
#pragma once

#include <brisance/authoring.h>

#include "common/battle.h"

// A trail shows nothing of itself while it stands still, so it can be flown in a loop about the origin.
typedef enum stage_motion {
  STAGE_AUTO, // flies an endless effect that has "trail" or "plume" in its name
  STAGE_STILL,
  STAGE_FLYING // only effects fly
} stage_motion;

// All zero, an effect just plays. export/loop.h fills this in.
typedef struct stage_loop {
  int64_t period_us; // of one lap of a flight, and of each copy in a relay
  bool relays;       // each period the effect is stopped, and a copy takes over
  int64_t age_us;    // at which a copy starts, though with empty streams
} stage_loop;

#define STAGE_FLOWN_COPIES 32

typedef struct stage_input {
  char name[64];
  double value;
} stage_input;

typedef struct stage_def {
  const char *path; // a hull, an effect, or the name of a stock one
  const char *root; // null: that of the assets
  uint32_t seed;
  stage_motion motion;
  stage_loop loop;
  bool has_end; // for an effect's beams and lightning
  brs_vec2 end;
  stage_input inputs[BRS_MAX_INPUTS]; // each of which the effect must have
  int input_count;
  const battle *battle;                        // of a hull; may be null. Its last hit kills
  void (*dress)(void *user, brs_world *world); // may be null; adds to each fresh world, at the last hit or at time 0
  void *user;
  brs_logger logger; // may be null; warned if even the largest pools overflow
} stage_def;

// Read any field. After a change to `def`'s seed, motion or dress, or a reload of the assets, call stage_rewind.
typedef struct stage {
  stage_def def; // its strings are not kept
  brs_assets *assets;
  brs_hull *hull; // one of these two
  brs_effect *effect;
  brs_world *world; // a seek that fills a pool replaces it with a larger one
  brs_ship ship;
  brs_instance instance;
  brs_instance relieved[STAGE_FLOWN_COPIES]; // the latest copies that have been stopped
  int64_t time_us;                           // the playhead
  int pool_scale;
} stage;

// False, after naming the command that takes it, for a picture or a Particle Designer file.
bool stage_can_play(const char *path, brs_logger logger);

// The assets must outlive the stage, and their logger hears of any failure. The playhead starts before 0.
bool stage_open(stage *out, brs_assets *assets, const stage_def *def);
void stage_close(stage *self); // a zeroed one is left alone

// Before 0 there is the living ship, back to its last hit, or nothing. Going forward is one step, so the world's events
// are those since the last seek, unless it flies; going back is a reset and one step.
bool stage_seek(stage *self, int64_t time_us);

// Puts the playhead before 0, so that the next seek plays everything afresh.
void stage_rewind(stage *self);

const char *stage_title(const stage *self);
bool stage_flies(const stage *self);
bool stage_is_heavy(const stage *self);

// Until it has finished; for an endless effect, or one that only throws debris, a few seconds.
int64_t stage_duration_us(const stage *self);

// Until the fire and smoke have gone, though a hulk may smoulder on.
int64_t stage_action_us(const stage *self);

// The width of world that a picture of this shape needs, to cut nothing off but the shockwave and far-flung bits.
double stage_extent(const stage *self, int width, int height);

// Looks at the origin, and shows `extent` units across.
brs_camera stage_camera(int width, int height, double extent);
