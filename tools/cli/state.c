// brisance state
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "cli/commands.h"

#define MIN_STEP_MS 0.001
#define MAX_STEP_MS 1e12

typedef struct request {
  int64_t at_us, step_us;
} request;

static const char *kind_name(brs_body_kind kind) {
  return kind == BRS_SHARD ? "shard" : kind == BRS_HULK ? "hulk" : kind == BRS_DEBRIS ? "debris" : "pod";
}

// Seventeen digits give back the very double.
static void print_body(const brs_body_info *body) {
  const brs_pose *pose = &body->pose;
  printf("{\"kind\": \"%s\", \"x\": %.17g, \"y\": %.17g, \"vx\": %.17g, \"vy\": %.17g, \"angle\": %.17g, \"opacity\": "
         "%.17g}",
         kind_name(body->kind), pose->position.x, pose->position.y, pose->velocity.x, pose->velocity.y, pose->angle,
         body->opacity);
}

static bool has_finished(const stage *subject) {
  if (subject->hull)
    return brs_ship_get_state(subject->world, subject->ship) == BRS_SHIP_GONE;
  return subject->time_us >= 0 && !brs_instance_is_playing(subject->world, subject->instance);
}

static bool print_world(const stage *subject) {
  int count = brs_world_find_bodies(subject->world, NULL, BRS_ALL_BODIES, NULL, 0);
  brs_body *bodies = calloc((size_t)count + 1, sizeof *bodies);
  if (!bodies)
    return report_error(terminal_logger(NULL), "", "out of memory");
  brs_world_find_bodies(subject->world, NULL, BRS_ALL_BODIES, bodies, count);

  printf("{\n  \"ms\": %.15g,\n  \"finished\": %s,\n  \"particles\": %" PRId64 ",\n  \"bodies\": [",
         (double)subject->time_us / BRS_MILLISECOND, has_finished(subject) ? "true" : "false",
         brs_world_count_particles(subject->world));
  for (int i = 0; i < count; i++) {
    brs_body_info body;
    brs_body_get_info(subject->world, bodies[i], &body);
    fputs(i == 0 ? "\n    " : ",\n    ", stdout);
    print_body(&body);
  }
  puts(count == 0 ? "]\n}" : "\n  ]\n}");
  free(bodies);
  return true;
}

static bool print_state(stage *subject, const void *user) {
  const request *wanted = user;
  for (int64_t time_us = wanted->step_us; time_us < wanted->at_us; time_us += wanted->step_us)
    if (!stage_seek(subject, time_us))
      return false;
  return stage_seek(subject, wanted->at_us) && print_world(subject);
}

static int run(arguments *given) {
  if (!option_text(given, "at"))
    return usage_error(given, "--at MS is missing");
  request wanted = {
      .at_us = option_time_us(given, "at", 0),
      .step_us = llround(option_number(given, "step", MIN_STEP_MS, MAX_STEP_MS, MAX_STEP_MS) * BRS_MILLISECOND),
  };
  return with_stage(given, print_state, &wanted);
}

const command state_command = {
    .name = "state",
    .usage = "FILE --at MS [OPTIONS]",
    .summary = "Prints the world at one moment, as JSON",
    .details = "Lengths are world units and y runs down; speeds are units a second, and angles are radians.\n",
    .examples = "  brisance state cruiser --at 450 --step 16\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {{"at", "MS", "The time after detonation; below 0 is the intact ship"},
                {"step", "MS", "Gets there in steps of this length, which changes nothing (default: one step)"},
                SEED_OPTION,
                ROOT_OPTION},
    .run = run,
};
