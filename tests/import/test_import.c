// What the importer writes, says and refuses.
#include "base64.h"
#include "designs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tiffio.h>
#include <zlib.h>

#include "common/path.h"
#include "common/picture.h"

static test_log said;

static bool import_pex(const char *elements) {
  write_pex("in.pex", elements);
  return import_logged((import_def){.path = "in.pex", .overwrite = true}, "out.ini", &said);
}

static void assert_has_line(const char *path, const char *line) {
  if (!strstr(read_text(path), keep(format_text("\n%s\n", line))))
    fail_msg("\"%s\" is not a line of:\n%s", line, read_text(path));
}

// Without comments, blank lines and the description.
static const char *settings_of(const char *path) {
  char *text = keep(format_text("%s", strstr(read_text(path), "[emitter"))), *settings = "";
  for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
    settings = *line == ';' ? settings : keep(format_text("%s%s\n", settings, line));
  return settings;
}

static void assert_refused(const char *elements, const char *cause) {
  assert_false(import_pex(elements));
  assert_logged(&said, cause);
  assert_int_equal(said.errors, 1);
  assert_int_not_equal(access("out.ini", F_OK), 0);
}

static void a_gravity_mode_plist_gives_each_of_its_values(void **state) {
  (void)state;
  assert_string_equal(succeed("import", DATA("fountain.plist"), "-o", "fountain.ini"), "fountain.ini\n");
  assert_string_equal(list_folder("."), "fountain.ini fountain.png ");
  assert_string_equal(settings_of("fountain.ini"),
                      "[emitter main]\nrate = 400\nduration = endless\nlife = 1000..2000\n"
                      "shape = box\nextent = 14, 3\ndirection = 290\nspread = 30\nspeed = 85..135\n"
                      "gravity = -20, 90\nradial = 7..17\ntangential = -43..-27\ninherit = 0\n"
                      "size = 7..11\nend_size = -2..10\nrotation = 10..30\nend_rotation = 170..230\n"
                      "texture = fountain.png\ncolor = ff9933cc, 3366ff66\n"
                      "color_variance = 66339900\nend_color_variance = 66990033\nalpha = 1\nadditive = 1\n");
  succeed("check", "--strict", "fountain.ini");
}

static void a_radial_mode_pex_gives_its_orbits_and_no_speed_or_gravity(void **state) {
  (void)state;
  assert_true(import_logged((import_def){.path = DATA("whirl.pex")}, "whirl.ini", &said));
  assert_string_equal(said.text, "");
  assert_string_equal(settings_of("whirl.ini"),
                      "[emitter main]\nrate = 200\nduration = 1500\nlife = 1750..2250\n"
                      "direction = 210\nspread = 40\norbit_radius = 85..115\norbit_end_radius = 15..25\n"
                      "orbit = 110..130\ninherit = 0\nsize = 5..11\n"
                      "texture = whirl.png\ncolor = 33ff66ff, ff009933\nalpha = 1\nadditive = 0\n");
}

static void a_pex_is_y_down_unless_it_or_the_user_says_otherwise(void **state) {
  (void)state;
  write_pex("plain.pex", "<gravity x='0' y='50'/>");
  write_pex("flipped.pex", "<gravity x='0' y='50'/><yCoordFlipped value='1'/>");
  succeed("import", "plain.pex", "flipped.pex", "-o", "{name}.ini");
  succeed("import", "plain.pex", "--y-axis", "up", "-o", "up.ini");
  succeed("import", "flipped.pex", "--y-axis", "down", "-o", "down.ini");
  assert_has_line("plain.ini", "gravity = 0, 50");
  assert_has_line("flipped.ini", "gravity = 0, -50");
  assert_has_line("up.ini", "gravity = 0, -50");
  assert_has_line("down.ini", "gravity = 0, 50");
}

static void a_lifespan_of_zero_is_one_burst_of_the_half_that_lives(void **state) {
  (void)state;
  assert_true(import_pex("<maxParticles value='500'/><duration value='0.01'/>"
                         "<particleLifeSpan value='0'/><particleLifespanVariance value='0.8'/>"));
  assert_has_line("out.ini", "count = 250");
  assert_has_line("out.ini", "life = 0..800");
}

static void a_duration_of_zero_emits_one_frames_worth(void **state) {
  (void)state;
  assert_true(import_pex("<maxParticles value='600'/><duration value='0'/>"));
  assert_has_line("out.ini", "count = 10");
}

static void a_file_as_people_save_it_gives_what_a_clean_one_does(void **state) {
  (void)state;
  assert_true(import_pex("<speed value='12.5'/><speedVariance value='2'/>"));
  const char *clean = settings_of("out.ini"), *text = read_text("in.pex");
  assert_true(import_pex("<SPEED Value=' 12,5 '/>\r\n<!-- note --><speedvariance value='2.0E0'/><angle value=''/>"));
  assert_string_equal(settings_of("out.ini"), clean);

  FILE *wide = fopen("wide.txt", "wb");
  fputs("\xff\xfe", wide);
  for (const char *at = text; *at; at++)
    fprintf(wide, "%c%c", *at, 0);
  fclose(wide);
  write_text("marked.xml", keep(format_text("\xef\xbb\xbf%s", text)));
  write_text("pasted.plist", keep(format_text("\n  <?xml version='1.0'?>%s", text)));
  succeed("import", "wide.txt", "marked.xml", "pasted.plist", "-o", ".");
  assert_string_equal(settings_of("wide.ini"), clean);
  assert_string_equal(settings_of("marked.ini"), clean);
  assert_string_equal(settings_of("pasted.ini"), clean);
}

static void what_is_not_carried_over_gets_a_warning(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"<sparkle value='3'/>", "in.pex:3: warning: the key \"sparkle\" is not carried over"},
      {"<blendFuncSource value='774'/><blendFuncDestination value='0'/>", "the blend function 774/0 has no equal"},
      {"<angleVariance value='270'/>", "laps itself"},
      {"<speed value='5e9'/>", "a speed of 5e+09 is past the limit"},
      {"<startColor red='2'/>", "outside 0 to 1"},
      {"<rotationIsDir value='1'/>", "rotationIsDir"},
      {"<particleLifespanVariance value='4'/>", "one steady rate"},
      {"<particleLifeSpan value='0'/><particleLifespanVariance value='1'/><duration value='2'/>", "one burst"},
  };
  copy_file(DATA("white.png"), "white.png");
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    assert_true(import_pex(keep(format_text("<texture name='white.png'/>%s", cases[i][0]))));
    assert_logged(&said, cases[i][1]);
    assert_int_equal(said.warnings, 1);
  }
  assert_true(import_pex(""));
  assert_logged(&said, "it has no texture");
}

static void a_wrong_file_is_refused_with_its_cause(void **state) {
  (void)state;
  assert_refused("<speed value='fast'/>", "in.pex:3: error: speed is \"fast\", which is not a number");
  assert_refused("<speed value='nan'/>", "not a number");
  assert_refused("<speed value='1e999'/>", "not a number");
  assert_refused("<speed value='1,000'/>", "decimals or thousands");
  assert_refused("<speed value='1'>", "in.pex:4: error: it is not sound XML");
  assert_refused("<emitterType value='2'/>", "emitterType is 2");
  assert_refused("<maxParticles value='0'/>", "it has no particles");
  assert_refused("<particleLifeSpan value='0'/>", "no particle lives");
  assert_refused("<texture name='gone.png'/>", "its texture, gone.png, is not beside it");
  assert_refused("<texture data='AAAA*AAA'/>", "stray \"*\"");
  assert_refused("<texture data='AAAAAAAA'/>", "cannot read the embedded texture: it is not a PNG");
  assert_refused("<texture data='H4sIAAAAAAAA'/>", "cannot read the embedded texture: it is damaged");
  write_text("binary.plist", "bplist00");
  write_text("page.xml", "<html/>");
  assert_outcome(run("import", "binary.plist", "-o", "out.ini"), 1, "binary property list");
  assert_outcome(run("import", "page.xml", "-o", "out.ini"), 1, "not a Particle Designer file");
  assert_outcome(run("import", "absent.pex", "-o", "out.ini"), 1, "absent.pex: error: cannot read it");
  assert_outcome(run("import", ".", "-o", "out.ini"), 1, "Is a directory");
  assert_outcome(run("import", "in.pex"), 2, "-o is needed");
}

static void another_tools_effect_is_told_what_it_is(void **state) {
  (void)state;
  const char *const files[][2] = {{"puff\n- Delay -\nactive: false\n- Duration - \nlowMin: 200.0\n", "a libGDX effect"},
                                  {"\xef\xbb\xbf{\"lifetime\": {\"min\": 1}, \"frequency\": 0.1}", "a PixiJS emitter"},
                                  {"[gd_scene format=3]\n", "a Godot scene"},
                                  {"[gd_resource type=\"ParticleProcessMaterial\"]\n", "a Godot resource"},
                                  {"{}", "JSON"},
                                  {" \n", "empty"}};
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
    write_text("other", files[i][0]);
    assert_false(import_logged((import_def){.path = "other"}, "out.ini", &said));
    assert_logged(&said, keep(format_text("it is %s, and `import` takes only Particle Designer's", files[i][1])));
  }
}

static void a_binary_plist_gives_what_its_xml_twin_does(void **state) {
  (void)state;
#ifdef HAVE_PLIST
  succeed("import", DATA("fountain.plist"), "-o", "out.ini");
  const char *expected = settings_of("out.ini");
  succeed("import", DATA("fountain-binary.plist"), "-o", "out.ini", "--force");
  assert_string_equal(settings_of("out.ini"), expected);
  assert_outcome(run("import", DATA("nested-binary.plist"), "-o", "nested.ini"), 1, "not one flat list");
#else
  assert_outcome(run("import", DATA("fountain-binary.plist"), "-o", "out.ini"), 1, "built without libplist");
#endif
}

// The fountain, with these keys set last.
static void import_fountain(const char *keys, const char *texture) {
  const char *text = read_text(DATA("fountain.plist")), *end = strstr(text, "</dict>");
  write_text("in.plist", keep(format_text("%.*s%s%s", (int)(end - text), text, keys, end)));
  assert_true(import_logged((import_def){.path = "in.plist", .texture = texture, .overwrite = true}, "out.ini", &said));
}

#define PLIST_KEY(name, value) "<key>" name "</key><real>" #value "</real>"

static void a_flipped_plist_flies_backwards_and_orbits_upside_down(void **state) {
  (void)state;
  import_fountain(PLIST_KEY("yCoordFlipped", 1), NULL);
  assert_has_line("out.ini", "direction = 290");
  import_fountain(PLIST_KEY("yCoordFlipped", -1), NULL);
  assert_has_line("out.ini", "direction = 110\nspread = 30\nspeed = 85..135\ngravity = 20, -90\nradial = -17..-7\n"
                             "tangential = 27..43");
  import_fountain(PLIST_KEY("yCoordFlipped", -1) PLIST_KEY("emitterType", 1) PLIST_KEY("rotatePerSecond", 40)
                      PLIST_KEY("rotatePerSecondVariance", 0),
                  NULL);
  assert_has_line("out.ini", "direction = 250");
  assert_has_line("out.ini", "orbit = 40");
}

static void a_premultiplied_blend_with_no_alpha_adds_light(void **state) {
  (void)state;
  const char *blend = "<blendFuncSource value='1'/><blendFuncDestination value='771'/><finishColor alpha='0'/>";
  assert_true(import_pex(keep(format_text("%s<startColor alpha='0'/>", blend))));
  assert_logged(&said, "adds light");
  assert_has_line("out.ini", "color = ffffffff, ffffffff\nalpha = 1\nadditive = 1");
  assert_true(import_pex(keep(format_text("%s<startColor alpha='0.2'/>", blend))));
  assert_has_line("out.ini", "color = ffffff33, ffffff00\nalpha = 1\nadditive = 0");
}

// ---- Textures

static void a_source_factor_of_770_darkens_soft_edges_as_in_cocos2d(void **state) {
  (void)state;
  const uint8_t darker[] = {255, 100, 0, 255, 128, 50, 0, 128};
  picture soft = {(uint8_t[]){255, 100, 0, 255, 255, 100, 0, 128}, 2, 1}, saved;
  assert_true(picture_save_png(&soft, "soft.png", test_logger(&said)));
  for (int twice = 0; twice < 2; twice++) {
    import_fountain(twice ? PLIST_KEY("blendFuncSource", 770) : PLIST_KEY("blendFuncSource", 1), "soft.png");
    assert_true(picture_load(&saved, "out.png", test_logger(&said)));
    assert_memory_equal(keep(saved.rgba), twice ? darker : soft.rgba, 8);
    assert_int_equal(remove("out.png"), 0);
  }
}

static size_t size_of(const char *path) {
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  return (size_t)status.st_size;
}

static const char *embed_file(const char *path) {
  FILE *text = fopen("base64.txt", "w");
  write_base64(text, (const uint8_t *)read_text(path), size_of(path));
  assert_int_equal(fclose(text), 0);
  return keep(format_text("<texture name='absent.png' data='%s'/>", read_text("base64.txt")));
}

static const char *embed_gzipped(const char *path, int copies) {
  const char *bytes = read_text(path);
  gzFile packed = gzopen("packed.gz", "wb1");
  for (int i = 0; i < copies; i++)
    gzwrite(packed, bytes, (unsigned)size_of(path));
  assert_int_equal(gzclose(packed), Z_OK);
  return embed_file("packed.gz");
}

// Big-endian, as the editor's are. Only the first strip, of two pixels, is written.
static void write_tiff(const char *path, uint32_t height, uint16_t alpha_kind, const uint8_t pixels[8]) {
  TIFF *tiff = TIFFOpen(path, "wb");
  uint8_t strip[8];
  memcpy(strip, pixels, sizeof strip);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 1);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 4);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha_kind);
  assert_int_equal(TIFFWriteRawStrip(tiff, 0, strip, sizeof strip), sizeof strip);
  TIFFClose(tiff);
}

static void assert_imports_pixels(const char *elements, const uint8_t expected[8]) {
  unlink("out.png");
  assert_true(import_pex(elements));
  picture texture;
  assert_true(picture_load(&texture, "out.png", test_logger(&said)));
  keep(texture.rgba);
  assert_true(texture.width == 1 && texture.height == 2);
  assert_memory_equal(texture.rgba, expected, 8);
}

static void an_embedded_tiff_becomes_an_upright_png_with_straight_alpha(void **state) {
  (void)state;
  const uint8_t faint[8] = {10, 20, 30, 255, 200, 100, 50, 3};
  write_tiff("straight.tif", 2, EXTRASAMPLE_UNASSALPHA, faint);
  assert_imports_pixels(embed_file("straight.tif"), faint);
  assert_imports_pixels(embed_gzipped("straight.tif", 1), faint);
  write_tiff("premultiplied.tif", 2, EXTRASAMPLE_ASSOCALPHA, (uint8_t[]){10, 20, 30, 255, 51, 17, 0, 51});
  assert_imports_pixels(embed_file("premultiplied.tif"), (uint8_t[]){10, 20, 30, 255, 255, 85, 0, 51});
}

static void a_texture_is_found_in_any_letter_case_and_only_in_the_files_folder(void **state) {
  (void)state;
  assert_int_equal(mkdir("mod", 0777) | mkdir("mod/art", 0777), 0);
  copy_file(DATA("white.png"), "mod/Beside.PNG");
  copy_file(DATA("white.png"), "mod/art/below.png");
  copy_file(DATA("white.png"), "outside.png");
  const char *const names[] = {"beside.png", "C:\\Users\\me\\beside.png", "art\\Below.png", "../outside.png",
                               keep(realpath("outside.png", NULL))};
  for (int i = 0; i < 5; i++) {
    write_pex("mod/in.pex", keep(format_text("<texture name='%s'/>", names[i])));
    assert_int_equal(import_logged((import_def){.path = "mod/in.pex"}, "out.ini", &said), i < 3);
  }
  succeed("import", "mod/in.pex", "--texture", "outside.png", "-o", "chosen.ini");
  assert_has_line("chosen.ini", "texture = chosen.png");
}

static void bombs_and_absurd_sizes_are_refused_by_name(void **state) {
  (void)state;
  assert_refused("<maxParticles value='1e9'/>", "maxParticles is 1000000000, and the limit is");
  write_tiff("tall.tif", 2000000000, EXTRASAMPLE_UNASSALPHA, (uint8_t[8]){0});
  assert_refused(embed_file("tall.tif"), "the limit is 4096 pixels a side");
  write_text("zeros", "");
  assert_int_equal(truncate("zeros", 1 << 20), 0);
  assert_refused(embed_gzipped("zeros", DESIGN_MAX_MIB + 1), "unpacks to more than the limit of 64 MiB");
  const char *nest = "";
  for (int i = 0; i < 40; i++)
    nest = keep(format_text("<a>%s</a>", nest));
  assert_refused(nest, "nest past the limit");
  write_text("laughs.plist", "<!DOCTYPE plist [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]><plist>&b;</plist>");
  assert_outcome(run("import", "laughs.plist", "-o", "out.ini"), 1, "entities");
  assert_outcome(run("import", "/dev/zero", "-o", "out.ini"), 1, "larger than the limit of 64 MiB");
}

// ---- The user's files

static void no_file_is_replaced_unasked(void **state) {
  (void)state;
  copy_file(DATA("fountain.plist"), "in.plist");
  write_text("out.png", "a drawing");
  for (int again = 0; again < 2; again++)
    succeed("import", "in.plist", "-o", "out.ini");
  assert_has_line("out.ini", "texture = out-2.png");
  write_text("out.ini", "my edits");
  assert_outcome(run("import", "in.plist", "-o", "out.ini"), 1, "--force");
  assert_string_equal(read_text("out.ini"), "my edits");
  succeed("import", "in.plist", "-o", "out.ini", "--force");
  assert_has_line("out.ini", "texture = out-2.png");
  assert_outcome(run("import", "in.plist", "-o", "./in.plist", "--force"), 1, "the file that it is made from");
  assert_string_equal(read_text("in.plist"), read_text(DATA("fountain.plist")));
  assert_string_equal(read_text("out.png"), "a drawing");
  assert_string_equal(list_folder("."), "in.plist out-2.png out.ini out.png ");
}

static void a_full_disk_leaves_the_old_effect_and_no_new_file(void **state) {
  (void)state;
  write_text("out.ini", "my edits");
  copy_file(DATA("white.png"), "large.png");
  assert_int_equal(truncate("large.png", 9000), 0);
  const char *const *arguments =
      ARGUMENTS("import", DATA("whirl.pex"), "-o", "out.ini", "--force", "--texture", "large.png");
  for (long room = 300; room < 9000; room *= 10) { // too little for the effect, and then for the texture
    assert_outcome(run_with(.arguments = arguments, .max_file_bytes = room), 1, "cannot write it");
    assert_string_equal(list_folder("."), "large.png out.ini ");
    assert_string_equal(read_text("out.ini"), "my edits");
  }
}

static void names_stay_text(void **state) {
  (void)state;
  const char *input = "a\n[cue x]\n%s \x1b[2J.plist", *output = " stock:b ;c=\"%n\n.ini";
  copy_file(DATA("fountain.plist"), input);
  assert_null(strchr(succeed("import", input, "-o", output), '\x1b'));
  assert_null(strstr(read_text(output), "[cue"));
  succeed("check", "--strict", output);
  succeed("import", input, "-o", "\u00a0caf\xe9 \u0432.ini"); // a hard space, a Latin-1 letter and a Cyrillic one
  assert_has_line("\u00a0caf\xe9 \u0432.ini", "texture = __caf__\u0432.png");
  write_pex("in.pex", "<texture name='%n&#10;&#155;2J.png'/>");
  assert_outcome(run("import", "in.pex", "-o", "out.ini"), 1, "its texture, %n\\x0a\\xc2\\x9b2J.png, is not");
}

// ---- Other people's files

static void every_sound_sample_imports_and_plays(void **state) {
  (void)state;
  for (const char *const *name = sound_samples; *name; name++) {
    assert_true(import_logged((import_def){.path = sample_path(*name), .overwrite = true}, "out.ini", &said));
    assert_non_null(strstr(read_text("out.ini"), "\ntexture = out"));
    outcome played = assert_outcome(run("state", "out.ini", "--at", "150"), 0, "");
    assert_string_equal(played.err, "");
    assert_true(number_in(parse_json(played.out), "particles") > 0);
  }
}

static void the_sample_with_a_damaged_texture_says_so(void **state) {
  (void)state;
  const char *path = sample_path("cocos2d+cocos2d-objc/ExplodingRing.plist");
  assert_outcome(run("import", path, "-o", "out.ini"), 1, "cannot read the embedded texture: it is damaged");
  assert_string_equal(list_folder("."), "");
  succeed("import", path, "--texture", DATA("white.png"), "-o", "out.ini");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_gravity_mode_plist_gives_each_of_its_values),
      scratch_test(a_radial_mode_pex_gives_its_orbits_and_no_speed_or_gravity),
      scratch_test(a_pex_is_y_down_unless_it_or_the_user_says_otherwise),
      scratch_test(a_lifespan_of_zero_is_one_burst_of_the_half_that_lives),
      scratch_test(a_duration_of_zero_emits_one_frames_worth),
      scratch_test(a_file_as_people_save_it_gives_what_a_clean_one_does),
      scratch_test(what_is_not_carried_over_gets_a_warning),
      scratch_test(a_wrong_file_is_refused_with_its_cause),
      scratch_test(another_tools_effect_is_told_what_it_is),
      scratch_test(a_binary_plist_gives_what_its_xml_twin_does),
      scratch_test(a_flipped_plist_flies_backwards_and_orbits_upside_down),
      scratch_test(a_premultiplied_blend_with_no_alpha_adds_light),
      scratch_test(a_source_factor_of_770_darkens_soft_edges_as_in_cocos2d),
      scratch_test(an_embedded_tiff_becomes_an_upright_png_with_straight_alpha),
      scratch_test(a_texture_is_found_in_any_letter_case_and_only_in_the_files_folder),
      scratch_test(bombs_and_absurd_sizes_are_refused_by_name),
      scratch_test(no_file_is_replaced_unasked),
      scratch_test(a_full_disk_leaves_the_old_effect_and_no_new_file),
      scratch_test(names_stay_text),
      scratch_test(every_sound_sample_imports_and_plays),
      scratch_test(the_sample_with_a_damaged_texture_says_so),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
