#include "new/styles.h"

// clang-format off
static const beat fire_beats[] = {
    {"The build-up: a hit, then blasts that run along the hull.", "EXP_FRIGATE", ALONG_HULL, 0, 0, 1},
    {NULL, "EXP_DESTRUCTION_PLACED", ALONG_HULL, 40, 330, 6},
    {"The hull tears open, and breaks into shards and a hulk.", "EXP_FRIGATEBREAKUP", ALONG_HULL, 370, 370, 1},
    {NULL, "EXP_STARTBREAKUP", AT_CORE, 380, 380, 1},
    {NULL, "EXP_CRUISERDEBRIS", AT_CORE, 440, 440, 1},
    {NULL, "EXP_DESTRUCTION_PLACED", ALONG_HULL, 450, 540, 3},
    {"The climax: the glare's shockwave throws the debris that is already there.", "EXP_FRIGATEBREAKUP", AT_CORE, 570, 570, 1},
    {NULL, "EXP_PLUMES", AT_CORE, 570, 570, 1},
    {NULL, "EXP_BLASTGLARE", AT_CORE, 570, 570, 1},
    {"The aftermath.", "EXP_ANGLED_DEBRIS", AT_CORE, 1070, 1070, 1},
    {0},
};

static const beat reactor_beats[] = {
    {"The build-up: a hit, and the core fails.", "EXP_FRIGATE", ALONG_HULL, 0, 0, 1},
    {NULL, "EXP_DESTRUCTION_PLACED", ALONG_HULL, 60, 520, 5},
    {"The hull breaks into shards and a hulk.", "EXP_STARTBREAKUP", AT_CORE, 700, 700, 1},
    {NULL, "EXP_CRUISERDEBRIS", AT_CORE, 700, 700, 1},
    {"The climax: the glare's shockwave throws the debris that is already there.", "EXP_BLASTGLARE", AT_CORE, 720, 720, 1},
    {NULL, "EXP_ANGLED_DEBRIS", AT_CORE, 740, 740, 1},
    {0},
};

static const beat organic_beats[] = {
    {"The build-up: blisters burst along the body.", "EXP_DESTRUCTION_PLACED", ALONG_HULL, 0, 600, 9},
    {"The body breaks into shards and a hulk.", "EXP_STARTBREAKUP", AT_CORE, 640, 640, 1},
    {NULL, "EXP_CRUISERDEBRIS", AT_CORE, 660, 660, 1},
    {"The climax: the glare's shockwave throws the debris that is already there.", "EXP_PLUMES", AT_CORE, 720, 720, 1},
    {NULL, "EXP_BLASTGLARE", AT_CORE, 720, 720, 1},
    {0},
};
// clang-format on

static const style styles[NEW_STYLE_COUNT] = {
    [NEW_FIRE] = {"fire", fire_beats, ""},
    [NEW_REACTOR] = {"reactor", reactor_beats, ""},
    [NEW_ORGANIC] = {"organic", organic_beats, ""},
};

const style *style_of(new_style choice) {
  return &styles[choice];
}

const char *new_style_name(new_style choice) {
  return styles[choice].name;
}
