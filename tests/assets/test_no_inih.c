// The stand-in for inih reads each line as inih does. The fuzz targets' replayer gives this every file of some folders.
#include "fuzz.h"

#include <brisance/authoring.h>

#include <string.h>

bool line_next_without_inih(const char *text, brs_line *line); // ini_line.c, compiled again with the stand-in

static bool same_span(brs_text_span a, brs_text_span b) {
  return a.start == b.start && a.end == b.end;
}

static void compare_lines(const char *text) {
  brs_line a = {.size = sizeof a}, b = a;
  while (brs_line_next(text, &a)) {
    require(line_next_without_inih(text, &b));
    require(a.kind == b.kind && same_span(a.whole, b.whole) && same_span(a.content, b.content));
    require(same_span(a.name, b.name) && same_span(a.value, b.value) && same_span(a.written, b.written));
  }
  require(!line_next_without_inih(text, &b));
}

// Pictures and saves take part too, since their long lines of odd bytes are the harder test.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = calloc(size + 1, 1);
  require(text);
  for (size_t i = 0; i < size; i++)
    text[i] = (char)(data[i] ? data[i] : ' ');
  compare_lines(text);
  free(text);
  return 0;
}
