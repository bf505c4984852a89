// DDS textures, checked against worked examples and against ffmpeg's and Pillow's decoders.
#include "pictures.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HAS_ALPHA = 1, HAS_FOURCC = 4, IS_RGB = 0x40, IS_LUMINANCE = 0x20000 };

typedef struct dds_file {
  uint8_t bytes[4096];
  size_t start; // of the pixels, which are random
} dds_file;

static void put(dds_file *file, int offset, uint32_t value) {
  for (int i = 0; i < 4; i++)
    file->bytes[offset + i] = (uint8_t)(value >> (8 * i));
}

static dds_file compressed(const char *fourcc, uint32_t width, uint32_t height) {
  dds_file file = {.bytes = "DDS |", .start = 128};
  put(&file, 8, 0x1007);
  put(&file, 12, height);
  put(&file, 16, width);
  put(&file, 76, 32);
  put(&file, 80, HAS_FOURCC);
  memcpy(file.bytes + 84, fourcc, 4);
  for (size_t i = file.start; i < sizeof file.bytes; i++)
    file.bytes[i] = (uint8_t)brs_mix((uint32_t)i);
  return file;
}

static dds_file dx10(uint32_t format, uint32_t width, uint32_t height) {
  dds_file file = compressed("DX10", width, height);
  const uint32_t fields[] = {format, 3, 0, 1, 0};
  for (int i = 0; i < 5; i++, file.start += 4)
    put(&file, 128 + 4 * i, fields[i]);
  return file;
}

static dds_file masked(uint32_t bits, uint32_t red, uint32_t alpha, uint32_t width, uint32_t height) {
  dds_file file = compressed("\0\0\0", width, height);
  const uint32_t fields[] = {IS_RGB | (alpha ? HAS_ALPHA : 0), 0, bits, red, 0xff00, 0xff00ff ^ red, alpha};
  for (int i = 0; i < 7; i++)
    put(&file, 80 + 4 * i, fields[i]);
  return file;
}

static void decode_with_ffmpeg(const uint8_t *bytes, size_t size, uint8_t *rgba, size_t rgba_size) {
  FILE *in = tmpfile(), *out = tmpfile();
  assert_int_equal(fwrite(bytes, 1, size, in), size);
  rewind(in);
  pid_t child = fork();
  if (child == 0) {
    dup2(fileno(in), STDIN_FILENO);
    dup2(fileno(out), STDOUT_FILENO);
    execlp("ffmpeg", "ffmpeg", "-v", "error", "-f", "image2", "-c:v", "dds", "-i", "/dev/stdin", "-f", "rawvideo",
           "-pix_fmt", "rgba", "-", (char *)NULL);
    _exit(127);
  }
  int status = -1;
  waitpid(child, &status, 0);
  assert_int_equal(status, 0);
  rewind(out);
  assert_int_equal(fread(rgba, 1, rgba_size, out), rgba_size);
  fclose(in);
  fclose(out);
}

// Decoders may round the colours between a block's two ends either way.
static void check_against_ffmpeg(bench *b, const uint8_t *bytes, size_t size, int tolerance) {
  brs_image *image = decode(b, bytes, size);
  assert_string_equal(b->error, "");
  size_t count = (size_t)image->width * image->height * 4;
  uint8_t *expected = malloc(count);
  decode_with_ffmpeg(bytes, size, expected, count);
  for (size_t i = 0; i < count; i++)
    assert_near(image->rgba[i], expected[i], tolerance);
  free(expected);
  release(b, image);
}

static void check_pixels(bench *b, const dds_file *file, const uint8_t *expected, size_t size) {
  brs_image *image = decode(b, file->bytes, sizeof file->bytes);
  assert_string_equal(b->error, "");
  assert_memory_equal(image->rgba, expected, size);
  release(b, image);
}

// ffmpeg 5.1 swaps red and blue in DXGI's R8G8B8A8, so the sample in that format has only its PNG to go by.
static void the_samples_decode_as_ffmpeg_decodes_them(void **state) {
  static const char *const names[] = {"dds/Particle01.dds", "dds/hopper.dds", "dds/dxt1-rgb-4bbp-noalpha_MipMaps-1.dds",
                                      "dds/dxt5-argb-8bbp-interpolatedalpha_MipMaps-1.dds"};
  for (int i = 0; i < BRS_COUNT(names); i++) {
    size_t size;
    uint8_t *bytes = read_whole_file(test_sample(names[i]), &size);
    check_against_ffmpeg(*state, bytes, size, strstr(names[i], "dxt") ? 1 : 0);
    free(bytes);
  }
}

static void the_samples_match_the_pngs_beside_them(void **state) {
  static const char *const names[] = {"argb-32bpp", "dxt1-rgb-4bbp-noalpha", "dxt5-argb-8bbp-interpolatedalpha"};
  for (int i = 0; i < BRS_COUNT(names); i++) {
    brs_image *images[2];
    for (int k = 0; k < 2; k++) {
      char name[80];
      snprintf(name, sizeof name, "dds/%s_MipMaps-1.%s", names[i], k ? "png" : "dds");
      images[k] = load_picture(*state, test_sample(name));
    }
    for (int k = 0; k < 256 * 256 * 4; k++)
      assert_near(images[0]->rgba[k], images[1]->rgba[k], i ? 1 : 0);
    release(*state, images[0]);
    release(*state, images[1]);
  }
}

static void odd_sizes_of_each_format_decode_as_ffmpeg_decodes_them(void **state) {
  const dds_file files[] = {compressed("DXT1", 37, 22),          compressed("DXT3", 37, 22),
                            compressed("DXT5", 22, 37),          masked(24, 0xff0000, 0, 13, 7),
                            masked(32, 0xff, 0xff000000, 7, 13), masked(32, 0xff0000, 0, 7, 13)};
  for (int i = 0; i < BRS_COUNT(files); i++)
    check_against_ffmpeg(*state, files[i].bytes, sizeof files[i].bytes, i < 3 ? 1 : 0);
}

static uint32_t add_to_sum(uint32_t sum, bench *b, const dds_file *file) {
  brs_image *image = decode(b, file->bytes, sizeof file->bytes);
  assert_string_equal(b->error, "");
  for (int i = 0; i < 4 * image->width * image->height; i++)
    sum = 31 * sum + image->rgba[i];
  release(b, image);
  return sum;
}

// The sums are those of the pixels that Pillow 9.4 gives for the same files.
static void each_mode_and_partition_of_bc7_decodes_as_pillow_decodes_it(void **state) {
  uint32_t sum = 0;
  for (int mode = 0; mode < 8; mode++) {
    dds_file file = dx10(98, 62, 47);
    for (uint32_t block = 0; block < 16 * 12; block++) {
      uint32_t head = (brs_mix(block) << 6 | block % 64) << 1 | 1;
      put(&file, (int)(file.start + 16 * block), head << mode);
    }
    sum = add_to_sum(sum, *state, &file);
  }
  assert_int_equal(sum, 0x985f7d7d);
}

static void bc4_and_bc5_decode_as_pillow_decodes_them_under_each_of_their_names(void **state) {
  const struct {
    const char *fourcc;
    uint32_t format, sum;
  } cases[] = {{"ATI1", 79, 0x7f93e44a}, {"BC4U", 80, 0x7f93e44a}, {"ATI2", 82, 0xa27ab511}, {"BC5U", 83, 0xa27ab511}};
  for (int i = 0; i < BRS_COUNT(cases); i++) {
    dds_file old = compressed(cases[i].fourcc, 37, 22), file = dx10(cases[i].format, 37, 22);
    memcpy(file.bytes + file.start, old.bytes + old.start, 1024);
    assert_int_equal(add_to_sum(0, *state, &old), cases[i].sum);
    assert_int_equal(add_to_sum(0, *state, &file), cases[i].sum);
  }
}

static void signed_channels_run_from_black_to_full(void **state) {
  dds_file grey = compressed("BC4S", 4, 1), pair = dx10(84, 4, 1);
  const uint8_t block[] = {127, 0x81, 0x88, 0x0e, 0, 0, 0, 0}; // 1 and -1; the indices 0, 1, 2 and 7
  memcpy(grey.bytes + grey.start, block, 8);
  memcpy(pair.bytes + pair.start, block, 8);
  memset(pair.bytes + pair.start + 8, 0, 8);
  check_pixels(*state, &grey, (uint8_t[]){255, 255, 255, 255, 1, 1, 1, 255, 218, 218, 218, 255, 37, 37, 37, 255}, 16);
  check_pixels(*state, &pair, (uint8_t[]){255, 128, 0, 255, 1, 128, 0, 255}, 8);
}

static void a_dx10_header_gives_the_same_pixels_as_the_old_one(void **state) {
  const struct {
    uint32_t format;
    dds_file old;
  } pairs[] = {{71, compressed("DXT1", 9, 5)},
               {75, compressed("DXT3", 9, 5)},
               {77, compressed("DXT5", 9, 5)},
               {29, masked(32, 0xff, 0xff000000, 9, 5)},
               {87, masked(32, 0xff0000, 0xff000000, 9, 5)},
               {88, masked(32, 0xff0000, 0, 9, 5)}};
  for (int i = 0; i < BRS_COUNT(pairs); i++) {
    brs_image *old = decode(*state, pairs[i].old.bytes, sizeof pairs[i].old.bytes);
    dds_file file = dx10(pairs[i].format, 9, 5);
    memcpy(file.bytes + file.start, pairs[i].old.bytes + pairs[i].old.start, 1024);
    check_pixels(*state, &file, old->rgba, 9 * 5 * 4);
    release(*state, old);
  }
}

static void bc1_has_a_clear_colour_when_its_ends_are_in_rising_order(void **state) {
  dds_file file = compressed("DXT1", 4, 1);
  memcpy(file.bytes + file.start, (uint8_t[]){0x1f, 0x00, 0x00, 0xf8, 0xe4}, 5);
  check_pixels(*state, &file, (uint8_t[]){0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0}, 16);
}

static void premultiplied_pixels_come_out_straight(void **state) {
  dds_file file = dx10(28, 1, 1);
  put(&file, 144, 2);
  put(&file, 148, 0x33001133);
  check_pixels(*state, &file, (uint8_t[]){255, 85, 0, 0x33}, 4);
}

static void rows_that_are_padded_to_four_bytes_stay_in_line(void **state) {
  dds_file file = masked(24, 0xff, 0, 1, 2);
  put(&file, 8, 0x100f);
  put(&file, 20, 4);
  memcpy(file.bytes + file.start, (uint8_t[]){1, 2, 3, 99, 4, 5, 6, 99}, 8);
  check_pixels(*state, &file, (uint8_t[]){1, 2, 3, 255, 4, 5, 6, 255}, 8);
}

static void another_format_is_refused_by_name(void **state) {
  struct {
    const char *name;
    dds_file file;
  } cases[] = {{"8-bit luminance", masked(8, 0xff, 0, 4, 4)},
               {"cube map", compressed("DXT1", 4, 4)},
               {"16-bit RGB", masked(16, 0xf800, 0, 4, 4)},
               {"ETC1", compressed("ETC1", 4, 4)},
               {"A16B16G16R16F", compressed("q\0\0", 4, 4)},
               {"D3DFORMAT 27", compressed("\33\0\0", 4, 4)},
               {"BC6H", dx10(95, 4, 4)},
               {"DXGI 200", dx10(200, 4, 4)}};
  put(&cases[0].file, 80, IS_LUMINANCE);
  put(&cases[1].file, 112, 0xfe00);
  for (int i = 0; i < BRS_COUNT(cases); i++)
    assert_refused(*state, cases[i].file.bytes, sizeof cases[i].file.bytes, cases[i].name);
}

static void a_size_that_the_file_or_the_limit_does_not_allow_is_refused(void **state) {
  dds_file file = dx10(77, 5, 5);
  size_t whole = file.start + 4 * 16;
  for (size_t size = 4; size < whole; size++)
    assert_refused(*state, file.bytes, size, "cut short");
  brs_image *image = decode(*state, file.bytes, whole);
  assert_non_null(image);
  release(*state, image);
  static const uint32_t widths[] = {0, BRS_MAX_IMAGE_SIDE + 1, 0xffffffff};
  for (int i = 0; i < BRS_COUNT(widths); i++) {
    file = compressed("DXT1", widths[i], 4);
    assert_refused(*state, file.bytes, sizeof file.bytes, "8192 pixels");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      bench_test(the_samples_decode_as_ffmpeg_decodes_them),
      bench_test(the_samples_match_the_pngs_beside_them),
      bench_test(odd_sizes_of_each_format_decode_as_ffmpeg_decodes_them),
      bench_test(each_mode_and_partition_of_bc7_decodes_as_pillow_decodes_it),
      bench_test(bc4_and_bc5_decode_as_pillow_decodes_them_under_each_of_their_names),
      bench_test(signed_channels_run_from_black_to_full),
      bench_test(a_dx10_header_gives_the_same_pixels_as_the_old_one),
      bench_test(bc1_has_a_clear_colour_when_its_ends_are_in_rising_order),
      bench_test(premultiplied_pixels_come_out_straight),
      bench_test(rows_that_are_padded_to_four_bytes_stay_in_line),
      bench_test(another_format_is_refused_by_name),
      bench_test(a_size_that_the_file_or_the_limit_does_not_allow_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
