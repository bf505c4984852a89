#pragma once

#include <stdint.h>

// The block's pixels come row by row. One in the reserved mode is clear.
void brs_bc7_decode(const uint8_t block[16], uint8_t pixels[16][4]);
