// The files: reading the picture, putting it where the script may reach it, and writing the script.
#include "new/new.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/report.h"
#include "new/script.h"
#include "new/sprite.h"
#include "system/system.h"

#define MAX_PICTURE_BYTES (256 << 20)
#define UNSAFE_IN_SCRIPT "\"'\\;:" // with control characters, and a space at the start

// The caller frees the data, which is null after a failure; errno then says why.
static brs_bytes read_file(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return (brs_bytes){0};
  errno = S_ISDIR(status.st_mode) ? EISDIR : S_ISREG(status.st_mode) ? EFBIG : EINVAL;
  FILE *file = S_ISREG(status.st_mode) && status.st_size <= MAX_PICTURE_BYTES ? fopen(path, "rb") : NULL;
  if (!file)
    return (brs_bytes){0};
  void *data = malloc((size_t)status.st_size + 1);
  size_t size = data ? fread(data, 1, (size_t)status.st_size, file) : 0;
  fclose(file);
  return (brs_bytes){data, size};
}

// ---- Where the picture lies

// Absolute, with links resolved and a slash at the end. Null if there is no such folder.
static char *real_folder(const char *path, int length) {
  char *typed = format_text("%.*s%s", length, path, length > 0 ? "/." : "."), *real = system_real_path(typed);
  char *folder = real ? format_text("%s%s", real, *path_name(real) ? "/" : "") : NULL;
  free(typed);
  free(real);
  return folder;
}

static bool is_within(const char *folder, const char *root) {
  return folder && root && strncmp(folder, root, strlen(root)) == 0;
}

static char *relative_path(const char *from_folder, const char *folder, const char *name) {
  size_t shared = 0;
  for (size_t i = 0; from_folder[i] && from_folder[i] == folder[i]; i++)
    shared = folder[i] == '/' ? i + 1 : shared;
  char *path = format_text("%s%s", folder + shared, name);
  for (const char *slash = from_folder + shared; (slash = strchr(slash, '/')); slash++) {
    char *longer = format_text("../%s", path);
    free(path);
    path = longer;
  }
  return path;
}

static bool is_safe_at(const char *text, const char *at) {
  bool at_edge = at == text || at[-1] == '/' || !at[1];
  return (unsigned char)*at >= ' ' && !strchr(UNSAFE_IN_SCRIPT, *at) && !(*at == ' ' && at_edge);
}

// Null unless the script can name the picture where it is.
static char *refer_in_place(const new_def *def, const char *home, const char *root) {
  char *folder = real_folder(def->sprite, path_folder_length(def->sprite));
  bool reachable = is_within(folder, root) && !g_file_test(def->sprite, G_FILE_TEST_IS_SYMLINK);
  char *path = reachable ? relative_path(home, folder, path_name(def->sprite)) : NULL;
  free(folder);
  for (const char *at = path; at && *at; at++)
    if (!is_safe_at(path, at)) {
      free(path);
      return NULL;
    }
  return path;
}

// Takes the first of ship.png, ship-2.png and so on that is free or holds this picture already. Returns its name.
static char *copy_beside(const new_def *def, const char *home, const char *wanted, brs_bytes image) {
  char *safe = format_text("%s", wanted), *name = NULL;
  for (char *at = safe; *at; at++)
    *at = is_safe_at(safe, at) ? *at : '_';
  bool placed = false, is_free = false;
  for (int number = 1; !placed && !is_free; number++) {
    free(name);
    name = number == 1 ? format_text("%s", safe)
                       : format_text("%.*s-%d%s", path_stem_length(safe), safe, number, path_extension(safe));
    char *path = format_text("%s%s", home, name);
    is_free = !is_taken(path);
    placed = is_free ? atomic_write(path, image.data, image.size, def->logger)
                     : !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && file_holds(path, image.data, image.size);
    free(path);
  }
  free(safe);
  if (placed)
    return name;
  free(name);
  return NULL;
}

// The path by which the script is to name the picture; null after logging why there is none.
static char *place_picture(const new_def *def, brs_bytes image, const ship_sprite *sprite) {
  char *home = real_folder(def->output, path_folder_length(def->output));
  char *root = def->root ? real_folder(def->root, (int)strlen(def->root)) : NULL, *path = NULL;
  if (!home || (def->root && !is_within(home, root)))
    report_error(def->logger, def->output, "it would not lie inside the root, %s", def->root ? def->root : ".");
  else if (sprite->copy.data)
    path = copy_beside(def, home, sprite->copy_name, sprite->copy);
  else if (!(path = refer_in_place(def, home, root ? root : home)) &&
           (path = copy_beside(def, home, path_name(def->sprite), image)))
    report_warning(def->logger, def->sprite, "the script cannot name it where it is, so it uses a copy, %s", path);
  free(home);
  free(root);
  return path;
}

// ---- The script

static bool write_script(const new_def *def, brs_bytes image, const ship_sprite *sprite) {
  random_stream random = {def->seed};
  shape hull;
  brs_pixels pixels = {.rgba = sprite->frame.rgba, .width = sprite->frame.width, .height = sprite->frame.height};
  if (!shape_measure(&hull, pixels, &random))
    return report_error(def->logger, def->sprite, "the %s is wholly transparent",
                        def->region.width > 0 ? "region" : "picture");
  atomic_file file;
  if (!atomic_open(&file, def->output, def->logger))
    return false;
  char *path = place_picture(def, image, sprite);
  if (!path) {
    atomic_abort(&file);
    return false;
  }
  script_write(file.stream, path, sprite, &hull, style_of(def->style), &random);
  bool written = atomic_commit(&file);
  if (written)
    sprite_report(sprite, def, path);
  free(path);
  return written;
}

static bool may_write(const new_def *def) {
  if (!g_file_test(def->output, G_FILE_TEST_EXISTS))
    return true;
  if (is_same_file(def->sprite, def->output))
    return report_error(def->logger, def->output, "this is the picture itself; give the script another name");
  return def->overwrite ||
         report_error(def->logger, def->output, "it exists already; give another name, or --force to replace it");
}

bool new_hull_write(const new_def *def) {
  if (!may_write(def))
    return false;
  brs_bytes file = read_file(def->sprite);
  if (!file.data)
    return report_error(def->logger, def->sprite, "cannot read it: %s", strerror(errno));
  ship_sprite sprite;
  bool written = sprite_read(&sprite, def, file) && write_script(def, file, &sprite);
  sprite_free(&sprite);
  free((void *)file.data);
  return written;
}
