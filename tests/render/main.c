// Runs the image tests: test_image gl|gles [PATTERN]
#include "lab.h"

int main(int argc, char **argv) {
  static int (*const groups[])(void) = {test_births, test_forces,   test_pictures, test_colors, test_families,
                                        test_flares, test_wreckage, test_keys, // of the groups before it
                                        test_frames, test_culling,  test_targets,  test_guest,  test_flashes};
  if (argc < 2 || (strcmp(argv[1], "gl") != 0 && strcmp(argv[1], "gles") != 0)) {
    print_error("Usage: test_image gl|gles [PATTERN]\n");
    return 2;
  }
  if (argc > 2)
    cmocka_set_test_filter(argv[2]);
  bool is_open = open_lab(strcmp(argv[1], "gl") == 0 ? HEADLESS_GL : HEADLESS_GLES);
  int failures = !is_open;
  for (int i = 0; is_open && i < BRS_COUNT(groups); i++)
    failures += groups[i]();
  close_lab();
  return failures > 0;
}
