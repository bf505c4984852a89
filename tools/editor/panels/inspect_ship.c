// The Ship tab: the hull's [config] and [wreckage].
#include <string.h>

#include "editor/model/fields.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

// The library's table has only the keys of effects.
static const brs_key config_keys[] = {
    {"name", BRS_KEY_TEXT, "", 0, 0, "", "", "", "The ship's title."},
    {"classname", BRS_KEY_CHOICE, "cruiser", 0, 0, "fighter frigate cruiser", "", "", "A fighter has no pods."},
    {"width", BRS_KEY_NUMBER, "1", 0.001, 1e6, "", "units", "", "Of the sprite as drawn. Effects scale with it."},
    {"height", BRS_KEY_NUMBER, "1", 0.001, 1e6, "", "units", "", "Of the sprite as drawn. Effects scale with it."},
    {"escapepods", BRS_KEY_INTEGER, "0", 0, 50000, "", "", "", "How many launch. Without this, each event sends one."},
    {"sprite", BRS_KEY_TEXTURE, "", 0, 0, "", "", "", "The ship's picture, nose up."},
    {"damagetexture", BRS_KEY_TEXTURE, "", 0, 0, "", "", "", "The damaged ship, of which each target shows a patch."},
    {"hulktexture", BRS_KEY_TEXTURE, "", 0, 0, "", "", "", "The wreck. Without this, one is made from the sprite."},
};

// What the library has worked out for a key that no file gives; or null.
static const char *derived_value(const preview *shown, const char *key) {
  if (!shown->stage.hull)
    return NULL;
  brs_vec2 size = brs_hull_get_info(shown->stage.hull).size;
  double number = strcmp(key, "width") == 0        ? size.x
                  : strcmp(key, "height") == 0     ? size.y
                  : strcmp(key, "escapepods") == 0 ? (double)shown->pod_count
                                                   : NAN;
  return isnan(number) ? NULL : frame_text("%s", format_number(number).text);
}

static void hull_key(app *self, const char *section, const brs_key *key) {
  const desk *d = &self->desk;
  g_autofree char *written = ini_get(d->hull->text, INI_NAMED(section), key->name);
  g_autofree char *inherited = inherited_value(d->work, d->hull->path, d->hull->text, section, key->name);
  key_edit edit = key_row(self, key, written,
                          inherited ? inherited
                          : written ? NULL
                                    : derived_value(&d->preview, key->name));
  if (edit.changed)
    ini_set(d->hull->text, INI_NAMED(section), key->name, edit.text);
}

static void wreckage_keys(app *self, brs_section table) {
  const char *group = NULL;
  bool open = false;
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(table, i)); i++) {
    const char *title = *key->group ? key->group : "Wreckage";
    if (g_strcmp0(group, title) != 0)
      open = folding_heading(self->folded, group = title);
    if (open)
      hull_key(self, "wreckage", key);
  }
}

void inspect_ship(app *self) {
  ui_text(FONT_TITLE, COLOR_TEXT, "Ship");
  for (size_t i = 0; i < G_N_ELEMENTS(config_keys); i++)
    hull_key(self, "config", &config_keys[i]);
  wreckage_keys(self, BRS_SECTION_BREAKUP);
  wreckage_keys(self, BRS_SECTION_WRECKAGE);
}
