#include "world/save/format_1.h"

// Printed by release 0.1 from its own files, which tests/release keeps and checks this against. It never changes.
// clang-format off
static const brs_old_effect old_effects[] = {
  {"blast_plumes", 0x3323b5be09b55b82, {0x55c85613, 0xdb9b11d4}},
  {"charge", 0x27e664c7cd8206c3, {0xe5078941, 0x8344e62a, 0xfa0c9138, 0xda10e7a8, 0x052e2da7}},
  {"chitin_debris", 0x215660d02f11541f, {0x12573390}},
  {"crystal_debris", 0xf018745fcb05868e, {0x12573390}},
  {"damage_sprite_sparks", 0x651b5c0de27d17b9, {0xa8f8e5bf, 0x96614f2c}},
  {"engine_plume", 0xf8ee479dcf9b24fa, {0x2dcbff38, 0x0a256158}},
  {"escape_pod", 0xf2270633f80de357, {0x17aa3eff}},
  {"EXP_ANGLED_DEBRIS", 0x9a76daeca00fbc50, {0x12573390}},
  {"EXP_BLASTGLARE", 0xf5b0ff027779e890, {0xfa0c9138, 0x0cafefb1, 0xb4332463, 0xe5078941, 0xda10e7a8, 0x052e2da7}},
  {"EXP_CRUISER", 0xd94395695c73fe94, {0xe5078941, 0x23fe94a7, 0xfa0c9138, 0xda10e7a8, 0x052e2da7}},
  {"EXP_CRUISERDEBRIS", 0x60e09671384a2464, {0x12573390}},
  {"EXP_DESTRUCTION_PLACED", 0xe11b2bf6dacaf3ad, {0x396decf5, 0x236cb6d4, 0x96614f2c, 0xfa0c9138, 0x0cafefb1,
     0xf538e317}},
  {"EXP_FIGHTER", 0x54f151dcf74718a4, {0x396decf5, 0x23fe94a7, 0x96614f2c, 0x1df3935b, 0xda10e7a8}},
  {"EXP_FIGHTERDEBRIS", 0xc01e19f56d272b24, {0x12573390}},
  {"EXP_FRIGATE", 0x517a9ffa5e3bd4e7, {0x3e3aba84, 0x23fe94a7, 0xfa0c9138}},
  {"EXP_FRIGATEBREAKUP", 0xeda91b10f8126741, {0x396decf5, 0x23fe94a7, 0xba458977, 0x96614f2c, 0xfa0c9138, 0x0cafefb1,
     0xf538e317, 0x052e2da7}},
  {"EXP_FRIGATEDEBRIS", 0xa0191261455ecd8f, {0x12573390}},
  {"EXP_PLUMES", 0x72f9d72a77d180a7, {0x55c85613, 0x2dcbff38, 0xaa7346b8}},
  {"EXP_SMALLGLARE", 0xa3c115e263230bce, {0xfa0c9138, 0x0cafefb1, 0xb4332463}},
  {"EXP_STARTBREAKUP", 0xea85d771ddbdb3d5, {0x22da1e1f}},
  {"fireball", 0xfb0c0798d25d2c48, {0xb61f3310, 0x2201d5c2, 0x92e80644, 0x96614f2c, 0x0cafefb1, 0xe4184bff,
     0xb3de075d, 0xab73f275, 0xaf397204}},
  {"flak", 0x84bcba29fc6460ad, {0x79c5973c, 0xdaec5f0e, 0xfa0c9138, 0x0cafefb1, 0xf538e317}},
  {"hulk_emmiter", 0x690aa0133043f73e, {0x056f53c5, 0xab73f275}},
  {"hulk_smoke_emmiter", 0xf5efc61630d43442, {0x79c5973c}},
  {"impact", 0xc23bbd5e9479b235, {0x396decf5, 0x96614f2c, 0xfa0c9138, 0x0cafefb1}},
  {"missile_trail", 0x1eccf32c93131bdc, {0x79c5973c, 0x96c688b5}},
  {"muzzle_flash", 0xac9fcfa427a398e3, {0xc5f7312d, 0xfa0c9138, 0x96614f2c, 0x0cafefb1}},
  {"plasma_arcs", 0x5ae9698519aa040f, {0x5b38ceba, 0x2b3f142f, 0x96614f2c, 0xfa0c9138, 0x0cafefb1, 0xf538e317}},
  {"plasma_leak", 0x18c1fe89985fc328, {0x2b3f142f, 0x5b38ceba}},
  {"plasma_pop", 0xe9ee7e9b3124e842, {0x2b3f142f, 0x296c3297, 0x96614f2c, 0xfa0c9138, 0x0cafefb1, 0xb4332463,
     0xda10e7a8}},
  {"pod_trail", 0x78f83793c36e05fb, {0x8c7b316e}},
  {"reactor_implosion", 0xdf9c5134c95a7899, {0x3766aa3d, 0x8bf68e06, 0x0a256158, 0x213fbec5, 0x0cafefb1, 0xf46f38fc,
     0xda11b8bd}},
  {"reactor_nova", 0x764bea7929225fe2, {0x0a256158, 0xa2542a3b, 0x236cb6d4, 0xa1c74181, 0x501b8257, 0x96614f2c,
     0xfa0c9138, 0x0cafefb1, 0xb4332463, 0xda10e7a8, 0x052e2da7, 0x5b38ceba, 0x12c70cce}},
  {"shield_hit", 0x063f7e68da9bb7ba, {0xaec828c5, 0xb4bd4bc0, 0xfa0c9138, 0x96614f2c, 0x0cafefb1}},
  {"SHIP_EMMITER_LARGE", 0x7313ef0243d63d13, {0x79c5973c, 0x96c688b5}},
  {"SHIP_EMMITER_THIN", 0xf70b263b82bea338, {0x79c5973c, 0x52312caa}},
  {"spore_blister", 0xf7edca3ddf81b3f2, {0x7ca02117, 0x0cafefb1, 0x00d0054e, 0x9e8ff826, 0xf538e317}},
  {"spore_burst", 0xafa97776a643174e, {0x1a84659c, 0xb4aeae34, 0x9c2b1e97, 0xdd32cb53, 0xfa0c9138, 0x0cafefb1,
     0xb4332463, 0xda10e7a8, 0x052e2da7, 0xaee0c493}},
  {"spore_leak", 0xb0984ddad95c122f, {0x00d0054e, 0xdd32cb53}},
  {"warp_in", 0xfc3b5993f3090e14, {0x833e94a3, 0xb1016428, 0xaacbf729, 0x68ec42ab, 0x6b2c807c, 0xfa0c9138, 0x0cafefb1,
     0xb4332463}},
};
// clang-format on

const brs_old_effect *brs_old_effect_at(int index) {
  return index < BRS_COUNT(old_effects) ? &old_effects[index] : NULL;
}

static const brs_old_effect *old_version(const brs_changed_effects *changed, const brs_effect *effect) {
  for (int i = 0; i < changed->count; i++)
    if (changed->items[i].is == effect)
      return changed->items[i].was;
  return NULL;
}

void brs_note_changed_effect(brs_changed_effects *changed, const brs_effect *effect, uint64_t saved_content_hash) {
  for (int i = 0; i < BRS_COUNT(old_effects) && changed->count < BRS_COUNT(changed->items); i++)
    if (old_effects[i].content_hash == saved_content_hash && !old_version(changed, effect)) {
      changed->items[changed->count].is = effect;
      changed->items[changed->count++].was = &old_effects[i];
    }
}

uint32_t brs_old_step_key(const brs_changed_effects *changed, const brs_effect *effect, int index) {
  const brs_old_effect *old = old_version(changed, effect);
  if (old)
    return index < BRS_OLD_STEPS ? old->keys[index] : 0;
  return effect && index < effect->script->step_count ? effect->script->steps[index].key : 0;
}

static double difference_in_size(const brs_body_record *body, const brs_footprint *footprint) {
  return fabs(footprint->radius * body->scale - body->radius);
}

void brs_find_old_piece(brs_body_record *body) {
  const brs_footprint *found = brs_piece_footprint(body->hull, body->piece);
  if (!found || difference_in_size(body, found) != 0) {
    const brs_footprint *closest = brs_piece_footprint(body->hull, brs_closest_piece(body, difference_in_size));
    // A hulk piece that matches none exactly has been redrawn, and is likelier to have kept its number than its size.
    if (!found || body->kind == BRS_SHARD || difference_in_size(body, closest) == 0)
      found = closest;
  }
  if (found)
    body->piece_center = found->center;
  if (found && body->kind == BRS_SHARD && difference_in_size(body, found) != 0)
    body->scale = body->radius / found->radius;
}
