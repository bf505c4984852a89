// Runs a fuzz target on the files that it is given, and on those in the folders. It needs no libFuzzer.
#include "fuzz.h"

#include <ftw.h>
#include <sys/stat.h>

static int replayed;

static int replay(const char *path, const struct stat *status, int kind) {
  if (kind == FTW_D)
    return 0;
  fprintf(stderr, "%s\n", path);
  FILE *file = fopen(path, "rb");
  require(file);
  size_t size = (size_t)status->st_size;
  uint8_t *data = malloc(size + (size == 0)); // no more, so that a sanitizer sees a read past the end
  require(data && fread(data, 1, size, file) == size);
  fclose(file);
  LLVMFuzzerTestOneInput(data, size);
  free(data);
  replayed++;
  return 0;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    require(ftw(argv[i], replay, 8) == 0);
  require(replayed > 0);
  printf("replayed %d inputs\n", replayed);
  return 0;
}
