// Cells go on shelves. When the pages are full, all are packed again, tallest first, onto as many pages as that takes.
#include "render/atlas.h"

#include "base/sort.h"

#include <string.h>

#define SIDE 2048 // the most that OpenGL ES 3.0 promises; shaders/atlas.glsl has these too
#define TOP_LEVEL 5
#define GRAIN (1 << TOP_LEVEL) // cells start and end on multiples of this, so that no mipmap mixes two of them

static int padded(int length) {
  return (length + GRAIN - 1) / GRAIN * GRAIN;
}

static int halvings_to_fit(const brs_image *image) {
  int halvings = 0;
  while (image->width > SIDE << halvings || image->height > SIDE << halvings)
    halvings++;
  return halvings;
}

static int halved(int length, int halvings) {
  return (length + (1 << halvings) - 1) >> halvings;
}

static brs_cell shelve(brs_atlas *atlas, const brs_image *image) {
  int halvings = halvings_to_fit(image);
  int width = halved(image->width, halvings), height = halved(image->height, halvings);
  if (atlas->shelf_x + padded(width) > SIDE) {
    atlas->shelf_y += atlas->shelf_height;
    atlas->shelf_x = atlas->shelf_height = 0;
  }
  if (atlas->shelf_y + padded(height) > SIDE) {
    atlas->page++;
    atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
  }
  brs_cell cell = {0, {atlas->shelf_x, atlas->shelf_y, width, height}, atlas->page};
  atlas->shelf_x += padded(width);
  atlas->shelf_height = padded(height) > atlas->shelf_height ? padded(height) : atlas->shelf_height;
  return cell;
}

static bool is_new(const brs_atlas *atlas, const brs_image *image) {
  return image && brs_cell_of(atlas, image)->serial != image->serial;
}

static void shelve_new_images(brs_atlas *atlas, const brs_image_table *images, brs_sort_item *order) {
  int count = 0;
  for (int slot = 0; slot < images->count; slot++)
    if (is_new(atlas, images->slots[slot]))
      order[count++] = (brs_sort_item){BRS_MAX_IMAGE_SIDE - images->slots[slot]->height, slot};
  brs_sort(order, count);
  for (int i = 0; i < count; i++)
    atlas->cells[order[i].index] = shelve(atlas, images->slots[order[i].index]);
}

static bool repack(const brs_gl *gl, brs_atlas *atlas, const brs_image_table *images, brs_sort_item *order,
                   const brs_context *context) {
  for (int slot = 0; slot < atlas->cell_capacity; slot++)
    atlas->cells[slot].serial = 0;
  atlas->page = atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
  shelve_new_images(atlas, images, order);
  if (atlas->page < atlas->pages)
    return true;
  int most = brs_gl_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
  if (atlas->page >= most)
    return brs_refuse(context, "the pictures that are loaded need more than the driver's %d atlas pages", most);
  atlas->pages = atlas->page + 1;
  for (int level = 0; level <= TOP_LEVEL; level++)
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, SIDE >> level, SIDE >> level, atlas->pages, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
  return true;
}

// With premultiplied alpha, so that filtering leaves no dark fringe, and with its last row and column repeated.
static void copy_padded(uint8_t *out, const brs_image *image, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++, out += 4) {
      memcpy(out,
             brs_image_pixel(image, x < image->width ? x : image->width - 1, y < image->height ? y : image->height - 1),
             4);
      for (int channel = 0; channel < 3 && !image->is_data; channel++)
        out[channel] = (uint8_t)((out[channel] * out[3] + 127) / 255);
    }
}

// In place.
static void halve(uint8_t *pixels, int width, int height) {
  uint8_t *out = pixels;
  for (int y = 0; y < height; y += 2) {
    const uint8_t *upper = pixels + (size_t)4 * width * y, *lower = upper + (size_t)4 * width;
    for (int x = 0; x < 4 * width; x += 8)
      for (int i = x; i < x + 4; i++)
        *out++ = (uint8_t)((upper[i] + upper[i + 4] + lower[i] + lower[i + 4] + 2) / 4);
  }
}

static bool upload(const brs_gl *gl, brs_cell *cell, const brs_image *image, const brs_context *context,
                   size_t *bytes_uploaded) {
  int halvings = halvings_to_fit(image);
  int width = padded(cell->place.width) << halvings, height = padded(cell->place.height) << halvings;
  uint8_t *pixels = brs_alloc(context, (size_t)width * height, 4);
  if (!pixels)
    return false;
  copy_padded(pixels, image, width, height);
  for (int level = -halvings; level <= TOP_LEVEL; level++, width /= 2, height /= 2) {
    if (level >= 0) {
      gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, cell->place.x >> level, cell->place.y >> level, cell->page, width,
                        height, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
      *bytes_uploaded += (size_t)4 * width * height;
    }
    if (level < TOP_LEVEL)
      halve(pixels, width, height);
  }
  brs_free(context, pixels);
  cell->serial = image->serial;
  return true;
}

bool brs_atlas_update(const brs_gl *gl, brs_atlas *atlas, const brs_image_table *images, const brs_context *context,
                      size_t *bytes_uploaded) {
  if (!atlas->texture) {
    atlas->texture = brs_make_texture(gl, BRS_UNIT_ATLAS, GL_LINEAR_MIPMAP_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, TOP_LEVEL);
  }
  brs_bind(gl, BRS_UNIT_ATLAS, atlas->texture);
  brs_sort_item *order = brs_alloc(context, 2 * (size_t)images->count, sizeof *order);
  bool is_well = order && brs_reserve(context, &atlas->cells, &atlas->cell_capacity, images->count, sizeof(brs_cell));
  if (is_well) {
    shelve_new_images(atlas, images, order);
    is_well = atlas->page < atlas->pages || repack(gl, atlas, images, order, context);
  }
  brs_free(context, order);
  for (int slot = 0; slot < images->count && is_well; slot++)
    if (is_new(atlas, images->slots[slot]))
      is_well = upload(gl, &atlas->cells[slot], images->slots[slot], context, bytes_uploaded);
  return is_well;
}
