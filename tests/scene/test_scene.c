// What a camera sees, as records, uploads and passes, with no OpenGL.
#include "support.h"

#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
  test_log log;
  brs_context context;
  brs_assets *assets;
  brs_world *world;
  brs_scene scene;
  brs_render_settings settings;
  brs_camera camera;
  brs_host_target host;
  brs_upload sizes[BRS_TEXTURE_COUNT][BRS_ATLAS_TOP_LEVEL + 1];
  int uploads[BRS_TEXTURE_COUNT];
} it;

// Every upload must lie within what was allocated before it.
static void take_upload(void *user, brs_upload upload) {
  (void)user;
  brs_upload *whole = &it.sizes[upload.texture][upload.level];
  if (!upload.pixels)
    *whole = upload;
  assert_in_range(upload.area.x + upload.area.width, 1, whole->area.width);
  assert_in_range(upload.area.y + upload.area.height, 1, whole->area.height);
  assert_in_range(upload.first_page + upload.pages, 0, whole->pages);
  assert_in_range(whole->area.width, 1, 1024);
  it.uploads[upload.texture]++;
}

static int set_up(void **state) {
  (void)state;
  memset(&it, 0, sizeof it);
  it.context.logger = test_logger(&it.log);
  it.assets = brs_assets_create(&(brs_assets_def){.logger = it.context.logger});
  it.world = brs_world_create(it.assets, NULL);
  it.settings = brs_default_render_settings();
  it.camera = brs_default_camera(640, 360);
  it.host.can_copy = true;
  return !brs_scene_create(&it.scene, it.assets, (brs_device){&it.context, 1024, 256, take_upload, NULL, true});
}

static int tear_down(void **state) {
  (void)state;
  brs_scene_destroy(&it.scene);
  brs_world_destroy(it.world);
  brs_assets_destroy(it.assets);
  assert_string_equal(it.log.text, "");
  return 0;
}

#define TEST(name) static void name(void **state __attribute__((unused)))
#define scene_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void play(const char *text, double x) {
  const brs_effect *effect = brs_effect_create(it.assets, &(brs_effect_def){.text = text});
  brs_effect_play(it.world, effect, (brs_pose){.position = {x, 0}});
}

static void plan(void) {
  it.scene.pass_count = 0;
  assert_true(brs_scene_update_assets(&it.scene, it.settings.quality));
  brs_scene_begin(&it.scene, it.world, &it.camera, &it.settings);
  assert_true(brs_scene_gather(&it.scene, it.world));
  brs_plan_light_map(&it.scene);
  brs_plan_effects(&it.scene, &it.host, brs_layers_in_use(&it.scene));
}

static int count_passes(brs_action action, brs_surface target) {
  int count = 0;
  for (int i = 0; i < it.scene.pass_count; i++)
    count += it.scene.passes[i].action == action && it.scene.passes[i].batch.target == target;
  return count;
}

static void start_death(void) {
  brs_ship_explode(it.world, brs_ship_add(it.world, brs_hull_load(it.assets, "fighter"), (brs_pose){0}), 1);
  play("[shockwave]\n[emitter]\nadditive = 0\n[emitter]\ncount = 20000\nsize = 2\nlayer = 8", 0);
  brs_world_advance(it.world, 150 * BRS_MILLISECOND);
}

TEST(no_pass_reads_its_own_target_or_a_surface_that_the_frame_has_not_filled) {
  start_death();
  for (int variant = 0; variant < 16; variant++) {
    it.settings.linear = variant & 1;
    it.settings.bloom = (float)(variant & 2);
    it.settings.quality = variant & 4 ? BRS_QUALITY_LOW : BRS_QUALITY_HIGH;
    it.host.can_copy = variant & 8;
    plan();
    bool is_filled[BRS_HOST_BEFORE + 1] = {[BRS_BLANK] = true, [BRS_HOST] = true};
    for (const brs_pass *pass = it.scene.passes; pass < it.scene.passes + it.scene.pass_count; pass++) {
      brs_surface target = pass->batch.target;
      assert_true(is_filled[pass->source] && is_filled[pass->second_source]);
      assert_true(pass->source != target && pass->second_source != target);
      is_filled[target] |= pass->action == BRS_CLEAR || pass->action == BRS_COPY || pass->blend == BRS_REPLACE;
      assert_true(is_filled[target]);
    }
    assert_int_equal(count_passes(BRS_COPY, BRS_HOST_COPY), it.host.can_copy);
    assert_true(count_passes(BRS_DRAW, BRS_SPLATS) > 0);
  }
}

TEST(gathering_leaves_every_byte_of_the_world_alone) {
  start_death();
  size_t bodies = (size_t)it.world->bodies.capacity * it.world->bodies.item_size;
  uint64_t before =
      brs_hash_bytes(brs_hash_bytes(BRS_HASH_START, it.world, sizeof *it.world), it.world->bodies.items, bodies);
  plan();
  assert_true(brs_count_sprites(&it.scene, BRS_HULKS, BRS_PODS) > 0);
  assert_int_equal(
      brs_hash_bytes(brs_hash_bytes(BRS_HASH_START, it.world, sizeof *it.world), it.world->bodies.items, bodies),
      before);
}

TEST(a_burst_is_one_record_in_screen_space_and_one_off_screen_is_none) {
  it.camera.center.x = 1e9;
  it.camera.zoom = 2;
  play("[emitter]\ncount = 1000\nsize = 20", 1e9 + 30);
  play("[emitter]\ncount = 1000\nsize = 21", 0);
  plan();
  assert_int_equal(it.scene.effect_count, 1);
  assert_int_equal(it.scene.effects[0].records, 1);
  assert_int_equal(it.scene.effects[0].quads, 1000);
  brs_span_record span;
  memcpy(&span, it.scene.table.texels[it.scene.effects[0].first], sizeof span);
  assert_near(span.position.x, 60, 0);
  assert_near(span.axes.x, 2, 0);
}

TEST(the_assets_are_uploaded_once_and_each_frame_once) {
  start_death();
  plan();
  memset(it.uploads, 0, sizeof it.uploads);
  plan();
  for (brs_texture texture = 0; texture < BRS_TEXTURE_COUNT; texture++)
    assert_int_equal(it.uploads[texture], texture == BRS_TEXTURE_FRAME);
}

TEST(a_key_goes_to_the_word_that_its_accessor_reads_in_the_shaders_units) {
  static char header[BRS_GLSL_HEADER_SIZE];
  brs_write_glsl_header(header, 1024);
  assert_in_range(strlen(header), 1, sizeof header * 9 / 10);
  assert_null(strstr(header, "#error"));
  play("[emitter]\nstretch = 250", 0);
  plan();
  const char *accessor = strstr(header, "#define emitter_stretch(at) uintBitsToFloat(frame_texel((at) + ");
  assert_non_null(accessor);
  char *rest;
  long texel = it.scene.runs[0].record.emitter + strtol(strchr(accessor, '+') + 1, &rest, 10);
  float seconds;
  memcpy(&seconds, &it.scene.table.texels[texel][strcspn("xyzw", (char[]){rest[2], 0})], sizeof seconds);
  assert_near(seconds, 0.25, 0);
}

static size_t bytes_of(brs_texture texture) {
  size_t bytes = 0;
  for (const brs_upload *level = it.sizes[texture]; level <= &it.sizes[texture][BRS_ATLAS_TOP_LEVEL]; level++)
    bytes += (size_t)4 * level->area.width * level->area.height * level->pages;
  return bytes;
}

TEST(the_stock_books_keep_to_their_budgets_and_cost_nothing_until_an_effect_uses_them) {
  static const char *const names[] = {"ball_1", "ball_2", "ball_3", "plume_1", "plume_2", "breach"};
  size_t on_disk = 0;
  plan();
  assert_in_range(bytes_of(BRS_TEXTURE_BOOKS), 1, 10000);
  for (int i = 0; i < BRS_COUNT(names); i++) {
    char text[128];
    snprintf(text, sizeof text, "[emitter]\nbook = stock:effects/books/%s.book", names[i]);
    play(text, 0);
    on_disk += brs_stock_file(strstr(text, "effects/")).size;
  }
  plan();
  size_t full = bytes_of(BRS_TEXTURE_BOOKS);
  it.settings.quality = BRS_QUALITY_LOW;
  plan();
  print_message("%zu bytes on disk, and %zu as textures\n", on_disk, full);
  assert_in_range(on_disk, 1, 12000000);
  assert_in_range(full, 1, 128000000);
  assert_in_range(bytes_of(BRS_TEXTURE_BOOKS), 1, full / 4);
}

// ---- Budgets

static void expect_warning(const char *fragment) {
  assert_logged(&it.log, fragment);
  assert_int_equal(it.log.errors, 0);
  it.log = (test_log){0};
}

static int count_records(void) {
  int records = it.scene.lights.records + brs_count_sprites(&it.scene, BRS_HULKS, BRS_SHIPS);
  for (const brs_batch *batch = it.scene.effects; batch < it.scene.effects + it.scene.effect_count; batch++)
    records += brs_draws_sprites(batch->program) ? 0 : batch->records;
  return records;
}

static void start_again(const char *text, int records, double overdraw) {
  brs_world_reset(it.world);
  it.scene.budget = (brs_frame_budget){.records = records, .overdraw = overdraw};
  play(text, 0);
  brs_world_advance(it.world, 50 * BRS_MILLISECOND);
}

static const char *const crowds[] = {
    "[emitter]\nsize = 200\nrepeat = 400",
    "[glare]\nsize = 100\nrepeat = 400",
    "[light]\nradius = 400\nrepeat = 400",
    "[shockwave]\nwidth = 40\nforce = 0\nreach = 500\nrefraction = 0\nrepeat = 200",
    "[shield]\nradius = 100\nrepeat = 400",
    "[beam]\nwidth = 60\nlength = 300\nrepeat = 400",
    "[lightning]\nwidth = 20\nlength = 300\nrepeat = 400",
    "[debris]\ncount = 400\nsize = 200",
    "[pods]\ncount = 400\nsize = 200",
};

// What is drawn: a particle is thinned within its record.
static double count_drawn(void) {
  return it.scene.particles > 0 ? (double)it.scene.particles : count_records();
}

TEST(each_primitive_thins_out_to_the_hosts_budget_of_records_with_one_warning) {
  for (int i = 0; i < BRS_COUNT(crowds); i++) {
    start_again(crowds[i], 1000000, 1e6);
    plan();
    int all = count_records();
    assert_in_range(all, 200, 100000);
    assert_string_equal(it.log.text, "");
    it.scene.budget.records = all / 4;
    plan();
    plan();
    assert_in_range(count_records(), 1, all * 3 / 8);
    assert_int_equal(it.log.warnings, 1);
    expect_warning("budget of records");
  }
}

TEST(each_primitive_thins_out_to_the_hosts_budget_of_overdraw) {
  for (int i = 0; i < BRS_COUNT(crowds); i++) {
    start_again(crowds[i], 1000000, 1e6);
    plan();
    double all = count_drawn(), screens = it.scene.budget.total.of[BRS_PIXELS] / (640 * 360);
    assert_between(screens, 4, 1e5);
    it.scene.budget.overdraw = screens / 4;
    plan();
    assert_between(count_drawn() / all, 0.08, 0.35);
    expect_warning("budget of overdraw");
  }
}

TEST(only_the_step_that_takes_the_most_is_thinned) {
  start_again("[glare]\nsize = 1000\nrepeat = 200", 0, 20);
  play("[emitter]\ncount = 300\nsize = 30", 0);
  plan();
  assert_int_equal(it.scene.particles, 300);
  assert_in_range(count_records(), 10, 40);
  expect_warning("overdraw");
}

TEST(the_default_budget_cuts_a_heavy_effect_short_even_if_it_hides_behind_a_light_one) {
  static const char *const mods[] = {"[glare]\nsize = 100000\nlife = 3600000\ncurve = 1\nrepeat = 10000",
                                     "[play EXP_BLASTGLARE]\nscale = 10\nrepeat = 3000",
                                     "[emitter]\nrate = 60\nlife = 60000\nsize = 2\nrepeat = 10000"};
  for (int i = 0; i < BRS_COUNT(mods); i++) {
    start_again(mods[i], 0, 0);
    brs_world_advance(it.world, i == 2 ? 59 * BRS_SECOND : 0);
    plan();
    int glares = 0;
    for (int n = 0; n < it.scene.effect_count; n++)
      glares += it.scene.effects[n].program == BRS_PROGRAM_GLARES ? it.scene.effects[n].records : 0;
    assert_in_range(glares, 0, 2 * 256 / BRS_HEAVY_WEIGHT);
    assert_in_range(glares + it.scene.particles, 1, 1 << 20);
    expect_warning("over its budget");
  }
}

TEST(the_debris_of_a_heavy_effect_is_thinned_to_a_few_screens) {
  start_again("[debris]\ncount = 30000\nspeed = 0\nsize = 20", 0, 0);
  plan();
  assert_in_range(it.scene.sprites[BRS_DEBRIS_PIECES].batch.records, 100, 10000);
  expect_warning("over its budget");
}

TEST(the_default_budget_leaves_stock_deaths_and_a_fountain_of_ten_million_alone) {
  static const char *const hulls[] = {"cruiser", "dreadnought", "brood_cruiser", "lumen_station"};
  for (int i = 0; i < BRS_COUNT(hulls); i++)
    brs_hull_load(it.assets, hulls[i]); // all at once, so that the books are uploaded once
  for (int i = 0; i < BRS_COUNT(hulls); i++) {
    brs_world_reset(it.world);
    brs_ship_explode(it.world, brs_ship_add(it.world, brs_hull_load(it.assets, hulls[i]), (brs_pose){0}), 1);
    for (int frame = 0; frame < 100; frame++) {
      brs_world_advance(it.world, 80 * BRS_MILLISECOND);
      it.camera.zoom = 0.25 * (1 << frame % 5);
      plan();
    }
  }
  it.camera.zoom = 1;
  start_again("[emitter]\nrate = 5000000\nlife = 2000\nspeed = 50..300\nsize = 4", 0, 0);
  brs_world_advance(it.world, 3 * BRS_SECOND);
  plan();
  assert_in_range(it.scene.particles, 10000000, 10000010);
}

static uint64_t hash_of_records(void) {
  plan();
  return brs_hash_bytes(BRS_HASH_START, it.scene.table.texels, (size_t)it.scene.table.count * BRS_TEXEL_SIZE);
}

TEST(a_thinned_frame_of_a_far_death_is_the_same_after_a_seek) {
  it.scene.budget.records = 60;
  it.camera.zoom = 0.1;
  uint64_t hashes[2];
  for (int seeks = 0; seeks < 2; seeks++) {
    brs_world_reset(it.world);
    brs_ship_explode(it.world, brs_ship_add(it.world, brs_hull_load(it.assets, "cruiser"), (brs_pose){0}), 1);
    for (int i = 0; i < (seeks ? 1 : 30); i++) {
      brs_world_advance(it.world, (seeks ? 600 : 20) * BRS_MILLISECOND);
      hashes[seeks] = hash_of_records();
    }
  }
  assert_int_equal(hashes[0], hashes[1]);
  expect_warning("records");
}

TEST(a_death_that_is_small_on_the_screen_has_far_fewer_particles) {
  it.settings.culling = false;
  brs_ship_explode(it.world, brs_ship_add(it.world, brs_hull_load(it.assets, "cruiser"), (brs_pose){0}), 1);
  brs_world_advance(it.world, 700 * BRS_MILLISECOND);
  plan();
  int64_t near = it.scene.particles;
  it.camera.zoom = 0.04;
  plan();
  assert_in_range(it.scene.particles, 10, near / 3);
}

TEST(memory_that_a_spike_took_is_given_back) {
  plan();
  int texels = it.scene.table.capacity;
  start_again("[debris]\ncount = 12000\nsize = 10", 0, 0);
  for (int i = 0; i < 10; i++)
    play("[emitter]\nrepeat = 500", 0);
  plan();
  assert_true(it.scene.table.capacity > 2 * texels && it.scene.run_room.capacity >= 5000);
  brs_world_reset(it.world);
  for (int i = 0; i < 2 * BRS_SPELL; i++)
    plan();
  assert_in_range(it.scene.table.capacity, 1, texels);
  assert_in_range(it.sizes[BRS_TEXTURE_FRAME][0].area.height * 1024, 1, texels);
  assert_in_range(it.scene.run_room.capacity + it.scene.order_room.capacity, 0, 4096);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scene_test(no_pass_reads_its_own_target_or_a_surface_that_the_frame_has_not_filled),
      scene_test(gathering_leaves_every_byte_of_the_world_alone),
      scene_test(a_burst_is_one_record_in_screen_space_and_one_off_screen_is_none),
      scene_test(the_assets_are_uploaded_once_and_each_frame_once),
      scene_test(a_key_goes_to_the_word_that_its_accessor_reads_in_the_shaders_units),
      scene_test(the_stock_books_keep_to_their_budgets_and_cost_nothing_until_an_effect_uses_them),
      scene_test(each_primitive_thins_out_to_the_hosts_budget_of_records_with_one_warning),
      scene_test(each_primitive_thins_out_to_the_hosts_budget_of_overdraw),
      scene_test(only_the_step_that_takes_the_most_is_thinned),
      scene_test(the_default_budget_cuts_a_heavy_effect_short_even_if_it_hides_behind_a_light_one),
      scene_test(the_debris_of_a_heavy_effect_is_thinned_to_a_few_screens),
      scene_test(the_default_budget_leaves_stock_deaths_and_a_fountain_of_ten_million_alone),
      scene_test(a_thinned_frame_of_a_far_death_is_the_same_after_a_seek),
      scene_test(a_death_that_is_small_on_the_screen_has_far_fewer_particles),
      scene_test(memory_that_a_spike_took_is_given_back),
  };
  return cmocka_run_group_tests_name("scene", tests, NULL, NULL);
}
