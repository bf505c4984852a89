// brisance bench
#include <string.h>

#include "bench/bench.h"
#include "cli/commands.h"
#include "common/picture.h"

static int run(arguments *given) {
  const bench_scene *scene = bench_scenes;
  while (scene->name && strcmp(scene->name, given->operands[0]) != 0)
    scene++;
  if (!scene->name)
    return usage_error(given, "there is no scene \"%s\"", given->operands[0]);
  bench_def def = {
      .scene = scene,
      .count = (int)option_integer(given, "count", 1, scene->most, scene->count),
      .frames = scene->frames > 0 ? (int)option_integer(given, "frames", 1, 1000000, scene->frames) : 0,
      .width = scene->width,
      .height = scene->height,
      .particle_size = option_number(given, "particle-size", 0.01, 4096, 4),
      .zoom = option_number(given, "zoom", 1e-6, 1e6, 0),
      .is_mixed = option_text(given, "mixed"),
      .uses_snapshot = option_text(given, "snapshot"),
      .is_gles = option_text(given, "gles"),
      .settings = brs_default_render_settings(),
      .shot = option_text(given, "shot"),
      .logger = terminal_logger(NULL),
  };
  option_pair(given, "size", PICTURE_MAX_SIDE, &def.width, &def.height);
  def.settings.quality = (brs_quality)option_choice(given, "quality", BRS_QUALITY_HIGH);
  def.settings.compute = !option_text(given, "no-compute");
  return given->wrong ? EXIT_BAD_USAGE : bench_run(&def) ? EXIT_OK : EXIT_BAD_INPUT;
}

const command bench_command = {
    .name = "bench",
    .usage = "fountain|cruiser|start|fleet|battle|crowd|rollback|debris [OPTIONS]",
    .summary = "Times a scene, and prints one line of figures",
    .details = "frame_ms is the median of update, draw and glFinish, and update_ms is the mean of the update alone.\n"
               "Each NAME_cpu_ms is the same in processor time, over all threads. crowd and rollback draw nothing.\n",
    .examples = "  brisance bench fountain --count 100000 --particle-size 4 --shot fountain.png\n"
                "  brisance bench fleet --count 200 --mixed\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {{"count", "N", "Particles, ships or pieces of debris (default: as the scene has it)"},
                {"particle-size", "PX", "The width of the fountain's particles (default 4)"},
                {"frames", "N", "How many frames are drawn; a death's are spread over four seconds"},
                {"shot", "PNG", "Saves the last frame"},
                {"size", "WxH", "Pixels in a frame (default 1280x720, or 1920x1080 for a fleet)"},
                {"zoom", "N", "Pixels to a world unit (default: a cruiser or a fleet fills the frame)"},
                {"quality", "low|medium|high", "Trades detail for speed (default high)"},
                {"mixed", NULL, "A fleet of six kinds of hull, from all three factions"},
                {"snapshot", NULL, "Rolls back with snapshots, and not with a portable save"},
                {"no-compute", NULL, "Draws small particles as points, as OpenGL 3.3 and WebGL do"},
                {"gles", NULL, "Draws with OpenGL ES"}},
    .run = run,
};
