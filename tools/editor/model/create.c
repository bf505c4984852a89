#include "editor/model/create.h"

#include <glib/gstdio.h>
#include <string.h>

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/picture.h"
#include "common/report.h"
#include "editor/model/disk.h"
#include "editor/model/events.h"
#include "editor/model/sections.h"
#include "import/import.h"

char *create_effect_path(const model *self, const char *name) {
  g_autofree char *stem = g_strstrip(g_strdup(name));
  if (path_has_extension(stem, ".ini"))
    stem[strlen(stem) - strlen(".ini")] = '\0';
  g_autofree char *shared = path_join(self->root ? self->root : self->folder, "effects");
  const char *folder = g_file_test(shared, G_FILE_TEST_IS_DIR) ? shared : self->folder;
  return *stem && !strpbrk(stem, "./\\:,;#\"()") ? numbered_path(folder, stem, 1, ".ini") : NULL;
}

bool create_effect(model *self, const char *path, const char *template_path) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return report_error(self->logger, path, "it exists already");
  g_autoptr(GString) text =
      template_path ? workspace_read_portable(self->work, template_path) : g_string_new("[effect]\n");
  if (!text)
    return report_error(self->logger, template_path, "cannot read it");
  g_autofree char *from = g_path_get_dirname(template_path ? template_path : path), *to = g_path_get_dirname(path);
  sections_move_paths(text, from, to);
  if (!template_path)
    section_add(text, BRS_SECTION_EMITTER);
  if (!atomic_write(path, text->str, text->len, self->logger))
    return false;
  model_browse(self, self->folder);
  if (!model_open(self, path))
    return false;
  g_autoptr(GArray) sections = sections_read(self->effect->text);
  id_set_only(self->selected[MODE_EFFECT], sections->len ? g_array_index(sections, section, 0).id : NULL);
  return true;
}

// A name that is taken serves only if its file says the same, so a second opening makes no second copy.
bool create_by_import(model *self, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path),
                  *stem = g_strndup(path_name(path), (size_t)path_stem_length(path));
  for (int number = 1;; number++) {
    g_autofree char *output = numbered_path(folder, stem, number, ".ini");
    bool is_free = !g_file_test(output, G_FILE_TEST_EXISTS);
    if (import_file(&(import_def){.path = path, .logger = is_free ? self->logger : (brs_logger){0}}, output))
      return model_open(self, output);
    if (is_free)
      return false;
  }
}

// ---- Restyling

static GString *write_death(const model *self, new_style style, uint32_t seed) {
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp("brisance-XXXXXX", &error);
  if (!folder) {
    report_error(self->logger, "", "%s", error->message);
    return NULL;
  }
  g_autofree char *sprite = path_join(folder, "ship.png"), *script = path_join(folder, "ship.ini");
  brs_pixels pixels = brs_hull_get_pixels(self->preview.stage.hull, BRS_PICTURE_SPRITE);
  new_def def = {
      .sprite = sprite, .output = script, .style = style, .seed = seed, .as_is = true, .logger = self->logger};
  bool written =
      picture_save_png(&(picture){(uint8_t *)pixels.rgba, pixels.width, pixels.height}, sprite, self->logger) &&
      new_hull_write(&def);
  GString *text = written ? text_read_file(script, MAX_SCRIPT_BYTES, NULL) : NULL;
  g_autoptr(GPtrArray) names = folder_list(folder);
  for (unsigned i = 0; i < names->len; i++) {
    g_autofree char *path = path_join(folder, names->pdata[i]);
    g_remove(path);
  }
  g_rmdir(folder);
  return text;
}

bool create_death(model *self, new_style style, uint32_t seed) {
  g_autoptr(GString) death = write_death(self, style, seed);
  if (!death)
    return false;
  list events = model_read_list(self, EVENTS_SECTION);
  for (int i = 0; i < list_count(&events); i++)
    list_at(&events, i)->removed = true;
  events_paste(&events, self->selected[MODE_EVENTS], death->str);
  list_write(&events);
  id_set_only(self->selected[MODE_EVENTS], NULL);
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(BRS_SECTION_BREAKUP, i)); i++) {
    g_autofree char *value = ini_get(death, INI_NAMED("wreckage"), key->name);
    ini_set(self->hull->text, INI_NAMED("wreckage"), key->name, value);
  }
  return true;
}
