// Runs one group of the world's tests: test_world GROUP [PATTERN]
#include "scene.h"

int main(int argc, char **argv) {
  static const test_group groups[] = {
      {"blasts", test_blasts},       {"budgets", test_budgets},
      {"snapshots", test_snapshots}, {"breakup", test_breakup},
      {"clock", test_clock},         {"debris", test_debris},
      {"guest", test_guest},         {"messages", test_messages},
      {"pods", test_pods},           {"determinism", test_determinism},
      {"saves", test_saves},         {"edits", test_edits},
      {"ships", test_ships},         {"steps", test_steps},
      {"unloading", test_unloading}, {"weapons", test_weapons},
      {"slabs", test_slabs},         {"surfaces", test_surfaces},
      {"parts", test_parts},         {"damage", test_damage},
      {"rays", test_rays},
  };
  return test_run_group(groups, BRS_COUNT(groups), argc, argv);
}
