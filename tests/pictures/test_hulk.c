// How a hulk is made, and cut into pieces.
#include "pictures.h"

#include "base/hash.h"

#include <string.h>

static brs_breakables_def hulk_def_for(const brs_image *sprite, const brs_image *art) {
  brs_breakables_def def = breakables_def_for(sprite);
  def.wants_hulk = true;
  def.hulk = art;
  return def;
}

static void check_margin(const brs_image *image) {
  brs_rect opaque = brs_opaque_bounds(image);
  assert_in_range(opaque.x, 1, 4);
  assert_in_range(opaque.y, 1, 4);
  assert_in_range(image->width - opaque.x - opaque.width, 1, 4);
  assert_in_range(image->height - opaque.y - opaque.height, 1, 4);
}

// Returns the share of the ship's area that the pieces have.
static double check_pieces(const brs_breakables *breakables) {
  double area = 0;
  for (int i = 1; i < breakables->count; i++) {
    check_breakable(&breakables->items[i]);
    check_margin(breakables->items[i].image);
    area += breakables->items[i].whole.area;
  }
  return area / breakables->items[0].whole.area;
}

static int pieces_at(const brs_breakables *breakables, brs_vec2 point) {
  int count = 0;
  for (int i = 1; i < breakables->count; i++)
    count += brs_breakable_shard_at(&breakables->items[i], point) >= 0;
  return count;
}

static double distance_to_tear(const brs_breakable *piece, double x, double y) {
  return map_at(piece, (brs_vec2){x, y}, 2) * BRS_MAP_RANGE / 255;
}

static void a_sprite_tears_into_as_many_pieces_as_asked(void **state) {
  brs_image *sprite = draw_shape(*state, disc, 60, 90);
  brs_breakables_def def = hulk_def_for(sprite, NULL);
  for (def.hulk_pieces = 1; def.hulk_pieces <= 16; def.hulk_pieces *= 4) {
    brs_breakables breakables = build(*state, &def);
    assert_int_equal(breakables.count, 1 + def.hulk_pieces);
    assert_between(check_pieces(&breakables), 0.65, 0.98);
    for (int i = 1; i < breakables.count; i++)
      assert_in_range(breakables.items[i].shard_count, 8, 20);
    for (int i = 0; i < BRS_HULL_POINTS; i++)
      assert_in_range(pieces_at(&breakables, breakables.silhouette.area[i].position), 0, 1);
    discard(*state, &breakables);
  }
  release(*state, sprite);
}

static void a_charred_hulk_is_dull_and_mottled_but_shows_on_black(void **state) {
  static const uint8_t paints[][3] = {{255, 255, 255}, {40, 120, 240}, {45, 45, 50}};
  for (int k = 0; k < BRS_COUNT(paints); k++) {
    brs_image *sprite = draw_shape(*state, slab, 8, 8);
    for (int i = 0; i < 64; i++)
      memcpy(sprite->rgba + 4 * i, paints[k], 3);
    brs_breakables_def def = hulk_def_for(sprite, NULL);
    def.hulk_pieces = 1;
    brs_breakables breakables = build(*state, &def);
    const brs_image *wreck = breakables.items[1].image;
    double count = 0, sum = 0, squares = 0, blueness = 0;
    for (int i = 0; i < wreck->width * wreck->height; i++) {
      const uint8_t *pixel = wreck->rgba + 4 * i;
      double opaque = pixel[3] == 255;
      count += opaque;
      sum += opaque * pixel[1];
      squares += opaque * pixel[1] * pixel[1];
      blueness += opaque * (pixel[2] - pixel[0]);
    }
    double mean = sum / count;
    assert_between(mean, 45, 135);
    assert_between(sqrt(squares / count - mean * mean) / mean, 0.15, 0.6);
    assert_near(blueness / count, 0, 40);
    discard(*state, &breakables);
    release(*state, sprite);
  }
}

static void white_paint_on_a_dark_ship_does_not_come_through_clean(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 16, 16);
  for (int i = 0; i < 16 * 16; i++)
    memset(sprite->rgba + 4 * i, i / 16 % 8 < 2 ? 255 : 10, 3);
  brs_breakables_def def = hulk_def_for(sprite, NULL);
  def.hulk_pieces = 1;
  brs_breakables breakables = build(*state, &def);
  const brs_image *wreck = breakables.items[1].image;
  double brightest = 0;
  for (int i = 0; i < wreck->width * wreck->height; i++)
    brightest = brs_max(brightest, wreck->rgba[4 * i + 2]);
  assert_between(brightest, 128, 240);
  discard(*state, &breakables);
  release(*state, sprite);
}

static void even_the_oddest_sprite_leaves_a_hulk(void **state) {
  static const int sizes[][2] = {{1, 1}, {2, 2}, {1, 40}, {700, 1}, {19, 19}};
  for (int i = 0; i < 2 * BRS_COUNT(sizes); i++) {
    brs_image *sprite = draw_shape(*state, slab, sizes[i / 2][0], sizes[i / 2][1]);
    brs_breakables_def def = hulk_def_for(sprite, NULL);
    def.pixel_art = i % 2;
    brs_breakables breakables = build(*state, &def);
    assert_in_range(breakables.count, 2, 4);
    assert_between(check_pieces(&breakables), 0.5, 1.1);
    discard(*state, &breakables);
    release(*state, sprite);
  }
}

static void random_sprites_and_hulks_all_make_sound_breakables(void **state) {
  for (uint32_t seed = 0; seed < 60; seed++) {
    brs_image *sprite = draw_shape(*state, slab, 1 + (int)(brs_mix(seed) % 40), 1 + (int)(brs_derive(seed, 0) % 40));
    for (int i = 1; i < sprite->width * sprite->height; i++)
      sprite->rgba[4 * i + 3] = brs_random(seed, i) < seed / 60.0 ? (uint8_t)brs_derive(~seed, i) : 0;
    brs_breakables_def def = hulk_def_for(sprite, seed % 2 ? sprite : NULL);
    def.pixel_art = seed % 15 > 0;
    def.shard_count = 1 + 5 * (int)seed;
    def.hulk_pieces = 1 + (int)seed % 16;
    brs_breakables breakables = build(*state, &def);
    check_breakable(&breakables.items[0]);
    assert_between(check_pieces(&breakables), 0.01, 1.1);
    discard(*state, &breakables);
    release(*state, sprite);
  }
}

static void hulk_art_is_torn_but_not_charred(void **state) {
  brs_image *sprite = draw_shape(*state, disc, 100, 100);
  brs_breakables_def def = hulk_def_for(sprite, sprite);
  brs_breakables breakables = build(*state, &def);
  assert_int_equal(breakables.count, 4);
  assert_between(check_pieces(&breakables), 0.9, 0.99);
  const brs_image *piece = breakables.items[1].image;
  for (int i = 0; i < piece->width * piece->height; i++)
    if (piece->rgba[4 * i + 3])
      assert_memory_equal(piece->rgba + 4 * i, sprite->rgba, 3);
  discard(*state, &breakables);
  release(*state, sprite);
}

static void the_islands_of_hulk_art_are_its_pieces_and_smoulder_where_they_parted(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 40, 40), *art = draw_shape(*state, three_islands, 400, 400);
  brs_breakables_def def = hulk_def_for(sprite, art);
  def.hulk_pieces = 7;
  brs_breakables breakables = build(*state, &def);
  assert_int_equal(breakables.count, 4);
  assert_near(check_pieces(&breakables), 0.3 + 0.4 + 0.2 * 0.35, 0.01);
  const brs_breakable *left = &breakables.items[1];
  assert_near(left->whole.center.x, -0.7 * 128, 0.6);
  assert_near(distance_to_tear(left, -0.4 * 128 - 6, 0), 6, 1);
  assert_near(distance_to_tear(left, -127, 0), BRS_MAP_RANGE, 0);
  discard(*state, &breakables);
  release(*state, sprite);
  release(*state, art);
}

static void each_cutout_is_a_piece_that_is_torn_only_where_it_was_sliced(void **state) {
  brs_image *sprite = draw_shape(*state, disc, 100, 100), *art = draw_shape(*state, disc, 256, 256);
  const brs_box cutouts[] = {{{0, 0}, {1, 0.5}}, {{0, 0}, {0.1, 0.1}}, {{0.5, 0.5}, {7, 7}}, {{0.5, 0.5}, {0.5, 0.5}}};
  brs_breakables_def def = hulk_def_for(sprite, art);
  def.cutouts = cutouts;
  def.cutout_count = 4;
  brs_breakables breakables = build(*state, &def);
  assert_int_equal(breakables.count, 5);
  assert_null(breakables.items[2].image);
  assert_null(breakables.items[4].image);
  assert_int_equal(brs_breakable_shard_at(&breakables.items[2], (brs_vec2){0, 0}), -1);
  for (int i = 1; i <= 3; i += 2) {
    check_breakable(&breakables.items[i]);
    check_margin(breakables.items[i].image);
  }
  const brs_breakable *half = &breakables.items[1];
  assert_near(half->whole.area, BRS_PI * 128 * 128 / 2, 100);
  assert_near(breakables.items[3].whole.area, BRS_PI * 128 * 128 / 4, 100);
  assert_near(half->whole.center.y, -4 * 128 / (3 * BRS_PI), 0.5);
  assert_near(distance_to_tear(half, 0, -8), 8, 1);
  for (int degrees = 200; degrees <= 340; degrees += 5)
    assert_near(distance_to_tear(half, 127 * cos(degrees * BRS_DEGREE), 127 * sin(degrees * BRS_DEGREE)), 16, 0);
  discard(*state, &breakables);
  release(*state, sprite);
  release(*state, art);
}

static void a_wreck_from_an_atlas_fills_the_ships_box(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 20, 20), *atlas = draw_shape(*state, slab, 128, 128);
  for (int i = 0; i < 128 * 128; i++)
    atlas->rgba[4 * i] = (uint8_t)(i % 128 / 32 + 4 * (i / 128 / 32));
  const brs_box cell = {{0.5, 0.25}, {0.75, 0.5}};
  brs_breakables_def def = hulk_def_for(sprite, atlas);
  def.cutouts = &cell;
  def.cutout_count = 1;
  def.cutouts_are_wrecks = true;
  brs_breakables breakables = build(*state, &def);
  assert_near(check_pieces(&breakables), 1, 0.01);
  const brs_image *wreck = breakables.items[1].image;
  for (int i = 0; i < wreck->width * wreck->height; i++)
    assert_true(wreck->rgba[4 * i + 3] == 0 || wreck->rgba[4 * i] == 6);
  discard(*state, &breakables);
  release(*state, sprite);
  release(*state, atlas);
}

static void many_overlapping_cutouts_take_bounded_memory(void **state) {
  brs_image *art = draw_shape(*state, slab, 1024, 1024);
  brs_box cutouts[48];
  for (int i = 0; i < BRS_COUNT(cutouts); i++)
    cutouts[i] = (brs_box){{0, 0}, {1, 1}};
  brs_breakables_def def = hulk_def_for(art, art);
  def.cutouts = cutouts;
  def.cutout_count = BRS_COUNT(cutouts);
  brs_breakables breakables = build(*state, &def);
  const brs_breakable *piece = &breakables.items[1];
  assert_between(piece->image->width * piece->image->height * def.cutout_count, 2e6, 5e6);
  assert_between(piece->map->width * piece->map->height * def.cutout_count, 3e5, 7e5);
  discard(*state, &breakables);
  release(*state, art);
}

static void any_failed_allocation_leaves_nothing_behind(void **state) {
  bench *b = *state;
  brs_image *sprite = draw_shape(b, ring, 40, 40);
  const brs_box cutouts[] = {{{0, 0}, {1, 0.5}}, {{0, 0.5}, {1, 1}}};
  for (int kind = 0; kind < 4; kind++) {
    brs_breakables_def def = hulk_def_for(sprite, kind % 2 ? sprite : NULL);
    def.pixel_art = true;
    def.cutouts = cutouts;
    def.cutout_count = kind / 2 * 2;
    brs_breakables breakables;
    long live = b->heap.live, failures = 0;
    for (;; failures++) {
      b->heap.fail_at = b->heap.allocations + failures + 1;
      b->log = (test_log){0};
      if (brs_breakables_build(&b->context, &b->table, &def, &breakables))
        break;
      assert_logged(&b->log, "out of memory");
      assert_int_equal(b->heap.live, live);
      assert_int_equal(sprite->references, 1);
    }
    assert_true(failures > 10 && b->log.errors == 0);
    b->heap.fail_at = 0;
    discard(b, &breakables);
  }
  release(b, sprite);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      bench_test(a_sprite_tears_into_as_many_pieces_as_asked),
      bench_test(a_charred_hulk_is_dull_and_mottled_but_shows_on_black),
      bench_test(white_paint_on_a_dark_ship_does_not_come_through_clean),
      bench_test(even_the_oddest_sprite_leaves_a_hulk),
      bench_test(random_sprites_and_hulks_all_make_sound_breakables),
      bench_test(hulk_art_is_torn_but_not_charred),
      bench_test(the_islands_of_hulk_art_are_its_pieces_and_smoulder_where_they_parted),
      bench_test(each_cutout_is_a_piece_that_is_torn_only_where_it_was_sliced),
      bench_test(a_wreck_from_an_atlas_fills_the_ships_box),
      bench_test(many_overlapping_cutouts_take_bounded_memory),
      bench_test(any_failed_allocation_leaves_nothing_behind),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
