#include "assets/script/keys.h"

#include "assets/files/text.h"
#include "assets/script/hull.h"

#include <brisance/world.h>

// The limits of values are far above real use. They keep every sum and product in the engine finite.
#define FAR 1e6
#define HOUR 3.6e6
#define TURNS 36000

#define FIRE_RAMP "0:ff2600, 0.3:ff6212, 0.6:ff8e34, 1:ffd0a0"

// clang-format off
#define ANY_KEY(word, field, kind, fallback, low, high, words, units, ...) \
  {.offset = offsetof(OWNER, field), .key.name = (word), .key.type = BRS_KEY_##kind, .key.default_text = (fallback), .key.min = (low), \
   .key.max = (high), .key.choices = (words), .key.unit = (units), .key.group = GROUP, .key.help = __VA_ARGS__},

#define OWNER brs_step
static const brs_field step_fields[] = {
#define GROUP "When"
  NUMBER_KEY("delay", delay_ms, "0", 0, HOUR, "ms", "When it happens, after the effect starts.")
  NUMBER_KEY("jitter", jitter_ms, "0", 0, HOUR, "ms", "Each occurrence is later by a random time up to this.")
  NUMBER_KEY("chance", chance, "1", 0, 1, "", "The chance that each occurrence happens at all.")
  ANY_KEY("repeat", repeat, INTEGER, "1", 1, 10000, "endless", "", "How many times it happens. Only an emitter's burst can be endless.")
  NUMBER_KEY("interval", interval_ms, "0", 0, HOUR, "ms", "The time between repeats.")
#undef GROUP
#define GROUP "Where"
  VECTOR_KEY("position", position, "0, 0", -FAR, FAR, "units", "Where it happens, from the effect's origin.")
  CHOICE_KEY("scatter", scatter, "none", "none area outline tear", "Puts each occurrence at a random opaque point of the hull, of its outline, or of its glowing tears instead. On a tear, it is turned to point out of the ship.")
  NUMBER_KEY("angle", angle, "0", -TURNS, TURNS, "degrees", "Turns it clockwise.")
  NUMBER_KEY("scale", scale, "1", 0.001, 1000, "", "Multiplies its lengths and speeds.")
  PLAIN_KEY(COLOR, "tint", tint, "ffffff", "Multiplies its colours.")
#undef GROUP
};
#undef OWNER

#define OWNER brs_emitter
static const brs_field emitter_fields[] = {
#include "assets/script/emitter_keys.h"
};
#undef OWNER

#define OWNER brs_debris
static const brs_field debris_fields[] = {
#define GROUP "Shower"
  INTEGER_KEY("count", count, "20", 0, 100000, "How many pieces.")
  PLAIN_KEY(SWITCH, "permanent", permanent, "yes", "They stay until a full pool or the host takes them.")
  RANGE_KEY("life", life_ms, "2000", 1, HOUR, "ms", "How long a temporary piece lasts.")
  CHOICE_KEY("source", source, "none", "none area outline tear", "Starts each piece on the hull's opaque area, outline or tears, rather than within the radius.")
  NUMBER_KEY("radius", radius, "0", 0, FAR, "units", "Pieces start within this distance.")
  NUMBER_KEY("direction", direction, "0", -TURNS, TURNS, "degrees", "The middle of the shower.")
  NUMBER_KEY("spread", spread, "360", 0, 360, "degrees", "Its whole width. At 360, pieces fly outward.")
  RANGE_KEY("speed", speed, "40..160", 0, FAR, "units/s", "The speed at the start.")
  RANGE_KEY("drag", drag, "1", 0.01, 1000, "a second", "A piece comes to rest after 3 / drag seconds.")
  RANGE_KEY("spin", spin, "-360..360", -TURNS, TURNS, "degrees/s", "How fast it turns at the start.")
  RANGE_KEY("mass", mass, "1", 0.001, FAR, "", "Divides a blast's impulse. Bigger pieces take the higher values.")
#undef GROUP
#define GROUP "Picture"
  RANGE_KEY("size", size, "4..10", 0.001, FAR, "units", "The width of a piece.")
  NUMBER_KEY("stretch", stretch_ms, "0", 0, 10000, "ms", "Points it along its motion, and draws it out by this much of its travel.")
  PLAIN_KEY(TEXTURE, "texture", texture, "stock:effects/art/debris.png", "A sheet of pieces.")
  VECTOR_KEY("frames", frames, "4, 4", 1, 64, "", "The sheet's columns and rows.")
  PLAIN_KEY(COLOR, "color", color, "ffffff", "Multiplies the picture.")
  NUMBER_KEY("glint", glint, "0", 0, 100, "", "How brightly it flashes as it turns through the light.")
  RANGE_KEY("approach", approach, "0", 0, 5, "", "Above 0, it comes towards the camera, in front of the fire, and grows by this many times its size. It is then never permanent.")
  RANGE_KEY("heat", heat, "0", 0, 2, "", "How hot it starts.")
  NUMBER_KEY("cooling", cooling_ms, "1500", 1, HOUR, "ms", "How long it glows.")
  PLAIN_KEY(GRADIENT, "ramp", ramp, FIRE_RAMP, "The hue of heat from 0 to 1.")
#undef GROUP
};
#undef OWNER

#define OWNER brs_breakup
static const brs_field breakup_fields[] = {
#define GROUP "Shards"
  INTEGER_KEY("shards", shards, "70", 1, 200, "About how many shards the sprite breaks into.")
  NUMBER_KEY("focus", focus, "0.7", 0, 1, "", "How much finer they are near the blasts that came before.")
  NUMBER_KEY("detail", detail, "0", 0, 8, "", "Above 0, the texels to a pixel, or to a unit if those are more, in the maps of its cracks and hulk. Fewer save time and memory. They have 48 to 256 across.")
  RANGE_KEY("shard_speed", shard_speed, "40..260", 0, FAR, "units/s", "How fast they part. Small ones are the faster.")
  RANGE_KEY("shard_spin", shard_spin, "40..420", 0, TURNS, "degrees/s", "How fast they turn and tumble, either way.")
  RANGE_KEY("shard_life", shard_life_ms, "1400..3400", 1, HOUR, "ms", "How long until they have burnt away.")
  NUMBER_KEY("shard_drag", shard_drag, "0.7", 0.01, 1000, "a second", "They come to rest after 3 / drag seconds.")
  NUMBER_KEY("crack_time", crack_ms, "160", 0, HOUR, "ms", "How long before the breakup the cracks begin to glow.")
  NUMBER_KEY("heat", heat, "0.7", 0, 2, "", "Of the cracks, the shards' edges and the hulk's tears.")
  NUMBER_KEY("cooling", cooling_ms, "1800", 1, HOUR, "ms", "How long the shards' edges glow.")
  PLAIN_KEY(GRADIENT, "ramp", ramp, FIRE_RAMP, "The hue of heat from 0 to 1.")
#undef GROUP
#define GROUP "Hulk"
  PLAIN_KEY(SWITCH, "hulk", hulk, "yes", "Whether the ship leaves a hulk.")
  INTEGER_KEY("hulk_pieces", hulk_pieces, "3", 1, 16, "How many pieces, where the hull has no [hulks].")
  NUMBER_KEY("crossfade", crossfade_ms, "350", 0, HOUR, "ms", "How long the hulk takes to fade in.")
  RANGE_KEY("hulk_speed", hulk_speed, "5..11", 0, FAR, "units/s", "How fast the pieces drift apart.")
  RANGE_KEY("hulk_spin", hulk_spin, "2..7", 0, TURNS, "degrees/s", "How fast they turn, either way.")
  NUMBER_KEY("hulk_drag", hulk_drag, "0.15", 0.01, 1000, "a second", "They come to rest after 3 / drag seconds.")
  NUMBER_KEY("hulk_mass", hulk_mass, "120", 0.001, FAR, "", "Of the whole hulk. Its pieces share it by area.")
  NUMBER_KEY("smoulder", smoulder_ms, "14000", 0, HOUR, "ms", "How long the hulk's emitters may run, and its tears take to cool.")
#undef GROUP
#define GROUP "Slabs"
  CHOICE_KEY("style", style, "shatter", "shatter tear", "The ship shatters and a hulk fades in, or it tears into slabs that become the hulk. The keys below are for tear.")
  RANGE_KEY("slabs", slabs, "2..3", 1, BRS_MAX_HULK_PIECES, "", "How many slabs, where the hull has no [cuts].")
  NUMBER_KEY("peel", peel, "0.12", 0, 1, "", "The most of the plating that flies off as shards, from near the tears and the blasts.")
  NUMBER_KEY("warp", warp, "0", 0, 1, "", "How much the bared decks bend: from girders at 0 to a living ship's sinews at 1.")
  NUMBER_KEY("charring", charring_ms, "5000", 1, HOUR, "ms", "How long the slabs take to char.")
  NUMBER_KEY("blackout", blackout_ms, "1200", 0, HOUR, "ms", "How long after the breakup the last windows and engines go dark.")
  NUMBER_KEY("backlit", backlit_ms, "5000", 0, HOUR, "ms", "How long the slabs stand dark in front of the fire and smoke of layer 0 and below.")
  PLAIN_KEY(EFFECT, "torn_end", torn_end, "", "An effect that rides each torn end while the hulk smoulders, with the gap to the right.")
#undef GROUP
};
#undef OWNER

#define OWNER brs_glare
#define GROUP "Glare"
static const brs_field glare_fields[] = {
  NUMBER_KEY("life", life_ms, "400", 1, HOUR, "ms", "How long it lasts.")
  NUMBER_KEY("size", size, "200", 0.001, FAR, "units", "The radius of its halo.")
  NUMBER_KEY("brightness", brightness, "1", 0, 1000, "", "Multiplies its light.")
  PLAIN_KEY(COLOR, "color", color, "e6f0ff", "The colour of its light.")
  CURVE_KEY("curve", curve, "0:0, 0.04:1, 0.2:0.25, 0.5:0.05, 1:0", 1, "Its brightness over life.")
  NUMBER_KEY("flicker", flicker, "0.5", 0, 1, "", "How much the core and the rays flicker. The halo never does.")
  NUMBER_KEY("rays", rays, "1", 0, 100, "", "The strength of its rays.")
  NUMBER_KEY("streak", streak, "1", 0, 100, "", "The strength of the lens streak, which lies level on the screen.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_shockwave
#define GROUP "Shockwave"
static const brs_field shockwave_fields[] = {
  NUMBER_KEY("force", force, "300", 0, FAR, "", "A body at distance d gets an impulse of force - d.")
  NUMBER_KEY("reach", reach, "0", 0, FAR, "units", "Above 0, the impulse is force * (1 - d / reach) instead.")
  NUMBER_KEY("speed", speed, "900", 0.001, FAR, "units/s", "Of the front. It always arrives within ten seconds.")
  NUMBER_KEY("randomness", randomness, "0.2", 0, 1, "", "Each impulse varies by up to this share.")
  NUMBER_KEY("width", width, "8", 0.001, FAR, "units", "Of the ring that shows the front.")
  NUMBER_KEY("brightness", brightness, "1", 0, 1000, "", "Of the ring.")
  PLAIN_KEY(COLOR, "color", color, "b4d2ff", "Of the ring.")
  NUMBER_KEY("sheet", sheet, "0", 0, 1, "", "Above 0, the ring is the rim of a broken, streaked sheet of light, which covers this share of its radius.")
  NUMBER_KEY("tilt", tilt, "0", 0, 85, "degrees", "Tips the ring or the sheet away from the viewer, about a random axis. The front still pushes all round.")
  NUMBER_KEY("refraction", refraction, "1", 0, 100, "", "How much the front bends what is behind it.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_light
#define GROUP "Light"
static const brs_field light_fields[] = {
  NUMBER_KEY("life", life_ms, "500", 1, HOUR, "ms", "How long it shines on hulls, wreckage and lit smoke.")
  NUMBER_KEY("radius", radius, "150", 0.001, FAR, "units", "Where its light ends.")
  NUMBER_KEY("brightness", brightness, "2", 0, 1000, "", "How strongly it brightens what is beside it.")
  PLAIN_KEY(COLOR, "color", color, "ffa860", "The colour of its light.")
  CURVE_KEY("curve", curve, "0:0, 0.06:1, 0.4:0.35, 1:0", 1, "Its brightness over life.")
  NUMBER_KEY("flicker", flicker, "0", 0, 1, "", "How much it wavers.")
};
#undef GROUP
#undef OWNER

#define LAYER_KEY INTEGER_KEY("layer", layer, "0", BRS_LOWEST_LAYER, BRS_HIGHEST_LAYER, "Higher layers are drawn on top, as an emitter's are.")

#define OWNER brs_stroke
#define END_KEYS \
  ANY_KEY("life", duration_ms, NUMBER, "endless", 1, HOUR, "endless", "ms", "How long it burns, unless it is stopped.") \
  NUMBER_KEY("rise", rise_ms, "40", 0, HOUR, "ms", "How long it takes to swell to its width.") \
  NUMBER_KEY("fade", linger_ms, "120", 0, HOUR, "ms", "How long it takes to die away after that.") \
  NUMBER_KEY("length", length, "300", 0, FAR, "units", "How far along +x it ends, until the host sets its end.") \
  PLAIN_KEY(EFFECT, "end_effect", end_effect, "", "An effect to play at the far end, with +x pointing back at the near one.") \
  NUMBER_KEY("flicker", flicker, "0.2", 0, 1, "", "How much its light wavers.")
#define STROKE_KEYS(over, usual_width, usual_core, usual_alpha) \
  NUMBER_KEY("width", width, usual_width, 0.001, FAR, "units", "From edge to edge, whatever its length.") \
  CURVE_KEY("taper", taper, "1", 100, "Multiplies its width, " over ".") \
  PLAIN_KEY(GRADIENT, "color", color, "ffffff", "Its colour, " over ".") \
  CURVE_KEY("alpha", alpha, usual_alpha, 1, "Its opacity, " over ".") \
  NUMBER_KEY("brightness", brightness, "1", 0, 1000, "", "Multiplies its light.") \
  NUMBER_KEY("core", core, usual_core, 0, 100, "", "The strength of a thin, white-hot line down its middle.") \
  NUMBER_KEY("halo", halo, "0", 0, 100, "", "The strength of a faint glow, five times as wide.") \
  NUMBER_KEY("additive", additive, "1", 0, 1, "", "1 adds light, and 0 covers what is behind, as smoke does.") \
  NUMBER_KEY("noise", noise, "0", 0, 1, "", "How far it frays into wisps, which move as a texture would.") \
  PLAIN_KEY(TEXTURE, "texture", texture, "", "A picture in place of its soft body. Its left is towards the source.") \
  LAYER_KEY
#define SCROLL_KEYS \
  NUMBER_KEY("tile", tile, "100", 0, FAR, "units", "The length of one repeat of the texture or the noise. 0 stretches one from end to end.") \
  NUMBER_KEY("scroll", scroll, "0", -1000, 1000, "tiles/s", "How fast that moves towards the far end.")

#define GROUP "Beam"
static const brs_field beam_fields[] = {
  END_KEYS
  STROKE_KEYS("from the near end to the far one", "12", "4", "1")
  SCROLL_KEYS
};
#undef GROUP

#define GROUP "Lightning"
static const brs_field lightning_fields[] = {
  END_KEYS
  NUMBER_KEY("rate", rate, "12", 0, 1000, "a second", "How often it strikes along a new path. At 0 it keeps its first.")
  NUMBER_KEY("jag", jag, "0.2", 0, 1, "", "How far each stretch bends aside, as a share of its length.")
  NUMBER_KEY("sway", sway, "40", 0, FAR, "units", "The most that any one bend may be, so that a long bolt keeps to its line.")
  INTEGER_KEY("forks", forks, "4", 0, 16, "How many branches each strike has.")
  NUMBER_KEY("fork_length", fork_length, "80", 0, FAR, "units", "Of the longest branch. None passes the far end.")
  STROKE_KEYS("from the near end to the far one", "8", "4", "1")
  SCROLL_KEYS
};
#undef GROUP

#define GROUP "Trail"
static const brs_field trail_fields[] = {
  NUMBER_KEY("life", linger_ms, "800", 1, HOUR, "ms", "How long each part of it lasts.")
  ANY_KEY("duration", duration_ms, NUMBER, "endless", 1, HOUR, "endless", "ms", "How long it is laid, unless it is stopped.")
  INTEGER_KEY("segments", segments, "48", 2, BRS_MAX_TRAIL_SEGMENTS, "How many stretches its life is cut into. Each may keep one sharp corner.")
  STROKE_KEYS("over its age", "10", "0", "1, 0")
  NUMBER_KEY("tile", tile, "0", 0, HOUR, "ms", "The flight that lays one repeat of the texture or the noise, which then stays put. 0 stretches one over its life.")
  NUMBER_KEY("scroll", scroll, "0", -1000, 1000, "tiles/s", "How fast that moves towards the tail.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_shield
#define GROUP "Shield"
static const brs_field shield_fields[] = {
  NUMBER_KEY("life", life_ms, "700", 1, HOUR, "ms", "How long the ripple takes to spread and fade.")
  NUMBER_KEY("reach", reach, "260", 0.001, FAR, "units", "How far it spreads. On a smaller ship it spans the ship, and is narrower to match.")
  NUMBER_KEY("width", width, "16", 0.001, FAR, "units", "Of its crest.")
  NUMBER_KEY("gap", gap, "10", 0, BRS_WIDEST_SHIELD_GAP, "", "How far the shield stands off the hull, for a ship 256 across.")
  NUMBER_KEY("radius", radius, "70", 0.001, FAR, "units", "With no ship, the shield is a circle this large, which is hit from +x.")
  NUMBER_KEY("cell", cell, "10", 0, FAR, "units", "The width of the hexagons that the ripple lights up. 0 leaves it smooth.")
  NUMBER_KEY("brightness", brightness, "1", 0, 1000, "", "Multiplies its light.")
  PLAIN_KEY(COLOR, "color", color, "90c0ff", "The colour of its light.")
  CURVE_KEY("curve", curve, "0:1, 0.3:0.55, 0.7:0.16, 1:0", 1, "Its brightness over life.")
  LAYER_KEY
};
#undef GROUP
#undef OWNER

#define OWNER brs_pods
#define GROUP "Pods"
static const brs_field pods_fields[] = {
  INTEGER_KEY("count", count, "1", 0, 1000, "How many escape pods launch.")
  RANGE_KEY("speed", speed, "50..90", 0, FAR, "units/s", "How fast they fly.")
  RANGE_KEY("life", life_ms, "14000..20000", 1, HOUR, "ms", "How long until they fade, unless they land.")
  NUMBER_KEY("spread", spread, "100", 0, 360, "degrees", "How widely they stray from straight out of the ship.")
  NUMBER_KEY("size", size, "10", 0.001, FAR, "units", "The length of a pod.")
  NUMBER_KEY("mass", mass, "8", 0.001, FAR, "", "Divides a blast's impulse.")
  NUMBER_KEY("landing_range", landing_range, "120", 0, FAR, "units", "A pod lands on a surface that comes this near.")
  PLAIN_KEY(TEXTURE, "texture", texture, "stock:effects/art/pod.png", "Its picture, nose up.")
  PLAIN_KEY(EFFECT, "trail", trail, "", "An effect that rides at its tail, with the nose to the right.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_cue
#define GROUP "Cue"
static const brs_field cue_fields[] = {
  PLAIN_KEY(TEXT, "name", name, "", "What the host hears of, such as a sound or shake. By default, the section's label.")
  NUMBER_KEY("strength", strength, "1", 0, FAR, "", "How loud, or how hard.")
  NUMBER_KEY("duration", duration_ms, "0", 0, HOUR, "ms", "How long a shake should last.")
  NUMBER_KEY("radius", radius, "1000", 0, FAR, "units", "How far away it should be heard or felt.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_play
#define GROUP "Play"
static const brs_field play_fields[] = {
  PLAIN_KEY(EFFECT, "effect", effect, "", "The effect to play. By default, the one that the section's label names.")
  ANY_KEY("ramp", ramp, GRADIENT, "none", 0, 0, "none", "", "Recolours all the fire, sparks, glare and light that it plays. The outermost ramp wins.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_script
#define GROUP "Effect"
static const brs_field effect_fields[] = {
  PLAIN_KEY(TEXT, "description", description, "", "One line, for lists and the gallery.")
  PLAIN_KEY(GRADIENT, "ramp", ramp, FIRE_RAMP, "The ramp of each section in this file that has none of its own.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_effect_input
#define GROUP "Input"
static const brs_field input_fields[] = {
  NUMBER_KEY("min", min, "0", -FAR, FAR, "", "Its lowest value, where a key that follows it is at the start of its curve.")
  NUMBER_KEY("max", max, "1", -FAR, FAR, "", "Its highest, at the end of the curve.")
  NUMBER_KEY("default", initial, "1", -FAR, FAR, "", "Its value until the game sets it. Left out, it is the max.")
  PLAIN_KEY(SWITCH, "follows_rate", follows_rate, "no", "An instance's rate from 0 to 1 takes it from its min to its default, and thins no stream.")
  PLAIN_KEY(TEXT, "description", description, "", "One line, for an editor.")
};
#undef GROUP
#undef OWNER

#define OWNER brs_wreckage_art
#define GROUP "Wreckage"
static const brs_field wreckage_fields[] = {
  NUMBER_KEY("shard_size", shard_size, "0", 0, FAR, "units", "Above 0, the typical width of a shard, which then sets their number.")
  PLAIN_KEY(TEXTURE, "debris_texture", debris_texture, "", "A sheet of pieces for all of this hull's debris.")
  VECTOR_KEY("debris_frames", debris_frames, "4, 4", 1, 64, "", "That sheet's columns and rows.")
  PLAIN_KEY(TEXTURE, "pod_texture", pod_texture, "", "The picture of this hull's pods, nose up.")
  CHOICE_KEY("filter", filter, "linear", "linear nearest", "Nearest keeps the ship and its wreckage sharp, for pixel art.")
  PLAIN_KEY(EFFECT, "breach", breach, "", "An effect that rides a hole that hits have opened, and vents to the right. Without one, hull_breach does.")
  NUMBER_KEY("breach_time", breach_ms, "15000", 0, HOUR, "ms", "How long a hole burns; 0 for not at all.")
};
#undef GROUP
#undef OWNER
// clang-format on

#define STEP(name, fields, type)                                                                                       \
  { name, fields, BRS_COUNT(fields), true, sizeof(type) }
#define SECTION(name, fields, type)                                                                                    \
  { name, fields, BRS_COUNT(fields), false, sizeof(type) }

static const brs_section_table sections[] = {
    [BRS_SECTION_EMITTER] = STEP("emitter", emitter_fields, brs_emitter),
    [BRS_SECTION_DEBRIS] = STEP("debris", debris_fields, brs_debris),
    [BRS_SECTION_BREAKUP] = STEP("breakup", breakup_fields, brs_breakup),
    [BRS_SECTION_GLARE] = STEP("glare", glare_fields, brs_glare),
    [BRS_SECTION_SHOCKWAVE] = STEP("shockwave", shockwave_fields, brs_shockwave),
    [BRS_SECTION_LIGHT] = STEP("light", light_fields, brs_light),
    [BRS_SECTION_PODS] = STEP("pods", pods_fields, brs_pods),
    [BRS_SECTION_CUE] = STEP("cue", cue_fields, brs_cue),
    [BRS_SECTION_PLAY] = STEP("play", play_fields, brs_play),
    [BRS_SECTION_BEAM] = STEP("beam", beam_fields, brs_stroke),
    [BRS_SECTION_LIGHTNING] = STEP("lightning", lightning_fields, brs_stroke),
    [BRS_SECTION_TRAIL] = STEP("trail", trail_fields, brs_stroke),
    [BRS_SECTION_SHIELD] = STEP("shield", shield_fields, brs_shield),
    [BRS_SECTION_STEP] = SECTION("step", step_fields, brs_step),
    [BRS_SECTION_EFFECT] = SECTION("effect", effect_fields, brs_script),
    [BRS_SECTION_INPUT] = SECTION("input", input_fields, brs_effect_input),
    [BRS_SECTION_WRECKAGE] = SECTION("wreckage", wreckage_fields, brs_wreckage_art),
};

const brs_section_table *brs_section_table_of(brs_section section) {
  return (size_t)section < (size_t)BRS_COUNT(sections) ? &sections[section] : NULL;
}

const char *brs_section_name(brs_section section) {
  const brs_section_table *table = brs_section_table_of(section);
  return table ? table->name : NULL;
}

bool brs_section_is_step(brs_section section) {
  const brs_section_table *table = brs_section_table_of(section);
  return table && table->is_step;
}

const brs_key *brs_key_at(brs_section section, int index) {
  const brs_section_table *table = brs_section_table_of(section);
  return table && index >= 0 && index < table->field_count ? &table->fields[index].key : NULL;
}

const brs_key *brs_key_find(brs_section section, const char *name) {
  const brs_key *key = NULL;
  for (int i = 0; name && (key = brs_key_at(section, i)); i++)
    if (brs_same_word(key->name, name))
      break;
  return key;
}
