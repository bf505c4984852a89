// brisance check
#include "cli/commands.h"

// Each is several times what a stock dreadnought's death comes to.
#define MANY_PARTICLES 1000000
#define MANY_BODIES 10000
#define MUCH_OVERDRAW 100

static void warn_of_excess(brs_logger logger, const char *path, const brs_demand *demand) {
  if (demand->particles > MANY_PARTICLES)
    report_warning(logger, path, "it may have %.0f particles at once; keep under %d", demand->particles,
                   MANY_PARTICLES);
  if (demand->bodies > MANY_BODIES)
    report_warning(logger, path, "it may have %.0f bodies at once; keep under %d", demand->bodies, MANY_BODIES);
  if (demand->overdraw > MUCH_OVERDRAW)
    report_warning(logger, path, "it may fill the screen %.0f times in a frame; keep under %d", demand->overdraw,
                   MUCH_OVERDRAW);
  if (demand->is_heavy)
    report_warning(
        logger, path,
        "it is heavy, so a game will thin it out first: it may have %.0f emissions and %.0f blasts at once, and "
        "do %.0f units of work in a second; keep within %d, %d and %d",
        demand->emissions, demand->blasts, demand->work, BRS_HEAVY_EMISSIONS, BRS_HEAVY_BLASTS, BRS_HEAVY_WORK);
}

static void print_demand(const char *path, const brs_demand *demand) {
  print_escaped(stdout, path);
  printf(": particles=%.0f emissions=%.0f bodies=%.0f blasts=%.0f work=%.0f overdraw=%.2f\n", demand->particles,
         demand->emissions, demand->bodies, demand->blasts, demand->work, demand->overdraw);
}

// With assets of its own, so that a fault which two files share is reported for both.
static bool check_file(const arguments *given, const char *path) {
  report_counts counts = {0};
  brs_assets *assets = stage_can_play(path, terminal_logger(NULL)) ? create_assets(given, &counts) : NULL;
  if (!assets)
    return false;
  brs_demand demand = {.size = sizeof demand};
  bool loaded = brs_asset_kind_of(assets, path) == BRS_ASSET_HULL
                    ? brs_hull_get_demand(brs_hull_load(assets, path), &demand)
                    : brs_effect_get_demand(brs_effect_load(assets, path), &demand);
  brs_assets_destroy(assets);
  warn_of_excess(terminal_logger(&counts), path, &demand);
  if (loaded && option_text(given, "peaks"))
    print_demand(path, &demand);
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
                {"peaks", NULL, "Prints the most particles, bodies and overdraw that each may have at once"},
                ROOT_OPTION,
                {"seed", "N", "Makes no difference to a check"}},
    .run = run,
};
