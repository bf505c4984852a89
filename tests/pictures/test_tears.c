// Cuts, and the tears that are prepared for a ship.
#include "pictures.h"

static brs_breakables_def tearing_def_for(const brs_image *sprite) {
  brs_breakables_def def = breakables_def_for(sprite);
  def.wants_hulk = true;
  def.shard_count = 200;
  def.fewest_slabs = 2;
  def.most_slabs = 3;
  def.peel = 0.12;
  return def;
}

static bool holds(brs_box box, brs_vec2 point) {
  return brs_boxes_touch(box, brs_box_around(point, 0));
}

static void check_tear(const brs_breakables *all, int number) {
  const brs_tear *tear = &all->tears[number];
  const brs_breakable *sprite = &all->items[0];
  double area = 0, peeled = 0;
  for (int i = 0; i < tear->slab_count; i++)
    area += all->items[tear->first_slab + i].whole.area;
  assert_near(area / sprite->whole.area, 1, 0.1);
  for (int i = 0; i < sprite->shard_count; i++)
    peeled += tear->is_peeled[i] * sprite->shards[i].area;
  assert_between(peeled / sprite->whole.area, 0, 0.12);
  for (int i = 0; i < BRS_HULL_POINTS; i++) {
    brs_vec2 point = all->silhouette.area[i].position;
    int slab = brs_slab_at(all, number, point);
    assert_in_range(slab, tear->first_slab, tear->first_slab + tear->slab_count - 1);
    assert_true(holds(all->items[slab].whole.bounds, point));
  }
}

static void any_shape_tears_into_slabs_that_hold_all_of_it(void **state) {
  static const struct {
    shape *alpha;
    int width, height;
  } ships[] = {{slab, 12, 900},           {slab, 700, 30}, {ring, 200, 200},
               {three_islands, 120, 120}, {disc, 7, 7},    {slab, 1, 1}};
  for (int i = 0; i < 2 * BRS_COUNT(ships); i++) {
    brs_image *sprite = draw_shape(*state, ships[i / 2].alpha, ships[i / 2].width, ships[i / 2].height);
    brs_breakables_def def = tearing_def_for(sprite);
    def.pixel_art = i % 2;
    brs_breakables all = build(*state, &def);
    assert_int_equal(all.tear_count, BRS_TEARS);
    for (int number = 0; number < all.tear_count; number++) {
      assert_in_range(all.tears[number].slab_count, 2, 3);
      check_tear(&all, number);
    }
    discard(*state, &all);
    release(*state, sprite);
  }
}

static const brs_cut level = {{{-128, -40}, {128, -40}}, 2, 1};

static void plating_peels_only_by_a_tear_or_a_blast(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 64, 64);
  brs_breakables_def def = tearing_def_for(sprite);
  brs_vec2 blast = {60, 90};
  def.cuts = &level;
  def.blasts = &blast;
  def.cut_count = def.blast_count = 1;
  def.peel = 1;
  brs_breakables all = build(*state, &def);
  int by_tear = 0, by_blast = 0;
  for (int i = 0; i < all.items[0].shard_count; i++) {
    brs_vec2 center = all.items[0].shards[i].center;
    bool is_by_tear = fabs(center.y + 40) < 36, is_by_blast = brs_distance(center, blast) < 20;
    assert_true(is_by_tear || is_by_blast || !all.tears[0].is_peeled[i]);
    by_tear += is_by_tear && all.tears[0].is_peeled[i];
    by_blast += is_by_blast && all.tears[0].is_peeled[i];
  }
  assert_true(by_tear > 10 && by_blast > 0);
  discard(*state, &all);
  release(*state, sprite);
}

static void cuts_divide_the_shards_and_the_hulk_of_a_ship_that_shatters(void **state) {
  brs_image *sprite = draw_shape(*state, slab, 64, 64);
  brs_breakables_def def = breakables_def_for(sprite);
  def.wants_hulk = true;
  def.hulk_pieces = 5;
  def.cuts = &level;
  def.cut_count = 1;
  brs_breakables all = build(*state, &def);
  assert_int_equal(all.count, 3);
  assert_near(all.items[1].whole.bounds.min.y, -40, 12);
  assert_near(all.items[2].whole.bounds.max.y, -40, 12);
  for (const brs_footprint *shard = all.items[0].shards; shard < all.items[0].shards + all.items[0].shard_count;
       shard++)
    assert_true(shard->bounds.max.y < -32 || shard->bounds.min.y > -48);
  discard(*state, &all);
  release(*state, sprite);
}

static void a_failed_allocation_leaves_nothing_of_the_tears_behind(void **state) {
  bench *b = *state;
  brs_image *sprite = draw_shape(b, disc, 8, 8);
  brs_breakables_def def = tearing_def_for(sprite);
  def.hulk = sprite;
  def.pixel_art = true;
  brs_breakables all;
  int failures = 0;
  for (;; failures++) {
    b->heap.fail_at = b->heap.allocations + failures + 1;
    if (brs_breakables_build(&b->context, &b->table, &def, &all))
      break;
  }
  b->heap.fail_at = 0;
  assert_true(failures > 10);
  discard(b, &all);
  release(b, sprite);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      bench_test(any_shape_tears_into_slabs_that_hold_all_of_it),
      bench_test(plating_peels_only_by_a_tear_or_a_blast),
      bench_test(cuts_divide_the_shards_and_the_hulk_of_a_ship_that_shatters),
      bench_test(a_failed_allocation_leaves_nothing_of_the_tears_behind),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
