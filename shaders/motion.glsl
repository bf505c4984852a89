// Where a particle is at any age. Nothing is stored: all of it follows from the emitter's keys and the particle's seed.
//
// Lengths are in the emitter's own units and axes. A program without EVERY_FORCE has only the launch, drag, braking and
// gravity, which is all that most sparks need.
#ifdef PLACING

// The texels of an emitter, as in src/render/catalog.c. A range is min, max and skew, and has a skew of 0 for "none".
const int LIFE = 0;              // range; the row of its curves
const int SHAPE = 1;             // extent.xy, shape, aim
const int HEADING = 2;           // direction, spread, clusters, cluster_spread
const int SPEED = 3;             // range; inherit
const int DRAG = 4;              // range; braking
const int PULL = 5;              // gravity.xy, attractor.xy
const int RADIAL = 6;            // range; attraction
const int TANGENTIAL = 7;        // range; the number of steps to integrate in
const int FLOW = 8;              // vortex, vortex_radius, turbulence, turbulence_size
const int ORBIT = 9;             // range; wander
const int ORBIT_RADIUS = 10;     // range; wander_rate
const int ORBIT_END_RADIUS = 11; // range; shove
const int FAMILY = 12;           // as integers: its parent or -1, count, whether it waits for a death, its step's key
const int SIZE = 13;             // range; aspect
const int END_SIZE = 14;         // range; stretch
const int ROTATION = 15;         // range; whether it is aligned
const int END_ROTATION = 16;     // range; look
const int SPIN = 17;             // range; lit
const int BRIGHTNESS = 18;       // range; ribbon
const int HEAT = 19;             // range; ribbon_segments
const int VARIANCE = 20;         // of the colour at birth
const int END_VARIANCE = 21;     // and at death
const int CELL = 22;             // of its texture in the atlas
const int FLIPBOOK = 23;         // frames.xy, frame_rate, page
const int SWITCHES = 24;         // nearest, frame_blend, random_frame

// What is asked of a particle's seed. src/world/census.c asks the first three too.
const uint ASK_LIFE = 0u, ASK_DRAG = 1u, ASK_BIRTH = 2u, ASK_TURN = 3u, ASK_PLACE = 4u, ASK_ACROSS = 5u;
const uint ASK_SPEED = 6u, ASK_JET = 7u, ASK_RADIAL = 8u, ASK_TANGENTIAL = 9u, ASK_ORBIT = 10u, ASK_RADIUS = 11u;
const uint ASK_END_RADIUS = 12u, ASK_WANDER = 13u, ASK_SIZE = 14u, ASK_END_SIZE = 15u, ASK_ROTATION = 16u;
const uint ASK_END_ROTATION = 17u, ASK_SPIN = 18u, ASK_BRIGHTNESS = 19u, ASK_HEAT = 20u, ASK_COLOR = 21u;
const uint ASK_END_COLOR = 22u, ASK_GRAIN = 23u;

const float LINE = 1.0, RING = 2.0, DISC = 3.0, BOX = 4.0, CONE = 5.0, HULL = 6.0, OUTLINE = 7.0;
const int HULL_POINTS = 256;

// What all the particles of one birth place share.
struct Setting {
  uint seed;       // of the emission
  mat2 from_world; // turns gravity into the emitter's axes
  int hull_points; // in the catalog, or -1
  mat2 hull_axes;
  vec2 hull_origin;
};

struct Particle {
  int emitter;
  uint seed;
  float age, life;
  float scale;         // of its size and motion
  vec2 origin;         // of its emitter; for a child, where its parent was
  vec2 start, heading; // from the origin
  vec2 launch;
  float drag, braking;
  vec2 gravity;
};

struct Flight {
  vec2 position, velocity;
};

float pick(vec4 range, uint seed, uint question) {
  float uniform_value = random(seed, question);
  return mix(range.x, range.y, range.z == 1.0 ? uniform_value : pow(max(uniform_value, 1e-9), range.z));
}

// From the value picked at birth to the one picked for death, if there is one.
float pick_along(vec4 first, vec4 last, uint seed, uint question, float progress) {
  float value = pick(first, seed, question);
  return last.z > 0.0 ? mix(value, pick(last, seed, question + 1u), progress) : value;
}

// ---- Birth

// A share of the spread from -0.5 to 0.5, and a factor for the speed. Jets take turns, so that each gets its share.
vec2 pick_turn(vec4 heading, uint seed, uint sibling, uint litter_seed) {
  float turn = random(seed, ASK_TURN) - 0.5, jets = heading.z;
  if (jets == 0.0)
    return vec2(turn, 1.0);
  uint jet = sibling % uint(jets);
  vec4 own = random4(litter_seed, ~jet);
  float middle = fract((float(jet) + 1.3 * own.x) / jets + random(litter_seed, ASK_JET)) - 0.5;
  float stray = (turn + random(seed, ASK_JET) - 0.5) * 0.5 * heading.w;
  return vec2(middle + stray / max(heading.y, 1e-3), mix(0.5, 1.0, own.y));
}

// The place of birth in xy, and the way out of the shape there in zw.
vec4 pick_place(vec4 shape, Setting setting, uint seed, vec2 around, vec2 forward) {
  vec2 extent = shape.xy, square_point = vec2(random(seed, ASK_PLACE), random(seed, ASK_ACROSS));
  float kind = shape.z;
#ifdef EVERY_FORCE
  if (kind >= HULL && setting.hull_points >= 0) {
    int point = int(square_point.x * float(HULL_POINTS)) + (kind == OUTLINE ? HULL_POINTS : 0);
    vec4 found = catalog_values(setting.hull_points + point);
    return vec4(setting.hull_origin + setting.hull_axes * found.xy, unit_or(setting.hull_axes * found.zw, around));
  }
#endif
  if (kind == LINE)
    return vec4(extent * (2.0 * square_point.x - 1.0),
                unit_or(perpendicular(extent), around) * (square_point.y < 0.5 ? -1.0 : 1.0));
  if (kind == BOX)
    return vec4(extent * (2.0 * square_point - 1.0), unit_or(extent * (2.0 * square_point - 1.0), around));
  if (kind == 0.0)
    return vec4(0.0, 0.0, forward);
  return vec4(extent * around * (kind == RING || kind == OUTLINE ? 1.0 : sqrt(square_point.x)), around);
}

// `sibling` counts the particles of one burst or one parent, whose seed is `litter_seed`. A child has its parent's
// `heading`, and a particle with no parent has zero.
Particle give_birth(int emitter, Setting setting, uint seed, uint sibling, uint litter_seed, vec2 parent_heading) {
  vec4 shape = catalog_values(emitter + SHAPE), heading = catalog_values(emitter + HEADING);
  vec4 drag = catalog_values(emitter + DRAG);
  vec2 turn = pick_turn(heading, seed, sibling, litter_seed);
  bool is_outward = shape.w > 0.0, is_round = heading.y > TAU - 1e-4;

  vec2 aimed = direction_of(heading.x + heading.y * turn.x);
  vec2 around = direction_of(TAU * (is_outward && is_round ? turn.x : random(seed, ASK_ACROSS)));
  vec4 place = pick_place(shape, setting, seed, shape.z == CONE ? aimed : around,
                          parent_heading == vec2(0.0) ? around : parent_heading);

  Particle particle;
  particle.emitter = emitter;
  particle.seed = seed;
  particle.age = 0.0;
  particle.life = pick(catalog_values(emitter + LIFE), seed, ASK_LIFE);
  particle.scale = 1.0;
  particle.origin = vec2(0.0);
  particle.start = place.xy;
  particle.heading = is_outward && shape.z != CONE ? rotate(place.zw, is_round ? direction_of(heading.x) : aimed) : aimed;
  particle.launch = particle.heading * pick(catalog_values(emitter + SPEED), seed, ASK_SPEED) * turn.y;
  particle.drag = pick(drag, seed, ASK_DRAG);
  particle.braking = drag.w;
  particle.gravity = setting.from_world * catalog_values(emitter + PULL).xy;
  return particle;
}

// ---- Flight

// Under drag, what is left of a speed after `t`; how far a speed of 1 gets; and how far a pull of 1 gets from rest.
vec3 decay(float drag, float t) {
  float x = drag * t, left = exp(-x);
  if (x < 0.1) // the series, where the closed forms would cancel
    return vec3(left, t * (1.0 - x * (0.5 - x * (1.0 / 6.0 - x / 24.0))), t * t * (0.5 - x * (1.0 / 6.0 - x / 24.0)));
  float reach = (1.0 - left) / drag;
  return vec3(left, reach, (t - reach) / drag);
}

// The launch, drag, braking and gravity, which have closed forms.
Flight coast(Particle particle, float t) {
  float speed = length(particle.launch), moving = t;
  if (particle.braking > 0.0) {
    float undamped = speed / particle.braking, x = particle.drag * undamped;
    moving = min(t, x < 1e-3 ? undamped : log(1.0 + x) / particle.drag);
  }
  vec3 launch = decay(particle.drag, moving), pull = decay(particle.drag, t);
  vec2 brake = particle.launch * (particle.braking / max(speed, 1e-9));
  return Flight(particle.start + particle.launch * launch.y - brake * launch.z + particle.gravity * pull.z,
                particle.launch * launch.x - brake * launch.y + particle.gravity * pull.y);
}

#ifdef EVERY_FORCE

// The curl of three crossing waves: a flow with no sinks, whose speed is at most 1.
vec2 curl_at(vec2 place, vec3 phases) {
  const vec2 a = vec2(0.96, 0.28), b = vec2(-0.6, 0.8), c = vec2(0.38, -0.92);
  vec3 waves = cos(vec3(dot(place, a), 1.37 * dot(place, b), 2.3 * dot(place, c)) + phases);
  return perpendicular(0.42 * waves.x * a + 0.36 * waves.y * b + 0.22 * waves.z * c);
}

// What the forces that depend on the place add to coasting, by the midpoint rule. The number of steps is fixed, so the
// result is smooth in `t`.
Flight drift(Particle particle, Setting setting, float t) {
  vec4 radial = catalog_values(particle.emitter + RADIAL), tangential = catalog_values(particle.emitter + TANGENTIAL);
  vec4 flow = catalog_values(particle.emitter + FLOW);
  vec2 attractor = catalog_values(particle.emitter + PULL).zw;
  float outward = pick(radial, particle.seed, ASK_RADIAL), sideways = pick(tangential, particle.seed, ASK_TANGENTIAL);
  vec3 phases = TAU * random4(setting.seed, ASK_WANDER).xyz;
  int steps = int(tangential.w);
  float dt = t / max(tangential.w, 1.0);
  vec3 step_decay = decay(particle.drag, dt);

  vec2 offset = vec2(0.0), velocity = vec2(0.0), current = vec2(0.0);
  for (int i = 0; i < steps; i++) {
    vec2 from = coast(particle, (float(i) + 0.5) * dt).position + offset;
    vec2 middle = from + (velocity + current) * (0.5 * dt), away = unit_or(middle, particle.heading);
    vec2 pull = outward * away + sideways * perpendicular(away) + radial.w * unit_or(attractor - middle, vec2(0.0));
    float whirl = flow.x / (1.0 + dot(from, from) / square(flow.y));
    vec2 eddy = flow.z * curl_at((particle.origin + middle) * PI / flow.w, phases);
    offset += velocity * step_decay.y + pull * step_decay.z + eddy * dt + rotate(from, direction_of(whirl * dt)) - from;
    velocity = velocity * step_decay.x + pull * step_decay.y;
    current = eddy + whirl * perpendicular(middle);
  }
  return Flight(offset, velocity + current);
}

// Two waves for each axis, that start from 0 and never stray further than `reach`.
Flight wander(uint seed, float reach, float rate, float t) {
  vec4 phases = TAU * random4(seed, ASK_WANDER), rates = PI * rate * vec4(0.8, 1.1, 1.9, 2.3);
  vec4 sizes = reach * vec4(0.25, 0.25, 0.1, 0.1);
  vec4 offset = sizes * (sin(phases + rates * t) - sin(phases)), velocity = sizes * rates * cos(phases + rates * t);
  return Flight(offset.xy + offset.zw, velocity.xy + velocity.zw);
}

#endif

Flight fly(Particle particle, Setting setting, float t) {
  Flight flight = coast(particle, t);
#ifdef EVERY_FORCE
  vec4 orbit = catalog_values(particle.emitter + ORBIT), radius = catalog_values(particle.emitter + ORBIT_RADIUS);
  vec4 end_radius = catalog_values(particle.emitter + ORBIT_END_RADIUS);
  float first_radius = pick(radius, particle.seed, ASK_RADIUS), rate = pick(orbit, particle.seed, ASK_ORBIT);
  float widening = (pick_along(radius, end_radius, particle.seed, ASK_RADIUS, 1.0) - first_radius) / max(particle.life, 1e-6);

  Flight drifted = drift(particle, setting, t), strayed = wander(particle.seed, orbit.w, radius.w, t);
  vec2 turn = direction_of(rate * t);
  vec2 position = rotate(flight.position + drifted.position + particle.heading * (first_radius + widening * t), turn);
  vec2 velocity = rotate(flight.velocity + drifted.velocity + particle.heading * widening, turn);
  flight = Flight(position + strayed.position, velocity + rate * perpendicular(position) + strayed.velocity);
#endif
  return Flight(particle.origin + flight.position * particle.scale, flight.velocity * particle.scale);
}

// ---- Children

// The age at which a particle has come `progress` of the way along its path.
float age_along_path(Particle particle, float progress) {
  float x = particle.drag * particle.life;
  return x < 1e-3 ? progress * particle.life : -log(max(1.0 - progress * (1.0 - exp(-x)), 1e-30)) / particle.drag;
}

// When a child is born: how far along its parent's path in x, and at what age of the parent in y.
vec2 time_of_birth(Particle parent, uvec4 family, uint seed, uint sibling) {
  if (family.z != 0u)
    return vec2(1.0, parent.life);
  float progress = (float(sibling) + random(seed, ASK_BIRTH)) / float(family.y);
  return vec2(progress, age_along_path(parent, progress));
}

// Sets a newborn child off from where its parent was.
Particle adopt(Particle child, Particle parent, Flight left_at, vec2 birth) {
  vec4 taper = curve_at(catalog_values(child.emitter + LIFE).w, FAMILY_STRIP, birth.x);
  child.age = parent.life > 0.0 ? parent.age - birth.y : -1.0;
  child.life *= taper.z;
  child.scale = taper.y;
  child.origin = left_at.position;
  child.launch += left_at.velocity * catalog_values(child.emitter + SPEED).w / max(child.scale, 1e-3);
  return child;
}

#endif
