// Finds a design's texture: a file beside it, or a PNG or TIFF that is embedded as base64, and usually gzipped.
#include "import/design.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "common/path.h"
#include "common/picture.h"
#include "common/report.h"

#define CHUNK_BYTES 16384
#define GZIP_MAGIC "\x1f\x8b"
#define ZLIB_MAGIC "\x78"
#define GZIP_OR_ZLIB 32 // added to zlib's window bits

char *read_small_file(const char *path, size_t *size, brs_logger logger) {
  g_autoptr(GString) bytes = g_string_new("");
  char chunk[CHUNK_BYTES];
  FILE *file = fopen(path, "rb");
  while (file && bytes->len <= DESIGN_MAX_BYTES && !feof(file) && !ferror(file))
    g_string_append_len(bytes, chunk, (gssize)fread(chunk, 1, sizeof chunk, file));
  int cause = errno;
  bool ok = file && !ferror(file);
  if (file)
    fclose(file);
  *size = bytes->len;
  if (ok && *size <= DESIGN_MAX_BYTES)
    return g_string_free(g_steal_pointer(&bytes), false);
  if (ok)
    report_error(logger, path, "it is larger than the limit of %d MiB", DESIGN_MAX_MIB);
  else
    report_error(logger, path, "cannot read it: %s", strerror(cause));
  return NULL;
}

static bool is_file(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// In any letter case, which did not matter on its author's machine.
static char *find_file(char *path) {
  int length = path_folder_length(path);
  char *folder = format_text("%.*s.", length, path);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && !is_file(path) && (name = g_dir_read_name(listing));)
    if (g_ascii_strcasecmp(name, path + length) == 0)
      memcpy(path + length, name, strlen(name) + 1);
  free(folder);
  if (is_file(path))
    return path;
  free(path);
  return NULL;
}

// The name's folders count only if they lead down from the design's own.
static char *find_beside(const design *self) {
  char *name = format_text("%s", self->texture_name), *path = NULL;
  g_strdelimit(name, "\\", '/');
  int length = path_folder_length(self->path);
  if (*name != '/' && !strstr(name, "../"))
    path = find_file(format_text("%.*s%s", length, self->path, name));
  if (!path)
    path = find_file(format_text("%.*s%s", length, self->path, path_name(name)));
  free(name);
  return path;
}

// Each of these writes the next form of the texture, and returns null, or else the cause of its failure.
typedef const char *unpacker(brs_bytes from, GString *to, char *cause, size_t capacity);

static const char *decode_base64(brs_bytes from, GString *to, char *cause, size_t capacity) {
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  unsigned bits = 0, count = 0;
  for (const char *at = from.data; *at && *at != '='; at++) {
    const char *digit = strchr(alphabet, *at);
    if (isspace((unsigned char)*at))
      continue;
    if (!digit) {
      snprintf(cause, capacity, "its base64 has a stray \"%c\"", *at);
      return cause;
    }
    bits = (bits << 6 | (unsigned)(digit - alphabet)) & 0xffff;
    if ((count += 6) >= 8)
      g_string_append_c(to, (char)(bits >> (count -= 8)));
  }
  return NULL;
}

static const char *inflate_all(brs_bytes from, GString *to, char *cause, size_t capacity) {
  z_stream stream = {.next_in = from.data, .avail_in = (uInt)from.size};
  int status = inflateInit2(&stream, MAX_WBITS + GZIP_OR_ZLIB);
  while (status == Z_OK && stream.total_out <= DESIGN_MAX_BYTES) {
    Bytef chunk[CHUNK_BYTES];
    stream.next_out = chunk;
    stream.avail_out = sizeof chunk;
    status = inflate(&stream, Z_NO_FLUSH);
    g_string_append_len(to, (char *)chunk, (gssize)(sizeof chunk - stream.avail_out));
  }
  if (stream.total_out > DESIGN_MAX_BYTES)
    snprintf(cause, capacity, "it unpacks to more than the limit of %d MiB", DESIGN_MAX_MIB);
  else if (status != Z_STREAM_END)
    snprintf(cause, capacity, "it is damaged and does not unpack (%s)", stream.msg ? stream.msg : "cut short");
  else
    cause = NULL;
  inflateEnd(&stream);
  return cause;
}

static const char *convert_tiff(brs_bytes from, GString *to, char *cause, size_t capacity) {
  return tiff_to_png(from, to, cause, capacity) ? NULL : cause;
}

static brs_bytes bytes_of(const texture_file *texture) {
  return (brs_bytes){texture->bytes, texture->size};
}

static bool starts_with(const texture_file *texture, const char *magic) {
  return texture->size >= strlen(magic) && memcmp(texture->bytes, magic, strlen(magic)) == 0;
}

static bool unpack(const design *self, unpacker *step, texture_file *texture) {
  char buffer[256];
  GString *next = g_string_new("");
  const char *cause = step(bytes_of(texture), next, buffer, sizeof buffer);
  free(texture->bytes);
  texture->size = next->len;
  texture->bytes = g_string_free(next, false);
  return !cause ||
         report_error(self->logger, self->path, "cannot read %s: %s; --texture names another", texture->origin, cause);
}

// cocos2d multiplies a PNG's or a TIFF's colour by its alpha as it loads, and a source factor of 770 does so again, so
// soft edges are darker there. A picture that cannot be decoded is reported when the effect loads.
static bool darken_as_cocos2d_does(const design *self, texture_file *texture) {
  picture image;
  if (!picture_decode(&image, bytes_of(texture), "", (brs_logger){0}))
    return true;
  bool changed = false;
  for (uint8_t *pixel = image.rgba; pixel < picture_at(&image, 0, image.height); pixel += 4)
    for (int c = 0; c < 3; c++) {
      uint8_t darker = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
      changed |= pixel[3] > 0 && darker != pixel[c];
      pixel[c] = darker;
    }
  if (changed) {
    brs_bytes png = picture_encode_png(&image);
    free(texture->bytes);
    texture->bytes = (char *)png.data;
    texture->size = png.size;
  }
  picture_free(&image);
  return texture->bytes || report_error(self->logger, self->path, "out of memory");
}

// TIFF is the one format here that the library does not read.
static bool finish(const design *self, texture_file *texture) {
  if (is_tiff(bytes_of(texture)) && !unpack(self, convert_tiff, texture))
    return false;
  static const char *const kinds[][2] = {{"\x89PNG", ".png"}, {"\xff\xd8", ".jpg"}, {"DDS ", ".dds"}, {"BM", ".bmp"}};
  texture->extension = ".tga"; // which has no mark
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (starts_with(texture, kinds[i][0]))
      texture->extension = kinds[i][1];
  bool is_darker = self->is_plist && self->blend_source == SRC_ALPHA && starts_with(texture, "\x89PNG");
  return !is_darker || darken_as_cocos2d_does(self, texture);
}

static bool take_file(const design *self, const char *path, texture_file *out) {
  out->origin = format_text("the texture %s", path);
  out->bytes = read_small_file(path, &out->size, self->logger);
  return out->bytes && finish(self, out);
}

static bool take_embedded(const design *self, texture_file *out) {
  out->origin = format_text("the embedded texture");
  out->bytes = format_text("%s", self->texture_data);
  if (!unpack(self, decode_base64, out))
    return false;
  bool is_packed = starts_with(out, GZIP_MAGIC) || starts_with(out, ZLIB_MAGIC);
  return (!is_packed || unpack(self, inflate_all, out)) && finish(self, out);
}

bool design_find_texture(const design *self, const char *override, texture_file *out) {
  *out = (texture_file){0};
  if (override)
    return take_file(self, override, out);
  char *beside = self->texture_name ? find_beside(self) : NULL;
  if (beside) {
    bool taken = take_file(self, beside, out);
    free(beside);
    return taken;
  }
  if (self->texture_data)
    return take_embedded(self, out);
  if (self->texture_name)
    return report_error(self->logger, self->path, "its texture, %s, is not beside it; --texture names another",
                        self->texture_name);
  report_warning(self->logger, self->path, "it has no texture, so the effect uses the built-in glow");
  return true;
}
