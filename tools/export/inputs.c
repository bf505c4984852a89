#include "export/inputs.h"

#include "common/path.h"

struct inputs {
  GPtrArray *paths;
};

static void note(inputs *self, const char *path) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    g_ptr_array_add(self->paths, g_strdup(path));
}

// A reader that has no files is asked for each one that the library then takes from the disk.
static bool overhear(void *self, const char *path, brs_bytes *contents) {
  (void)contents;
  note(self, path);
  return false;
}

inputs *inputs_list(const stage_def *subjects, int count, const char *background) {
  inputs *self = g_new(inputs, 1);
  self->paths = g_ptr_array_new_with_free_func(g_free);
  brs_assets_def def = brs_default_assets_def();
  def.reader = (brs_file_reader){.open = overhear, .user = self, .overlay = true};
  brs_assets *assets = brs_assets_create(&def);
  for (int i = 0; assets && i < count; i++) {
    stage subject;
    stage_open(&subject, assets, &subjects[i]);
    stage_close(&subject);
  }
  note(self, background);
  if (!assets)
    g_clear_pointer(&self, inputs_free);
  brs_assets_destroy(assets);
  return self;
}

void inputs_free(inputs *self) {
  if (self)
    g_ptr_array_unref(self->paths);
  g_free(self);
}

bool inputs_include(const inputs *self, const char *path) {
  bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
  for (unsigned i = 0; exists && i < self->paths->len; i++)
    if (is_same_file(path, self->paths->pdata[i]))
      return true;
  return false;
}
