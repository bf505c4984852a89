// Decodes a BC7 block, as the specification of OpenGL's ARB_texture_compression_bptc lays it out. A block shares its
// pixels among up to three subsets, and each pixel lies on the line between its subset's two colours.
#include "assets/art/bc7.h"

#include <stdbool.h>
#include <string.h>

// All but the first are numbers of bits.
typedef struct mode {
  uint8_t subsets, partition, rotation, selector, color, alpha, end_parity, shared_parity, index, second_index;
} mode;

// clang-format off
static const mode modes[8] = {
  {3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
  {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
  {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
  {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
  {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
  {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
  {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
  {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

// For each partition, the subset of each pixel, from the lowest bits up: one bit each of two subsets, and two of three.
static const uint16_t halves[64] = {
  0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80, 0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000,
  0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310, 0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c,
  0xaaaa, 0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc, 0x6996, 0xc33c, 0x9966, 0x0660,
  0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6, 0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22,
};
static const uint32_t thirds[64] = {
  0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
  0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
  0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
  0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
  0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
  0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
  0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
  0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254,
};

// For each partition, the pixel whose index is a bit shorter: in the second of two subsets, and in the second and the
// third of three. In the first subset it is pixel 0.
static const uint8_t anchors[3][64] = {
  {15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,  2,  8,  2,  2,  8,  8, 15,  2,  8,  2,  2,  8,  8,  2,  2,
   15, 15,  6,  8,  2,  8, 15, 15,  2,  8,  2,  2,  2, 15, 15,  6,  6,  2,  6,  8, 15, 15,  2,  2, 15, 15, 15, 15, 15,  2,  2, 15},
  { 3,  3, 15, 15,  8,  3, 15, 15,  8,  8,  6,  6,  6,  5,  3,  3,  3,  3,  8, 15,  3,  3,  6, 10,  5,  8,  8,  6,  8,  5, 15, 15,
    8, 15,  3,  5,  6, 10,  8, 15, 15,  3, 15,  5, 15, 15, 15, 15,  3, 15,  5,  5,  5,  8,  5, 10,  5, 10,  8, 13, 15, 12,  3,  3},
  {15,  8,  8,  3, 15, 15,  3,  8, 15, 15, 15, 15, 15, 15, 15,  8, 15,  8, 15,  3, 15,  8, 15,  8,  3, 15,  6, 10, 15, 15, 10,  8,
   15,  3, 15, 10, 10,  8,  9, 10,  6, 15,  8, 15,  3,  6,  6,  8, 15,  3, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,  3, 15, 15,  8},
};
// clang-format on

typedef struct bit_reader {
  const uint8_t *bytes;
  int at;
} bit_reader;

static int take(bit_reader *bits, int count) {
  int value = 0;
  for (int i = 0; i < count; i++, bits->at++)
    value |= (bits->bytes[bits->at / 8] >> bits->at % 8 & 1) << i;
  return value;
}

// Two for each subset. A parity bit is the lowest of every channel of its colour.
static void read_ends(bit_reader *bits, const mode *m, int ends[6][4]) {
  for (int channel = 0; channel < 4; channel++)
    for (int end = 0; end < 2 * m->subsets; end++)
      ends[end][channel] = take(bits, channel < 3 ? m->color : m->alpha);
  int parity_bits = m->end_parity + m->shared_parity, parity = 0;
  for (int end = 0; end < 2 * m->subsets; end++) {
    if (m->end_parity || end % 2 == 0)
      parity = take(bits, parity_bits);
    for (int channel = 0; channel < 4; channel++) {
      int width = (channel < 3 ? m->color : m->alpha) + parity_bits;
      int high = (ends[end][channel] << parity_bits | parity) << (8 - width);
      ends[end][channel] = channel == 3 && !m->alpha ? 255 : high | high >> width;
    }
  }
}

static int subset_of(const mode *m, int partition, int pixel) {
  return m->subsets == 3 ? (int)(thirds[partition] >> 2 * pixel & 3)
                         : m->subsets == 2 && halves[partition] >> pixel & 1;
}

// How far each pixel lies along its line, in 64ths.
static void read_weights(bit_reader *bits, const mode *m, int partition, int width, int weights[16]) {
  int last = (1 << width) - 1;
  for (int i = 0; i < 16; i++) {
    int subset = subset_of(m, partition, i);
    bool is_anchor = i == (subset == 0 ? 0 : anchors[m->subsets - 3 + subset][partition]);
    weights[i] = (64 * take(bits, width - is_anchor) + last / 2) / last;
  }
}

void brs_bc7_decode(const uint8_t block[16], uint8_t pixels[16][4]) {
  if (block[0] == 0) {
    memset(pixels, 0, 16 * sizeof *pixels);
    return;
  }
  bit_reader bits = {block, 0};
  const mode *m = modes;
  while (!take(&bits, 1))
    m++;
  int partition = take(&bits, m->partition), rotation = take(&bits, m->rotation), selector = take(&bits, m->selector);
  int ends[6][4] = {{0}}, weights[2][16];
  read_ends(&bits, m, ends);
  read_weights(&bits, m, partition, m->index, weights[0]);
  if (m->second_index)
    read_weights(&bits, m, partition, m->second_index, weights[1]);
  for (int i = 0; i < 16; i++)
    for (int channel = 0; channel < 4; channel++) {
      int weight = weights[m->second_index && (channel == 3) != selector][i], first = 2 * subset_of(m, partition, i);
      // A rotation swaps alpha with red, green or blue.
      int place = channel == rotation - 1 ? 3 : channel == 3 && rotation ? rotation - 1 : channel;
      pixels[i][place] =
          (uint8_t)(((64 - weight) * ends[first][channel] + weight * ends[first + 1][channel] + 32) / 64);
    }
}
