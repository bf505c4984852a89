// To embed a texture in a Particle Designer file.
#pragma once

#include <stdint.h>
#include <stdio.h>

// Without padding.
static inline void write_base64(FILE *to, const uint8_t *bytes, size_t size) {
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t bit = 0; bit < 8 * size; bit += 6) {
    int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
    fputc(alphabet[pair >> (10 - bit % 8) & 63], to);
  }
}
