#include "scene.h"

#include "base/hash.h"

int scene_open(void **state) {
  scene *s = *state = calloc(1, sizeof *s);
  if (!s)
    return -1;
  s->assets = fleet_assets(&s->own, test_allocator(&s->heap), test_logger(&s->log));
  new_world(s, NULL);
  return 0;
}

int scene_close(void **state) {
  scene *s = *state;
  brs_world_destroy(s->world);
  brs_assets_destroy(s->assets);
  long leaked = s->heap.live;
  free(s);
  return leaked != 0;
}

// ---- Assets

void put(scene *s, const char *path, const char *text) {
  int i = 0;
  while (i < MAX_OWN_FILES - 1 && s->own.items[i].path && strcmp(s->paths[i], path) != 0)
    i++;
  assert_true(!s->own.items[i].path || strcmp(s->paths[i], path) == 0);
  assert_true(strlen(text) < sizeof s->texts[i]);
  snprintf(s->paths[i], sizeof s->paths[i], "%s", path);
  snprintf(s->texts[i], sizeof s->texts[i], "%s", text);
  s->own.items[i] = (text_file){s->paths[i], s->texts[i]};
}

// Assets made from text must not share a name.
static const char *name_for(const char *text) {
  static char name[32];
  snprintf(name, sizeof name, "%08x.ini", (unsigned)brs_hash_bytes(BRS_HASH_START, text, strlen(text)));
  return name;
}

const brs_effect *effect_of(scene *s, const char *text) {
  const brs_effect *effect = brs_effect_create(s->assets, &(brs_effect_def){.path = name_for(text), .text = text});
  assert_string_equal(s->log.text, "");
  assert_non_null(effect);
  return effect;
}

const brs_hull *hull_with(scene *s, const char *text, brs_hull_def def) {
  def.text = text;
  const brs_hull *hull = brs_hull_create(s->assets, &def);
  assert_string_equal(s->log.text, "");
  assert_non_null(hull);
  return hull;
}

const brs_hull *hull_of(scene *s, const char *text) {
  return hull_with(s, text, fleet_hull_def(name_for(text)));
}

fleet fleet_of(scene *s) {
  fleet ships;
  bool loaded = fleet_load(s->assets, &ships);
  assert_string_equal(s->log.text, "");
  assert_true(loaded);
  return ships;
}

char *read_source_file(const char *path, size_t *size) {
  const size_t capacity = 1 << 20;
  char full[4096];
  snprintf(full, sizeof full, "%s/%s", SOURCE_DIR, path);
  FILE *file = fopen(full, "rb");
  assert_non_null(file);
  char *bytes = calloc(capacity, 1);
  *size = fread(bytes, 1, capacity - 1, file);
  fclose(file);
  return bytes;
}

// ---- Playing

void new_world(scene *s, const brs_world_def *def) {
  brs_world_def roomy = brs_default_world_def(); // but quick to clear
  roomy.max_instances = roomy.max_emissions = roomy.max_debris = roomy.max_segments = roomy.max_events = MAX_SEEN;
  brs_world_destroy(s->world);
  s->world = brs_world_create(s->assets, def ? def : &roomy);
  assert_non_null(s->world);
  s->heard_count = 0;
}

void run_by(scene *s, double ms, int64_t step_us) {
  int64_t left_us = brs_us_from_ms(ms) - brs_world_time(s->world);
  do {
    assert_true(brs_world_advance(s->world, brs_earlier(left_us, step_us)));
    brs_events news = brs_world_get_events(s->world);
    assert_true(s->heard_count + news.count <= MAX_HEARD);
    for (int i = 0; i < news.count; i++)
      s->heard[s->heard_count++] = news.items[i];
  } while ((left_us -= brs_earlier(left_us, step_us)) > 0);
}

void run_to(scene *s, double ms) {
  run_by(s, ms, INT64_MAX);
}

brs_instance play(scene *s, const brs_effect *effect, brs_pose pose, uint32_t seed) {
  brs_instance_def def = brs_default_instance_def(effect);
  def.pose = pose;
  def.seed = seed;
  return brs_instance_create(s->world, &def);
}

brs_ship blow_up(scene *s, const brs_hull *hull, brs_pose pose, uint32_t seed) {
  brs_ship ship = brs_ship_add(s->world, hull, pose);
  assert_true(brs_ship_explode(s->world, ship, seed));
  return ship;
}

brs_instance start_effect(scene *s, const char *text) {
  new_world(s, NULL);
  return play(s, effect_of(s, text), AT_REST, 1);
}

brs_ship start_death(scene *s, const char *text) {
  new_world(s, NULL);
  return blow_up(s, hull_of(s, text), AT_REST, 1);
}

// ---- Looking

int events(scene *s, brs_event_kind kind) {
  int count = 0;
  for (int i = 0; i < s->heard_count; i++)
    if (s->heard[i].kind == kind)
      s->picked[count++] = s->heard[i];
  return count;
}

brs_body_info info_of(const scene *s, brs_body body) {
  brs_body_info info = {0};
  assert_true(brs_body_get_info(s->world, body, &info));
  return info;
}

int look(scene *s, unsigned kinds) {
  int count = brs_world_find_bodies(s->world, NULL, kinds, s->handles, MAX_SEEN);
  assert_true(count <= MAX_SEEN);
  for (int i = 0; i < count; i++)
    s->seen[i] = info_of(s, s->handles[i]);
  return count;
}

uint64_t hash_of_bodies(scene *s, unsigned kinds) {
  uint64_t hash = BRS_HASH_START;
  int count = look(s, kinds);
  assert_true(count > 0);
  for (const brs_body_info *body = s->seen; body < s->seen + count; body++) {
    brs_pose p = body->pose;
    const double fields[] = {p.position.x, p.position.y, p.angle,    p.velocity.x,  p.velocity.y, p.spin,
                             body->kind,   body->radius, body->mass, body->opacity, body->landed};
    hash = hash_numbers(hash, fields, BRS_COUNT(fields));
  }
  return hash;
}
