#include "world/front.h"

enum { ASK_STRENGTH, ASK_HEADING };

brs_vec2 brs_front_impulse(const brs_front *front, brs_vec2 position, uint32_t body_seed) {
  uint32_t seed = brs_derive(front->seed, body_seed);
  brs_vec2 away = brs_sub(position, front->position);
  double distance = brs_length(away);
  if (distance >= front->reach)
    return (brs_vec2){0, 0};
  double strength = (front->reach - distance) * (front->force / front->reach) *
                    (1 + front->randomness * brs_random_signed(seed, ASK_STRENGTH));
  if (distance < front->reach * 1e-12)
    return brs_launch(BRS_TAU * brs_random(seed, ASK_HEADING), strength);
  return (brs_vec2){away.x / distance * strength, away.y / distance * strength};
}

bool brs_was_hit(const brs_hits *hits, uint64_t serial) {
  if (serial > hits->newest)
    return false;
  if (hits->newest - serial < 64)
    return hits->bits >> (hits->newest - serial) & 1;
  for (int i = 0; i < BRS_OLDER_HITS; i++)
    if (hits->older[i] == serial)
      return true;
  return false;
}

static void add_older(brs_hits *hits, uint64_t serial) {
  for (int i = 0; i < BRS_OLDER_HITS; i++)
    if (serial > hits->older[i]) {
      uint64_t older = hits->older[i];
      hits->older[i] = serial;
      serial = older;
    }
}

void brs_record_hit(brs_hits *hits, uint64_t serial) {
  for (; hits->newest < serial && hits->bits != 0; hits->newest++, hits->bits <<= 1)
    if (hits->bits >> 63)
      add_older(hits, hits->newest - 63);
  if (hits->newest < serial)
    hits->newest = serial;
  if (hits->newest - serial < 64)
    hits->bits |= UINT64_C(1) << (hits->newest - serial);
  else
    add_older(hits, serial);
}
