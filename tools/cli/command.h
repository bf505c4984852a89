// A command of the brisance program: its options, its help, and the reading of its arguments.
#pragma once

#include <brisance/base.h>
#include <glib.h>

enum { EXIT_OK, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

#define MAX_OPTIONS 48
#define MAX_TYPED 1024 // options on one line
#define ANY_NUMBER 0x7fffffff

typedef struct command_option {
  const char *name;  // "output", which is also -o, and so on
  const char *value; // as the help shows it; null for a switch
  const char *help;
} command_option;

// clang-format off
#define SEED_OPTION {"seed", "N", "Picks the random look (default 1)"}
#define ROOT_OPTION {"root", "DIR", "The mod folder that FILE's paths may not leave (default: FILE's own)"}
// clang-format on

typedef struct arguments arguments;

typedef struct command {
  const char *name;
  const char *usage; // what follows the name
  const char *summary;
  const char *details;  // may be null; whole lines
  const char *examples; // whole lines
  int min_operands, max_operands;
  command_option options[MAX_OPTIONS];
  int (*run)(arguments *given); // returns the exit status
} command;

struct arguments {
  const command *command;
  char **operands;
  int operand_count;
  const char *values[MAX_OPTIONS]; // the last of each
  struct {
    int option;
    const char *value;
  } typed[MAX_TYPED];
  int typed_count;
  bool wrong; // some value was refused, so the command should return EXIT_BAD_USAGE
};

// `argv[0]` is the command's name. Returns the exit status.
int command_main(const command *self, int argc, char **argv);

// Says what is wrong and where the help is, and marks the arguments as wrong. Returns EXIT_BAD_USAGE.
int usage_error(arguments *given, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Null if the option was not given, and "" for a switch that was.
const char *option_text(const arguments *given, const char *name);

// For an option that may be repeated; null past the last.
const char *option_nth(const arguments *given, const char *name, int n);

// Each gives `fallback` if the option was not given, and also after a usage error.
double option_number(arguments *given, const char *name, double min, double max, double fallback);
int64_t option_integer(arguments *given, const char *name, int64_t min, int64_t max, int64_t fallback);
int64_t option_time_us(arguments *given, const char *name, int64_t fallback); // typed in milliseconds
uint32_t option_seed(arguments *given);

// The place of the value among the words that the help shows for it, as in "low|medium|high".
int option_choice(arguments *given, const char *name, int fallback);

// Numbers with commas between, as the help shows them. False if the option was not given, or after a usage error.
bool option_numbers(arguments *given, const char *name, double *numbers, int count);
bool option_nth_numbers(arguments *given, const char *name, int n, double *numbers, int count);

// As in 640x360. Both stay as they are if the option was not given.
void option_pair(arguments *given, const char *name, int max, int *across, int *down);
