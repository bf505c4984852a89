#include "common/report.h"

#include <stdarg.h>
#include <string.h>

#define MAX_MESSAGE 2048
#define ESCAPE_LENGTH 4 // of \xNN
#define MAX_PRINTED 16384

static bool is_control(gunichar character) {
  return g_unichar_iscntrl(character) || character == 0x2028 || character == 0x2029; // which end a line too
}

static const char *escape(const char *text, char *escaped, size_t capacity, bool keep_controls) {
  size_t used = 0;
  while (*text) {
    gunichar character = g_utf8_get_char_validated(text, -1);
    size_t length = (size_t)g_utf8_skip[(guchar)*text];
    bool plain = g_unichar_validate(character) && (keep_controls || !is_control(character));
    if (used + (plain ? length : ESCAPE_LENGTH) >= capacity)
      break;
    if (plain)
      memcpy(escaped + used, text, length);
    else
      snprintf(escaped + used, ESCAPE_LENGTH + 1, "\\x%02x", (unsigned char)*text);
    used += plain ? length : ESCAPE_LENGTH;
    text += plain ? length : 1;
  }
  escaped[used] = '\0';
  return escaped;
}

const char *escape_text(const char *text, char *escaped, size_t capacity) {
  return escape(text, escaped, capacity, false);
}

const char *escape_stray_bytes(const char *text, char *escaped, size_t capacity) {
  return escape(text, escaped, capacity, true);
}

void print_escaped(FILE *stream, const char *text) {
  char escaped[MAX_PRINTED];
  fputs(escape_text(text, escaped, sizeof escaped), stream);
}

static void print_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  report_counts *counts = user;
  bool is_error = diagnostic->severity == BRS_ERROR;
  if (counts)
    *(is_error ? &counts->errors : &counts->warnings) += 1;
  print_escaped(stderr, *diagnostic->file ? diagnostic->file : "brisance");
  if (diagnostic->line > 0)
    fprintf(stderr, ":%d", diagnostic->line);
  fputs(is_error ? ": error: " : ": warning: ", stderr);
  print_escaped(stderr, diagnostic->text);
  fputc('\n', stderr);
}

brs_logger terminal_logger(report_counts *counts) {
  return (brs_logger){print_diagnostic, counts};
}

G_GNUC_PRINTF(4, 0)
static void report(brs_logger logger, brs_severity severity, const char *file, const char *format, va_list arguments) {
  char text[MAX_MESSAGE];
  vsnprintf(text, sizeof text, format, arguments);
  if (logger.log)
    logger.log(logger.user, &(brs_diagnostic){severity, file, 0, text});
}

void report_warning(brs_logger logger, const char *file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(logger, BRS_WARNING, file, format, arguments);
  va_end(arguments);
}

bool report_error(brs_logger logger, const char *file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(logger, BRS_ERROR, file, format, arguments);
  va_end(arguments);
  return false;
}
