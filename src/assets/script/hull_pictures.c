// Reads a hull's pictures: cut from their sheet, turned nose up, and with the ship told from the paint about it.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"

// The host's word counts for a sprite of its own, and wherever it names another way than up.
static void read_nose(brs_hull_build *h) {
  const brs_request *request = h->build->request;
  brs_value value;
  h->nose = request->nose;
  if (h->nose == BRS_NOSE_UP && !request->pictures[BRS_PICTURE_SPRITE] && brs_config_value(h, BRS_CONFIG_NOSE, &value))
    h->nose = (brs_nose)value.choice;
}

// Empty if there is none, or after an error.
static brs_rect read_region(brs_hull_build *h) {
  brs_value value;
  if (h->build->request->pictures[BRS_PICTURE_SPRITE] || !brs_config_value(h, BRS_CONFIG_REGION, &value) ||
      !*value.text)
    return (brs_rect){0};
  char *list = value.text;
  double n[4];
  bool is_sound = true;
  for (int i = 0; i < 4 && is_sound; i++) {
    const char *field = brs_next_field(&list);
    is_sound = field && brs_parse_number(field, &n[i]) && n[i] >= (i < 2 ? 0 : 1) && n[i] <= BRS_MAX_IMAGE_SIDE &&
               n[i] == (int)n[i];
  }
  if (is_sound && !brs_next_field(&list))
    return (brs_rect){(int)n[0], (int)n[1], (int)n[2], (int)n[3]};
  brs_error(&h->build->report, brs_config_place(h, BRS_CONFIG_REGION),
            "region: \"%s\" is not x, y, width and height in whole pixels, as in 0, 0, 64, 48", value.text);
  return (brs_rect){0};
}

static const brs_image *read_picture(brs_hull_build *h, brs_config_key key, brs_texture_use use) {
  brs_value name;
  if (!brs_config_value(h, key, &name) || !*name.text)
    return NULL;
  return brs_use_texture(h->build, &brs_config_layer(h, key)->document, brs_config_place(h, key), name.text, use);
}

// `sheet` is the sprite's whole picture if there is a region, which is then cut from each picture of that size.
static const brs_image *read_frame(brs_hull_build *h, brs_config_key key, const brs_image *sheet, brs_rect region) {
  int picture = (int)key - BRS_CONFIG_SPRITE;
  if (picture < BRS_PICTURE_COUNT && h->build->request->pictures[picture])
    return h->build->request->pictures[picture];
  if (!sheet)
    return read_picture(h, key, (brs_texture_use){.quarter_turns = (int)h->nose, .not_drawn = key == BRS_CONFIG_HULK});
  const brs_image *whole = read_picture(h, key, (brs_texture_use){.not_drawn = true});
  if (!whole)
    return NULL;
  if (whole->width != sheet->width || whole->height != sheet->height)
    region = (brs_rect){0, 0, whole->width, whole->height};
  return brs_use_cut(h->build, whole, region, (int)h->nose, 0);
}

static void strip_paint(brs_hull_build *h) {
  brs_value solid;
  if (!h->sprite || !brs_config_value(h, BRS_CONFIG_SOLID, &solid) || solid.number == 0)
    return;
  h->data->painted = h->sprite;
  h->sprite = brs_use_cut(h->build, h->sprite, (brs_rect){0, 0, h->sprite->width, h->sprite->height}, 0, solid.number);
  if (h->sprite && brs_opaque_bounds(h->sprite).width == 0) {
    brs_error(&h->build->report, brs_config_place(h, BRS_CONFIG_SOLID), "solid: no pixel of the sprite is that opaque");
    h->sprite = NULL;
  }
}

void brs_read_pictures(brs_hull_build *h) {
  read_nose(h);
  brs_rect r = read_region(h);
  const brs_image *sheet =
      r.width > 0 ? read_picture(h, BRS_CONFIG_SPRITE, (brs_texture_use){.not_drawn = true}) : NULL;
  if (sheet && (r.x + r.width > sheet->width || r.y + r.height > sheet->height))
    brs_error(&h->build->report, brs_config_place(h, BRS_CONFIG_REGION),
              "region: it does not lie within the sprite's %d x %d pixels", sheet->width, sheet->height);
  if (r.width > 0 && (!sheet || r.x + r.width > sheet->width || r.y + r.height > sheet->height))
    return;
  h->sprite = read_frame(h, BRS_CONFIG_SPRITE, sheet, r);
  h->data->damage = read_frame(h, BRS_CONFIG_DAMAGE, sheet, r);
  h->data->hulk = read_frame(h, BRS_CONFIG_HULK, sheet, r);
  h->data->normals = read_frame(h, BRS_CONFIG_NORMALS, sheet, r);
  strip_paint(h);
}
