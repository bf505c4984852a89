// brisance bake
#include <stdlib.h>

#include <glib.h>

#include "bake/bake.h"
#include "bake/parallel.h"
#include "bake/recipe.h"
#include "cli/commands.h"
#include "common/path.h"

static int print_keys(void) {
  printf("| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
  const brs_key *key;
  for (int i = 0; (key = recipe_key_at(i)); i++) {
    printf("| `%s` | %s", key->name, key->choices);
    if (key->type != BRS_KEY_CHOICE)
      printf("%.10g to %.10g", key->min, key->max);
    printf(" | `%s` | %s |\n", key->default_text, key->help);
  }
  return EXIT_OK;
}

static int run(arguments *given) {
  if (option_text(given, "keys"))
    return print_keys();
  if (given->operand_count == 0)
    return usage_error(given, "it needs a RECIPE");
  const char *path = given->operands[0], *output = option_text(given, "output");
  char *beside = format_text("%.*s.book", (int)(path_extension(path) - path), path);
  bake_def def = {
      .recipe = path,
      .output = output ? output : beside,
      .preview = option_text(given, "preview"),
      .threads = (int)option_integer(given, "threads", 1, MAX_THREADS, MIN(g_get_num_processors(), MAX_THREADS)),
      .progress = stderr,
      .logger = terminal_logger(NULL),
  };
  // The extensions keep the three files from being one.
  if (path_has_extension(path, ".book") || path_has_extension(path, ".png"))
    usage_error(given, "RECIPE is an INI file, and not a book or a picture");
  else if (!path_has_extension(def.output, ".book"))
    usage_error(given, "--output must end in .book");
  else if (def.preview && !path_has_extension(def.preview, ".png"))
    usage_error(given, "--preview must end in .png");
  int status = given->wrong ? EXIT_BAD_USAGE : bake(&def) ? EXIT_OK : EXIT_BAD_INPUT;
  if (status == EXIT_OK)
    print_result(def.output);
  free(beside);
  return status;
}

const command bake_command = {
    .name = "bake",
    .usage = "RECIPE [-o BOOK] [OPTIONS]",
    .summary = "Simulates a fire, and saves it as a book for emitters to play",
    .details = "RECIPE is an INI file with one section, [fire]. Every key has a default.\n",
    .examples = "  brisance bake --keys\n"
                "  brisance bake ball.ini -o ball.book --preview ball.png\n",
    .max_operands = 1,
    .options = {{"output", "BOOK", "Where to write (default: a .book beside the recipe)"},
                {"preview", "PNG", "Also draws every frame, on black and on a nebula"},
                {"threads", "N", "How many to use (default: one for each core)"},
                {"keys", NULL, "Prints a recipe's keys, and bakes nothing"}},
    .run = run,
};
