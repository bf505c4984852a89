// Finds the particle that a quad shows: its span, its place among the span's births, its ancestors, and where it is now.
#ifdef PLACING

int find_span(int quad) {
  int low = 0, high = u_records - 1;
  while (low < high) {
    int middle = (low + high + 1) >> 1;
    bool has_begun = int(span_first_quad(u_first + middle * SPAN_TEXELS)) <= quad;
    low = has_begun ? middle : low;
    high = has_begun ? high : middle - 1;
  }
  return u_first + low * SPAN_TEXELS;
}

// The first particle of the family that a quad belongs to.
struct Root {
  Identity id;
  float age;
  float weight; // of its light: those that the next stride leaves out give theirs to the rest
  uint quad; // within the family: it counts each generation of children, and then a ribbon's pieces
};

Root find_root(int span, int quad) {
  uint number = uint(quad) - span_first_quad(span), burst = span_burst(span), seed = span_seed(span);
  uint family = number / span_family_quads(span), nth = family * span_stride(span), particle = span_first_particle(span) + nth;
  uint bursts = (nth + span_phase(span)) / burst, sibling = nth + span_phase(span) - bursts * burst;
  bool is_stream = burst <= 1u;
  vec2 lasting = span_lasting(span);
  bool lasts = mod(float(family & 0x3fffffu) + lasting.y + 0.5, lasting.x) < 1.0;
  return Root(Identity(derive(seed, particle), is_stream ? particle : sibling, is_stream ? seed : derive(~seed, particle - sibling)),
              span_age(span) - float(bursts) * span_period(span) - float(sibling) * span_spacing(span),
              1.0 + span_fading(span) * (lasts ? lasting.x - 1.0 : -1.0),
              number - family * span_family_quads(span));
}

// Where the emitter was on the screen when a family began, and the velocity that it gave to all of it.
struct Spawn {
  vec2 origin, velocity;
  vec2 boost; // in a family that collides, that velocity goes here, so that its path stays straight
  mat2 axes;
};

// The source moves as src/world/motion.h says.
Spawn find_spawn(int span, float age) {
  float t = span_motion_age(span) - age, slowing = span_slowing(span), left = saturate(1.0 - t * slowing);
  float travel = left > 0.0 ? t * (1.0 + left) * (1.0 + left * left) / 4.0 : 0.25 / slowing;
  vec2 turn = direction_of(span_spin(span) * travel), arm = rotate(span_arm(span), turn);
  vec2 velocity = (span_velocity(span) + span_spin(span) * perpendicular(arm)) * (left * left * left);
  mat2 axes = span_axes(span);
  velocity *= span_inherit(span);
#ifdef EVERY_FORCE
  vec2 boost = velocity * float(span_surface_count(span) >= 0);
#else
  vec2 boost = vec2(0.0);
#endif
  return Spawn(span_position(span) + span_velocity(span) * travel + arm, velocity - boost, boost,
               mat2(rotate(axes[0], turn), rotate(axes[1], turn)));
}

Emission find_emission(int span, Spawn spawn) {
  mat2 world_axes = mat2(u_world_turn, perpendicular(u_world_turn));
  return Emission(span_seed(span), transpose(spawn.axes) * world_axes / max(length(spawn.axes[0]), 1e-20),
                  span_hull_points(span), span_hull_axes(span), span_hull_origin(span), spawn.origin, spawn.axes,
                  spawn.boost * spawn.axes / max(dot(spawn.axes[0], spawn.axes[0]), 1e-30), span_surfaces(span),
                  span_surface_count(span));
}

// A particle at the moment that one corner of its quad shows. Only a piece of a ribbon depends on the corner.
struct Sample {
  Particle particle;
  Flight flight;
  float tail; // how far along a ribbon that is
  float ago;  // and how long ago the particle was there
  float weight; // of a child, which may stand for its siblings
};

Sample start_sample(int emitter, Emission emission, Identity id, vec2 parent_heading, float age) {
  Particle particle = give_birth(emitter, emission, id, parent_heading);
  particle.age = age;
  return Sample(particle, Flight(vec2(0.0), vec2(0.0)), 0.0, 0.0, 1.0);
}

#ifdef EVERY_FORCE

// From the oldest ancestor down to the emitter itself, and then -1.
ivec3 lineage_of(int emitter) {
  int parent = emitter_parent(emitter), grandparent = parent < 0 ? -1 : emitter_parent(parent);
  return grandparent >= 0 ? ivec3(grandparent, parent, emitter) : parent >= 0 ? ivec3(parent, emitter, -1) : ivec3(emitter, -1, -1);
}

// Flies each ancestor to the birth of the next, and the last to now.
Sample fly_family(int span, Root root, Emission emission, float corner) {
  int emitter = span_emitter(span);
  float ribbon = emitter_ribbon(emitter), pieces = float(emitter_ribbon_segments(emitter));
  uint quads = span_family_quads(span), quad = root.quad;
  Identity id = root.id;
  vec2 birth = vec2(-1.0), parent_heading = vec2(0.0);
  float weight = 1.0;
  Sample found;
  for (ivec3 lineage = lineage_of(emitter); lineage.x >= 0; lineage = ivec3(lineage.yz, -1)) {
    Sample next = start_sample(lineage.x, emission, id, parent_heading, root.age);
    if (birth.x >= 0.0)
      next.particle = adopt(next.particle, found.particle, found.flight, birth);
    else
      next.particle.launch += emission.boost;
    next.particle = meet_surfaces(next.particle, emission);
    found = next;
    if (lineage.y >= 0) {
      bool is_last = lineage.z < 0;
      quads /= is_last ? span_children(span) : uint(max(emitter_count(lineage.y), 1));
      uint nth = quad / max(quads, 1u);
      quad -= nth * quads;
      weight = (nth & 1u) == 0u ? span_child_weights(span).x : span_child_weights(span).y;
      id.sibling = is_last ? nth * span_child_stride(span) : nth;
      id.group_seed = derive(id.seed, emitter_step_key(lineage.y));
      id.seed = derive(id.group_seed, id.sibling);
      birth = time_of_birth(found.particle, lineage.y, id);
    } else if (ribbon > 0.0) {
      found.tail = (float(quad) + 0.5 - 0.5 * corner) / pieces;
      found.ago = found.tail * min(ribbon, found.particle.age);
    }
    float age = lineage.y >= 0 ? birth.y : clamp(found.particle.age - found.ago, 0.0, found.particle.life);
    found.flight = fly(found.particle, emission, age);
    parent_heading = unit_or(found.flight.velocity, found.particle.heading);
  }
  found.weight = weight;
  return found;
}

// How far the fronts that have passed over a particle have moved it.
vec2 shove(int span, vec2 position, float age) {
  vec2 offset = vec2(0.0);
  for (ivec4 fronts = span_fronts(span); fronts.x >= 0; fronts = ivec4(fronts.yzw, -1)) {
    int front = fronts.x;
    vec2 away = position - front_position(front);
    float gap = length(away), reach = front_reach(front), since = max(front_age(front) - gap / front_speed(front), 0.0);
    float was_born = smoothstep(0.0, 0.1, age - since);
    float impulse = front_force(front) * saturate(1.0 - gap / reach) * was_born;
    offset += away / (gap + 0.1 * reach) * impulse * (1.0 - exp(-SETTLING * since)) / SETTLING;
  }
  return offset;
}

#else

Sample fly_family(int span, Root root, Emission emission, float corner) {
  Sample found = start_sample(span_emitter(span), emission, root.id, vec2(0.0), root.age);
  found.flight = fly(found.particle, emission, clamp(root.age, 0.0, found.particle.life));
  return found;
}

#endif

// On the screen.
vec2 find_position(int span, Root root, Spawn spawn, Sample found) {
  vec2 position = spawn.origin + spawn.velocity * (root.age - found.ago) + spawn.axes * found.flight.position;
#ifdef EVERY_FORCE
  position += emitter_shove(found.particle.emitter) * shove(span, position, found.particle.age - found.ago);
#endif
  return position;
}

#endif
