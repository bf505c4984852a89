// Brisance beside a rigid-body engine, Chipmunk2D, in two scenes.
//
//   arena                               one clock for both, and blasts on rigid bodies
//   tnt                                 a charge among blocks
//   asteroids, derelict                 a walker, its missiles, and wrecks that Chipmunk moves
//   tnt_view, asteroids_view, widgets   the only files that need OpenGL or a window
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "sandbox/views.h"
#include "sandbox/widgets.h"

#define EXIT_USAGE 2
#define WIDTH 1280
#define HEIGHT 720

typedef struct sandbox {
  tnt *tnt;
  asteroids *asteroids;
  bool shows_asteroids;
} sandbox;

// The scenes need a wide screen, so they leave the top of a tall window black.
static input widened(input now) {
  int spare = now.height - (int)ceil((double)now.width * HEIGHT / WIDTH);
  if (spare > 0) {
    glClear(GL_COLOR_BUFFER_BIT);
    now.height -= spare;
    now.pointer.y -= spare;
    now.press.y -= spare;
  }
  return now;
}

static void play_frame(void *user, const input *given, studio *tools) {
  sandbox *self = user;
  const input now = widened(*given);
  quad switcher = box_at(MARGIN + 24, MARGIN, 150, 36);
  input passed_on = now; // a click on the button is not also a shot
  passed_on.down[LEFT_BUTTON] &= !pressed_on(&now, switcher);
  if (self->shows_asteroids)
    asteroids_frame(self->asteroids, &passed_on, tools);
  else
    tnt_frame(self->tnt, &passed_on, tools);
  const char *other = self->shows_asteroids ? "Tab: TNT" : "Tab: Asteroids";
  self->shows_asteroids ^= button(tools->canvas, &now, switcher, GLFW_KEY_TAB, other, NULL, DIM_TEXT_COLOR);
}

int main(int argc, char **argv) {
  sandbox self = {.shows_asteroids = argc > 1 && strcmp(argv[1], "asteroids") == 0};
  if (argc > 2 || (argc == 2 && !self.shows_asteroids && strcmp(argv[1], "tnt") != 0)) {
    fputs("Usage: sandbox [tnt|asteroids]\n", stderr);
    return EXIT_USAGE;
  }
  brs_assets_def def = brs_default_assets_def();
  def.logger = terminal_logger(NULL);
  brs_assets *assets = brs_assets_create(&def);
  bool succeeded = assets && (self.tnt = tnt_create(assets)) && (self.asteroids = asteroids_create(assets)) &&
                   window_run("Brisance sandbox", WIDTH, HEIGHT, assets, play_frame, &self);
  asteroids_destroy(self.asteroids);
  tnt_destroy(self.tnt);
  brs_assets_destroy(assets);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
