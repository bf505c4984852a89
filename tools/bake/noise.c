// Tiling noise, as a sum of random waves. Each swings across its own direction, so the sum has no divergence
// (Kraichnan, "Diffusion by a random velocity field", 1970).
#include "bake/fire.h"

enum { WAVES = 120 };

static quad random_vector(random_stream *random) {
  quad v = {0};
  do
    for (int i = 0; i < 3; i++)
      v.at[i] = (float)random_between(random, -1, 1);
  while (length(v) > 1);
  return unit(v);
}

// Waves are 6 to 21 cells long. The spread is about 0.6 in x, y and z, and 1 in w.
void noise_fill(field *noise, random_stream *random) {
  float sine[NOISE_SIDE];
  for (int i = 0; i < NOISE_SIDE; i++)
    sine[i] = 0.13F * sinf((float)i * 6.2831853F / NOISE_SIDE);
  for (int wave = 0; wave < WAVES; wave++) {
    quad direction = random_vector(random), swing = unit(cross(direction, random_vector(random)));
    swing.w = 1;
    float rate = 3 + 8 * powf((float)random_unit(random), 2.5F);
    int a = (int)lrintf(direction.x * rate), b = (int)lrintf(direction.y * rate), c = (int)lrintf(direction.z * rate);
    int phase = (int)random_between(random, 0, NOISE_SIDE);
    quad *cell = noise->cells;
    for (int z = 0; z < NOISE_SIDE; z++)
      for (int y = 0; y < NOISE_SIDE; y++)
        for (int x = 0; x < NOISE_SIDE; x++, cell++)
          *cell = add_scaled(*cell, swing, sine[(a * x + b * y + c * z + phase) & (NOISE_SIDE - 1)]);
  }
}
