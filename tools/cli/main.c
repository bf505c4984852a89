// The brisance program: finds the command and runs it.
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "system/system.h"

// clang-format off
static const command *const commands[] = {
    &view_command,
    &render_command,
    &new_command,
    &import_command,
    &bake_command,
    &check_command,
    &timeline_command,
    &state_command,
    &keys_command,
    &bench_command,
    NULL,
};
// clang-format on

static void print_overview(FILE *stream) {
  fputs("Usage: brisance COMMAND [ARGUMENTS]\n\nParticles and explosions for 2D games.\n\nCommands:\n", stream);
  for (const command *const *each = commands; *each; each++)
    fprintf(stream, "  %-10s%s\n", (*each)->name, (*each)->summary);
  fputs("\nFILE is a hull, an effect file, or the name of a stock one, such as cruiser.\n"
        "`brisance COMMAND --help` gives a command's options and examples.\n",
        stream);
}

static bool is_help(const char *word) {
  return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static int dispatch(int argc, char **argv) {
  if (argc == 0 || (argc == 1 && is_help(argv[0]))) {
    print_overview(argc == 0 ? stderr : stdout);
    return argc == 0 ? EXIT_BAD_USAGE : EXIT_OK;
  }
  if (strcmp(argv[0], "--version") == 0) {
    printf("brisance %s\n", brs_version());
    return EXIT_OK;
  }
  const char *name = argv[is_help(argv[0])];
  for (const command *const *each = commands; *each; each++)
    if (strcmp((*each)->name, name) == 0)
      return is_help(argv[0]) ? command_main(*each, 2, (char *[]){argv[1], "--help", NULL})
                              : command_main(*each, argc, argv);
  report_error(terminal_logger(NULL), "", "there is no command \"%s\" (see `brisance --help`)", name);
  return EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
  int status = system_start(argc) ? dispatch(1, (char *[]){"view", NULL}) : dispatch(argc - 1, argv + 1);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    report_error(terminal_logger(NULL), "", "cannot write to standard output: %s", strerror(errno));
    return EXIT_BAD_INPUT;
  }
  return status;
}
