// What `bench` runs and prints. How long it takes is for the benchmarks to say.
#include "program.h"

#include <stdlib.h>
#include <string.h>

#include "common/picture.h"

static double figure(const char *line, const char *name) {
  const char *found = strstr(line, name);
  assert_non_null(found);
  return found ? strtod(found + strlen(name), NULL) : 0;
}

static void the_fountain_has_its_count_and_colour_in_the_same_memory_at_any_count(void **state) {
  (void)state;
  const char *few = succeed("bench", "fountain", "--count", "500", "--frames", "2", "--size", "160x90");
  const char *many =
      succeed("bench", "fountain", "--count", "5000", "--frames", "2", "--size", "160x90", "--shot", "f.png");
  assert_near(figure(few, " live="), 500, 1);
  assert_near(figure(many, " live="), 5000, 1);
  assert_near(figure(many, " bytes="), figure(few, " bytes="), 0);
  assert_true(figure(many, " frame_ms=") > 0 && figure(many, " update_ms=") > 0);

  picture shot;
  assert_true(picture_load(&shot, "f.png", (brs_logger){0}));
  double sums[3] = {0};
  for (int y = 0; y < shot.height; y++)
    for (int x = 0; x < 40; x++) // at the side, where nothing is clipped
      for (int channel = 0; channel < 3; channel++)
        sums[channel] += picture_at(&shot, x, y)[channel];
  assert_near(sums[1] / sums[0], 0.5, 0.02);
  assert_near(sums[2] / sums[0], 0.1, 0.02);
  picture_free(&shot);
}

static void the_other_scenes_play_in_full(void **state) {
  (void)state;
  const char *one = succeed("bench", "fleet", "--count", "1", "--frames", "4", "--size", "64x36");
  const char *three = succeed("bench", "fleet", "--count", "3", "--frames", "4", "--size", "64x36");
  assert_true(figure(three, " particles=") > figure(one, " particles="));
  assert_near(figure(three, " evicted="), 0, 0);
  assert_true(figure(succeed("bench", "cruiser", "--frames", "1", "--size", "64x36"), " seek_ms=") > 0);
  const char *debris = succeed("bench", "debris", "--count", "3000", "--frames", "1", "--size", "64x36");
  assert_near(figure(debris, " evicted="), 0, 0);
  assert_near(figure(debris, " draws="), 1, 0);
}

static void an_unknown_scene_is_bad_usage(void **state) {
  (void)state;
  assert_outcome(run("bench", "fireworks"), 2, "there is no scene");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(the_fountain_has_its_count_and_colour_in_the_same_memory_at_any_count),
      scratch_test(the_other_scenes_play_in_full),
      scratch_test(an_unknown_scene_is_bad_usage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
