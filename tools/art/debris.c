// Small wreckage. The engine tints it, so it is drawn in light greys.
#include "fittings.h"
#include "ships.h"

static const Material PLATE = {{0.74f, 0.74f, 0.74f}, 0.4f, FINISH_PLATED, 11};
static const Material BARE = {{0.7f, 0.7f, 0.7f}, 0.6f, FINISH_PLAIN, 0};
static const Material WORKS = {{0.5f, 0.5f, 0.5f}, 0.4f, FINISH_MACHINERY, 5};
static const Material SLATS = {{0.62f, 0.62f, 0.62f}, 0.4f, FINISH_LOUVRED, 3.5f};
static const Material SHELL = {{0.6f, 0.6f, 0.6f}, 0.8f, FINISH_CHITIN, 10};
static const Material TISSUE = {{0.52f, 0.52f, 0.52f}, 0.7f, FINISH_FLESH, 5};
static const Material BONE = {{0.82f, 0.82f, 0.82f}, 0.3f, FINISH_PLAIN, 0};

typedef void DrawScrap(Canvas *canvas, uint32_t seed);

static Shape shard(uint32_t seed, float half_width, float half_height) {
  Point points[11];
  for (int i = 0; i < COUNT_OF(points); i++) {
    float degrees = 360 * ((float)i + roll_in(seed, i, -0.45f, 0.45f)) / (float)COUNT_OF(points);
    Point p = polar(degrees, roll_in(seed + 1, i, i % 3 == 1 ? 0.45f : 0.8f, 1));
    points[i] = point(p.x * half_width, p.y * half_height);
  }
  return polygon(points, COUNT_OF(points));
}

// Bends everything drawn so far along two creases.
static void crumple(Canvas *canvas, uint32_t seed) {
  Shape all = disc(0, 0, DEBRIS_CELL_PX);
  Point first = polar(roll_in(seed, 20, 0, 360), 0.4f), second = polar(roll_in(seed, 21, 0, 360), 0.25f);
  for (Scan s = scan(canvas, &all); scan_next(&s);)
    if (s.texel->solid)
      s.texel->z += 8 - fabsf(dot(s.at, first) - 1) + fabsf(dot(s.at, second) + 1);
}

static void torn_plate(Canvas *canvas, uint32_t seed) {
  slab(canvas, shard(seed, roll_in(seed, 30, 11, 18), 20), PLATE, 2, 1, 0.5f);
  cut_away(canvas, disc(roll_in(seed, 31, -8, 8), 8, 2.2f));
  crumple(canvas, seed);
}

static void ribbed_plate(Canvas *canvas, uint32_t seed) {
  for (float y = -8; y <= 8; y += 8)
    slab(canvas, line(-12, y, roll_in(seed, (uint32_t)(y + 8), 10, 17), y + 1, 1.5f), BARE, 1, 1, 0.5f);
  slab(canvas, shard(seed, 12, 19), PLATE, 4, 1, 0.5f);
  crumple(canvas, seed);
}

static void truss(Canvas *canvas, uint32_t seed) {
  for (float y = -14; y < 8; y += 10) {
    tube(canvas, line(-5, y, 5, y + 5, 1.1f), BARE, 1);
    tube(canvas, line(5, y + 5, -5, y + 10, 1.1f), BARE, 1);
  }
  slab(canvas, POLYGON({-7, -19}, {-3.5f, -16}, {-3.5f, 19}, {-7, 16}), BARE, 3, 1, 0.6f);
  slab(canvas, POLYGON({3.5f, -12}, {7, -14}, {7, 7}, {12, 14}, {9, 15}, {3.5f, 8}), BARE, 3, 1, 0.6f);
  crumple(canvas, seed);
}

static void beam(Canvas *canvas, uint32_t seed) {
  slab(canvas, POLYGON({-5, -19}, {0, -15}, {5, -18}, {5, 14}, {1, 19}, {-1, 15}, {-5, 17}), BARE, 4, 1, 0.5f);
  recess(canvas, box(-3.4f, -22, 3.4f, 22, 0), GUNMETAL, 2);
  for (float y = -9; y < 12; y += 9)
    cut_away(canvas, disc(0, y, 1.9f));
  crumple(canvas, seed);
}

static void pipes(Canvas *canvas, uint32_t seed) {
  Point elbow = {-1, roll_in(seed, 0, 4, 12)};
  tube(canvas, curved_limb(point(-3, -16), elbow, point(roll_in(seed, 1, -14, -4), 12), 3, 3), BARE, 2);
  tube(canvas, line(3, -13, 3, -1, 1.5f), BARE, 2);
  tube(canvas, line(3, -1, 12, 4, 1.5f), BARE, 2);
  slab(canvas, box(-8, -10, 6, -7, 0.5f), BARE, 6, 1, 0.5f);
}

static void burst_tank(Canvas *canvas, uint32_t seed) {
  tube(canvas, line(0, -19, 0, -10, 2), GUNMETAL, 1);
  tank(canvas, point(0, -8), point(0, 10), roll_in(seed, 0, 6.5f, 9), 1);
  Frame outer = canvas_enter(canvas, point(4, 12), 0, 1);
  recess(canvas, shard(seed, 9, 12), GUNMETAL, 3);
  cut_away(canvas, shard(seed + 1, 6, 9));
  canvas_leave(canvas, outer);
}

static void machine_block(Canvas *canvas, uint32_t seed) {
  tube(canvas, line(-3, 0, -6, 18, 1.2f), BARE, 1);
  slab(canvas, shard(seed, 16, 17), WORKS, 2, 4, 3);
  fan(canvas, point(0, -1), 7);
}

static void radiator(Canvas *canvas, uint32_t seed) {
  slab(canvas, shard(seed, 14, 19), SLATS, 2, 1, 0.5f);
  tube(canvas, line(-2, -18, -2, 15, 1.6f), BARE, 3.5f);
  crumple(canvas, seed);
}

static void shell_fragment(Canvas *canvas, uint32_t seed) {
  dome(canvas, shard(seed, roll_in(seed, 30, 11, 18), 20), SHELL, 1, 10, 5);
}

static void rib(Canvas *canvas, uint32_t seed) {
  horn(canvas, point(-4, 15), point(roll_in(seed, 0, 8, 17), 0), point(-6, -18), 3.2f, BONE, 2);
  tube(canvas, disc(-6, 14, 3.4f), BONE, 2);
}

static void claw(Canvas *canvas, uint32_t seed) {
  horn(canvas, point(2, 11), point(roll_in(seed, 0, -14, -6), -4), point(6, -19), 6.5f, SHELL, 2);
  dome(canvas, oval(3, 14, 6, 4), TISSUE, 5, 4, 3);
}

static void vertebrae(Canvas *canvas, uint32_t seed) {
  for (int i = 0; i < 4; i++) {
    float y = 8 * (float)i - 13, span = roll_in(seed, i, 7, 14);
    horn(canvas, point(0, y), point(span, y - 2), point(span, y + 5), 2.2f, BONE, 2);
    horn(canvas, point(0, y), point(-9, y - 2), point(span - 20, y + 5), 2.2f, BONE, 2);
    dome(canvas, oval(0, y, 4.5f, 4.4f), BONE, 3, 4.4f, 3.5f);
  }
}

static void gobbet(Canvas *canvas, uint32_t seed) {
  horn(canvas, point(0, 4), point(9, 12), point(1, 20), 2.2f, TISSUE, 2);
  dome(canvas, smoothed(shard(seed, 16, 17)), TISSUE, 1, 8, 5);
  dome(canvas, shard(seed + 2, 8, 12), SHELL, 7, 6, 3);
}

static void draw_scrap(Canvas *canvas, DrawScrap *draw, uint32_t seed) {
  Frame outer = canvas_enter(canvas, point(0, DEBRIS_CELL_PX / 2.0f), roll_in(seed, 40, 0, 360), 0.97f);
  draw(canvas, seed);
  canvas_leave(canvas, outer);
  for (int i = 0; i < canvas_size(canvas); i++) {
    float soot = ramp(0.45f, 0.75f, clouds(seed, canvas_position(canvas, i), 14));
    canvas->texels[i].albedo = grey(luma(canvas->texels[i].albedo) * (1 - 0.5f * soot));
  }
}

void draw_metal_debris(Canvas *canvas, int cell) {
  static DrawScrap *const scraps[] = {torn_plate, truss,         ribbed_plate, pipes,    burst_tank,
                                      torn_plate, machine_block, beam,         radiator, torn_plate};
  draw_scrap(canvas, scraps[cell % COUNT_OF(scraps)], hash(1, cell));
}

void draw_organic_debris(Canvas *canvas, int cell) {
  static DrawScrap *const scraps[] = {shell_fragment, rib, gobbet, claw, shell_fragment, vertebrae};
  draw_scrap(canvas, scraps[cell % COUNT_OF(scraps)], hash(2, cell));
}
