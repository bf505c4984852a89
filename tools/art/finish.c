#include "finish.h"

#include <stdbool.h>

static const float SEAM_WIDTH = 0.55f;

typedef struct Plate {
  uint32_t id;
  Point half, offset; // Half its size, and the point's place from its centre.
} Plate;

// Splits a large square again and again across its longer side, following the half that holds the point.
static Plate find_plate(uint32_t seed, Point p, float grain) {
  float block = 4 * grain;
  Point low = {floorf(p.x / block) * block, floorf(p.y / block) * block}, high = {low.x + block, low.y + block};
  uint32_t id = hash_point(seed, point(p.x / block, p.y / block));
  for (;;) {
    Point size = minus(high, low);
    bool split_x = size.x * 1.4f > size.y; // Plates run along the ship.
    if ((split_x ? size.x * 1.4f : size.y) < grain * roll_in(id, 0, 0.9f, 2))
      return (Plate){id, {size.x / 2, size.y / 2}, minus(p, between(low, high, 0.5f))};
    float *from = split_x ? &low.x : &low.y, *to = split_x ? &high.x : &high.y;
    float cut = roundf(mix(*from, *to, roll_in(id, 1, 0.32f, 0.68f)));
    bool first = (split_x ? p.x : p.y) < cut;
    *(first ? to : from) = cut;
    id = hash(id, first ? 2 : 3);
  }
}

static float plate_depth(Plate plate) {
  return smaller(plate.half.x - fabsf(plate.offset.x), plate.half.y - fabsf(plate.offset.y));
}

static void cut_groove(Relief *relief, float amount, float darkening) {
  relief->z -= 0.35f * amount;
  relief->tone *= 1 - darkening * amount;
}

static Relief plated(uint32_t seed, Point p, float grain) {
  Plate plate = find_plate(seed, p, grain);
  Relief relief = {roll_in(plate.id, 4, 0, 0.4f), roll_in(plate.id, 5, 0.92f, 1.05f), plate.id};
  float depth = plate_depth(plate), feature = roll(plate.id, 6);
  cut_groove(&relief, ramp(SEAM_WIDTH * 1.3f, 0, depth), 0.33f);
  if (feature < 0.07f) { // A vent.
    if (depth > 2.2f)
      cut_groove(&relief, ramp(0.8f, 0.4f, off_beat(plate.offset.y, 2.4f)), 0.6f);
  } else if (feature < 0.2f) { // A hatch.
    relief.z += 0.7f * ramp(1.8f, 2.6f, depth);
  } else if (feature < 0.27f) { // A replacement that was never painted to match.
    relief.tone *= 0.86f;
  } else if (feature < 0.55f) { // Bolts.
    Point bolt = {plate.half.x - 2 - fabsf(plate.offset.x), plate.half.y - 2 - fabsf(plate.offset.y)};
    cut_groove(&relief, ramp(0.9f, 0.4f, length(bolt)), 0.45f);
  }
  return relief;
}

// Courses follow the outline, and each is staggered against the last.
static Relief tiled(uint32_t seed, Point p, float grain, float depth) {
  float course = 0.55f * grain, across = depth + 0.45f * course, band = floorf(across / course);
  float along = p.y - 0.6f * fabsf(p.x) + band * 0.45f * grain;
  uint32_t id = hash_point(seed, point(band, along / grain));
  Relief relief = {0, roll_in(id, 0, 0.88f, 1.04f), id};
  float seam = smaller(off_beat(along, grain), off_beat(across, course));
  cut_groove(&relief, 0.8f * ramp(SEAM_WIDTH * 1.3f, 0, seam), 0.45f);
  return relief;
}

static Relief louvred(uint32_t seed, Point p, float grain) {
  float ridge = ramp(0.1f, 0.3f, off_beat(p.y, grain) / grain);
  return (Relief){0.8f * ridge, mix(0.45f, 1.05f, ridge), seed};
}

static Relief machinery(uint32_t seed, Point p, float grain) {
  Plate plate = find_plate(seed, p, grain);
  float depth = plate_depth(plate), feature = roll(plate.id, 6);
  Relief relief = {roll_in(plate.id, 4, 0, 2.6f) * ramp(0.2f, 1.1f, depth), roll_in(plate.id, 5, 0.65f, 1.4f),
                   plate.id};
  if (feature < 0.25f) // A drum.
    relief.z += 1.6f * cosf(plate.offset.x / plate.half.x * PI / 2);
  else if (feature < 0.45f)
    cut_groove(&relief, ramp(0.7f, 0.3f, off_beat(plate.offset.y, 2)), 0.5f);
  else if (feature < 0.6f)
    cut_groove(&relief, 2 * ramp(0.65f, 0.5f, length(plate.offset) / smaller(plate.half.x, plate.half.y)), 0.25f);
  return relief;
}

static Relief chitin(uint32_t seed, Point p, float grain, float depth) {
  Cell cell = nearest_cell(seed, point(p.x / grain, p.y / grain));
  float mottle = clouds(seed, p, grain);
  float rings = sinf(depth * 1.7f + 7 * mottle);
  // Shell is thin and pale at its growing edge.
  Relief relief = {0.11f * rings + 1.1f * mottle, mix(0.62f, 1.3f, mottle) * mix(1.45f, 0.92f, ramp(0, 5, depth)),
                   cell.id};
  cut_groove(&relief, ramp(0.7f, 0, cell.to_border * grain) * ramp(2, 6, depth), 0.3f);
  return relief;
}

static Relief flesh(uint32_t seed, Point p, float grain) {
  Cell cell = nearest_cell(seed, point(p.x / grain, p.y / grain));
  float swell = ramp(-0.1f, 0.35f, cell.to_border);
  return (Relief){0.2f * grain * swell, mix(0.55f, roll_in(cell.id, 2, 0.9f, 1.25f), swell), cell.id};
}

Relief finish_relief(Finish finish, float grain, uint32_t seed, Point p, float depth) {
  switch (finish) {
  case FINISH_PLAIN:
    break;
  case FINISH_PLATED:
    return plated(seed, p, grain);
  case FINISH_TILED:
    return tiled(seed, p, grain, depth);
  case FINISH_LOUVRED:
    return louvred(seed, p, grain);
  case FINISH_MACHINERY:
    return machinery(seed, p, grain);
  case FINISH_CHITIN:
    return chitin(seed, p, grain, depth);
  case FINISH_FLESH:
    return flesh(seed, p, grain);
  }
  return (Relief){0, 1, seed};
}
