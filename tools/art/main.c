// brisance-art DIR [NAME] draws the stock art into DIR/hulls and DIR/effects/art: all of it, or one named picture.
#define _POSIX_C_SOURCE 200809L

#include "damage.h"
#include "shade.h"
#include "ships.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { PATH_SIZE = 4096, MAX_PIECES = 5, SHEET_COLUMNS = 4, FIGHTER_PX = 96 };

typedef enum Folder { FOLDER_HULLS, FOLDER_EFFECTS } Folder;

typedef struct Sprite {
  const char *name;
  Folder folder;
  void (*draw)(Canvas *canvas);
  int width, height;
  Anatomy anatomy;
  int piece_count;          // Without pieces it has no damage or hulk picture.
  Piece pieces[MAX_PIECES]; // Its hull file lists these in [hulks], trimmed to the art.
} Sprite;

typedef struct Sheet {
  const char *name;
  Folder folder;
  void (*draw)(Canvas *canvas, int cell);
  int cell_px;
} Sheet;

static const char *const FOLDER_PATHS[] = {[FOLDER_HULLS] = "hulls", [FOLDER_EFFECTS] = "effects/art"};

// clang-format off
static const Sprite SPRITES[] = {
  {"cruiser", FOLDER_HULLS, draw_navy_cruiser, 384, 512, ANATOMY_DECKS, 5,
   {{0, 0, 512, 196}, {0, 196, 512, 318}, {0, 318, 168, 512}, {168, 318, 344, 512}, {344, 318, 512, 512}}},
  {"frigate", FOLDER_HULLS, draw_navy_frigate, 160, 288, ANATOMY_DECKS, 3,
   {{0, 0, 512, 226}, {0, 226, 318, 512}, {318, 226, 512, 512}}},
  {"dreadnought", FOLDER_HULLS, draw_navy_dreadnought, 448, 832, ANATOMY_DECKS, 5,
   {{0, 0, 512, 160}, {0, 160, 512, 312}, {0, 312, 148, 512}, {148, 312, 366, 512}, {366, 312, 512, 512}}},
  {"lumen_frigate", FOLDER_HULLS, draw_lumen_frigate, 160, 256, ANATOMY_DECKS, 3,
   {{0, 0, 512, 220}, {0, 220, 256, 512}, {256, 220, 512, 512}}},
  {"lumen_cruiser", FOLDER_HULLS, draw_lumen_cruiser, 320, 448, ANATOMY_DECKS, 4,
   {{0, 0, 156, 512}, {156, 0, 356, 236}, {156, 236, 356, 512}, {356, 0, 512, 512}}},
  {"lumen_station", FOLDER_HULLS, draw_lumen_station, 512, 512, ANATOMY_DECKS, 5,
   {{0, 0, 356, 156}, {356, 0, 512, 356}, {156, 356, 512, 512}, {0, 156, 156, 512}, {156, 156, 356, 356}}},
  {"brood_cruiser", FOLDER_HULLS, draw_brood_cruiser, 320, 448, ANATOMY_BONES, 4,
   {{0, 0, 512, 170}, {0, 170, 256, 350}, {256, 170, 512, 350}, {0, 350, 512, 512}}},
  {.name = "fighter", FOLDER_HULLS, draw_navy_fighter, FIGHTER_PX, FIGHTER_PX},
  {.name = "lumen_fighter", FOLDER_HULLS, draw_lumen_fighter, FIGHTER_PX, FIGHTER_PX},
  {.name = "brood_fighter", FOLDER_HULLS, draw_brood_fighter, FIGHTER_PX, FIGHTER_PX},
  {.name = "bare_cruiser", FOLDER_HULLS, draw_bare_navy_cruiser, 384, 512},
  {.name = "bare_frigate", FOLDER_HULLS, draw_bare_navy_frigate, 160, 288},
  {.name = "turret", FOLDER_HULLS, draw_navy_turret, TURRET_PX, TURRET_PX},
  {.name = "lumen_turret", FOLDER_HULLS, draw_lumen_turret, TURRET_PX, TURRET_PX},
  {.name = "brood_turret", FOLDER_HULLS, draw_brood_turret, TURRET_PX, TURRET_PX},
  {.name = "pod", FOLDER_EFFECTS, draw_escape_pod, 32, 48},
};
// clang-format on

// The fighters' hull files name these cells in hulkUVstart and hulkUVend.
static void draw_fighter_wreck(Canvas *canvas, int cell) {
  enum { FIRST_LUMEN = 8, FIRST_BROOD = 12 };
  if (cell < FIRST_LUMEN)
    draw_navy_fighter(canvas);
  else if (cell < FIRST_BROOD)
    draw_lumen_fighter(canvas);
  else
    draw_brood_fighter(canvas);
  wreck_fighter(canvas, cell < FIRST_BROOD ? ANATOMY_DECKS : ANATOMY_BONES, cell);
}

static const Sheet SHEETS[] = {
    {"fighter_wrecks", FOLDER_HULLS, draw_fighter_wreck, FIGHTER_PX},
    {"debris", FOLDER_EFFECTS, draw_metal_debris, DEBRIS_CELL_PX},
    {"debris_organic", FOLDER_EFFECTS, draw_organic_debris, DEBRIS_CELL_PX},
};

static _Noreturn void fail(const char *path) {
  fprintf(stderr, "brisance-art: %s: %s\n", path, strerror(errno));
  exit(EXIT_FAILURE);
}

static void make_parent_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
      fail(path);
    *slash = '/';
  }
}

// Writes the image and destroys it.
static void save(Image image, const char *root, Folder folder, const char *name, const char *suffix) {
  char path[PATH_SIZE];
  if (snprintf(path, sizeof path, "%s/%s/%s%s.png", root, FOLDER_PATHS[folder], name, suffix) >= PATH_SIZE) {
    errno = ENAMETOOLONG;
    fail(root);
  }
  make_parent_folders(path);
  if (!image_write(&image, path))
    fail(path);
  image_destroy(&image);
}

static void make_sprite(const Sprite *sprite, const char *root) {
  Canvas canvas = canvas_create(sprite->width, sprite->height);
  sprite->draw(&canvas);
  save(shade(&canvas), root, sprite->folder, sprite->name, "");
  if (sprite->piece_count > 0) {
    uint32_t seed = sprite->width + sprite->height;
    Canvas damaged = canvas_copy(&canvas);
    shoot_up(&damaged, sprite->anatomy, seed);
    save(shade(&damaged), root, sprite->folder, sprite->name, "_damage");
    canvas_destroy(&damaged);

    burn_out(&canvas, sprite->anatomy, seed, sprite->pieces, sprite->piece_count);
    save(shade(&canvas), root, sprite->folder, sprite->name, "_hulk");
  }
  canvas_destroy(&canvas);
}

static void make_sheet(const Sheet *sheet, const char *root) {
  Image image = image_create(SHEET_COLUMNS * sheet->cell_px, SHEET_COLUMNS * sheet->cell_px);
  for (int i = 0; i < SHEET_COLUMNS * SHEET_COLUMNS; i++) {
    Canvas canvas = canvas_create(sheet->cell_px, sheet->cell_px);
    sheet->draw(&canvas, i);
    Image cell = shade(&canvas);
    image_set_cell(&image, i, &cell);
    image_destroy(&cell);
    canvas_destroy(&canvas);
  }
  save(image, root, sheet->folder, sheet->name, "");
}

int main(int argc, char **argv) {
  if (argc < 2 || argc > 3 || argv[1][0] == '\0' || argv[1][0] == '-') {
    fputs("usage: brisance-art DIR [NAME]\n", stderr);
    return 2;
  }
  const char *root = argv[1], *only = argv[2];
  bool found = false;
  for (int i = 0; i < COUNT_OF(SPRITES); i++) {
    if (!only || strcmp(only, SPRITES[i].name) == 0) {
      make_sprite(&SPRITES[i], root);
      found = true;
    }
  }
  for (int i = 0; i < COUNT_OF(SHEETS); i++) {
    if (!only || strcmp(only, SHEETS[i].name) == 0) {
      make_sheet(&SHEETS[i], root);
      found = true;
    }
  }
  if (!found)
    fprintf(stderr, "brisance-art: there is no picture called %s\n", only);
  return found ? EXIT_SUCCESS : 2;
}
