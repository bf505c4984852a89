// The paused world follows edits and changes on disk, at the same playhead.
#include "fixture.h"

#include <math.h>

#define BREAKUP "9 = 3000,0,0,EXP_STARTBREAKUP\n"
#define SHIP CONFIG "[explosions]\n0 = 100,1,1,pop\n1 = 200,9,9,pop\n" BREAKUP
#define PLAYHEAD_US (500 * BRS_MILLISECOND)

static fixture *open_paused(void **state) {
  fixture *f = *state;
  fixture_open(f, "ship.ini", SHIP);
  playback_seek(&f->model.playback, PLAYHEAD_US);
  return f;
}

static int64_t particles(fixture *f) {
  fixture_settle(f);
  assert_int_equal(brs_world_time(f->model.preview.stage.world), PLAYHEAD_US);
  return brs_world_count_particles(f->model.preview.stage.world);
}

static void the_next_frame_shows_an_unsaved_edit(void **state) {
  fixture *f = open_paused(state);
  assert_int_equal(particles(f), 20);
  assert_near(lanes_at(&f->model, 0)->length_ms, 1000, 1);
  fixture_select(f, 0);
  lanes_shift(&f->model, 1000);
  assert_int_equal(particles(f), 10);
  assert_true(model_open_effect(&f->model, "pop"));
  ini_set(f->model.effect->text, INI_AT(0), "count", "7");
  assert_int_equal(particles(f), 7);
  assert_near(lanes_at(&f->model, 0)->start_ms, 1100, 0); // at the selected event
}

static void a_changed_hull_effect_or_texture_reloads(void **state) {
  fixture *f = open_paused(state);
  fixture_write(f, "pop.ini", "[emitter]\ncount = 3\n");
  assert_int_equal(particles(f), 6);
  fixture_write(f, "ship.ini", CONFIG "[explosions]\n0 = 100,1,1,pop\n" BREAKUP);
  assert_int_equal(particles(f), 3);
  fixture_write_square(f, "hull.png", 24);
  assert_int_equal(particles(f), 3);
  assert_near(brs_hull_get_info(f->model.preview.stage.hull).size.x, 24, 1e-9);
  assert_null(workspace_first_dirty(f->model.work));
}

static void a_broken_file_shows_its_errors_while_the_last_good_version_plays(void **state) {
  fixture *f = open_paused(state);
  const validation *found = &f->model.preview.validation;
  fixture_write(f, "pop.ini", "[emitter]\ncount = lots\n");
  assert_int_equal(particles(f), 20);
  fixture_select(f, 0);
  lanes_shift(&f->model, 1); // an edit elsewhere does not hide the error
  assert_int_equal(particles(f), 20);
  assert_true(found->errors > 0);
  const problem *first = &g_array_index(found->problems, problem, 0);
  assert_string_equal(first->file, fixture_path(f, "pop.ini"));
  assert_int_equal(first->line, 2);
  assert_string_equal(first->source, "count = lots");

  fixture_write(f, "pop.ini", "[emitter]\ncount = 4\n");
  assert_int_equal(particles(f), 8);
  assert_int_equal(found->errors, 0);
}

static void a_file_that_opened_broken_plays_once_it_is_mended(void **state) {
  fixture *f = *state;
  fixture_open(f, "ship.ini", "[config]\nsprite = late.png\n");
  assert_false(preview_is_playable(&f->model.preview));
  assert_int_equal(f->model.preview.validation.errors, 1);
  fixture_write_square(f, "late.png", 8);
  fixture_settle(f);
  assert_true(preview_is_playable(&f->model.preview));
  assert_int_equal(f->model.preview.validation.errors, 0);
}

static void mute_and_solo_change_the_preview_and_not_the_file(void **state) {
  fixture *f = open_paused(state);
  document *hull = f->model.hull;
  fixture_select(f, 0);
  lanes_toggle(&f->model, hull->muted);
  assert_int_equal(particles(f), 10);
  fixture_select(f, 1);
  lanes_toggle(&f->model, hull->muted);
  assert_int_equal(particles(f), 0);
  id_set_only(lanes_selection(&f->model), lanes_at(&f->model, 1)->id);
  lanes_toggle(&f->model, hull->soloed);
  assert_int_equal(particles(f), 10);
  assert_false(document_is_dirty(hull));
}

static void cues_are_found_ahead_and_a_shake_lasts_as_long_as_its_cue(void **state) {
  fixture *f = *state;
  fixture_open(f, "thud.ini", "[cue shake]\ndelay = 100\nduration = 300\n");
  const preview *shown = &f->model.preview;
  assert_int_equal(shown->moments->len, 1);
  assert_int_equal(g_array_index(shown->moments, brs_event, 0).time_us, 100 * BRS_MILLISECOND);
  const int times_ms[] = {99, 120, 400};
  for (int i = 0; i < 3; i++) {
    brs_vec2 shake = preview_shake(shown, times_ms[i] * BRS_MILLISECOND);
    assert_int_equal(hypot(shake.x, shake.y) > 0, i == 1);
  }
}

static void leftover_debris_lies_about_the_intact_ship(void **state) {
  fixture *f = open_paused(state);
  f->model.leftovers = true;
  playback_seek(&f->model.playback, INTACT_US);
  fixture_settle(f);
  assert_true(brs_world_get_stats(f->model.preview.stage.world).debris > 100);
}

static void a_square_traces_to_its_border_with_cracks_inside(void **state) {
  fixture *f = open_paused(state);
  const GArray *lines = preview_contours(&f->model.preview);
  double lengths[2] = {0, 0};
  for (unsigned i = 0; i < lines->len; i++) {
    const contour_line *line = &g_array_index(lines, contour_line, i);
    lengths[line->is_outline] += hypot(line->to.x - line->from.x, line->to.y - line->from.y);
  }
  assert_near(lengths[true], 4 * EVENT_GRID, 0.05 * 4 * EVENT_GRID);
  assert_true(lengths[false] > EVENT_GRID);
  assert_true(lanes_at(&f->model, 2)->placeless && !lanes_at(&f->model, 0)->placeless);
}

static void a_lane_that_plays_another_effect_lasts_as_long_as_that(void **state) {
  fixture *f = *state;
  fixture_open(f, "twice.ini", "[play pop]\nrepeat = 2\ninterval = 300\n");
  assert_near(lanes_at(&f->model, 0)->length_ms, 1300, 1);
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
      FIXTURE_TEST(the_next_frame_shows_an_unsaved_edit),
      FIXTURE_TEST(a_changed_hull_effect_or_texture_reloads),
      FIXTURE_TEST(a_broken_file_shows_its_errors_while_the_last_good_version_plays),
      FIXTURE_TEST(a_file_that_opened_broken_plays_once_it_is_mended),
      FIXTURE_TEST(mute_and_solo_change_the_preview_and_not_the_file),
      FIXTURE_TEST(cues_are_found_ahead_and_a_shake_lasts_as_long_as_its_cue),
      FIXTURE_TEST(leftover_debris_lies_about_the_intact_ship),
      FIXTURE_TEST(a_square_traces_to_its_border_with_cracks_inside),
      FIXTURE_TEST(a_lane_that_plays_another_effect_lasts_as_long_as_that),
      cmocka_unit_test(the_playhead_loops_slows_and_steps),
  };
  return cmocka_run_group_tests(previews, NULL, NULL);
}
