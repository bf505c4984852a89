// Runs the simulation, films it, and saves the book.
#include "bake/bake.h"

#include <unistd.h>

#include "bake/book.h"
#include "common/atomic_file.h"
#include "common/report.h"

// On a terminal one line is redrawn. A log gets a line for each tenth.
static void show_progress(const bake_def *def, int done, int all) {
  if (!def->progress)
    return;
  bool is_terminal = isatty(fileno(def->progress));
  if (is_terminal || 10 * done / all != 10 * (done - 1) / all)
    fprintf(def->progress, "Baking: %d%%%c", 100 * done / all, is_terminal && done < all ? '\r' : '\n');
}

static int step_of_frame(const book *b, int frame) {
  return b->loops ? FIRE_WARM_UP + frame * FIRE_STEPS / b->frames : frame * (FIRE_STEPS - 1) / (b->frames - 1);
}

// An explosion is played fast and then slowly, and starts from a point, which the grid could not have held.
static void time_frame(book *b, int frame, const fire *f) {
  float time = b->loops ? (float)f->step / FIRE_STEPS : powf(f->age, 1.7F);
  b->times[frame] = time;
  b->scales[frame] = b->loops ? 1 : powf(f->box, 0.45F) * (1 - 0.8F * expf(-30 * time));
}

static void film(const bake_def *def, fire *f, book *b) {
  b->loops = f->recipe.kind == FIRE_LOOP;
  b->origin_x = (f->origin.x + 0.5F) / (float)f->flow.width;
  b->origin_y = (f->origin.y + 0.5F) / (float)f->flow.height;
  int steps = step_of_frame(b, b->frames - 1) + 1;
  for (int step = 0, frame = 0; step < steps; step++) {
    fire_advance(f, step);
    if (step == step_of_frame(b, frame)) {
      render_frame(b, frame, f);
      time_frame(b, frame++, f);
    }
    show_progress(def, step + 1, steps + 1);
  }
  for (int frame = 0; frame < b->frames; frame++)
    b->scales[frame] /= b->scales[b->frames - 1];
  motion_find(b, def->threads);
  show_progress(def, steps + 1, steps + 1);
}

static bool make_book(const bake_def *def, const recipe *r, book *out) {
  fire f;
  bool made = fire_create(&f, r, def->threads) &&
              book_create(out, r->frames, r->size, r->kind == FIRE_BALL ? r->size : r->size / 2);
  if (made)
    film(def, &f, out);
  fire_free(&f);
  return made || report_error(def->logger, def->recipe, "out of memory: lower grid, detail or size");
}

// Finds out now, and not minutes later. The file is not held open, so an interrupted bake leaves nothing behind.
static bool can_write(const char *path, brs_logger logger) {
  atomic_file file;
  bool opened = atomic_open(&file, path, logger);
  if (opened)
    atomic_abort(&file);
  return opened;
}

static bool save(const book *b, const char *path, brs_logger logger) {
  atomic_file file;
  if (!atomic_open(&file, path, logger))
    return false;
  if (book_write(b, file.stream))
    return atomic_commit(&file);
  atomic_abort(&file);
  return report_error(logger, path, "out of memory");
}

bool bake(const bake_def *def) {
  recipe r;
  book b = {0};
  bool baked = recipe_read(&r, def->recipe, def->logger) && can_write(def->output, def->logger) &&
               (!def->preview || can_write(def->preview, def->logger)) && make_book(def, &r, &b) &&
               save(&b, def->output, def->logger) && (!def->preview || preview_save(&b, def->preview, def->logger));
  book_free(&b);
  return baked;
}
