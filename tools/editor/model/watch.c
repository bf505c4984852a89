#include "editor/model/watch.h"

#include <string.h>
#include <sys/stat.h>

typedef struct stamp {
  gint64 inode, size, seconds, nanoseconds;
} stamp;

// The time of the last change of status, since a copy may keep its source's time of writing.
static stamp stamp_of(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return (stamp){0};
  return (stamp){(gint64)status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

watch watch_create(void) {
  return (watch){.stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void watch_destroy(watch *self) {
  g_hash_table_unref(self->stamps);
}

static void add_one(watch *self, const char *path) {
  if (g_hash_table_contains(self->stamps, path))
    return;
  stamp now = stamp_of(path);
  g_hash_table_insert(self->stamps, g_strdup(path), g_memdup2(&now, sizeof now));
}

void watch_add(watch *self, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  add_one(self, path);
  add_one(self, folder);
}

static void restamp(void *path, void *old, void *user) {
  stamp now = stamp_of(path);
  ((watch *)user)->stirred |= memcmp(&now, old, sizeof now) != 0;
  *(stamp *)old = now;
}

bool watch_poll(watch *self) {
  bool changed = self->stirred;
  self->stirred = false;
  g_hash_table_foreach(self->stamps, restamp, self);
  return changed;
}
