// Runs the image tests: test_image gl|gles|compute [PATTERN]
#include "lab.h"

static int run_all(void) {
  int failures = test_births();
  failures += test_forces();
  failures += test_pictures();
  failures += test_colors();
  failures += test_families();
  failures += test_flares();
  failures += test_wreckage();
  failures += test_keys(); // which the groups above have used
  failures += test_frames();
  failures += test_culling();
  failures += test_targets();
  failures += test_guest();
  return failures + test_flashes(); // last, since it loads stock hulls, which slow each reload
}

int main(int argc, char **argv) {
  const char *run = argc > 1 ? argv[1] : "";
  bool is_es = strcmp(run, "gles") == 0, computes = strcmp(run, "compute") == 0;
  if (!is_es && !computes && strcmp(run, "gl") != 0) {
    print_error("Usage: test_image gl|gles|compute [PATTERN]\n");
    return 2;
  }
  if (argc > 2)
    cmocka_set_test_filter(argv[2]);
  bool has_failed = !open_lab(is_es ? HEADLESS_GLES : HEADLESS_GL) || (computes ? test_compute() : run_all()) != 0;
  close_lab();
  return has_failed;
}
