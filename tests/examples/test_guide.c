// Runs the code of docs/embedding.md. Its functions are static, so the compiler names any that these tests leave out.
#include "common/headless.h"
#include "kit/vec.h"
#include "support.h"

#include "embedding.h"

#define SIDE 96

static headless *context;
static target screen;
static int times_drawn;

static int begin(void **state) {
  (void)state;
  static test_log log;
  context = headless_open(HEADLESS_GL, test_logger(&log));
  if (!context || !target_create(&screen, SIDE, SIDE))
    return -1;
  start(headless_load);
  return renderer ? 0 : -1;
}

static int end(void **state) {
  (void)state;
  stop();
  target_destroy(&screen);
  headless_close(context);
  return 0;
}

static int empty_the_world(void **state) {
  (void)state;
  brs_world_reset(world);
  return 0;
}

// Of the screen, from 0 to 1. Clears it.
static double take_brightness(void) {
  static uint8_t rgba[SIDE * SIDE * 4];
  target_read(&screen, rgba);
  glClear(GL_COLOR_BUFFER_BIT);
  double sum = 0;
  for (int i = 0; i < SIDE * SIDE; i++)
    sum += rgba[4 * i];
  return sum / (255 * SIDE * SIDE);
}

static void count_drawing(void) {
  times_drawn++;
}

static void the_first_explosion_shows_in_one_pass_or_three(void **state) {
  (void)state;
  glClear(GL_COLOR_BUFFER_BIT);
  frame(0.5, SIDE, SIDE);
  double brightness = take_brightness();
  assert_between(brightness, 0.2, 1);
  brs_camera camera = brs_default_camera(SIDE, SIDE);
  draw(&camera, count_drawing);
  assert_near(take_brightness(), brightness, 0.002);
  assert_int_equal(times_drawn, 1);
}

static void a_ship_from_an_atlas_breaks_up_and_shakes_the_camera(void **state) {
  (void)state;
  static uint8_t atlas[160 * 64 * 4]; // a fighter's death would be too small to shake it
  memset(atlas, 255, sizeof atlas);
  brs_hull *hull = hull_from_atlas("barge", (brs_pixels){atlas, 160, 64, {8, 8, 128, 40}});
  assert_non_null(hull);
  assert_near(brs_hull_get_info(hull).size.x, 128, 1e-9);
  brs_ship ship = hand_over(hull, (brs_pose){0});
  brs_world_advance(world, BRS_SECOND);
  assert_int_equal(brs_ship_get_state(world, ship), BRS_SHIP_BROKEN);
  assert_true(hardest_shake() > 0);
}

static void an_engine_burns_until_its_ship_breaks_up(void **state) {
  (void)state;
  brs_ship ship = brs_ship_add(world, brs_hull_load(assets, "cruiser"), (brs_pose){0});
  brs_instance plume = light_engine(ship, vec(0, 134));
  brs_world_advance(world, 60 * BRS_SECOND);
  assert_true(brs_world_count_particles(world) > 0);
  brs_ship_explode(world, ship, 1);
  brs_world_advance(world, 5 * BRS_SECOND);
  assert_false(brs_instance_is_playing(world, plume));
}

static void a_turret_aims_and_is_shot_from_a_mirrored_ship(void **state) {
  (void)state;
  brs_ship ship = brs_ship_add(world, brs_hull_load(assets, "bare_frigate"), (brs_pose){.angle = 1});
  brs_ship_set_mirrored(world, ship, true);
  brs_ship turret = mount_turret(ship, vec(90, 0));
  brs_vec2 mark = {-900, 300}, pivot = brs_ship_get_pose(world, turret).position;
  aim_turret(turret, vec(90, 0), mark);
  brs_vec2 muzzle = brs_ship_to_world(world, turret, vec(0, -20));
  assert_near(angle_between(heading_to(pivot, muzzle), heading_to(pivot, mark)), 0, 1e-6);
  assert_false(shoot(ship, muzzle, mark, true));
  assert_true(shoot((brs_ship){0}, mark, pivot, true));
  assert_int_equal(brs_ship_get_state(world, turret), BRS_SHIP_DYING);
  assert_int_equal(brs_ship_get_state(world, ship), BRS_SHIP_ALIVE);
}

static void a_grenade_pushes_a_crate_once(void **state) {
  (void)state;
  crate box = {.position = {2, 0}, .mass = 50, .probe = brs_make_probe(world, vec(2, 0), 1)};
  set_off_grenade(vec(0, 0));
  for (int i = 0; i < 60; i++) {
    brs_world_advance(world, BRS_SECOND / 60);
    feel_blasts(&box);
  }
  assert_near(box.velocity.x, 400 * (1 - 2.0 / 8) / 50, 1e-9);
}

static void a_way_is_cleared_through_a_hulk(void **state) {
  (void)state;
  hand_over(brs_hull_load(assets, "cruiser"), (brs_pose){0});
  brs_world_advance(world, BRS_SECOND);
  assert_true(brs_world_get_stats(world).hulks > 0);
  clear_a_way((brs_box){{-500, -500}, {500, 500}});
  assert_int_equal(brs_world_get_stats(world).hulks, 0);
}

static void a_client_that_hears_late_has_the_same_wreckage(void **state) {
  (void)state;
  uint8_t message[BRS_DEATH_SIZE];
  brs_world *client = brs_world_create(assets, NULL);
  send_death(brs_hull_load(assets, "cruiser"), (brs_pose){.velocity = {30, 5}}, message);
  brs_world_advance(world, BRS_SECOND);
  brs_world_advance(client, BRS_SECOND);
  receive_death(client, message);

  brs_body_info seen[2];
  for (int i = 0; i < 2; i++) {
    brs_body first;
    assert_true(brs_world_find_bodies(i ? client : world, NULL, BRS_HULK, &first, 1) > 0);
    assert_true(brs_body_get_info(i ? client : world, first, &seen[i]));
  }
  assert_near(vec_distance(seen[0].pose.position, seen[1].pose.position), 0, 1e-9);
  brs_world_destroy(client);
}

static void a_save_brings_the_world_back(void **state) {
  (void)state;
  hand_over(brs_hull_load(assets, "cruiser"), (brs_pose){0});
  uint64_t hash = brs_world_hash(world);
  size_t size;
  void *bytes = save(&size);
  brs_world_advance(world, BRS_SECOND);
  bool is_restored = brs_world_restore(world, bytes, size);
  free(bytes);
  assert_true(is_restored);
  assert_int_equal(brs_world_hash(world), hash);
}

static void a_missing_hull_is_reported_to_the_stream(void **state) {
  (void)state;
  char report[256] = "";
  FILE *stream = fmemopen(report, sizeof report - 1, "w");
  brs_assets *own = assets_that_report_to(stream);
  assert_null(brs_hull_load(own, "nowhere.ini"));
  brs_assets_destroy(own);
  fclose(stream);
  assert_non_null(strstr(report, "nowhere.ini"));
}

static void stock_files_are_served_from_a_folder(void **state) {
  (void)state;
  brs_assets *own = assets_with_stock_in(SOURCE_DIR "/tests/release/0.1");
  brs_hull *served = brs_hull_load(own, "cruiser");
  assert_non_null(served);
  assert_true(brs_hull_get_info(served).duration_us != brs_hull_get_info(brs_hull_load(assets, "cruiser")).duration_us);
  brs_assets_destroy(own);
}

static void a_far_engine_is_drawn_in_layers_until_it_is_throttled_back(void **state) {
  (void)state;
  origin = (brs_vec2){1e12, 0};
  brs_camera camera = brs_default_camera(SIDE, SIDE);
  camera.center = to_world(0, 0);
  brs_instance engine =
      brs_effect_play(world, brs_effect_load(assets, "engine_plume"), (brs_pose){.position = to_world(30, 0)});
  take_brightness();
  times_drawn = 0;
  for (int throttle = 1; throttle >= 0; throttle--) {
    drive(engine, throttle);
    brs_world_advance(world, BRS_SECOND);
    draw_in_layers(&camera, count_drawing, count_drawing);
    assert_int_equal(take_brightness() > 0, throttle);
  }
  assert_int_equal(times_drawn, 4);
  times_drawn = 0;
}

static void the_scenery_holds_debris_back(void **state) {
  (void)state;
  set_the_scenery(&(brs_circle){{300, 0}, 100}, 1);
  brs_effect_play(world, brs_effect_load(assets, "EXP_CRUISERDEBRIS"), (brs_pose){{0, 400}, 0, {0, 600}, 0});
  brs_world_advance(world, 9 * BRS_SECOND);
  assert_true(brs_world_find_bodies(world, NULL, BRS_DEBRIS, NULL, 0) > 0);
  assert_int_equal(brs_world_find_bodies(world, &(brs_box){{-900, 505}, {900, 9000}}, BRS_DEBRIS, NULL, 0), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_first_explosion_shows_in_one_pass_or_three),
      cmocka_unit_test(a_far_engine_is_drawn_in_layers_until_it_is_throttled_back),
      cmocka_unit_test(the_scenery_holds_debris_back),
      cmocka_unit_test_setup(a_ship_from_an_atlas_breaks_up_and_shakes_the_camera, empty_the_world),
      cmocka_unit_test_setup(an_engine_burns_until_its_ship_breaks_up, empty_the_world),
      cmocka_unit_test_setup(a_turret_aims_and_is_shot_from_a_mirrored_ship, empty_the_world),
      cmocka_unit_test_setup(a_grenade_pushes_a_crate_once, empty_the_world),
      cmocka_unit_test_setup(a_way_is_cleared_through_a_hulk, empty_the_world),
      cmocka_unit_test_setup(a_client_that_hears_late_has_the_same_wreckage, empty_the_world),
      cmocka_unit_test_setup(a_save_brings_the_world_back, empty_the_world),
      cmocka_unit_test(a_missing_hull_is_reported_to_the_stream),
      cmocka_unit_test(stock_files_are_served_from_a_folder),
  };
  return cmocka_run_group_tests(tests, begin, end);
}
