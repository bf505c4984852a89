#include "editor/settings.h"

#include <string.h>

typedef enum setting_type { SETTING_NUMBER, SETTING_CHOICE, SETTING_SWITCH } setting_type;

typedef struct setting {
  const char *group, *name;
  size_t offset;
  setting_type type;
  double min, max;
} setting;

#define SETTING(group, name, field, min, max)                                                                          \
  {                                                                                                                    \
    group, name, offsetof(app, field),                                                                                 \
        _Generic(((app *)0)->field, double                                                                             \
                 : SETTING_NUMBER, int                                                                                 \
                 : SETTING_CHOICE, bool                                                                                \
                 : SETTING_SWITCH),                                                                                    \
        min, max                                                                                                       \
  }
#define EXPORT(name, field, min, max) SETTING("export", name, dialogs.export.field, min, max)

static const setting settings[] = {
    SETTING("panels", "library", panes.has_library, 0, 1),
    SETTING("panels", "library_width", panes.library_width, MIN_LIBRARY_WIDTH, MAX_PANE),
    SETTING("panels", "inspector_width", panes.inspector_width, MIN_INSPECTOR_WIDTH, MAX_PANE),
    SETTING("panels", "timeline_height", panes.timeline_height, MIN_TIMELINE_HEIGHT, MAX_PANE),
    EXPORT("format", format, 0, EXPORT_FORMAT_COUNT - 1),
    EXPORT("background", background, 0, 2),
    EXPORT("width", size.x, 2, EXPORT_MAX_SIDE),
    EXPORT("height", size.y, 2, EXPORT_MAX_SIDE),
    EXPORT("columns", cells.x, 1, EXPORT_MAX_CELLS_ACROSS),
    EXPORT("rows", cells.y, 1, EXPORT_MAX_CELLS_ACROSS),
    EXPORT("fps", fps, 1, 240),
    EXPORT("framing", framing, FRAMING_WHOLE, FRAMING_CROP),
    EXPORT("loop", loops, 0, 1),
    EXPORT("fade", fades, 0, 1),
    EXPORT("premultiplied", premultiplied, 0, 1),
    EXPORT("ship", layers[0], 0, 1),
    EXPORT("wreckage", layers[1], 0, 1),
    EXPORT("effects", layers[2], 0, 1),
};

static char *settings_path(void) {
  return g_build_filename(g_get_user_config_dir(), "brisance", "editor.ini", NULL);
}

static char *describe(const app *self) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (const setting *each = settings; each < settings + G_N_ELEMENTS(settings); each++) {
    const void *field = (const char *)self + each->offset;
    g_key_file_set_double(file, each->group, each->name,
                          each->type == SETTING_NUMBER   ? *(const double *)field
                          : each->type == SETTING_CHOICE ? *(const int *)field
                                                         : *(const bool *)field);
  }
  return g_key_file_to_data(file, NULL, NULL);
}

void settings_load(app *self) {
  g_autofree char *path = settings_path();
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
  for (const setting *each = settings; each < settings + G_N_ELEMENTS(settings); each++) {
    g_autoptr(GError) error = NULL;
    double number = g_key_file_get_double(file, each->group, each->name, &error);
    void *field = (char *)self + each->offset;
    if (error || !(number >= each->min && number <= each->max))
      continue;
    if (each->type == SETTING_NUMBER)
      *(double *)field = number;
    else if (each->type == SETTING_CHOICE)
      *(int *)field = (int)number;
    else
      *(bool *)field = number > 0;
  }
  self->settings = describe(self);
}

void settings_save(app *self) {
  g_autofree char *before = self->settings, *path = settings_path(), *folder = g_path_get_dirname(path);
  self->settings = describe(self);
  if (strcmp(before, self->settings) != 0 && g_mkdir_with_parents(folder, 0700) == 0)
    g_file_set_contents(path, self->settings, -1, NULL); // a failure costs only the habit
}
