// The paused world follows edits and changes on disk, at the same playhead.
#include "bench.h"

#include <math.h>

#define BREAKUP "9 = 3000,0,0,EXP_STARTBREAKUP\n"
#define SHIP CONFIG "[explosions]\n0 = 100,1,1,pop\n1 = 200,9,9,pop\n" BREAKUP
#define PLAYHEAD_US (500 * BRS_MILLISECOND)

static bench *open_paused(void **state) {
  bench *b = *state;
  bench_open(b, "ship.ini", SHIP);
  playback_seek(&b->desk.playback, PLAYHEAD_US);
  return b;
}

static int64_t particles(bench *b) {
  bench_settle(b);
  assert_int_equal(brs_world_time(b->desk.preview.stage.world), PLAYHEAD_US);
  return brs_world_count_particles(b->desk.preview.stage.world);
}

static void the_next_frame_shows_an_unsaved_edit(void **state) {
  bench *b = open_paused(state);
  assert_int_equal(particles(b), 20);
  assert_near(lanes_at(&b->desk, 0)->length_ms, 1000, 1);
  bench_select(b, 0);
  lanes_shift(&b->desk, 1000);
  assert_int_equal(particles(b), 10);
  assert_true(desk_open_effect(&b->desk, "pop"));
  ini_set(b->desk.effect->text, INI_AT(0), "count", "7");
  assert_int_equal(particles(b), 7);
  assert_near(lanes_at(&b->desk, 0)->start_ms, 200, 0);
}

static void a_changed_hull_effect_or_texture_reloads(void **state) {
  bench *b = open_paused(state);
  bench_write(b, "pop.ini", "[emitter]\ncount = 3\n");
  assert_int_equal(particles(b), 6);
  bench_write(b, "ship.ini", CONFIG "[explosions]\n0 = 100,1,1,pop\n" BREAKUP);
  assert_int_equal(particles(b), 3);
  bench_write_square(b, "hull.png", 24);
  assert_int_equal(particles(b), 3);
  assert_near(brs_hull_get_info(b->desk.preview.stage.hull).size.x, 24, 1e-9);
  assert_null(workspace_first_dirty(b->desk.work));
}

static void a_broken_file_shows_its_errors_while_the_last_good_version_plays(void **state) {
  bench *b = open_paused(state);
  const survey *found = &b->desk.preview.survey;
  bench_write(b, "pop.ini", "[emitter]\ncount = lots\n");
  assert_int_equal(particles(b), 20);
  bench_select(b, 0);
  lanes_shift(&b->desk, 1); // an edit elsewhere does not hide the error
  assert_int_equal(particles(b), 20);
  assert_true(found->errors > 0);
  const problem *first = &g_array_index(found->problems, problem, 0);
  assert_string_equal(first->file, bench_path(b, "pop.ini"));
  assert_int_equal(first->line, 2);
  assert_string_equal(first->source, "count = lots");

  bench_write(b, "pop.ini", "[emitter]\ncount = 4\n");
  assert_int_equal(particles(b), 8);
  assert_int_equal(found->errors, 0);
}

static void a_file_that_opened_broken_plays_once_it_is_mended(void **state) {
  bench *b = *state;
  bench_open(b, "ship.ini", "[config]\nsprite = late.png\n");
  assert_false(preview_is_playable(&b->desk.preview));
  assert_int_equal(b->desk.preview.survey.errors, 1);
  bench_write_square(b, "late.png", 8);
  bench_settle(b);
  assert_true(preview_is_playable(&b->desk.preview));
  assert_int_equal(b->desk.preview.survey.errors, 0);
}

static void mute_and_solo_change_the_preview_and_not_the_file(void **state) {
  bench *b = open_paused(state);
  document *hull = b->desk.hull;
  bench_select(b, 0);
  lanes_toggle(&b->desk, hull->muted);
  assert_int_equal(particles(b), 10);
  bench_select(b, 1);
  lanes_toggle(&b->desk, hull->muted);
  assert_int_equal(particles(b), 0);
  id_set_only(lanes_selection(&b->desk), lanes_at(&b->desk, 1)->id);
  lanes_toggle(&b->desk, hull->soloed);
  assert_int_equal(particles(b), 10);
  assert_false(document_is_dirty(hull));
}

static void cues_are_found_ahead_and_a_shake_lasts_as_long_as_its_cue(void **state) {
  bench *b = *state;
  bench_open(b, "thud.ini", "[cue shake]\ndelay = 100\nduration = 300\n");
  const preview *shown = &b->desk.preview;
  assert_int_equal(shown->moments->len, 1);
  assert_int_equal(g_array_index(shown->moments, brs_event, 0).time_us, 100 * BRS_MILLISECOND);
  const int times_ms[] = {99, 120, 400};
  for (int i = 0; i < 3; i++) {
    brs_vec2 shake = preview_shake(shown, times_ms[i] * BRS_MILLISECOND);
    assert_int_equal(hypot(shake.x, shake.y) > 0, i == 1);
  }
}

static void leftover_debris_lies_about_the_intact_ship(void **state) {
  bench *b = open_paused(state);
  b->desk.leftovers = true;
  playback_seek(&b->desk.playback, INTACT_US);
  bench_settle(b);
  assert_true(brs_world_get_stats(b->desk.preview.stage.world).debris > 100);
}

static void a_square_traces_to_its_border_with_cracks_inside(void **state) {
  bench *b = open_paused(state);
  const GArray *lines = preview_tracing(&b->desk.preview);
  double lengths[2] = {0, 0};
  for (unsigned i = 0; i < lines->len; i++) {
    const trace_line *line = &g_array_index(lines, trace_line, i);
    lengths[line->is_outline] += hypot(line->to.x - line->from.x, line->to.y - line->from.y);
  }
  assert_near(lengths[true], 4 * EVENT_GRID, 0.05 * 4 * EVENT_GRID);
  assert_true(lengths[false] > EVENT_GRID);
  assert_true(lanes_at(&b->desk, 2)->placeless && !lanes_at(&b->desk, 0)->placeless);
}

static void a_lane_that_plays_another_effect_lasts_as_long_as_that(void **state) {
  bench *b = *state;
  bench_open(b, "twice.ini", "[play pop]\nrepeat = 2\ninterval = 300\n");
  assert_near(lanes_at(&b->desk, 0)->length_ms, 1300, 1);
}

static void the_playhead_loops_slows_and_steps(void **state) {
  (void)state;
  playback head = {.loop_end_us = BRS_SECOND, .end_us = 2 * BRS_SECOND, .speed = 0.25, .playing = true};
  playback_advance(&head, 1);
  assert_int_equal(head.time_us, 250 * BRS_MILLISECOND);
  head.looping = true;
  playback_advance(&head, 3);
  assert_true(head.playing && head.time_us < 0);
  playback_step(&head, FRAME_US);
  playback_step(&head, BRS_MILLISECOND);
  assert_true(!head.playing && head.time_us == BRS_MILLISECOND);
  head.looping = false;
  playback_toggle(&head);
  playback_advance(&head, 100);
  assert_true(!head.playing && head.time_us == head.end_us);
}

int run_preview_tests(void) {
  const struct CMUnitTest previews[] = {
      BENCH_TEST(the_next_frame_shows_an_unsaved_edit),
      BENCH_TEST(a_changed_hull_effect_or_texture_reloads),
      BENCH_TEST(a_broken_file_shows_its_errors_while_the_last_good_version_plays),
      BENCH_TEST(a_file_that_opened_broken_plays_once_it_is_mended),
      BENCH_TEST(mute_and_solo_change_the_preview_and_not_the_file),
      BENCH_TEST(cues_are_found_ahead_and_a_shake_lasts_as_long_as_its_cue),
      BENCH_TEST(leftover_debris_lies_about_the_intact_ship),
      BENCH_TEST(a_square_traces_to_its_border_with_cracks_inside),
      BENCH_TEST(a_lane_that_plays_another_effect_lasts_as_long_as_that),
      cmocka_unit_test(the_playhead_loops_slows_and_steps),
  };
  return cmocka_run_group_tests(previews, NULL, NULL);
}
