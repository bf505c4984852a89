// Cells go on shelves. When the pages are full, all are packed again, tallest first, onto as many pages as that takes.
// That also takes back the cells of pictures that have been freed, and is done early if most have.
#include "scene/atlas.h"

#include "base/sort.h"
#include "scene/mipmaps.h"

#include <string.h>

static int halvings_to_fit(const brs_atlas *atlas, const brs_image *image) {
  int halvings = 0;
  while (image->width > atlas->side << halvings || image->height > atlas->side << halvings)
    halvings++;
  return halvings;
}

static int halved(int length, int halvings) {
  return (length + (1 << halvings) - 1) >> halvings;
}

static brs_cell shelve(brs_atlas *atlas, const brs_image *image) {
  int halvings = halvings_to_fit(atlas, image);
  int width = halved(image->width, halvings), height = halved(image->height, halvings);
  if (atlas->shelf_x + brs_padded(width) > atlas->side) {
    atlas->shelf_y += atlas->shelf_height;
    atlas->shelf_x = atlas->shelf_height = 0;
  }
  if (atlas->shelf_y + brs_padded(height) > atlas->side) {
    atlas->page++;
    atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
  }
  brs_cell cell = {0, {atlas->shelf_x, atlas->shelf_y, width, height}, atlas->page};
  atlas->shelf_x += brs_padded(width);
  atlas->shelf_height = brs_padded(height) > atlas->shelf_height ? brs_padded(height) : atlas->shelf_height;
  return cell;
}

static bool is_new(const brs_atlas *atlas, const brs_image *image) {
  return image && !image->book && brs_cell_of(atlas, image)->serial != image->serial;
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

static bool is_mostly_freed(const brs_atlas *atlas, const brs_image_table *images) {
  const double least_use = 0.2;
  double area = 0;
  for (int slot = 0; slot < images->count; slot++)
    if (images->slots[slot] && !images->slots[slot]->book)
      area += (double)brs_padded(atlas->cells[slot].place.width) * brs_padded(atlas->cells[slot].place.height);
  return area < least_use * (atlas->pages - 1) * atlas->side * atlas->side;
}

static bool repack(brs_atlas *atlas, const brs_device *device, const brs_image_table *images, brs_sort_item *order) {
  for (int slot = 0; slot < atlas->cell_capacity; slot++)
    atlas->cells[slot].serial = 0;
  atlas->page = atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
  shelve_new_images(atlas, images, order);
  if (atlas->page + 1 == atlas->pages)
    return true;
  if (atlas->page >= device->max_pages)
    return brs_refuse(device->context, "the pictures that are loaded need more than the driver's %d atlas pages",
                      device->max_pages);
  atlas->pages = atlas->page + 1;
  for (int level = 0; level <= BRS_ATLAS_TOP_LEVEL; level++)
    brs_send(device,
             (brs_upload){
                 BRS_TEXTURE_ATLAS, level, {0, 0, atlas->side >> level, atlas->side >> level}, .pages = atlas->pages});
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

static bool upload(brs_atlas *atlas, const brs_device *device, const brs_image *image) {
  brs_cell *cell = &atlas->cells[image->slot];
  int halvings = halvings_to_fit(atlas, image);
  int width = brs_padded(cell->place.width) << halvings, height = brs_padded(cell->place.height) << halvings;
  uint8_t *pixels = brs_alloc(device->context, (size_t)width * height, 4);
  if (!pixels)
    return false;
  copy_padded(pixels, image, width, height);
  brs_rect area = {cell->place.x << halvings, cell->place.y << halvings, width, height};
  brs_upload_mipmaps(device, BRS_TEXTURE_ATLAS, area, cell->page, pixels, halvings, BRS_ATLAS_TOP_LEVEL);
  brs_free(device->context, pixels);
  cell->serial = image->serial;
  return true;
}

bool brs_atlas_update(brs_atlas *atlas, const brs_device *device, const brs_image_table *images) {
  const brs_context *context = device->context;
  atlas->side = brs_texture_side(device);
  brs_sort_item *order = brs_alloc(context, 2 * (size_t)images->count, sizeof *order);
  bool is_well = order && brs_reserve(context, &atlas->cells, &atlas->cell_capacity, images->count, sizeof(brs_cell));
  if (is_well) {
    shelve_new_images(atlas, images, order);
    is_well = (atlas->page < atlas->pages && !is_mostly_freed(atlas, images)) || repack(atlas, device, images, order);
  }
  brs_free(context, order);
  for (int slot = 0; slot < images->count && is_well; slot++)
    if (is_new(atlas, images->slots[slot]))
      is_well = upload(atlas, device, images->slots[slot]);
  return is_well;
}
