#include "import/import.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/report.h"

#define MAX_STEM_BYTES 200

// For fire.ini, the first of fire.png, fire-2.png and so on that is free, or is this picture already.
static void place_texture(imported *self, const char *output) {
  int folder = path_folder_length(output), stem = path_stem_length(output);
  for (int number = 1;; number++) {
    char suffix[16] = "";
    if (number > 1)
      snprintf(suffix, sizeof suffix, "-%d", number);
    char *path = format_text("%.*s%s%s", folder + (stem < MAX_STEM_BYTES ? stem : MAX_STEM_BYTES), output, suffix,
                             self->texture.extension);
    make_plain(path + folder);
    bool taken = is_taken(path);
    self->texture_saved = taken && file_holds(path, self->texture.bytes, self->texture.size);
    if ((!taken || self->texture_saved) && strcmp(path, output) != 0) {
      self->texture_path = path;
      return;
    }
    free(path);
  }
}

// The effect names only one file.
static bool serve_texture(void *user, const char *path, brs_bytes *contents) {
  const imported *self = user;
  *contents = (brs_bytes){self->texture.bytes, self->texture.size};
  return self->texture_path && strcmp(path_name(path), path_name(self->texture_path)) == 0;
}

// The user has neither new file yet, so what the library finds wrong is said of the originals.
static void blame_originals(void *user, const brs_diagnostic *diagnostic) {
  const imported *self = user;
  char *quoted = format_text("\"%s\"", self->texture_path ? path_name(self->texture_path) : "");
  const char *text = diagnostic->text, *name = self->texture_path ? strstr(text, quoted) : NULL;
  if (name)
    report_error(self->def->logger, self->def->path, "cannot read %s%s", self->texture.origin, name + strlen(quoted));
  else if (diagnostic->severity == BRS_ERROR)
    report_error(self->def->logger, self->def->path, "%s", text);
  else
    report_warning(self->def->logger, self->def->path, "%s", text);
  free(quoted);
}

static bool load(imported *self) {
  brs_assets_def assets = brs_default_assets_def();
  assets.logger = (brs_logger){blame_originals, self};
  assets.reader = (brs_file_reader){.open = serve_texture, .user = self};
  self->assets = brs_assets_create(&assets);
  brs_effect_def effect = brs_default_effect_def();
  effect.path = "imported.ini";
  effect.text = self->text;
  self->effect = self->assets ? brs_effect_create(self->assets, &effect) : NULL;
  return self->effect != NULL;
}

bool import_convert(imported *out, const import_def *def, brs_bytes xml, const char *output) {
  *out = (imported){.def = def};
  design source;
  if (design_read(&source, xml, def->path, def->logger) && design_find_texture(&source, def->texture, &out->texture)) {
    if (def->y_axis != IMPORT_Y_AUTO)
      source.y_up = def->y_axis == IMPORT_Y_UP;
    if (out->texture.bytes)
      place_texture(out, output);
    out->text = design_write_effect(&source, out->texture_path ? path_name(out->texture_path) : NULL);
  }
  design_free(&source);
  return out->text && load(out);
}

void imported_free(imported *self) {
  brs_assets_destroy(self->assets);
  free(self->text);
  free(self->texture.bytes);
  free(self->texture.origin);
  free(self->texture_path);
  *self = (imported){0};
}

// The effect takes its name last, so it is never there without its texture.
static bool save(const imported *self, const char *output) {
  brs_logger logger = self->def->logger;
  atomic_file effect;
  if (!atomic_open(&effect, output, logger))
    return false;
  fputs(self->text, effect.stream);
  bool needs_texture = self->texture_path && !self->texture_saved;
  if (!atomic_flush(&effect) ||
      (needs_texture && !atomic_write(self->texture_path, self->texture.bytes, self->texture.size, logger))) {
    atomic_abort(&effect);
    return false;
  }
  bool saved = atomic_commit(&effect);
  if (!saved && needs_texture)
    g_unlink(self->texture_path);
  return saved;
}

// An earlier import may have been edited since.
static bool may_save(const imported *self, const char *output) {
  GStatBuf status;
  bool holds_work = g_stat(output, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
  return !holds_work || self->def->overwrite || file_holds(output, self->text, strlen(self->text)) ||
         report_error(self->def->logger, output, "it exists already; give another name, or --force to replace it");
}

bool import_file(const import_def *def, const char *output) {
  if (is_same_file(def->path, output))
    return report_error(def->logger, output, "the effect would replace the file that it is made from");
  size_t size;
  char *xml = read_small_file(def->path, &size, def->logger);
  if (!xml)
    return false;
  imported result;
  bool ok = import_convert(&result, def, (brs_bytes){xml, size}, output) && may_save(&result, output) &&
            save(&result, output);
  imported_free(&result);
  free(xml);
  return ok;
}
