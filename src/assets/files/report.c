// Keeps messages in a list that is sorted by line within each file.
#include "assets/files/report.h"

#include "assets/files/limits.h"

#include <stdio.h>
#include <string.h>

#define MESSAGE_BYTES 2048

struct brs_message {
  struct brs_message *next;
  brs_diagnostic diagnostic;
};

static void insert(brs_report *report, brs_diagnostic diagnostic) {
  struct brs_message **link = &report->messages;
  for (; *link; link = &(*link)->next) {
    const brs_diagnostic *other = &(*link)->diagnostic;
    if (other->line < diagnostic.line || strcmp(other->file, diagnostic.file) != 0)
      continue;
    if (other->line > diagnostic.line)
      break;
    if (strcmp(other->text, diagnostic.text) == 0)
      return;
  }
  struct brs_message *message = brs_arena_alloc(report->arena, 1, sizeof *message);
  if (!message)
    return;
  diagnostic.text = brs_arena_text(report->arena, diagnostic.text);
  *message = (struct brs_message){*link, diagnostic};
  *link = message;
}

static void BRS_PRINTF(4, 0)
    add(brs_report *report, brs_severity severity, brs_place place, const char *format, va_list arguments) {
  if (!report->counts || report->counts[severity] > BRS_MAX_LOAD_MESSAGES)
    return;
  char text[MESSAGE_BYTES];
  if (report->counts[severity]++ < BRS_MAX_LOAD_MESSAGES)
    vsnprintf(text, sizeof text, format, arguments);
  else
    snprintf(text, sizeof text, "the rest are left out, past the limit of %d", BRS_MAX_LOAD_MESSAGES);
  insert(report, (brs_diagnostic){severity, place.file, place.line, text});
}

bool brs_error(brs_report *report, brs_place place, const char *format, ...) {
  report->failed = true;
  va_list arguments;
  va_start(arguments, format);
  add(report, BRS_ERROR, place, format, arguments);
  va_end(arguments);
  return false;
}

void brs_warn(brs_report *report, brs_place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(report, BRS_WARNING, place, format, arguments);
  va_end(arguments);
}

void brs_report_send(const brs_report *report) {
  const brs_logger *logger = &report->arena->context->logger;
  for (const struct brs_message *message = report->messages; message && logger->log; message = message->next)
    logger->log(logger->user, &message->diagnostic);
}
