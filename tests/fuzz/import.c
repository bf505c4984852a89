// Imports a Particle Designer file, and plays the effect.
//
// Changing base64 seldom makes a picture, so the bytes after a line "=== texture" are encoded in place of an @.
#include "import/import.h"

#include "../import/base64.h"
#include "fuzz.h"
#include "play.h"

#include <string.h>

#define DIVIDER "\n=== texture\n"
#define NO_FOLDER "/dev/null/" // so that no input finds a file

static brs_bytes embed_texture(const uint8_t *data, size_t size) {
  const uint8_t *divider = memmem(data, size, DIVIDER, strlen(DIVIDER)), *end = divider ? divider : data + size;
  const uint8_t *mark = divider ? memchr(data, '@', (size_t)(divider - data)) : NULL;
  char *xml;
  size_t xml_size;
  FILE *stream = open_memstream(&xml, &xml_size);
  require(stream);
  for (const uint8_t *at = data; at < end; at++)
    if (at == mark)
      write_base64(stream, divider + strlen(DIVIDER), size - (size_t)(divider - data) - strlen(DIVIDER));
    else
      fputc(*at, stream);
  require(fclose(stream) == 0);
  return (brs_bytes){xml, xml_size};
}

typedef struct verdict {
  const imported *result;
  bool refused;
} verdict;

// Once the effect is written, only its texture or a limit may still refuse it.
static void check_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  verdict *so_far = user;
  require(strcmp(diagnostic->file, NO_FOLDER "in.pex") == 0 && *diagnostic->text);
  if (diagnostic->severity == BRS_ERROR) {
    require(!so_far->result->text || strstr(diagnostic->text, "texture") || strstr(diagnostic->text, "limit"));
    so_far->refused = true;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  imported result;
  verdict outcome = {.result = &result};
  import_def def = {.path = NO_FOLDER "in.pex", .logger = {check_diagnostic, &outcome}};
  brs_bytes xml = embed_texture(data, size);
  require(import_convert(&result, &def, xml, NO_FOLDER "out.ini") == !outcome.refused);
  if (!outcome.refused)
    fuzz_play_effect(result.assets, result.effect, NULL);
  imported_free(&result);
  free((void *)xml.data);
  return 0;
}
