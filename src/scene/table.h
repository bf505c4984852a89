// Records on their way to the shaders, in the texels of one texture.
#pragma once

#include "scene/records.h"
#include "scene/upload.h"

typedef struct brs_table {
  const brs_device *device;
  brs_texture texture;
  uint32_t (*texels)[4];
  int blank, count, capacity;
  int peak;        // of the count, since it was last trimmed
  int rows;        // of the texture
  bool has_failed; // memory ran out, so records are missing
} brs_table;

// The first `blank` texels stay zero, for a draw of nothing to read.
bool brs_table_create(brs_table *table, const brs_device *device, brs_texture texture, int blank, int capacity);

void brs_table_reset(brs_table *table);

// Empties it, and gives memory back if it has far more room than it has lately needed, and more than `least`.
void brs_table_trim(brs_table *table, int least);

// Returns the record's first texel.
int brs_table_add(brs_table *table, const void *record, size_t size);

// False if it has failed, or is too large for the device.
bool brs_table_upload(brs_table *table);
