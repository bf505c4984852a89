// The host's allocator and logger, which everything in the library goes through.
#pragma once

#include <brisance/base.h>

#include <stdarg.h>

#define BRS_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#if defined(__GNUC__) && !defined(_WIN32)
#define BRS_PRINTF(format_index, first_index)                                                                          \
  __attribute__((format(printf, format_index, first_index), nonnull(format_index)))
#else
#define BRS_PRINTF(format_index, first_index)
#endif

typedef struct brs_context {
  brs_allocator allocator;
  brs_logger logger;
} brs_context;

// Takes from `parent`, which may be null, whichever of the two the host left out.
brs_context brs_make_context(brs_allocator allocator, brs_logger logger, const brs_context *parent);

// Zeroed memory for `count` items, or null after logging an error. A count of 0 still succeeds.
void *brs_alloc(const brs_context *context, size_t count, size_t size);
void brs_free(const brs_context *context, const void *memory);
char *brs_copy_text(const brs_context *context, const char *text);

// Makes room for `needed` items in the array that `items` points to. New items are zero. A failure changes nothing.
bool brs_reserve(const brs_context *context, void *items, int *capacity, int needed, size_t size);

void brs_log(const brs_context *context, brs_severity severity, const char *file, int line, const char *format, ...)
    BRS_PRINTF(5, 6);
void brs_vlog(const brs_context *context, brs_severity severity, const char *file, int line, const char *format,
              va_list arguments) BRS_PRINTF(5, 0);

// Logs an error that no file is to blame for. Returns false, for the caller to return.
bool brs_refuse(const brs_context *context, const char *format, ...) BRS_PRINTF(2, 3);
