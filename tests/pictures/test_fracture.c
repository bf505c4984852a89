// How a sprite breaks into shards.
#include "pictures.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int horseshoe(double x, double y) {
  return fabs(x) > 0.6 || y > 0.6 ? 255 : 0;
}

static int comb(double x, double y) {
  return y > 0.8 || fmod(x + 1, 0.2) < 0.08 ? 255 : 0;
}

static int ghost(double x, double y) {
  return disc(x, y) / 100;
}

static int glowing(double x, double y) {
  return disc(3 * x, 3 * y) ? 255 : disc(x, y) / 20;
}

static int dust(double x, double y) {
  return fmod(x + 1, 0.05) < 0.025 && fmod(y + 1, 0.05) < 0.025 ? 255 : 0;
}

static int padded(double x, double y) {
  return disc(4 * x - 2, 4 * y + 1);
}

static int diagonal(double x, double y) {
  return fabs(x - y) < 1e-9 ? 255 : 0;
}

static double opaque_area(const brs_image *image, brs_box box) {
  double alpha = 0;
  for (int i = 0; i < image->width * image->height; i++)
    alpha += image->rgba[4 * i + 3];
  return alpha / 255 * brs_box_size(box).x * brs_box_size(box).y / image->width / image->height;
}

static void check_tiling(bench *b, const brs_image *sprite, bool pixel_art, int least_shards) {
  brs_breakables_def def = breakables_def_for(sprite);
  def.pixel_art = pixel_art;
  brs_breakables breakables = build(b, &def);
  assert_int_equal(breakables.count, 1);
  check_breakable(&breakables.items[0]);
  assert_in_range(breakables.items[0].shard_count, least_shards, BRS_MAX_SHARDS);
  assert_near(breakables.items[0].whole.area / opaque_area(sprite, def.box), 1, 0.1);
  discard(b, &breakables);
}

static void every_opaque_pixel_of_any_shape_belongs_to_one_shard(void **state) {
  static const struct {
    shape *alpha;
    int width, height, least_shards;
  } cases[] = {{disc, 64, 64, 70},      {ring, 300, 200, 70},        {horseshoe, 90, 400, 70},
               {comb, 200, 50, 70},     {three_islands, 99, 77, 70}, {ghost, 40, 40, 70},
               {glowing, 128, 128, 70}, {dust, 160, 160, 70},        {slab, 1, 1, 1},
               {slab, 2, 3, 2},         {slab, 900, 1, 60},          {diagonal, 30, 30, 30}};
  for (int i = 0; i < BRS_COUNT(cases); i++) {
    brs_image *sprite = draw_shape(*state, cases[i].alpha, cases[i].width, cases[i].height);
    check_tiling(*state, sprite, false, cases[i].least_shards);
    check_tiling(*state, sprite, true, cases[i].least_shards);
    release(*state, sprite);
  }
}

static void every_opaque_pixel_of_the_sample_ships_belongs_to_one_shard(void **state) {
  static const char *const names[] = {"es_deep_river_long",   "es_vanguard_16bit",        "kenney_damage_islands",
                                      "kenney_enemy_concave", "kenney_ship1_palette",     "kenney_ship_holes",
                                      "kenney_tiny",          "millionthvector_faction10"};
  for (int i = 0; i < BRS_COUNT(names); i++) {
    char name[64];
    snprintf(name, sizeof name, "sprites/%s.png", names[i]);
    brs_image *sprite = load_picture(*state, test_sample(name));
    check_tiling(*state, sprite, false, 70);
    release(*state, sprite);
  }
}

static void no_shard_spans_two_islands(void **state) {
  brs_image *sprite = draw_shape(*state, three_islands, 120, 120);
  for (int count = 1; count < 100; count *= 4) {
    brs_breakables_def def = breakables_def_for(sprite);
    def.shard_count = count;
    brs_breakables breakables = build(*state, &def);
    assert_int_equal(breakables.items[0].shard_count, count < 3 ? 3 : count);
    int island_of[BRS_MAX_SHARDS] = {0};
    for (int i = 0; i < 120 * 120; i++) {
      int x = i % 120, y = i / 120, island = 1 + (x > 39) + (x > 93);
      int shard = brs_breakable_shard_at(&breakables.items[0], pixel_center(sprite, def.box, x, y));
      if (shard < 0)
        continue;
      assert_true(island_of[shard] == 0 || island_of[shard] == island);
      island_of[shard] = island;
    }
    discard(*state, &breakables);
  }
  release(*state, sprite);
}

static void a_shard_of_a_concave_ship_does_not_leap_its_gap(void **state) {
  brs_image *sprite = draw_shape(*state, horseshoe, 64, 64);
  for (uint32_t seed = 0; seed < 8; seed++) {
    brs_breakables_def def = breakables_def_for(sprite);
    def.seed = seed;
    def.shard_count = 4;
    brs_breakables breakables = build(*state, &def);
    for (int i = 0; i < breakables.items[0].shard_count; i++) {
      brs_box bounds = breakables.items[0].shards[i].bounds;
      if (bounds.min.x < -64 && bounds.max.x > 64)
        assert_true(bounds.max.y > 76); // it goes round by the bend
    }
    discard(*state, &breakables);
  }
  release(*state, sprite);
}

static void blank_padding_is_not_ship(void **state) {
  brs_image *sprite = draw_shape(*state, padded, 256, 256);
  brs_rect opaque = brs_opaque_bounds(sprite);
  assert_memory_equal(&opaque, (&(brs_rect){160, 64, 64, 64}), sizeof opaque);
  brs_breakables_def def = breakables_def_for(sprite);
  brs_breakables breakables = build(*state, &def);
  const brs_breakable *breakable = &breakables.items[0];
  check_breakable(breakable);
  assert_int_equal(breakable->shard_count, 70);
  assert_near(brs_distance(breakable->whole.center, (brs_vec2){64, -32}), 0, 0.3);
  assert_near(breakable->whole.area, BRS_PI * 32 * 32, 40);
  assert_between(brs_box_size(breakable->whole.bounds).x, 64, 70);
  discard(*state, &breakables);
  release(*state, sprite);
}

static double mean_area_near(const brs_breakable *breakable, brs_vec2 point) {
  double area = 0, count = 0;
  for (int i = 0; i < breakable->shard_count; i++)
    if (brs_distance(breakable->shards[i].center, point) < 70) {
      area += breakable->shards[i].area;
      count++;
    }
  return area / count;
}

static void focus_makes_shards_finer_by_the_blasts(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 32, 32);
  brs_breakables_def def = breakables_def_for(sprite);
  brs_vec2 blast = {-70, -70}, far = {70, 70};
  def.blasts = &blast;
  def.blast_count = 1;
  def.shard_count = 150;
  for (int focus = 0; focus <= 1; focus++) {
    def.focus = focus;
    brs_breakables breakables = build(*state, &def);
    double coarseness = mean_area_near(&breakables.items[0], far) / mean_area_near(&breakables.items[0], blast);
    assert_between(coarseness, focus ? 3 : 0.6, focus ? 20 : 1.6);
    assert_in_range(map_at(&breakables.items[0], blast, 2), 0, 1);
    assert_in_range(map_at(&breakables.items[0], (brs_vec2){29, 29}, 2), 124, 132);
    assert_int_equal(map_at(&breakables.items[0], def.box.max, 2), 255);
    discard(*state, &breakables);
  }
  release(*state, sprite);
}

static void shards_range_from_chips_and_slivers_to_breakables(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 32, 32);
  brs_breakables_def def = breakables_def_for(sprite);
  brs_breakables breakables = build(*state, &def);
  double least = INFINITY, most = 0;
  int slivers = 0;
  for (int i = 0; i < breakables.items[0].shard_count; i++) {
    const brs_footprint *shard = &breakables.items[0].shards[i];
    double length = 0;
    for (int j = 0; j < shard->outline.count; j++)
      for (int k = 0; k < j; k++)
        length = brs_max(length, brs_distance(shard->outline.points[j], shard->outline.points[k]));
    slivers += length * length > 5 * shard->area;
    least = brs_min(least, shard->area);
    most = brs_max(most, shard->area);
  }
  assert_between(most / least, 8, 500);
  assert_in_range(slivers, 5, 35);
  discard(*state, &breakables);
  release(*state, sprite);
}

// By brute force, to the nearest square of another shard. The map has one texel to a unit.
static double distance_to_crack(const brs_image *map, int x, int y) {
  double nearest = BRS_MAP_RANGE;
  for (int v = y - 17; v <= y + 17; v++)
    for (int u = x - 17; u <= x + 17; u++)
      if (u >= 0 && v >= 0 && u < map->width && v < map->height &&
          brs_image_pixel(map, u, v)[0] != brs_image_pixel(map, x, y)[0])
        nearest = brs_min(nearest, hypot(brs_max(abs(u - x) - 0.5, 0), brs_max(abs(v - y) - 0.5, 0)));
  return nearest;
}

static void the_map_holds_the_distance_to_the_nearest_crack_and_smooth_noise(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 16, 64);
  brs_breakables_def def = breakables_def_for(sprite);
  brs_breakables breakables = build(*state, &def);
  const brs_image *map = breakables.items[0].map;
  assert_true(map->width == 128 && map->height == 512);
  int darkest = 255, lightest = 0;
  for (int y = 0; y < map->height; y += 5)
    for (int x = 1; x < map->width; x += 7) {
      const uint8_t *texel = brs_image_pixel(map, x, y);
      assert_near(texel[1] * BRS_MAP_RANGE / 255, distance_to_crack(map, x, y), 0.85);
      assert_near(texel[3], texel[-1], 45);
      darkest = texel[3] < darkest ? texel[3] : darkest;
      lightest = texel[3] > lightest ? texel[3] : lightest;
    }
  assert_true(darkest < 20 && lightest > 235);
  discard(*state, &breakables);
  release(*state, sprite);
}

static void pixel_art_breaks_between_its_pixels(void **state) {
  brs_image *sprite = draw_shape(*state, disc, 24, 20);
  brs_breakables_def def = breakables_def_for(sprite);
  def.pixel_art = true;
  brs_breakables breakables = build(*state, &def);
  assert_true(breakables.items[0].map->width == 24 && breakables.items[0].map->height == 20);
  discard(*state, &breakables);
  release(*state, sprite);
}

static void a_huge_sprite_gets_a_small_map(void **state) {
  brs_image *sprite = draw_shape(*state, ring, BRS_MAX_IMAGE_SIDE, 128);
  brs_breakables_def def = breakables_def_for(sprite);
  brs_breakables breakables = build(*state, &def);
  assert_near(breakables.items[0].map->width * breakables.items[0].map->height, 256 * 256, 3000);
  assert_near(breakables.items[0].whole.area, BRS_PI * 128 * 128 * 0.75, 300);
  discard(*state, &breakables);
  release(*state, sprite);
}

static uint64_t hash_of_map(bench *b, const brs_image *sprite, uint32_t seed) {
  brs_breakables_def def = breakables_def_for(sprite);
  def.seed = seed;
  brs_breakables breakables = build(b, &def);
  const brs_image *map = breakables.items[0].map;
  uint64_t hash = BRS_HASH_START;
  for (int i = 0; i < map->width * map->height; i++)
    hash = brs_hash_bytes(hash, map->rgba + 4 * i, 1);
  discard(b, &breakables);
  return hash;
}

static void the_seed_alone_decides_the_shards(void **state) {
  brs_image *sprite = draw_shape(*state, ring, 50, 50);
  assert_true(hash_of_map(*state, sprite, 1) == hash_of_map(*state, sprite, 1));
  assert_true(hash_of_map(*state, sprite, 1) != hash_of_map(*state, sprite, 2));
  release(*state, sprite);
}

static void silhouette_points_cover_the_hull_and_face_out_of_its_edges(void **state) {
  brs_image *sprite = draw_shape(*state, ring, 256, 256);
  brs_breakables_def def = breakables_def_for(sprite);
  brs_breakables breakables = build(*state, &def);
  int in_quadrant[4] = {0}, on_inner_edge = 0;
  for (int i = 0; i < BRS_HULL_POINTS; i++) {
    brs_hull_point inside = breakables.silhouette.area[i], edge = breakables.silhouette.outline[i];
    assert_true(brs_breakable_shard_at(&breakables.items[0], inside.position) >= 0);
    assert_near(brs_dot(inside.normal, inside.position), brs_length(inside.position), 0.01);
    in_quadrant[(inside.position.x > 0) + 2 * (inside.position.y > 0)]++;
    double radius = brs_length(edge.position);
    on_inner_edge += radius < 96;
    assert_near(radius, radius < 96 ? 64 : 128, 1.5);
    assert_near(brs_dot(edge.normal, edge.position) / radius, radius < 96 ? -1 : 1, 0.05);
  }
  for (int i = 0; i < 4; i++)
    assert_near(in_quadrant[i], BRS_HULL_POINTS / 4.0, 8);
  assert_near(on_inner_edge, BRS_HULL_POINTS / 3.0, 10);
  assert_near(breakables.silhouette.mean_color.g, 120 / 255.0, 1e-4);
  discard(*state, &breakables);
  release(*state, sprite);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      bench_test(every_opaque_pixel_of_any_shape_belongs_to_one_shard),
      bench_test(every_opaque_pixel_of_the_sample_ships_belongs_to_one_shard),
      bench_test(no_shard_spans_two_islands),
      bench_test(a_shard_of_a_concave_ship_does_not_leap_its_gap),
      bench_test(blank_padding_is_not_ship),
      bench_test(focus_makes_shards_finer_by_the_blasts),
      bench_test(shards_range_from_chips_and_slivers_to_breakables),
      bench_test(the_map_holds_the_distance_to_the_nearest_crack_and_smooth_noise),
      bench_test(pixel_art_breaks_between_its_pixels),
      bench_test(a_huge_sprite_gets_a_small_map),
      bench_test(the_seed_alone_decides_the_shards),
      bench_test(silhouette_points_cover_the_hull_and_face_out_of_its_edges),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
