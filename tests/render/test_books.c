// Books, and flipbooks with motion maps.
#include "lab.h"

// In a book of two frames 64 wide, a patch of fire and smoke moves from the middle to a quarter of the frame further
// right.
#define FRAME 64

typedef struct book {
  uint8_t bytes[1 << 16];
  size_t size;
} book;

static void put_u32(book *out, uint32_t value) {
  for (int i = 0; i < 4; i++)
    out->bytes[out->size++] = (uint8_t)(value >> 8 * i);
}

static void put_float(book *out, float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  put_u32(out, bits);
}

static void put_plane(book *out, int side, painter *paint) {
  const uint8_t tga[18] = {[2] = 2, [12] = (uint8_t)(2 * side), [14] = (uint8_t)side, [16] = 24, [17] = 0x20};
  put_u32(out, (uint32_t)sizeof tga + 6 * side * side);
  memcpy(out->bytes + out->size, tga, sizeof tga);
  out->size += sizeof tga;
  for (int i = 0; i < 6 * side * side; i++)
    out->bytes[out->size++] = (uint8_t)(paint(i / 3 % (2 * side), i / 3 / (2 * side)) >> 8 * (1 + i % 3));
}

static uint32_t paint_patch(int x, int y) {
  return abs(2 * (x % FRAME - x / FRAME * 16) - 63) < 12 && abs(2 * y - 63) < 12 ? 0xffffffff : 0;
}

static uint32_t paint_leaning_right(int x, int y) {
  (void)x, (void)y;
  return 0x80ff80ff;
}

static uint32_t paint_moving_right(int x, int y) {
  (void)x, (void)y;
  return 0xff8000ff;
}

// Its origin is a little off the middle, or it would be turned at random.
static book make_book(bool loops, float origin_y, float first_scale) {
  book made = {.bytes = "BRSBOOK\n", .size = 8};
  const uint32_t counts[] = {1, 2, 2, FRAME, FRAME, loops};
  const float numbers[] = {0.5f, origin_y, 0.25f, 0, first_scale, loops ? 0.5f : 1, 1};
  for (int i = 0; i < BRS_COUNT(counts); i++)
    put_u32(&made, counts[i]);
  for (int i = 0; i < BRS_COUNT(numbers); i++)
    put_float(&made, numbers[i]);
  put_plane(&made, FRAME, paint_patch);
  put_plane(&made, FRAME, paint_patch);
  put_plane(&made, FRAME / 2, paint_leaning_right);
  put_plane(&made, FRAME / 4, paint_moving_right);
  return made;
}

static void put_book(book made) {
  put_bytes("fire.book", made.bytes, made.size);
}

#define LEVEL 0.5001f
#define GLOWING_CARD "book = fire.book; size = 64; heat_curve = 1; "
#define CARD GLOWING_CARD "additive = 0; "

TEST(a_book_moves_between_its_frames_and_does_not_cross_fade) {
  put_book(make_book(false, LEVEL, 1));
  blob first = particle(0, CARD);
  assert_at(first.center, 0, 0, 0.1);
  for (int ms = 250; ms < 1000; ms += 250) {
    blob between = particle(ms, CARD);
    assert_at(between.center, 16 * ms / 1000.0, 0, 0.1);
    assert_near(between.deviation.x, first.deviation.x, 0.15);
    assert_near(between.peak, 1, 0.01);
  }
  assert_at(particle(500, CARD "playback = 0:0, 0.5:0.25, 1:1").center, 4, 0, 0.2);
}

TEST(a_book_grows_by_its_scales_about_its_origin) {
  put_book(make_book(false, 0.25f, 0.5f));
  blob first = particle(0, CARD), last = particle(999, CARD);
  assert_near(fabs(first.center.y), 8, 0.1);
  assert_near(fabs(last.center.y), 16, 0.1);
  assert_near(last.deviation.x / first.deviation.x, 2, 0.05);
}

TEST(a_book_shines_through_its_ramp_and_hides_what_is_behind_it) {
  put_book(make_book(false, LEVEL, 1));
  lab.background = (brs_color){0, 0, 1, 1};
  shot fire = emitted(0, CARD "color = 000000; heat = 0.5; ramp = 00ff00");
  assert_color(color_at(fire, 0, 0), 0, 22 * 0.125, 0, 0.02);
  assert_color(color_at(fire, 20, 0), 0, 0, 1, 0.001);
  assert_color(color_at(emitted(0, CARD "color = 000000; dissolve = 1"), 0, 0), 0, 0, 1, 0.001);
}

TEST(a_books_smoke_is_lit_from_the_side_of_the_key_light_and_of_a_blast_however_it_is_turned) {
  put_book(make_book(false, LEVEL, 1));
  double away = particle(0, CARD "lit = 1").peak, towards = particle(0, CARD "lit = 1; rotation = 225").peak;
  assert_above(towards, 4 * away);
  double gains[2];
  for (int side = 0; side < 2; side++) {
    play(format("%s[light]; curve = 1; brightness = 6; radius = 300; position = %d, 0", emitter(CARD "lit = 1"),
                side ? 90 : -90));
    gains[side] = measure(draw_at(0)).peak - away;
  }
  assert_above(gains[1], 0.3);
  assert_below(gains[0], 0.05);
}

TEST(balls_are_turned_and_plumes_mirrored_at_random) {
  put_book(make_book(false, 0.5f, 1));
  blob ring = particle(999, GLOWING_CARD "count = 40");
  assert_near(ring.deviation.y / ring.deviation.x, 1, 0.3);
  put_book(make_book(false, 0.25f, 1));
  dots pair = find_dots(emitted(0, GLOWING_CARD "count = 40"));
  assert_int_equal(pair.count, 2);
  assert_near(pair.at[0].center.y, -pair.at[1].center.y, 0.1);
}

TEST(a_magnified_book_gains_fine_detail_and_keeps_its_light) {
  put_book(make_book(false, LEVEL, 1));
  play(emitter(CARD "color = 000000; heat = 0.5"));
  blob plain = measure(draw());
  lab.camera.zoom = 8;
  shot close = draw();
  blob middle = measure(crop(close, (brs_rect){40, 40, 48, 48}));
  assert_above(middle.peak, 1.1 * plain.peak);
  assert_near(middle.light / middle.area / plain.peak, 1, 0.1);
}

TEST(a_loop_comes_round_at_its_frame_rate) {
  put_book(make_book(true, LEVEL, 1));
  play(emitter(CARD "frame_rate = 4; life = 5000"));
  shot first = draw_at(100);
  assert_above(share_changed(first, draw_at(350)), 0.5);
  assert_below(share_changed(first, draw_at(600)), 0.01);
}

// How many more bytes a change to high quality uploads than one to low.
static double bytes_saved_by_low_quality(void) {
  draw();
  lab.settings.quality = BRS_QUALITY_LOW;
  draw();
  size_t low = brs_renderer_get_stats(lab.renderer).bytes_uploaded;
  lab.settings.quality = BRS_QUALITY_HIGH;
  draw();
  return (double)(brs_renderer_get_stats(lab.renderer).bytes_uploaded - low);
}

TEST(low_quality_uploads_a_quarter_of_a_book_and_draws_the_same_fire) {
  play(emitter(""));
  double by_other_books = bytes_saved_by_low_quality(); // the hull has one for its breaches
  put_book(make_book(false, LEVEL, 1));
  blob fine = particle(500, CARD);
  double saved = bytes_saved_by_low_quality() - by_other_books;
  lab.settings.quality = BRS_QUALITY_LOW;
  blob coarse = measure(draw());
  const double texels = FRAME * FRAME + 4 * 32 * 32; // one cell of fire, and two each of light and motion
  assert_near(saved, 0.75 * 4 * texels * 4 / 3, 64);
  assert_at(coarse.center, fine.center.x, fine.center.y, 0.3);
  assert_near(coarse.light / fine.light, 1, 0.05);
}

static void assert_not_loaded(const char *text, const char *fragment) {
  assert_null(brs_effect_create(lab.assets, &(brs_effect_def){.path = "other.ini", .text = text}));
  assert_logged(&lab.log, fragment);
  lab.log = (test_log){0};
}

TEST(a_damaged_book_is_refused_with_its_cause) {
  static const struct {
    size_t at;
    uint8_t byte;
    const char *cause;
  } damages[] = {{0, 'x', "is not a book"},  {8, 2, "later version"},     {12, 65, "2 to 64 frames"},
                 {16, 0, "multiples of 32"}, {20, 65, "multiples of 32"}, {47, 0xff, "times or sizes"},
                 {63, 0x7f, "cut short"}};
  const char *text = "[emitter]\nbook = fire.book";
  play(emitter(""));
  for (int i = 0; i < BRS_COUNT(damages); i++) {
    book damaged = make_book(false, LEVEL, 1);
    damaged.bytes[damages[i].at] = damages[i].byte;
    put_book(damaged);
    assert_not_loaded(text, damages[i].cause);
  }
  book whole = make_book(false, LEVEL, 1);
  put_book(whole);
  assert_not_loaded("[emitter]\ntexture = fire.book", "only an emitter's `book`");

  whole.bytes[64 + 12]++; // the width of the first plane
  put_book(whole);
  emitted(0, CARD);
  assert_logged(&lab.log, "a book is left blank");
  lab.log = (test_log){0};
}

static uint32_t paint_sheet(int x, int y) {
  return paint_patch(2 * x, 2 * y);
}

TEST(a_flipbook_moves_along_its_motion_map) {
  put_picture("sheet.tga", FRAME, FRAME / 2, paint_sheet);
  put_picture("moves.tga", 8, 4, paint_moving_right);
  const char *keys = "texture = sheet.tga; frames = 2, 1; frame_blend = yes; size = 128";
  blob still = particle(0, keys), faded = particle(500, keys);
  blob moved = particle(500, format("%s; motion = moves.tga; motion_range = 0.25", keys));
  assert_near(faded.peak, 0.5, 0.01);
  assert_near(moved.peak, 1, 0.01);
  assert_near(moved.deviation.x, still.deviation.x, 0.1);
  assert_at(moved.center, still.center.x + 16, still.center.y, 0.1);
}

int test_books(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_book_moves_between_its_frames_and_does_not_cross_fade),
      lab_test(a_book_grows_by_its_scales_about_its_origin),
      lab_test(a_book_shines_through_its_ramp_and_hides_what_is_behind_it),
      lab_test(a_books_smoke_is_lit_from_the_side_of_the_key_light_and_of_a_blast_however_it_is_turned),
      lab_test(balls_are_turned_and_plumes_mirrored_at_random),
      lab_test(a_magnified_book_gains_fine_detail_and_keeps_its_light),
      lab_test(a_loop_comes_round_at_its_frame_rate),
      lab_test(low_quality_uploads_a_quarter_of_a_book_and_draws_the_same_fire),
      lab_test(a_damaged_book_is_refused_with_its_cause),
      lab_test(a_flipbook_moves_along_its_motion_map),
  };
  return cmocka_run_group_tests_name("books", tests, NULL, NULL);
}
