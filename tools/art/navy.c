// The Navy: pale armour hung on a dark frame, with the machinery showing in the gaps.
//
// A ship is drawn on the right of the centre line and mirrored. What is drawn after that breaks the symmetry.
#include "fittings.h"
#include "ships.h"

static const Material ARMOUR = {{0.70f, 0.73f, 0.76f}, 0.45f, FINISH_PLATED, 16};
static const Material UPPER_ARMOUR = {{0.78f, 0.79f, 0.81f}, 0.45f, FINISH_PLATED, 15};
static const Material LOWER_ARMOUR = {{0.46f, 0.50f, 0.57f}, 0.45f, FINISH_PLATED, 11};

static const Colour ORANGE = {0.98f, 0.47f, 0.10f};
static const Colour WHITE = {0.98f, 0.98f, 0.96f};
static const Colour CABIN_LIGHT = {1, 0.82f, 0.45f};
static const Colour BRIDGE_LIGHT = {0.35f, 0.8f, 1};
static const Colour FLAME = {1.15f, 0.58f, 0.16f};
static const Colour PORT_LIGHT = {1, 0.15f, 0.1f};
static const Colour STARBOARD_LIGHT = {0.15f, 1, 0.35f};
static const Colour GRIME = {0.62f, 0.56f, 0.5f};

// A band that sweeps aft as it goes outboard.
static void chevron(Canvas *canvas, float inner, float outer, float y, float thickness, Colour colour) {
  float sweep = 0.7f * (outer - inner);
  paint(canvas, POLYGON({inner, y}, {outer, y + sweep}, {outer, y + sweep + thickness}, {inner, y + thickness}),
        colour);
}

static void bridge(Canvas *canvas, float y, float scale) {
  Frame outer = canvas_enter(canvas, point(0, y), 0, scale);
  slab(canvas, SYMMETRIC({10, -30}, {21, -14}, {21, 20}, {14, 30}), GUNMETAL, 2, 4, 4);
  slab(canvas, SYMMETRIC({12, -9}, {33, -3}, {33, 6}, {12, 10}), STEEL, 8, 2, 2);
  paint(canvas, box(24, -9, 29, 10, 0), ORANGE);
  slab(canvas, SYMMETRIC({7, -23}, {15, -12}, {15, 10}, {9, 21}), STEEL, 10, 5, 4);
  windows(canvas, point(0, -19.5f), point(5.5f, -19.5f), BRIDGE_LIGHT);
  windows(canvas, point(7.5f, -17), point(12, -10.5f), BRIDGE_LIGHT);
  slab(canvas, box(-6, -9, 6, 13, 3), LOWER_ARMOUR, 16, 2, 1.5f);
  tube(canvas, disc(0, -2, 4), STEEL, 17);
  tube(canvas, line(2.5f, 9, 2.5f, 27, 0.6f), STEEL, 18);
  canvas_leave(canvas, outer);
}

static void reactor(Canvas *canvas, float y, float radius) {
  Frame outer = canvas_enter(canvas, point(0, y), 0, radius / 20);
  slab(canvas, box(-21, -21, 21, 21, 12), LOWER_ARMOUR, 1.5f, 3, 2);
  recess(canvas, disc(0, 0, 16.5f), GUNMETAL, 2);
  glow(canvas, ring(0, 0, 10.5f, 14), FLAME, 2.4f);
  for (int i = 0; i < 8; i++) {
    float degrees = 45 * ((float)i + 0.5f);
    slab(canvas, limb(polar(degrees, 8), polar(degrees, 17), 1.7f, 2.4f), GUNMETAL, 4.5f, 1, 0.8f);
  }
  dome(canvas, disc(0, 0, 9.5f), STEEL, 4, 9.5f, 5);
  recess(canvas, disc(0, 0, 4), GRILLE, 1);
  canvas_leave(canvas, outer);
}

// An engine pod 60 wide and 172 long at scale 1, placed by the middle of its nozzles.
static void nacelle(Canvas *canvas, Point stern, float scale, float z) {
  Frame outer = canvas_enter(canvas, stern, 0, scale);
  canvas->frame.z = z;
  nozzle(canvas, point(-13.5f, 0), 13, z, FLAME);
  nozzle(canvas, point(13.5f, 0), 13, z, FLAME);
  tube(canvas, limb(point(0, -186), point(0, -160), 0.8f, 2.4f), STEEL, 5);
  dome(canvas, SYMMETRIC({13, -170}, {26, -146}, {27, -24}), MACHINERY, 2, 12, 6);
  slab(canvas, SYMMETRIC({11, -166}, {23, -152}, {31, -126}, {31, -100}, {24, -92}), ARMOUR, 7, 13, 9);
  recess(canvas, SYMMETRIC({6, -160}, {11, -150}, {11, -140}), GRILLE, 2);
  paint(canvas, box(-31, -126, 31, -114, 0), ORANGE);
  paint(canvas, box(-31, -111, 31, -108, 0), WHITE);
  for (int side = -1; side <= 1; side += 2) {
    float x = (float)side;
    pipe_run(canvas, point(19 * x, -92), point(19 * x, -72), 2, COPPER, 9);
    slab(canvas, POLYGON({8 * x, -82}, {25 * x, -76}, {31 * x, -68}, {31 * x, -30}, {26 * x, -21}, {8 * x, -27}),
         ARMOUR, 9, 8, 6);
    paint(canvas, line(26 * x, -66, 26 * x, -32, 2), ORANGE);
  }
  glow(canvas, box(-4, -78, 4, -32, 1), FLAME, 5);
  for (float y = -80; y < -28; y += 5)
    slab(canvas, box(-8, y, 8, y + 2.8f, 0), GUNMETAL, 12, 1, 0.5f);
  canvas_leave(canvas, outer);
}

// A gun that fires to starboard from under the armour.
static void broadside_gun(Canvas *canvas, float x, float y, float z) {
  tube(canvas, line(x, y - 2.4f, x + 19, y - 2.4f, 1.3f), STEEL, z);
  tube(canvas, line(x, y + 2.4f, x + 19, y + 2.4f, 1.3f), STEEL, z);
  slab(canvas, box(x - 6, y - 6, x + 8, y + 6, 2.5f), LOWER_ARMOUR, z + 1, 2.5f, 2);
}

static void spinal_gun(Canvas *canvas, float muzzle, float breech, float radius, float z) {
  tube(canvas, line(0, muzzle + radius, 0, breech, radius), GUNMETAL, z);
  for (float y = muzzle + 2 * radius; y < breech; y += 2.2f * radius)
    dome(canvas, box(-1.35f * radius, y, 1.35f * radius, y + 0.7f * radius, 0.5f), COPPER, z + radius - 0.5f, 2, 1.6f);
}

static void cruiser_frame(Canvas *canvas) {
  nozzle(canvas, point(0, 494), 17, 2, FLAME);
  nozzle(canvas, point(33, 484), 12, 2, FLAME);
  slab(canvas, POLYGON({40, 338}, {95, 362}, {95, 446}, {40, 440}), MACHINERY, 1, 3, 2);
  slab(canvas,
       SYMMETRIC({26, 40}, {44, 90}, {50, 156}, {35, 180}, {35, 204}, {56, 226}, {58, 318}, {50, 340}, {50, 460}),
       MACHINERY, 3, 8, 4);
  tank(canvas, point(38, 181), point(38, 207), 6.5f, 5);
  pipe_run(canvas, point(23, 160), point(23, 350), 1.8f, COPPER, 10);
  pipe_run(canvas, point(28, 160), point(28, 226), 1.3f, STEEL, 10);
  for (float y = 244; y < 310; y += 19)
    broadside_gun(canvas, 62, y, 6);
}

static void cruiser_bow(Canvas *canvas) {
  spinal_gun(canvas, 16, 84, 4.5f, 8);
  tube(canvas, limb(point(33, 26), point(33, 60), 0.6f, 1.4f), STEEL, 5);
  slab(canvas, POLYGON({40, 84}, {54, 100}, {65, 134}, {65, 158}, {52, 174}, {40, 170}), LOWER_ARMOUR, 7, 6, 4);
  slab(canvas,
       POLYGON({11, 8}, {20, 8}, {37, 52}, {47, 96}, {51, 150}, {37, 172}, {24, 172}, {24, 104}, {9, 82}, {9, 30}),
       ARMOUR, 10, 10, 8);
  chevron(canvas, 8, 50, 32, 15, ORANGE);
  chevron(canvas, 8, 50, 51, 4, WHITE);
  windows(canvas, point(43, 112), point(45, 146), CABIN_LIGHT);
  recess(canvas, box(28, 144, 37, 162, 1), GRILLE, 1.5f);
  slab(canvas, SYMMETRIC({6, 86}, {21, 107}, {21, 176}, {15, 188}), LOWER_ARMOUR, 17, 5, 4);
  flak_gun(canvas, point(57, 148), 50);
}

static void cruiser_waist(Canvas *canvas) {
  slab(canvas, box(-14, 184, 14, 300, 0), LOWER_ARMOUR, 12, 6, 4);
  recess(canvas, box(-5, 190, 5, 222, 1), GRILLE, 1.5f);
  slab(canvas, POLYGON({28, 216}, {44, 214}, {63, 232}, {63, 314}, {52, 332}, {28, 332}), ARMOUR, 11, 9, 7);
  paint(canvas, POLYGON({30, 214}, {44, 214}, {63, 232}, {63, 248}, {38, 226}, {30, 226}), ORANGE);
  missile_cells(canvas, point(41, 250), 2, 5, ORANGE);
  windows(canvas, point(58, 256), point(58, 308), CABIN_LIGHT);
  fan(canvas, point(43, 298), 8);
  flak_gun(canvas, point(43, 318), 70);
  slab(canvas, box(-20, 226, 20, 286, 9), LOWER_ARMOUR, 16, 4, 3);
}

static void cruiser_stern(Canvas *canvas) {
  slab(canvas, POLYGON({130, 376}, {176, 424}, {180, 478}, {168, 470}, {130, 456}), LOWER_ARMOUR, 2, 4, 3);
  recess(canvas, POLYGON({143, 408}, {165, 430}, {166, 458}, {143, 450}), GRILLE, 1.5f);
  slab(canvas, POLYGON({130, 366}, {181, 418}, {185, 488}, {174, 474}, {171, 425}, {130, 385}), ARMOUR, 6, 4, 3);
  paint(canvas, box(165, 436, 190, 466, 0), ORANGE);
  tube(canvas, limb(point(178, 384), point(178, 422), 0.7f, 2), STEEL, 6);

  slab(canvas, POLYGON({48, 334}, {88, 360}, {88, 388}, {48, 376}), ARMOUR, 7, 5, 4);
  slab(canvas, POLYGON({48, 408}, {88, 412}, {88, 450}, {48, 442}), LOWER_ARMOUR, 7, 4, 3);
  hazard_stripes(canvas, POLYGON({50, 436}, {82, 442}, {82, 447}, {50, 441}), ORANGE);
  pipe_run(canvas, point(46, 386), point(90, 395), 2.6f, COPPER, 6);
  pipe_run(canvas, point(46, 395), point(90, 403), 2, STEEL, 6);
  flak_gun(canvas, point(66, 362), 30);
  fan(canvas, point(66, 424), 7.5f);
  nacelle(canvas, point(111, 501), 1, 2);

  slab(canvas, POLYGON({27, 340}, {46, 340}, {53, 352}, {53, 448}, {45, 463}, {27, 463}), ARMOUR, 12, 8, 6);
  paint(canvas, box(26, 428, 54, 440, 0), ORANGE);
  paint(canvas, box(26, 443, 54, 446, 0), WHITE);
  windows(canvas, point(47, 360), point(47, 416), CABIN_LIGHT);
  slab(canvas, SYMMETRIC({16, 290}, {24, 304}, {24, 452}, {17, 468}), LOWER_ARMOUR, 18, 5, 4);
  recess(canvas, box(-12, 424, 12, 458, 3), MACHINERY, 4);
  tank(canvas, point(5.5f, 431), point(5.5f, 451), 4.2f, 19);
  reactor(canvas, 394, 20);
  bridge(canvas, 330, 1.1f);
}

// The empty ring that a turret would turn in.
static void barbette(Canvas *canvas, Point at, float degrees, float scale, int barrels, Colour marking) {
  Frame outer = canvas_enter(canvas, at, degrees, scale);
  slab(canvas, disc(0, 0, 15.5f), GUNMETAL, 1.2f, 1.5f, 1);
  hazard_stripes(canvas, ring(0, 0, 12, 14.5f), marking);
  recess(canvas, disc(0, 0, 11), MACHINERY, 4);
  for (int i = 0; i < barrels; i++) // its shell hoists
    tube(canvas, disc(5 * ((float)i - (float)(barrels - 1) / 2), 0, 1.8f), COPPER, -1);
  canvas_leave(canvas, outer);
}

typedef void Gun(Canvas *canvas, Point at, float degrees, float scale, int barrels, Colour marking);

static void cruiser(Canvas *canvas, Gun *gun) {
  cruiser_frame(canvas);
  cruiser_bow(canvas);
  cruiser_waist(canvas);
  cruiser_stern(canvas);
  canvas_mirror(canvas);

  gun(canvas, point(0, 122), 0, 1, 2, ORANGE);
  gun(canvas, point(0, 166), -14, 1.15f, 3, ORANGE);
  gun(canvas, point(0, 258), 20, 1.15f, 3, ORANGE);
  dish(canvas, point(-36, 372), 10);
  missile_cells(canvas, point(37, 366), 1, 4, WHITE);
  lamp(canvas, point(-178, 428), PORT_LIGHT);
  lamp(canvas, point(178, 428), STARBOARD_LIGHT);
  weather(canvas, GRIME, 0.55f);
}

void draw_navy_cruiser(Canvas *canvas) {
  cruiser(canvas, turret);
}

void draw_bare_navy_cruiser(Canvas *canvas) {
  cruiser(canvas, barbette);
}

static void frigate(Canvas *canvas, Gun *gun) {
  nozzle(canvas, point(0, 274), 15, 2, FLAME);
  tube(canvas, limb(point(7, 5), point(7, 40), 0.7f, 2), STEEL, 6);
  slab(canvas, SYMMETRIC({14, 28}, {28, 60}, {28, 96}, {19, 110}, {19, 146}, {44, 176}, {44, 226}, {20, 246}),
       MACHINERY, 2, 6, 4);
  tank(canvas, point(22, 116), point(22, 142), 6, 5);
  pipe_run(canvas, point(13, 96), point(13, 160), 1.6f, COPPER, 9);

  slab(canvas, POLYGON({20, 52}, {41, 66}, {45, 98}, {36, 106}, {20, 100}), LOWER_ARMOUR, 7, 4, 3);
  missile_cells(canvas, point(35, 76), 1, 4, ORANGE);
  slab(canvas, SYMMETRIC({10, 20}, {22, 40}, {29, 72}, {27, 98}, {14, 108}), ARMOUR, 10, 10, 8);
  chevron(canvas, 0, 30, 32, 10, ORANGE);
  chevron(canvas, 0, 30, 45, 3, WHITE);
  slab(canvas, box(-9, 104, 9, 170, 0), LOWER_ARMOUR, 11, 4, 3);
  recess(canvas, box(-4, 112, 4, 138, 1), GRILLE, 1);

  slab(canvas, POLYGON({60, 196}, {73, 218}, {75, 270}, {60, 250}), ARMOUR, 2, 4, 3);
  paint(canvas, box(66, 230, 78, 252, 0), ORANGE);
  nacelle(canvas, point(48, 272), 0.56f, 5);
  slab(canvas, SYMMETRIC({12, 144}, {27, 162}, {29, 228}, {19, 250}), ARMOUR, 11, 9, 7);
  paint(canvas, box(0, 230, 30, 238, 0), ORANGE);
  windows(canvas, point(23, 190), point(23, 222), CABIN_LIGHT);
  reactor(canvas, 216, 13);
  bridge(canvas, 174, 0.75f);
  canvas_mirror(canvas);

  gun(canvas, point(0, 82), 0, 0.9f, 2, ORANGE);
  lamp(canvas, point(-69, 222), PORT_LIGHT);
  lamp(canvas, point(69, 222), STARBOARD_LIGHT);
  weather(canvas, GRIME, 0.55f);
}

void draw_navy_frigate(Canvas *canvas) {
  frigate(canvas, turret);
}

void draw_bare_navy_frigate(Canvas *canvas) {
  frigate(canvas, barbette);
}

static void dreadnought_frame(Canvas *canvas) {
  nozzle(canvas, point(0, 814), 27, 2, FLAME);
  nozzle(canvas, point(52, 802), 21, 2, FLAME);
  slab(canvas,
       SYMMETRIC({36, 60}, {96, 130}, {100, 200}, {58, 236}, {58, 280}, {96, 320}, {118, 520}, {150, 590}, {150, 730},
                 {80, 760}),
       MACHINERY, 3, 10, 5);
  for (float x = 47; x < 70; x += 16)
    tank(canvas, point(x, 238), point(x, 284), 7.5f, 7);
  pipe_run(canvas, point(31, 200), point(31, 560), 2.4f, COPPER, 12);
  pipe_run(canvas, point(37, 300), point(37, 560), 1.6f, STEEL, 12);
  pipe_run(canvas, point(80, 664), point(140, 672), 3, COPPER, 10);
  pipe_run(canvas, point(80, 674), point(140, 682), 2.2f, STEEL, 10);
}

static void dreadnought_bow(Canvas *canvas) {
  spinal_gun(canvas, 14, 130, 8, 10);
  tube(canvas, limb(point(96, 60), point(96, 120), 0.7f, 2.2f), STEEL, 6);
  slab(canvas, POLYGON({60, 70}, {104, 112}, {124, 168}, {124, 214}, {106, 232}, {60, 212}), LOWER_ARMOUR, 9, 8, 6);
  paint(canvas, box(112, 170, 126, 212, 0), ORANGE);
  missile_cells(canvas, point(96, 164), 2, 7, ORANGE);
  slab(canvas,
       POLYGON({18, 8}, {36, 8}, {70, 62}, {88, 140}, {86, 200}, {60, 228}, {34, 228}, {34, 150}, {15, 124}, {15, 30}),
       ARMOUR, 15, 14, 11);
  chevron(canvas, 14, 90, 34, 22, ORANGE);
  chevron(canvas, 14, 90, 61, 6, WHITE);
  recess(canvas, box(44, 128, 68, 146, 2), GRILLE, 2);
  windows(canvas, point(79, 146), point(78, 194), CABIN_LIGHT);
  turret(canvas, point(58, 190), 18, 0.9f, 2, ORANGE);
  flak_gun(canvas, point(94, 132), 45);
  slab(canvas, SYMMETRIC({10, 130}, {30, 156}, {30, 230}, {24, 244}, {24, 520}), LOWER_ARMOUR, 21, 7, 6);
  recess(canvas, box(-10, 236, 10, 290, 3), MACHINERY, 4);
  fan(canvas, point(0, 250), 9);
  fan(canvas, point(0, 274), 9);
}

// One of the armoured gun decks that step outwards down each side.
static void casemate(Canvas *canvas, float y, float outer) {
  for (int i = 0; i < 3; i++)
    broadside_gun(canvas, outer - 1, y + 26 + 16 * (float)i, 8);
  slab(canvas,
       POLYGON({42, y}, {outer - 22, y}, {outer, y + 18}, {outer + 2, y + 66}, {outer - 6, y + 73}, {42, y + 73}),
       ARMOUR, 13, 10, 8);
  paint(canvas, POLYGON({outer - 36, y}, {outer - 20, y}, {outer + 2, y + 18}, {outer + 2, y + 31}), ORANGE);
  windows(canvas, point(outer - 5, y + 34), point(outer - 4, y + 62), CABIN_LIGHT);
  if (outer > 115)
    missile_cells(canvas, point(57, y + 20), outer > 125 ? 3 : 1, 7, WHITE);
  turret(canvas, point(outer - 33, y + 44), 35, 0.9f, 2, ORANGE);
}

static void dreadnought_stern(Canvas *canvas) {
  slab(canvas, POLYGON({170, 600}, {212, 660}, {217, 790}, {200, 764}, {170, 750}), LOWER_ARMOUR, 2, 5, 4);
  paint(canvas, box(204, 700, 220, 760, 0), ORANGE);
  tube(canvas, limb(point(209, 606), point(209, 664), 0.7f, 2.4f), STEEL, 5);
  slab(canvas, POLYGON({70, 536}, {124, 536}, {150, 590}, {130, 660}, {70, 650}), LOWER_ARMOUR, 10, 6, 4);
  recess(canvas, box(88, 552, 118, 630, 4), (Material){grey(0.22f), 0.3f, FINISH_PLATED, 10}, 4);
  hazard_stripes(canvas, contour(box(86, 550, 120, 632, 5), 0, 3), ORANGE);
  for (float y = 562; y < 625; y += 10)
    glow(canvas, box(102, y, 104, y + 5, 0), BRIDGE_LIGHT, 1);
  slab(canvas, POLYGON({70, 688}, {130, 694}, {130, 744}, {70, 756}), LOWER_ARMOUR, 10, 5, 4);
  fan(canvas, point(103, 720), 14);
  nacelle(canvas, point(160, 806), 1.3f, 6);

  slab(canvas, POLYGON({42, 530}, {66, 530}, {82, 552}, {82, 742}, {68, 766}, {42, 766}), ARMOUR, 17, 11, 9);
  paint(canvas, box(42, 712, 84, 730, 0), ORANGE);
  paint(canvas, box(42, 734, 84, 739, 0), WHITE);
  windows(canvas, point(75, 570), point(75, 700), CABIN_LIGHT);
  recess(canvas, box(53, 630, 68, 690, 2), GRILLE, 2);
  flak_gun(canvas, point(60, 560), 40);
  flak_gun(canvas, point(60, 700), 110);
  slab(canvas, SYMMETRIC({24, 480}, {38, 504}, {38, 752}, {26, 772}), LOWER_ARMOUR, 24, 7, 5);
  recess(canvas, box(-23, 700, 23, 754, 5), MACHINERY, 5);
  tank(canvas, point(0, 712), point(0, 742), 6, 25);
  tank(canvas, point(14, 712), point(14, 742), 6, 25);
  reactor(canvas, 654, 31);
  bridge(canvas, 552, 1.7f);
}

void draw_navy_dreadnought(Canvas *canvas) {
  dreadnought_frame(canvas);
  dreadnought_bow(canvas);
  for (float i = 0; i < 3; i++)
    casemate(canvas, 298 + 78 * i, 104 + 13 * i);
  dreadnought_stern(canvas);
  canvas_mirror(canvas);

  turret(canvas, point(0, 192), 0, 1.5f, 3, ORANGE);
  turret(canvas, point(0, 360), -16, 1.55f, 3, ORANGE);
  turret(canvas, point(0, 446), 12, 1.55f, 3, ORANGE);
  dish(canvas, point(-60, 604), 14);
  missile_cells(canvas, point(57, 590), 2, 5, ORANGE);
  lamp(canvas, point(-208, 676), PORT_LIGHT);
  lamp(canvas, point(208, 676), STARBOARD_LIGHT);
  weather(canvas, GRIME, 0.55f);
}

void draw_navy_fighter(Canvas *canvas) {
  tube(canvas, line(36, 30, 36, 60, 1.1f), GUNMETAL, 1);
  tube(canvas, limb(point(25, 40), point(25, 56), 1.2f, 2.2f), STEEL, 0);
  slab(canvas, POLYGON({4, 22}, {17, 31}, {17, 35}, {4, 34}), LOWER_ARMOUR, 2, 2, 1);
  slab(canvas, POLYGON({6, 38}, {41, 58}, {43, 76}, {22, 72}, {6, 76}), UPPER_ARMOUR, 3, 4, 2);
  paint(canvas, box(27, 40, 34, 80, 0), ORANGE);
  slab(canvas, POLYGON({39, 52}, {43, 57}, {44, 82}, {39, 76}), LOWER_ARMOUR, 5, 2, 1.5f);
  nozzle(canvas, point(11, 88), 6.5f, 3, FLAME);
  slab(canvas, box(5, 44, 18, 78, 3), LOWER_ARMOUR, 6, 4, 3);
  recess(canvas, box(8, 46, 16, 55, 1), GRILLE, 1);
  slab(canvas, SYMMETRIC({1.5f, 4}, {6, 18}, {9, 42}, {7, 68}, {3, 80}), UPPER_ARMOUR, 7, 6, 5);
  paint(canvas, box(0, 10, 9, 19, 0), ORANGE);
  dome(canvas, oval(0, 36, 4.8f, 11), GLASS, 11.5f, 4.8f, 4);
  glow(canvas, oval(0, 35, 2.4f, 7), scaled(BRIDGE_LIGHT, 0.65f), 4);
  recess(canvas, box(-3.5f, 54, 3.5f, 68, 1), GRILLE, 1);
  canvas_mirror(canvas);
  weather(canvas, GRIME, 0.5f);
}

void draw_escape_pod(Canvas *canvas) {
  tube(canvas, line(6, 31, 11.5f, 42, 1.2f), GUNMETAL, 1);
  slab(canvas, box(8, 41.5f, 14, 44.5f, 1), STEEL, 3, 1, 0.5f);
  nozzle(canvas, point(0, 41), 4.5f, 0, FLAME);
  tube(canvas, line(9, 23, 9, 31, 2.6f), GUNMETAL, 2);
  dome(canvas, smoothed(SYMMETRIC({4, 3}, {9, 12}, {10, 28}, {8, 37})),
       (Material){.colour = grey(0.85f), .gloss = 0.5f}, 3, 9, 7);
  enamel(canvas, box(-12, 23, 12, 29, 0), ORANGE);
  recess(canvas, box(-4.5f, 30, 4.5f, 35, 1), GRILLE, 0.6f);
  dome(canvas, oval(0, 14.5f, 4.8f, 5.8f), GLASS, 10, 4.8f, 3);
  glow(canvas, oval(0, 15, 2.6f, 3.4f), scaled(BRIDGE_LIGHT, 0.7f), 4);
  canvas_mirror(canvas);
}

void draw_navy_turret(Canvas *canvas) {
  turret(canvas, point(0, TURRET_PX / 2.0f), 0, 1.3f, 3, ORANGE);
  weather(canvas, GRIME, 0.4f);
}
