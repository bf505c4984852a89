#include "fittings.h"

const Material STEEL = {{0.72f, 0.74f, 0.77f}, 0.5f, FINISH_PLAIN, 0};
const Material GUNMETAL = {{0.34f, 0.35f, 0.38f}, 0.55f, FINISH_PLAIN, 0};
const Material MACHINERY = {{0.33f, 0.34f, 0.37f}, 0.35f, FINISH_MACHINERY, 5};
const Material GRILLE = {{0.33f, 0.34f, 0.37f}, 0.3f, FINISH_LOUVRED, 3};
const Material COPPER = {{0.62f, 0.42f, 0.27f}, 0.7f, FINISH_PLAIN, 0};
const Material GLASS = {{0.08f, 0.22f, 0.34f}, 1, FINISH_PLAIN, 0};

static const Material PIT = {{0.12f, 0.12f, 0.14f}, 0, FINISH_PLAIN, 0};

static void barrel(Canvas *canvas, float x) {
  tube(canvas, line(x, -8, x, -33, 1.35f), STEEL, 5.5f);
  dome(canvas, box(x - 2.1f, -19, x + 2.1f, -6, 0.6f), GUNMETAL, 5.5f, 2.1f, 2.2f);
  dome(canvas, box(x - 1.9f, -35, x + 1.9f, -30.5f, 0.4f), GUNMETAL, 5.8f, 1.9f, 1.9f);
}

void turret(Canvas *canvas, Point at, float degrees, float scale, int barrels, Colour marking) {
  Frame outer = canvas_enter(canvas, at, degrees, scale);
  slab(canvas, disc(0, 0, 15.5f), GUNMETAL, 1.2f, 1.5f, 1);
  recess(canvas, ring(0, 0, 9.5f, 14), PIT, 1);
  for (int i = 0; i < barrels; i++)
    barrel(canvas, 5 * ((float)i - (float)(barrels - 1) / 2));
  slab(canvas, SYMMETRIC({7, -10}, {11, -3}, {11, 7}, {7, 13}), STEEL, 5.5f, 4.5f, 4.5f);
  paint(canvas, box(-11, 3, 11, 6.5f, 0), marking);
  slab(canvas, disc(3, -1.5f, 2.4f), GUNMETAL, 10.5f, 1, 0.5f);
  slab(canvas, box(-5.5f, -5, -2, 1, 0.5f), STEEL, 10.6f, 1, 0.4f);
  slab(canvas, box(-4.5f, 8, 4.5f, 12, 0.5f), GRILLE, 9.5f, 1, 0);
  canvas_leave(canvas, outer);
}

void flak_gun(Canvas *canvas, Point at, float degrees) {
  Frame outer = canvas_enter(canvas, at, degrees, 1);
  slab(canvas, disc(0, 0, 5.6f), PIT, 1, 1, 0.5f);
  tube(canvas, line(-1.4f, 0, -1.4f, -11, 0.85f), GUNMETAL, 3.6f);
  tube(canvas, line(1.4f, 0, 1.4f, -11, 0.85f), GUNMETAL, 3.6f);
  dome(canvas, box(-3.8f, -3.6f, 3.8f, 4, 2), STEEL, 3, 3, 2.4f);
  canvas_leave(canvas, outer);
}

void missile_cells(Canvas *canvas, Point corner, int columns, int rows, Colour warhead) {
  const float pitch = 6;
  Frame outer = canvas_enter(canvas, corner, 0, 1);
  slab(canvas, box(-4.5f, -4.5f, pitch * (float)columns - 1.5f, pitch * (float)rows - 1.5f, 1.5f), GUNMETAL, 1.6f, 1,
       0.6f);
  for (int i = 0; i < columns * rows; i++) {
    int column = i % columns, row = i / columns;
    float x = pitch * (float)column, y = pitch * (float)row;
    recess(canvas, disc(x, y, 3), PIT, 1.5f);
    tube(canvas, disc(x, y, 1.8f), (Material){.colour = warhead, .gloss = 0.5f}, 1.4f);
  }
  canvas_leave(canvas, outer);
}

void dish(Canvas *canvas, Point at, float radius) {
  Frame outer = canvas_enter(canvas, at, 30, radius / 10);
  dome(canvas, disc(0, 0, 10), STEEL, 7, 14, -4.5f);
  for (int i = 0; i < 3; i++)
    tube(canvas, limb(point(0, 0), polar(120 * (float)i, 9), 0.7f, 0.7f), GUNMETAL, 7);
  tube(canvas, disc(0, 0, 2), COPPER, 7.5f);
  canvas_leave(canvas, outer);
}

void fan(Canvas *canvas, Point at, float radius) {
  const int blades = 10;
  Frame outer = canvas_enter(canvas, at, 0, radius / 10);
  slab(canvas, disc(0, 0, 9), PIT, 1, 1, 0);
  for (int i = 0; i < blades; i++) {
    float degrees = 360 * (float)i / (float)blades;
    tube(canvas, limb(polar(degrees, 2), polar(degrees + 20, 8), 0.7f, 1.3f), GUNMETAL, 1.8f);
  }
  dome(canvas, ring(0, 0, 7.8f, 10.4f), STEEL, 2.2f, 1.3f, 1);
  tube(canvas, disc(0, 0, 2.6f), STEEL, 2);
  canvas_leave(canvas, outer);
}

void windows(Canvas *canvas, Point from, Point to, Colour light) {
  const float pitch = 3.4f, share_lit = 0.88f;
  int count = (int)(length(minus(to, from)) / pitch);
  recess(canvas, limb(from, to, 2.1f, 2.1f), PIT, 0.6f);
  for (int i = 0; i <= count; i++) {
    Point p = between(from, to, (float)i / (float)count);
    if (roll(hash_point(0, p), 0) < share_lit)
      glow(canvas, box(p.x - 1.1f, p.y - 1, p.x + 1.1f, p.y + 1, 0), light, 0.7f);
  }
}

void lamp(Canvas *canvas, Point at, Colour light) {
  recess(canvas, disc(at.x, at.y, 3.2f), PIT, 0.5f);
  glow(canvas, disc(at.x, at.y, 1.9f), light, 1.5f);
}

void pipe_run(Canvas *canvas, Point from, Point to, float radius, Material material, float z) {
  int clamps = 1 + (int)(length(minus(to, from)) / 15);
  tube(canvas, limb(from, to, radius, radius), material, z);
  for (int i = 0; i <= clamps; i++) {
    Point p = between(from, to, (float)i / (float)clamps);
    slab(canvas, disc(p.x, p.y, radius + 0.6f), GUNMETAL, z + radius, 1, 0.5f);
  }
}

void tank(Canvas *canvas, Point from, Point to, float radius, float z) {
  tube(canvas, limb(from, to, radius, radius), STEEL, z);
  for (int i = 0; i < 2; i++) {
    Point p = between(from, to, i ? 0.85f : 0.15f);
    recess(canvas, box(p.x - radius, p.y - 1.7f, p.x + radius, p.y + 1.7f, 0), GUNMETAL, -0.5f);
  }
}

// A cone's surface, which `dome` cannot give: it would round the ends too.
static void bell(Canvas *canvas, Material material, float top, float bottom, float top_radius, float bottom_radius) {
  Shape outline = SYMMETRIC({top_radius, top}, {bottom_radius, bottom});
  const Frame *frame = &canvas->frame;
  for (Scan s = scan(canvas, &outline); scan_next(&s);) {
    float radius = mix(top_radius, bottom_radius, (s.at.y - top) / (bottom - top));
    float rise = sqrtf(larger(radius * radius - s.at.x * s.at.x, 0));
    float flute = ramp(0.02f, 0.09f, off_beat(atan2f(s.at.x, rise), 0.42f));
    float z = frame->z + 0.7f * rise * frame->scale;
    if (!s.texel->solid || z > s.texel->z)
      *s.texel = (Texel){scaled(material.colour, mix(0.6f, 1, flute)), grey(0), z, material.gloss, 0, true};
  }
}

void nozzle(Canvas *canvas, Point mouth, float radius, float z, Colour flame) {
  Frame outer = canvas_enter(canvas, mouth, 0, radius / 10);
  canvas->frame.z = z;
  bell(canvas, GUNMETAL, -26, -13, 8, 8);
  bell(canvas, COPPER, -17, -14.5f, 9, 9);
  bell(canvas, STEEL, -13, -8, 8.6f, 10.2f);
  bell(canvas, GUNMETAL, -8, 0, 10, 9.4f);
  // The mouth is cut on a slant, which is how the fire can be seen from above.
  slab(canvas, oval(0, 0, 9.6f, 4.4f), GUNMETAL, 7.5f, 1, 0.3f);
  glow(canvas, oval(0, 0.3f, 8.4f, 3.6f), flame, 2.6f);
  canvas_leave(canvas, outer);
}
