// Decodes the top level of a DDS texture: 24- and 32-bit colour, BC1 to BC5 and BC7, with either header.
// The layouts are those of Microsoft's "Programming Guide for DDS" and "Block Compression".
#include "assets/art/dds.h"

#include "assets/art/bc7.h"

#include <stdio.h>
#include <string.h>

// Where the header's fields lie in the file.
enum {
  AT_FLAGS = 8,
  AT_HEIGHT = 12,
  AT_WIDTH = 16,
  AT_PITCH = 20,
  AT_FORMAT_FLAGS = 80,
  AT_FOURCC = 84,
  AT_BITS = 88,
  AT_MASKS = 92,
  AT_CAPS2 = 112,
  HEADER_SIZE = 128,
  AT_DXGI_FORMAT = 128,
  AT_DX10_FLAGS = 136,
  AT_ALPHA_MODE = 144,
  DX10_HEADER_SIZE = 148,
};

enum { HAS_PITCH = 0x8 };
enum { HAS_ALPHA = 0x1, ONLY_ALPHA = 0x2, HAS_FOURCC = 0x4, IS_PALETTED = 0x20, IS_RGB = 0x40, IS_LUMINANCE = 0x20000 };
enum { IS_CUBE = 0x200, IS_VOLUME = 0x200000, IS_DX10_CUBE = 0x4 };
enum { ALPHA_MODE_MASK = 7, ALPHA_PREMULTIPLIED = 2, ALPHA_OPAQUE = 3 };

typedef enum coding { MASKED, BC1, BC2, BC3, BC4, BC5, BC7 } coding;

typedef struct layout {
  coding coding;
  int pixel_bytes;   // if masked
  uint32_t masks[4]; // red, green, blue, alpha
  bool premultiplied, opaque;
  bool is_signed; // BC4 or BC5 from -1 to 1, which becomes 0 to 255
  size_t start;
} layout;

#define NAME_CAPACITY 48

static uint64_t little_endian(const uint8_t *bytes, int count) {
  uint64_t value = 0;
  for (int i = 0; i < count; i++)
    value |= (uint64_t)bytes[i] << (8 * i);
  return value;
}

static uint32_t field(const uint8_t *file, int offset) {
  return (uint32_t)little_endian(file + offset, 4);
}

typedef struct format_name {
  uint32_t first, last;
  const char *name;
} format_name;

static const format_name dxgi_names[] = {
    {1, 4, "R32G32B32A32"},
    {5, 8, "R32G32B32"},
    {9, 14, "R16G16B16A16"},
    {15, 18, "R32G32"},
    {23, 25, "R10G10B10A2"},
    {26, 26, "R11G11B10"},
    {30, 32, "R8G8B8A8 integer or signed"},
    {33, 38, "R16G16"},
    {39, 43, "R32"},
    {48, 52, "R8G8"},
    {53, 59, "R16"},
    {60, 64, "R8"},
    {65, 65, "A8"},
    {85, 85, "B5G6R5"},
    {86, 86, "B5G5R5A1"},
    {94, 96, "BC6H"},
    {115, 115, "B4G4R4A4"},
};

// Direct3D 9 put these numbers where the four letters go.
static const format_name d3d_names[] = {
    {36, 36, "A16B16G16R16"},    {110, 110, "Q16W16V16U16"}, {111, 111, "R16F"},    {112, 112, "G16R16F"},
    {113, 113, "A16B16G16R16F"}, {114, 114, "R32F"},         {115, 115, "G32R32F"}, {116, 116, "A32B32G32R32F"},
};

static void name_format(const format_name *names, int count, const char *family, uint32_t code, char *name) {
  snprintf(name, NAME_CAPACITY, "%s %lu", family, (unsigned long)code);
  for (int i = 0; i < count; i++)
    if (code >= names[i].first && code <= names[i].last)
      snprintf(name, NAME_CAPACITY, "%s", names[i].name);
}

// These three fill in the layout, or else name the format and return false.

static bool read_dx10_format(const uint8_t *file, layout *out, char *name) {
  static const struct {
    uint32_t first, last;
    layout layout;
  } known[] = {
      {27, 29, {.pixel_bytes = 4, .masks = {0xff, 0xff00, 0xff0000, 0xff000000}}},
      {70, 72, {.coding = BC1}},
      {73, 75, {.coding = BC2}},
      {76, 78, {.coding = BC3}},
      {79, 80, {.coding = BC4}},
      {81, 81, {.coding = BC4, .is_signed = true}},
      {82, 83, {.coding = BC5}},
      {84, 84, {.coding = BC5, .is_signed = true}},
      {87, 87, {.pixel_bytes = 4, .masks = {0xff0000, 0xff00, 0xff, 0xff000000}}},
      {88, 88, {.pixel_bytes = 4, .masks = {0xff0000, 0xff00, 0xff}}},
      {90, 91, {.pixel_bytes = 4, .masks = {0xff0000, 0xff00, 0xff, 0xff000000}}},
      {92, 93, {.pixel_bytes = 4, .masks = {0xff0000, 0xff00, 0xff}}},
      {97, 99, {.coding = BC7}},
  };
  uint32_t format = field(file, AT_DXGI_FORMAT), alpha_mode = field(file, AT_ALPHA_MODE) & ALPHA_MODE_MASK;
  for (int i = 0; i < BRS_COUNT(known); i++) {
    if (format < known[i].first || format > known[i].last)
      continue;
    *out = known[i].layout;
    out->premultiplied = alpha_mode == ALPHA_PREMULTIPLIED;
    out->opaque = alpha_mode == ALPHA_OPAQUE;
    out->start = DX10_HEADER_SIZE;
    return true;
  }
  name_format(dxgi_names, BRS_COUNT(dxgi_names), "DXGI", format, name);
  return false;
}

static bool read_fourcc_format(const uint8_t *file, layout *out, char *name) {
  const uint8_t *code = file + AT_FOURCC;
  if (memcmp(code, "DXT", 3) == 0 && code[3] >= '1' && code[3] <= '5') {
    out->coding = code[3] == '1' ? BC1 : code[3] <= '3' ? BC2 : BC3;
    out->premultiplied = code[3] == '2' || code[3] == '4';
    return true;
  }
  static const char channel_codes[][5] = {"ATI1", "BC4U", "BC4S", "ATI2", "BC5U", "BC5S"};
  for (int i = 0; i < BRS_COUNT(channel_codes); i++)
    if (memcmp(code, channel_codes[i], 4) == 0) {
      out->coding = i < 3 ? BC4 : BC5;
      out->is_signed = code[3] == 'S';
      return true;
    }
  bool letters = true;
  for (int i = 0; i < 4; i++)
    letters = letters && code[i] >= ' ' && code[i] <= '~';
  if (letters)
    snprintf(name, NAME_CAPACITY, "%.4s", (const char *)code);
  else
    name_format(d3d_names, BRS_COUNT(d3d_names), "D3DFORMAT", field(file, AT_FOURCC), name);
  return false;
}

static bool read_masked_format(const uint8_t *file, layout *out, char *name) {
  uint32_t flags = field(file, AT_FORMAT_FLAGS), bits = field(file, AT_BITS);
  if (!(flags & IS_RGB) || (bits != 24 && bits != 32)) {
    const char *kind = flags & IS_RGB         ? "RGB"
                       : flags & IS_LUMINANCE ? "luminance"
                       : flags & IS_PALETTED  ? "paletted"
                       : flags & ONLY_ALPHA   ? "alpha"
                                              : "YUV or bump map";
    snprintf(name, NAME_CAPACITY, "%lu-bit %s", (unsigned long)bits, kind);
    return false;
  }
  out->pixel_bytes = (int)bits / 8;
  for (int i = 0; i < 4; i++)
    out->masks[i] = field(file, AT_MASKS + 4 * i);
  out->opaque = !(flags & HAS_ALPHA) || bits == 24;
  return true;
}

static bool has_dx10_header(const uint8_t *file) {
  return (field(file, AT_FORMAT_FLAGS) & HAS_FOURCC) && memcmp(file + AT_FOURCC, "DX10", 4) == 0;
}

static bool read_format(const uint8_t *file, layout *out, char *name) {
  *out = (layout){.start = HEADER_SIZE};
  bool dx10 = has_dx10_header(file);
  if (field(file, AT_CAPS2) & (IS_CUBE | IS_VOLUME) || (dx10 && field(file, AT_DX10_FLAGS) & IS_DX10_CUBE)) {
    snprintf(name, NAME_CAPACITY, field(file, AT_CAPS2) & IS_VOLUME ? "volume texture" : "cube map");
    return false;
  }
  if (dx10)
    return read_dx10_format(file, out, name);
  return field(file, AT_FORMAT_FLAGS) & HAS_FOURCC ? read_fourcc_format(file, out, name)
                                                   : read_masked_format(file, out, name);
}

static void decode_masked(const uint8_t *data, size_t pitch, const layout *format, brs_image *image) {
  for (int channel = 0; channel < 4; channel++) {
    uint32_t mask = format->masks[channel];
    double scale = mask ? 255.0 / mask : 0, offset = !mask && channel == 3 ? 255 : 0.5;
    for (int y = 0; y < image->height; y++)
      for (int x = 0; x < image->width; x++) {
        uint32_t bits = (uint32_t)little_endian(data + y * pitch + x * format->pixel_bytes, format->pixel_bytes);
        brs_image_pixel(image, x, y)[channel] = (uint8_t)((bits & mask) * scale + offset);
      }
  }
}

static void expand_565(uint32_t color, uint8_t *rgba) {
  rgba[0] = (uint8_t)(((color >> 11) * 255 + 15) / 31);
  rgba[1] = (uint8_t)(((color >> 5 & 63) * 255 + 31) / 63);
  rgba[2] = (uint8_t)(((color & 31) * 255 + 15) / 31);
  rgba[3] = 255;
}

// Only in BC1 does the order of the two colours select three colours and a clear one.
static void decode_colors(const uint8_t *block, bool is_bc1, uint8_t pixels[16][4]) {
  uint32_t first = (uint32_t)little_endian(block, 2), second = (uint32_t)little_endian(block + 2, 2);
  uint8_t palette[4][4] = {{0}};
  expand_565(first, palette[0]);
  expand_565(second, palette[1]);
  for (int c = 0; c < 4; c++) {
    int a = palette[0][c], b = palette[1][c];
    bool four_colors = first > second || !is_bc1;
    palette[2][c] = (uint8_t)(four_colors ? (2 * a + b) / 3 : (a + b) / 2);
    palette[3][c] = (uint8_t)(four_colors ? (a + 2 * b) / 3 : 0);
  }
  for (int i = 0; i < 16; i++)
    memcpy(pixels[i], palette[block[4 + i / 4] >> (2 * (i % 4)) & 3], 4);
}

// BC3's alpha, and each channel of BC4 and BC5.
static void decode_channel(const uint8_t *block, bool is_signed, int channel, uint8_t pixels[16][4]) {
  int first = block[0] ^ (is_signed ? 0x80 : 0), second = block[1] ^ (is_signed ? 0x80 : 0);
  int palette[8] = {first, second, 0, 0, 0, 0, 0, 255}, steps = first > second ? 7 : 5;
  for (int i = 1; i < steps; i++)
    palette[i + 1] = ((steps - i) * first + i * second) / steps;
  uint64_t indices = little_endian(block + 2, 6);
  for (int i = 0; i < 16; i++)
    pixels[i][channel] = (uint8_t)palette[indices >> (3 * i) & 7];
}

// BC4 is grey, and BC5 is red and green.
static void decode_block(const uint8_t *block, const layout *format, uint8_t pixels[16][4]) {
  coding kind = format->coding;
  if (kind == BC7) {
    brs_bc7_decode(block, pixels);
  } else if (kind == BC4 || kind == BC5) {
    for (int i = 0; i < 16; i++)
      memcpy(pixels[i], (uint8_t[]){0, 0, 0, 255}, 4);
    for (int channel = 0; channel < (kind == BC4 ? 3 : 2); channel++)
      decode_channel(kind == BC4 ? block : block + 8 * channel, format->is_signed, channel, pixels);
  } else {
    decode_colors(kind == BC1 ? block : block + 8, kind == BC1, pixels);
    if (kind == BC3)
      decode_channel(block, false, 3, pixels);
    for (int i = 0; kind == BC2 && i < 16; i++)
      pixels[i][3] = (uint8_t)(17 * (block[i / 2] >> (4 * (i % 2)) & 15));
  }
}

static int block_bytes(coding kind) {
  return kind == BC1 || kind == BC4 ? 8 : 16;
}

static void decode_blocks(const uint8_t *block, const layout *format, brs_image *image) {
  for (int top = 0; top < image->height; top += 4)
    for (int left = 0; left < image->width; left += 4, block += block_bytes(format->coding)) {
      uint8_t pixels[16][4];
      decode_block(block, format, pixels);
      for (int i = 0; i < 16; i++)
        if (left + i % 4 < image->width && top + i / 4 < image->height)
          memcpy(brs_image_pixel(image, left + i % 4, top + i / 4), pixels[i], 4);
    }
}

static void straighten_alpha(const layout *format, brs_image *image) {
  for (int i = 0; i < image->width * image->height; i++) {
    uint8_t *pixel = image->rgba + 4 * i;
    if (format->opaque)
      pixel[3] = 255;
    for (int c = 0; format->premultiplied && pixel[3] && c < 3; c++)
      pixel[c] = (uint8_t)(pixel[c] >= pixel[3] ? 255 : (pixel[c] * 255 + pixel[3] / 2) / pixel[3]);
  }
}

// Writers fill in the pitch carelessly, so it counts only where it pads rows to four bytes and the file bears it out.
static size_t row_pitch(const uint8_t *file, size_t data_size, const layout *format) {
  size_t tight = (size_t)field(file, AT_WIDTH) * format->pixel_bytes, padded = (tight + 3) / 4 * 4;
  bool declared = (field(file, AT_FLAGS) & HAS_PITCH) && field(file, AT_PITCH) == padded;
  return declared && data_size >= padded * field(file, AT_HEIGHT) ? padded : tight;
}

bool brs_is_dds(const void *bytes, size_t size) {
  return size >= 4 && memcmp(bytes, "DDS ", 4) == 0;
}

brs_image *brs_dds_decode(const brs_context *context, brs_image_table *table, const uint8_t *bytes, size_t size,
                          char *error, size_t error_capacity) {
  if (size < HEADER_SIZE || (has_dx10_header(bytes) && size < DX10_HEADER_SIZE)) {
    snprintf(error, error_capacity, "its DDS header is cut short");
    return NULL;
  }
  layout format;
  char name[NAME_CAPACITY];
  if (!read_format(bytes, &format, name)) {
    snprintf(error, error_capacity, "its DDS format, %s, is not supported; save it as 32-bit, DXT1, DXT5 or BC7", name);
    return NULL;
  }
  unsigned long width = field(bytes, AT_WIDTH), height = field(bytes, AT_HEIGHT);
  if (width < 1 || height < 1 || width > BRS_MAX_IMAGE_SIDE || height > BRS_MAX_IMAGE_SIDE) {
    snprintf(error, error_capacity, "it is %lu by %lu, and the limit is 1 to %d pixels a side", width, height,
             BRS_MAX_IMAGE_SIDE);
    return NULL;
  }
  size_t pitch = row_pitch(bytes, size - format.start, &format);
  size_t blocks = (size_t)((width + 3) / 4) * ((height + 3) / 4);
  size_t needed = format.start + (format.coding == MASKED ? pitch * height : blocks * block_bytes(format.coding));
  if (size < needed) {
    snprintf(error, error_capacity, "it is cut short: %lu bytes of %lu", (unsigned long)size, (unsigned long)needed);
    return NULL;
  }
  brs_image *image = brs_image_create(context, table, (int)width, (int)height);
  if (!image) {
    snprintf(error, error_capacity, "out of memory");
    return NULL;
  }
  if (format.coding == MASKED)
    decode_masked(bytes + format.start, pitch, &format, image);
  else
    decode_blocks(bytes + format.start, &format, image);
  straighten_alpha(&format, image);
  return image;
}
