// The spatial index and the sort, against the plain ways of getting the same answers.
#include "support.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/sort.h"
#include "world/containers/spatial.h"

#define ENTRIES 600

static double distance_to(brs_box box, brs_vec2 point) {
  return brs_distance(point,
                      (brs_vec2){brs_clamp(point.x, box.min.x, box.max.x), brs_clamp(point.y, box.min.y, box.max.y)});
}

static double reach_from(brs_box box, brs_vec2 point) {
  return hypot(fmax(point.x - box.min.x, box.max.x - point.x), fmax(point.y - box.min.y, box.max.y - point.y));
}

static brs_vec2 somewhere(uint32_t seed, brs_vec2 middle) {
  return brs_mul_add(middle, (brs_vec2){brs_random_signed(seed, 0), brs_random_signed(seed, 1)}, 300);
}

// A box may be found if it is within a twentieth of its width, and must be if it touches.
static int check_search(const brs_spatial *spatial, const brs_box *boxes, const bool *is_in, uint32_t seed,
                        brs_vec2 middle) {
  brs_vec2 center = somewhere(seed, middle);
  double outer = pow(3000, brs_random(seed, 2)), inner = outer * brs_random(seed, 3);
  bool is_ring = seed % 2;
  brs_sort_item found[ENTRIES + 1];
  int times[ENTRIES] = {0};
  int count = is_ring ? brs_spatial_query_ring(spatial, center, inner, outer, found)
                      : brs_spatial_query(spatial, brs_box_around(center, outer), found);
  for (int i = 0; i < count; i++)
    times[found[i].index]++;
  for (int i = 0; i < ENTRIES; i++) {
    bool touches[2];
    for (int wide = 0; wide < 2; wide++) {
      brs_box box = brs_box_around(brs_box_center(boxes[i]), brs_box_size(boxes[i]).x * (0.5 + 0.05 * wide));
      touches[wide] = is_in[i] && (is_ring ? distance_to(box, center) <= outer && reach_from(box, center) >= inner
                                           : brs_boxes_touch(box, brs_box_around(center, outer)));
    }
    assert_in_range(times[i], touches[0], touches[1]);
  }
  return count;
}

static void a_search_finds_each_box_that_touches_once_as_entries_come_and_go(void **state) {
  (void)state;
  brs_context context = brs_make_context((brs_allocator){0}, (brs_logger){0}, NULL);
  brs_spatial spatial;
  assert_true(brs_spatial_create(&spatial, &context, ENTRIES));
  const brs_vec2 middles[] = {{0, 0}, {1e8, -1e8}};
  for (int round = 0; round < BRS_COUNT(middles); round++, brs_spatial_clear(&spatial)) {
    brs_box boxes[ENTRIES] = {0};
    bool is_in[ENTRIES] = {0};
    int total = 0;
    for (uint32_t turn = 0; turn < 8000; turn++) {
      uint32_t seed = brs_mix(turn + 1);
      int index = turn < ENTRIES ? (int)turn : (int)(seed % ENTRIES); // it starts by filling up
      is_in[index] = !is_in[index];
      if (is_in[index]) {
        boxes[index] = brs_box_around(somewhere(seed, middles[round]), pow(500, brs_random(seed, 4)) / 5);
        brs_spatial_insert(&spatial, index, boxes[index], 0);
      } else {
        brs_spatial_remove(&spatial, index);
      }
      total += turn % 20 == 0 ? check_search(&spatial, boxes, is_in, brs_mix(seed), middles[round]) : 0;
    }
    assert_true(total > 10000);
  }
  brs_spatial_destroy(&spatial, &context);
}

static void sorting_few_or_many_keeps_equal_keys_in_order(void **state) {
  (void)state;
  static brs_sort_item items[2 * 5000];
  const int counts[] = {0, 1, 7, 255, 256, 5000};
  for (int c = 0; c < BRS_COUNT(counts); c++) {
    for (int i = 0; i < counts[c]; i++)
      items[i] = (brs_sort_item){(uint64_t)(brs_derive(1, i) % 5) << 60 | (brs_derive(2, i) % 3 * 200), i};
    brs_sort(items, counts[c]);
    for (int i = 1; i < counts[c]; i++)
      assert_true(items[i - 1].key < items[i].key ||
                  (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_search_finds_each_box_that_touches_once_as_entries_come_and_go),
      cmocka_unit_test(sorting_few_or_many_keeps_equal_keys_in_order),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
