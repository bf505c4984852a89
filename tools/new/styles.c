// Each style follows the stock hulls of one fleet: the navy, the lumen and the brood.
#include "new/styles.h"

#define BREAKUP "The hull breaks into shards and a hulk."
#define TEAR "After a lull, the hull tears into slabs."
#define CLIMAX "The climax: its shockwave throws the debris that is already there."
#define AFTERMATH "The aftermath."

#define BLUE "0:3828e0, 0.3:3c78ff, 0.6:68b4ff, 1:d4f0ff"
#define GREEN "0:18804c, 0.3:50c028, 0.6:a4e430, 1:f4ffb0"
#define LIGHT_HULK "hulk_pieces = 2\nhulk_speed = 10..22\nhulk_spin = 30..110\nhulk_mass = 30\nsmoulder = 4000\n"

// clang-format off
static const event_run fire[] = {
    {"The build-up: a hit, then blasts that run along the hull.", "EXP_FRIGATE", ALONG_HULL, 0, 0, 1, 0, 0.9, NULL},
    {NULL, "EXP_DESTRUCTION_PLACED", ALONG_HULL, 150, 1650, 8, 0, 1, NULL},
    {NULL, "hull_vent", ON_TEAR, 850, 1850, 5, 0, 1.3, NULL},
    {NULL, "EXP_FRIGATEBREAKUP", ALONG_HULL, 1750, 1750, 1, 0, 0.8, NULL},
    {TEAR, "hull_tear", AT_CORE, 2500, 2500, 1, 0, 1, NULL},
    {NULL, "EXP_CRUISERDEBRIS", AT_CORE, 2500, 2500, 1, 0, 0.8, NULL},
    {CLIMAX, "EXP_BLASTGLARE", AT_CORE, 2500, 2500, 1, 50, 0.9, "firestorm"},
    {NULL, "EXP_PLUMES", AT_CORE, 2500, 2500, 1, 70, 0.7, NULL},
    {NULL, "burning_chunks", AT_CORE, 2500, 2500, 1, 90, 1, NULL},
    {AFTERMATH, "EXP_ANGLED_DEBRIS", AT_CORE, 2500, 2500, 1, 500, 1, NULL},
    {NULL, "EXP_DESTRUCTION_PLACED", ON_TEAR, 3000, 5800, 5, 700, 1.2, NULL},
    {0},
};

static const event_run fire_fighter[] = {
    {"The build-up: three quick hits.", "EXP_DESTRUCTION_PLACED", ALONG_HULL, 0, 120, 3, 0, 2, NULL},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 140, 140, 1, 0, 1, NULL},
    {NULL, "EXP_FIGHTERDEBRIS", AT_CORE, 140, 140, 1, 0, 1, NULL},
    {CLIMAX, "EXP_FIGHTER", AT_CORE, 140, 140, 1, 0, 1, NULL},
    {0},
};

static const event_run reactor[] = {
    {"The build-up: conduits fail along the hull.", "plasma_arcs", ALONG_HULL, 0, 1500, 9, 0, 1.2, NULL},
    {NULL, "hull_vent", ON_TEAR, 800, 1600, 4, 0, 1.3, NULL},
    {"The reactor draws breath for 700 ms.", "reactor_implosion", AT_CORE, 1800, 1800, 1, 0, 1, NULL},
    {TEAR, "hull_tear", AT_CORE, 1800, 1800, 1, 680, 1, NULL},
    {NULL, "crystal_debris", AT_CORE, 1800, 1800, 1, 680, 0.8, NULL},
    {CLIMAX, "reactor_nova", AT_CORE, 1800, 1800, 1, 710, 1, NULL},
    {NULL, "burning_chunks", AT_CORE, 1800, 1800, 1, 740, 1, NULL},
    {AFTERMATH, "plasma_arcs", ON_TEAR, 2300, 5000, 6, 1300, 1.4, NULL},
    {0},
};

static const event_run reactor_fighter[] = {
    {"The build-up: conduits fail.", "plasma_arcs", ALONG_HULL, 0, 130, 3, 0, 2, NULL},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 180, 180, 1, 0, 1, NULL},
    {NULL, "crystal_debris", AT_CORE, 180, 180, 1, 0, 1, NULL},
    {CLIMAX, "plasma_pop", AT_CORE, 180, 180, 1, 0, 1, NULL},
    {0},
};

static const event_run organic[] = {
    {"The build-up: blisters swell and burst along the body.", "spore_blister", ALONG_HULL, 0, 1500, 9, 0, 1, NULL},
    {NULL, "hull_vent", ON_TEAR, 800, 1700, 4, 0, 1.1, NULL},
    {TEAR, "hull_tear", AT_CORE, 2400, 2400, 1, 150, 1, NULL},
    {NULL, "chitin_debris", AT_CORE, 2400, 2400, 1, 150, 0.8, NULL},
    {CLIMAX, "spore_burst", AT_CORE, 2400, 2400, 1, 190, 1, NULL},
    {NULL, "burning_chunks", AT_CORE, 2400, 2400, 1, 220, 1, NULL},
    {AFTERMATH, "spore_blister", ON_TEAR, 2900, 5500, 5, 800, 1.4, NULL},
    {0},
};

static const event_run organic_fighter[] = {
    {"The build-up: blisters swell for 150 ms, and burst.", "spore_blister", ALONG_HULL, 0, 90, 3, 0, 3.2, NULL},
    {BREAKUP, "EXP_STARTBREAKUP", AT_CORE, 60, 60, 1, 150, 1, NULL},
    {NULL, "chitin_debris", AT_CORE, 60, 60, 1, 150, 1, NULL},
    {CLIMAX, "spore_burst", AT_CORE, 60, 60, 1, 170, 1, NULL},
    {0},
};

static const style styles[NEW_STYLE_COUNT] = {
    [NEW_FIRE] = {"fire", "SHIP_EMMITER_THIN", "SHIP_EMMITER_LARGE", true, NULL,
        {fire, ""},
        {fire_fighter, "shards = 12\nshard_speed = 200..800\nshard_life = 700..1500\n" LIGHT_HULK}},
    [NEW_REACTOR] = {"reactor", "SHIP_EMMITER_THIN", "plasma_leak", true, BLUE,
        {reactor, "shards = 90\nshard_life = 1100..2600\n"},
        {reactor_fighter, "shards = 14\nshard_speed = 300..1000\nshard_life = 600..1300\n" LIGHT_HULK}},
    [NEW_ORGANIC] = {"organic", "spore_leak", "spore_leak", false, GREEN,
        {organic, "shards = 44\nwarp = 1\nheat = 0.55\ntorn_end = spore_leak\n"},
        {organic_fighter, "shards = 10\nshard_speed = 160..620\nshard_life = 800..1600\nheat = 0.55\n" LIGHT_HULK}},
};
// clang-format on

const style *style_of(new_style choice) {
  return &styles[choice];
}

const char *new_style_name(new_style choice) {
  return styles[choice].name;
}
