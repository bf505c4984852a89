// Each style follows the stock hulls of one fleet: the navy, the lumen and the brood.
#include "new/styles.h"

#define BREAKUP "The hull breaks into shards and a hulk."
#define CLIMAX "The climax: its shockwave throws the debris that is already there."

#define BLUE_HEAT "ramp = 0:3828e0, 0.3:3c78ff, 0.6:68b4ff, 1:d4f0ff\n"
#define GREEN_HEAT "heat = 0.55\nramp = 0:18804c, 0.3:50c028, 0.6:a4e430, 1:f4ffb0\n"
#define LIGHT_HULK "hulk_pieces = 2\nhulk_speed = 10..22\nhulk_spin = 30..110\nhulk_mass = 30\nsmoulder = 4000\n"

// clang-format off
static const event_run fire[] = {
    {"The build-up: a hit, then blasts that run along the hull.", "EXP_FRIGATE", ALONG_HULL, 0, 0, 1, 0, 1},
    {NULL, "EXP_DESTRUCTION_PLACED", ALONG_HULL, 40, 330, 6, 0, 1},
    {NULL, "EXP_FRIGATEBREAKUP", ALONG_HULL, 370, 370, 1, 0, 1},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 380, 380, 1, 0, 1},
    {NULL, "EXP_CRUISERDEBRIS", AT_CORE, 440, 440, 1, 0, 1},
    {NULL, "EXP_DESTRUCTION_PLACED", ALONG_HULL, 450, 540, 3, 0, 1},
    {CLIMAX, "EXP_FRIGATEBREAKUP", AT_CORE, 570, 570, 1, 0, 1},
    {NULL, "EXP_PLUMES", AT_CORE, 570, 570, 1, 0, 1},
    {NULL, "EXP_BLASTGLARE", AT_CORE, 570, 570, 1, 0, 1},
    {"The aftermath.", "EXP_ANGLED_DEBRIS", AT_CORE, 570, 570, 1, 500, 1},
    {0},
};

static const event_run fire_fighter[] = {
    {"The build-up: three quick hits.", "EXP_DESTRUCTION_PLACED", ALONG_HULL, 0, 120, 3, 0, 2},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 140, 140, 1, 0, 1},
    {NULL, "EXP_FIGHTERDEBRIS", AT_CORE, 140, 140, 1, 0, 1},
    {CLIMAX, "EXP_FIGHTER", AT_CORE, 140, 140, 1, 0, 1},
    {0},
};

static const event_run reactor[] = {
    {"The build-up: conduits fail along the hull.", "plasma_arcs", ALONG_HULL, 0, 330, 4, 0, 1},
    {"The reactor draws breath for 700 ms.", "reactor_implosion", AT_CORE, 360, 360, 1, 0, 1},
    {NULL, "plasma_arcs", ALONG_HULL, 360, 560, 4, 60, 0.7},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 360, 360, 1, 680, 1},
    {NULL, "crystal_debris", AT_CORE, 360, 360, 1, 680, 1},
    {CLIMAX, "reactor_nova", AT_CORE, 360, 360, 1, 710, 1},
    {0},
};

static const event_run reactor_fighter[] = {
    {"The build-up: conduits fail.", "plasma_arcs", ALONG_HULL, 0, 130, 3, 0, 2},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 180, 180, 1, 0, 1},
    {NULL, "crystal_debris", AT_CORE, 180, 180, 1, 0, 1},
    {CLIMAX, "plasma_pop", AT_CORE, 180, 180, 1, 0, 1},
    {0},
};

static const event_run organic[] = {
    {"The build-up: blisters swell and burst along the body.", "spore_blister", ALONG_HULL, 0, 480, 6, 0, 1},
    {NULL, "spore_blister", ALONG_HULL, 520, 520, 1, 0, 1.4},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 520, 520, 1, 340, 1},
    {NULL, "chitin_debris", AT_CORE, 520, 520, 1, 340, 1},
    {CLIMAX, "spore_burst", AT_CORE, 520, 520, 1, 380, 1},
    {"The aftermath.", "spore_blister", ALONG_HULL, 520, 520, 1, 480, 1.5},
    {0},
};

static const event_run organic_fighter[] = {
    {"The build-up: blisters swell for 150 ms, and burst.", "spore_blister", ALONG_HULL, 0, 90, 3, 0, 3.2},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 60, 60, 1, 150, 1},
    {NULL, "chitin_debris", AT_CORE, 60, 60, 1, 150, 1},
    {CLIMAX, "spore_burst", AT_CORE, 60, 60, 1, 170, 1},
    {0},
};

static const style styles[NEW_STYLE_COUNT] = {
    [NEW_FIRE] = {"fire", "SHIP_EMMITER_THIN", "SHIP_EMMITER_LARGE", true,
        {fire, ""},
        {fire_fighter, "shards = 12\nshard_speed = 200..800\nshard_life = 700..1500\n" LIGHT_HULK}},
    [NEW_REACTOR] = {"reactor", "SHIP_EMMITER_THIN", "plasma_leak", true,
        {reactor, "shards = 90\nshard_life = 1100..2600\ncrack_time = 620\n" BLUE_HEAT},
        {reactor_fighter, "shards = 14\nshard_speed = 300..1000\nshard_life = 600..1300\n" LIGHT_HULK BLUE_HEAT}},
    [NEW_ORGANIC] = {"organic", "spore_leak", "spore_leak", false,
        {organic, "shards = 44\nshard_speed = 30..190\nshard_life = 1800..3800\ncrack_time = 380\n" GREEN_HEAT},
        {organic_fighter, "shards = 10\nshard_speed = 160..620\nshard_life = 800..1600\n" LIGHT_HULK GREEN_HEAT}},
};
// clang-format on

const style *style_of(new_style choice) {
  return &styles[choice];
}

const char *new_style_name(new_style choice) {
  return styles[choice].name;
}
