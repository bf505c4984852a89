// Beams, lightning, trails and shields, as the world keeps them.
#include "scene.h"

#include "world/body.h"

#define BEAM "[beam]\nlength = 100\nfade = 200\nend_effect = burn\n"

static brs_instance start_beam(scene *s) {
  put(s, "effects/burn.ini", "[cue sizzle]\n[emitter]\nrate = 100\nlife = 500\n");
  return start_effect(s, BEAM);
}

static void each_lasts_for_its_life_and_is_one_emission(void **state) {
  static const char *const texts[] = {"[beam]\nlife = 300\nfade = 100", "[lightning]\nlife = 400\nfade = 0",
                                      "[trail]\nduration = 150\nlife = 250", "[shield]\nlife = 400"};
  scene *s = *state;
  for (int i = 0; i < BRS_COUNT(texts); i++) {
    brs_instance instance = start_effect(s, texts[i]);
    assert_int_equal(brs_effect_get_info(effect_of(s, texts[i])).duration_us, 400 * MS);
    run_to(s, 399);
    assert_int_equal(stats(s).emissions, 1);
    run_to(s, 400);
    assert_false(brs_instance_is_playing(s->world, instance));
  }
}

static void the_end_effect_plays_once_at_the_length_or_at_the_end_that_is_set(void **state) {
  scene *s = *state;
  start_beam(s);
  run_to(s, 10);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_at(s->picked[0].position, 100, 0);

  brs_instance beam = start_beam(s);
  assert_true(brs_instance_set_end(s->world, beam, (brs_vec2){-30, 70}));
  run_to(s, 10);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_at(s->picked[0].position, -30, 70);
  assert_int_equal(s->picked[0].instance.generation, beam.generation);
}

static void a_late_end_repeats_no_cue_and_doubles_no_stream(void **state) {
  scene *s = *state;
  brs_instance beam = start_beam(s);
  run_to(s, 1005);
  assert_true(brs_instance_set_end(s->world, beam, (brs_vec2){5, 5}));
  run_to(s, 1105);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_int_equal(stats(s).emissions, 2);
  assert_in_range(particles(s), 49, 51);
}

static void a_stop_and_a_kill_reach_the_far_end(void **state) {
  scene *s = *state;
  for (int kills = 0; kills < 2; kills++) {
    brs_instance beam = start_beam(s);
    brs_instance_set_end(s->world, beam, (brs_vec2){50, 0});
    run_to(s, 1000);
    assert_true((kills ? brs_instance_kill : brs_instance_stop)(s->world, beam));
    run_to(s, 1400);
    assert_int_equal(particles(s) > 0, !kills);
    assert_int_equal(brs_instance_is_playing(s->world, beam), !kills);
    run_to(s, 1500);
    assert_int_equal(stats(s).instances + stats(s).emissions, 0);
    assert_int_equal(events(s, BRS_EVENT_FINISHED), !kills);
  }
}

static void a_scale_and_a_tint_reach_the_far_end_and_its_debris_once(void **state) {
  scene *s = *state;
  put(s, "effects/burn.ini", "[debris]\ncount = 1\nsize = 4\nrepeat = 2\ninterval = 100\n");
  brs_instance beam = start_effect(s, BEAM);
  brs_instance_set_end(s->world, beam, (brs_vec2){50, 0});
  run_to(s, 50);
  assert_true(brs_instance_set_scale(s->world, beam, 3) &&
              brs_instance_set_tint(s->world, beam, (brs_color){1, 0, 0, 1}));
  run_to(s, 150);
  assert_int_equal(look(s, BRS_DEBRIS), 2);
  for (int i = 0; i < 2; i++) {
    const brs_body_record *body = brs_read_body(s->world, (int)s->handles[i].index);
    assert_near(body->radius * brs_styled_growth(&body->style), 6, 1e-9);
    assert_true(brs_styled_tint(&body->style, body->tint).g == 0);
  }
}

static void a_beam_stops_when_its_ship_is_removed(void **state) {
  scene *s = *state;
  put(s, "effects/burn.ini", "[emitter]\nrate = 100\nlife = 500\n");
  brs_instance_def def = brs_default_instance_def(effect_of(s, BEAM));
  def.ship = brs_ship_add(s->world, fleet_of(s).boat, AT_REST);
  brs_instance_set_end(s->world, brs_instance_create(s->world, &def), (brs_vec2){400, 0});
  run_to(s, 100);
  brs_ship_remove(s->world, def.ship);
  run_to(s, 600);
  assert_int_equal(stats(s).instances, 0);
}

static uint64_t sweep(scene *s, brs_instance beam, int from_ms, int to_ms, int64_t step_us) {
  for (int ms = from_ms; ms < to_ms; ms += 20) {
    brs_instance_set_end(s->world, beam, (brs_vec2){200, ms});
    run_by(s, ms + 20, step_us);
  }
  return brs_world_hash(s->world);
}

static void a_sweeping_beam_hashes_alike_at_any_step_and_after_a_restore(void **state) {
  scene *s = *state;
  uint64_t expected = sweep(s, start_beam(s), 0, 400, 20 * MS);
  brs_instance beam = start_beam(s);
  sweep(s, beam, 0, 200, MS);
  size_t size = brs_world_save(s->world, NULL, 0);
  void *save = malloc(size);
  brs_world_save(s->world, save, size);
  new_world(s, NULL);
  assert_true(brs_world_restore(s->world, save, size));
  free(save);
  assert_int_equal(sweep(s, beam, 200, 400, 4 * MS), expected);
  brs_instance_set_end(s->world, beam, (brs_vec2){1, 2});
  assert_int_not_equal(brs_world_hash(s->world), expected);
}

static void the_far_end_follows_a_reload(void **state) {
  scene *s = *state;
  brs_instance beam = start_beam(s);
  brs_instance_set_end(s->world, beam, (brs_vec2){50, 0});
  run_to(s, 1005);
  put(s, "effects/burn.ini", "[emitter]\nrate = 200\nlife = 500\n");
  assert_true(brs_assets_reload(s->assets).reloaded > 0);
  run_to(s, 1107);
  assert_in_range(particles(s), 99, 101);
  assert_int_equal(stats(s).instances, 2);
}

static void a_bad_end_is_refused(void **state) {
  scene *s = *state;
  brs_instance beam = start_beam(s);
  assert_false(brs_instance_set_end(NULL, beam, (brs_vec2){0, 0}));
  assert_false(brs_instance_set_end(s->world, (brs_instance){0}, (brs_vec2){0, 0}));
  assert_false(brs_instance_set_end(s->world, beam, (brs_vec2){NAN, 0}));
  assert_logged(&s->log, "an end");
  s->log = (test_log){0};
}

int test_weapons(void) {
  const struct CMUnitTest tests[] = {
      scene_test(each_lasts_for_its_life_and_is_one_emission),
      scene_test(the_end_effect_plays_once_at_the_length_or_at_the_end_that_is_set),
      scene_test(a_late_end_repeats_no_cue_and_doubles_no_stream),
      scene_test(a_stop_and_a_kill_reach_the_far_end),
      scene_test(a_scale_and_a_tint_reach_the_far_end_and_its_debris_once),
      scene_test(a_beam_stops_when_its_ship_is_removed),
      scene_test(a_sweeping_beam_hashes_alike_at_any_step_and_after_a_restore),
      scene_test(the_far_end_follows_a_reload),
      scene_test(a_bad_end_is_refused),
  };
  return cmocka_run_group_tests_name("weapons", tests, NULL, NULL);
}
