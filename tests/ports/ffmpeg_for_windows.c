// Debian has no ffmpeg for Windows. This copies its input to the file that ffmpeg would write, or fails if told to.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  const char *complaint = getenv("FFMPEG_COMPLAINT");
  FILE *out = complaint ? NULL : fopen(argv[argc - 1] + strlen("file:"), "wb");
  if (!out) {
    fprintf(stderr, "%s\n", complaint ? complaint : "cannot write");
    return 1;
  }
  _setmode(_fileno(stdin), _O_BINARY);
  for (int byte; (byte = getchar()) != EOF;)
    fputc(byte, out);
  return fclose(out) != 0;
}
