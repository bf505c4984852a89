// Runs one group of the loaders' tests: test_assets GROUP [PATTERN]
#include "desk.h"

static const test_group groups[] = {
    {"effects", test_effects}, {"files", test_files},   {"german", test_german}, {"hulls", test_hulls},
    {"inherit", test_inherit}, {"limits", test_limits}, {"memory", test_memory}, {"properties", test_properties},
    {"reload", test_reload},   {"typing", test_typing},
};

int main(int argc, char **argv) {
  return test_run_group(groups, BRS_COUNT(groups), argc, argv);
}
