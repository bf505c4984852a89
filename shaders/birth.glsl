// Where a particle is born, and how it sets off. Nothing is stored: all of it follows from the emitter's keys and the
// particle's seed. Lengths are in the emitter's own units and axes.
#ifdef PLACING

const float NEVER = 1e30;

// What all the particles of one birth place share.
struct Emission {
  uint seed;
  mat2 from_world; // turns gravity into the emitter's axes
  int hull_points; // in the catalog, or -1
  mat2 hull_axes;
  vec2 hull_origin;
  vec2 origin; // on the screen
  mat2 axes;
  vec2 boost; // added to the launch of a family's first particle
  int surfaces, surface_count;
};

// Which particle of its emitter it is.
struct Identity {
  uint seed;
  uint sibling;    // counts the particles of one burst or one parent
  uint group_seed; // of that burst or parent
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
  float hit_age, end; // when it meets a surface, and when it dies on one; or NEVER
  vec2 kick;          // what that adds to its launch
};

// A range is min, max and skew, and has a skew of 0 for "none".
float pick(vec3 range, uint seed, uint question) {
  float uniform_value = random(seed, question);
  return mix(range.x, range.y, range.z == 1.0 ? uniform_value : pow(max(uniform_value, 1e-9), range.z));
}

// From the value picked at birth to the one picked for death, if there is one.
float pick_along(vec3 first, vec3 last, uint seed, uint question, float progress) {
  float value = pick(first, seed, question);
  return last.z > 0.0 ? mix(value, pick(last, seed, question + 1u), progress) : value;
}

// A share of the spread from -0.5 to 0.5, and a factor for the speed. Jets take turns, so that each gets its share.
vec2 pick_turn(int emitter, Identity id) {
  float turn = random(id.seed, ASK_TURN) - 0.5;
  int jets = emitter_clusters(emitter);
  if (jets == 0)
    return vec2(turn, 1.0);
  uint jet = id.sibling % uint(jets);
  vec4 own = random4(id.group_seed, ~jet);
  float middle = fract((float(jet) + 1.3 * own.x) / float(jets) + random(id.group_seed, ASK_JET)) - 0.5;
  float stray = (turn + random(id.seed, ASK_JET) - 0.5) * 0.5 * emitter_cluster_spread(emitter);
  return vec2(middle + stray / max(emitter_spread(emitter), 1e-3), mix(0.5, 1.0, own.y));
}

// The place of birth in xy, and the way out of the shape there in zw.
vec4 pick_place(int emitter, Emission emission, uint seed, vec2 around, vec2 forward) {
  vec2 extent = emitter_extent(emitter), square_point = vec2(random(seed, ASK_PLACE), random(seed, ASK_ACROSS));
  int shape = emitter_shape(emitter);
#ifdef EVERY_FORCE
  if (emitter_is_on_hull(emitter) && emission.hull_points >= 0) {
    int number = int(square_point.x * float(HULL_POINTS)) + (shape == SHAPE_OUTLINE ? HULL_POINTS : 0);
    int point = emission.hull_points + number * HULL_POINT_TEXELS;
    return vec4(emission.hull_origin + emission.hull_axes * hull_point_position(point),
                unit_or(emission.hull_axes * hull_point_normal(point), around));
  }
#endif
  if (shape == SHAPE_LINE)
    return vec4(extent * (2.0 * square_point.x - 1.0),
                unit_or(perpendicular(extent), around) * (square_point.y < 0.5 ? -1.0 : 1.0));
  if (shape == SHAPE_BOX)
    return vec4(extent * (2.0 * square_point - 1.0), unit_or(extent * (2.0 * square_point - 1.0), around));
  if (shape == SHAPE_POINT)
    return vec4(0.0, 0.0, forward);
  return vec4(extent * around * (shape == SHAPE_RING || shape == SHAPE_OUTLINE ? 1.0 : sqrt(square_point.x)), around);
}

// A child has its parent's heading, and a particle with no parent has zero.
Particle give_birth(int emitter, Emission emission, Identity id, vec2 parent_heading) {
  float direction = emitter_direction(emitter), spread = emitter_spread(emitter);
  vec2 turn = pick_turn(emitter, id);
  bool is_outward = emitter_aim(emitter) == AIM_OUTWARD, is_round = spread > TAU - 1e-4;
  bool is_cone = emitter_shape(emitter) == SHAPE_CONE;

  vec2 aimed = direction_of(direction + spread * turn.x);
  vec2 around = direction_of(TAU * (is_outward && is_round ? turn.x : random(id.seed, ASK_ACROSS)));
  vec4 place = pick_place(emitter, emission, id.seed, is_cone ? aimed : around,
                          parent_heading == vec2(0.0) ? around : parent_heading);

  Particle particle;
  particle.emitter = emitter;
  particle.seed = id.seed;
  particle.age = 0.0;
  particle.life = pick(emitter_life(emitter), id.seed, ASK_LIFE);
  particle.scale = 1.0;
  particle.origin = vec2(0.0);
  particle.start = place.xy;
  particle.heading = is_outward && !is_cone ? rotate(place.zw, is_round ? direction_of(direction) : aimed) : aimed;
  particle.launch = particle.heading * pick(emitter_speed(emitter), id.seed, ASK_SPEED) * turn.y;
  particle.drag = pick(emitter_drag(emitter), id.seed, ASK_DRAG);
  particle.braking = emitter_braking(emitter);
  particle.gravity = emission.from_world * emitter_gravity(emitter);
  particle.hit_age = particle.end = NEVER;
  particle.kick = vec2(0.0);
#ifdef EVERY_FORCE
  uint thinning = emitter_thinning(emitter); // as brs_is_skipped has it
  particle.life *= float((id.sibling + 1u) * thinning >= thinning);
#endif
  return particle;
}

#endif
