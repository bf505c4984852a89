// Turrets on a ship, and on its wreck.
#include "lab.h"

#define HALVES                                                                                                         \
  "[wreckage]; style = tear; heat = 0; peel = 0; hulk_speed = 60; hulk_spin = 20; [cuts]; 0 = 0,128, 256,128"

// A red copy of the ship, a quarter of its size.
static brs_ship mount(brs_ship ship, brs_vec2 place, bool beneath) {
  brs_part_def def = brs_default_part_def(lab.hull);
  def.ship = ship;
  def.pose.position = place;
  def.scale = 0.25;
  def.beneath = beneath;
  def.fate = BRS_PART_STAYS;
  brs_ship part = brs_part_create(lab.world, &def);
  brs_ship_set_tint(lab.world, part, (brs_color){1, 0, 0, 1});
  return part;
}

static blob red_of(shot picture) {
  for (brs_color *c = picture.pixels; c < picture.pixels + (ptrdiff_t)picture.width * picture.height; c++)
    *c = c->r > 4 * c->g ? *c : (brs_color){0};
  return measure(picture);
}

TEST(a_part_is_drawn_above_or_beneath_its_ship_and_is_mirrored_with_it) {
  brs_ship ship = add_ship("", "[breakup]");
  brs_ship part = mount(ship, (brs_vec2){128, 0}, false);
  assert_at(red_of(draw()).center, 32, 0, 0.6);
  brs_ship_remove(lab.world, part);
  mount(ship, (brs_vec2){128, 0}, true);
  assert_at(red_of(draw()).center, 36, 0, 0.6);
  brs_ship_set_mirrored(lab.world, ship, true);
  assert_at(red_of(draw()).center, -36, 0, 0.6);
}

TEST(a_part_that_stays_moves_and_chars_with_its_slab) {
  brs_ship ship = add_ship(HALVES, "[breakup]");
  mount(ship, (brs_vec2){0, 64}, false);
  blob alive = red_of(draw());
  brs_ship_explode(lab.world, ship, 1);
  blob broken = red_of(draw_at(BREAKUP_MS));
  assert_at(broken.center, alive.center.x, alive.center.y, 0.1);
  assert_near(broken.light, alive.light, 0.02 * alive.light);

  advance_to(6000);
  brs_body slabs[2];
  brs_body_info stern;
  assert_int_equal(brs_world_find_bodies(lab.world, NULL, BRS_HULK, slabs, 2), 2);
  brs_body_get_info(lab.world, slabs[0], &stern);
  brs_body_get_info(lab.world, slabs[stern.pose.position.y < 0], &stern);
  lab.camera.center = stern.pose.position;
  shot later = draw();
  restore_into_a_new_world();
  assert_near(worst_gap(later, draw()), 0, 0);
  assert_at(red_of(later).center, 0, 0, 3);
  assert_between(red_of(later).light / alive.light, 0.15, 0.6);
}

TEST(a_part_that_is_shot_off_leaves_from_where_it_stood) {
  brs_ship part = mount(add_ship("[wreckage]; heat = 0; hulk_drag = 0.01", "[breakup]"), (brs_vec2){64, 0}, false);
  lab.camera.center.x = 100;
  brs_ship_move(lab.world, part, (brs_pose){.position = {200, 0}, .angle = 0.5});
  shot mounted = draw();
  brs_part_break_off(lab.world, part, (brs_vec2){0, 80}, 1);
  assert_near(worst_gap(mounted, draw()), 0, 0.002);
  assert_at(red_of(draw_at(1000)).center, 25, 20, 0.6);
}

int test_parts(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_part_is_drawn_above_or_beneath_its_ship_and_is_mirrored_with_it),
      lab_test(a_part_that_stays_moves_and_chars_with_its_slab),
      lab_test(a_part_that_is_shot_off_leaves_from_where_it_stood),
  };
  return cmocka_run_group_tests_name("parts", tests, NULL, NULL);
}
