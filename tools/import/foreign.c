// Files that are not XML: a binary property list becomes it, and another tool's effect is told by its marks.
#include "import/design.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_PLIST
#include <plist/plist.h>
#endif

#include "common/report.h"

#define CONVERT_PLIST "`plutil -convert xml1` makes it XML"
#define MAX_BINARY_MIB 1
#define MAX_BINARY_KEYS 127

// In a binary property list: the trailer's fields, from its end, and the high halves of the objects' first bytes.
enum { OFFSET_SIZE = 26, OBJECT_COUNT = 24, OFFSET_TABLE = 8, TRAILER_SIZE = 32 };
enum { FIRST_CONTAINER = 0xa, DICTIONARY = 0xd, LONG_DICTIONARY = 0xdf, ONE_BYTE_COUNT = 0x10 };

static bool holds(brs_bytes file, const char *mark) {
  for (size_t at = 0, length = strlen(mark); at + length <= file.size; at++)
    if (memcmp((const char *)file.data + at, mark, length) == 0)
      return true;
  return false;
}

const char *name_foreign_file(brs_bytes file) {
  static const struct {
    const char *mark, *name;
  } known[] = {
      {"- Duration -", "a libGDX effect"},       {"[gd_scene", "a Godot scene"},
      {"[gd_resource", "a Godot resource"},      {"RSRC", "a Godot resource"},
      {"\"frequency\"", "a PixiJS emitter"},     {"%TAG !u!", "a Unity asset"},
      {"[emitter", "a Brisance effect already"}, {"\x89PNG", "a picture"},
  };
  const uint8_t *at = file.data, *end = at + file.size;
  while (at < end && (isspace(*at) || *at == 0 || *at == 0xef || *at == 0xbb || *at == 0xbf || *at >= 0xfe))
    at++; // white space and byte-order marks, in UTF-8 or UTF-16
  if (at == end)
    return "empty";
  if (*at == '<')
    return NULL;
  for (size_t i = 0; i < sizeof known / sizeof *known; i++)
    if (holds(file, known[i].mark))
      return known[i].name;
  return *at == '{' ? "JSON" : "neither XML nor a property list";
}

bool is_binary_plist(brs_bytes file) {
  return file.size >= 6 && memcmp(file.data, "bplist", 6) == 0;
}

#ifdef HAVE_PLIST
static uint64_t big_endian(const uint8_t *bytes, size_t count) {
  uint64_t value = 0;
  for (size_t i = 0; i < count; i++)
    value = value << 8 | bytes[i];
  return value;
}

// Objects may be shared, and libplist copies each at every mention, so nested lists could fill all memory.
static bool is_one_short_dictionary(brs_bytes file) {
  const uint8_t *bytes = file.data, *end = bytes + file.size;
  uint64_t width = end[-OFFSET_SIZE], count = big_endian(end - OBJECT_COUNT, 8),
           table = big_endian(end - OFFSET_TABLE, 8);
  if (width == 0 || table > file.size || count > (file.size - table) / width)
    return false;
  int containers = 0;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t offset = big_endian(bytes + table + i * width, width);
    if (offset > file.size - TRAILER_SIZE)
      return false;
    const uint8_t *object = bytes + offset;
    bool is_long = *object == LONG_DICTIONARY && (object[1] != ONE_BYTE_COUNT || object[2] > MAX_BINARY_KEYS);
    if (*object >> 4 >= FIRST_CONTAINER && (*object >> 4 != DICTIONARY || is_long || ++containers > 1))
      return false;
  }
  return true;
}

char *binary_plist_to_xml(brs_bytes file, const char *path, brs_logger logger) {
  if (file.size > MAX_BINARY_MIB << 20) {
    report_error(logger, path, "it is larger than the limit of %d MiB for a binary property list; " CONVERT_PLIST,
                 MAX_BINARY_MIB);
    return NULL;
  }
  plist_t root = NULL;
  char *xml = NULL;
  uint32_t size;
  if (file.size > TRAILER_SIZE && is_one_short_dictionary(file))
    plist_from_bin(file.data, (uint32_t)file.size, &root);
  if (root) {
    plist_to_xml(root, &xml, &size);
    plist_free(root);
  }
  if (!xml)
    report_error(logger, path,
                 "it is a binary property list that is damaged, or is not one flat list of at most %d keys",
                 MAX_BINARY_KEYS);
  return xml;
}
#else
char *binary_plist_to_xml(brs_bytes file, const char *path, brs_logger logger) {
  (void)file;
  report_error(logger, path,
               "it is a binary property list, and this program was built without libplist; " CONVERT_PLIST);
  return NULL;
}
#endif
