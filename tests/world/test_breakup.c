// A ship comes apart into shards and a hulk, by the keys of [breakup] and [wreckage].
#include "scene.h"

#define AT_ONCE "[config]\nescapepods = 0\n[explosions]\n1 = 0,0,0,EXP_STARTBREAKUP\n"
#define WRECKAGE AT_ONCE "[wreckage]\n"

static double spin_of(const brs_body_info *body) {
  return fabs(body->pose.spin) / BRS_DEGREE;
}

static void shards_or_their_size_set_how_many_there_are(void **state) {
  scene *s = *state;
  start_death(s, WRECKAGE "shards = 1");
  assert_int_equal(stats(s).shards, 1);
  start_death(s, WRECKAGE "shards = 60");
  assert_in_range(stats(s).shards, 45, 75);
  start_death(s, WRECKAGE "shard_size = 32"); // of the wedge's 32,000 square units
  assert_in_range(stats(s).shards, 22, 42);
}

static int shards_near_the_nose(scene *s, const char *text) {
  start_death(s, text);
  run_to(s, 10);
  int near = 0;
  for (int i = look(s, BRS_SHARD) - 1; i >= 0; i--)
    near += s->seen[i].pose.position.y < -20;
  return near;
}

static void focus_makes_shards_finer_near_the_blasts_that_came_before(void **state) {
#define NOSE_BLAST "[explosions]\n1 = 0,128,60,EXP_FRIGATE\n2 = 10,0,0,EXP_STARTBREAKUP\n[wreckage]\nshards = 80\n"
  int even = shards_near_the_nose(*state, NOSE_BLAST "focus = 0");
  assert_true(even > 0 && shards_near_the_nose(*state, NOSE_BLAST "focus = 1") > 1.5 * even);
}

static void shards_part_and_tumble_at_their_speeds_and_come_to_rest(void **state) {
  scene *s = *state;
  start_death(s,
              WRECKAGE "shards = 80\nshard_speed = 100..200\nshard_spin = 30..90\nshard_drag = 3\nshard_life = 5000");
  assert_spans(s, BRS_SHARD, speed_of(body), 100, 200);
  assert_spans(s, BRS_SHARD, spin_of(body), 30, 90);
  int count = look(s, BRS_SHARD), clockwise = 0;
  for (int i = 0; i < count; i++) {
    brs_vec2 outward = brs_sub(s->seen[i].pose.position, (brs_vec2){0, 42}); // from the wedge's centre of mass
    assert_true(brs_length(outward) < 10 || brs_dot(outward, s->seen[i].pose.velocity) > 0);
    clockwise += s->seen[i].pose.spin > 0;
  }
  assert_in_range(clockwise, count / 4, 3 * count / 4);
  run_to(s, 990);
  assert_true(look(s, BRS_SHARD) > 0 && speed_of(&s->seen[0]) > 0);
  run_to(s, 1000);
  assert_spans(s, BRS_SHARD, speed_of(body) + spin_of(body), 0, 0);
}

static void shards_burn_away_within_their_life(void **state) {
  scene *s = *state;
  start_death(s, WRECKAGE "shards = 40\nshard_life = 1000..2000");
  int all = stats(s).shards;
  assert_spans(s, BRS_SHARD, body->opacity, 1, 1);
  run_to(s, 999);
  assert_int_equal(look(s, BRS_SHARD), all);
  assert_between(s->seen[0].opacity, 0.001, 0.999);
  run_to(s, 1500);
  assert_in_range(stats(s).shards, 1, all - 1);
  run_to(s, 2000);
  assert_int_equal(stats(s).shards, 0);
}

static void the_hulk_has_its_pieces_and_its_mass_or_is_left_out(void **state) {
  scene *s = *state;
  start_death(s, WRECKAGE "hulk_pieces = 5\nhulk_mass = 500");
  assert_int_equal(look(s, BRS_HULK), 5);
  double mass = 0;
  for (int i = 0; i < 5; i++)
    mass += s->seen[i].mass;
  assert_near(mass, 500, 1e-9);
  start_death(s, WRECKAGE "hulk = no");
  assert_true(stats(s).hulks == 0 && stats(s).shards > 0);
}

static void the_hulk_fades_in_over_its_crossfade(void **state) {
  scene *s = *state;
  start_death(s, WRECKAGE "crossfade = 800");
  assert_spans(s, BRS_HULK, body->opacity, 0, 0);
  for (int ms = 50; ms <= 800; ms += 50) {
    double before = s->seen[0].opacity;
    run_to(s, ms);
    assert_true(look(s, BRS_HULK) == 3 && s->seen[0].opacity > before);
  }
  assert_spans(s, BRS_HULK, body->opacity, 1, 1);
  start_death(s, WRECKAGE "crossfade = 0");
  assert_spans(s, BRS_HULK, body->opacity, 1, 1);
}

static void hulk_pieces_drift_and_turn_and_then_stay(void **state) {
  scene *s = *state;
  start_death(s, WRECKAGE "hulk_speed = 20\nhulk_spin = 8\nhulk_drag = 0.5");
  assert_spans(s, BRS_HULK, speed_of(body), 20, 20);
  assert_spans(s, BRS_HULK, spin_of(body), 8, 8);
  brs_pose start = s->seen[0].pose;
  run_to(s, 6000);
  uint64_t resting = hash_of_bodies(s, BRS_HULK);
  assert_near(brs_distance(s->seen[0].pose.position, start.position), 20 * 6 / 4.0, 1e-6);
  assert_near(degrees_between(s->seen[0].pose.angle, start.angle), 8 * 6 / 4.0, 1e-6);
  run_to(s, 1e9);
  assert_int_equal(hash_of_bodies(s, BRS_HULK), resting);
}

static void the_hulks_emitters_smoulder_and_then_the_death_has_finished(void **state) {
  scene *s = *state;
  brs_hull_def def = fleet_hull_def("smoky.ini");
  def.hulk = def.sprite;
  blow_up(
      s,
      hull_with(s, WRECKAGE "smoulder = 2000\n[hulks]\n0 = 0,0,512,300,(emit-256-128-trail)\n1 = 0,300,512,512", def),
      AT_REST, 1);
  assert_int_equal(look(s, BRS_HULK), 2);
  assert_true(s->seen[0].pose.position.y < 22 && s->seen[1].pose.position.y > 22);
  run_to(s, 1995);
  assert_int_equal(particles(s), 50);
  run_to(s, 5000);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 1);
  assert_int_equal(s->picked[0].time_us, 2500 * MS);
  assert_int_equal(stats(s).hulks, 2);
}

static void a_second_breakup_does_nothing_and_one_that_misses_its_chance_still_comes(void **state) {
  scene *s = *state;
  const char *texts[] = {AT_ONCE "2 = 50,0,0,EXP_STARTBREAKUP",
                         "[explosions]\n1 = 0,0,0,EXP_STARTBREAKUP,chance=0.0001"};
  for (int i = 0; i < BRS_COUNT(texts); i++) {
    start_death(s, texts[i]);
    run_to(s, 60000);
    assert_true(events(s, BRS_EVENT_BREAKUP) == 1 && events(s, BRS_EVENT_FINISHED) == 1 && stats(s).hulks == 3);
  }
}

static void wreckage_takes_the_ships_place_size_mirroring_and_momentum(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(hull_of(s, AT_ONCE));
  blow_up(s, def.hull, AT_REST, 1);
  int count = look(s, BRS_ALL_BODIES);
  def.pose = (brs_pose){{500, -70}, 37 * BRS_DEGREE, {30, 40}, 0.5};
  def.scale = 2;
  def.mirrored = true;
  def.tag = 9;
  assert_true(brs_ship_explode(s->world, brs_ship_create(s->world, &def), 1));
  assert_int_equal(look(s, BRS_ALL_BODIES), 2 * count);
  brs_vec2 turn = {2 * cos(def.pose.angle), 2 * sin(def.pose.angle)};
  for (int i = 0; i < count; i++) {
    brs_pose plain = s->seen[i].pose, placed = s->seen[count + i].pose;
    brs_vec2 arm = brs_rotate((brs_vec2){-plain.position.x, plain.position.y}, turn);
    brs_vec2 parting = brs_rotate((brs_vec2){-plain.velocity.x, plain.velocity.y}, turn);
    assert_at(placed.position, 500 + arm.x, -70 + arm.y);
    assert_at(placed.velocity, 30 - 0.5 * arm.y + parting.x, 40 + 0.5 * arm.x + parting.y);
    assert_near(placed.angle, def.pose.angle, 1e-12);
    assert_near(s->seen[count + i].radius, 2 * s->seen[i].radius, 1e-9);
    assert_int_equal(s->seen[count + i].tag, 9);
  }
}

static void a_hulk_pieces_outline_is_convex_and_holds_its_pixels(void **state) {
  scene *s = *state;
  brs_hull_def hull = fleet_hull_def("whole.ini");
  hull.hulk = hull.sprite;
  brs_ship_def def = brs_default_ship_def(hull_with(s, AT_ONCE "[hulks]\n0 = 0,0,512,512", hull));
  for (int mirrored = 0; mirrored < 2; mirrored++) {
    def.mirrored = mirrored;
    assert_true(brs_ship_explode(s->world, brs_ship_create(s->world, &def), 1));
    assert_int_equal(look(s, BRS_HULK), mirrored + 1);
    brs_vec2 points[BRS_MAX_OUTLINE];
    int count = brs_body_get_outline(s->world, s->handles[mirrored], points);
    assert_in_range(count, 3, BRS_MAX_OUTLINE);
    double area = 0;
    for (int i = 0; i < count; i++) {
      brs_vec2 a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
      assert_true(brs_cross(brs_sub(b, a), brs_sub(c, b)) > 0);
      area += brs_cross(a, b) / 2;
    }
    assert_between(area, 0.95 * 256 * 128, 1.2 * 256 * 128);
  }
}

static void a_hulk_piece_blows_up_again_where_it_has_drifted_to(void **state) {
  scene *s = *state;
  const brs_effect *bang = effect_of(s, "[cue bang]\nradius = 128");
  start_death(s, WRECKAGE "hulk_speed = 100");
  run_to(s, 30000);
  look(s, BRS_HULK);
  brs_body piece = s->handles[0];
  brs_body_info was = s->seen[0];
  assert_true(brs_body_explode(s->world, piece, bang, 5));
  assert_false(brs_body_explode(s->world, piece, bang, 5));
  assert_int_equal(stats(s).hulks, 2);
  int count = look(s, BRS_SHARD);
  assert_true(count > 1);
  for (int i = 0; i < count; i++)
    assert_true(brs_distance(s->seen[i].pose.position, was.pose.position) < was.radius);
  run_to(s, 30000);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_at(s->picked[0].position, was.pose.position.x, was.pose.position.y);
  assert_near(s->picked[0].radius, was.radius, 1e-9);
}

int test_breakup(void) {
  const struct CMUnitTest tests[] = {
      scene_test(shards_or_their_size_set_how_many_there_are),
      scene_test(focus_makes_shards_finer_near_the_blasts_that_came_before),
      scene_test(shards_part_and_tumble_at_their_speeds_and_come_to_rest),
      scene_test(shards_burn_away_within_their_life),
      scene_test(the_hulk_has_its_pieces_and_its_mass_or_is_left_out),
      scene_test(the_hulk_fades_in_over_its_crossfade),
      scene_test(hulk_pieces_drift_and_turn_and_then_stay),
      scene_test(the_hulks_emitters_smoulder_and_then_the_death_has_finished),
      scene_test(a_second_breakup_does_nothing_and_one_that_misses_its_chance_still_comes),
      scene_test(wreckage_takes_the_ships_place_size_mirroring_and_momentum),
      scene_test(a_hulk_pieces_outline_is_convex_and_holds_its_pixels),
      scene_test(a_hulk_piece_blows_up_again_where_it_has_drifted_to),
  };
  return cmocka_run_group_tests_name("breakup", tests, NULL, NULL);
}
