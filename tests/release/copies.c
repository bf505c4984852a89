#include "copies.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// All is served from here, since an effect that is found in effects/ has the name that it has in stock.
#define FOLDER "effects/"

brs_bytes read_fixture(const char *folder, const char *name) {
  char path[4096];
  snprintf(path, sizeof path, SOURCE_DIR "/tests/release/0.1/%s/%s", folder, name);
  FILE *file = fopen(path, "rb");
  if (!file)
    return (brs_bytes){0};
  fseek(file, 0, SEEK_END);
  size_t size = (size_t)ftell(file);
  rewind(file);
  char *data = calloc(size + 1, 1);
  assert_int_equal(fread(data, 1, size, file), size);
  fclose(file);
  return (brs_bytes){data, size};
}

static brs_bytes edited(brs_bytes file, const edit *change) {
  const char *text = file.data, *at = strstr(text, change->find);
  if (!at)
    return file;
  size_t room = file.size + strlen(change->text) + 1;
  char *result = malloc(room);
  int size = snprintf(result, room, "%.*s%s%s", (int)(at - text), text, change->text, at + strlen(change->find));
  free((void *)file.data);
  return (brs_bytes){result, (size_t)size};
}

static brs_bytes copy_of_picture(const char *name) {
  char path[256];
  snprintf(path, sizeof path, "hulls/%s", name);
  brs_bytes stock = brs_stock_file(path);
  return (brs_bytes){stock.data ? memcpy(malloc(stock.size), stock.data, stock.size) : NULL, stock.size};
}

static bool open_copy(void *user, const char *path, brs_bytes *contents) {
  if (strncmp(path, FOLDER, strlen(FOLDER)) != 0)
    return false;
  const char *name = path + strlen(FOLDER), *folder = "effects";
  *contents = read_fixture(folder, name);
  if (!contents->data)
    *contents = read_fixture(folder = "hulls", name);
  for (const edit *change = user; contents->data && change && change->folder; change++)
    if (strcmp(change->folder, folder) == 0)
      *contents = edited(*contents, change);
  if (!contents->data && strstr(name, ".png"))
    *contents = copy_of_picture(name);
  return contents->data != NULL;
}

static void close_copy(void *user, brs_bytes contents) {
  (void)user;
  free((void *)contents.data);
}

brs_assets *assets_with_copies(const edit *edits, test_log *log) {
  return brs_assets_create(&(brs_assets_def){
      .root = "", .logger = test_logger(log), .reader = {open_copy, close_copy, (void *)edits, false}});
}

brs_hull *load_copied_hull(brs_assets *assets, const char *name) {
  char path[256];
  snprintf(path, sizeof path, FOLDER "%s.ini", name);
  brs_hull_def def = brs_default_hull_def();
  def.path = path;
  def.name = name;
  return brs_hull_create(assets, &def);
}
