// The keys that say when and where a step happens, and those of cues and of an emitter's births.
#include "scene.h"

#include "world/births.h"

#define BREAKUP "9 = 500,0,0,EXP_STARTBREAKUP\n"

static int cues_of(scene *s, const char *text) {
  start_effect(s, text);
  run_to(s, 100000);
  return events(s, BRS_EVENT_CUE);
}

static void delay_orders_steps_and_ties_keep_the_order_of_the_file(void **state) {
  scene *s = *state;
  put(s, "inner.ini", "[cue c]\ndelay = 4");
  assert_int_equal(
      cues_of(s, "[cue b]\ndelay = 10\n[play inner]\ndelay = 6\n[cue d]\ndelay = 10\n[cue a]\ndelay = 2.5"), 4);
  for (int i = 0; i < 4; i++) {
    assert_int_equal(s->picked[i].name[0], 'a' + i);
    assert_int_equal(s->picked[i].time_us, i == 0 ? 2500 : 10000);
  }
}

static void repeat_and_interval_space_out_the_occurrences(void **state) {
  scene *s = *state;
  assert_int_equal(cues_of(s, "[cue a]\ndelay = 5\nrepeat = 1000\ninterval = 33.3"), 1000);
  for (int i = 0; i < 1000; i++)
    assert_int_equal(s->picked[i].time_us, 5000 + 33300 * i);
}

static void chance_decides_each_occurrence(void **state) {
  scene *s = *state;
  assert_int_equal(cues_of(s, "[cue a]\nrepeat = 1000\nchance = 0"), 0);
  assert_in_range(cues_of(s, "[cue a]\nrepeat = 1000\nchance = 0.25"), 200, 300);
  assert_int_equal(cues_of(s, "[cue a]\nrepeat = 1000\nchance = 1"), 1000);
}

static void jitter_puts_each_occurrence_off_evenly_and_they_still_come_in_time_order(void **state) {
  scene *s = *state;
  assert_int_equal(cues_of(s, "[cue a]\ndelay = 100\nrepeat = 1000\njitter = 50"), 1000);
  for (int i = 0; i < 1000; i++) {
    assert_in_range(s->picked[i].time_us, i == 0 ? 100 * MS : s->picked[i - 1].time_us, 150 * MS);
    assert_near((double)s->picked[i].time_us, 100e3 + 50 * i, 3000);
  }
}

static void editing_one_step_leaves_the_randomness_of_the_others_alone(void **state) {
  scene *s = *state;
  start_effect(s, "[debris a]\ncount = 9\njitter = 50");
  run_to(s, 200);
  uint64_t alone = hash_of_bodies(s, BRS_DEBRIS);
  start_effect(s, "[pods]\n[cue x]\nchance = 0.5\n[debris a]\ncount = 9\njitter = 50");
  run_to(s, 200);
  assert_int_equal(hash_of_bodies(s, BRS_DEBRIS), alone);
}

static void position_angle_and_scale_nest(void **state) {
  scene *s = *state;
  put(s, "inner.ini", "[cue a]\nposition = 10, 0\nradius = 100\n[debris]\ncount = 1\nspread = 0\nspeed = 7\nsize = 4");
  brs_instance_def def = brs_default_instance_def(effect_of(s, "[play inner]\nposition = 5, 1\nangle = 90\nscale = 3"));
  def.pose = (brs_pose){.position = {1000, 0}, .angle = BRS_PI};
  def.scale = 2;
  brs_instance_create(s->world, &def);
  run_to(s, 0);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_at(s->picked[0].position, 1000 - 2 * 5, -2 * (1 + 30));
  assert_near(s->picked[0].radius, 600, 1e-9);
  assert_int_equal(look(s, BRS_DEBRIS), 1);
  assert_at(s->seen[0].pose.velocity, 0, -42);
  assert_near(s->seen[0].radius, 12, 1e-9);
}

static void tints_multiply_down_the_nesting(void **state) {
  scene *s = *state;
  put(s, "inner.ini", "[emitter]\ntint = ff00ff");
  start_effect(s, "[play inner]\ntint = ffff00");
  brs_color tint = brs_emission_at(s->world, s->world->emissions.queues[BRS_EMISSIONS].first)->tint;
  assert_true(tint.r == 1 && tint.g == 0 && tint.b == 0);
}

static int clear_neighbours(brs_vec2 point, double reach) {
  int clear = 0;
  for (int i = 0; i < 8; i++)
    clear += !fleet_is_opaque(brs_add(point, brs_launch(i * BRS_TAU / 8, reach)));
  return clear;
}

static void scatter_finds_opaque_points_or_the_outline(void **state) {
  scene *s = *state;
  put(s, "mark.ini", "[cue a]");
  start_death(
      s, "[explosions]\n1 = 0,0,0,mark,repeat=200,scatter=area\n2 = 1,0,0,mark,repeat=200,scatter=outline\n" BREAKUP);
  run_to(s, 1);
  assert_int_equal(events(s, BRS_EVENT_SCRIPT), 400);
  int inland = 0, aft = 0;
  for (int i = 0; i < 400; i++) {
    brs_vec2 point = s->picked[i].position;
    assert_at(s->picked[i].grid, point.x + 128, point.y + 128);
    if (i < 200) {
      assert_true(fleet_is_opaque(point));
      inland += clear_neighbours(point, 12) == 0;
      aft += point.y > 0;
    } else {
      assert_in_range(clear_neighbours(point, 12), 1, 7);
    }
  }
  assert_in_range(inland, 90, 170);
  assert_in_range(aft, 130, 170); // three quarters of a wedge is in its rear half
}

static void scatter_with_no_hull_keeps_the_position(void **state) {
  scene *s = *state;
  assert_int_equal(cues_of(s, "[cue a]\nscatter = area\nposition = 3, 4"), 1);
  assert_at(s->picked[0].position, 3, 4);
}

static void a_hulls_event_takes_the_keys_of_time_and_place(void **state) {
  scene *s = *state;
  put(s, "mark.ini", "[cue a]\nposition = 10, 0");
  start_death(s, "[explosions]\n1 = 10,138,128,mark,scale=2,angle=90,repeat=2,interval=5\n2 = 20,0,0,mark,chance=0\n"
                 "3 = 100,0,0,mark,jitter=50\n" BREAKUP);
  run_to(s, 200);
  assert_int_equal(events(s, BRS_EVENT_CUE), 3);
  assert_at(s->picked[1].position, 10, 20);
  assert_int_equal(s->picked[1].time_us, 15 * MS);
  assert_in_range(s->picked[2].time_us, 100 * MS + 1, 150 * MS);
}

static void a_cue_carries_its_keys_and_its_source(void **state) {
  scene *s = *state;
  brs_instance_def def = brs_default_instance_def(
      effect_of(s, "[cue rumble]\nstrength = 0.4\nduration = 250\nradius = 70\n[cue b]\nname = Big Bang\n[glare]"));
  def.tag = 77;
  brs_instance instance = brs_instance_create(s->world, &def);
  run_to(s, 0);
  assert_int_equal(events(s, BRS_EVENT_CUE), 2);
  const brs_event *cue = &s->picked[0];
  assert_string_equal(cue->name, "rumble");
  assert_true(cue->strength == 0.4 && cue->duration_us == 250 * MS && cue->radius == 70 && cue->tag == 77);
  assert_memory_equal(&cue->instance, &instance, sizeof instance);
  assert_string_equal(s->picked[1].name, "Big Bang");
}

static void an_effect_lasts_as_long_as_its_glare_its_light_or_its_front(void **state) {
  scene *s = *state;
  const char *texts[] = {"[glare]\nlife = 125", "[light]\nlife = 125", "[shockwave]\nforce = 100\nspeed = 800"};
  for (int i = 0; i < BRS_COUNT(texts); i++) {
    cues_of(s, texts[i]);
    assert_int_equal(events(s, BRS_EVENT_FINISHED), 1);
    assert_int_equal(s->picked[0].time_us, 125 * MS);
  }
}

static void count_rate_duration_and_life_set_how_many_particles_live(void **state) {
  scene *s = *state;
  static const struct {
    const char *text;
    int counts[4]; // at 0, 255, 755 and 1505 ms
  } cases[] = {
      {"[emitter]\ncount = 40\nlife = 500", {40, 40, 0, 0}},
      {"[emitter]\ncount = 100\nduration = 1000\nlife = 500", {1, 26, 50, 0}},
      {"[emitter]\nrate = 100\nduration = 500\nlife = 500", {1, 26, 24, 0}},
      {"[emitter]\nrate = 100\nlife = 500", {1, 26, 50, 50}},
      {"[emitter]\ncount = 3\nrepeat = 4\ninterval = 100\nlife = 500", {3, 9, 3, 0}},
      {"[emitter a]\ncount = 2\nlife = 500\n[emitter b]\nparent = a\ntrigger = death\ncount = 5\nlife = 500",
       {2, 2, 10, 0}},
      {"[emitter a]\nlife = 500\n[emitter b]\nparent = a\ntrigger = path\ncount = 2\nlife = 2000", {1, 2, 2, 2}},
      {"[emitter a]\nlife = 500\n[emitter b]\nparent = a\ncount = 2\nlife = 2000\ntaper_life = 0.5", {1, 2, 2, 0}},
  };
  const double times_ms[] = {0, 255, 755, 1505};
  for (int i = 0; i < BRS_COUNT(cases); i++) {
    start_effect(s, cases[i].text);
    for (int k = 0; k < 4; k++) {
      run_to(s, times_ms[k]);
      assert_int_equal(particles(s), cases[i].counts[k]);
    }
  }
}

static void a_skew_favours_the_first_number_of_a_range(void **state) {
  scene *s = *state;
  start_effect(s, "[emitter]\ncount = 4000\nlife = 0..1000");
  run_to(s, 250);
  assert_near((double)particles(s), 3000, 100);
  start_effect(s, "[emitter]\ncount = 4000\nlife = 0..1000 ^2");
  run_to(s, 250);
  assert_near((double)particles(s), 2000, 100);
}

// Where along x each live particle of the oldest emission was born, as the renderer is told.
static int birthplaces(const scene *s, double *xs, int capacity) {
  const brs_emission *emission = brs_emission_at(s->world, s->world->emissions.queues[BRS_EMISSIONS].first);
  const brs_step *step = brs_find_step(emission->effect, emission->step, BRS_SECTION_EMITTER);
  brs_span_cursor cursor = brs_spans_of(s->world, emission, step, step->emitter->family_life_ms);
  int count = 0;
  for (brs_span span; brs_next_span(&cursor, &span);)
    for (int n = 0; n < span.count && count < capacity; n++) {
      int64_t born_us = brs_world_time(s->world) - brs_us_from_ms(1000 * brs_span_age(&span, n));
      xs[count++] = brs_motion_position(&span.motion, born_us).x;
    }
  return count;
}

static void a_fast_emitter_spaces_its_particles_evenly_and_a_teleport_leaves_a_gap(void **state) {
  scene *s = *state;
  brs_instance instance = start_effect(s, "[emitter]\nrate = 1000\nlife = 2000");
  for (int frame = 1; frame <= 15; frame++) {
    assert_true(brs_world_advance_seconds(s->world, 1 / 30.0));
    assert_true(brs_instance_move(s->world, instance, at(6000 * brs_seconds(brs_world_time(s->world)), 0)));
  }
  run_to(s, 509.5);
  assert_true(brs_instance_teleport(s->world, instance, at(-1000, 0)));
  run_to(s, 519.5);
  double xs[600];
  int count = birthplaces(s, xs, BRS_COUNT(xs));
  assert_int_equal(count, 520);
  for (int i = 0; i < count; i++)
    assert_near(xs[i], i <= 500 ? 6 * i : i < 510 ? 3000 : -1000, 0.01);
}

int test_steps(void) {
  const struct CMUnitTest tests[] = {
      scene_test(delay_orders_steps_and_ties_keep_the_order_of_the_file),
      scene_test(repeat_and_interval_space_out_the_occurrences),
      scene_test(chance_decides_each_occurrence),
      scene_test(jitter_puts_each_occurrence_off_evenly_and_they_still_come_in_time_order),
      scene_test(editing_one_step_leaves_the_randomness_of_the_others_alone),
      scene_test(position_angle_and_scale_nest),
      scene_test(tints_multiply_down_the_nesting),
      scene_test(scatter_finds_opaque_points_or_the_outline),
      scene_test(scatter_with_no_hull_keeps_the_position),
      scene_test(a_hulls_event_takes_the_keys_of_time_and_place),
      scene_test(a_cue_carries_its_keys_and_its_source),
      scene_test(an_effect_lasts_as_long_as_its_glare_its_light_or_its_front),
      scene_test(count_rate_duration_and_life_set_how_many_particles_live),
      scene_test(a_skew_favours_the_first_number_of_a_range),
      scene_test(a_fast_emitter_spaces_its_particles_evenly_and_a_teleport_leaves_a_gap),
  };
  return cmocka_run_group_tests_name("steps", tests, NULL, NULL);
}
