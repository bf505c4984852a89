// The Lumen: white shells over a deep blue core, with the reactor on show and its light led along the seams.
#include "fittings.h"
#include "ships.h"

static const Material SHELL = {{0.76f, 0.80f, 0.86f}, 0.75f, FINISH_TILED, 20};
static const Material PEARL = {{0.76f, 0.80f, 0.86f}, 0.8f, FINISH_PLAIN, 0};
static const Material BLUE_SHELL = {{0.24f, 0.42f, 0.7f}, 0.7f, FINISH_TILED, 14};
static const Material CORE = {{0.29f, 0.36f, 0.49f}, 0.5f, FINISH_MACHINERY, 5};
static const Material VANES = {{0.25f, 0.34f, 0.5f}, 0.6f, FINISH_LOUVRED, 3.5f};
static const Material TRIM = {{0.13f, 0.18f, 0.3f}, 0.8f, FINISH_PLAIN, 0};

static const Colour BLUE = {0.17f, 0.42f, 0.85f};
static const Colour PLASMA = {0.2f, 0.68f, 1.25f};
static const Colour CABIN_LIGHT = {0.6f, 0.9f, 1.1f};
static const Colour GRIME = {0.7f, 0.76f, 0.85f};

// A white shell with a pinstripe.
static void shell(Canvas *canvas, Shape outline, float z, float width) {
  dome(canvas, outline, SHELL, z, width, 0.65f * width);
  enamel(canvas, contour(outline, 0.14f * width + 1, 0.07f * width + 0.6f), BLUE);
}

static void conduit(Canvas *canvas, Point from, Point bend, Point to, float radius) {
  recess(canvas, curved_limb(from, bend, to, radius + 2.2f, 2.2f), TRIM, 1);
  glow(canvas, curved_limb(from, bend, to, radius, 0.5f), PLASMA, radius);
}

static void gill(Canvas *canvas, Point from, Point bend, Point to, float radius) {
  recess(canvas, curved_limb(from, bend, to, radius, 1), VANES, 1.5f);
}

static void reactor(Canvas *canvas, Point at, float radius, int clamps, float z) {
  Frame outer = canvas_enter(canvas, at, 0, radius / 30);
  cut_away(canvas, disc(0, 0, 30));
  canvas->frame.z = z;
  slab(canvas, disc(0, 0, 31), TRIM, 1, 1, 0);
  dome(canvas, ring(0, 0, 26, 33), PEARL, 1.5f, 3.5f, 3);
  glow(canvas, ring(0, 0, 21, 23.5f), PLASMA, 1.5f);
  Shape core = disc(0, 0, 18);
  for (Scan s = scan(canvas, &core); scan_next(&s);) {
    Cell cell = nearest_cell(clamps, point(s.at.x / 7, s.at.y / 7));
    float heat = s.depth / 18 + 0.22f * ramp(0.16f, 0, cell.to_border);
    s.texel->light = added(scaled(PLASMA, 0.5f + 0.8f * heat), grey(0.8f * heat * heat * heat));
  }
  for (int i = 0; i < clamps; i++) {
    float degrees = 360 * ((float)i + 0.5f) / (float)clamps;
    tube(canvas, limb(polar(degrees, 31), polar(degrees, 17), 3.8f, 1.4f), PEARL, 3.5f);
  }
  canvas_leave(canvas, outer);
}

static void beam_turret(Canvas *canvas, Point at, float degrees, float scale) {
  Frame outer = canvas_enter(canvas, at, degrees, scale);
  slab(canvas, disc(0, 0, 9), TRIM, 1, 1, 0.5f);
  tube(canvas, limb(point(-3, 0), point(-2.4f, -19), 2.2f, 0.8f), PEARL, 3);
  tube(canvas, limb(point(3, 0), point(2.4f, -19), 2.2f, 0.8f), PEARL, 3);
  dome(canvas, oval(0, 0.5f, 6.5f, 7.5f), PEARL, 3, 6.5f, 4.5f);
  lamp(canvas, point(0, -1), PLASMA);
  canvas_leave(canvas, outer);
}

static void drive(Canvas *canvas, Point mouth, float radius, float z) {
  Frame outer = canvas_enter(canvas, mouth, 0, radius / 10);
  canvas->frame.z = z;
  dome(canvas, oval(0, -8, 9, 13), TRIM, 0, 9, 4);
  glow(canvas, oval(0, -3, 7.2f, 7.4f), PLASMA, 4.5f);
  dome(canvas, smoothed(SYMMETRIC({3, -52}, {11, -30}, {12, -8}, {10, 4}, {7, -6})), PEARL, 4.5f, 10, 6);
  enamel(canvas, box(-13, -18, 13, -14, 0), BLUE);
  canvas_leave(canvas, outer);
}

static void canopy(Canvas *canvas, float y, float half_width, float half_length) {
  Frame outer = canvas_enter(canvas, point(0, y), 0, 1);
  dome(canvas, oval(0, 0, half_width, half_length), GLASS, 0.5f, half_width, 0.7f * half_width);
  glow(canvas, contour(oval(0, 0, half_width, half_length), 0.8f, 1.2f), scaled(PLASMA, 0.8f), 1);
  canvas_leave(canvas, outer);
}

static void cruiser_wings(Canvas *canvas) {
  dome(canvas, smoothed(POLYGON({10, 226}, {70, 276}, {112, 200}, {130, 290}, {96, 376}, {58, 322}, {10, 380})), CORE,
       1, 10, 4);
  drive(canvas, point(72, 408), 13, 0);
  dome(canvas, smoothed(POLYGON({84, 120}, {84, 120}, {104, 190}, {122, 270}, {100, 330}, {66, 310}, {90, 230})),
       BLUE_SHELL, 6, 12, 6);
  dome(canvas, smoothed(POLYGON({130, 250}, {158, 300}, {146, 380}, {124, 430}, {124, 430}, {122, 370}, {96, 330})),
       BLUE_SHELL, 4, 12, 6);
  for (float i = 0; i < 3; i++) {
    Shape spar = curved_limb(point(30, 268 + 27 * i), point(70, 286 + 22 * i), point(122 - 6 * i, 246 + 36 * i), 7, 5);
    tube(canvas, spar, PEARL, 11);
    enamel(canvas, contour(spar, 4.6f, 3), BLUE);
  }
  shell(canvas,
        smoothed(POLYGON({106, 56}, {106, 56}, {140, 130}, {158, 230}, {140, 320}, {92, 384}, {60, 380}, {60, 380},
                         {96, 330}, {110, 250}, {116, 150})),
        10, 20);
  conduit(canvas, point(112, 326), point(148, 240), point(124, 130), 2.2f);
  windows(canvas, point(143, 214), point(142, 256), CABIN_LIGHT);
  gill(canvas, point(104, 338), point(96, 356), point(78, 372), 5);
  gill(canvas, point(119, 262), point(122, 230), point(122, 196), 3.6f);
  beam_turret(canvas, point(126, 282), 15, 1.15f);
}

void draw_lumen_cruiser(Canvas *canvas) {
  cruiser_wings(canvas);
  drive(canvas, point(0, 432), 19, 2);
  dome(canvas, smoothed(SYMMETRIC({6, 26}, {34, 110}, {46, 200}, {54, 290}, {30, 392})), CORE, 4, 20, 8);
  dome(canvas, smoothed(POLYGON({34, 120}, {34, 120}, {62, 190}, {64, 250}, {30, 250})), BLUE_SHELL, 9, 12, 6);
  shell(canvas,
        smoothed(POLYGON({8, 6}, {8, 6}, {34, 70}, {54, 170}, {46, 250}, {46, 250}, {20, 214}, {9, 140}, {5, 70})), 13,
        18);
  glow(canvas, limb(point(0, 44), point(0, 150), 1, 3), PLASMA, 2.5f);
  windows(canvas, point(38, 146), point(42, 196), CABIN_LIGHT);
  shell(canvas,
        smoothed(POLYGON({44, 246}, {44, 246}, {64, 290}, {48, 356}, {24, 410}, {24, 410}, {14, 350}, {36, 300})), 14,
        14);
  dome(canvas, smoothed(SYMMETRIC({4, 300}, {18, 324}, {12, 370}, {2, 396})), VANES, 16, 12, 6);
  conduit(canvas, point(0, 316), point(0, 350), point(0, 384), 2.4f);
  shell(canvas, smoothed(SYMMETRIC({2, 126}, {18, 180}, {24, 232}, {12, 260})), 21, 14);
  canopy(canvas, 196, 8, 22);
  gill(canvas, point(38, 218), point(28, 190), point(25, 140), 4.5f);
  gill(canvas, point(44, 322), point(38, 350), point(27, 380), 4.5f);
  beam_turret(canvas, point(24, 112), 0, 1.05f);
  reactor(canvas, point(0, 282), 37, 6, 23);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.45f);
}

void draw_lumen_frigate(Canvas *canvas) {
  drive(canvas, point(0, 244), 13, 2);
  dome(canvas, smoothed(SYMMETRIC({4, 40}, {24, 100}, {52, 150}, {48, 196}, {12, 214})), CORE, 1, 10, 5);
  drive(canvas, point(31, 226), 8.5f, 2);
  dome(canvas, smoothed(POLYGON({20, 64}, {20, 64}, {48, 104}, {58, 150}, {20, 150})), BLUE_SHELL, 6, 10, 5);
  shell(canvas,
        smoothed(POLYGON({28, 104}, {28, 104}, {64, 130}, {78, 186}, {62, 249}, {62, 249}, {52, 196}, {32, 164})), 11,
        14);
  conduit(canvas, point(44, 134), point(68, 160), point(64, 214), 1.6f);
  shell(canvas, smoothed(SYMMETRIC({0, 4}, {16, 40}, {32, 96}, {22, 134}, {8, 150})), 12, 22);
  shell(canvas, smoothed(SYMMETRIC({10, 160}, {24, 184}, {10, 216}, {0, 230})), 13, 14);
  conduit(canvas, point(0, 176), point(0, 190), point(0, 212), 1.6f);
  windows(canvas, point(17, 84), point(18, 112), CABIN_LIGHT);
  canopy(canvas, 100, 7, 18);
  beam_turret(canvas, point(0, 60), 0, 0.8f);
  reactor(canvas, point(0, 154), 23, 4, 22);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.45f);
}

void draw_lumen_fighter(Canvas *canvas) {
  dome(canvas, oval(0, 60, 30, 13), VANES, 1, 8, 3);
  drive(canvas, point(0, 87), 7.5f, 1);
  shell(canvas, smoothed(POLYGON({27, 8}, {27, 8}, {44, 40}, {42, 68}, {18, 86}, {18, 86}, {20, 66}, {31, 46})), 5, 8);
  conduit(canvas, point(28, 70), point(40, 54), point(35, 34), 1);
  shell(canvas, smoothed(SYMMETRIC({0, 10}, {9, 34}, {15, 60}, {6, 78})), 7, 10);
  canopy(canvas, 39, 4.6f, 10);
  reactor(canvas, point(0, 61), 9, 4, 14);
  canvas_mirror(canvas);
}

// The station's parts are drawn pointing up from its centre.
static void station_spoke(Canvas *canvas) {
  slab(canvas, box(-13, -180, 13, -50, 0), CORE, 2, 4, 3);
  tube(canvas, line(-12, -176, -12, -60, 3), PEARL, 6);
  tube(canvas, line(12, -176, 12, -60, 3), PEARL, 6);
  glow(canvas, line(0, -170, 0, -70, 2), PLASMA, 2);
  for (float y = -160; y < -100; y += 14)
    dome(canvas, box(-16, y, 16, y + 5, 2), BLUE_SHELL, 9, 2.5f, 2);
  shell(canvas, smoothed(SYMMETRIC({3, -122}, {20, -92}, {26, -56}, {10, -40})), 13, 14);
  gill(canvas, point(0, -68), point(0, -86), point(0, -104), 7);
}

static void station_dock(Canvas *canvas) {
  tube(canvas, limb(point(-15, -220), point(-11, -250), 5, 1), PEARL, 6);
  tube(canvas, limb(point(15, -220), point(11, -250), 5, 1), PEARL, 6);
  dome(canvas, oval(0, -196, 38, 36), BLUE_SHELL, 12, 16, 6);
  shell(canvas, smoothed(SYMMETRIC({8, -242}, {30, -212}, {26, -172}, {6, -146})), 18, 18);
  gill(canvas, point(-17, -204), point(-18, -186), point(-12, -168), 3.5f);
  gill(canvas, point(17, -204), point(18, -186), point(12, -168), 3.5f);
  conduit(canvas, point(0, -186), point(0, -176), point(0, -160), 1.8f);
  beam_turret(canvas, point(0, -202), 0, 1.25f);
}

static void station_habitat(Canvas *canvas) {
  dome(canvas, arc(206, 232, 34), VANES, 2, 4, 2);
  glow(canvas, arc(226, 228, 30), PLASMA, 1.2f);
  dome(canvas, arc(160, 184, 26), BLUE_SHELL, 5, 8, 5);
  shell(canvas, arc(176, 217, 64), 9, 20);
  recess(canvas, arc(191, 202, 50), TRIM, 1.5f);
  for (float degrees = -23; degrees < 22; degrees += 6)
    windows(canvas, polar(degrees, 196.5f), polar(degrees + 4, 196.5f), CABIN_LIGHT);
  for (float degrees = -12; degrees <= 12; degrees += 24) {
    tube(canvas, limb(polar(degrees, 174), polar(degrees, 220), 4.5f, 5.5f), BLUE_SHELL, 20);
    lamp(canvas, polar(degrees, 216), PLASMA);
  }
}

static void station_petal(Canvas *canvas) {
  tube(canvas, line(0, -80, 0, -166, 2), STEEL, 2);
  tube(canvas, line(0, -112, 0, -132, 7), PEARL, 2);
  enamel(canvas, box(-8, -125, 8, -119, 0), BLUE);
  shell(canvas, arc(50, 82, 56), 11, 16);
  windows(canvas, polar(-10, 67), polar(10, 67), CABIN_LIGHT);
}

static void repeat_around(Canvas *canvas, void (*draw)(Canvas *canvas), float first_degrees) {
  for (float degrees = first_degrees; degrees < 360; degrees += 90) {
    Frame outer = canvas_enter(canvas, point(0, 0), degrees, 1);
    canvas->frame.z = 0;
    draw(canvas);
    canvas_leave(canvas, outer);
  }
}

void draw_lumen_station(Canvas *canvas) {
  Frame outer = canvas_enter(canvas, point(0, 256), 0, 1);
  slab(canvas, ring(0, 0, 170, 212), CORE, 1, 6, 3);
  dome(canvas, disc(0, 0, 88), CORE, 2, 30, 8);
  repeat_around(canvas, station_spoke, 0);
  repeat_around(canvas, station_habitat, 45);
  repeat_around(canvas, station_petal, 45);
  repeat_around(canvas, station_dock, 0);
  dome(canvas, disc(0, 0, 56), BLUE_SHELL, 18, 10, 6);
  reactor(canvas, point(0, 0), 42, 8, 24);
  canvas_leave(canvas, outer);
  weather(canvas, GRIME, 0.45f);
}

// A lens between two prongs.
void draw_lumen_turret(Canvas *canvas) {
  Frame outer = canvas_enter(canvas, point(0, TURRET_PX / 2.0f), 0, 1);
  slab(canvas, disc(0, 0, 22), TRIM, 1, 2, 1);
  glow(canvas, ring(0, 0, 18, 19.6f), scaled(PLASMA, 0.7f), 1);
  tube(canvas, limb(point(0, -6), point(0, -27), 4.5f, 2.6f), VANES, 3);
  glow(canvas, limb(point(0, -12), point(0, -27), 1.4f, 1.9f), PLASMA, 1.4f);
  dome(canvas, smoothed(POLYGON({4, -46}, {4, -46}, {13, -24}, {18, -2}, {13, 14}, {5, 0}, {7, -22})), PEARL, 4, 5, 4);
  dome(canvas, oval(0, 3, 11.5f, 15), BLUE_SHELL, 5, 10, 6);
  dome(canvas, ring(0, 1, 5, 8), PEARL, 11, 1.5f, 1.5f);
  glow(canvas, disc(0, 1, 5), PLASMA, 4);
  canvas_leave(canvas, outer);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.3f);
}
