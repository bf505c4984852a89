// Runs `brisance view` on an X server of the test's own, and works it with xdotool.
#pragma once

#include <glib.h>

#include "program.h"

#include "editor/layout.h"

// For a group of tests.
int start_display(void **state);
int stop_display(void **state);

// Each test has a scratch folder, and at its end any editor that is left is killed.
int leave_editor(void **state);
#define editor_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_editor)

// Returns once it has drawn, paused on the intact ship. The panels lie as the result says.
layout open_editor(const char *path);
void assert_editor_exits(void);
void kill_editor(int signal);

// xdotool's own commands, such as "key ctrl+s".
void xdotool(const char *format, ...) __attribute__((format(printf, 1, 2)));
void click(brs_vec2 point);
void drag(brs_vec2 from, brs_vec2 to);

const char *window_title(void);
uint32_t pixel_at(brs_vec2 point); // 0xRRGGBB
uint32_t hash_of_pixels(brs_box box);

// Waits for the editor to catch up, for far longer than that takes.
#define eventually(condition)                                                                                          \
  do {                                                                                                                 \
    for (gint64 deadline = g_get_monotonic_time() + 60 * BRS_SECOND; !(condition); g_usleep(20 * BRS_MILLISECOND))     \
      if (g_get_monotonic_time() > deadline)                                                                           \
        fail_msg("never came true: %s", #condition);                                                                   \
  } while (0)
