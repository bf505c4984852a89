// brisance new
#include <stdlib.h>

#include "cli/commands.h"
#include "common/path.h"
#include "new/new.h"

static bool write_script(new_def def, const char *sprite, const char *output) {
  char *beside = format_text("%.*s.ini", (int)(path_extension(sprite) - sprite), sprite);
  def.sprite = sprite;
  def.output = output ? output : beside;
  bool written = new_hull_write(&def);
  if (written)
    print_result(def.output);
  free(beside);
  return written;
}

static brs_rect read_region(arguments *given) {
  double n[4];
  if (!option_numbers(given, "region", n, 4))
    return (brs_rect){0};
  brs_rect region = {(int)n[0], (int)n[1], (int)n[2], (int)n[3]};
  if (region.x < 0 || region.y < 0 || region.width < 1 || region.height < 1)
    usage_error(given, "--region needs a corner of at least 0,0 and a size of at least 1,1");
  return region;
}

static int run(arguments *given) {
  new_def def = {
      .root = option_text(given, "root"),
      .style = (new_style)option_choice(given, "style", NEW_FIRE),
      .seed = option_seed(given),
      .overwrite = option_text(given, "force") != NULL,
      .nose = (brs_nose)option_choice(given, "nose", BRS_NOSE_UP),
      .region = read_region(given),
      .as_is = option_text(given, "as-is") != NULL,
      .logger = terminal_logger(NULL),
  };
  char **outputs = option_text(given, "output") ? name_outputs(given, ".ini", false) : NULL;
  bool is_ready = !given->wrong && make_output_folder(given);
  int status = is_ready ? EXIT_OK : given->wrong ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
  for (int i = 0; is_ready && i < given->operand_count; i++)
    if (!write_script(def, given->operands[i], outputs ? outputs[i] : NULL))
      status = EXIT_BAD_INPUT;
  free_outputs(outputs);
  return status;
}

const command new_command = {
    .name = "new",
    .usage = "SPRITE... [-o HULL] [OPTIONS]",
    .summary = "Writes a first script for a ship picture, fitted to its shape",
    .details = "A flat backdrop is keyed out, in a copy, and of a sprite sheet one frame is taken. A picture that lies "
               "outside\n"
               "the root is copied to lie beside the script. For several pictures, HULL is a folder or holds {name}.\n",
    .examples = "  brisance new ship.png -o ship.ini\n"
                "  brisance new art/*.png --style reactor --root mymod -o mymod/hulls/\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options = {{"output", "HULL", "Where to write (default: an .ini beside the picture)"},
                {"style", "fire|reactor|organic", "A fuel fire, a blue implosion, or a green burst (default fire)"},
                {"nose", "up|right|down|left", "Which way the ship points in the picture (default up)"},
                {"region", "X,Y,WIDTH,HEIGHT", "The ship's part of the picture, in pixels from the top left"},
                {"as-is", NULL, "Looks for no backdrop, sprite sheet, shadow or pixel art"},
                {"force", NULL, "Replaces a script that is there already"},
                SEED_OPTION,
                {"root", "DIR", "The mod folder that the script's paths may not leave (default: HULL's own)"}},
    .run = run,
};
