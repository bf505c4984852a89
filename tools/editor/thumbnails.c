#include "editor/thumbnails.h"

#include <glib/gstdio.h>
#include <string.h>

#include "common/path.h"
#include "common/picture.h"
#include "editor/ui/geometry.h"
#include "export/export.h"
#include "export/framing.h"

#define SIDE 128
#define MARGIN 1.2
#define MAX_MOMENTS 6
#define SPECK 10.0 // units
#define LEFT_OUT 0.01
#define LATEST_MOMENT_US (200 * BRS_MILLISECOND)
#define ENDLESS_MOMENT_US (1500 * BRS_MILLISECOND)
#define BOOK_SCRIPT                                                                                                    \
  "[emitter]\nbook = \"%s\"\nsize = 100\nlife = 700\nalpha = 1\nadditive = 0\ncolor = 505050\nheat = 0.8\nheat_curve " \
  "= 1\nlit = 1\n"

static void free_thumbnail(void *pointer) {
  thumbnail *old = pointer;
  target_destroy(&old->target);
  g_free(old->root);
  g_free(old);
}

static bool serve(void *user, const char *path, brs_bytes *contents) {
  const thumbnails *self = user;
  if (g_strcmp0(path, self->book_path) != 0)
    return workspace_serve(self->work, path, contents);
  *contents = (brs_bytes){self->book_script, strlen(self->book_script)};
  return true;
}

void thumbnails_init(thumbnails *self, const workspace *work, brs_gl_loader load) {
  *self = (thumbnails){work, load, .by_path = g_hash_table_new_full(NULL, NULL, NULL, free_thumbnail)};
}

static void drop_assets(thumbnails *self) {
  g_clear_pointer(&self->renderer, brs_renderer_destroy);
  g_clear_pointer(&self->assets, brs_assets_destroy);
}

void thumbnails_close(thumbnails *self) {
  drop_assets(self);
  g_queue_clear(&self->due);
  g_hash_table_unref(self->by_path);
}

// ---- Asking

static thumbnail *ask(thumbnails *self, const char *path, unsigned version, const char *root) {
  void *key = (void *)g_intern_string(path);
  thumbnail *found = g_hash_table_lookup(self->by_path, key);
  if (found && found->version == version && found->is_made)
    return found;
  if (!found)
    g_hash_table_insert(self->by_path, key, found = g_new0(thumbnail, 1));
  found->version = version;
  found->is_made = false;
  g_free(found->root);
  found->root = g_strdup(root);
  if (!g_queue_find(&self->due, key))
    g_queue_push_tail(&self->due, key);
  return found;
}

const thumbnail *thumbnail_of_script(thumbnails *self, const catalog_entry *entry, const char *root) {
  return ask(self, entry->path, entry->version, entry->stock ? NULL : root);
}

const thumbnail *thumbnail_of_picture(thumbnails *self, const char *path) {
  GStatBuf status = {0};
  g_stat(path, &status);
  return ask(self, path, (unsigned)(status.st_mtime * 31 + status.st_size), NULL);
}

// ---- Making

static void upload(thumbnail *made, brs_pixels pixels) {
  if (!pixels.rgba || !target_create(&made->target, 1, 1))
    return;
  made->size = (brs_vec2){pixels.width, pixels.height};
  glBindTexture(GL_TEXTURE_2D, made->target.texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width, pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.rgba);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

// A stock picture or a DDS is the library's to decode, which it does for a hull.
static void make_picture(thumbnails *self, thumbnail *made, const char *path) {
  picture loaded;
  if (picture_load(&loaded, path, (brs_logger){0})) {
    upload(made, (brs_pixels){loaded.rgba, loaded.width, loaded.height, {0}});
    picture_free(&loaded);
    return;
  }
  g_autofree char *text = g_strdup_printf("[config]\nsprite = \"%s\"\n[wreckage]\nshards = 1\nhulk = no\n", path);
  g_autofree char *folder = g_path_get_dirname(path);
  brs_hull_def def = brs_default_hull_def();
  def.text = text;
  def.root = g_path_is_absolute(path) ? folder : NULL;
  upload(made, brs_hull_get_pixels(brs_hull_create(self->assets, &def), BRS_PICTURE_SPRITE));
}

// An effect that comes in fits may draw only a speck at first, and one that needs a ship draws nothing.
static bool find_moment(thumbnails *self, stage *shown, brs_box *box) {
  int64_t duration_us = brs_effect_get_info(shown->effect).duration_us;
  int64_t time_us =
      duration_us == BRS_ENDLESS ? ENDLESS_MOMENT_US : MIN(stage_duration_us(shown) / 4, LATEST_MOMENT_US);
  for (int tries = 0; tries < MAX_MOMENTS; tries++, time_us += LATEST_MOMENT_US) {
    if (!find_drawn_box(self->renderer, shown, &(framing_def){time_us, time_us, EXPORT_ALL_LAYERS, LEFT_OUT}, box))
      return false;
    double share = fmin(box_size(*box).x, box_size(*box).y) / stage_extent(shown, 1, 1); // 1 if nothing is drawn
    double length = vec_distance(box->min, box->max);
    if (share < 1 && (length >= SPECK || tries == MAX_MOMENTS - 1))
      return true;
  }
  return false;
}

static void draw_effect(thumbnails *self, thumbnail *made, stage *shown) {
  brs_renderer_def def = brs_default_renderer_def(self->load);
  self->renderer = self->renderer ? self->renderer : brs_renderer_create(self->assets, &def);
  brs_box box;
  if (!self->renderer || !find_moment(self, shown, &box) || !target_create(&made->target, SIDE, SIDE))
    return;
  target_bind(&made->target);
  glClearColor(0.047f, 0.055f, 0.07f, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  brs_camera camera = stage_camera(SIDE, SIDE, MARGIN * fmax(box_size(box).x, box_size(box).y));
  camera.center = box_middle(box);
  brs_render(self->renderer, shown->world, &camera);
  made->size = (brs_vec2){SIDE, SIDE};
  made->bottom_up = true;
}

static void make_script(thumbnails *self, thumbnail *made, const char *path) {
  stage shown;
  if (!stage_open(&shown, self->assets, &(stage_def){.path = path, .root = made->root, .seed = 1}))
    return;
  if (shown.hull)
    upload(made, brs_hull_get_pixels(shown.hull, BRS_PICTURE_SPRITE));
  else
    draw_effect(self, made, &shown);
  stage_close(&shown);
}

// Plays it in an effect that only the reader knows of.
static void make_book(thumbnails *self, thumbnail *made, const char *path) {
  bool is_stock = g_str_has_prefix(path, STOCK_PREFIX);
  g_autofree char *place =
      g_strconcat(is_stock ? UNTITLED_FOLDER "/" : "", is_stock ? path_name(path) : path, ".ini", NULL);
  g_autofree char *script = g_strdup_printf(BOOK_SCRIPT, is_stock ? path : path_name(path));
  self->book_path = place;
  self->book_script = script;
  make_script(self, made, place);
  self->book_path = self->book_script = NULL;
}

bool thumbnails_make_one(thumbnails *self) {
  const char *path = g_queue_pop_head(&self->due);
  if (!path) {
    drop_assets(self); // so the next ones read their files afresh
    return false;
  }
  brs_assets_def def = brs_default_assets_def();
  def.reader = (brs_file_reader){.open = serve, .user = self, .overlay = true};
  self->assets = self->assets ? self->assets : brs_assets_create(&def);
  thumbnail *made = g_hash_table_lookup(self->by_path, path);
  target_destroy(&made->target);
  *made = (thumbnail){.version = made->version, .root = made->root, .is_made = true};
  (names_a_picture(path) ? make_picture : names_a_book(path) ? make_book : make_script)(self, made, path);
  return true;
}
