#include "assets/script/keys.h"

#include "assets/files/text.h"
#include "assets/script/hull.h"

// The limits of values are far above real use. They keep every sum and product in the engine finite.
#define FAR 1e6
#define HOUR 3.6e6
#define TURNS 36000

#define FIRE_RAMP "0:ff2600, 0.3:ff6212, 0.6:ff8e34, 1:ffd0a0"

// clang-format off
#define KEY(name, field, type, fallback, min, max, choices, unit, help) \
  {{name, type, fallback, min, max, choices, unit, GROUP, help}, offsetof(OWNER, field)}
#define NUMBER(name, field, fallback, min, max, unit, help) KEY(name, field, BRS_KEY_NUMBER, fallback, min, max, "", unit, help)
#define INTEGER(name, field, fallback, min, max, help) KEY(name, field, BRS_KEY_INTEGER, fallback, min, max, "", "", help)
#define RANGE(name, field, fallback, min, max, unit, help) KEY(name, field, BRS_KEY_RANGE, fallback, min, max, "", unit, help)
#define OPTIONAL(name, field, min, max, unit, help) KEY(name, field, BRS_KEY_RANGE, "none", min, max, "none", unit, help)
#define VECTOR(name, field, fallback, min, max, unit, help) KEY(name, field, BRS_KEY_VECTOR, fallback, min, max, "", unit, help)
#define CURVE(name, field, fallback, max, help) KEY(name, field, BRS_KEY_CURVE, fallback, 0, max, "", "", help)
#define CHOICE(name, field, fallback, choices, help) KEY(name, field, BRS_KEY_CHOICE, fallback, 0, 0, choices, "", help)
#define PLAIN(type, name, field, fallback, help) KEY(name, field, BRS_KEY_##type, fallback, 0, 0, "", "", help)

#define OWNER brs_step
static const brs_field step_fields[] = {
#define GROUP "When"
  NUMBER("delay", delay_ms, "0", 0, HOUR, "ms", "When it happens, after the effect starts."),
  NUMBER("jitter", jitter_ms, "0", 0, HOUR, "ms", "Each occurrence is later by a random time up to this."),
  NUMBER("chance", chance, "1", 0, 1, "", "The chance that each occurrence happens at all."),
  KEY("repeat", repeat, BRS_KEY_INTEGER, "1", 1, 10000, "endless", "", "How many times it happens. Only an emitter's burst can be endless."),
  NUMBER("interval", interval_ms, "0", 0, HOUR, "ms", "The time between repeats."),
#undef GROUP
#define GROUP "Where"
  VECTOR("position", position, "0, 0", -FAR, FAR, "units", "Where it happens, from the effect's origin."),
  CHOICE("scatter", scatter, "none", "none area outline", "Puts each occurrence at a random opaque point of the hull, or of its outline, instead."),
  NUMBER("angle", angle, "0", -TURNS, TURNS, "degrees", "Turns it clockwise."),
  NUMBER("scale", scale, "1", 0.001, 1000, "", "Multiplies its lengths and speeds."),
  PLAIN(COLOR, "tint", tint, "ffffff", "Multiplies its colours."),
#undef GROUP
};
#undef OWNER

#define OWNER brs_emitter
static const brs_field emitter_fields[] = {
#define GROUP "Births"
  INTEGER("count", count, "1", 0, 2e7, "Particles in a burst; in a sub-emitter, for each parent particle."),
  NUMBER("rate", rate, "0", 0, 2e7, "a second", "Above 0, a steady stream takes the place of the burst."),
  KEY("duration", duration_ms, BRS_KEY_NUMBER, "0", 0, HOUR, "endless", "ms", "How long a stream runs, or how long a burst takes to come out. A stream with no duration is endless."),
  RANGE("life", life_ms, "1000", 0, HOUR, "ms", "How long each particle lives."),
#undef GROUP
#define GROUP "Launch"
  CHOICE("shape", shape, "point", "point line ring disc box cone hull outline", "Where particles are born. A cone is the part of a disc within the spread. With no ship, hull is a disc and outline is a ring."),
  VECTOR("extent", extent, "0, 0", 0, FAR, "units", "Half the shape's width and height. A line runs from -extent to extent."),
  CHOICE("aim", aim, "direction", "direction outward", "Launch along the direction, or out of the shape and turned by the direction."),
  NUMBER("direction", direction, "0", -TURNS, TURNS, "degrees", "The middle of the launch; 0 is to the right, and 90 is down."),
  NUMBER("spread", spread, "360", 0, 360, "degrees", "The whole width of the launch. Outward particles, cones aside, stray by this much only if it is under 360."),
  INTEGER("clusters", clusters, "0", 0, 1000, "Gathers the particles into this many jets of unequal speed."),
  NUMBER("cluster_spread", cluster_spread, "20", 0, 360, "degrees", "The width of each jet."),
  RANGE("speed", speed, "0", -FAR, FAR, "units/s", "The speed at birth."),
  NUMBER("inherit", inherit, "1", -10, 10, "", "The share of its source's velocity that a particle keeps, which drag does not slow. For a child, the share of its parent's own velocity that is added to its launch."),
  CHOICE("space", space, "world", "world local", "Particles stay where they were born, or move and turn with their source."),
#undef GROUP
#define GROUP "Forces"
  RANGE("drag", drag, "0", 0, 1000, "a second", "Slows a particle in proportion to its speed. It travels speed / drag in all."),
  NUMBER("braking", braking, "0", 0, FAR, "units/s/s", "Slows the launch at a constant rate, until it stops."),
  VECTOR("gravity", gravity, "0, 0", -FAR, FAR, "units/s/s", "A constant pull, whichever way the effect is turned; y is down."),
  RANGE("radial", radial, "0", -FAR, FAR, "units/s/s", "Acceleration away from the emitter."),
  RANGE("tangential", tangential, "0", -FAR, FAR, "units/s/s", "Acceleration clockwise about the emitter."),
  NUMBER("vortex", vortex, "0", -TURNS, TURNS, "degrees/s", "A clockwise whirl about the emitter, at this rate in its middle."),
  NUMBER("vortex_radius", vortex_radius, "50", 0.001, FAR, "units", "Where the whirl has fallen to half its rate."),
  NUMBER("attraction", attraction, "0", -FAR, FAR, "units/s/s", "Acceleration towards the attractor."),
  VECTOR("attractor", attractor, "0, 0", -FAR, FAR, "units", "The point that attracts, from the emitter."),
  NUMBER("turbulence", turbulence, "0", 0, FAR, "units/s", "The speed of a curl-noise flow that carries neighbours along together."),
  NUMBER("turbulence_size", turbulence_size, "60", 0.001, FAR, "units", "The width of its eddies."),
  NUMBER("wander", wander, "0", 0, FAR, "units", "How far each particle strays on a path of its own."),
  NUMBER("wander_rate", wander_rate, "1", 0, 1000, "a second", "How often it changes its way."),
  RANGE("orbit", orbit, "0", -TURNS, TURNS, "degrees/s", "Carries the particle clockwise about the emitter."),
  RANGE("orbit_radius", orbit_radius, "0", -FAR, FAR, "units", "Moves it this far along its launch direction at birth."),
  OPTIONAL("orbit_end_radius", orbit_end_radius, -FAR, FAR, "units", "The same at death, reached at a steady rate."),
  NUMBER("shove", shove, "0", 0, 10, "", "How much a passing shockwave moves it."),
#undef GROUP
#define GROUP "Size and turn"
  RANGE("size", size, "8", -FAR, FAR, "units", "The width at birth. Below 0 counts as 0."),
  OPTIONAL("end_size", end_size, -FAR, FAR, "units", "The width at death, picked on its own and reached at a steady rate."),
  CURVE("size_curve", size_curve, "1", 1000, "Multiplies the size over life."),
  NUMBER("aspect", aspect, "1", 0.001, 1000, "", "Length over width."),
  NUMBER("stretch", stretch_ms, "0", 0, 10000, "ms", "Draws it out backwards along its velocity, by this much of its travel."),
  PLAIN(SWITCH, "align", align, "no", "Points it along its velocity, as a stretch does."),
  RANGE("rotation", rotation, "0", -TURNS, TURNS, "degrees", "Its angle at birth."),
  OPTIONAL("end_rotation", end_rotation, -TURNS, TURNS, "degrees", "Its angle at death, picked on its own and reached at a steady rate."),
  RANGE("spin", spin, "0", -TURNS, TURNS, "degrees/s", "How fast it turns."),
#undef GROUP
#define GROUP "Picture"
  CHOICE("look", look, "glow", "glow spark disc ring puff flame wisp shimmer none", "A built-in picture. A puff is billowing fire or smoke; shimmer bends what is behind it; none suits a parent."),
  PLAIN(TEXTURE, "texture", texture, "", "A picture of your own, in place of the look."),
  CHOICE("filter", filter, "linear", "linear nearest", "Nearest keeps pixel art sharp."),
  VECTOR("frames", frames, "1, 1", 1, 64, "", "The columns and rows of a flipbook, read row by row."),
  NUMBER("frame_rate", frame_rate, "0", 0, 1000, "a second", "Loops the flipbook. At 0 it plays once over the life."),
  PLAIN(SWITCH, "frame_blend", frame_blend, "no", "Cross-fades each frame into the next."),
  PLAIN(SWITCH, "random_frame", random_frame, "no", "Starts on a random frame, and with no frame rate stays on it."),
  INTEGER("layer", layer, "0", -8, 8, "Higher layers are drawn on top. Within one, purely additive emitters come last."),
#undef GROUP
#define GROUP "Colour"
  PLAIN(GRADIENT, "color", color, "ffffff", "The colour over life. For a hot puff, that of its soot."),
  PLAIN(COLOR, "color_variance", color_variance, "00000000", "Each channel, and with eight digits the alpha too, varies by up to this at birth."),
  PLAIN(COLOR, "end_color_variance", end_color_variance, "00000000", "The same at death."),
  CURVE("alpha", alpha, "1, 0", 1, "The opacity over life."),
  CURVE("additive", additive, "1", 1, "Over life: 1 adds light, as a spark does, and 0 covers what is behind, as smoke does."),
  CURVE("dissolve", dissolve, "0", 1, "Over life, how much of a puff, flame or wisp has worn away."),
  RANGE("brightness", brightness, "1", 0, 1000, "", "Multiplies its light. Well above 1 it blooms."),
  RANGE("heat", heat, "0", 0, 2, "", "Makes it shine by the ramp: 0.2 is dull red and 1 is white hot. Any look but a puff then shines by heat alone."),
  CURVE("heat_curve", heat_curve, "1, 0", 2, "Multiplies the heat over life."),
  PLAIN(GRADIENT, "ramp", ramp, FIRE_RAMP, "The hue of heat from 0 to 1."),
  NUMBER("lit", lit, "0", 0, 1, "", "How much it is shaded by the key light and by blasts, rather than shining by itself."),
  NUMBER("team_tint", team_tint, "0", 0, 1, "", "How much it takes of its ship's tint."),
#undef GROUP
#define GROUP "Ribbons and sub-emitters"
  NUMBER("ribbon", ribbon_ms, "0", 0, 60000, "ms", "Draws each particle as a ribbon along this much of its past path."),
  INTEGER("ribbon_segments", ribbon_segments, "12", 1, 64, "The straight pieces in a ribbon."),
  PLAIN(TEXT, "parent", parent_label, "", "Makes this a sub-emitter of the emitter with that label, whose time and place it takes."),
  CHOICE("trigger", trigger, "path", "path death", "Children are born evenly along the parent's path, or at its death."),
  CURVE("taper", taper, "1", 1000, "Multiplies a child's size and motion along the parent's path, or a ribbon's width from head to tail."),
  CURVE("taper_life", taper_life, "1", 1, "Multiplies a child's life along the parent's path."),
#undef GROUP
};
#undef OWNER

#define OWNER brs_debris
static const brs_field debris_fields[] = {
#define GROUP "Shower"
  INTEGER("count", count, "20", 0, 100000, "How many pieces."),
  PLAIN(SWITCH, "permanent", permanent, "yes", "They stay until a full pool or the host takes them."),
  RANGE("life", life_ms, "2000", 1, HOUR, "ms", "How long a temporary piece lasts."),
  CHOICE("source", source, "none", "none area outline", "Starts each piece on the hull's opaque area or outline, rather than within the radius."),
  NUMBER("radius", radius, "0", 0, FAR, "units", "Pieces start within this distance."),
  NUMBER("direction", direction, "0", -TURNS, TURNS, "degrees", "The middle of the shower."),
  NUMBER("spread", spread, "360", 0, 360, "degrees", "Its whole width. At 360, pieces fly outward."),
  RANGE("speed", speed, "40..160", 0, FAR, "units/s", "The speed at the start."),
  RANGE("drag", drag, "1", 0.01, 1000, "a second", "A piece comes to rest after 3 / drag seconds."),
  RANGE("spin", spin, "-360..360", -TURNS, TURNS, "degrees/s", "How fast it turns at the start."),
  RANGE("mass", mass, "1", 0.001, FAR, "", "Divides a blast's impulse. Bigger pieces take the higher values."),
#undef GROUP
#define GROUP "Picture"
  RANGE("size", size, "4..10", 0.001, FAR, "units", "The width of a piece."),
  NUMBER("stretch", stretch_ms, "0", 0, 10000, "ms", "Points it along its motion, and draws it out by this much of its travel."),
  PLAIN(TEXTURE, "texture", texture, "stock:effects/art/debris.png", "A sheet of pieces."),
  VECTOR("frames", frames, "4, 4", 1, 64, "", "The sheet's columns and rows."),
  PLAIN(COLOR, "color", color, "ffffff", "Multiplies the picture."),
  RANGE("heat", heat, "0", 0, 2, "", "How hot it starts."),
  NUMBER("cooling", cooling_ms, "1500", 1, HOUR, "ms", "How long it glows."),
  PLAIN(GRADIENT, "ramp", ramp, FIRE_RAMP, "The hue of heat from 0 to 1."),
#undef GROUP
};
#undef OWNER

#define OWNER brs_breakup
static const brs_field breakup_fields[] = {
#define GROUP "Shards"
  INTEGER("shards", shards, "70", 1, 200, "About how many shards the sprite breaks into."),
  NUMBER("focus", focus, "0.7", 0, 1, "", "How much finer they are near the blasts that came before."),
  RANGE("shard_speed", shard_speed, "40..260", 0, FAR, "units/s", "How fast they part. Small ones are the faster."),
  RANGE("shard_spin", shard_spin, "40..420", 0, TURNS, "degrees/s", "How fast they turn and tumble, either way."),
  RANGE("shard_life", shard_life_ms, "1400..3400", 1, HOUR, "ms", "How long until they have burnt away."),
  NUMBER("shard_drag", shard_drag, "0.7", 0.01, 1000, "a second", "They come to rest after 3 / drag seconds."),
  NUMBER("crack_time", crack_ms, "160", 0, HOUR, "ms", "How long before the breakup the cracks begin to glow."),
  NUMBER("heat", heat, "0.7", 0, 2, "", "Of the cracks, the shards' edges and the hulk's tears."),
  NUMBER("cooling", cooling_ms, "1800", 1, HOUR, "ms", "How long the shards' edges glow."),
  PLAIN(GRADIENT, "ramp", ramp, FIRE_RAMP, "The hue of heat from 0 to 1."),
#undef GROUP
#define GROUP "Hulk"
  PLAIN(SWITCH, "hulk", hulk, "yes", "Whether the ship leaves a hulk."),
  INTEGER("hulk_pieces", hulk_pieces, "3", 1, 16, "How many pieces, where the hull has no [hulks]."),
  NUMBER("crossfade", crossfade_ms, "350", 0, HOUR, "ms", "How long the hulk takes to fade in."),
  RANGE("hulk_speed", hulk_speed, "5..11", 0, FAR, "units/s", "How fast the pieces drift apart."),
  RANGE("hulk_spin", hulk_spin, "2..7", 0, TURNS, "degrees/s", "How fast they turn, either way."),
  NUMBER("hulk_drag", hulk_drag, "0.15", 0.01, 1000, "a second", "They come to rest after 3 / drag seconds."),
  NUMBER("hulk_mass", hulk_mass, "120", 0.001, FAR, "", "Of the whole hulk. Its pieces share it by area."),
  NUMBER("smoulder", smoulder_ms, "14000", 0, HOUR, "ms", "How long the hulk's emitters may run, and its tears take to cool."),
#undef GROUP
};
#undef OWNER

#define OWNER brs_glare
#define GROUP "Glare"
static const brs_field glare_fields[] = {
  NUMBER("life", life_ms, "400", 1, HOUR, "ms", "How long it lasts."),
  NUMBER("size", size, "200", 0.001, FAR, "units", "The radius of its halo."),
  NUMBER("brightness", brightness, "1", 0, 1000, "", "Multiplies its light."),
  PLAIN(COLOR, "color", color, "e6f0ff", "The colour of its light."),
  CURVE("curve", curve, "0:0, 0.04:1, 0.2:0.25, 0.5:0.05, 1:0", 1, "Its brightness over life."),
  NUMBER("flicker", flicker, "0.5", 0, 1, "", "How much the core and the rays flicker. The halo never does."),
  NUMBER("rays", rays, "1", 0, 100, "", "The strength of its rays."),
  NUMBER("streak", streak, "1", 0, 100, "", "The strength of the lens streak, which lies level on the screen."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_shockwave
#define GROUP "Shockwave"
static const brs_field shockwave_fields[] = {
  NUMBER("force", force, "300", 0, FAR, "", "A body at distance d gets an impulse of force - d."),
  NUMBER("reach", reach, "0", 0, FAR, "units", "Above 0, the impulse is force * (1 - d / reach) instead."),
  NUMBER("speed", speed, "900", 0.001, FAR, "units/s", "Of the front. It always arrives within ten seconds."),
  NUMBER("randomness", randomness, "0.2", 0, 1, "", "Each impulse varies by up to this share."),
  NUMBER("width", width, "8", 0.001, FAR, "units", "Of the ring that shows the front."),
  NUMBER("brightness", brightness, "1", 0, 1000, "", "Of the ring."),
  PLAIN(COLOR, "color", color, "b4d2ff", "Of the ring."),
  NUMBER("refraction", refraction, "1", 0, 100, "", "How much the front bends what is behind it."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_light
#define GROUP "Light"
static const brs_field light_fields[] = {
  NUMBER("life", life_ms, "500", 1, HOUR, "ms", "How long it shines on hulls, wreckage and lit smoke."),
  NUMBER("radius", radius, "150", 0.001, FAR, "units", "Where its light ends."),
  NUMBER("brightness", brightness, "2", 0, 1000, "", "How strongly it brightens what is beside it."),
  PLAIN(COLOR, "color", color, "ffa860", "The colour of its light."),
  CURVE("curve", curve, "0:0, 0.06:1, 0.4:0.35, 1:0", 1, "Its brightness over life."),
  NUMBER("flicker", flicker, "0", 0, 1, "", "How much it wavers."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_pods
#define GROUP "Pods"
static const brs_field pods_fields[] = {
  INTEGER("count", count, "1", 0, 1000, "How many escape pods launch."),
  RANGE("speed", speed, "50..90", 0, FAR, "units/s", "How fast they fly."),
  RANGE("life", life_ms, "14000..20000", 1, HOUR, "ms", "How long until they fade, unless they land."),
  NUMBER("spread", spread, "100", 0, 360, "degrees", "How widely they stray from straight out of the ship."),
  NUMBER("size", size, "10", 0.001, FAR, "units", "The length of a pod."),
  NUMBER("mass", mass, "8", 0.001, FAR, "", "Divides a blast's impulse."),
  NUMBER("landing_range", landing_range, "120", 0, FAR, "units", "A pod lands on a surface that comes this near."),
  PLAIN(TEXTURE, "texture", texture, "stock:effects/art/pod.png", "Its picture, nose up."),
  PLAIN(EFFECT, "trail", trail, "", "An effect that rides at its tail, with the nose to the right."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_cue
#define GROUP "Cue"
static const brs_field cue_fields[] = {
  PLAIN(TEXT, "name", name, "", "What the host hears of, such as a sound or shake. By default, the section's label."),
  NUMBER("strength", strength, "1", 0, FAR, "", "How loud, or how hard."),
  NUMBER("duration", duration_ms, "0", 0, HOUR, "ms", "How long a shake should last."),
  NUMBER("radius", radius, "1000", 0, FAR, "units", "How far away it should be heard or felt."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_play
#define GROUP "Play"
static const brs_field play_fields[] = {
  PLAIN(EFFECT, "effect", effect, "", "The effect to play. By default, the one that the section's label names."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_script
#define GROUP "Effect"
static const brs_field effect_fields[] = {
  PLAIN(TEXT, "description", description, "", "One line, for lists and the gallery."),
  PLAIN(GRADIENT, "ramp", ramp, FIRE_RAMP, "The ramp of each section in this file that has none of its own."),
};
#undef GROUP
#undef OWNER

#define OWNER brs_wreckage_art
#define GROUP "Wreckage"
static const brs_field wreckage_fields[] = {
  NUMBER("shard_size", shard_size, "0", 0, FAR, "units", "Above 0, the typical width of a shard, which then sets their number."),
  PLAIN(TEXTURE, "debris_texture", debris_texture, "", "A sheet of pieces for all of this hull's debris."),
  VECTOR("debris_frames", debris_frames, "4, 4", 1, 64, "", "That sheet's columns and rows."),
  PLAIN(TEXTURE, "pod_texture", pod_texture, "", "The picture of this hull's pods, nose up."),
  CHOICE("filter", filter, "linear", "linear nearest", "Nearest keeps the ship and its wreckage sharp, for pixel art."),
};
#undef GROUP
#undef OWNER
// clang-format on

#define SECTION(name, fields, type)                                                                                    \
  { name, fields, BRS_COUNT(fields), sizeof(type) }

static const brs_section_table sections[] = {
    [BRS_SECTION_EMITTER] = SECTION("emitter", emitter_fields, brs_emitter),
    [BRS_SECTION_DEBRIS] = SECTION("debris", debris_fields, brs_debris),
    [BRS_SECTION_BREAKUP] = SECTION("breakup", breakup_fields, brs_breakup),
    [BRS_SECTION_GLARE] = SECTION("glare", glare_fields, brs_glare),
    [BRS_SECTION_SHOCKWAVE] = SECTION("shockwave", shockwave_fields, brs_shockwave),
    [BRS_SECTION_LIGHT] = SECTION("light", light_fields, brs_light),
    [BRS_SECTION_PODS] = SECTION("pods", pods_fields, brs_pods),
    [BRS_SECTION_CUE] = SECTION("cue", cue_fields, brs_cue),
    [BRS_SECTION_PLAY] = SECTION("play", play_fields, brs_play),
    [BRS_SECTION_STEP] = SECTION("step", step_fields, brs_step),
    [BRS_SECTION_EFFECT] = SECTION("effect", effect_fields, brs_script),
    [BRS_SECTION_WRECKAGE] = SECTION("wreckage", wreckage_fields, brs_wreckage_art),
};

const brs_section_table *brs_section_table_of(brs_section section) {
  return (size_t)section < (size_t)BRS_COUNT(sections) ? &sections[section] : NULL;
}

const char *brs_section_name(brs_section section) {
  const brs_section_table *table = brs_section_table_of(section);
  return table ? table->name : NULL;
}

const brs_key *brs_key_at(brs_section section, int index) {
  const brs_section_table *table = brs_section_table_of(section);
  return table && index >= 0 && index < table->field_count ? &table->fields[index].key : NULL;
}

const brs_key *brs_key_find(brs_section section, const char *name) {
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(section, i)); i++)
    if (brs_same_word(key->name, name))
      break;
  return key;
}
