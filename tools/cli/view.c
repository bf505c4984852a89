// brisance view
#include "cli/commands.h"
#include "common/picture.h"
#include "editor/editor.h"

static int run(arguments *given) {
  editor_def def = {
      .path = given->operand_count > 0 ? given->operands[0] : "dreadnought",
      .root = option_text(given, "root"),
      .seed = option_seed(given),
      .scale = option_number(given, "scale", 0.5, 4, 0),
      .paused = option_text(given, "paused") != NULL,
      .logger = terminal_logger(NULL),
  };
  option_pair(given, "size", PICTURE_MAX_SIDE, &def.width, &def.height);
  if (given->wrong)
    return EXIT_BAD_USAGE;
  return root_is_usable(given) && editor_run(&def) ? EXIT_OK : EXIT_BAD_INPUT;
}

const command view_command = {
    .name = "view",
    .usage = "[FILE] [OPTIONS]",
    .summary = "Opens the viewer and editor",
    .details = "FILE may also be a ship picture, to start a hull from, or a folder to browse. With none, the stock\n"
               "dreadnought plays. In the window, F1 lists what the mouse and the keys do.\n",
    .examples = "  brisance view\n"
                "  brisance view ship.png\n"
                "  brisance view mymod/hulls/ship.ini --root mymod\n",
    .max_operands = 1,
    .options = {{"paused", NULL, "Starts on the intact ship, and does not play"},
                {"size", "WxH", "The window's size in pixels (default: to suit the screen)"},
                {"scale", "N", "Enlarges the panels and their text (default: as the display says)"},
                SEED_OPTION,
                ROOT_OPTION},
    .run = run,
};
