// The errors and warnings about one hull or effect, gathered so that they come out in the order of its lines.
#pragma once

#include "base/arena.h"

typedef struct brs_place {
  const char *file;
  int line;
} brs_place;

typedef struct brs_report {
  brs_arena *arena;
  int *counts; // by severity, over the whole load; null to keep no messages
  struct brs_message *messages;
  bool failed;
} brs_report;

// Returns false, for the caller to return.
bool brs_error(brs_report *report, brs_place place, const char *format, ...) BRS_PRINTF(3, 4);
void brs_warn(brs_report *report, brs_place place, const char *format, ...) BRS_PRINTF(3, 4);

void brs_report_send(const brs_report *report);
