// `render`, as the real program: the files that it writes, and those that it must not leave.
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/path.h"
#include "common/picture.h"
#include "program.h"

static picture load(const char *path) {
  picture result;
  assert_true(picture_load(&result, path, (brs_logger){0}));
  keep(result.rgba);
  return result;
}

static void render_refuses_options_that_do_not_go_together(void **state) {
  (void)state;
  assert_outcome(run("render", "cruiser"), 2, "-o OUT is missing");
  assert_outcome(run("render", "cruiser", "-o", "a.png", "--size", "0x9"), 2, "--size takes two numbers");
  assert_outcome(run("render", "cruiser", "-o", "a.png", "--at", "1", "--sheet", "2x2"), 2, "only one of");
  assert_outcome(run("render", "cruiser", "-o", "a.png", "--layers", "ship,fire"), 2, "not \"fire\"");
  assert_outcome(run("render", "cruiser", "-o", "a.jpg", "--at", "1"), 2, "ends in .png");
  assert_outcome(run("render", "cruiser", "-o", "a.png", "--fps", "10"), 2, "like f%04d.png");
  assert_outcome(run("render", "cruiser", "-o", "%d%d%s%n.png", "--fps", "10"), 2, "one number");
  assert_outcome(run("render", "cruiser", "-o", "a.gif", "--from", "9", "--to", "8"), 2, "before the start");
  assert_outcome(run("render", "cruiser", "-o", "a.mp4", "--background", "transparent"), 2, "transparent");
  assert_outcome(run("render", "flak", "-o", "a.png", "--loop"), 2, "an atlas can loop");
  assert_outcome(run("render", "flak", "-o", "a.png", "--crop", "1,2,3"), 2, "LEFT,TOP,RIGHT,BOTTOM");
  assert_outcome(run("render", "flak", "-o", "a.png", "--crop", "0,9,9,0"), 2, "BOTTOM more than TOP");
  assert_outcome(run("render", "flak", "-o", "a.png", "--crop", "0,0,9,9", "--tight"), 2, "give only one");
  assert_outcome(run("render", "cruiser", "frigate", "-o", "a.png", "--at", "1"), 2, "would both be written to a.png");
  assert_string_equal(list_folder("."), "");
}

static void a_run_takes_in_both_ends_and_equals_single_frames_on_gl_and_gles(void **state) {
  (void)state;
  succeed("render", ship_path, "--from", "400", "--to", "600", "--fps", "10", "--size", "80x48", "-o", "%s%02d.png");
  assert_string_equal(list_folder("."), "%s00.png %s01.png %s02.png ");
  assert_string_equal(succeed("render", ship_path, "--at", "500", "--size", "80x48", "--gles", "-o", "%d.png"),
                      "%d.png\n");
  picture in_run = load("%s01.png"), alone = load("%d.png"), next = load("%s02.png");
  assert_int_equal(alone.width, 80);
  assert_int_equal(alone.height, 48);
  int same = 0, same_as_next = 0, bytes = 4 * 80 * 48;
  for (int i = 0; i < bytes; i++) {
    same += in_run.rgba[i] - alone.rgba[i] <= 2 && alone.rgba[i] - in_run.rgba[i] <= 2;
    same_as_next += next.rgba[i] - alone.rgba[i] <= 2 && alone.rgba[i] - next.rgba[i] <= 2;
  }
  assert_between(same, 0.99 * bytes, bytes);
  assert_between(same_as_next, 0, 0.95 * bytes);
}

// Three moments side by side: a blast on the hull, the climax, and the smoke.
#define ATLAS "render", ship_path, "--atlas", "3x1", "--from", "150", "--fps", "2.5", "--size", "64x64", "-o", "out.png"

static void a_premultiplied_export_over_a_nebula_matches_the_direct_render(void **state) {
  (void)state;
  succeed(ATLAS, "--background", "nebula", "--layers", "ship", "--from", "9000");
  picture nebula = load("out.png");
  succeed(ATLAS, "--background", "nebula", "--no-refraction");
  picture wanted = load("out.png");
  succeed(ATLAS, "--background", "transparent", "--premultiplied");
  picture over = load("out.png");
  int glowing = 0, covering = 0;
  for (int i = 0; i < 4 * over.width * over.height; i++) {
    int alpha = over.rgba[i | 3];
    assert_near(fmin(255, over.rgba[i] + nebula.rgba[i] * (255 - alpha) / 255.0), wanted.rgba[i], 3);
    glowing += over.rgba[i] > alpha + 8;
    covering += alpha > 128 && over.rgba[i] < nebula.rgba[i] / 2;
  }
  assert_true(glowing > 100 && covering > 100);
}

static void a_straight_export_over_black_matches_the_direct_render(void **state) {
  (void)state;
  succeed(ATLAS, "--background", "000000", "--no-refraction");
  picture wanted = load("out.png");
  succeed(ATLAS, "--background", "transparent");
  picture over = load("out.png");
  int partly_clear = 0;
  for (int i = 0; i < 4 * over.width * over.height; i++) {
    if (i % 4 != 3)
      assert_near(over.rgba[i] * over.rgba[i | 3] / 255.0, wanted.rgba[i], 2);
    else
      partly_clear += over.rgba[i] > 10 && over.rgba[i] < 245;
  }
  assert_true(partly_clear > 100);
}

static void an_export_never_replaces_the_ships_own_picture(void **state) {
  (void)state;
  copy_file(SOURCE_DIR "/hulls/fighter.png", "ship.png");
  write_text("ship.ini", "[config]\nsprite = SHIP.PNG\n[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP\n");
  int width = load("ship.png").width;
  assert_outcome(run("render", "ship.ini", "--at", "0", "--size", "3x3", "-o", "."), 1, "drawn from this file");
  assert_int_equal(load("ship.png").width, width);
}

static void each_of_many_files_gets_its_own_output_and_a_bad_one_stops_no_other(void **state) {
  (void)state;
  write_text("5%d.ini", "[emitter]\n");
  outcome result = run("render", "5%d.ini", "absent.ini", blaze_path, "--to", "0", "--size", "16x16", "-o", "out/");
  assert_outcome(result, 1, "absent.ini: error: ");
  assert_string_equal(list_folder("out"), "5%d_0000.png blaze_0000.png ");
}

// These fields of the stream, as ffprobe reads them.
static const char *probe(const char *path, const char *fields) {
  assert_int_equal(rename(path, "probed"), 0);
  const char *ask = "ffprobe -v error -count_frames -of csv=p=0 probed -show_entries stream=";
  FILE *answer = popen(keep(format_text("%s%s", ask, fields)), "r");
  assert_non_null(answer);
  char line[64] = "";
  assert_non_null(fgets(line, sizeof line, answer));
  assert_int_equal(pclose(answer), 0);
  assert_int_equal(remove("probed"), 0);
  return keep(strdup(line));
}

static void films_have_every_frame_whatever_their_names(void **state) {
  (void)state;
  assert_int_equal(mkdir("-vf x:y", 0777), 0);
  const char *gif = "-vf x:y/$(touch a); 'b' %03d.gif", *mp4 = "concat:a|b.MP4";
  succeed("render", blaze_path, "--to", "200", "--fps", "25", "--size", "33x21", "-o", gif);
  succeed("render", blaze_path, "--to", "200", "--fps", "25", "--size", "33x21", "-o", mp4);
  assert_string_equal(probe(gif, "width,height,nb_read_frames"), "33,21,6\n");
  assert_string_equal(probe(mp4, "width,height,nb_read_frames"), "34,22,6\n");
  succeed("render", blaze_path, "--to", "100", "--size", "32x32", "-o", "a.mp4");
  assert_string_equal(probe("a.mp4", "color_range,color_space,color_transfer,color_primaries"),
                      "tv,bt709,iec61966-2-1,bt709\n");
  assert_string_equal(list_folder("."), "-vf x:y ");
  assert_string_equal(list_folder("-vf x:y"), "");
}

static void without_ffmpeg_the_message_says_what_to_install(void **state) {
  (void)state;
  assert_outcome(run_with(.arguments = ARGUMENTS("render", blaze_path, "-o", "a.mp4"), .path = "."), 1,
                 "needs ffmpeg on the PATH: install it");
  assert_string_equal(list_folder("."), "");
}

static void a_full_disk_leaves_the_old_file(void **state) {
  (void)state;
  const char *outputs[] = {"old.png", "old.gif", "old.mp4"};
  for (int i = 0; i < 3; i++) {
    write_text(outputs[i], "old");
    const char *const *arguments = ARGUMENTS("render", blaze_path, i == 0 ? "--at" : "--to", "100", "--size", "64x64",
                                             "--background", "nebula", "-o", outputs[i]);
    assert_outcome(run_with(.arguments = arguments, .max_file_bytes = 1000), 1,
                   keep(format_text("%s: error: ", outputs[i])));
    assert_string_equal(read_text(outputs[i]), "old");
  }
  assert_string_equal(list_folder("."), "old.gif old.mp4 old.png ");
}

static bool is_running(pid_t child) {
  siginfo_t ended = {0};
  return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

static int signal_in_mid_export(const char *const *arguments, int signal_number) {
  pid_t child = start_program((launch){.arguments = arguments});
  glob_t unfinished;
  while (glob(".brisance-*.tmp", 0, NULL, &unfinished) != 0 && is_running(child))
    usleep(1000);
  globfree(&unfinished);
  kill(child, signal_number);
  return finish_program(child).status;
}

static void a_killed_export_leaves_the_old_file_and_a_stopped_one_clears_up(void **state) {
  (void)state;
  write_text("old.mp4", "old");
  assert_int_equal(signal_in_mid_export(ARGUMENTS("render", blaze_path, "--to", "900000", "-o", "old.mp4"), SIGTERM),
                   -SIGTERM);
  assert_string_equal(list_folder("."), "old.mp4 ");
  assert_string_equal(read_text("old.mp4"), "old");

  write_text("old.png", "old");
  assert_int_equal(
      signal_in_mid_export(ARGUMENTS("render", blaze_path, "--sheet", "200x200", "--size", "8x8", "-o", "old.png"),
                           SIGKILL),
      -SIGKILL);
  assert_string_equal(read_text("old.png"), "old");
}

static void a_beam_runs_to_its_end_and_the_frame_holds_both_ends(void **state) {
  (void)state;
  write_text("ray.ini", "[beam]\nwidth = 30\n");
  succeed("render", "ray.ini", "--end", "-600,600", "--at", "100", "--size", "80x80", "--background", "000000", "-o",
          "a.png");
  picture frame = load("a.png");
  for (int y = 10; y < 70; y++)
    assert_true(frame.rgba[4 * (80 * y + 79 - y)] > 200);
  assert_true(frame.rgba[4 * (80 * 2 + 77)] < 60 && frame.rgba[4 * (80 * 77 + 2)] < 60);
  assert_outcome(run("render", "ray.ini", "--end", "5", "-o", "b.png"), 2, "--end takes the numbers X,Y");
}

static void each_input_is_set_and_a_wrong_one_is_named(void **state) {
  (void)state;
  write_text("lamp.ini", "[input a]\n[input b]\n[emitter]\nlook = disc\ntint by a = 00ffff, ffffff\n"
                         "tint by b = ff00ff, ffffff\n");
  succeed("render", "lamp.ini", "--input", "a=0", "--input", "B=0", "--at", "0", "--size", "9x9", "--background",
          "000000", "-o", "a.png");
  const uint8_t *middle = &load("a.png").rgba[4 * (9 * 4 + 4)];
  assert_true(middle[0] < 9 && middle[1] < 9 && middle[2] > 150);
  assert_outcome(run("render", "lamp.ini", "--input", "a", "-o", "b.png"), 2, "--input takes NAME=VALUE");
  assert_outcome(run("render", "lamp.ini", "--input", "c=1", "-o", "b.png"), 1, "no input called \"c\"; it has a, b");
  assert_outcome(run("render", "lamp.ini", "--input", "a=15", "-o", "b.png"), 1, "a is from 0 to 1, not 15");
}

static void hits_show_on_the_living_ship_where_the_grid_has_them(void **state) {
  (void)state;
  write_text("hull.ini", "[config]\ninherit = cruiser\n[wreckage]\nbreach_time = 0\n");
  succeed("render", "hull.ini", "--at", "-1", "--size", "64x64", "--extent", "288", "-o", "a.png");
  succeed("render", "hull.ini", "--at", "-1", "--size", "64x64", "--extent", "288", "--hit", "128,64,9", "--hit",
          "128,192,9", "-o", "b.png");
  picture clean = load("a.png"), hit = load("b.png");
  for (int y = 16; y <= 48; y += 16) {
    int change = abs(hit.rgba[4 * (64 * y + 32)] - clean.rgba[4 * (64 * y + 32)]);
    assert_true(y == 32 ? change < 15 : change > 30);
  }
  assert_outcome(run("render", "hull.ini", "--hit", "1,2", "-o", "c.png"), 2, "--hit takes the numbers X,Y,RADIUS");
  assert_outcome(run("render", "hull.ini", "--hit", "1,2,0", "-o", "c.png"), 2, "a radius above 0");
  assert_outcome(run("render", "flak", "--hit", "1,2,3", "-o", "c.png"), 1, "only a hull can be hit");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(render_refuses_options_that_do_not_go_together),
      scratch_test(a_run_takes_in_both_ends_and_equals_single_frames_on_gl_and_gles),
      scratch_test(a_premultiplied_export_over_a_nebula_matches_the_direct_render),
      scratch_test(a_straight_export_over_black_matches_the_direct_render),
      scratch_test(an_export_never_replaces_the_ships_own_picture),
      scratch_test(each_of_many_files_gets_its_own_output_and_a_bad_one_stops_no_other),
      scratch_test(hits_show_on_the_living_ship_where_the_grid_has_them),
      scratch_test(each_input_is_set_and_a_wrong_one_is_named),
      scratch_test(a_beam_runs_to_its_end_and_the_frame_holds_both_ends),
      scratch_test(films_have_every_frame_whatever_their_names),
      scratch_test(without_ffmpeg_the_message_says_what_to_install),
      scratch_test(a_full_disk_leaves_the_old_file),
      scratch_test(a_killed_export_leaves_the_old_file_and_a_stopped_one_clears_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
