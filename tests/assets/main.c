// Runs one group of the loaders' tests: test_assets GROUP [PATTERN]
#include "fixture.h"

static const test_group groups[] = {
    {"effects", test_effects}, {"files", test_files},           {"german", test_german}, {"hulls", test_hulls},
    {"inherit", test_inherit}, {"limits", test_limits},         {"lines", test_lines},   {"memory", test_memory},
    {"nulls", test_nulls},     {"properties", test_properties}, {"reload", test_reload}, {"typing", test_typing},
};

int main(int argc, char **argv) {
  return test_run_group(groups, BRS_COUNT(groups), argc, argv);
}
