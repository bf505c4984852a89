// Reads a recipe by its table of keys, which `brisance bake --keys` prints.
#include "bake/recipe.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <glib.h>

#include "bake/fire.h"

#define MAX_BYTES 16384
#define MAX_FINE_CELLS 512 // across; a ball then takes 2.5 GB

enum { KIND, SEED, SIZE, FRAMES, GRID, DETAIL, LOBES, SPURTS, FUEL, SOOT, TURBULENCE, KEY_COUNT };

// clang-format off
#define KEY(name, type, fallback, min, max, help) {name, BRS_KEY_##type, fallback, min, max, "", "", "", help}
static const brs_key keys[KEY_COUNT] = {
    [KIND] = {"kind", BRS_KEY_CHOICE, "ball", 0, 0, "ball plume loop", "", "", "A fireball, one gout along +x, or a jet along +x that burns for ever."},
    [SEED] = KEY("seed", INTEGER, "1", 0, 1e9, "Another seed gives another fire."),
    [SIZE] = KEY("size", INTEGER, "256", 64, 1024, "A frame's width in pixels, a multiple of 64. A plume or a loop is half as high."),
    [FRAMES] = KEY("frames", INTEGER, "28", 4, FIRE_STEPS, "More frames bear slower play."),
    [GRID] = KEY("grid", INTEGER, "48", 16, 128, "Cells of flow across the frame, a multiple of 16. They make the large shapes."),
    [DETAIL] = KEY("detail", INTEGER, "3", 1, 8, "Cells of gas across a cell of flow. Time and memory go by the cube of grid x detail."),
    [LOBES] = KEY("lobes", INTEGER, "7", 0, MAX_LOBES, "Slow, heavy masses, most of which soon go black."),
    [SPURTS] = KEY("spurts", INTEGER, "12", 0, MAX_SPURTS, "Fast, thin jets that tear out of the fire."),
    [FUEL] = KEY("fuel", NUMBER, "1", 0.25, 2, "More burns hotter and for longer."),
    [SOOT] = KEY("soot", NUMBER, "1", 0.1, 4, "How thick the smoke is."),
    [TURBULENCE] = KEY("turbulence", NUMBER, "1", 0, 2, "How hard eddies fold and tear it."),
};
// clang-format on

const brs_key *recipe_key_at(int index) {
  return index < KEY_COUNT ? &keys[index] : NULL;
}

typedef struct reading {
  brs_logger logger;
  const char *path;
  bool failed;
  brs_value values[KEY_COUNT];
  int lines[KEY_COUNT]; // 0 for a default
} reading;

static void G_GNUC_PRINTF(3, 4) refuse(reading *self, int line, const char *format, ...) {
  char text[2 * BRS_MAX_TEXT];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  self->logger.log(self->logger.user, &(brs_diagnostic){BRS_ERROR, self->path, line, text});
  self->failed = true;
}

static void take_key(reading *self, int line, const char *name, const char *text) {
  int key = 0;
  while (key < KEY_COUNT && g_ascii_strcasecmp(keys[key].name, name) != 0)
    key++;
  char why[BRS_MAX_TEXT];
  if (key == KEY_COUNT)
    refuse(self, line, "there is no key \"%s\" (see `brisance bake --keys`)", name);
  else if (self->lines[key])
    refuse(self, line, "%s is already set on line %d", name, self->lines[key]);
  else if (!brs_value_parse(&keys[key], text, &self->values[key], why))
    refuse(self, line, "%s: %s", name, why);
  else
    self->lines[key] = line;
}

static void take_lines(reading *self, const char *text) {
  bool is_in_section = false;
  for (brs_line line = {.size = sizeof line}; brs_line_next(text, &line);) {
    char *name = g_strndup(text + line.name.start, line.name.end - line.name.start);
    char *value = g_strndup(text + line.value.start, line.value.end - line.value.start);
    if (line.kind == BRS_LINE_HEADER && g_ascii_strcasecmp(name, "fire") == 0)
      is_in_section = true;
    else if (line.kind == BRS_LINE_ENTRY && is_in_section)
      take_key(self, line.number, name, value);
    else if (line.kind != BRS_LINE_EMPTY && (is_in_section || !self->failed))
      refuse(self, line.number, is_in_section ? "expected key = value" : "expected [fire], a recipe's one section");
    g_free(name);
    g_free(value);
  }
  if (!is_in_section && !self->failed)
    refuse(self, 0, "it has no [fire] section");
}

static void take_file(reading *self) {
  char text[MAX_BYTES + 2] = "";
  FILE *file = fopen(self->path, "rb");
  size_t size = file ? fread(text, 1, MAX_BYTES + 1, file) : 0;
  if (!file || ferror(file))
    refuse(self, 0, "cannot read it: %s", strerror(errno));
  else if (size > MAX_BYTES)
    refuse(self, 0, "it is past the limit of %d bytes for a recipe", MAX_BYTES);
  else if (strlen(text) < size)
    refuse(self, 0, "it is not text, or is UTF-16: save it as UTF-8");
  else
    take_lines(self, g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text);
  if (file)
    fclose(file);
}

bool recipe_read(recipe *out, const char *path, brs_logger logger) {
  reading self = {.logger = logger, .path = path};
  for (int key = 0; key < KEY_COUNT; key++)
    brs_value_parse(&keys[key], keys[key].default_text, &self.values[key], (char[BRS_MAX_TEXT]){0});
  take_file(&self);

  const brs_value *v = self.values;
  *out = (recipe){.kind = (fire_kind)v[KIND].choice,
                  .seed = (int)v[SEED].number,
                  .size = (int)v[SIZE].number,
                  .frames = (int)v[FRAMES].number,
                  .grid = (int)v[GRID].number,
                  .detail = (int)v[DETAIL].number,
                  .lobes = (int)v[LOBES].number,
                  .spurts = (int)v[SPURTS].number,
                  .fuel = (float)v[FUEL].number,
                  .soot = (float)v[SOOT].number,
                  .turbulence = (float)v[TURBULENCE].number};
  if (out->size % 64)
    refuse(&self, self.lines[SIZE], "size must be a multiple of 64");
  if (out->grid % 16)
    refuse(&self, self.lines[GRID], "grid must be a multiple of 16");
  if (out->grid * out->detail > MAX_FINE_CELLS)
    refuse(&self, MAX(self.lines[GRID], self.lines[DETAIL]), "grid x detail is %d, past the limit of %d",
           out->grid * out->detail, MAX_FINE_CELLS);
  return !self.failed;
}
