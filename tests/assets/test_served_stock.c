// A library that is built without its stock files asks the host's reader for them.
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool open_stock(void *user, const char *path, brs_bytes *contents) {
  char whole[4096];
  assert_memory_equal(path, "stock:", strlen("stock:"));
  snprintf(whole, sizeof whole, "%s/%s", SOURCE_DIR, path + strlen("stock:"));
  FILE *file = fopen(whole, "rb");
  assert_non_null(file);
  const size_t room = 8 << 20;
  void *data = malloc(room);
  *contents = (brs_bytes){data, fread(data, 1, room, file)};
  ++*(int *)user;
  return fclose(file) == 0;
}

static void close_stock(void *user, brs_bytes contents) {
  (void)user;
  free((void *)contents.data);
}

static void a_stock_hull_loads_through_the_reader(void **state) {
  (void)state;
  test_log log = {0};
  int opened = 0;
  brs_assets *assets = brs_assets_create(
      &(brs_assets_def){.logger = test_logger(&log), .reader = {open_stock, close_stock, &opened, false}});
  assert_null(brs_stock_file("hulls/fighter.ini").data);
  assert_string_equal(brs_hull_get_info(brs_hull_load(assets, "Fighter")).title, "Navy Fighter");
  assert_string_equal(log.text, "");
  assert_true(opened > 5);
  brs_assets_destroy(assets);
}

static void with_no_reader_the_error_says_that_they_were_left_out(void **state) {
  (void)state;
  test_log log = {0};
  brs_assets *assets = brs_assets_create(&(brs_assets_def){.logger = test_logger(&log)});
  assert_null(brs_effect_load(assets, "flak"));
  assert_logged(&log, "leaves the stock files out, and the host's reader has no \"stock:effects/flak.ini\"");
  brs_assets_destroy(assets);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_stock_hull_loads_through_the_reader),
      cmocka_unit_test(with_no_reader_the_error_says_that_they_were_left_out),
  };
  return cmocka_run_group_tests_name("served stock", tests, NULL, NULL);
}
