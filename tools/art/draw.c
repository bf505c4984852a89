#include "draw.h"

// Every solid has a worn lip this wide, which catches the light and separates it from its neighbours.
static const float LIP_WIDTH = 0.9f;

enum { SEED_PAINT = 11, SEED_GRIME = 23 };

// Seeded by the shape's own place, so that no two slabs share a pattern.
static uint32_t shape_seed(const Shape *shape) {
  return hash_point(hash_point(0, shape->low), shape->high);
}

static Texel surface(const Scan *s, Material material, float z) {
  Relief relief = finish_relief(material.finish, material.grain, shape_seed(s->shape), s->at, s->depth);
  return (Texel){.albedo = scaled(material.colour, relief.tone),
                 .z = z + relief.z * s->canvas->frame.scale,
                 .gloss = material.gloss,
                 .plate = relief.plate,
                 .solid = true};
}

static void place(const Scan *s, Material material, float z) {
  const Frame *frame = &s->canvas->frame;
  float lip = clamp(1 - s->depth * frame->scale / LIP_WIDTH, 0, 1);
  Texel texel = surface(s, material, frame->z + z * frame->scale - lip * LIP_WIDTH);
  texel.albedo = scaled(texel.albedo, 1 + 0.15f * lip);
  if (!s->texel->solid || texel.z >= s->texel->z)
    *s->texel = texel;
}

void slab(Canvas *canvas, Shape shape, Material material, float z, float width, float rise) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);) {
    // The ridge at the top of a bevel is rubbed bright, and the slope darkens towards its foot.
    float climb = smaller(s.depth / width, 1), ridge = ramp(LIP_WIDTH, 0, fabsf(s.depth - width));
    Material worn = material;
    if (width > 2)
      worn.colour = scaled(material.colour, (climb < 1 ? mix(0.84f, 0.98f, climb) : 1) + 0.22f * ridge);
    place(&s, worn, z + rise * climb);
  }
}

static float quarter_circle(float t) {
  return t < 1 ? sqrtf(t * (2 - t)) : 1;
}

void dome(Canvas *canvas, Shape shape, Material material, float z, float width, float rise) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);)
    place(&s, material, z + rise * quarter_circle(s.depth / width));
}

void tube(Canvas *canvas, Shape limb_shape, Material material, float z) {
  float radius = larger(limb_shape.radius, limb_shape.end_radius);
  dome(canvas, limb_shape, material, z, radius, radius);
}

void horn(Canvas *canvas, Point root, Point bend, Point tip, float radius, Material material, float z) {
  tube(canvas, curved_limb(root, bend, tip, radius, 0.6f), material, z);
}

void recess(Canvas *canvas, Shape shape, Material floor, float drop) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);) {
    if (!s.texel->solid)
      continue;
    if (s.depth < LIP_WIDTH)
      s.texel->z -= s.depth;
    else
      *s.texel = surface(&s, floor, s.texel->z - drop * canvas->frame.scale);
  }
}

void cut_away(Canvas *canvas, Shape shape) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);)
    *s.texel = (Texel){0};
}

// Dark machinery takes no paint, so a stripe can be laid across a gap between two plates.
static void coat(Texel *texel, Colour colour, float amount) {
  float value = luma(texel->albedo);
  texel->albedo = blend(texel->albedo, scaled(colour, smaller(0.3f + value, 1.05f)), amount * ramp(0.3f, 0.42f, value));
}

void paint(Canvas *canvas, Shape shape, Colour colour) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);)
    coat(s.texel, colour, ramp(0.24f, 0.33f, clouds(SEED_PAINT, s.at, 5)));
}

void enamel(Canvas *canvas, Shape shape, Colour colour) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);)
    coat(s.texel, colour, 1);
}

void hazard_stripes(Canvas *canvas, Shape shape, Colour colour) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);)
    s.texel->albedo = off_beat(s.at.x + s.at.y, 6) < 1.5f ? colour : grey(0.14f);
}

void glow(Canvas *canvas, Shape shape, Colour colour, float width) {
  for (Scan s = scan(canvas, &shape); scan_next(&s);) {
    if (!s.texel->solid)
      continue;
    float t = smaller(s.depth / width, 1);
    s.texel->light = added(scaled(colour, mix(0.5f, 1.1f, t)), grey(0.45f * t * t * t));
    s.texel->albedo = scaled(colour, 0.15f);
  }
}

void weather(Canvas *canvas, Colour grime, float amount) {
  for (int i = 0; i < canvas_size(canvas); i++) {
    Texel *texel = &canvas->texels[i];
    if (!texel->solid)
      continue;
    Point p = canvas_position(canvas, i);
    float blotch = ramp(0.4f, 0.8f, clouds(SEED_GRIME, p, 30));
    float streak = ramp(0.45f, 0.95f, noise(SEED_GRIME, point(p.x, p.y / 12), 1.8f));
    float dirt = amount * (0.55f * blotch + streak * (0.2f + 0.4f * blotch));
    texel->albedo = blend(texel->albedo, tinted(texel->albedo, grime), dirt);
  }
}
