// Which sections make a file an effect, and which a hull.
#include "assets/files/text.h"
#include "assets/script/build.h"

#include <string.h>

static const char hull_sections[][12] = {"config",   BRS_EVENTS_SECTION, BRS_HULKS_SECTION, BRS_TARGETS_SECTION,
                                         "wreckage", BRS_CUTS_SECTION};

static bool belongs_in_effect(brs_section kind) {
  return brs_section_is_step(kind) || kind == BRS_SECTION_EFFECT || kind == BRS_SECTION_INPUT;
}

int brs_effect_section(const char *name) {
  for (brs_section kind = 0; brs_section_name(kind); kind++)
    if (belongs_in_effect(kind) && brs_same_word(name, brs_section_name(kind)))
      return (int)kind;
  return BRS_NO_SECTION;
}

// A game's own sections in a hull may well include an [input].
static bool marks_an_effect(const brs_ini_section *section) {
  int kind = brs_effect_section(section->kind);
  return kind != BRS_NO_SECTION && kind != BRS_SECTION_INPUT;
}

bool brs_has_effect_section(const brs_ini_section *sections) {
  while (sections && !marks_an_effect(sections))
    sections = sections->next;
  return sections != NULL;
}

bool brs_has_hull_section(const brs_ini_section *sections) {
  for (; sections; sections = sections->next)
    for (int i = 0; i < BRS_COUNT(hull_sections); i++)
      if (brs_same_word(sections->kind, hull_sections[i]))
        return true;
  return false;
}

void brs_check_effect_section(brs_report *report, const brs_ini_section *section) {
  if (brs_effect_section(section->kind) != BRS_NO_SECTION)
    return;
  brs_speller speller = {.typed = section->kind};
  const char *name;
  for (brs_section kind = 0; (name = brs_section_name(kind)); kind++)
    if (belongs_in_effect(kind))
      brs_speller_consider(&speller, name, strlen(name));
  brs_warn(report, section->place, "unknown section [%s]; did you mean [%s]?", section->kind, speller.nearest);
}

// The game has sections of its own, so an unknown one is reported only if it looks misspelt.
void brs_check_hull_section(brs_report *report, const brs_ini_section *section) {
  brs_speller speller = {.typed = section->kind};
  for (int i = 0; i < BRS_COUNT(hull_sections); i++)
    brs_speller_suspect(&speller, hull_sections[i]);
  if (speller.distance > 0)
    brs_warn(report, section->place, "unknown section [%s]; did you mean [%s]?", section->kind, speller.nearest);
  else if (marks_an_effect(section))
    brs_warn(report, section->place, "[%s] belongs in an effect file, and is ignored in a hull", section->kind);
}
