// What the commands share: opening their input files, and naming their output files.
#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "common/path.h"

#define NAME_MARK "{name}"

static bool is_folder(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool root_is_usable(const arguments *given) {
  const char *root = option_text(given, "root");
  return !root || is_folder(root) || report_error(terminal_logger(NULL), root, "the root is not a folder");
}

brs_assets *create_assets(const arguments *given, report_counts *counts) {
  brs_assets_def def = brs_default_assets_def();
  def.root = option_text(given, "root");
  def.logger = terminal_logger(counts);
  return root_is_usable(given) ? brs_assets_create(&def) : NULL;
}

int with_stage(arguments *given, bool (*use)(stage *subject, const void *user), const void *user) {
  stage_def def = {
      .path = given->operands[0], .seed = option_seed(given), .motion = STAGE_STILL, .logger = terminal_logger(NULL)};
  if (given->wrong)
    return EXIT_BAD_USAGE;
  brs_assets *assets = create_assets(given, NULL);
  if (!assets)
    return EXIT_BAD_INPUT;
  stage subject;
  bool used = stage_open(&subject, assets, &def) && use(&subject, user);
  stage_close(&subject);
  brs_assets_destroy(assets);
  return used ? EXIT_OK : EXIT_BAD_INPUT;
}

void print_result(const char *text) {
  print_escaped(stdout, text);
  putchar('\n');
}

bool output_is_per_file(const char *output) {
  return strstr(output, NAME_MARK) || is_folder(output) || (*output && !*path_name(output));
}

bool make_output_folder(const arguments *given) {
  const char *output = option_text(given, "output");
  if (!output || !output_is_per_file(output))
    return true;
  char *folder = format_text("%.*s", path_folder_length(output), output);
  bool is_ready = !*folder || strstr(folder, NAME_MARK) || is_folder(folder) || g_mkdir(folder, 0777) == 0 ||
                  report_error(terminal_logger(NULL), folder, "cannot make this folder: %s", strerror(errno));
  free(folder);
  return is_ready;
}

static char *stem_of(const char *path, bool double_percents) {
  int length = path_stem_length(path);
  char *stem = format_text("%*s", 2 * length, ""), *end = stem;
  for (const char *at = path_name(path); at < path_name(path) + length; at++) {
    *end++ = *at;
    if (*at == '%' && double_percents)
      *end++ = '%';
  }
  *end = '\0';
  return stem;
}

static char *fill_in_name(const char *output, const char *input, bool is_pattern) {
  const char *mark = strstr(output, NAME_MARK);
  if (!mark)
    return format_text("%s", output);
  char *stem = stem_of(input, is_pattern && path_name(mark) == mark);
  char *rest = fill_in_name(mark + strlen(NAME_MARK), input, is_pattern);
  char *filled = format_text("%.*s%s%s", (int)(mark - output), output, stem, rest);
  free(stem);
  free(rest);
  return filled;
}

static bool all_differ(arguments *given, char **outputs) {
  for (int i = 0; outputs[i]; i++)
    for (int j = 0; j < i; j++)
      if (strcmp(outputs[i], outputs[j]) == 0) {
        usage_error(given, "%s and %s would both be written to %s; -o can be a folder, or hold " NAME_MARK,
                    given->operands[j], given->operands[i], outputs[i]);
        return false;
      }
  return true;
}

char **name_outputs(arguments *given, const char *extension, bool is_pattern) {
  const char *typed = option_text(given, "output");
  char **outputs = calloc((size_t)given->operand_count + 1, sizeof *outputs);
  if (!outputs)
    return NULL;
  char *output = output_is_per_file(typed) && !strstr(typed, NAME_MARK)
                     ? format_text("%s%s" NAME_MARK "%s", typed, *path_name(typed) ? "/" : "", extension)
                     : format_text("%s", typed);
  for (int i = 0; i < given->operand_count; i++)
    outputs[i] = fill_in_name(output, given->operands[i], is_pattern);
  free(output);
  if (all_differ(given, outputs))
    return outputs;
  free_outputs(outputs);
  return NULL;
}

void free_outputs(char **outputs) {
  for (char **each = outputs; each && *each; each++)
    free(*each);
  free(outputs);
}
