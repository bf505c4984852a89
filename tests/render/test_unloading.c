// Pictures that the host names, and what the renderer keeps of assets that come and go.
#include "lab.h"
#include "scene/atlas.h"

// Red on its left and green on its right.
static const uint8_t sheet[] = {255, 0, 0, 255, 0, 255, 0, 255};

static bool name_texel(int x) {
  return brs_assets_set_pixels(lab.assets, "Ember", &(brs_pixels){sheet, 2, 1, {x, 0, 1, 1}});
}

TEST(a_texture_key_takes_named_pixels_and_follows_them_at_a_reload) {
  assert_true(name_texel(0));
  assert_color(color_at(emitted(0, "texture = ember; size = 20"), 0, 0), 1, 0, 0, 0.01);
  assert_true(name_texel(1));
  assert_color(color_at(draw(), 0, 0), 1, 0, 0, 0.01);
  assert_int_equal(brs_assets_reload(lab.assets).reloaded, 1);
  assert_color(color_at(draw_at(1), 0, 0), 0, 1, 0, 0.01);

  play("[cue idle]");
  assert_true(brs_assets_set_pixels(lab.assets, "ember", NULL));
  assert_null(brs_effect_create(lab.assets, &(brs_effect_def){.text = "[emitter]\ntexture = ember"}));
  assert_logged(&lab.log, "cannot find the texture");
  assert_false(name_texel(2));
  assert_logged(&lab.log, "is not inside the picture");
  assert_false(brs_assets_set_pixels(lab.assets, "", NULL) || brs_assets_set_pixels(NULL, "ember", NULL));
  lab.log = (test_log){0};
}

TEST(what_is_left_draws_as_it_did_when_an_older_effect_is_freed) {
  brs_effect *older = brs_effect_create(lab.assets, &(brs_effect_def){.text = "[emitter]\ncolor = ff0000"});
  brs_effect *newer = brs_effect_create(lab.assets, &(brs_effect_def){.text = "[emitter]\ncolor = 00ff00\nsize = 30"});
  brs_effect_play(lab.world, newer, (brs_pose){0});
  shot before = draw_at(100);
  assert_true(measure(before).area > 0);
  assert_true(brs_effect_unload(lab.assets, older) && brs_effect_unload(lab.assets, newer));
  assert_int_equal(brs_assets_collect(lab.assets), 1);
  assert_below(worst_gap(draw(), before), 1e-6);
}

static void ignore(void *user, brs_upload upload) {
  (void)user, (void)upload;
}

TEST(the_atlas_uses_freed_cells_again_and_gives_back_its_pages) {
  brs_context context = brs_make_context((brs_allocator){0}, (brs_logger){0}, NULL);
  brs_device device = {&context, .max_side = 1024, .max_pages = 64, .upload = ignore};
  brs_image_table table = {0};
  brs_atlas atlas = {0};
  const brs_image *images[12];
  for (int i = 0; i < BRS_COUNT(images); i++)
    images[i] = brs_image_create(&context, &table, 512, 512);
  assert_true(brs_atlas_update(&atlas, &device, &table));
  assert_int_equal(atlas.pages, 3);
  for (int i = 1; i < BRS_COUNT(images); i++)
    brs_image_release(&context, &table, images[i]);
  for (int round = 0; round < 10; round++) {
    assert_true(brs_atlas_update(&atlas, &device, &table));
    assert_int_equal(atlas.pages, 1);
    brs_image_release(&context, &table, images[0]);
    images[0] = brs_image_create(&context, &table, 512, 512);
  }
  brs_image_release(&context, &table, images[0]);
  brs_free(&context, table.slots);
  brs_free(&context, atlas.cells);
}

int test_unloading(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_texture_key_takes_named_pixels_and_follows_them_at_a_reload),
      lab_test(what_is_left_draws_as_it_did_when_an_older_effect_is_freed),
      lab_test(the_atlas_uses_freed_cells_again_and_gives_back_its_pages),
  };
  return cmocka_run_group_tests_name("unloading", tests, NULL, NULL);
}
