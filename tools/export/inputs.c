#include "export/inputs.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct input {
  struct input *next;
  dev_t device;
  ino_t inode;
} input;

struct inputs {
  input *first;
  bool incomplete;
};

static void note(inputs *self, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return;
  input *added = malloc(sizeof *added);
  self->incomplete |= !added;
  if (added) {
    *added = (input){self->first, status.st_dev, status.st_ino};
    self->first = added;
  }
}

// A reader that has no files is asked for each one that the library then takes from the disk.
static bool overhear(void *self, const char *path, brs_bytes *contents) {
  (void)contents;
  note(self, path);
  return false;
}

inputs *inputs_list(const stage_def *subjects, int count, const char *background) {
  inputs *self = calloc(1, sizeof *self);
  brs_assets_def def = brs_default_assets_def();
  def.reader = (brs_file_reader){.open = overhear, .user = self, .overlay = true};
  brs_assets *assets = self ? brs_assets_create(&def) : NULL;
  for (int i = 0; assets && i < count; i++) {
    stage subject;
    stage_open(&subject, assets, &subjects[i]);
    stage_close(&subject);
  }
  if (assets)
    note(self, background);
  if (!assets || self->incomplete) {
    inputs_free(self);
    self = NULL;
  }
  brs_assets_destroy(assets);
  return self;
}

void inputs_free(inputs *self) {
  while (self && self->first) {
    input *next = self->first->next;
    free(self->first);
    self->first = next;
  }
  free(self);
}

bool inputs_include(const inputs *self, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return false;
  for (const input *each = self->first; each; each = each->next)
    if (each->device == status.st_dev && each->inode == status.st_ino)
      return true;
  return false;
}
