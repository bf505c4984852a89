// The pieces that the commands and the editor share: files, names, stages and a sheet's times.
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/report.h"
#include "export/frame_name.h"
#include "export/moments.h"
#include "program.h"

static const brs_logger silent;

static void a_crash_while_saving_leaves_the_old_file(void **state) {
  (void)state;
  write_text("ship.ini", "old");
  pid_t child = fork();
  if (child == 0) {
    atomic_file file;
    if (atomic_open(&file, "ship.ini", silent) && fputs("half of the n", file.stream) >= 0 && atomic_flush(&file))
      raise(SIGKILL);
    _exit(1);
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFSIGNALED(status));
  assert_string_equal(read_text("ship.ini"), "old");
}

static void saving_keeps_permissions_and_links(void **state) {
  (void)state;
  write_text("real.ini", "old");
  assert_int_equal(chmod("real.ini", 0640) | symlink("real.ini", "link.ini"), 0);
  assert_true(atomic_write("link.ini", "new", 3, silent));
  assert_string_equal(read_text("real.ini"), "new");
  struct stat real, link;
  assert_int_equal(stat("real.ini", &real) | lstat("link.ini", &link), 0);
  assert_int_equal(real.st_mode & 0777, 0640);
  assert_true(S_ISLNK(link.st_mode));
  assert_string_equal(list_folder("."), "link.ini real.ini ");
}

static void a_pipe_is_written_to_and_not_replaced(void **state) {
  (void)state;
  assert_int_equal(mkfifo("pipe", 0600), 0);
  int reader = open("pipe", O_RDONLY | O_NONBLOCK);
  assert_true(atomic_write("pipe", "new", 3, silent));
  char received[8] = "";
  assert_int_equal(read(reader, received, sizeof received), 3);
  close(reader);
}

static void escaping_keeps_letters_and_never_splits_one(void **state) {
  (void)state;
  char text[64];
  assert_string_equal(escape_text("Zerstörer 巡洋艦\n\x7f\xe9\xc2\x9b", text, sizeof text),
                      "Zerstörer 巡洋艦\\x0a\\x7f\\xe9\\xc2\\x9b");
  assert_string_equal(escape_stray_bytes("a\t\xe9", text, sizeof text), "a\t\\xe9");
  assert_string_equal(escape_text("aö", text, 3), "a");
  assert_string_equal(escape_text("a\n", text, 5), "a");
}

static void a_frame_pattern_is_text_but_for_its_one_number(void **state) {
  (void)state;
  assert_string_equal(keep(frame_name("f%04d.png", 12)), "f0012.png");
  assert_string_equal(keep(frame_name("100%done/%s%n%%d%d.png%", 7)), "100%done/%s%n%d7.png%");
  assert_null(frame_name("f.png", 0));
  assert_null(frame_name("%d-%d.png", 0));
  assert_null(frame_name("%999999999d.png", 0));
}

static brs_assets *open_stage(stage *out, const char *path) {
  brs_assets *assets = brs_assets_create(NULL);
  assert_true(stage_open(out, assets, &(stage_def){.path = path, .seed = 1}));
  return assets;
}

static void close_stage(stage *subject, brs_assets *assets) {
  stage_close(subject);
  brs_assets_destroy(assets);
}

static void a_seek_gives_the_same_world_by_any_road(void **state) {
  (void)state;
  write_text("smoke_trail.ini", "[emitter]\nrate = 100\n");
  const char *paths[] = {"cruiser", "smoke_trail.ini"};
  for (int i = 0; i < 2; i++) {
    stage subject;
    brs_assets *assets = open_stage(&subject, paths[i]);
    assert_true(stage_seek(&subject, 777777));
    uint64_t direct = brs_world_hash(subject.world);
    int64_t roads[] = {3000000, -1, 0, 123456, 777000, 777777};
    for (int j = 0; j < 6; j++) {
      assert_true(stage_seek(&subject, roads[j]));
      assert_int_equal(brs_world_hash(subject.world) == direct, roads[j] == 777777);
    }
    close_stage(&subject, assets);
  }
}

static void the_pools_grow_until_everything_fits(void **state) {
  (void)state;
  int showers = brs_default_world_def().max_debris / 1000 + 2;
  write_text("storm.ini", keep(format_text("[debris]\ncount = 1000\nrepeat = %d\n", showers)));
  stage subject;
  brs_assets *assets = open_stage(&subject, "storm.ini");
  assert_true(stage_seek(&subject, 10 * BRS_SECOND));
  assert_int_equal(brs_world_get_stats(subject.world).debris, 1000 * showers);
  close_stage(&subject, assets);
}

static void the_pools_grow_only_once_for_a_heavy_file(void **state) {
  (void)state;
  write_text("storm.ini", "[debris]\ncount = 100000\nrepeat = 20\n");
  stage subject;
  brs_assets *assets = open_stage(&subject, "storm.ini");
  assert_true(stage_seek(&subject, BRS_SECOND));
  int usual = brs_default_world_def().max_debris;
  assert_in_range(brs_world_get_stats(subject.world).debris, usual + 1, 4 * usual);
  close_stage(&subject, assets);
}

static void a_sheet_shows_the_intact_ship_the_build_up_the_climax_and_the_aftermath(void **state) {
  (void)state;
  stage subject;
  brs_assets *assets = open_stage(&subject, reference_path);
  int64_t times_us[30];
  assert_true(pick_moments(&subject, times_us, 30));
  assert_true(times_us[0] < 0 && times_us[1] > 0);
  for (int i = 1; i < 30; i++)
    assert_true(times_us[i] > times_us[i - 1]);
  assert_true(times_us[7] < 400 * BRS_MILLISECOND);
  assert_between((double)times_us[8], 401e3, 440e3);
  assert_between((double)times_us[16], 600e3, 1200e3);
  assert_between((double)times_us[29], 6e6, 12e6);
  close_stage(&subject, assets);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_crash_while_saving_leaves_the_old_file),
      scratch_test(saving_keeps_permissions_and_links),
      scratch_test(a_pipe_is_written_to_and_not_replaced),
      scratch_test(escaping_keeps_letters_and_never_splits_one),
      scratch_test(a_frame_pattern_is_text_but_for_its_one_number),
      scratch_test(a_seek_gives_the_same_world_by_any_road),
      scratch_test(the_pools_grow_until_everything_fits),
      scratch_test(the_pools_grow_only_once_for_a_heavy_file),
      scratch_test(a_sheet_shows_the_intact_ship_the_build_up_the_climax_and_the_aftermath),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
