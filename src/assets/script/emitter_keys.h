// The keys of an [emitter], a row each. From these come the members of brs_emitter, the table of keys, and the record
// that the shaders read: a key `drag` is emitter->drag in C, and emitter_drag(emitter) in GLSL, in seconds and radians.
//
// A row may end with its `.cost`, which an emitter pays when that key is not zero. The includer defines ANY_KEY.
// clang-format off
#define GROUP "Births"
INTEGER_KEY("count", count, "1", 0, 2e7, "Particles in a burst; in a sub-emitter, for each parent particle.")
NUMBER_KEY("rate", rate, "0", 0, 2e7, "a second", "Above 0, a steady stream takes the place of the burst.")
ANY_KEY("duration", duration_ms, NUMBER, "0", 0, HOUR, "endless", "ms", "How long a stream runs, or how long a burst takes to come out. A stream with no duration is endless.")
RANGE_KEY("life", life_ms, "1000", 0, HOUR, "ms", "How long each particle lives.")
#undef GROUP
#define GROUP "Launch"
CHOICE_KEY("shape", shape, "point", BRS_WORDS(BRS_SHAPES), "Where particles are born. A cone is the part of a disc within the spread. With no ship, hull is a disc and outline is a ring.")
VECTOR_KEY("extent", extent, "0, 0", 0, FAR, "units", "Half the shape's width and height. A line runs from -extent to extent.")
CHOICE_KEY("aim", aim, "direction", "direction outward", "Launch along the direction, or out of the shape and turned by the direction.")
NUMBER_KEY("direction", direction, "0", -TURNS, TURNS, "degrees", "The middle of the launch; 0 is to the right, and 90 is down.")
NUMBER_KEY("spread", spread, "360", 0, 360, "degrees", "The whole width of the launch. Outward particles, cones aside, stray by this much only if it is under 360.")
INTEGER_KEY("clusters", clusters, "0", 0, 1000, "Gathers the particles into this many jets of unequal speed.")
NUMBER_KEY("cluster_spread", cluster_spread, "20", 0, 360, "degrees", "The width of each jet.")
RANGE_KEY("speed", speed, "0", -FAR, FAR, "units/s", "The speed at birth.")
NUMBER_KEY("inherit", inherit, "1", -10, 10, "", "The share of its source's velocity that a particle keeps, which drag does not slow. For a child, the share of its parent's own velocity that is added to its launch.")
CHOICE_KEY("space", space, "world", "world local", "Particles stay where they were born, or move and turn with their source.")
#undef GROUP
#define GROUP "Forces"
RANGE_KEY("drag", drag, "0", 0, 1000, "a second", "Slows a particle in proportion to its speed. It travels speed / drag in all.")
NUMBER_KEY("braking", braking, "0", 0, FAR, "units/s/s", "Slows the launch at a constant rate, until it stops.")
VECTOR_KEY("gravity", gravity, "0, 0", -FAR, FAR, "units/s/s", "A constant pull, whichever way the effect is turned; y is down.")
RANGE_KEY("radial", radial, "0", -FAR, FAR, "units/s/s", "Acceleration away from the emitter.", .cost = BRS_COST_PULL)
RANGE_KEY("tangential", tangential, "0", -FAR, FAR, "units/s/s", "Acceleration clockwise about the emitter.", .cost = BRS_COST_PULL)
NUMBER_KEY("vortex", vortex, "0", -TURNS, TURNS, "degrees/s", "A clockwise whirl about the emitter, at this rate in its middle.", .cost = BRS_COST_PULL)
NUMBER_KEY("vortex_radius", vortex_radius, "50", 0.001, FAR, "units", "Where the whirl has fallen to half its rate.")
NUMBER_KEY("attraction", attraction, "0", -FAR, FAR, "units/s/s", "Acceleration towards the attractor.", .cost = BRS_COST_PULL)
VECTOR_KEY("attractor", attractor, "0, 0", -FAR, FAR, "units", "The point that attracts, from the emitter.")
NUMBER_KEY("turbulence", turbulence, "0", 0, FAR, "units/s", "The speed of a curl-noise flow that carries neighbours along together.", .cost = BRS_COST_FLOW)
NUMBER_KEY("turbulence_size", turbulence_size, "60", 0.001, FAR, "units", "The width of its eddies.")
NUMBER_KEY("wander", wander, "0", 0, FAR, "units", "How far each particle strays on a path of its own.", .cost = BRS_COST_EXTRA)
NUMBER_KEY("wander_rate", wander_rate, "1", 0, 1000, "a second", "How often it changes its way.")
RANGE_KEY("orbit", orbit, "0", -TURNS, TURNS, "degrees/s", "Carries the particle clockwise about the emitter.", .cost = BRS_COST_EXTRA)
RANGE_KEY("orbit_radius", orbit_radius, "0", -FAR, FAR, "units", "Moves it this far along its launch direction at birth.", .cost = BRS_COST_EXTRA)
OPTIONAL_KEY("orbit_end_radius", orbit_end_radius, -FAR, FAR, "units", "The same at death, reached at a steady rate.", .cost = BRS_COST_EXTRA)
NUMBER_KEY("shove", shove, "0", 0, 10, "", "How much a passing shockwave moves it.", .cost = BRS_COST_EXTRA)
CHOICE_KEY("collide", collide, "none", "none bounce die", "Bounces once off the game's surfaces and walls, or dies on them. It then moves under launch and drag alone, and what it inherits is part of its launch.")
NUMBER_KEY("bounciness", bounciness, "0.5", 0, 1, "", "The share of its speed into a surface that it leaves with.")
#undef GROUP
#define GROUP "Size and turn"
RANGE_KEY("size", size, "8", -FAR, FAR, "units", "The width at birth. Below 0 counts as 0.")
OPTIONAL_KEY("end_size", end_size, -FAR, FAR, "units", "The width at death, picked on its own and reached at a steady rate.")
CURVE_KEY("size_curve", size_curve, "1", 1000, "Multiplies the size over life.")
NUMBER_KEY("aspect", aspect, "1", 0.001, 1000, "", "Length over width.")
PLAIN_KEY(SWITCH, "picture_aspect", picture_aspect, "no", "Multiplies the aspect by that of a frame of its texture, so that the size is the frame's height.")
NUMBER_KEY("stretch", stretch_ms, "0", 0, 10000, "ms", "Draws it out backwards along its velocity, by this much of its travel.")
PLAIN_KEY(SWITCH, "align", align, "no", "Points it along its velocity, as a stretch does.")
RANGE_KEY("rotation", rotation, "0", -TURNS, TURNS, "degrees", "Its angle at birth.")
OPTIONAL_KEY("end_rotation", end_rotation, -TURNS, TURNS, "degrees", "Its angle at death, picked on its own and reached at a steady rate.")
RANGE_KEY("spin", spin, "0", -TURNS, TURNS, "degrees/s", "How fast it turns.")
#undef GROUP
#define GROUP "Picture"
CHOICE_KEY("look", look, "glow", BRS_WORDS(BRS_LOOKS), "A built-in picture. A puff is billowing fire or smoke; shimmer bends what is behind it; none suits a parent.")
PLAIN_KEY(TEXTURE, "texture", texture, "", "A picture of your own, in place of the look.")
CHOICE_KEY("filter", filter, "linear", "linear nearest", "Nearest keeps pixel art sharp.")
VECTOR_KEY("frames", frames, "1, 1", 1, 64, "", "The columns and rows of a flipbook, read row by row.")
INTEGER_KEY("frame_count", frame_count, "0", 0, 4096, "How many of those cells hold frames. 0 is all of them.")
NUMBER_KEY("frame_rate", frame_rate, "0", 0, 1000, "a second", "Loops the flipbook, or a book that loops. At 0 it plays once over the life.")
PLAIN_KEY(SWITCH, "frame_blend", frame_blend, "no", "Cross-fades each frame into the next.")
PLAIN_KEY(SWITCH, "random_frame", random_frame, "no", "Starts on a random frame, and with no frame rate stays on it.")
PLAIN_KEY(TEXTURE, "motion", motion, "", "A motion map with the flipbook's grid, along which blended frames move. Red is x and green is y, and 128 is still.")
NUMBER_KEY("motion_range", motion_range, "0.1", 0, 1, "", "The share of a frame that the map's 255 stands for, from one frame to the next.")
ANY_KEY("book", book, TEXTURE, "", 0, 0, "book", "", "A baked fire, in place of the look or the texture. It shines by heat and ramp, and its smoke has the colour.")
CURVE_KEY("playback", playback, "0, 1", 1, "Over life, how far into its book it is.")
INTEGER_KEY("layer", layer, "0", BRS_LOWEST_LAYER, BRS_HIGHEST_LAYER, "Higher layers are drawn on top, and -9 and below lie beneath ships. Within one, purely additive emitters come last.")
#undef GROUP
#define GROUP "Colour"
PLAIN_KEY(GRADIENT, "color", color, "ffffff", "The colour over life. For a hot puff or a book, that of its soot.")
PLAIN_KEY(COLOR, "color_variance", color_variance, "00000000", "Each channel, and with eight digits the alpha too, varies by up to this at birth.")
PLAIN_KEY(COLOR, "end_color_variance", end_color_variance, "00000000", "The same at death.")
CURVE_KEY("alpha", alpha, "1, 0", 1, "The opacity over life.")
CURVE_KEY("additive", additive, "1", 1, "Over life: 1 adds light, as a spark does, and 0 covers what is behind, as smoke does.")
CURVE_KEY("dissolve", dissolve, "0", 1, "Over life, how much of a puff, flame, wisp or book has worn away.")
RANGE_KEY("brightness", brightness, "1", 0, 1000, "", "Multiplies its light. Well above 1 it blooms.")
RANGE_KEY("heat", heat, "0", 0, 2, "", "Makes it shine by the ramp: 0.2 is dull red and 1 is white hot. Any look but a puff or a book then shines by heat alone.")
CURVE_KEY("heat_curve", heat_curve, "1, 0", 2, "Multiplies the heat over life.")
PLAIN_KEY(GRADIENT, "ramp", ramp, FIRE_RAMP, "The hue of heat from 0 to 1.")
NUMBER_KEY("lit", lit, "0", 0, 1, "", "How much it is shaded by the key light and by blasts, rather than shining by itself.", .cost = BRS_COST_EXTRA)
NUMBER_KEY("team_tint", team_tint, "0", 0, 1, "", "How much it takes of its ship's tint.")
#undef GROUP
#define GROUP "Ribbons and sub-emitters"
NUMBER_KEY("ribbon", ribbon_ms, "0", 0, 60000, "ms", "Draws each particle as a ribbon along this much of its past path.", .cost = BRS_COST_EXTRA)
INTEGER_KEY("ribbon_segments", ribbon_segments, "12", 1, 64, "The straight pieces in a ribbon.")
PLAIN_KEY(TEXT, "parent", parent_label, "", "Makes this a sub-emitter of the emitter with that label, whose time and place it takes.")
CHOICE_KEY("trigger", trigger, "path", "path death", "Children are born evenly along the parent's path, or at its death.")
CURVE_KEY("taper", taper, "1", 1000, "Multiplies a child's size and motion along the parent's path, or a ribbon's width from head to tail.")
CURVE_KEY("taper_life", taper_life, "1", 1, "Multiplies a child's life along the parent's path.")
#undef GROUP
