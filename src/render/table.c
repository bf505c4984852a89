#include "render/table.h"

#include <string.h>

#define BLANK_TEXELS 32
#define MOST_TEXELS (1 << 26)

static int rows_for(int texels) {
  return (texels + BRS_TABLE_WIDTH - 1) / BRS_TABLE_WIDTH;
}

static bool reserve(brs_table *table, int texels) {
  if (texels > MOST_TEXELS)
    return brs_refuse(table->context, "there is too much to draw: its records would take over a gigabyte");
  return brs_reserve(table->context, &table->texels, &table->capacity, rows_for(texels) * BRS_TABLE_WIDTH,
                     sizeof(brs_texel));
}

bool brs_table_create(brs_table *table, const brs_context *context, int capacity) {
  *table = (brs_table){.context = context, .count = BLANK_TEXELS};
  return reserve(table, capacity);
}

void brs_table_reset(brs_table *table) {
  table->count = BLANK_TEXELS;
  table->is_spoilt = false;
}

int brs_table_add(brs_table *table, const brs_texel *record, int count) {
  int first = table->count;
  table->is_spoilt =
      table->is_spoilt || (first + count + BRS_TABLE_WIDTH > table->capacity && !reserve(table, first + count));
  if (!table->is_spoilt) {
    memcpy(table->texels + first, record, count * sizeof *record);
    table->count += count;
  }
  return first;
}

bool brs_table_upload(const brs_gl *gl, brs_table *table, brs_unit unit, size_t *bytes_uploaded) {
  if (table->is_spoilt)
    return false;
  int rows = rows_for(table->count), width = rows > 1 ? BRS_TABLE_WIDTH : table->count;
  if (!table->texture)
    table->texture = brs_make_texture(gl, unit, GL_NEAREST);
  brs_bind(gl, unit, table->texture);
  if (rows > table->rows) {
    int most = brs_gl_integer(gl, GL_MAX_TEXTURE_SIZE), wanted = rows_for(table->capacity);
    if (rows > most)
      return brs_refuse(table->context, "there is too much to draw: its records need a texture over %d high", most);
    table->rows = wanted < most ? wanted : most;
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, BRS_TABLE_WIDTH, table->rows, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                   NULL);
  }
  gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT, table->texels);
  *bytes_uploaded += (size_t)width * rows * sizeof(brs_texel);
  return true;
}
