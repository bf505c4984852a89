// Where a particle is at any age, in its emitter's own units and axes. A program without EVERY_FORCE has only the
// launch, drag, braking and gravity, which is all that most sparks need.
#ifdef PLACING

struct Flight {
  vec2 position, velocity;
};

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
Flight drift(Particle particle, Emission emission, float t) {
  int emitter = particle.emitter, steps = emitter_steps(emitter);
  float outward = pick(emitter_radial(emitter), particle.seed, ASK_RADIAL);
  float sideways = pick(emitter_tangential(emitter), particle.seed, ASK_TANGENTIAL);
  float attraction = emitter_attraction(emitter), vortex = emitter_vortex(emitter);
  float vortex_radius = emitter_vortex_radius(emitter);
  float turbulence = emitter_turbulence(emitter), eddy_size = emitter_turbulence_size(emitter);
  vec2 attractor = emitter_attractor(emitter);
  vec3 phases = TAU * random4(emission.seed, ASK_WANDER).xyz;
  float dt = t / max(float(steps), 1.0);
  vec3 step_decay = decay(particle.drag, dt);

  vec2 offset = vec2(0.0), velocity = vec2(0.0), current = vec2(0.0);
  for (int i = 0; i < steps; i++) {
    vec2 from = coast(particle, (float(i) + 0.5) * dt).position + offset;
    vec2 middle = from + (velocity + current) * (0.5 * dt), away = unit_or(middle, particle.heading);
    vec2 pull = outward * away + sideways * perpendicular(away) + attraction * unit_or(attractor - middle, vec2(0.0));
    float whirl = vortex / (1.0 + dot(from, from) / square(vortex_radius));
    vec2 eddy = turbulence * curl_at((particle.origin + middle) * PI / eddy_size, phases);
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

Flight fly(Particle particle, Emission emission, float t) {
  Flight flight = coast(particle, t);
#ifdef EVERY_FORCE
  if (t > particle.hit_age) {
    vec2 since = decay(particle.drag, t - particle.hit_age).xy * exp(-particle.drag * particle.hit_age);
    flight = Flight(flight.position + particle.kick * since.y, flight.velocity + particle.kick * since.x);
  }
  int emitter = particle.emitter;
  vec3 radius = emitter_orbit_radius(emitter), end_radius = emitter_orbit_end_radius(emitter);
  float first_radius = pick(radius, particle.seed, ASK_RADIUS), rate = pick(emitter_orbit(emitter), particle.seed, ASK_ORBIT);
  float widening = (pick_along(radius, end_radius, particle.seed, ASK_RADIUS, 1.0) - first_radius) / max(particle.life, 1e-6);

  Flight drifted = drift(particle, emission, t);
  Flight strayed = wander(particle.seed, emitter_wander(emitter), emitter_wander_rate(emitter), t);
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
vec2 time_of_birth(Particle parent, int emitter, Identity id) {
  if (emitter_trigger(emitter) == TRIGGER_DEATH)
    return vec2(1.0, min(parent.life, parent.end));
  float progress = (float(id.sibling) + random(id.seed, ASK_BIRTH)) / float(emitter_count(emitter));
  return vec2(progress, age_along_path(parent, progress));
}

// Sets a newborn child off from where its parent was.
Particle adopt(Particle child, Particle parent, Flight left_at, vec2 birth) {
  child.age = parent.life > 0.0 && birth.y <= parent.end ? parent.age - birth.y : -1.0;
  child.life *= emitter_taper_life(child.emitter, birth.x);
  child.scale = emitter_taper(child.emitter, birth.x);
  child.origin = left_at.position;
  child.launch += left_at.velocity * emitter_inherit(child.emitter) / max(child.scale, 1e-3);
  return child;
}

#endif
