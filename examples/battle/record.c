#include "battle/record.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "battle/view.h"
#include "common/headless.h"
#include "common/picture.h"
#include "common/report.h"

static bool record_frames(battle *scene, studio *tools, recording plan, brs_logger logger) {
  target screen = {0};
  picture frame;
  bool is_sound = picture_create(&frame, plan.width, plan.height, logger) &&
                  (target_create(&screen, plan.width, plan.height) ||
                   report_error(logger, "", "the driver cannot draw at %d x %d", plan.width, plan.height));
  int64_t start_us = brs_world_time(scene->effects.world);
  for (int i = 0; is_sound && i < plan.frames; i++) {
    battle_advance(scene, start_us + i * BRS_SECOND / plan.fps - brs_world_time(scene->effects.world));
    brs_camera camera = lens_camera(&scene->lens, plan.width, plan.height);
    view_draw(scene, tools, &camera);
    canvas_flush(tools->canvas);
    target_read(&screen, frame.rgba);

    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s/%04d.png", plan.folder, i);
    is_sound = picture_save_png(&frame, path, logger);
  }
  target_destroy(&screen);
  picture_free(&frame);
  return is_sound;
}

bool record_battle(battle *scene, const brs_assets *assets, recording plan) {
  brs_logger logger = terminal_logger(NULL);
  if (mkdir(plan.folder, 0777) != 0 && errno != EEXIST)
    return report_error(logger, plan.folder, "cannot make the folder: %s", strerror(errno));
  headless *context = headless_open(HEADLESS_GL, logger);
  studio tools;
  bool is_sound = context && studio_open(&tools, assets, headless_load);
  if (is_sound) {
    is_sound = record_frames(scene, &tools, plan, logger);
    studio_close(&tools);
  }
  headless_close(context);
  return is_sound;
}
