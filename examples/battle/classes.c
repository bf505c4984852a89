// The ships and their weapons. Both fleets build the same classes, in hulls of their own.
#include "battle/game.h"

#define ALL_ROUND BRS_PI
#define PORT (-QUARTER_TURN)
#define STARBOARD QUARTER_TURN

// clang-format off
//                             speed range damage reload spread scale turn  heavy
static const weapon blaster = {1100,  520,     4,  0.36,  0.05, 0.45,   0, false};
static const weapon flak    = { 950,  440,     4,  0.55,  0.09, 0.55,   0, false};
static const weapon cannon  = { 850,  950,    30,   2.4,  0.04,  1.3,   0, true};
static const weapon rocket  = { 520,  900,    36,    16,  0.30,  0.7, 3.4, true};
static const weapon torpedo = { 340, 1300,    55,     9,  0.35,    1, 1.7, true};

const ship_class ship_classes[RANKS] = {
    [FIGHTER] = {
        .name = "Fighter", .extent = {18, 17}, .hull = 110, .shield = 70,
        .speed = 270, .grip = 2.2, .turn_rate = 3.2, .standoff = 90, .relief = 3,
        .mount_count = 3, .mounts = {
            {&blaster, {14, -11}, 0, 0.16}, {&blaster, {14, 11}, 0, 0.16},
            {&rocket, {8, 0}, 0, 0.5}}},
    [FRIGATE] = {
        .name = "Frigate", .extent = {70, 38}, .hull = 600, .shield = 240,
        .speed = 90, .grip = 0.9, .turn_rate = 0.7, .standoff = 380, .relief = 7,
        .mount_count = 4, .mounts = {
            {&cannon, {36, 0}, 0, ALL_ROUND},
            {&flak, {-15, 0}, 0, ALL_ROUND},
            {&torpedo, {-30, -30}, PORT / 2, 0}, {&torpedo, {-30, 30}, STARBOARD / 2, 0}}},
    [CRUISER] = {
        .name = "Cruiser", .extent = {142, 88}, .hull = 1400, .shield = 500,
        .speed = 58, .grip = 0.6, .turn_rate = 0.3, .standoff = 480, .relief = 10,
        .mount_count = 9, .mounts = {
            {&cannon, {76, 0}, 0, ALL_ROUND}, {&cannon, {50, 0}, 0, ALL_ROUND}, {&cannon, {0, 0}, 0, ALL_ROUND},
            {&flak, {-40, -70}, PORT, 2}, {&flak, {-40, 70}, STARBOARD, 2},
            {&torpedo, {5, -40}, PORT, 0}, {&torpedo, {5, 40}, STARBOARD, 0},
            {&torpedo, {-20, -40}, PORT, 0}, {&torpedo, {-20, 40}, STARBOARD, 0}}},
};
// clang-format on
