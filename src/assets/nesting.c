// Refuses effects that play each other in a cycle, or nest too deep.
#include "assets/library.h"

#include <string.h>

// "a.ini -> b.ini", from the visit to `first` down to this one.
static const char *chain_from(brs_arena *arena, const brs_visit *visit, const brs_visit *first) {
  const char *path = *visit->product->path ? visit->product->path : BRS_TEXT_FILE;
  return visit == first ? path : brs_arena_format(arena, "%s -> %s", chain_from(arena, visit->outer, first), path);
}

// Under another name or scope, one file may be several assets. So a cycle is first sought by path.
static const brs_visit *start_of_cycle(const brs_visit *visit, const brs_asset *asset, const brs_visit **last) {
  *last = visit->outer;
  for (const brs_visit *outer = visit->outer; outer && *visit->product->path; outer = outer->outer)
    if (strcmp(outer->product->path, visit->product->path) == 0)
      return outer;
  *last = visit;
  for (const brs_visit *outer = visit; outer; outer = outer->outer)
    if (outer->asset == asset)
      return outer;
  return NULL;
}

bool brs_check_nesting(brs_build *build, brs_place place, const brs_visit *visit, const brs_asset *asset) {
  const brs_visit *last;
  const brs_visit *first = start_of_cycle(visit, asset, &last);
  if (first)
    return brs_error(&build->report, place, "effects play each other in a cycle: %s -> %s",
                     chain_from(&build->scratch, last, first), first->product->path);
  return visit->depth < BRS_MAX_NESTING ||
         brs_error(&build->report, place, "effects are nested deeper than the limit of %d", BRS_MAX_NESTING);
}
