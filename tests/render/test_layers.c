// Effects beneath ships, and frames that the host draws in ranges of layers.
#include "lab.h"

// Smoke and light on layers of their own, beside one another and over one another.
static void play_a_stack(void) {
  const char *text = "[glare]; size = 30; life = 900; curve = 0.3; position = 30, 30; ";
  for (int layer = -12; layer <= 6; layer += 3)
    text = format(
        "%s%s", text,
        labelled_emitter(format("n%d", layer + 12),
                         format("layer = %d; count = 3; speed = 9..40; spread = 360; size = 20; alpha = 0.5; "
                                "position = %d, 0; additive = %d; color = %s",
                                layer, 4 * layer, layer != -6 && layer != -12, layer % 2 ? "ff8000" : "0080ff")));
  play(text);
  advance_to(500);
}

static shot draw_in_ranges(int step) {
  clear_target();
  brs_renderer_configure(lab.renderer, &lab.settings);
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  for (int layer = BRS_LOWEST_LAYER; layer <= BRS_HIGHEST_LAYER; layer += step)
    brs_draw_layers(lab.renderer, layer, layer + step - 1);
  brs_draw_ships(lab.renderer); // nothing is left for these
  brs_draw_effects(lab.renderer);
  return read_easel(&lab.target);
}

static void add_ship_and_play(const char *keys) {
  edit_effect(emitter(format("size = 100; color = ff0000; %s", keys)));
  add_ship("", "[breakup]");
  lab.instance.scale = 4;
  brs_instance_create(lab.world, &lab.instance);
}

TEST(layer_minus_8_covers_a_ship_and_minus_9_lies_beneath_it) {
  add_ship_and_play("layer = -8");
  assert_above(color_at(draw(), 0, 0).r, 1);
  add_ship_and_play("layer = -9");
  shot whole = draw();
  assert_color(color_at(whole, 0, 0), decoded(0.502), decoded(0.502), decoded(0.502), 0.01);
  assert_color(color_at(whole, 40, 0), 1, 0, 0, 0.01);

  clear_target();
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  brs_draw_wreckage(lab.renderer);
  brs_draw_ships(lab.renderer);
  brs_draw_effects(lab.renderer);
  assert_near(worst_gap(whole, read_easel(&lab.target)), 0, 0);
}

TEST(a_host_that_draws_only_the_effects_loses_no_layer) {
  add_ship_and_play("layer = -12");
  clear_target();
  brs_renderer_configure(lab.renderer, &lab.settings);
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  brs_draw_effects(lab.renderer);
  assert_color(color_at(read_easel(&lab.target), 0, 0), 1, 0, 0, 0.01);
}

TEST(ranges_add_up_to_the_whole_frame_with_its_bloom) {
  play_a_stack();
  shot plain = draw();
  for (int step = 1; step < 30; step += 4)
    assert_below(worst_gap(plain, draw_in_ranges(step)), 0.01);
  lab.settings.bloom = 1;
  shot bloomed = draw();
  assert_above(share_changed(plain, bloomed), 0.05);
  assert_below(share_changed(bloomed, draw_in_ranges(4)), 0.03);
}

TEST(a_range_bends_what_was_drawn_before_it_and_no_other_bends) {
  lab.is_striped = true;
  play("[shockwave]; force = 200; speed = 100; brightness = 0; [emitter]; look = shimmer; size = 40; layer = -3");
  shot whole = draw_at(500);
  assert_below(share_changed(whole, draw_in_ranges(1)), 0.001);
  clear_target();
  shot stripes = read_easel(&lab.target);
  assert_above(share_changed(stripes, whole), 0.01);
  brs_draw_layers(lab.renderer, -2, BRS_HIGHEST_LAYER - 1);
  assert_near(worst_gap(stripes, read_easel(&lab.target)), 0, 0);
}

TEST(ranges_share_the_flash_limit) {
  const char *text = "";
  for (int layer = -10; layer <= 6; layer += 4)
    text = format("%s[emitter n%d]; look = disc; size = 400; alpha = 1; life = 50; repeat = endless; interval = 100; "
                  "layer = %d; ",
                  text, layer + 10, layer);
  use_stock_settings();
  lab.settings.reduced_flash = true;
  play(text);
  advance_to(2020);
  assert_between(decoded(light_at(draw_in_ranges(1), 0, 0)), 0.02, 0.08);
  assert_between(decoded(light_at(draw(), 0, 0)), 0.02, 0.08);
}

TEST(light_on_many_layers_takes_no_more_draws_than_on_one) {
  emitted(100, "");
  int draws = brs_renderer_get_stats(lab.renderer).draws;
  play(format("%s%s%s", labelled_emitter("a", "layer = -8"), labelled_emitter("b", "count = 2"),
              labelled_emitter("c", "count = 4; layer = 8")));
  assert_near(light_at(draw_at(100), 0, 0), 7, 0.05);
  assert_int_equal(brs_renderer_get_stats(lab.renderer).draws, draws);
  clear_target();
  brs_draw_layers(lab.renderer, 0, INT32_MAX);
  brs_draw_layers(lab.renderer, 8, 0);
  brs_draw_layers(NULL, 0, 8);
  assert_near(light_at(read_easel(&lab.target), 0, 0), 6, 0.05);
}

int test_layers(void) {
  const struct CMUnitTest tests[] = {
      lab_test(layer_minus_8_covers_a_ship_and_minus_9_lies_beneath_it),
      lab_test(a_host_that_draws_only_the_effects_loses_no_layer),
      lab_test(ranges_add_up_to_the_whole_frame_with_its_bloom),
      lab_test(a_range_bends_what_was_drawn_before_it_and_no_other_bends),
      lab_test(ranges_share_the_flash_limit),
      lab_test(light_on_many_layers_takes_no_more_draws_than_on_one),
  };
  return cmocka_run_group_tests_name("layers", tests, NULL, NULL);
}
