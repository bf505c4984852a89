#include "base/context.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUOTE(x) #x
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *brs_version(void) {
  return VERSION_TEXT(BRS_VERSION_MAJOR, BRS_VERSION_MINOR, BRS_VERSION_PATCH);
}

brs_context brs_make_context(brs_allocator allocator, brs_logger logger, const brs_context *parent) {
  return (brs_context){
      .allocator = allocator.allocate || !parent ? allocator : parent->allocator,
      .logger = logger.log || !parent ? logger : parent->logger,
  };
}

void *brs_alloc(const brs_context *context, size_t count, size_t size) {
  const brs_allocator *host = &context->allocator;
  void *memory = NULL;
  if (size == 0 || count <= SIZE_MAX / size) {
    size_t bytes = count * size > 0 ? count * size : 1;
    memory = host->allocate ? host->allocate(host->user, bytes) : calloc(1, bytes);
    if (memory && host->allocate)
      memset(memory, 0, bytes);
  }
  if (!memory)
    brs_refuse(context, "out of memory");
  return memory;
}

void brs_free(const brs_context *context, const void *memory) {
  const brs_allocator *host = &context->allocator;
  if (!host->allocate)
    free((void *)memory);
  else if (memory && host->release)
    host->release(host->user, (void *)memory);
}

char *brs_copy_text(const brs_context *context, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = brs_alloc(context, size, 1);
  return copy ? memcpy(copy, text, size) : NULL;
}

bool brs_reserve(const brs_context *context, void *items, int *capacity, int needed, size_t size) {
  if (needed <= *capacity)
    return true;
  int grown = *capacity < INT_MAX / 2 && 2 * *capacity > needed ? 2 * *capacity : needed;
  void *fresh = brs_alloc(context, (size_t)grown, size);
  if (!fresh)
    return false;
  void *old;
  memcpy(&old, items, sizeof old);
  if (old)
    memcpy(fresh, old, (size_t)*capacity * size);
  brs_free(context, old);
  memcpy(items, &fresh, sizeof fresh);
  *capacity = grown;
  return true;
}

void brs_vlog(const brs_context *context, brs_severity severity, const char *file, int line, const char *format,
              va_list arguments) {
  if (!context->logger.log)
    return;
  char text[2048];
  vsnprintf(text, sizeof text, format, arguments);
  context->logger.log(context->logger.user, &(brs_diagnostic){severity, file, line, text});
}

void brs_log(const brs_context *context, brs_severity severity, const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  brs_vlog(context, severity, file, line, format, arguments);
  va_end(arguments);
}

bool brs_refuse(const brs_context *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  brs_vlog(context, BRS_ERROR, "", 0, format, arguments);
  va_end(arguments);
  return false;
}
