// Diagnostics. Text from a file is escaped before it is shown, so that it cannot steer a terminal.
#pragma once

#include <stdio.h>

#include <brisance/base.h>

typedef struct report_counts {
  int errors, warnings;
} report_counts;

// Prints "file:line: error: text" to standard error. `counts` may be null.
brs_logger terminal_logger(report_counts *counts);

// Logs an error about a file as a whole, or about none if `file` is "". Returns false.
bool report_error(brs_logger logger, const char *file, const char *format, ...) __attribute__((format(printf, 3, 4)));

// Each control character, and each byte that is not UTF-8, becomes \xNN. The result is cut to fit, and returned.
const char *escape_text(const char *text, char *escaped, size_t capacity);
void print_escaped(FILE *stream, const char *text);
