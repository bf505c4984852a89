// The Ship tab: the hull's [config] and [wreckage].
#include <string.h>

#include "editor/model/fields.h"
#include "editor/model/sections.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

static const char *const shown_keys[] = {"name",       "ramp",   "classname",     "width",       "height",
                                         "escapepods", "sprite", "damagetexture", "hulktexture", "normaltexture",
                                         "region",     "nose",   "solid"};

// What the library has worked out for a key that no file gives; or null.
static const char *derived_value(const model *m, const char *key) {
  const preview *shown = &m->preview;
  g_autofree char *written = ini_get(m->hull->text, INI_NAMED("config"), key);
  if (written || !shown->stage.hull)
    return NULL;
  brs_vec2 size = brs_hull_get_info(shown->stage.hull).size;
  double number = strcmp(key, "width") == 0        ? size.x
                  : strcmp(key, "height") == 0     ? size.y
                  : strcmp(key, "escapepods") == 0 ? (double)shown->pod_count
                                                   : NAN;
  return isnan(number) ? NULL : frame_text("%s", format_number(number).text);
}

static void hull_key(app *self, const char *title, const brs_key *key, const char *fallback) {
  const model *m = &self->model;
  ui_push_id(title);
  g_autofree char *written = ini_get(m->hull->text, INI_NAMED(title), key->name);
  g_autofree char *root = model_root_of(m, m->hull);
  g_autofree char *inherited = inherited_value(m->work, root, m->hull->path, m->hull->text, title, key->name);
  key_edit edit = key_row(self, key, written, inherited ? inherited : fallback);
  if (edit.changed)
    ini_set(m->hull->text, INI_NAMED(title), key->name, edit.text);
  ui_pop_id();
}

// The effect whose [breakup] the hull's keys override; null if there is none.
static GString *read_breakup(const model *m, ini_section *place) {
  brs_hull_event played;
  for (int i = 0; m->preview.stage.hull && brs_hull_get_event(m->preview.stage.hull, i, &played); i++) {
    g_autoptr(GString) text = played.is_breakup ? workspace_read(m->work, brs_effect_get_path(played.effect)) : NULL;
    g_autoptr(GArray) sections = text ? sections_read(text) : NULL;
    for (unsigned k = 0; sections && k < sections->len; k++)
      if (g_array_index(sections, section, k).kind == BRS_SECTION_BREAKUP) {
        *place = INI_AT(g_array_index(sections, section, k).index);
        return g_steal_pointer(&text);
      }
  }
  return NULL;
}

void breakup_key(app *self, const char *name) {
  ini_section place = {0};
  g_autoptr(GString) breakup = read_breakup(&self->model, &place);
  g_autofree char *effects_own = breakup ? ini_get(breakup, place, name) : NULL;
  hull_key(self, "wreckage", brs_key_find(BRS_SECTION_BREAKUP, name), effects_own);
}

void wreckage_key(app *self, const char *name, const char *fallback) {
  hull_key(self, "wreckage", brs_key_find(BRS_SECTION_WRECKAGE, name), fallback);
}

static void wreckage_keys(app *self, brs_section table) {
  ini_section place = {0};
  g_autoptr(GString) breakup = table == BRS_SECTION_BREAKUP ? read_breakup(&self->model, &place) : NULL;
  const char *group = NULL;
  bool open = false;
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(table, i)); i++) {
    const char *title = *key->group ? key->group : "Wreckage";
    if (g_strcmp0(group, title) != 0)
      open = folding_heading(self->folded, group = title);
    g_autofree char *effects_own = breakup ? ini_get(breakup, place, key->name) : NULL;
    if (open)
      hull_key(self, "wreckage", key, effects_own);
  }
}

void inspect_ship(app *self) {
  ui_text(FONT_TITLE, COLOR_TEXT, "Ship");
  for (size_t i = 0; i < G_N_ELEMENTS(shown_keys); i++)
    hull_key(self, "config", brs_config_key_find(shown_keys[i]), derived_value(&self->model, shown_keys[i]));
  wreckage_keys(self, BRS_SECTION_BREAKUP);
  wreckage_keys(self, BRS_SECTION_WRECKAGE);
}
