// brisance check
#include "cli/commands.h"

// With assets of its own, so that a fault which two files share is reported for both.
static bool check_file(const arguments *given, const char *path) {
  report_counts counts = {0};
  brs_assets *assets = stage_can_play(path, terminal_logger(NULL)) ? create_assets(given, &counts) : NULL;
  if (!assets)
    return false;
  bool loaded = brs_asset_kind_of(assets, path) == BRS_ASSET_HULL ? brs_hull_load(assets, path) != NULL
                                                                  : brs_effect_load(assets, path) != NULL;
  brs_assets_destroy(assets);
  if (loaded && counts.warnings == 0) {
    print_escaped(stdout, path);
    puts(": ok");
  }
  return loaded && (counts.warnings == 0 || !option_text(given, "strict"));
}

static int run(arguments *given) {
  bool passed = true;
  for (int i = 0; i < given->operand_count; i++)
    passed &= check_file(given, given->operands[i]);
  return passed ? EXIT_OK : EXIT_BAD_INPUT;
}

const command check_command = {
    .name = "check",
    .usage = "FILE... [OPTIONS]",
    .summary = "Reports every error and warning in hulls and effects",
    .examples = "  brisance check --strict --root mymod mymod/hulls/*.ini\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options = {{"strict", NULL, "Fails on warnings too"},
                ROOT_OPTION,
                {"seed", "N", "Makes no difference to a check"}},
    .run = run,
};
