// `timeline` and `state` on the reference script.
#include <math.h>
#include <string.h>

#include "common/path.h"
#include "program.h"

static const char reference_timeline[] = "0\t128\t80\tEXP_FRIGATE\n"
                                         "11\t97\t149\tEXP_DESTRUCTION_PLACED\n"
                                         "20\t199\t205\tEXP_DESTRUCTION_PLACED\n"
                                         "20\t196\t238\tEXP_DESTRUCTION_PLACED\n"
                                         "101\t108\t41\tEXP_DESTRUCTION_PLACED\n"
                                         "120\t143\t163\tEXP_DESTRUCTION_PLACED\n"
                                         "200\t47\t189\tEXP_FRIGATEBREAKUP\n"
                                         "210\t0\t0\tEXP_STARTBREAKUP\n"
                                         "270\t128\t128\tEXP_CRUISERDEBRIS\n"
                                         "274\t53\t226\tEXP_DESTRUCTION_PLACED\n"
                                         "290\t59\t229\tEXP_DESTRUCTION_PLACED\n"
                                         "310\t171\t209\tEXP_DESTRUCTION_PLACED\n"
                                         "388\t61\t204\tEXP_DESTRUCTION_PLACED\n"
                                         "400\t128\t175\tEXP_FRIGATEBREAKUP\n"
                                         "400\t128\t175\tEXP_PLUMES\n"
                                         "400\t128\t128\tEXP_BLASTGLARE\n"
                                         "900\t128\t128\tEXP_ANGLED_DEBRIS\n";

static const cJSON *state_of(const char *file, const char *ms) {
  return parse_json(succeed("state", file, "--at", ms));
}

// As a JSON array, which prints at full precision.
static cJSON *bodies_of(const cJSON *world, const char *kind) {
  cJSON *found = (cJSON *)parse_json("[]");
  cJSON *body;
  cJSON_ArrayForEach(body, member(world, "bodies")) {
    if (strcmp(cJSON_GetStringValue(member(body, "kind")), kind) == 0)
      cJSON_AddItemReferenceToArray(found, body);
  }
  return found;
}

static int count_of(const cJSON *world, const char *kind) {
  return cJSON_GetArraySize(bodies_of(world, kind));
}

static void timeline_prints_the_reference_events_in_order(void **state) {
  (void)state;
  assert_string_equal(succeed("timeline", reference_path), reference_timeline);
  assert_string_equal(succeed("timeline", SOURCE_DIR "/tests/data/typed/notepad.txt"), reference_timeline);
}

static void timeline_keeps_fractions_and_prints_names_in_upper_case(void **state) {
  (void)state;
  write_text("ship.ini", "[explosions]\n0 = 12.5,0.25,255.75,exp_startbreakup\n");
  assert_string_equal(succeed("timeline", "ship.ini"), "12.5\t0.25\t255.75\tEXP_STARTBREAKUP\n");
}

static void timeline_loses_no_event_of_a_script_that_outgrows_the_default_pools(void **state) {
  (void)state;
  int events = brs_default_world_def().max_events + 1000, lines = 0;
  write_text("tick.ini", "[cue tick]\n");
  write_text(
      "ship.ini",
      keep(format_text("[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP\n1 = 0,1,1,tick,repeat=%d,interval=1\n", events)));
  for (const char *at = succeed("timeline", "ship.ini"); (at = strstr(at, "\tTICK\n")); at++)
    lines++;
  assert_int_equal(lines, events);
}

static void shards_and_hulk_appear_at_the_breakup(void **state) {
  (void)state;
  const cJSON *before = state_of(reference_path, "209"), *after = state_of(reference_path, "211");
  assert_int_equal(count_of(before, "shard") + count_of(before, "hulk"), 0);
  assert_true(count_of(after, "shard") > 10);
  assert_true(count_of(after, "hulk") > 0);
  assert_near(number_in(after, "ms"), 211, 0);
  assert_true(number_in(after, "particles") > 0);
  assert_true(cJSON_IsFalse(member(after, "finished")));
}

static void debris_appears_at_its_event(void **state) {
  (void)state;
  assert_int_equal(count_of(state_of(reference_path, "269"), "debris"), 0);
  assert_true(count_of(state_of(reference_path, "271"), "debris") > 0);
}

static void the_hulk_fades_in(void **state) {
  (void)state;
  double opacity[3];
  const char *times[] = {"211", "300", "2000"};
  for (int i = 0; i < 3; i++)
    opacity[i] = number_in(cJSON_GetArrayItem(bodies_of(state_of(reference_path, times[i]), "hulk"), 0), "opacity");
  assert_between(opacity[0], 0, 0.1);
  assert_between(opacity[1], opacity[0] + 0.05, 0.95);
  assert_near(opacity[2], 1, 0);
}

static void after_a_minute_only_the_wreck_is_left(void **state) {
  (void)state;
  const cJSON *world = state_of(reference_path, "60000");
  assert_true(cJSON_IsTrue(member(world, "finished")));
  assert_near(number_in(world, "particles"), 0, 0);
  assert_int_equal(count_of(world, "shard"), 0);
  assert_true(count_of(world, "hulk") > 0);
  assert_true(count_of(world, "debris") > 0);
}

static void before_the_start_there_is_only_the_intact_ship(void **state) {
  (void)state;
  assert_string_equal(succeed("state", reference_path, "--at", "-1"),
                      "{\n  \"ms\": -1,\n  \"finished\": false,\n  \"particles\": 0,\n  \"bodies\": []\n}\n");
}

static void state_is_the_same_bytes_for_every_step(void **state) {
  (void)state;
  const char *whole = succeed("state", reference_path, "--at", "2503");
  const char *steps[] = {"1", "7", "16", "1000"};
  for (int i = 0; i < 4; i++)
    assert_true(strcmp(succeed("state", reference_path, "--at", "2503", "--step", steps[i]), whole) == 0);
  assert_true(strcmp(succeed("state", reference_path, "--at", "2503", "--seed", "1"), whole) == 0);
  assert_true(strcmp(succeed("state", reference_path, "--at", "2503", "--seed", "2"), whole) != 0);
}

static double mean_distance(const cJSON *bodies) {
  double sum = 0;
  const cJSON *body;
  cJSON_ArrayForEach(body, bodies) {
    sum += hypot(number_in(body, "x"), number_in(body, "y"));
  }
  return sum / cJSON_GetArraySize(bodies);
}

static void the_glare_throws_the_debris_and_changes_nothing_before_it(void **state) {
  (void)state;
  char *script = keep(strdup(read_text(reference_path)));
  *strstr(script, "16 = 400,128,128,EXP_BLASTGLARE") = ';';
  write_text("calm.ini", script);

  const cJSON *early = bodies_of(state_of(reference_path, "400"), "debris");
  assert_true(cJSON_GetArraySize(early) > 0);
  assert_true(cJSON_Compare(early, bodies_of(state_of("calm.ini", "400"), "debris"), true));
  double thrown = mean_distance(bodies_of(state_of(reference_path, "60000"), "debris"));
  assert_between(mean_distance(bodies_of(state_of("calm.ini", "60000"), "debris")), 0, 0.8 * thrown);
}

static void an_effect_has_a_state_too(void **state) {
  (void)state;
  write_text("burst.ini", "[emitter]\ncount = 123\nlife = 500\n");
  assert_near(number_in(state_of("burst.ini", "250"), "particles"), 123, 0);
  assert_true(cJSON_IsFalse(member(state_of("burst.ini", "-1"), "finished")));
  assert_true(cJSON_IsTrue(member(state_of("burst.ini", "1000"), "finished")));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(timeline_prints_the_reference_events_in_order),
      scratch_test(timeline_keeps_fractions_and_prints_names_in_upper_case),
      scratch_test(timeline_loses_no_event_of_a_script_that_outgrows_the_default_pools),
      scratch_test(shards_and_hulk_appear_at_the_breakup),
      scratch_test(debris_appears_at_its_event),
      scratch_test(the_hulk_fades_in),
      scratch_test(after_a_minute_only_the_wreck_is_left),
      scratch_test(before_the_start_there_is_only_the_intact_ship),
      scratch_test(state_is_the_same_bytes_for_every_step),
      scratch_test(the_glare_throws_the_debris_and_changes_nothing_before_it),
      scratch_test(an_effect_has_a_state_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
