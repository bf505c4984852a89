#include "display.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

// The smallest layout at half scale, since a software renderer pays for each pixel.
#define SCALE 0.5
#define SIZE "560x320"

static GPid server;
static Display *display;
static pid_t editor;

static void die_with_parent(void *user) {
  (void)user;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

int start_display(void **state) {
  (void)state;
  char screen[] = SIZE "x24";
  char *command[] = {"Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", NULL};
  int out, number;
  if (!g_spawn_async_with_pipes(NULL, command, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                die_with_parent, NULL, &server, NULL, &out, NULL, NULL))
    return -1;
  FILE *said = fdopen(out, "r");
  bool ready = fscanf(said, "%d", &number) == 1 && fgetc(said) == '\n';
  fclose(said);
  g_autofree char *name = ready ? g_strdup_printf(":%d", number) : NULL;
  return ready && g_setenv("DISPLAY", name, true) && (display = XOpenDisplay(name)) ? 0 : -1;
}

int stop_display(void **state) {
  (void)state;
  XCloseDisplay(display);
  return kill(server, SIGTERM) == 0 && waitpid(server, NULL, 0) == server ? 0 : -1;
}

// ---- Looking

// With no window manager, it is the one window on the screen that has a name.
static Window find_window(const char **title) {
  Window root, parent, *windows, found = None;
  unsigned count;
  assert_true(XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count));
  *title = "";
  for (unsigned i = 0; i < count; i++) {
    char *name;
    if (XFetchName(display, windows[i], &name)) {
      found = windows[i];
      *title = g_intern_string(name);
      XFree(name);
    }
  }
  XFree(windows);
  return found;
}

const char *window_title(void) {
  const char *title;
  find_window(&title);
  return title;
}

uint32_t pixel_at(brs_vec2 point) {
  XImage *image = XGetImage(display, DefaultRootWindow(display), (int)(point.x * SCALE), (int)(point.y * SCALE), 1, 1,
                            AllPlanes, ZPixmap);
  uint32_t color = XGetPixel(image, 0, 0) & 0xffffff;
  XDestroyImage(image);
  return color;
}

uint32_t hash_of_pixels(brs_box box) {
  uint32_t hash = 0;
  for (int y = (int)box.min.y; y < box.max.y; y += 4)
    for (int x = (int)box.min.x; x < box.max.x; x += 2)
      hash = hash * 31 + pixel_at(vec(x, y));
  return hash;
}

// ---- Working

void xdotool(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments), *command = g_strconcat("xdotool ", words, NULL);
  va_end(arguments);
  int status;
  assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
  assert_int_equal(status, 0);
}

void click(brs_vec2 point) {
  xdotool("mousemove %.0f %.0f click 1", point.x * SCALE, point.y * SCALE);
}

void drag(brs_vec2 from, brs_vec2 to) {
  xdotool("mousemove %.0f %.0f mousedown 1 mousemove %.0f %.0f mouseup 1", from.x * SCALE, from.y * SCALE, to.x * SCALE,
          to.y * SCALE);
}

// A window may go between the listing and the question about it.
static int ignore_error(Display *source, XErrorEvent *error) {
  (void)source, (void)error;
  return 0;
}

layout open_editor(const char *path) {
  XSetErrorHandler(ignore_error);
  g_autofree char *home = g_canonicalize_filename(".home", NULL); // in the scratch folder
  g_setenv("XDG_CONFIG_HOME", home, true);
  g_setenv("XDG_DATA_HOME", home, true);
  editor = start_program((launch){.arguments = ARGUMENTS("view", path, "--paused", "--size", SIZE)});
  layout at = layout_for(vec(MIN_WIDTH, MIN_HEIGHT), DEFAULT_PANES);
  eventually(pixel_at(at.status.min) != 0);
  const char *title;
  xdotool("windowfocus --sync %lu", find_window(&title));
  return at;
}

static bool has_exited(void) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)editor, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void assert_editor_exits(void) {
  eventually(has_exited());
  outcome result = finish_program(editor);
  editor = 0;
  assert_outcome(result, 0, "");
}

void kill_editor(int signal) {
  assert_int_equal(kill(editor, signal), 0);
  finish_program(editor);
  editor = 0;
  eventually(!*window_title());
}

int leave_editor(void **state) {
  if (editor && kill(editor, SIGKILL) == 0)
    print_error("%s", finish_program(editor).err);
  editor = 0;
  return leave_scratch(state);
}
