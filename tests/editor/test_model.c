// The editing model, with no window.
#include "fixture.h"

int main(void) {
  return run_edit_tests() + run_effect_tests() + run_file_tests() + run_hit_tests() + run_preview_tests();
}
