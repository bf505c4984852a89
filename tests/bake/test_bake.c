// brisance bake, and the stock books. Books are read here by docs/books.md alone, with none of the baker's code.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <glib.h>
#include <stb_image.h>

#include "common/path.h"
#include "common/picture.h"
#include "program.h"

#define TINY "size = 64\ngrid = 16\ndetail = 2\nframes = 6\n"
#define SMALL "size = 128\ngrid = 32\ndetail = 2\n"

enum { HEAT, COVER, LIGHT, MOTION, PLANES };
static const int divisors[PLANES] = {1, 1, 2, 4}, channels[PLANES] = {1, 1, 3, 3};

typedef struct book {
  const uint8_t *bytes;
  size_t size;
  int frames, columns, width, height, loops;
  double origin_x, origin_y, range;
  const uint8_t *planes[PLANES];
} book;

static uint32_t integer_at(const book *b, size_t offset) {
  assert_true(offset + 4 <= b->size);
  const uint8_t *p = b->bytes + offset;
  return p[0] | p[1] << 8 | p[2] << 16 | (uint32_t)p[3] << 24;
}

static double float_at(const book *b, size_t offset) {
  uint32_t bits = integer_at(b, offset);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static book read_book(const char *path) {
  book b = {0};
  char *bytes;
  assert_true(g_file_get_contents(path, &bytes, &b.size, NULL));
  b.bytes = keep(bytes);
  assert_int_equal(integer_at(&b, 8), 1);
  assert_memory_equal(b.bytes, "BRSBOOK\n", 8);
  int *integers[] = {&b.frames, &b.columns, &b.width, &b.height, &b.loops};
  for (int i = 0; i < 5; i++)
    *integers[i] = (int)integer_at(&b, 12 + 4 * i);
  b.origin_x = float_at(&b, 32), b.origin_y = float_at(&b, 36), b.range = float_at(&b, 40);
  size_t offset = 44 + 8 * b.frames;
  for (int p = 0; p < PLANES; p++) {
    int length = (int)integer_at(&b, offset), width, height;
    b.planes[p] = keep(stbi_load_from_memory(b.bytes + offset + 4, length, &width, &height, NULL, channels[p]));
    assert_non_null(b.planes[p]);
    assert_int_equal(width, b.columns * b.width / divisors[p]);
    assert_int_equal(height, (b.frames + b.columns - 1) / b.columns * b.height / divisors[p]);
    offset += 4 + length;
  }
  assert_int_equal(offset, b.size);
  return b;
}

static book bake(const char *kind, const char *keys, const char *threads) {
  write_text("fire.ini", keep(format_text("[fire]\nkind = %s\n%s", kind, keys)));
  assert_string_equal(succeed("bake", "fire.ini", "--threads", threads), "fire.book\n");
  return read_book("fire.book");
}

// The nearest texel, for a point in full-size pixels.
static int texel(const book *b, int plane, int frame, double x, double y, int channel) {
  int across = frame % b->columns * b->width + CLAMP((int)lround(x), 0, b->width - 1);
  int down = frame / b->columns * b->height + CLAMP((int)lround(y), 0, b->height - 1), d = divisors[plane];
  return b->planes[plane][(down / d * (b->columns * b->width / d) + across / d) * channels[plane] + channel];
}

static bool are_same(book a, book b) {
  return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

// Between a frame and the next in heat and cover, when each is moved half way by `share` of the motion.
static double difference(const book *b, int frame, double share) {
  double sum = 0;
  for (int y = 0; y < b->height; y++)
    for (int x = 0; x < b->width; x++) {
      double dx = 0.5 * share * b->range * b->width * (texel(b, MOTION, frame, x, y, 0) - 128) / 127;
      double dy = 0.5 * share * b->range * b->height * (texel(b, MOTION, frame, x, y, 1) - 128) / 127;
      for (int p = HEAT; p <= COVER; p++)
        sum += abs(texel(b, p, frame, x - dx, y - dy, 0) - texel(b, p, (frame + 1) % b->frames, x + dx, y + dy, 0));
    }
  return sum;
}

static int brightest(const book *b, int plane, int frame, bool only_border) {
  int most = 0;
  for (int y = 0; y < b->height; y++)
    for (int x = 0; x < b->width; x++)
      if (!only_border || MIN(x, b->width - 1 - x) < 8 || MIN(y, b->height - 1 - y) < 8)
        most = MAX(most, texel(b, plane, frame, x, y, 0));
  return most;
}

static void check_frames(const book *b) {
  assert_true(b->width % 32 == 0 && b->height % 32 == 0);
  assert_near(float_at(b, 44), 0, 0);
  for (int frame = 0; frame < b->frames; frame++) {
    assert_int_equal(brightest(b, HEAT, frame, true) + brightest(b, COVER, frame, true), 0);
    assert_true(frame == 0 || float_at(b, 44 + 8 * frame) > float_at(b, 36 + 8 * frame));
    assert_between(float_at(b, 48 + 8 * frame), b->loops ? 1 : 0.01, 1);
  }
  int last = b->frames - 1;
  assert_true(brightest(b, HEAT, 2, false) > 128 && brightest(b, COVER, b->frames / 2, false) > 200);
  assert_int_equal(brightest(b, HEAT, last, false) + brightest(b, COVER, last, false) > 0, b->loops);
  assert_int_equal(float_at(b, 44 + 8 * last) < 1, b->loops);
}

static void check_motion(const book *b) {
  double still = 0, moved = 0;
  for (int frame = 0; frame < b->frames - !b->loops; frame++)
    still += difference(b, frame, 0), moved += difference(b, frame, 1);
  assert_between(moved / still, 0, 0.85);
}

// Where cover falls off towards +x or +y, smoke faces that way, and so its light must lean that way.
static void check_light(const book *b) {
  for (int axis = 0; axis < 2; axis++) {
    double lean = 0, edges = 0;
    for (int frame = b->frames / 2, dx = 3 * !axis, dy = 3 * axis; frame < b->frames; frame++)
      for (int y = 0; y < b->height; y += 2)
        for (int x = 0; x < b->width; x += 2) {
          int fall = texel(b, COVER, frame, x - dx, y - dy, 0) - texel(b, COVER, frame, x + dx, y + dy, 0);
          lean += fall * (texel(b, LIGHT, frame, x, y, 1 + axis) - 128) / 127.0;
          edges += abs(fall);
        }
    assert_between(lean / edges, 0.03, 1);
  }
}

static void check_seam(const book *b) {
  double worst = 0;
  for (int frame = 0; frame < b->frames - 1; frame++)
    worst = fmax(worst, difference(b, frame, 1));
  assert_between(difference(b, b->frames - 1, 1), 1, worst);
}

static void check_book(const book *b) {
  check_frames(b);
  check_motion(b);
  check_light(b);
  if (b->loops)
    check_seam(b);
}

static void a_ball_burns_out_inside_its_frame_with_motion_and_light_that_fit_it(void **state) {
  (void)state;
  book b = bake("ball", SMALL, "2");
  assert_true(b.frames == 28 && b.width == 128 && b.height == 128 && !b.loops);
  assert_true(b.origin_x == 0.5 && b.origin_y == 0.5);
  check_book(&b);
}

static void a_plume_does_too_from_near_its_left_edge(void **state) {
  (void)state;
  book b = bake("plume", SMALL, "2");
  assert_true(b.width == 128 && b.height == 64 && !b.loops);
  assert_true(b.origin_x == 0.125 && b.origin_y == 0.5);
  check_book(&b);
}

static void a_loop_changes_no_more_at_its_seam_than_elsewhere(void **state) {
  (void)state;
  book b = bake("loop", SMALL, "2");
  assert_true(b.loops);
  check_book(&b);
}

static void the_bytes_follow_the_recipe_and_not_the_threads(void **state) {
  (void)state;
  for (const char *const *kind = (const char *const[]){"ball", "plume", "loop", NULL}; *kind; kind++) {
    book alone = bake(*kind, TINY, "1");
    assert_true(are_same(alone, bake(*kind, TINY, "2")));
    assert_true(are_same(alone, bake(*kind, TINY, "7")));
  }
  book plain = bake("ball", TINY, "2");
  const char *changes[] = {"seed = 2", "lobes = 16", "spurts = 32", "fuel = 2", "soot = 4", "turbulence = 0"};
  for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
    assert_false(are_same(plain, bake("ball", keep(format_text(TINY "%s", changes[i])), "2")));
}

static void the_wildest_recipes_stay_inside_their_frames(void **state) {
  (void)state;
  for (const char *const *kind = (const char *const[]){"ball", "plume", "loop", NULL}; *kind; kind++) {
    book b =
        bake(*kind, "size=64\ngrid=16\ndetail=1\nframes=56\nlobes=16\nspurts=32\nfuel=2\nsoot=4\nturbulence=2", "2");
    for (int frame = 0; frame < b.frames; frame++)
      assert_int_equal(brightest(&b, HEAT, frame, true) + brightest(&b, COVER, frame, true), 0);
    assert_true(brightest(&b, COVER, 10, false) > 0);
  }
}

static void a_recipe_as_people_save_it_bakes_the_same(void **state) {
  (void)state;
  book clean = bake("plume", TINY, "2");
  write_text("typed.ini", "\xef\xbb\xbf; mine\r\n[Fire]\r\n  Kind = Plume ; a gout\r\n\tsize=64\r\n\r\n"
                          "  # small\r\n  grid = 16\r\n  detail = 2\r\n  frames = 6");
  succeed("bake", "typed.ini");
  assert_true(are_same(clean, read_book("typed.book")));
}

static void a_bad_recipe_is_refused_at_its_line_and_writes_nothing(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"[fire]\nkind = cube", "bad.ini:2: error: kind"},
      {"[fire]\n\nframes = 57", "bad.ini:3: error: frames"},
      {"[fire]\nsize = 2048", "bad.ini:2: error: size"},
      {"[fire]\nfuel = nan", "bad.ini:2: error: fuel"},
      {"[fire]\nsize = 96", "bad.ini:2: error: size must be a multiple of 64"},
      {"[fire]\ngrid = 20", "bad.ini:2: error: grid must be a multiple of 16"},
      {"[fire]\ngrid = 128\ndetail = 5", "bad.ini:3: error: grid x detail is 640"},
      {"[fire]\nsmoke = 2", "bad.ini:2: error: there is no key \"smoke\""},
      {"[fire]\nseed = 2\nseed = 3", "bad.ini:3: error: seed is already set on line 2"},
      {"[fire]\nseed 2", "bad.ini:2: error: expected"},
      {"seed = 2", "bad.ini:1: error: expected [fire]"},
      {"[emitter]\ncount = 2", "bad.ini:1: error: expected [fire]"},
      {"; nothing", "bad.ini: error: it has no [fire] section"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_text("bad.ini", cases[i][0]);
    assert_outcome(run("bake", "bad.ini"), 1, cases[i][1]);
  }
  assert_true(g_file_set_contents("bad.ini", "\xff\xfe[\0f\0", 6, NULL));
  assert_outcome(run("bake", "bad.ini"), 1, "save it as UTF-8");
  write_text("bad.ini", keep(format_text("[fire]%20000s", "")));
  assert_outcome(run("bake", "bad.ini"), 1, "past the limit of 16384 bytes");
  assert_outcome(run("bake", "missing.ini"), 1, "missing.ini: error: cannot read it");
  assert_outcome(run("bake"), 2, "RECIPE");
  assert_outcome(run("bake", "bad.ini", "-o", "bad.ini"), 2, ".book");
  assert_outcome(run("bake", "bad.ini", "--preview", "bad.book"), 2, ".png");
  assert_string_equal(list_folder("."), "bad.ini ");
}

static void a_failed_write_keeps_the_old_book_and_a_missing_folder_is_found_first(void **state) {
  (void)state;
  book old = bake("ball", TINY, "2");
  write_text("fire.ini", "[fire]\nseed = 2\n" TINY);
  assert_outcome(run_with(.arguments = ARGUMENTS("bake", "fire.ini"), .max_file_bytes = 2000), 1, "fire.book");
  assert_true(are_same(old, read_book("fire.book")));
  assert_null(strstr(assert_outcome(run("bake", "fire.ini", "--preview", "no/a.png"), 1, "no/a.png").err, "Baking"));
  assert_string_equal(list_folder("."), "fire.book fire.ini ");
}

static void it_shows_progress_and_previews_on_black_and_on_a_nebula(void **state) {
  (void)state;
  write_text("fire.ini", "[fire]\n" TINY);
  assert_outcome(run("bake", "fire.ini", "--preview", "sheet.png"), 0, "Baking: 100%");
  picture sheet;
  assert_true(picture_load(&sheet, "sheet.png", test_logger(&(test_log){0})));
  keep(sheet.rgba);
  assert_true(sheet.width == 3 * 64 && sheet.height == 4 * 64);
  assert_int_equal(picture_at(&sheet, 0, 0)[2], 0);
  assert_true(picture_at(&sheet, 0, 128)[2] > 20);
  const uint8_t *fire = picture_at(&sheet, 32, 32);
  assert_true(fire[0] > 240 && fire[0] >= fire[1] && fire[1] >= fire[2]);
}

static void the_stock_books_are_sound_and_within_their_budgets(void **state) {
  (void)state;
  double disk = 0, gpu = 0;
  for (const char *const *name =
           (const char *const[]){"ball_1", "ball_2", "ball_3", "plume_1", "plume_2", "breach", NULL};
       *name; name++) {
    book b = read_book(keep(format_text(SOURCE_DIR "/effects/books/%s.book", *name)));
    check_book(&b);
    disk += (double)b.size;
    gpu += b.frames * b.width * b.height * (2 + 4.0 / 4 + 4.0 / 16) * 4 / 3;
  }
  assert_between(disk, 1, 11.5e6);
  assert_between(gpu, 1, 120e6);
}

static void the_manual_lists_the_keys(void **state) {
  (void)state;
  assert_non_null(strstr(read_text(SOURCE_DIR "/docs/books.md"), succeed("bake", "--keys")));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_ball_burns_out_inside_its_frame_with_motion_and_light_that_fit_it),
      scratch_test(a_plume_does_too_from_near_its_left_edge),
      scratch_test(a_loop_changes_no_more_at_its_seam_than_elsewhere),
      scratch_test(the_bytes_follow_the_recipe_and_not_the_threads),
      scratch_test(the_wildest_recipes_stay_inside_their_frames),
      scratch_test(a_recipe_as_people_save_it_bakes_the_same),
      scratch_test(a_bad_recipe_is_refused_at_its_line_and_writes_nothing),
      scratch_test(a_failed_write_keeps_the_old_book_and_a_missing_folder_is_found_first),
      scratch_test(it_shows_progress_and_previews_on_black_and_on_a_nebula),
      scratch_test(the_stock_books_are_sound_and_within_their_budgets),
      scratch_test(the_manual_lists_the_keys),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
