#include "cli/command.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <brisance/world.h>

#include "common/report.h"

#define FIRST_OPTION_CODE 256 // above every letter
#define MAX_TIME_MS 1e12
#define MAX_LISTED 1e9
#define HELP_COLUMN 30

static int count_options(const command *self) {
  int count = 0;
  while (count < MAX_OPTIONS && self->options[count].name)
    count++;
  return count;
}

static int find_option(const command *self, const char *name) {
  for (int i = 0; i < count_options(self); i++)
    if (strcmp(self->options[i].name, name) == 0)
      return i;
  return -1;
}

static void print_option(const char *letter, const command_option *option) {
  int width = printf("  %s--%s %s", letter, option->name, option->value ? option->value : "");
  printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
}

static void print_help(const command *self) {
  printf("Usage: brisance %s%s%s\n\n%s.\n", self->name, *self->usage ? " " : "", self->usage, self->summary);
  if (self->details)
    printf("\n%s", self->details);
  printf("\nOptions:\n");
  for (int i = 0; i < count_options(self); i++)
    print_option(i == find_option(self, "output") ? "-o, " : "", &self->options[i]);
  print_option("-h, ", &(command_option){"help", NULL, "Shows this help"});
  printf("\nExamples:\n%s", self->examples);
}

int usage_error(arguments *given, const char *format, ...) {
  char text[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  report_error(terminal_logger(NULL), "", "%s (see `brisance %s --help`)", text, given->command->name);
  given->wrong = true;
  return EXIT_BAD_USAGE;
}

static int refuse_option(arguments *given, int code, const char *typed) {
  if (code == ':')
    return usage_error(given, "%s needs a value", typed);
  if (optopt >= FIRST_OPTION_CODE)
    return usage_error(given, "--%s takes no value", given->command->options[optopt - FIRST_OPTION_CODE].name);
  if (optopt)
    return usage_error(given, "there is no option -%c", optopt);
  return usage_error(given, "there is no option %s", typed);
}

// getopt takes the next word for a value, even when that is an option.
static bool is_option(const char *word) {
  return strncmp(word, "--", 2) == 0 || strcmp(word, "-o") == 0 || strcmp(word, "-h") == 0;
}

int command_main(const command *self, int argc, char **argv) {
  struct option table[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
  for (int i = 0; i < count_options(self); i++) {
    const command_option *option = &self->options[i];
    table[i + 1] =
        (struct option){option->name, option->value ? required_argument : no_argument, NULL, FIRST_OPTION_CODE + i};
  }
  arguments given = {.command = self};
  int output = find_option(self, "output"), code;
  while ((code = getopt_long(argc, argv, output < 0 ? ":h" : ":ho:", table, NULL)) != -1) {
    if (code == 'h') {
      print_help(self);
      return EXIT_OK;
    }
    if (code == '?' || code == ':')
      return refuse_option(&given, code, argv[optind - 1]);
    if (optarg && optarg == argv[optind - 1] && is_option(optarg))
      return refuse_option(&given, ':', argv[optind - 2]);
    if (given.typed_count == MAX_TYPED)
      return usage_error(&given, "there are more than the limit of %d options", MAX_TYPED);
    int option = code == 'o' ? output : code - FIRST_OPTION_CODE;
    given.typed[given.typed_count].option = option;
    given.typed[given.typed_count++].value = given.values[option] = optarg ? optarg : "";
  }
  given.operands = argv + optind;
  given.operand_count = argc - optind;
  if (given.operand_count < self->min_operands)
    return usage_error(&given, "something is missing: brisance %s %s", self->name, self->usage);
  if (given.operand_count > self->max_operands)
    return usage_error(&given, "\"%s\" is one argument too many", given.operands[self->max_operands]);
  return self->run(&given);
}

// ---- Values

static int known_option(const arguments *given, const char *name) {
  int index = find_option(given->command, name);
  assert(index >= 0);
  return index;
}

const char *option_text(const arguments *given, const char *name) {
  return given->values[known_option(given, name)];
}

const char *option_nth(const arguments *given, const char *name, int n) {
  for (int i = 0, option = known_option(given, name); i < given->typed_count; i++)
    if (given->typed[i].option == option && n-- == 0)
      return given->typed[i].value;
  return NULL;
}

static bool parse_number(const char *text, double min, double max, double *number) {
  char *end;
  *number = strtod(text, &end);
  return end > text && !*end && *number >= min && *number <= max;
}

double option_number(arguments *given, const char *name, double min, double max, double fallback) {
  const char *text = option_text(given, name);
  double number;
  if (text && parse_number(text, min, max, &number))
    return number;
  if (text)
    usage_error(given, "--%s takes a number from %g to %g, not \"%s\"", name, min, max, text);
  return fallback;
}

int64_t option_integer(arguments *given, const char *name, int64_t min, int64_t max, int64_t fallback) {
  const char *text = option_text(given, name);
  double number;
  if (text && parse_number(text, (double)min, (double)max, &number) && number == floor(number))
    return (int64_t)number;
  if (text)
    usage_error(given, "--%s takes a whole number from %.0f to %.0f, not \"%s\"", name, (double)min, (double)max, text);
  return fallback;
}

int64_t option_time_us(arguments *given, const char *name, int64_t fallback) {
  double ms = option_number(given, name, -MAX_TIME_MS, MAX_TIME_MS, NAN);
  return isnan(ms) ? fallback : llround(ms * BRS_MILLISECOND);
}

uint32_t option_seed(arguments *given) {
  return (uint32_t)option_integer(given, "seed", 0, BRS_ANY_SEED - 1, 1);
}

int option_choice(arguments *given, const char *name, int fallback) {
  const char *text = option_text(given, name), *words = given->command->options[known_option(given, name)].value;
  if (!text)
    return fallback;
  const char *word = words;
  for (int place = 0; *word; place++) {
    size_t length = strcspn(word, "|");
    if (length == strlen(text) && strncasecmp(word, text, length) == 0)
      return place;
    word += length + (word[length] == '|');
  }
  usage_error(given, "--%s takes %s, not \"%s\"", name, words, text);
  return fallback;
}

static bool read_numbers(arguments *given, const char *name, const char *text, double *numbers, int count) {
  const char *at = text;
  for (int i = 0; text && i < count; i++) {
    char *end;
    numbers[i] = strtod(at, &end);
    if (end == at || !(fabs(numbers[i]) <= MAX_LISTED) || *end != (i + 1 < count ? ',' : '\0')) {
      usage_error(given, "--%s takes the numbers %s, not \"%s\"", name,
                  given->command->options[known_option(given, name)].value, text);
      return false;
    }
    at = end + 1;
  }
  return text != NULL;
}

bool option_numbers(arguments *given, const char *name, double *numbers, int count) {
  return read_numbers(given, name, option_text(given, name), numbers, count);
}

bool option_nth_numbers(arguments *given, const char *name, int n, double *numbers, int count) {
  return read_numbers(given, name, option_nth(given, name, n), numbers, count);
}

void option_pair(arguments *given, const char *name, int max, int *across, int *down) {
  const char *text = option_text(given, name);
  if (!text)
    return;
  char *end;
  long first = strtol(text, &end, 10), second = tolower((unsigned char)*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
  if (*end || first < 1 || second < 1 || first > max || second > max) {
    usage_error(given, "--%s takes two numbers from 1 to %d with an x between them, not \"%s\"", name, max, text);
    return;
  }
  *across = (int)first;
  *down = (int)second;
}
