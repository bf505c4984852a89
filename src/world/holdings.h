// What a world holds of the assets, which must not be freed under it.
#pragma once

#include "world/body.h"

// As a brs_holder's mark_held, whose user is the world.
void brs_mark_holdings(const void *user);

// Whether it came of a hull or an effect that has been unloaded.
static inline bool brs_is_orphan(const brs_body_record *body) {
  return (body->hull && body->hull->death.is_unloaded) || (body->effect && body->effect->is_unloaded);
}
