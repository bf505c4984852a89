// Records keep their steps and their pieces when the files are edited under them, by a reload or under a save.
#include "scene.h"

#include "world/broadphase.h"
#include "world/front.h"

#define MIXED                                                                                                          \
  "[debris small]\ncount = 2\n[debris large]\ncount = 1\n[pods boat]\nlife = 9000\n"                                   \
  "[emitter smoke]\ncount = 7\nlife = 9000\n[shockwave ring]\nspeed = 10\n"
#define AHEAD "[debris new]\n[debris newer]\n[pods new]\n[emitter new]\ncount = 100\n[shockwave new]\n"

#define SCRIPT "[explosions]\n1 = 0,0,0,EXP_STARTBREAKUP\n"
#define BOW "0 = 0,0,512,256\n"
#define PORT "1 = 0,256,256,512\n"
#define STARBOARD "2 = 256,256,512,512\n"

static void reload_with(scene *s, const char *path, const char *text) {
  put(s, path, text);
  brs_reload_result result = brs_assets_reload(s->assets);
  assert_true(result.reloaded > 0 && result.failed == 0);
}

static void restore_with(scene *s, const char *path, const char *text) {
  static uint8_t bytes[1 << 16];
  size_t size = brs_world_save(s->world, bytes, sizeof bytes);
  reload_with(s, path, text);
  new_world(s, NULL);
  assert_true(brs_world_restore(s->world, bytes, size));
}

// Each test runs with both.
typedef void editor(scene *s, const char *path, const char *text);
static editor *const editors[] = {reload_with, restore_with};

// The labels of the steps that debris and pods are drawn from, oldest first.
static const char *labels_of_bodies(scene *s) {
  static char labels[256];
  int used = 0;
  labels[0] = 0;
  for (int i = 0, count = look(s, BRS_DEBRIS | BRS_POD); i < count; i++) {
    const brs_body_record *body = brs_body_at(s->world, (int)s->handles[i].index);
    const brs_step *step =
        brs_find_step(body->effect, body->step, body->kind == BRS_POD ? BRS_SECTION_PODS : BRS_SECTION_DEBRIS);
    used += snprintf(labels + used, sizeof labels - (size_t)used, "%s ", step ? step->label : "none");
  }
  return labels;
}

static void start_mixed(scene *s) {
  put(s, "mixed.ini", MIXED);
  brs_assets_reload(s->assets);
  new_world(s, NULL);
  play(s, brs_effect_load(s->assets, "mixed.ini"), AT_REST, 1);
  run_to(s, 100);
}

static void bodies_emissions_and_fronts_keep_their_steps_when_sections_are_inserted(void **state) {
  scene *s = *state;
  for (int i = 0; i < BRS_COUNT(editors); i++) {
    start_mixed(s);
    editors[i](s, "mixed.ini", AHEAD MIXED);
    assert_string_equal(labels_of_bodies(s), "small small large boat ");
    assert_int_equal(particles(s), 7);
    run_to(s, 110);
    assert_string_equal(labels_of_bodies(s), "small small large boat ");
    const brs_front *front = brs_front_at(s->world, s->world->fronts.queues[BRS_SPREADING].first);
    assert_string_equal(brs_find_step(front->effect, front->step, BRS_SECTION_SHOCKWAVE)->label, "ring");
  }
}

static void a_body_whose_section_has_gone_takes_another_of_its_kind_or_waits_for_its_own(void **state) {
  scene *s = *state;
  put(s, "inner.ini", "[debris inner]");
  for (int i = 0; i < BRS_COUNT(editors); i++) {
    start_mixed(s);
    editors[i](s, "mixed.ini", "[play inner]\n[debris large]");
    run_to(s, 110);
    assert_string_equal(labels_of_bodies(s), "inner inner large none ");
    editors[i](s, "mixed.ini", "[pods other]\n[pods boat]\n[debris large]");
    assert_string_equal(labels_of_bodies(s), "inner inner large boat ");
  }
}

static void saved_debris_of_an_effect_that_its_hull_no_longer_plays_takes_the_hulls_new_one(void **state) {
  scene *s = *state;
  put(s, "old.ini", "[debris old]\ncount = 2");
  put(s, "new.ini", "[debris new]");
  put(s, "ship.ini", "[config]\nescapepods = 0\n" SCRIPT "2 = 0,0,0,old\n");
  brs_hull_def def = fleet_hull_def("ship.ini");
  blow_up(s, brs_hull_create(s->assets, &def), AT_REST, 1);
  run_to(s, 100);
  static uint8_t bytes[1 << 16];
  size_t size = brs_world_save(s->world, bytes, sizeof bytes);

  brs_world_destroy(s->world);
  brs_assets_destroy(s->assets);
  put(s, "ship.ini", "[config]\nescapepods = 0\n" SCRIPT "2 = 0,0,0,new\n");
  s->assets = fleet_assets(&s->own, test_allocator(&s->heap), test_logger(&s->log));
  s->world = brs_world_create(s->assets, NULL);
  assert_non_null(brs_hull_create(s->assets, &def));
  assert_true(brs_world_restore(s->world, bytes, size));
  assert_logged(&s->log, "which is not loaded");
  assert_string_equal(labels_of_bodies(s), "new new ");
}

static void break_a_ship(scene *s, const char *text) {
  put(s, "ship.ini", text);
  brs_assets_reload(s->assets);
  new_world(s, NULL);
  brs_hull_def def = fleet_hull_def("ship.ini");
  def.hulk = def.sprite;
  blow_up(s, brs_hull_create(s->assets, &def), AT_REST, 1);
  run_to(s, 100);
}

static uint64_t hash_of_hulk_outlines(scene *s) {
  uint64_t hash = 0;
  assert_int_equal(look(s, BRS_HULK), 3);
  for (int i = 0; i < 3; i++) {
    brs_vec2 points[BRS_MAX_OUTLINE];
    for (int n = brs_body_get_outline(s->world, s->handles[i], points) - 1; n >= 0; n--)
      hash = hash_numbers(hash, (double[]){points[n].x, points[n].y}, 2);
  }
  return hash;
}

static void hulk_pieces_keep_their_shapes_when_their_lines_are_reordered(void **state) {
  scene *s = *state;
  for (int i = 0; i < BRS_COUNT(editors); i++) {
    break_a_ship(s, SCRIPT "[hulks]\n" BOW PORT STARBOARD);
    uint64_t outlines = hash_of_hulk_outlines(s);
    editors[i](s, "ship.ini", SCRIPT "[hulks]\n7 = 200,200,300,300\n" STARBOARD BOW PORT);
    assert_int_equal(hash_of_hulk_outlines(s), outlines);
    run_to(s, 110);
    assert_int_equal(hash_of_hulk_outlines(s), outlines);
  }
}

static void each_shard_has_a_piece_of_a_hull_that_now_cracks_into_fewer(void **state) {
  scene *s = *state;
  for (int i = 0; i < BRS_COUNT(editors); i++) {
    break_a_ship(s, SCRIPT "[wreckage]\nshards = 20\n");
    editors[i](s, "ship.ini", SCRIPT "[wreckage]\nshards = 4\n");
    int count = look(s, BRS_SHARD);
    assert_true(count > 12);
    for (int n = 0; n < count; n++)
      assert_non_null(brs_body_footprint(brs_body_at(s->world, (int)s->handles[n].index)));
  }
}

int test_edits(void) {
  const struct CMUnitTest tests[] = {
      scene_test(bodies_emissions_and_fronts_keep_their_steps_when_sections_are_inserted),
      scene_test(a_body_whose_section_has_gone_takes_another_of_its_kind_or_waits_for_its_own),
      scene_test(saved_debris_of_an_effect_that_its_hull_no_longer_plays_takes_the_hulls_new_one),
      scene_test(hulk_pieces_keep_their_shapes_when_their_lines_are_reordered),
      scene_test(each_shard_has_a_piece_of_a_hull_that_now_cracks_into_fewer),
  };
  return cmocka_run_group_tests_name("edits", tests, NULL, NULL);
}
