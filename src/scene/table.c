#include "scene/table.h"

#include <string.h>

#define MOST_TEXELS (1 << 26)

static int rows_for(const brs_table *table, int texels) {
  int width = brs_texture_side(table->device);
  return (texels + width - 1) / width;
}

// Whole rows, since those are what is uploaded.
static bool reserve(brs_table *table, int texels) {
  const brs_context *context = table->device->context;
  if (texels > MOST_TEXELS)
    return brs_refuse(context, "there is too much to draw: its records would take over a gigabyte");
  return brs_reserve(context, &table->texels, &table->capacity,
                     rows_for(table, texels) * brs_texture_side(table->device), BRS_TEXEL_SIZE);
}

bool brs_table_create(brs_table *table, const brs_device *device, brs_texture texture, int blank, int capacity) {
  *table = (brs_table){.device = device, .texture = texture, .blank = blank, .count = blank};
  return reserve(table, capacity) && brs_table_upload(table);
}

void brs_table_trim(brs_table *table, int least) {
  brs_table_reset(table);
  if (table->capacity > least && table->capacity / 4 > table->peak) {
    brs_table smaller = {.device = table->device};
    if (reserve(&smaller, table->peak > least ? table->peak : least)) {
      brs_free(table->device->context, table->texels);
      table->texels = smaller.texels;
      table->capacity = smaller.capacity;
      table->rows = 0;
    }
  }
  table->peak = 0;
}

void brs_table_reset(brs_table *table) {
  table->peak = table->count > table->peak ? table->count : table->peak;
  table->count = table->blank;
  table->has_failed = false;
}

int brs_table_add(brs_table *table, const void *record, size_t size) {
  int first = table->count, end = first + BRS_TEXELS(size);
  table->has_failed = table->has_failed || (end > table->capacity && !reserve(table, end));
  if (!table->has_failed) {
    memcpy(table->texels + first, record, size);
    table->count = end;
  }
  return first;
}

bool brs_table_upload(brs_table *table) {
  const brs_device *device = table->device;
  if (table->has_failed)
    return false;
  int rows = rows_for(table, table->count), width = brs_texture_side(device);
  if (rows > device->max_side)
    return brs_refuse(device->context, "there is too much to draw: its records need a texture over %d high",
                      device->max_side);
  if (rows > table->rows) {
    int wanted = rows_for(table, table->capacity);
    table->rows = wanted < device->max_side ? wanted : device->max_side;
    brs_send(device, (brs_upload){table->texture, .area = {0, 0, width, table->rows}});
  }
  brs_send(device, (brs_upload){table->texture, .area = {0, 0, rows > 1 ? width : table->count, rows},
                                .pixels = table->texels});
  return true;
}
