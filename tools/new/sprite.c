#include "new/sprite.h"

#include <stdlib.h>
#include <string.h>

#include "common/path.h"
#include "common/report.h"
#include "new/art.h"

static bool make_copy(ship_sprite *self, const new_def *def, const picture *whole) {
  self->copy = picture_encode_png(whole);
  self->copy_name =
      format_text("%.*s%s.png", path_stem_length(def->sprite), path_name(def->sprite), self->is_keyed ? "-keyed" : "");
  return self->copy.data || report_error(def->logger, "", "out of memory");
}

static bool cut_frame(ship_sprite *self, const new_def *def, const picture *whole) {
  brs_rect r = self->region.width > 0 ? self->region : (brs_rect){0, 0, whole->width, whole->height};
  if (r.x < 0 || r.y < 0 || r.height < 1 || r.width > whole->width - r.x || r.height > whole->height - r.y)
    return report_error(def->logger, def->sprite, "the region does not lie within its %d x %d pixels", whole->width,
                        whole->height);
  bool is_sideways = self->nose == BRS_NOSE_RIGHT || self->nose == BRS_NOSE_LEFT;
  if (!picture_create(&self->frame, is_sideways ? r.height : r.width, is_sideways ? r.width : r.height, def->logger))
    return false;
  for (int y = 0, bottom = r.height - 1; y <= bottom; y++)
    for (int x = 0, right = r.width - 1; x <= right; x++) {
      const int to[4][2] = {{x, y}, {y, right - x}, {right - x, bottom - y}, {bottom - y, x}};
      memcpy(picture_at(&self->frame, to[self->nose][0], to[self->nose][1]), picture_at(whole, r.x + x, r.y + y), 4);
    }
  return true;
}

bool sprite_read(ship_sprite *out, const new_def *def, brs_bytes file) {
  *out = (ship_sprite){.region = def->region, .nose = def->nose, .frame_count = 1};
  picture whole;
  if (!picture_decode(&whole, file, def->sprite, def->logger))
    return false;
  out->is_keyed = !def->as_is && key_out_backdrop(&whole, &out->backdrop);
  brs_rect first;
  if (!def->as_is && def->region.width == 0 && (out->frame_count = find_first_frame(&whole, &first)) > 1)
    out->region = first;
  bool ready =
      cut_frame(out, def, &whole) && (!(out->is_keyed || picture_is_webp(file)) || make_copy(out, def, &whole));
  if (ready && !def->as_is) {
    out->is_card = is_opaque(&whole);
    out->has_paint = has_soft_paint(&out->frame);
    out->is_pixel_art = is_pixel_art(&out->frame);
  }
  picture_free(&whole);
  return ready;
}

void sprite_free(ship_sprite *self) {
  picture_free(&self->frame);
  free((void *)self->copy.data);
  free(self->copy_name);
}

void sprite_write_config(const ship_sprite *self, FILE *out) {
  static const char *const noses[] = {"up", "right", "down", "left"};
  brs_rect r = self->region;
  if (r.width > 0)
    fprintf(out, "; The ship's part of the picture: x, y, width, height.\nregion = %d, %d, %d, %d\n", r.x, r.y, r.width,
            r.height);
  if (self->nose != BRS_NOSE_UP)
    fprintf(out, "; The places below are on the ship turned nose up.\nnose = %s\n", noses[self->nose]);
  if (self->has_paint)
    fprintf(out,
            "; What is less opaque than this is a shadow or a flame, and goes when the ship breaks up.\nsolid = %g\n",
            SOLID_HULL);
}

void sprite_write_wreckage(const ship_sprite *self, FILE *out) {
  if (self->is_pixel_art)
    fputs("filter = nearest\n", out);
}

void sprite_report(const ship_sprite *self, const new_def *def, const char *path) {
  brs_logger logger = def->logger;
  if (self->is_keyed)
    report_warning(logger, def->sprite, "its backdrop, %06x, is keyed out in a copy, %s; --as-is keeps it",
                   (unsigned)self->backdrop, path);
  else if (self->copy.data)
    report_warning(logger, def->sprite, "a hull cannot name a WebP, so the script has a copy, %s", path);
  if (self->is_card)
    report_warning(logger, def->sprite, "it has no transparent surround or flat backdrop, so it dies as a rectangle");
  if (self->frame_count > 1)
    report_warning(logger, def->sprite,
                   "it is a sheet of %d frames, and the script takes the first, %d,%d,%d,%d; --region picks another",
                   self->frame_count, self->region.x, self->region.y, self->region.width, self->region.height);
  if (self->has_paint)
    report_warning(logger, def->sprite, "it has a painted shadow or glow, which `solid` keeps out of the wreckage");
  if (self->is_pixel_art)
    report_warning(logger, def->sprite, "it is pixel art, which `filter = nearest` keeps sharp");
}
