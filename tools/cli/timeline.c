// brisance timeline
#include "cli/commands.h"

static bool print_timeline(stage *subject, const void *path) {
  if (subject->effect) {
    report_warning(terminal_logger(NULL), path, "this is an effect, and only a hull has scripted events");
    return true;
  }
  if (!stage_seek(subject, stage_duration_us(subject)))
    return false;
  brs_events events = brs_world_get_events(subject->world);
  for (const brs_event *event = events.items; event < events.items + events.count; event++)
    if (event->kind == BRS_EVENT_SCRIPT) {
      printf("%g\t%g\t%g\t", (double)event->time_us / BRS_MILLISECOND, event->grid.x, event->grid.y);
      print_result(event->name);
    }
  return true;
}

static int run(arguments *given) {
  return with_stage(given, print_timeline, given->operands[0]);
}

const command timeline_command = {
    .name = "timeline",
    .usage = "FILE [OPTIONS]",
    .summary = "Plays a hull's script and prints each event as it fires",
    .details = "A line holds the milliseconds, x and y on the script's grid, and the effect's name, between tabs.\n",
    .examples = "  brisance timeline cruiser\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {SEED_OPTION, ROOT_OPTION},
    .run = run,
};
