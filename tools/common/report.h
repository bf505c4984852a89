// Diagnostics. Text from a file is escaped before it is shown, so that it cannot steer a terminal.
#pragma once

#include <glib.h>
#include <stdio.h>

#include <brisance/base.h>

typedef struct report_counts {
  int errors, warnings;
} report_counts;

// Prints "file:line: error: text" to standard error. `counts` may be null.
brs_logger terminal_logger(report_counts *counts);

// About a file as a whole, or about none if `file` is "". An error returns false.
void report_warning(brs_logger logger, const char *file, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool report_error(brs_logger logger, const char *file, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Each control character, and each byte that is not UTF-8, becomes \xNN. The result is cut to fit, and returned.
const char *escape_text(const char *text, char *escaped, size_t capacity);
void print_escaped(FILE *stream, const char *text);

// The same, but control characters stay: for JSON, which has its own way with them and must be UTF-8.
const char *escape_stray_bytes(const char *text, char *escaped, size_t capacity);
