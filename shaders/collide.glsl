// Where a particle first meets one of its span's surfaces. Under launch and drag alone its path is a straight line, and
// it has come `launch * reach` along that, so a hit is a ray cast.
#if defined(PLACING) && defined(EVERY_FORCE)

// On the screen: the reach at which a ray hits in z, or NEVER, and the normal there in xy. One that starts less than
// `unit` inside a circle hits it at once, and one that starts on a wall leaves it.
vec3 cast_ray(int surface, vec2 start, vec2 velocity, float unit) {
  vec2 ahead = surface_from(surface) - start, line = surface_to(surface) - surface_from(surface);
  float speed = length(velocity), radius = surface_radius(surface);
  vec2 heading = velocity / speed;
  float aside = dot(ahead, perpendicular(heading));
  if (radius > 0.0) {
    float along = dot(ahead, heading), way = along - sqrt(max((radius - aside) * (radius + aside), 0.0));
    bool hits = along > 0.0 && abs(aside) < radius && length(ahead) > radius - unit;
    return vec3(unit_or(heading * way - ahead, -heading), hits ? max(way, 0.0) / speed : NEVER);
  }
  float across = dot(line, perpendicular(heading)), share = across == 0.0 ? -1.0 : -aside / across;
  float way = dot(ahead + line * share, heading);
  return vec3(unit_or(perpendicular(line), heading), share >= 0.0 && share <= 1.0 && way > 0.01 * unit ? way / speed : NEVER);
}

Particle meet_surfaces(Particle particle, Emission emission) {
  int collide = emitter_collide(particle.emitter);
  vec2 start = emission.origin + emission.axes * (particle.origin + particle.start * particle.scale);
  vec2 velocity = emission.axes * particle.launch * particle.scale;
  float zoom = length(emission.axes[0]);
  int count = collide == COLLIDE_NONE || dot(velocity, velocity) == 0.0 ? 0 : emission.surface_count;
  vec3 first = vec3(0.0, 0.0, NEVER);
  for (int i = 0; i < count; i++) {
    vec3 hit = cast_ray(emission.surfaces + i * SURFACE_TEXELS, start, velocity, zoom);
    first = hit.z < first.z ? hit : first;
  }
  float x = particle.drag * first.z; // it comes to rest at 1
  if (first.z < NEVER && x < 1.0) {
    vec2 normal = first.xy * emission.axes / zoom;
    particle.hit_age = x < 1e-3 ? first.z : -log(1.0 - x) / particle.drag;
    particle.end = collide == COLLIDE_DIE ? particle.hit_age : NEVER;
    particle.kick = -(1.0 + emitter_bounciness(particle.emitter)) * dot(particle.launch, normal) * normal;
  }
  return particle;
}

#endif
