// A ship tears into slabs.
#include "scene.h"

#define DEATH "[config]\nescapepods = 0\n[explosions]\n1 = 100,0,0,EXP_STARTBREAKUP\n"
#define TEARS DEATH "[wreckage]\nstyle = tear\nshards = 60\n"
#define ACROSS "[cuts]\n0 = 0,160, 256,160\n" // at y = 32

static void slabs_keep_most_of_the_ship_and_differ_by_seed(void **state) {
  scene *s = *state;
  const brs_hull *hull = hull_of(s, TEARS);
  double radii[24];
  int kinds = 0;
  for (uint32_t seed = 0; seed < BRS_COUNT(radii); seed++) {
    new_world(s, NULL);
    blow_up(s, hull, AT_REST, seed + 1);
    run_to(s, 100);
    double peeled = 0;
    for (int i = look(s, BRS_SHARD) - 1; i >= 0; i--)
      peeled += 60 * s->seen[i].mass;
    assert_between(peeled, 1000, 0.15 * 32000); // of the wedge's area
    assert_in_range(look(s, BRS_HULK), 2, 3);
    assert_spans(s, BRS_HULK, body->opacity, 1, 1);
    bool is_new = true;
    for (int i = 0; i < kinds; i++)
      is_new &= radii[i] != s->seen[0].radius;
    if (is_new)
      radii[kinds++] = s->seen[0].radius;
  }
  assert_in_range(kinds, 5, 6);
}

static double downward_speed_at(const brs_body_info *body, double x) {
  return body->pose.velocity.y + body->pose.spin * (x - body->pose.position.x);
}

static void slabs_swing_open_about_one_end_of_their_tear(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(hull_of(s, TEARS "hulk_speed = 0\nhulk_spin = 10\n" ACROSS));
  for (uint32_t seed = 1; seed <= 8; seed++) {
    new_world(s, NULL);
    def.mirrored = seed % 2;
    brs_ship_explode(s->world, brs_ship_create(s->world, &def), seed);
    run_to(s, 100);
    assert_int_equal(look(s, BRS_HULK), 2);
    int lower = s->seen[1].pose.position.y > s->seen[0].pose.position.y;
    const brs_body_info *stern = &s->seen[lower], *bow = &s->seen[!lower];
    double left = downward_speed_at(stern, -76) - downward_speed_at(bow, -76);
    double right = downward_speed_at(stern, 76) - downward_speed_at(bow, 76);
    assert_between(fmin(left, right), 0, 5);
    assert_near(fmax(left, right), 2 * 10 * BRS_DEGREE * 156, 5);
  }
}

static void emitters_ride_the_slab_that_holds_their_point_and_each_torn_end(void **state) {
  scene *s = *state;
  put(s, "ping.ini", "[cue ping]\ndelay = 1000\n");
  start_death(s, TEARS "hulk_speed = 100\nhulk_spin = 0\nhulk_drag = 0.01\n" ACROSS
                       "[hulks]\n0 = 0,0,512,512,(emit-256-100-ping)");
  run_to(s, 1100);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_near(s->picked[0].position.y, -78 - 100, 2);

  put(s, "ahead.ini", "[cue ping]\nposition = 50, 0\n");
  start_death(s, TEARS "torn_end = ahead\n" ACROSS);
  run_to(s, 100);
  int count = events(s, BRS_EVENT_CUE), balance = 0;
  assert_in_range(count, 2, 8);
  for (int i = 0; i < count; i++) {
    assert_near(fabs(s->picked[i].position.y - 32), 50, 8);
    balance += s->picked[i].position.y > 32 ? 1 : -1;
  }
  assert_true(abs(balance) < count);
}

static void steps_scatter_along_the_tear_as_it_opens_and_point_out_of_the_ship(void **state) {
  scene *s = *state;
  put(s, "vent.ini", "[cue here]\n[cue ahead]\nposition = 120, 0\n");
  start_death(s, TEARS "crack_time = 100\n" ACROSS
                       "[explosions]\n2 = 0,20,160,EXP_PLUMES\n3 = 0,0,0,vent,scatter=tear,repeat=50,interval=2");
  run_to(s, 100);
  assert_int_equal(events(s, BRS_EVENT_CUE), 100);
  double rightmost = -INFINITY;
  for (int i = 0; i < 100; i += 2) {
    brs_vec2 here = s->picked[i].position, ahead = s->picked[i + 1].position;
    assert_near(here.y, 32, 6);
    assert_between(here.x, -85, -70 + 1.7 * i);
    assert_true(fabs(ahead.x) > (ahead.y + 128) / 2); // clear of the wedge
    rightmost = fmax(rightmost, here.x);
  }
  assert_true(rightmost > 0);
}

static void a_tearing_ship_and_its_slabs_save_and_restore(void **state) {
  scene *s = *state;
  static uint8_t bytes[1 << 18];
  const brs_hull *hull = hull_of(s, TEARS "[targets]\n0 = 128,64,0,0");
  for (int run = 0; run < 8; run++) {
    new_world(s, NULL);
    brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
    assert_true(brs_ship_damage(s->world, ship, (brs_vec2){0, 0}));
    brs_ship_explode(s->world, ship, 1 + run / 2);
    run_to(s, run % 2 ? 50 : 200);
    size_t size = brs_world_save(s->world, bytes, sizeof bytes);
    run_to(s, 500);
    uint64_t hash = brs_world_hash(s->world);
    new_world(s, NULL);
    assert_true(brs_world_restore(s->world, bytes, size));
    run_to(s, 500);
    assert_int_equal(brs_world_hash(s->world), hash);
  }
}

static void a_slab_blows_up_into_its_own_plating(void **state) {
  scene *s = *state;
  start_death(s, TEARS "shard_life = 10\nhulk_speed = 0\nhulk_spin = 0\n" ACROSS);
  run_to(s, 200);
  look(s, BRS_HULK);
  assert_true(brs_body_explode(s->world, s->handles[s->seen[1].pose.position.y < 32], NULL, 1));
  assert_true(look(s, BRS_SHARD) > 20);
  for (int i = look(s, BRS_SHARD) - 1; i >= 0; i--)
    assert_true(s->seen[i].pose.position.y < 36);
}

static void a_ship_of_few_shards_is_never_seen_twice(void **state) {
  scene *s = *state;
  for (int shards = 1; shards <= 2; shards++) {
    char text[256];
    snprintf(text, sizeof text, DEATH "[wreckage]\nshards = %d\ncrossfade = 100", shards);
    start_death(s, text);
    run_to(s, 100);
    look(s, BRS_SHARD);
    const brs_body_info *largest = &s->seen[shards == 2 && s->seen[1].radius > s->seen[0].radius];
    assert_near(speed_of(largest) + fabs(largest->pose.spin), 0, 0);
    double radius = largest->radius;
    run_to(s, 300);
    for (int i = look(s, BRS_SHARD) - 1; i >= 0; i--)
      assert_true(s->seen[i].radius < radius);
  }
}

static void cuts_are_inherited_by_number(void **state) {
  scene *s = *state;
  put(s, "parent.ini", "[config]\nsprite = stock:hulls/cruiser.png\n" TEARS ACROSS "1 = 0,60, 128,70, 256,60,\n");
  put(s, "heir.ini", "[config]\ninherit = parent.ini\n");
  blow_up(s, brs_hull_load(s->assets, "heir.ini"), AT_REST, 1);
  run_to(s, 100);
  assert_int_equal(look(s, BRS_HULK), 3);
  put(s, "other.ini", "[config]\ninherit = parent.ini\n[cuts]\n1 = none");
  new_world(s, NULL);
  blow_up(s, brs_hull_load(s->assets, "other.ini"), AT_REST, 1);
  run_to(s, 100);
  assert_int_equal(look(s, BRS_HULK), 2);
}

static void debris_that_approaches_the_camera_is_never_permanent(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 3\napproach = 2\nlife = 500");
  assert_int_equal(look(s, BRS_DEBRIS), 3);
  run_to(s, 500);
  assert_int_equal(look(s, BRS_DEBRIS), 0);
}

int test_slabs(void) {
  const struct CMUnitTest tests[] = {
      scene_test(slabs_keep_most_of_the_ship_and_differ_by_seed),
      scene_test(slabs_swing_open_about_one_end_of_their_tear),
      scene_test(emitters_ride_the_slab_that_holds_their_point_and_each_torn_end),
      scene_test(steps_scatter_along_the_tear_as_it_opens_and_point_out_of_the_ship),
      scene_test(a_tearing_ship_and_its_slabs_save_and_restore),
      scene_test(a_slab_blows_up_into_its_own_plating),
      scene_test(a_ship_of_few_shards_is_never_seen_twice),
      scene_test(cuts_are_inherited_by_number),
      scene_test(debris_that_approaches_the_camera_is_never_permanent),
  };
  return cmocka_run_group_tests_name("slabs", tests, NULL, NULL);
}
