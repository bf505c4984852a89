// `brisance bench` alone, linked to the shared library, so that LD_LIBRARY_PATH can put an earlier release under it.
#include "cli/commands.h"

int main(int argc, char **argv) {
  return command_main(&bench_command, argc, argv);
}
