// Decodes picture files with a private copy of stb_image.
#include "assets/art/dds.h"

#include <stdio.h>
#include <string.h>

// The largest picture, at 16 bits a channel, with room for PNG's filter bytes. It stops a small file from inflating
// without end.
#define MAX_BLOCK_BYTES ((size_t)BRS_MAX_IMAGE_SIDE * (BRS_MAX_IMAGE_SIDE + 1) * 8)

// Each scan of a progressive JPEG costs a pass over the whole picture, however short it is. Real files have about 10.
#define MAX_JPEG_SCANS 100

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
enum { PNG_CHUNK_NAME = 4, PNG_CHUNK_HEADER = 8, PNG_CHUNK_FRAME = 12 }; // the frame is the header and a checksum

#define TGA_SIGNATURE "TRUEVISION-XFILE."
enum { TGA_MAP_KIND = 1, TGA_DESCRIPTOR = 17, TGA_ALPHA_BITS = 15, TGA_FOOTER = 26 };
enum { TGA_ALPHA_KIND = 494, TGA_USEFUL_ALPHA = 3 }; // in the extension area

typedef struct decoding {
  const brs_context *context;
  const uint8_t *next, *end;
  const uint8_t *empty_chunk; // see find_empty_chunk
  const char *read_ahead;     // the buffer that stb_image tops up, whether or not it needs that much
  bool out_of_memory, cut_short;
} decoding;

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

// stb_image passes nothing to its allocator. This is set only while a call to it lasts.
static _Thread_local decoding *current;

// Zeroed, because stb_image 2.27 would otherwise show stale memory for a bad palette index.
static void *decoder_alloc(size_t size) {
  if (size > MAX_BLOCK_BYTES)
    return NULL;
  void *memory = brs_alloc(current->context, size, 1);
  current->out_of_memory |= !memory;
  return memory;
}

static void decoder_free(void *memory) {
  brs_free(current->context, memory);
}

static void *decoder_realloc(void *old, size_t old_size, size_t size) {
  void *memory = decoder_alloc(size);
  if (memory && old) {
    memcpy(memory, old, old_size < size ? old_size : size);
    decoder_free(old);
  }
  return memory;
}

#define STBI_MALLOC decoder_alloc
#define STBI_FREE decoder_free
#define STBI_REALLOC_SIZED decoder_realloc
#define STBI_MAX_DIMENSIONS BRS_MAX_IMAGE_SIDE
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG // the terse messages include one that is kept in a shared buffer
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

// PNG allows empty IDAT chunks, but on one that comes before any data stb_image 2.27 copies to a null pointer. This
// finds the next such chunk from `chunk` on, so that it can be given a name that stb_image passes over.
static const uint8_t *find_empty_chunk(const uint8_t *chunk, const uint8_t *end) {
  while (end - chunk >= PNG_CHUNK_HEADER) {
    uint32_t length = (uint32_t)chunk[0] << 24 | (uint32_t)chunk[1] << 16 | (uint32_t)chunk[2] << 8 | chunk[3];
    if (memcmp(chunk + PNG_CHUNK_NAME, "IDAT", 4) == 0)
      return length == 0 ? chunk : NULL;
    if ((uint64_t)length + PNG_CHUNK_FRAME > (uint64_t)(end - chunk))
      break;
    chunk += length + PNG_CHUNK_FRAME;
  }
  return NULL;
}

static void rename_empty_chunks(decoding *state, char *into, int count) {
  for (const uint8_t *chunk; (chunk = state->empty_chunk) && chunk + PNG_CHUNK_NAME < state->next + count;) {
    if (chunk + PNG_CHUNK_NAME >= state->next)
      into[chunk + PNG_CHUNK_NAME - state->next] = 'i';
    state->empty_chunk =
        state->end - chunk > PNG_CHUNK_FRAME ? find_empty_chunk(chunk + PNG_CHUNK_FRAME, state->end) : NULL;
  }
}

// Given memory, stb_image reads zeros beyond its end. Through these, a file that was cut short shows as such.
static int read_bytes(void *user, char *into, int wanted) {
  decoding *state = user;
  int count = state->end - state->next < wanted ? (int)(state->end - state->next) : wanted;
  state->read_ahead = state->read_ahead ? state->read_ahead : into;
  state->cut_short |= count < wanted && (count == 0 || into != state->read_ahead);
  if (count > 0) {
    memcpy(into, state->next, (size_t)count);
    rename_empty_chunks(state, into, count);
    state->next += count;
  }
  return count;
}

static void skip_bytes(void *user, int count) {
  decoding *state = user;
  state->next = state->end - state->next < count ? state->end : state->next + count;
}

static int is_at_end(void *user) {
  const decoding *state = user;
  return state->next == state->end;
}

static int count_jpeg_scans(const uint8_t *bytes, size_t size) {
  int scans = 0;
  for (size_t i = 1; i < size && bytes[0] == 0xff && scans <= MAX_JPEG_SCANS; i++)
    scans += bytes[i - 1] == 0xff && bytes[i] == 0xda;
  return scans;
}

// Of a file that has been decoded. The other formats have a letter or a marker in their second byte.
static bool is_tga_without_alpha(const uint8_t *bytes, size_t size) {
  if (size <= TGA_DESCRIPTOR || bytes[TGA_MAP_KIND] > 1)
    return false;
  if ((bytes[TGA_DESCRIPTOR] & TGA_ALPHA_BITS) == 0)
    return true;
  if (size < TGA_FOOTER + TGA_ALPHA_KIND ||
      memcmp(bytes + size - sizeof TGA_SIGNATURE, TGA_SIGNATURE, sizeof TGA_SIGNATURE) != 0)
    return false;
  const uint8_t *at = bytes + size - TGA_FOOTER;
  uint32_t extension = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
  return extension > 0 && extension < size - TGA_ALPHA_KIND && bytes[extension + TGA_ALPHA_KIND] < TGA_USEFUL_ALPHA;
}

// Many writers declare no alpha and store a real one, so only one that is all zeros is taken for padding.
static void fill_blank_alpha(brs_image *image) {
  if (brs_opaque_bounds(image).width == 0)
    for (int i = 0; i < image->width * image->height; i++)
      image->rgba[4 * i + 3] = 255;
}

static void explain(const decoding *state, const char *reason, char *error, size_t capacity) {
  if (state->out_of_memory)
    snprintf(error, capacity, "out of memory");
  else if (strstr(reason, "large"))
    snprintf(error, capacity, "it is larger than the limit of %d pixels a side", BRS_MAX_IMAGE_SIDE);
  else if (strstr(reason, "any known type"))
    snprintf(error, capacity, "it is not a PNG, JPEG, TGA, BMP or DDS picture");
  else if (state->cut_short)
    snprintf(error, capacity, "it is cut short");
  else
    snprintf(error, capacity, "it is damaged, or of a kind that cannot be read (%s)", reason);
}

brs_image *brs_image_decode(const brs_context *context, brs_image_table *table, const void *bytes, size_t size,
                            char *error, size_t error_capacity) {
  if (brs_is_dds(bytes, size))
    return brs_dds_decode(context, table, bytes, size, error, error_capacity);
  if (count_jpeg_scans(bytes, size) > MAX_JPEG_SCANS) {
    snprintf(error, error_capacity, "it has more than the limit of %d JPEG scans", MAX_JPEG_SCANS);
    return NULL;
  }

  decoding state = {.context = context, .next = bytes, .end = (const uint8_t *)bytes + size};
  if (size > strlen(PNG_SIGNATURE) && memcmp(bytes, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) == 0)
    state.empty_chunk = find_empty_chunk(state.next + strlen(PNG_SIGNATURE), state.end);
  current = &state;
  int width = 0, height = 0, channels;
  const stbi_io_callbacks reader = {read_bytes, skip_bytes, is_at_end};
  uint8_t *rgba = stbi_load_from_callbacks(&reader, &state, &width, &height, &channels, 4);
  brs_image *image = NULL;
  if (rgba && width > 0 && height > 0 && !state.cut_short && !state.out_of_memory) {
    image = brs_image_cut(context, table, rgba, width, (brs_rect){0, 0, width, height}, 0);
    state.out_of_memory = !image;
  }
  if (image && is_tga_without_alpha(bytes, size))
    fill_blank_alpha(image);
  if (!image)
    explain(&state, rgba || !stbi_failure_reason() ? "no pixels" : stbi_failure_reason(), error, error_capacity);
  stbi_image_free(rgba);
  current = NULL;
  return image;
}
