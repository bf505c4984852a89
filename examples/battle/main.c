// Two fleets fight among asteroids. Watch, or take a ship.
//
//   game, classes, pilot, weapons, hits  the rules, which keep state and post messages
//   effects                              turns those into ships and effects in a Brisance world
//   battle, director                     one clock for both, and the camera
//   view, hud, controls, record          the only files that need OpenGL or a window
#include <getopt.h>
#include <stdlib.h>

#include "battle/controls.h"
#include "battle/hud.h"
#include "battle/record.h"
#include "battle/view.h"
#include "common/report.h"

#define EXIT_USAGE 2

static const char usage[] = "Usage: battle [OPTION...]\n"
                            "  --seed N      Which battle (default 1)\n"
                            "  --ships N     In each fleet (default 68, which is the most)\n"
                            "  --from N      Start this many seconds in (default 0)\n"
                            "  --width N     Of the window or the frames (default 1280)\n"
                            "  --height N    Likewise (default 720)\n"
                            "  --record DIR  Need no display, and write frames as DIR/0000.png and so on\n"
                            "  --frames N    How many to write (default 300)\n"
                            "  --fps N       How many to a second (default 30)\n";

typedef struct options {
  int seed, ships, from;
  recording plan;
} options;

typedef struct session {
  battle *scene;
  controls controls;
} session;

static void play_frame(void *user, const input *now, studio *tools) {
  session *self = user;
  controls_read(&self->controls, self->scene, now);
  double time_rate = controls_time_rate(&self->controls);
  battle_advance(self->scene, llround(now->seconds * time_rate * BRS_SECOND));

  brs_camera camera = lens_camera(&self->scene->lens, now->width, now->height);
  view_draw(self->scene, tools, &camera);
  hud_draw(self->scene, tools->canvas, &camera, time_rate);
  controls_draw_help(&self->controls, self->scene, tools->canvas);
}

static int whole_number(const char *option, int least, int most) {
  char *end;
  long value = strtol(optarg, &end, 10);
  if (end == optarg || *end || value < least || value > most) {
    fprintf(stderr, "battle: --%s takes a whole number from %d to %d\n", option, least, most);
    exit(EXIT_USAGE);
  }
  return (int)value;
}

static options read_options(int argc, char **argv) {
  static const struct option known[] = {{"seed", 1, NULL, 's'},   {"ships", 1, NULL, 'c'},
                                        {"from", 1, NULL, 't'},   {"width", 1, NULL, 'x'},
                                        {"height", 1, NULL, 'y'}, {"record", 1, NULL, 'r'},
                                        {"frames", 1, NULL, 'n'}, {"fps", 1, NULL, 'f'},
                                        {"help", 0, NULL, 'h'},   {0}};
  options given = {.seed = 1, .ships = FLEET_SIZE, .plan = {.frames = 300, .fps = 30, .width = 1280, .height = 720}};
  int letter;
  while ((letter = getopt_long(argc, argv, "h", known, NULL)) != -1 && letter != 'h' && letter != '?') {
    if (letter == 's')
      given.seed = whole_number("seed", 0, INT32_MAX);
    else if (letter == 'c')
      given.ships = whole_number("ships", 1, FLEET_SIZE);
    else if (letter == 't')
      given.from = whole_number("from", 0, 86400);
    else if (letter == 'x')
      given.plan.width = whole_number("width", 16, 8192);
    else if (letter == 'y')
      given.plan.height = whole_number("height", 16, 8192);
    else if (letter == 'n')
      given.plan.frames = whole_number("frames", 1, 10000);
    else if (letter == 'f')
      given.plan.fps = whole_number("fps", 1, 1000);
    else
      given.plan.folder = optarg;
  }
  if (letter == -1 && optind == argc)
    return given;
  fputs(usage, letter == 'h' ? stdout : stderr);
  exit(letter == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
}

static bool run(brs_assets *assets, options given) {
  session self = {.scene = battle_create(assets, (uint32_t)given.seed, given.ships)};
  if (!self.scene)
    return false;
  battle_advance(self.scene, given.from * BRS_SECOND);
  bool succeeded = given.plan.folder
                       ? record_battle(self.scene, assets, given.plan)
                       : window_run("Brisance battle", given.plan.width, given.plan.height, assets, play_frame, &self);
  battle_destroy(self.scene);
  return succeeded;
}

int main(int argc, char **argv) {
  options given = read_options(argc, argv);
  brs_assets_def def = brs_default_assets_def();
  def.logger = terminal_logger(NULL);
  brs_assets *assets = brs_assets_create(&def);
  bool succeeded = assets && run(assets, given);
  brs_assets_destroy(assets);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
