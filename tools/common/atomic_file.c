#include "common/atomic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/path.h"
#include "common/report.h"

#define PERMISSION_BITS 07777

static bool fail(atomic_file *self) {
  report_error(self->logger, self->path, "cannot write it: %s", strerror(errno));
  atomic_abort(self);
  return false;
}

static bool open_temporary(atomic_file *self) {
  for (int attempt = 0;; attempt++) {
    char *name = format_text("%.*s.brisance-%d-%d.tmp", path_folder_length(self->path), self->path, getpid(), attempt);
    self->stream = fopen(name, "wbxe");
    if (self->stream) {
      self->temporary = name;
      return true;
    }
    free(name);
    if (errno != EEXIST)
      return false;
  }
}

bool atomic_open(atomic_file *out, const char *path, brs_logger logger) {
  struct stat old;
  bool is_link = lstat(path, &old) == 0 && S_ISLNK(old.st_mode);
  bool exists = stat(path, &old) == 0;
  bool is_file = exists && S_ISREG(old.st_mode);
  char *resolved = is_link && is_file ? realpath(path, NULL) : NULL;
  *out = (atomic_file){.path = resolved ? resolved : format_text("%s", path), .logger = logger};

  if (exists && !is_file) { // a device or a pipe must not be replaced
    out->stream = fopen(path, "wbe");
    return out->stream || fail(out);
  }
  if ((exists && access(path, W_OK) != 0) || !open_temporary(out))
    return fail(out);
  if (exists)
    fchmod(fileno(out->stream), old.st_mode & PERMISSION_BITS); // fails only where there are no permissions to keep
  return true;
}

bool atomic_flush(atomic_file *self) {
  if (fflush(self->stream) != 0 || ferror(self->stream) || (self->temporary && fsync(fileno(self->stream)) != 0))
    return fail(self);
  return true;
}

bool atomic_commit(atomic_file *self) {
  if (!atomic_flush(self))
    return false;
  FILE *stream = self->stream;
  self->stream = NULL;
  if (fclose(stream) != 0 || (self->temporary && rename(self->temporary, self->path) != 0))
    return fail(self);
  free(self->temporary);
  free(self->path);
  *self = (atomic_file){0};
  return true;
}

void atomic_abort(atomic_file *self) {
  if (self->stream)
    fclose(self->stream);
  if (self->temporary)
    unlink(self->temporary);
  free(self->temporary);
  free(self->path);
  *self = (atomic_file){0};
}

bool atomic_write(const char *path, const void *bytes, size_t size, brs_logger logger) {
  atomic_file file;
  if (!atomic_open(&file, path, logger))
    return false;
  fwrite(bytes, 1, size, file.stream);
  return atomic_commit(&file);
}
