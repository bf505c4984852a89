// brisance import
#include "import/import.h"
#include "cli/commands.h"

static int run(arguments *given) {
  import_def def = {.texture = option_text(given, "texture"),
                    .y_axis = (import_y_axis)option_choice(given, "y-axis", IMPORT_Y_AUTO),
                    .overwrite = option_text(given, "force") != NULL,
                    .logger = terminal_logger(NULL)};
  if (!option_text(given, "output"))
    return usage_error(given, "-o is needed, to name the effect file");
  char **outputs = given->wrong ? NULL : name_outputs(given, ".ini", false);
  if (!outputs)
    return EXIT_BAD_USAGE;
  int status = EXIT_OK;
  for (int i = 0; i < given->operand_count; i++) {
    def.path = given->operands[i];
    if (import_file(&def, outputs[i]))
      print_result(outputs[i]);
    else
      status = EXIT_BAD_INPUT;
  }
  free_outputs(outputs);
  return status;
}

const command import_command = {
    .name = "import",
    .usage = "FILE... -o EFFECT [OPTIONS]",
    .summary = "Converts a Particle Designer .plist or .pex to an effect file",
    .details = "The texture is written beside the effect, and named after it. Whatever is not carried over gets a "
               "warning.\n",
    .examples = "  brisance import fire.pex -o effects/fire.ini\n"
                "  brisance import particles/*.plist -o effects/\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options = {{"output", "EFFECT", "The effect file, or a folder for several"},
                {"y-axis", "auto|up|down", "Which way y points in FILE; change it if the motion is upside down"},
                {"texture", "PICTURE", "Takes the place of FILE's own texture"},
                {"force", NULL, "Replaces an effect file that is there already"}},
    .run = run,
};
