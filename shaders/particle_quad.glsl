// Gives a particle its quad.
#ifdef PLACING

const float THINNEST = 2.2; // pixels: anything thinner would sparkle, so it is drawn this wide, and fainter

float pick_width(Particle particle) {
  vec3 size = emitter_size(particle.emitter), end_size = emitter_end_size(particle.emitter);
  float progress = particle.age / particle.life;
  return mix(max(pick(size, particle.seed, ASK_SIZE), 0.0), max(pick_along(size, end_size, particle.seed, ASK_SIZE, 1.0), 0.0), progress) *
         emitter_size_curve(particle.emitter, progress) * particle.scale;
}

Shape pick_shape(Sample found, Spawn spawn) {
  Particle particle = found.particle;
  int emitter = particle.emitter;
  float zoom = length(spawn.axes[0]), width = pick_width(particle) * zoom;
#ifdef GLOWS // they are round
  return Shape(vec2(0.0), mat2(1.0), vec2(width));
#else
  float straight = particle.age > particle.hit_age ? particle.age - particle.hit_age : particle.age;
  float streak = length(found.flight.velocity) * zoom * min(emitter_stretch(emitter), straight);
  float angle = pick_along(emitter_rotation(emitter), emitter_end_rotation(emitter), particle.seed, ASK_ROTATION, particle.age / particle.life) +
                pick(emitter_spin(emitter), particle.seed, ASK_SPIN) * particle.age;
  vec2 heading = emitter_is_aligned(emitter) ? unit_or(found.flight.velocity, particle.heading) : vec2(1.0, 0.0);
  vec2 forward = rotate(heading, direction_of(angle));
  return Shape(spawn.axes * heading * (-0.5 * streak / max(zoom, 1e-20)),
               spawn.axes * mat2(forward, perpendicular(forward)) / max(zoom, 1e-20),
               vec2(width * emitter_aspect(emitter) + streak, width));
#endif
}

// A piece of a ribbon has no length of its own: each of its ends lies across the path.
Shape across_ribbon(Sample found, Spawn spawn, Shape head) {
  int emitter = found.particle.emitter;
  vec2 along = unit_or(spawn.axes * found.flight.velocity + spawn.velocity, head.axes[0]);
  v_uv.x = emitter_look(emitter) == LOOK_SPARK || emitter_shading(emitter) == SHADING_PICTURE ? 1.0 - 2.0 * found.tail : 0.0;
  return Shape(vec2(0.0), mat2(along, perpendicular(along)), vec2(THINNEST * u_pixel, head.size.y * emitter_taper(emitter, found.tail)));
}

struct Quad {
  vec2 middle;
  mat2 sides; // from there to the middles of two edges
  bool is_shown;
};

Quad find_quad(int quad, vec2 corner) {
  const float rounding = 1e-6;
  quad += u_first_quad;
  int span = find_span(quad);
  Root root = find_root(span, quad);
  Spawn spawn = find_spawn(span, root.age);
  Sample found = fly_family(span, root, find_emission(span, spawn), corner.x);
  float age = found.particle.age, life = found.particle.life;
  found.particle.life = max(life, rounding);
  found.particle.age = clamp(age, 0.0, found.particle.life);

  vec2 position = find_position(span, root, spawn, found);
  Shape shape = pick_shape(found, spawn);
  bool is_shown = age > -rounding && age < min(life, found.particle.end) - rounding && life > 0.0 && shape.size.y > 0.0, is_ribbon = false;
  v_uv = corner;
#ifdef BOOKS
  shape = open_book(found.particle, shape);
#endif
#ifdef EVERY_FORCE
  is_ribbon = emitter_ribbon(found.particle.emitter) > 0.0;
  if (is_ribbon)
    shape = across_ribbon(found, spawn, shape);
#endif
  vec2 drawn = max(shape.size, THINNEST * u_pixel);
  set_look(span, found.particle, position, drawn.y, shape.axes, root.weight * found.weight * shape.size.x * shape.size.y / (drawn.x * drawn.y));
  return Quad(position + shape.offset, mat2(shape.axes[0] * (is_ribbon ? 0.0 : 0.5 * drawn.x), shape.axes[1] * (0.5 * drawn.y)), is_shown);
}

// In pixels of the target, as gl_FragCoord counts them.
struct Footprint {
  vec2 middle, reach;
  mat2 to_uv;
};

Footprint footprint_of(Quad quad) {
  vec2 flip = sign(u_to_clip), along = quad.sides[0] * flip, across = quad.sides[1] * flip;
  return Footprint(quad.middle * flip + 0.5 * u_viewport, abs(along) + abs(across),
                   transpose(mat2(along / dot(along, along), across / dot(across, across))));
}

#endif
#if defined(VERTEX) && defined(POINTS)

// Most drivers drop a point whose middle is off the target. So it is moved in, where it still covers all that shows.
void main() {
  Quad quad = find_quad(quad_number(), vec2(0.0));
  Footprint print = footprint_of(quad);
  vec2 inside = clamp(quad.middle, 0.5 - 0.5 * u_viewport, 0.5 * u_viewport - 0.5);
  bool is_shown = quad.is_shown && all(lessThan(abs(quad.middle - inside), print.reach + 0.5));
  v_middle = vec3(print.middle, 1.0 / print.reach.x);
  v_to_uv = vec4(print.to_uv[0], print.to_uv[1]);
  gl_PointSize = is_shown ? ceil(2.0 * max(print.reach.x, print.reach.y) - 1e-3) : 1.0;
  place_vertex(inside, is_shown);
}

#elif defined(VERTEX)

void main() {
  Quad quad = find_quad(quad_number(), quad_corner());
  place_vertex(quad.middle + quad.sides * quad_corner(), quad.is_shown);
}

#endif
