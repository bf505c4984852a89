#include "bench.h"

#include <ftw.h>
#include <string.h>

#include "common/picture.h"

int bench_set_up(void **state) {
  bench *self = *state = g_new0(bench, 1);
  self->folder = g_dir_make_tmp("brisance-XXXXXX", NULL);
  bench_write_square(self, "hull.png", 16);
  bench_write(self, "pop.ini", POP);
  desk_init(&self->desk, NULL, 1, test_logger(&self->log));
  return 0;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

int bench_tear_down(void **state) {
  bench *self = *state;
  desk_close(&self->desk);
  int status = nftw(self->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
  g_free(self->folder);
  g_free(self);
  return status;
}

const char *bench_path(const bench *self, const char *name) {
  g_autofree char *path = g_build_filename(self->folder, name, NULL);
  return g_intern_string(path);
}

void bench_write(const bench *self, const char *name, const char *text) {
  g_autofree char *folder = g_path_get_dirname(bench_path(self, name));
  assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
  assert_true(g_file_set_contents(bench_path(self, name), text, -1, NULL));
}

void bench_write_square(const bench *self, const char *name, int side) {
  picture square;
  assert_true(picture_create(&square, side, side, (brs_logger){0}));
  memset(square.rgba, 255, 4 * (size_t)side * side);
  assert_true(picture_save_png(&square, bench_path(self, name), (brs_logger){0}));
  picture_free(&square);
}

void assert_file(const bench *self, const char *name, const char *text) {
  g_autofree char *found = NULL;
  assert_int_equal(g_file_get_contents(bench_path(self, name), &found, NULL, NULL), text != NULL);
  if (text)
    assert_string_equal(found, text);
}

document *bench_open(bench *self, const char *name, const char *text) {
  bench_write(self, name, text);
  assert_true(desk_open(&self->desk, bench_path(self, name)));
  bench_settle(self);
  return desk_document(&self->desk);
}

void bench_settle(bench *self) {
  desk_poll(&self->desk);
  desk_poll(&self->desk);
  desk_update(&self->desk, true);
}

void bench_select(bench *self, int lane_index) {
  assert_in_range(lane_index, 0, self->desk.lanes->len - 1);
  id_set_put(lanes_selection(&self->desk), lanes_at(&self->desk, lane_index)->id, true);
}
