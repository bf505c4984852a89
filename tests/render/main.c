// Runs groups of the image tests: test_image gl|gles|compatibility all|host|refusals|keys [PATTERN]
#include "lab.h"

// What depends on the version of the context, and on the state that it has.
static int run_host(void) {
  return test_targets() + test_state() + test_light() + test_compute();
}

static int run_all(void) {
  int failures = test_births() + test_books() + test_ramps() + test_forces() + test_pictures() + test_colors() +
                 test_families() + test_flares() + test_wreckage() + test_weapons() + test_unloading() + test_slabs() +
                 test_hits() + test_setters() + test_layers() + test_parts() + test_collisions() + test_frames() +
                 test_culling() + test_detail() + test_guest() + run_host();
  return failures + test_flashes(); // last, since it loads stock hulls, which slow each reload
}

int main(int argc, char **argv) {
  static const char *const apis[] = {
      [HEADLESS_GL] = "gl", [HEADLESS_GLES] = "gles", [HEADLESS_COMPATIBILITY] = "compatibility"};
  static const test_group groups[] = {
      {"all", run_all}, {"host", run_host}, {"refusals", test_refusals}, {"keys", test_keys}};
  for (int api = 0; api < BRS_COUNT(apis) && argc > 2; api++)
    if (strcmp(argv[1], apis[api]) == 0) {
      int status = open_lab((headless_api)api) ? test_run_group(groups, BRS_COUNT(groups), argc - 1, argv + 1) : 1;
      close_lab();
      return status;
    }
  print_error("Usage: test_image gl|gles|compatibility all|host|refusals|keys [PATTERN]\n");
  return 2;
}
