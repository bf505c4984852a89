// All damage is one field, the wound: a distance in pixels that is positive where the skin is gone. Soot, buckled rims
// and embers are bands around its zero line.
#include "damage.h"

#include "finish.h"

#include <stdlib.h>

static const Colour SOOT = {0.11f, 0.10f, 0.10f};
static const Colour RUST = {0.47f, 0.29f, 0.19f};
static const Colour GIRDER = {0.52f, 0.49f, 0.47f};
static const Colour DECK = {0.25f, 0.24f, 0.25f};
static const Colour OLD_BONE = {0.64f, 0.58f, 0.45f};
static const Colour INNARDS = {0.33f, 0.19f, 0.15f};
static const Colour EMBER = {1.25f, 0.45f, 0.08f};
static const Colour ICHOR = {0.55f, 1, 0.12f};

static const float RIB_SPACING = 8, STRINGER_SPACING = 19;
static const float HULK_GRID = 512;
static const float TEAR_STRIDE = 34;
static const float PIECE_MARGIN = 2; // So that filtering never reaches the next piece.

static const float SMALLEST_PIECE = 0.05f; // As a share of the wreck.

// Added to the seed, to give each purpose a noise of its own.
enum {
  WARP = 1,
  POCKS,
  TARNISH,
  SMOKE,
  EMBERS,
  FIRES,
  STUMPS,
  STRIPPING,
  FRAYING,
  RUSTING,
  DENTS,
  CHARRING,
  JAGS,
  BITES
};

static float girder_depth(uint32_t seed, Point p) {
  // Heat has warped the frame, and some ribs are missing between two stringers.
  p.y += 3 * noise(seed, p, 17);
  p.x += 2 * noise(seed + WARP, p, 23);
  bool missing = roll(hash_point(seed, point(p.x / STRINGER_SPACING, p.y / RIB_SPACING + 0.5f)), 0) < 0.25f;
  return larger(missing ? -1 : 1 - off_beat(p.y, RIB_SPACING), 1.25f - off_beat(p.x, STRINGER_SPACING));
}

static float bone_depth(uint32_t seed, Point p) {
  float rib = 1.9f - off_beat(p.y - 0.006f * p.x * p.x + 4 * noise(seed, p, 20), 1.3f * RIB_SPACING);
  return larger(rib, 4 + sinf(p.y) - fabsf(p.x));
}

// Positive on the skeleton.
static float frame_depth(Anatomy anatomy, uint32_t seed, Point p) {
  return anatomy == ANATOMY_DECKS ? girder_depth(seed, p) : bone_depth(seed, p);
}

static void expose_interior(Texel *texel, Anatomy anatomy, uint32_t seed, Point p) {
  bool decks = anatomy == ANATOMY_DECKS;
  float frame = frame_depth(anatomy, seed, p);
  if (frame > 0) {
    texel->z += smaller(frame, decks ? 0.6f : 1.6f) - 2.2f;
    texel->albedo = scaled(decks ? GIRDER : OLD_BONE, mix(0.55f, 1.25f, clouds(seed, p, 9)));
  } else {
    Relief relief = finish_relief(decks ? FINISH_MACHINERY : FINISH_FLESH, 5, seed, p, 0);
    texel->z += relief.z - 6.5f;
    texel->albedo = scaled(decks ? DECK : INNARDS, relief.tone);
  }
  texel->light = grey(0);
  texel->gloss = 0.15f;
}

static void scorch(Texel *texel, float amount) {
  texel->albedo = blend(texel->albedo, SOOT, amount);
  texel->gloss *= 1 - amount;
  texel->light = scaled(texel->light, 1 - amount);
}

static void open_wound(Texel *texel, Anatomy anatomy, uint32_t seed, Point p, float wound) {
  if (wound > 0) {
    expose_interior(texel, anatomy, seed, p);
    return;
  }
  // The torn edge curls up and shows bare metal.
  texel->z += 1.3f * ramp(-3, 0, wound);
  texel->albedo = blend(texel->albedo, anatomy == ANATOMY_DECKS ? GIRDER : OLD_BONE, 0.6f * ramp(-1.2f, -0.4f, wound));
}

// Craters of mixed sizes, about `spacing` apart.
static float crater_wound(uint32_t seed, Point p, float spacing) {
  Cell cell = nearest_cell(seed, point(p.x / spacing, p.y / spacing));
  float radius = roll_in(cell.id, 2, 0.18f, 0.42f);
  return spacing * (radius - cell.to_site + 0.45f * (clouds(seed, p, 0.3f * spacing) - 0.5f));
}

static void shoot_texel(Texel *texel, Anatomy anatomy, uint32_t seed, Point p) {
  float wound = crater_wound(seed, p, 44) + 3.5f * (roll(texel->plate, seed) - 0.5f);
  float pock = crater_wound(seed + POCKS, p, 15) - 3.6f;
  float smoke = clouds(seed + SMOKE, p, 12);
  scorch(texel, smaller(0.4f * ramp(0.3f, 0.7f, smoke) + 0.75f * ramp(-22 * smoke - 2, 1, wound) +
                            0.4f * ramp(-2.5f, 0.5f, pock),
                        0.92f));
  texel->z -= ramp(-0.4f, 1, pock);
  open_wound(texel, anatomy, seed, p, wound);
  if (wound > 0)
    scorch(texel, 0.4f); // A hole has to be darker than the soot around it.

  float rim = ramp(1.7f, 0.2f, fabsf(wound - 0.4f)) * ramp(0.47f, 0.66f, clouds(seed + EMBERS, p, 13));
  bool below_decks = wound > 1 && frame_depth(anatomy, seed, p) <= 0;
  float fire = below_decks ? ramp(0.53f, 0.8f, clouds(seed + FIRES, p, 10)) : 0;
  float heat = larger(rim, fire);
  Colour ember = anatomy == ANATOMY_DECKS || rim > fire ? EMBER : ICHOR;
  ember.g *= 0.55f + 0.85f * heat * heat; // Hotter is yellower.
  texel->light = added(texel->light, scaled(ember, heat));
}

void shoot_up(Canvas *canvas, Anatomy anatomy, uint32_t seed) {
  for (int i = 0; i < canvas_size(canvas); i++)
    if (canvas->texels[i].solid)
      shoot_texel(&canvas->texels[i], anatomy, seed, canvas_position(canvas, i));
}

// `intact` is the distance to the nearest tear, and `size` that of the largest burnt patches.
static void burn_texel(Texel *texel, Anatomy anatomy, uint32_t seed, Point p, float intact, float size) {
  // The skeleton outlasts the skin, and juts into the gap.
  float overhang = frame_depth(anatomy, seed, p) > 0 ? 0.3f * size * ramp(0.35f, 0.9f, noise(seed + STUMPS, p, 9)) : 0;
  if (intact + overhang < 0) {
    *texel = (Texel){0};
    return;
  }
  float stripped = 1.1f * size * (clouds(seed + STRIPPING, p, size) - 0.6f);
  float wound = larger(stripped, 0.4f * size * (noise(seed + FRAYING, p, 0.5f * size) - 0.2f) - intact);
  wound += 0.16f * size * (roll(texel->plate, seed) - 0.5f);

  float value = luma(texel->albedo);
  Colour ash = blend(grey(0.2f + 0.48f * value), scaled(texel->albedo, 0.75f), 0.35f);
  texel->albedo =
      blend(ash, scaled(RUST, 0.5f + 0.6f * value), 0.65f * ramp(0.48f, 0.75f, clouds(seed + RUSTING, p, 0.6f * size)));
  texel->albedo = scaled(texel->albedo, mix(0.8f, 1.12f, roll(texel->plate, seed + TARNISH)));
  texel->light = grey(0);
  texel->gloss *= 0.5f;
  texel->z += 2 * clouds(seed + DENTS, p, 9);
  scorch(texel, 0.75f * ramp(-0.3f * size, 0, wound) * ramp(0.25f, 0.65f, clouds(seed + CHARRING, p, 11)));
  open_wound(texel, anatomy, seed, p, intact < 0 ? 1 : wound);
}

// Collects the solid texels joined to `start` at the front of the queue, and returns how many there are.
static int flood(const Canvas *canvas, int start, bool *seen, int *queue) {
  const int steps[] = {-1, 1, -canvas->width, canvas->width};
  int count = 0;
  queue[count++] = start;
  seen[start] = true;
  for (int next = 0; next < count; next++) {
    for (int side = 0; side < COUNT_OF(steps); side++) {
      int i = queue[next] + steps[side];
      if (i >= 0 && i < canvas_size(canvas) && canvas->texels[i].solid && !seen[i]) {
        seen[i] = true;
        queue[count++] = i;
      }
    }
  }
  return count;
}

// A loose crumb would fly in formation with its piece.
static void sweep_crumbs(Canvas *canvas) {
  bool *seen = allocate(canvas_size(canvas), sizeof(bool));
  int *queue = allocate(canvas_size(canvas), sizeof(int));
  int area = 0;
  for (int i = 0; i < canvas_size(canvas); i++)
    area += canvas->texels[i].solid;
  for (int i = 0; i < canvas_size(canvas); i++) {
    if (!canvas->texels[i].solid || seen[i])
      continue;
    int count = flood(canvas, i, seen, queue);
    if ((float)count < SMALLEST_PIECE * (float)area)
      while (count > 0)
        canvas->texels[queue[--count]] = (Texel){0};
  }
  free(queue);
  free(seen);
}

// From 0 to 1, in straight strokes that turn back at every whole t.
static float zigzag(uint32_t seed, float t) {
  float knot = floorf(t);
  uint32_t key = (uint32_t)(int)knot;
  float from = roll_in(seed, key, 0, 0.45f), to = roll_in(seed, key + 1, 0, 0.45f);
  return key % 2 ? mix(from, 1 - to, t - knot) : mix(1 - from, to, t - knot);
}

// The distance to the tears at both ends of one axis of a piece, given in grid units of `unit` pixels. Neighbours
// follow the same zigzag, `swing` pixels wide, so their edges look as if they once met.
static float depth_between(float low, float high, float unit, float at, float along, float swing) {
  float depth = HULK_GRID;
  for (int end = 0; end < 2; end++) {
    float side = end ? high : low;
    if (side <= 0 || side >= HULK_GRID)
      continue;
    uint32_t seed = (uint32_t)side;
    float tear =
        0.75f * zigzag(seed, along / TEAR_STRIDE + roll(seed, 0)) + 0.25f * zigzag(seed + 1, 4 * along / TEAR_STRIDE);
    depth = smaller(depth, end ? side * unit - at - swing * tear : at - side * unit - swing * (1 - tear));
  }
  return depth - PIECE_MARGIN;
}

static float depth_in_pieces(const Canvas *canvas, Point p, const Piece *pieces, int count, float swing) {
  Point unit = {(float)canvas->width / SUPERSAMPLE / HULK_GRID, (float)canvas->height / SUPERSAMPLE / HULK_GRID};
  p.x += unit.x * HULK_GRID / 2;
  float deepest = -INFINITY;
  for (const Piece *piece = pieces; piece < pieces + count; piece++)
    deepest = larger(deepest, smaller(depth_between(piece->left, piece->right, unit.x, p.x, p.y, swing),
                                      depth_between(piece->top, piece->bottom, unit.y, p.y, p.x, swing)));
  return deepest;
}

// From 0 to 1, in angular flakes, as metal tears.
static float jaggedness(uint32_t seed, Point p, float size) {
  Cell flake = nearest_cell(seed, point(4 * p.x / size, 4 * p.y / size));
  return 0.75f * ramp(0.25f, 0.8f, clouds(seed + JAGS, p, size)) + 0.25f * roll(flake.id, 2);
}

// The distance to the nearest of a few bites, negative inside one.
static float clear_of_bites(uint32_t seed, Point p, float size) {
  Cell cell = nearest_cell(seed + BITES, point(p.x / (2.2f * size), p.y / (2.2f * size)));
  float radius = roll_in(cell.id, 2, -0.1f, 0.2f);
  return 2.2f * size * (cell.to_site - radius);
}

void burn_out(Canvas *canvas, Anatomy anatomy, uint32_t seed, const Piece *pieces, int count) {
  float size = 1.9f * sqrtf((float)canvas->height / SUPERSAMPLE);
  for (int i = 0; i < canvas_size(canvas); i++) {
    Texel *texel = &canvas->texels[i];
    if (!texel->solid)
      continue;
    Point p = canvas_position(canvas, i);
    if (depth_in_pieces(canvas, p, pieces, count, 0) < 0) {
      *texel = (Texel){0};
      continue;
    }
    float tears = depth_in_pieces(canvas, p, pieces, count, 0.6f * size);
    // Bites spare the keel, or they would split a piece in two.
    float bites = clear_of_bites(seed, p, size) + larger(0.6f * size - fabsf(p.x), 0);
    float intact = smaller(tears + 2, bites) - 0.2f * size * jaggedness(seed, p, size);
    burn_texel(texel, anatomy, seed, p, intact, size);
  }
  sweep_crumbs(canvas);
}

void wreck_fighter(Canvas *canvas, Anatomy anatomy, uint32_t seed) {
  const float size = 17, golden_angle = 137.5f;
  Point centre = {0, (float)canvas->height / SUPERSAMPLE * 0.55f};
  Point lost_side = polar(golden_angle * (float)seed, 1);
  for (int i = 0; i < canvas_size(canvas); i++) {
    if (!canvas->texels[i].solid)
      continue;
    Point p = canvas_position(canvas, i);
    float intact = roll_in(seed, 0, 11, 19) - dot(minus(p, centre), lost_side) - 12 * jaggedness(seed, p, size);
    burn_texel(&canvas->texels[i], anatomy, seed, p, intact, size);
  }
  sweep_crumbs(canvas);
}
