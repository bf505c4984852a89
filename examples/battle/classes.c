// The ships and their weapons. The Navy trusts in cannon, and the Lumen in lightning.
#include "battle/game.h"

#define ALL_ROUND BRS_PI
#define PORT (-QUARTER_TURN)
#define STARBOARD QUARTER_TURN

// clang-format off
//                             kind   speed range damage reload spread scale turn burn  heavy
static const weapon blaster = {BOLT,    1100,  520,    4,  0.36,  0.05, 0.45,   0,   0, false};
static const weapon flak    = {BOLT,     950,  440,    4,  0.55,  0.09, 0.55,   0,   0, false};
static const weapon cannon  = {BOLT,     850,  950,   30,   2.4,  0.02,  1.3,   0,   0, true};
static const weapon rocket  = {MISSILE,  520,  900,   36,    16,  0.30,  0.7, 3.4,   0, true};
static const weapon torpedo = {MISSILE,  340, 1300,   55,    11,  0.35,    1, 1.7,   0, true};
static const weapon laser   = {BEAM,       0,  760,   55,   5.5,     0, 0.75,   0, 1.5, true};
static const weapon arc     = {ARC,        0,  700,  120,   3.6,     0,  0.8,   0, 0.5, true};

#define FIGHTER_CLASS { \
    .name = "Fighter", .radius = 18, .hull = 110, .shield = 70, \
    .speed = 270, .grip = 2.2, .turn_rate = 3.2, .standoff = 90, .relief = 3, \
    .mounts = {{&blaster, {14, -11}, 0, 0.16, 0}, {&blaster, {14, 11}, 0, 0.16, 0}, {&rocket, {8, 0}, 0, 0.5, 0}}}
#define FRIGATE_CLASS \
    .name = "Frigate", .radius = 70, .hull = 700, .shield = 200, \
    .speed = 80, .grip = 0.9, .turn_rate = 0.7, .standoff = 270, .relief = 9
#define CRUISER_CLASS \
    .name = "Cruiser", .radius = 142, .hull = 2200, .shield = 400, \
    .speed = 52, .grip = 0.6, .turn_rate = 0.3, .standoff = 300, .relief = 12
#define FRIGATE_RACKS \
    {&flak, {-15, 0}, 0, ALL_ROUND, 0}, \
    {&torpedo, {-30, -30}, PORT / 2, 0, 0}, {&torpedo, {-30, 30}, STARBOARD / 2, 0, 0}
#define CRUISER_RACKS \
    {&flak, {-40, -30}, PORT, 2, 0}, {&flak, {-40, 30}, STARBOARD, 2, 0}, \
    {&torpedo, {5, -40}, PORT, 0, 0}, {&torpedo, {5, 40}, STARBOARD, 0, 0}, \
    {&torpedo, {-20, -40}, PORT, 0, 0}, {&torpedo, {-20, 40}, STARBOARD, 0, 0}

const ship_class ship_classes[FLEETS][RANKS] = {
    [NAVY][FIGHTER] = FIGHTER_CLASS,
    [NAVY][FRIGATE] = {FRIGATE_CLASS, .mounts = {{&laser, {31, 0}, 0, ALL_ROUND, 0.85}, FRIGATE_RACKS}},
    [NAVY][CRUISER] = {CRUISER_CLASS, .mounts = {
        {&cannon, {75, 0}, 0, ALL_ROUND, 0.9}, {&cannon, {50.5, 0}, 0, ALL_ROUND, 1.05},
        {&cannon, {-1, 0}, 0, ALL_ROUND, 1.05},
        {&laser, {-66, -63}, 0, ALL_ROUND, 0.95}, {&laser, {-66, 63}, 0, ALL_ROUND, 0.95}, CRUISER_RACKS}},
    [LUMEN][FIGHTER] = FIGHTER_CLASS,
    [LUMEN][FRIGATE] = {FRIGATE_CLASS, .mounts = {{&arc, {36, 0}, 0, ALL_ROUND, 0.85}, FRIGATE_RACKS}},
    [LUMEN][CRUISER] = {CRUISER_CLASS, .mounts = {
        {&laser, {70, -15}, 0, ALL_ROUND, 1}, {&laser, {70, 15}, 0, ALL_ROUND, 1},
        {&cannon, {18, 0}, 0, ALL_ROUND, 1.1},
        {&arc, {-36, -79}, 0, ALL_ROUND, 1.2}, {&arc, {-36, 79}, 0, ALL_ROUND, 1.2}, CRUISER_RACKS}},
};
// clang-format on
