#include "mod.h"

#include "cost.h"
#include "fuzz.h"
#include "play.h"

#include <string.h>

#define MAIN "main.ini"
#define DIVIDER "=== "
#define MAX_FILES 16
#define SHIP_WIDTH 12
#define SHIP_HEIGHT 16
#define TGA_HEADER 18

typedef struct mod_file {
  brs_bytes name, contents;
} mod_file;

// The reader's functions are given it, but the reload in the middle of a play is not.
static struct {
  mod_file files[MAX_FILES];
  int file_count;
  bool edited;
  uint8_t ship[TGA_HEADER + 4 * SHIP_WIDTH * SHIP_HEIGHT];
  int errors, open_files;
} mod;

static void split(const char *text, const char *end) {
  mod.files[mod.file_count++] = (mod_file){{MAIN, strlen(MAIN)}, {text, 0}};
  for (const char *line = text, *next; line < end; line = next) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    next = newline ? newline + 1 : end;
    size_t length = (size_t)(next - line), mark = strlen(DIVIDER);
    if (newline && length > mark && memcmp(line, DIVIDER, mark) == 0 && mod.file_count < MAX_FILES)
      mod.files[mod.file_count++] = (mod_file){{line + mark, length - mark - 1}, {next, 0}};
    else
      mod.files[mod.file_count - 1].contents.size += length;
  }
}

// A wedge with a hole.
static void draw_ship(void) {
  memcpy(mod.ship, (uint8_t[TGA_HEADER]){[2] = 2, [12] = SHIP_WIDTH, [14] = SHIP_HEIGHT, [16] = 32, 0x28}, TGA_HEADER);
  for (int y = 0; y < SHIP_HEIGHT; y++)
    for (int x = 0; x < SHIP_WIDTH; x++)
      if (abs(2 * x + 1 - SHIP_WIDTH) <= y + 1 && (x != 5 || y != 10))
        memset(mod.ship + TGA_HEADER + 4 * (y * SHIP_WIDTH + x), 255, 4);
}

static bool has_extension(const char *path, const char *extension) {
  return strrchr(path, '.') && strcmp(strrchr(path, '.'), extension) == 0;
}

// Each load and reload would otherwise hash megabytes of books.
static brs_bytes lighter_stock_file(const char *path) {
  // Version 1, with two frames of 32 x 32 in one column, at times 0 and 1.
  static const uint8_t book[76] = {'B', 'R',      'S',      'B',       'O',       'O',         'K', '\n',
                                   1,   [12] = 2, [16] = 1, [20] = 32, [24] = 32, [54] = 0x80, 0x3f};
  brs_bytes stock = strncmp(path, "effects/", strlen("effects/")) == 0 ? brs_stock_file(path) : (brs_bytes){0};
  if (!stock.data || has_extension(path, ".ini"))
    return stock;
  return has_extension(path, ".book") ? (brs_bytes){book, sizeof book} : (brs_bytes){mod.ship, sizeof mod.ship};
}

static bool open_file(void *user, const char *path, brs_bytes *contents) {
  (void)user;
  require(*path != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
  *contents = has_extension(path, ".tga") ? (brs_bytes){mod.ship, sizeof mod.ship} : lighter_stock_file(path);
  bool found = contents->data != NULL;
  for (const mod_file *file = mod.files; file < mod.files + mod.file_count && (!found || mod.edited); file++)
    if (file->name.size == strlen(path) && memcmp(file->name.data, path, file->name.size) == 0) {
      *contents = file->contents;
      found = true;
    }
  mod.open_files += found;
  return found;
}

static void close_file(void *user, brs_bytes contents) {
  (void)user;
  (void)contents;
  mod.open_files--;
}

static void check_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  (void)user;
  require(diagnostic->line >= 0 && strlen(diagnostic->file) + strlen(diagnostic->text) > 0);
  mod.errors += diagnostic->severity == BRS_ERROR;
}

static void save_edits(brs_assets *assets) {
  brs_reload_result idle = brs_assets_reload(assets);
  require(idle.reloaded == 0 && idle.failed == 0);
  mod.edited = true;
  brs_reload_result edit = brs_assets_reload(assets);
  require(edit.failed == 0 || mod.errors > 0);
}

static void note_sprite(void *has_own, const brs_hull_entry *entry) {
  require(entry->line > 0 && strlen(entry->file) + strlen(entry->value) > 0);
  if (strcmp(entry->name, "sprite") == 0)
    *(bool *)has_own = has_extension(entry->value, ".tga");
}

// The stock art is slow to decode and fracture, so a hull that names no sprite of its own is handed a small one.
static brs_hull *load_hull(brs_assets *assets) {
  brs_hull_def def = brs_default_hull_def();
  def.path = MAIN;
  def.nose = (brs_nose)(mod.files[0].contents.size % 4);
  bool has_own = false;
  brs_hull_visit_entries(assets, &def, "config", note_sprite, &has_own);
  if (!has_own)
    def.sprite = (brs_pixels){.rgba = mod.ship + TGA_HEADER, .width = SHIP_WIDTH, .height = SHIP_HEIGHT};
  return brs_hull_create(assets, &def);
}

bool fuzz_mod(brs_asset_kind kind, const uint8_t *data, size_t size) {
  memset(&mod, 0, sizeof mod);
  split((const char *)data, (const char *)data + size);
  draw_ship();
  brs_assets_def def = brs_default_assets_def();
  def.root = "";
  def.logger = (brs_logger){check_diagnostic, NULL};
  def.reader = (brs_file_reader){.open = open_file, .close = close_file};
  brs_assets *assets = brs_assets_create(&def);
  clock_t start = clock();
  brs_asset_kind_of(assets, MAIN);
  brs_hull *hull = kind == BRS_ASSET_HULL ? load_hull(assets) : NULL;
  brs_effect *effect = kind == BRS_ASSET_EFFECT ? brs_effect_load(assets, MAIN) : NULL;
  fuzz_note_cost(FUZZ_LOADING, start);
  require((hull || effect) == (mod.errors == 0));
  if (hull)
    fuzz_play_hull(assets, hull, save_edits);
  if (effect)
    fuzz_play_effect(assets, effect, save_edits);
  brs_assets_destroy(assets);
  require(mod.open_files == 0);
  return hull || effect;
}
