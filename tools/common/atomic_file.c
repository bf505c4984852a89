#include "common/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/path.h"
#include "common/report.h"
#include "system/system.h"

#define PERMISSION_BITS 07777

static bool fail(atomic_file *self) {
  report_error(self->logger, self->path, "cannot write it: %s", strerror(errno));
  atomic_abort(self);
  return false;
}

static bool open_temporary(atomic_file *self) {
  g_autofree char *name = format_text("%.*s.brisance-XXXXXX.tmp", path_folder_length(self->path), self->path);
  int descriptor = g_mkstemp_full(name, O_WRONLY, 0666);
  if (descriptor < 0)
    return false;
  self->temporary = g_steal_pointer(&name);
  self->stream = fdopen(descriptor, "wb");
  return self->stream != NULL;
}

bool atomic_open(atomic_file *out, const char *path, brs_logger logger) {
  GStatBuf old;
  bool exists = g_stat(path, &old) == 0;
  bool is_file = exists && S_ISREG(old.st_mode);
  char *resolved = is_file && g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? system_real_path(path) : NULL;
  *out = (atomic_file){.path = resolved ? resolved : format_text("%s", path), .logger = logger};

  if (exists && !is_file) { // a device or a pipe must not be replaced
    out->stream = fopen(path, "wb");
    return out->stream || fail(out);
  }
  if ((exists && g_access(path, W_OK) != 0) || !open_temporary(out))
    return fail(out);
  if (exists)
    g_chmod(out->temporary, old.st_mode & PERMISSION_BITS); // fails only where there are no permissions to keep
  return true;
}

bool atomic_flush(atomic_file *self) {
  if (fflush(self->stream) != 0 || ferror(self->stream) || (self->temporary && g_fsync(fileno(self->stream)) != 0))
    return fail(self);
  return true;
}

bool atomic_commit(atomic_file *self) {
  if (!atomic_flush(self))
    return false;
  FILE *stream = self->stream;
  self->stream = NULL;
  if (fclose(stream) != 0 || (self->temporary && g_rename(self->temporary, self->path) != 0))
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
    g_unlink(self->temporary);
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
