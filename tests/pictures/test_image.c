// Pictures, their table, and the file formats other than DDS.
#include "pictures.h"

#include <stb_image_write.h>

#include <string.h>

enum { PNG, BMP, TGA, PACKED_TGA, JPEG, FORMATS };

typedef struct picture_file {
  uint8_t bytes[1 << 14];
  size_t size;
} picture_file;

static void append(void *user, void *bytes, int size) {
  picture_file *file = user;
  assert_true(file->size + size <= sizeof file->bytes);
  memcpy(file->bytes + file->size, bytes, (size_t)size);
  file->size += size;
}

static picture_file encode(const brs_image *image, int format) {
  picture_file file = {.size = 0};
  stbi_write_tga_with_rle = format == PACKED_TGA;
  if (format == PNG)
    stbi_write_png_to_func(append, &file, image->width, image->height, 4, image->rgba, 0);
  else if (format == BMP)
    stbi_write_bmp_to_func(append, &file, image->width, image->height, 4, image->rgba);
  else if (format == JPEG)
    stbi_write_jpg_to_func(append, &file, image->width, image->height, 4, image->rgba, 95);
  else
    stbi_write_tga_to_func(append, &file, image->width, image->height, 4, image->rgba);
  return file;
}

static picture_file encode_islands(bench *b, int format) {
  brs_image *image = draw_shape(b, three_islands, 41, 30);
  picture_file file = encode(image, format);
  release(b, image);
  return file;
}

static void a_slot_is_reused_under_a_new_serial_once_the_last_reference_goes(void **state) {
  bench *b = *state;
  brs_image *first = draw_shape(b, slab, 1, 1);
  uint64_t serial = first->serial;
  release(b, brs_image_retain(first));
  brs_image *second = draw_shape(b, slab, 1, 1);
  assert_true(first->slot == 0 && second->slot == 1 && b->table.slots[0] == first);
  release(b, first);
  brs_image *third = draw_shape(b, slab, 1, 1);
  assert_true(third->slot == 0 && third->serial != serial && third->serial != second->serial);
  release(b, second);
  release(b, third);
  release(b, brs_image_retain(NULL));
}

static void a_cut_turns_anticlockwise(void **state) {
  bench *b = *state;
  uint8_t atlas[3][4][4] = {{{0}}, {{0}, {1}, {2}, {3}}, {{0}, {4}, {5}, {6}}};
  static const uint8_t expected[4][6] = {
      {1, 2, 3, 4, 5, 6}, {3, 6, 2, 5, 1, 4}, {6, 5, 4, 3, 2, 1}, {4, 1, 5, 2, 6, 3}};
  for (int turns = -1; turns < 4; turns++) {
    brs_image *cut = brs_image_cut(&b->context, NULL, (uint8_t *)atlas, 4, (brs_rect){1, 1, 3, 2}, turns);
    assert_int_equal(cut->width, turns % 2 ? 2 : 3);
    assert_int_equal(cut->slot, -1);
    for (int i = 0; i < 6; i++)
      assert_int_equal(cut->rgba[4 * i], expected[(turns + 4) % 4][i]);
    release(b, cut);
  }
}

static void resampling_takes_no_colour_from_clear_pixels(void **state) {
  bench *b = *state;
  brs_image *image = draw_shape(b, slab, 2, 1);
  memcpy(image->rgba + 4, (uint8_t[]){255, 0, 255, 0}, 4);
  brs_image *small = brs_image_resample(&b->context, image, (brs_rect){0, 0, 2, 1}, 1, 1);
  brs_image *large = brs_image_resample(&b->context, image, (brs_rect){0, 0, 2, 1}, 4, 1);
  assert_memory_equal(small->rgba, ((uint8_t[]){40, 120, 240, 128}), 4);
  assert_memory_equal(large->rgba, ((uint8_t[]){40, 120, 240, 255, 40, 120, 240, 191, 40, 120, 240, 64}), 12);
  release(b, image);
  release(b, small);
  release(b, large);
}

static void each_format_decodes_to_the_pixels_that_were_saved(void **state) {
  for (int size = 1; size < 50; size += 31)
    for (int format = 0; format < FORMATS; format++) {
      brs_image *saved = draw_shape(*state, three_islands, size, size + 2);
      picture_file file = encode(saved, format);
      brs_image *image = decode(*state, file.bytes, file.size);
      assert_non_null(image);
      assert_true(image->width == size && image->height == size + 2);
      for (int i = 0; i < 4 * size * (size + 2); i++)
        assert_near(image->rgba[i], format == JPEG && i % 4 == 3 ? 255 : saved->rgba[i], format == JPEG ? 3 : 0);
      release(*state, image);
      release(*state, saved);
    }
}

static void a_file_that_is_cut_short_anywhere_is_refused(void **state) {
  for (int format = 0; format < FORMATS; format++) {
    picture_file file = encode_islands(*state, format);
    for (size_t size = 0; size < file.size; size += 7)
      assert_null(decode(*state, file.bytes, size));
    assert_refused(*state, file.bytes, file.size - 30, "cut short");
  }
}

static void a_file_that_is_no_picture_is_refused_with_the_formats_that_are(void **state) {
  assert_refused(*state, "GIF89a, and so on and so forth", 30, "PNG, JPEG, TGA, BMP or DDS");
}

static void a_picture_beyond_the_size_limit_is_refused_with_the_limit(void **state) {
  // The byte that counts 256s of the width.
  static const int at[FORMATS] = {[PNG] = 18, [BMP] = 19, [TGA] = 13, [PACKED_TGA] = 13, [JPEG] = 161};
  for (int format = 0; format < FORMATS; format++) {
    picture_file file = encode_islands(*state, format);
    file.bytes[at[format]] = BRS_MAX_IMAGE_SIDE / 256;
    assert_refused(*state, file.bytes, file.size, "8192 pixels");
  }
}

static void empty_chunks_before_a_pngs_data_change_nothing(void **state) {
  const int head = 33; // the signature and IHDR
  picture_file plain = encode_islands(*state, PNG), padded = {.size = 0};
  append(&padded, plain.bytes, head);
  for (int i = 0; i < 20; i++)
    append(&padded, "\0\0\0\0IDAT\x35\xaf\x06\x1e", 12);
  append(&padded, plain.bytes + head, (int)plain.size - head);
  brs_image *wanted = decode(*state, plain.bytes, plain.size), *found = decode(*state, padded.bytes, padded.size);
  assert_memory_equal(found->rgba, wanted->rgba, 4 * (size_t)wanted->width * wanted->height);
  release(*state, wanted);
  release(*state, found);
}

static void a_jpeg_with_endless_scans_is_refused(void **state) {
  picture_file file = encode_islands(*state, JPEG);
  for (int i = 0; i < 100; i++)
    append(&file, (uint8_t[]){0xff, 0xda}, 2);
  assert_refused(*state, file.bytes, file.size, "limit of 100 JPEG scans");
}

static void any_failed_allocation_in_decoding_is_reported(void **state) {
  bench *b = *state;
  for (int format = 0; format < FORMATS; format++) {
    picture_file file = encode_islands(b, format);
    brs_image *image = NULL;
    for (long failures = 0; !image; failures++) {
      b->heap.fail_at = b->heap.allocations + failures + 1;
      image = decode(b, file.bytes, file.size);
      assert_string_equal(b->error, image ? "" : "out of memory");
      assert_true(!image || failures >= 2);
    }
    b->heap.fail_at = 0;
    release(b, image);
  }
}

static void a_tga_that_declares_no_alpha_and_stores_zeros_is_opaque(void **state) {
  enum { HEADER = 18, EXTENSION = HEADER + 8, FOOTER = EXTENSION + 495 };
  const struct {
    uint8_t alpha_bits, alpha_kind, stored, first, second;
  } cases[] = {{0, 3, 0, 255, 255}, {0, 3, 90, 0, 90}, {8, 3, 0, 0, 0}, {8, 0, 0, 255, 255}};
  for (int i = 0; i < BRS_COUNT(cases); i++) {
    uint8_t file[FOOTER + 26] = {[2] = 2, [12] = 2, [14] = 1, [16] = 32, [FOOTER] = EXTENSION};
    file[17] = cases[i].alpha_bits;
    file[HEADER + 7] = cases[i].stored;
    file[FOOTER - 1] = cases[i].alpha_kind;
    memcpy(file + FOOTER + 8, "TRUEVISION-XFILE.", 18);
    brs_image *image = decode(*state, file, sizeof file);
    assert_int_equal(image->rgba[3], cases[i].first);
    assert_int_equal(image->rgba[7], cases[i].second);
    release(*state, image);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      bench_test(a_tga_that_declares_no_alpha_and_stores_zeros_is_opaque),
      bench_test(a_slot_is_reused_under_a_new_serial_once_the_last_reference_goes),
      bench_test(a_cut_turns_anticlockwise),
      bench_test(resampling_takes_no_colour_from_clear_pixels),
      bench_test(each_format_decodes_to_the_pixels_that_were_saved),
      bench_test(a_file_that_is_cut_short_anywhere_is_refused),
      bench_test(a_file_that_is_no_picture_is_refused_with_the_formats_that_are),
      bench_test(a_picture_beyond_the_size_limit_is_refused_with_the_limit),
      bench_test(empty_chunks_before_a_pngs_data_change_nothing),
      bench_test(a_jpeg_with_endless_scans_is_refused),
      bench_test(any_failed_allocation_in_decoding_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
