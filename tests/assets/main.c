// Runs one group of the loaders' tests: test_assets GROUP [PATTERN]
#include "desk.h"

static const struct {
  const char *name;
  int (*run)(void);
} groups[] = {
    {"effects", test_effects}, {"files", test_files},   {"german", test_german}, {"hulls", test_hulls},
    {"inherit", test_inherit}, {"limits", test_limits}, {"memory", test_memory}, {"properties", test_properties},
    {"reload", test_reload},   {"typing", test_typing},
};

int main(int argc, char **argv) {
  if (argc > 2)
    cmocka_set_test_filter(argv[2]);
  for (int i = 0; argc > 1 && i < BRS_COUNT(groups); i++)
    if (strcmp(argv[1], groups[i].name) == 0)
      return groups[i].run();
  print_error("Usage: test_assets GROUP [PATTERN]\n");
  return 2;
}
