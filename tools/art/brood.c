// The Brood: ships that were grown. Overlapping chitin and bare ribs hold in soft tissue and its glowing sacs.
#include "draw.h"
#include "ships.h"

static const Material CHITIN = {{0.47f, 0.53f, 0.28f}, 0.95f, FINISH_CHITIN, 17};
static const Material BROWN_CHITIN = {{0.53f, 0.4f, 0.24f}, 0.95f, FINISH_CHITIN, 12};
static const Material FLESH = {{0.46f, 0.27f, 0.23f}, 0.7f, FINISH_FLESH, 6};
static const Material SINEW = {{0.46f, 0.3f, 0.24f}, 0.6f, FINISH_LOUVRED, 4};
static const Material BONE = {{0.76f, 0.7f, 0.52f}, 0.45f, FINISH_PLAIN, 0};
static const Material MEMBRANE = {{0.16f, 0.3f, 0.1f}, 1, FINISH_PLAIN, 0};

static const Colour VENOM = {0.56f, 1, 0.16f};
static const Colour GRIME = {0.6f, 0.48f, 0.34f};

// Lit from within, so it is brightest where it is thickest and its veins show dark.
static void sac(Canvas *canvas, Point at, float degrees, float half_width, float half_length) {
  Frame outer = canvas_enter(canvas, at, degrees, 1);
  Shape outline = oval(0, 0, half_width, half_length);
  dome(canvas, oval(0, 0, half_width + 2, half_length + 2), FLESH, -1, 2, 1.5f);
  dome(canvas, outline, MEMBRANE, 2, half_width, 0.5f * half_width);
  for (Scan s = scan(canvas, &outline); scan_next(&s);) {
    Cell cell = nearest_cell(hash_point(0, at), point(s.at.x / 7, s.at.y / 10));
    float thickness = s.depth / half_width;
    float veins = mix(0.35f + 0.45f * thickness, 1, ramp(0, 0.12f, cell.to_border));
    Colour light = added(scaled(VENOM, 0.15f + 0.85f * sqrtf(thickness)), grey(0.35f * thickness * thickness));
    s.texel->light = scaled(light, veins);
  }
  canvas_leave(canvas, outer);
}

// A keeled shield whose point overlaps the one behind it.
static void scute(Canvas *canvas, Point at, float degrees, float scale, Material material, float z) {
  Frame outer = canvas_enter(canvas, at, degrees, scale);
  canvas->frame.z = z;
  Shape outline = smoothed(SYMMETRIC({10, -22}, {27, -12}, {33, 16}, {33, 16}, {17, 10}, {5, 22}, {0, 30}));
  dome(canvas, outline, material, 0, 18, 8);
  for (float side = -1; side <= 1; side += 2) {
    horn(canvas, point(19 * side, 0), point(30 * side, 6), point(37 * side, 22), 3, BONE, 5.5f);
    glow(canvas, oval(10 * side, 5, 1.5f, 2.4f), scaled(VENOM, 0.8f), 1.5f);
  }
  tube(canvas, limb(point(0, 12), point(0, 26), 3.8f, 0.7f), BONE, 7);
  canvas_leave(canvas, outer);
}

// A jointed leg that ends in a claw.
static void leg(Canvas *canvas, Point hip, Point knee, Point bend, Point tip, float radius) {
  horn(canvas, between(knee, bend, 0.1f), bend, tip, 0.9f * radius, BONE, 2);

  tube(canvas, limb(hip, knee, 1.1f * radius, 0.8f * radius), BROWN_CHITIN, 2);
  tube(canvas, limb(knee, between(knee, between(bend, tip, 0.18f), 0.5f), 1.1f * radius, 0.6f * radius), CHITIN, 4);
}

static void cruiser_tail(Canvas *canvas) {
  horn(canvas, point(30, 350), point(84, 380), point(62, 442), 8, SINEW, 0);
  horn(canvas, point(44, 320), point(112, 344), point(104, 412), 9, BROWN_CHITIN, 0);
  dome(canvas, smoothed(SYMMETRIC({50, 290}, {52, 350}, {44, 410}, {16, 420}, {8, 442})), FLESH, 2, 20, 8);
  sac(canvas, point(30, 404), -12, 9, 17);
  sac(canvas, point(0, 420), 0, 10, 19);
  for (float i = 0; i < 4; i++)
    scute(canvas, point(0, 386 - 25 * i), 0, 0.95f + 0.3f * i, CHITIN, 8 + 4 * i);
}

static void cruiser_thorax(Canvas *canvas) {
  leg(canvas, point(50, 176), point(112, 150), point(140, 116), point(122, 62), 9);
  leg(canvas, point(70, 226), point(132, 208), point(160, 186), point(152, 132), 8.5f);
  leg(canvas, point(66, 272), point(128, 284), point(160, 312), point(146, 372), 8.5f);
  dome(canvas, smoothed(SYMMETRIC({30, 110}, {60, 150}, {104, 196}, {106, 270}, {56, 326})), FLESH, 4, 30, 10);
  for (float i = 0; i < 4; i++)
    sac(canvas, point(62 + 9 * sinf(i), 182 + 33 * i), 70 + 14 * i, 12, 21 + 4 * sinf(i));
  for (float i = 0; i < 5; i++) {
    float y = 172 + 29 * i, reach = 84 + 30 * sinf(i * PI / 4), sweep = 17 * (i - 1.6f);
    horn(canvas, point(20, y), point(0.85f * reach, y - 12 + 0.4f * sweep), point(reach, y + sweep + 8), 6.5f, BONE,
         19);
  }
  for (float i = 0; i < 5; i++)
    scute(canvas, point(0, 284 - 28 * i), 0, 1.1f + 0.2f * sinf(i * PI / 4), (int)i % 2 ? CHITIN : BROWN_CHITIN,
          24 + 3.5f * i);
}

static void cruiser_head(Canvas *canvas) {
  for (float i = 0; i < 4; i++)
    horn(canvas, point(52 - 2 * i * i / 3, 72 - 13 * i), point(40, 66 - 13 * i), point(31 - i, 58 - 11 * i), 3.2f, BONE,
         10);
  horn(canvas, point(40, 104), point(84, 44), point(22, 6), 14, BROWN_CHITIN, 10);
  horn(canvas, point(12, 76), point(24, 52), point(7, 32), 5.5f, BONE, 12);
  horn(canvas, point(40, 118), point(82, 116), point(94, 88), 7, BONE, 16);
  dome(canvas, oval(0, 76, 22, 22), FLESH, 12, 16, 8);
  dome(canvas, smoothed(SYMMETRIC({8, 58}, {38, 80}, {58, 120}, {70, 164}, {70, 164}, {30, 142}, {0, 168})), CHITIN, 40,
       34, 18);
  for (float i = 0; i < 3; i++)
    sac(canvas, point(20 + 10 * i, 90 + 15 * i), -32, 3.6f + 0.4f * i, 7);
  dome(canvas, smoothed(SYMMETRIC({0, 54}, {10, 90}, {20, 130}, {0, 170})), BROWN_CHITIN, 57, 14, 6);
  for (float y = 136; y > 80; y -= 16)
    tube(canvas, limb(point(0, y), point(0, y + 16), 3.8f, 0.8f), BONE, 63);
}

void draw_brood_cruiser(Canvas *canvas) {
  cruiser_tail(canvas);
  cruiser_thorax(canvas);
  cruiser_head(canvas);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.8f);
}

void draw_brood_fighter(Canvas *canvas) {
  horn(canvas, point(8, 62), point(24, 74), point(17, 91), 3.5f, BONE, 0);
  horn(canvas, point(6, 28), point(19, 14), point(5, 4), 3.8f, BONE, 2);
  dome(canvas, smoothed(POLYGON({4, 36}, {38, 38}, {38, 66}, {24, 58}, {4, 72})), FLESH, 1, 6, 2);
  dome(canvas, oval(0, 60, 11, 30), FLESH, 2, 10, 4);
  sac(canvas, point(21, 52), -50, 4.5f, 8);
  sac(canvas, point(0, 78), 0, 5.5f, 10);
  dome(canvas, smoothed(POLYGON({6, 30}, {32, 26}, {47, 50}, {41, 80}, {41, 80}, {34, 48}, {6, 44})), CHITIN, 7, 7, 4);
  horn(canvas, point(31, 36), point(38, 26), point(33, 13), 3, BONE, 6);
  for (float i = 0; i < 3; i++)
    scute(canvas, point(0, 63 - 10 * i), 0, 0.36f + 0.06f * i, BROWN_CHITIN, 10 + 2 * i);
  dome(canvas, smoothed(SYMMETRIC({0, 12}, {8, 24}, {14, 42}, {14, 42}, {0, 37})), CHITIN, 16, 8, 5);
  tube(canvas, limb(point(0, 24), point(0, 44), 2.2f, 0.6f), BONE, 20.5f);
  for (float i = 0; i < 3; i++)
    glow(canvas, disc(4 + 1.6f * i, 25 + 4 * i, 1.3f), VENOM, 1.2f);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.6f);
}

// A gland that spits between two mandibles.
void draw_brood_turret(Canvas *canvas) {
  const float middle = TURRET_PX / 2.0f;
  dome(canvas, disc(0, middle, 21), FLESH, 1, 12, 5);
  tube(canvas, limb(point(0, middle), point(0, 13), 7, 3.6f), SINEW, 5);
  glow(canvas, oval(0, 13, 2.2f, 3), VENOM, 2);
  horn(canvas, point(11, middle - 4), point(21, 20), point(5, 2), 5, BONE, 6);
  sac(canvas, point(12, middle + 9), -25, 4.5f, 8);
  scute(canvas, point(0, middle - 1), 0, 0.52f, CHITIN, 11);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.6f);
}
