#include "editor/model/watch.h"

#include <string.h>

#include "system/system.h"

watch watch_create(void) {
  return (watch){.stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void watch_destroy(watch *self) {
  g_hash_table_unref(self->stamps);
}

static void add_one(watch *self, const char *path) {
  if (g_hash_table_contains(self->stamps, path))
    return;
  file_stamp now = system_stamp(path);
  g_hash_table_insert(self->stamps, g_strdup(path), g_memdup2(&now, sizeof now));
}

void watch_add(watch *self, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  add_one(self, path);
  add_one(self, folder);
}

static void restamp(void *path, void *old, void *user) {
  file_stamp now = system_stamp(path);
  ((watch *)user)->stirred |= memcmp(&now, old, sizeof now) != 0;
  *(file_stamp *)old = now;
}

bool watch_poll(watch *self) {
  bool changed = self->stirred;
  self->stirred = false;
  g_hash_table_foreach(self->stamps, restamp, self);
  return changed;
}
