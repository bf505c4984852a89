#include "world/budget.h"

#include "world/source.h"

#define BURST_SECONDS 0.25 // of an account's rate, which is the most that it may spend in one instant

static const double shares[BRS_ACCOUNT_COUNT] = {
    [BRS_SCRIPT_ACCOUNT] = 0.5, [BRS_BLAST_ACCOUNT] = 1, [BRS_CONTACT_ACCOUNT] = 0.25, [BRS_HEAVY_ACCOUNT] = 0.125};

// In line with the pools, so that a host which has asked for a large battle gets one.
int brs_default_max_work(const brs_world_def *def) {
  const double least = 2800000, each = 24;
  double bodies = (double)def->max_debris + def->max_hulks + def->max_pods;
  return (int)brs_clamp(each * (BRS_BODY_WORK * bodies + def->max_emissions + def->max_instances), least, INT32_MAX);
}

const brs_effect *brs_heavy_effect(const brs_world *world, int source) {
  for (; source != BRS_NONE; source = brs_source_find(world, brs_source_at(world, source)->owner)) {
    const brs_effect *effect = brs_source_at(world, source)->effect;
    if (effect && effect->script->peaks.is_heavy)
      return effect;
  }
  return NULL;
}

static double owed_now(const brs_world *world, brs_account account) {
  double seconds = brs_seconds(brs_later(world->present_us - world->budget.debts[account].time_us, 0));
  return brs_max(world->budget.debts[account].owed - seconds * shares[account] * world->budget.max_work, 0);
}

double brs_work_left(const brs_world *world, brs_account account) {
  return BURST_SECONDS * shares[account] * world->budget.max_work - owed_now(world, account);
}

void brs_charge(brs_world *world, brs_account account, double work) {
  world->budget.debts[account].owed = owed_now(world, account) + work;
  world->budget.debts[account].time_us = world->present_us;
}

int brs_afford(brs_world *world, int source, int count, double work_each) {
  const brs_effect *heavy = brs_heavy_effect(world, source);
  brs_account account = heavy ? BRS_HEAVY_ACCOUNT : BRS_SCRIPT_ACCOUNT;
  int afforded = (int)brs_clamp(ceil(brs_work_left(world, account) / work_each), 0, count);
  brs_charge(world, account, afforded * work_each);
  if (afforded < count)
    brs_note_thinning(world, heavy ? heavy : brs_source_at(world, source)->effect, count - afforded);
  return afforded;
}

double brs_contact_work(const brs_world *world, brs_body_kind kind) {
  return kind & world->solid_kinds ? BRS_SURFACE_WORK * (world->surface_count + world->wall_count) : 0;
}

void brs_note_thinning(brs_world *world, const brs_effect *effect, int count) {
  world->evicted += (uint64_t)count;
  if (!brs_is_news(world, effect ? effect->name_hash : BRS_NEWS_OF_BLASTS))
    return;
  const char *name = effect ? effect->name : "a blast";
  if (effect && effect->script->peaks.is_heavy)
    brs_log(&world->context, BRS_WARNING, "", 0,
            "\"%s\" asks for far more than most effects, so it is thinned out; `brisance check` says why", name);
  else
    brs_log(&world->context, BRS_WARNING, "", 0,
            "\"%s\" is thinned out, since the world has reached its max_work of %d", name, world->budget.max_work);
}

void brs_turn_away(brs_world *world, int source) {
  const brs_effect *heavy = brs_heavy_effect(world, source);
  if (heavy)
    brs_note_thinning(world, heavy, 1);
  else
    world->evicted++;
}
