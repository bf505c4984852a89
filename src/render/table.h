// Records on their way to the shaders, as texels of four 32-bit words. shaders/records.glsl reads them.
#pragma once

#include "render/gl.h"

#define BRS_TABLE_WIDTH 2048

typedef union brs_texel {
  float f[4];
  uint32_t u[4];
} brs_texel;

typedef struct brs_table {
  const brs_context *context;
  brs_texel *texels;
  int count, capacity;
  bool is_spoilt; // memory ran out, so records are missing
  GLuint texture;
  int rows; // of the texture
} brs_table;

static inline brs_texel brs_floats(double x, double y, double z, double w) {
  return (brs_texel){.f = {(float)x, (float)y, (float)z, (float)w}};
}

static inline brs_texel brs_pair(brs_vec2 a, brs_vec2 b) {
  return brs_floats(a.x, a.y, b.x, b.y);
}

static inline brs_texel brs_words(int64_t x, int64_t y, int64_t z, int64_t w) {
  return (brs_texel){.u = {(uint32_t)x, (uint32_t)y, (uint32_t)z, (uint32_t)w}};
}

bool brs_table_create(brs_table *table, const brs_context *context, int capacity);

// Leaves only a blank record at texel 0, which a draw of nothing may read.
void brs_table_reset(brs_table *table);

// Returns where the record is.
int brs_table_add(brs_table *table, const brs_texel *record, int count);
#define BRS_TABLE_ADD(table, record) brs_table_add(table, record, BRS_COUNT(record))

// False if it is spoilt, or too large for the driver.
bool brs_table_upload(const brs_gl *gl, brs_table *table, brs_unit unit, size_t *bytes_uploaded);
