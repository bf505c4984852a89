#include "fixture.h"

#include <ftw.h>
#include <string.h>

#include "common/picture.h"

int fixture_set_up(void **state) {
  fixture *self = *state = g_new0(fixture, 1);
  self->folder = g_dir_make_tmp("brisance-XXXXXX", NULL);
  fixture_write_square(self, "hull.png", 16);
  fixture_write(self, "pop.ini", POP);
  model_init(&self->model, NULL, 1, test_logger(&self->log));
  return 0;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

int fixture_tear_down(void **state) {
  fixture *self = *state;
  model_close(&self->model);
  int status = nftw(self->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
  g_free(self->folder);
  g_free(self);
  return status;
}

const char *fixture_path(const fixture *self, const char *name) {
  g_autofree char *path = g_build_filename(self->folder, name, NULL);
  return g_intern_string(path);
}

void fixture_write(const fixture *self, const char *name, const char *text) {
  g_autofree char *folder = g_path_get_dirname(fixture_path(self, name));
  assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
  assert_true(g_file_set_contents(fixture_path(self, name), text, -1, NULL));
}

void fixture_write_square(const fixture *self, const char *name, int side) {
  picture square;
  assert_true(picture_create(&square, side, side, (brs_logger){0}));
  memset(square.rgba, 255, 4 * (size_t)side * side);
  assert_true(picture_save_png(&square, fixture_path(self, name), (brs_logger){0}));
  picture_free(&square);
}

void assert_file(const fixture *self, const char *name, const char *text) {
  g_autofree char *found = NULL;
  assert_int_equal(g_file_get_contents(fixture_path(self, name), &found, NULL, NULL), text != NULL);
  if (text)
    assert_string_equal(found, text);
}

document *fixture_open(fixture *self, const char *name, const char *text) {
  fixture_write(self, name, text);
  assert_true(model_open(&self->model, fixture_path(self, name)));
  fixture_settle(self);
  return model_document(&self->model);
}

void fixture_settle(fixture *self) {
  model_poll(&self->model);
  model_poll(&self->model);
  model_update(&self->model, true);
}

void fixture_select(fixture *self, int lane_index) {
  assert_in_range(lane_index, 0, self->model.lanes->len - 1);
  id_set_put(lanes_selection(&self->model), lanes_at(&self->model, lane_index)->id, true);
}
