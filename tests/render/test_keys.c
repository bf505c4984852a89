// Each key of the table changes the picture or the world: a ship dies once without the key, and once with it.
#include "lab.h"

// A key is tried with a value that follows from its type and its default, on top of its section's usual keys. These
// need another value, or other keys or sections beside them.
static const struct trial {
  const char *section, *key, *value, *beside;
} trials[] = {
    // clang-format off
    {"emitter", "rate", "40", ""},
    {"emitter", "duration", "600", ""},
    {"emitter", "shape", "box", "extent = 60"},
    {"emitter", "extent", NULL, "shape = box"},
    {"emitter", "aim", NULL, "shape = box; extent = 60"},
    {"emitter", "direction", NULL, "spread = 90"},
    {"emitter", "spread", "90", ""},
    {"emitter", "cluster_spread", NULL, "clusters = 2"},
    {"emitter", "inherit", "0", ""},
    {"emitter", "space", NULL, "inherit = 0"},
    {"emitter", "drag", "3", ""},
    {"emitter", "vortex_radius", NULL, "vortex = 200"},
    {"emitter", "attractor", NULL, "attraction = 900"},
    {"emitter", "turbulence_size", NULL, "turbulence = 90"},
    {"emitter", "wander_rate", "3", "wander = 60"},
    {"emitter", "shove", "2", "; [shockwave]; delay = 100"},
    {"emitter", "collide", NULL, "position = 20, 0; spread = 20; direction = 180; inherit = 0"},
    {"emitter", "bounciness", NULL, "collide = bounce; position = 20, 0; spread = 20; direction = 180; inherit = 0"},
    {"emitter", "picture_aspect", NULL, "texture = ship.tga; frames = 2, 1"},
    {"emitter", "frame_count", "2", "texture = ship.tga; frames = 2, 2"},
    {"input", "min", "-1", "default = 0.5"},
    {"input", "max", "2", "default = 0.5"},
    {"emitter", "align", NULL, "aspect = 3"},
    {"emitter", "rotation", NULL, "aspect = 3"},
    {"emitter", "end_rotation", NULL, "aspect = 3"},
    {"emitter", "spin", NULL, "aspect = 3"},
    {"emitter", "filter", NULL, "texture = dot.tga"},
    {"emitter", "frames", "2, 2", "texture = ship.tga"},
    {"emitter", "frame_rate", "7", "texture = ship.tga; frames = 2, 2"},
    {"emitter", "frame_blend", NULL, "texture = ship.tga; frames = 2, 2"},
    {"emitter", "random_frame", NULL, "texture = ship.tga; frames = 2, 2"},
    {"emitter", "layer", "2", "additive = 0; [emitter lid]; size = 400; layer = 1; additive = 0; color = 000080"},
    {"emitter", "dissolve", NULL, "look = puff"},
    {"emitter", "heat_curve", NULL, "heat = 0.5"},
    {"emitter", "ramp", NULL, "heat = 0.5"},
    {"emitter", "ribbon", "200", ""},
    {"emitter", "ribbon_segments", "1", "ribbon = 400; orbit = 400"},
    {"emitter", "parent", "mother", "; [emitter mother]; speed = 200"},
    {"emitter", "trigger", NULL, "parent = mother; [emitter mother]; speed = 200; life = 300"},
    {"emitter", "taper", NULL, "ribbon = 200"},
    {"emitter", "taper_life", NULL, "parent = mother; [emitter mother]; speed = 200"},
    {"emitter", "motion", NULL, "texture = ship.tga; frames = 2, 2; frame_blend = yes"},
    {"emitter", "motion_range", NULL, "texture = ship.tga; frames = 2, 2; frame_blend = yes; motion = ship.tga"},
    {"emitter", "book", "books/breach.book", ""},
    {"emitter", "playback", NULL, "book = books/breach.book"},
    {"debris", "permanent", NULL, "life = 300"},
    {"breakup", "shard_life", "300", ""},
    {"pods", "spread", NULL, "scatter = outline"},
    {"debris", "life", "300", "permanent = no"},
    {"debris", "direction", NULL, "spread = 90"},
    {"debris", "spread", "90", ""},
    {"debris", "cooling", NULL, "heat = 0.6"},
    {"debris", "ramp", NULL, "heat = 0.6"},
    {"debris", "frames", "1, 1", ""},
    {"breakup", "shards", "20", ""},
    {"breakup", "detail", "0.3", ""},
    {"breakup", "hulk_pieces", "2", ""},
    {"breakup", "slabs", "5", "style = tear"},
    {"breakup", "peel", NULL, "style = tear"},
    {"breakup", "warp", NULL, "style = tear"},
    {"breakup", "charring", NULL, "style = tear"},
    {"breakup", "blackout", "0", "style = tear; [emitter]"},
    {"breakup", "backlit", "0", "style = tear; [emitter]; size = 400; additive = 0"},
    {"breakup", "torn_end", "flak", "style = tear"},
    {"debris", "glint", NULL, "count = 200"},
    {"pods", "life", "300", ""},
    {"pods", "landing_range", "0", ""},
    {"pods", "trail", "flak", ""},
    {"beam", "life", "300", ""},
    {"beam", "rise", "2000", ""},
    {"beam", "fade", "900", "life = 50"},
    {"beam", "length", "60", ""},
    {"beam", "end_effect", "flak", "length = 60"},
    {"beam", "tile", NULL, "noise = 1"},
    {"beam", "scroll", "3", "noise = 1"},
    {"lightning", "life", "300", ""},
    {"lightning", "rise", "2000", ""},
    {"lightning", "fade", "900", "life = 50"},
    {"lightning", "length", "60", ""},
    {"lightning", "end_effect", "flak", "length = 60"},
    {"lightning", "tile", NULL, "noise = 1"},
    {"lightning", "scroll", "3", "noise = 1"},
    {"beam", "layer", "2", "additive = 0; [emitter lid]; size = 400; layer = 1; additive = 0; color = 000080"},
    {"lightning", "layer", "2", "additive = 0; [emitter lid]; size = 400; layer = 1; additive = 0; color = 000080"},
    {"trail", "layer", "2", "additive = 0; [emitter lid]; size = 400; layer = 1; additive = 0; color = 000080"},
    {"trail", "duration", "100", ""},
    {"trail", "segments", "2", "width = 2; taper = 1, 20, 1, 20"},
    {"trail", "tile", NULL, "noise = 1"},
    {"trail", "scroll", "3", "noise = 1"},
    {"shield", "cell", "60", ""},
    {"shield", "layer", "2", "; [emitter lid]; size = 400; layer = 1; additive = 0; color = 000080"},
    {"play", "effect", "flak", ""},
    {"step", "repeat", "3", ""},
    {"step", "interval", NULL, "repeat = 3"},
    {"step", "chance", "0", ""},
    {"wreckage", "breach", "flak", ""},
    {"wreckage", "breach_time", "0", ""},
    {"wreckage", "debris_frames", "1, 1", "debris_texture = ship.tga"},
    // clang-format on
};

// How each section begins, and what else its keys need. A key that is tried takes the place of the same one here.
static const char *const settings[][3] = {
    {"emitter", "[emitter]", "count = 6; size = 60; speed = 120"},
    {"debris", "[debris]", "size = 40"},
    {"input", "[emitter]; size = 60; size by x = 0.2, 1; [input x]", ""},
    {"cue", "[cue bang]", ""},
    {"play", "[play impact]", ""},
    {"step", "[emitter]", "count = 6; size = 60; speed = 120; spread = 90"},
    {"effect", "[emitter]; size = 60; heat = 0.5; [effect]", ""},
};

static const char *usual_value(const brs_key *key) {
  brs_value value = {0};
  char error[BRS_MAX_TEXT];
  assert_true(brs_value_parse(key, key->default_text, &value, error));
  double number = key->type == BRS_KEY_RANGE ? value.range.max : value.number;
  switch (key->type) {
  case BRS_KEY_SWITCH:
    return value.choice ? "no" : "yes";
  case BRS_KEY_CHOICE: {
    const char *second = strchr(key->choices, ' ') + 1;
    return format("%.*s", (int)strcspn(second, " "), second);
  }
  case BRS_KEY_VECTOR:
    return "60, 30";
  case BRS_KEY_COLOR:
  case BRS_KEY_GRADIENT:
    return "40ff80";
  case BRS_KEY_CURVE:
    return "0.3";
  case BRS_KEY_TEXT:
    return "other";
  case BRS_KEY_TEXTURE:
    return "ship.tga";
  default:
    return format("%g", number > 0 ? (key->type == BRS_KEY_INTEGER ? 2 : 0.4) * number
                                   : brs_min(key->max / 2, key->type == BRS_KEY_INTEGER ? 3 : 70));
  }
}

// ---- What a host can see. The world's own hash will not do, since it covers the text of the files.

static uint64_t add_picture(uint64_t hash, shot picture) {
  return brs_hash_bytes(hash, picture.pixels, (size_t)picture.width * picture.height * sizeof(brs_color));
}

static uint64_t add_text(uint64_t hash, const char *text) {
  return brs_hash_bytes(hash, text, strlen(text));
}

static uint64_t add_world(uint64_t hash) {
  brs_events events = brs_world_get_events(lab.world);
  for (const brs_event *e = events.items; e < events.items + events.count; e++)
    hash = add_text(hash, format("%d %s %g %g %g", e->kind, e->name, e->strength, e->radius, (double)e->duration_us));
  brs_body bodies[64];
  int count = brs_world_find_bodies(lab.world, NULL, BRS_ALL_BODIES, bodies, BRS_COUNT(bodies));
  for (int i = 0; i < count && i < BRS_COUNT(bodies); i++) {
    brs_body_info info;
    assert_true(brs_body_get_info(lab.world, bodies[i], &info));
    hash = add_text(hash, format("%g %g %g %g", info.pose.position.x, info.pose.velocity.y, info.pose.spin, info.mass));
  }
  return hash;
}

static uint64_t outcome_of(const char *section, const char *text) {
  static const double moments_ms[] = {BREAKUP_MS - 40, BREAKUP_MS + 120, BREAKUP_MS + 450};
  bool is_in_hull = strcmp(section, "wreckage") == 0, breaks = strcmp(section, "breakup") == 0;
  const char *wreckage = "[debris]; count = 4; size = 40; [pods]; size = 40";
  edit_effect(is_in_hull ? "[cue idle]" : text);
  lab.ship.pose.velocity = (brs_vec2){60, 0};
  lab.ship.tint = (brs_color){1, 0.6f, 0.3f, 1};
  brs_ship ship =
      is_in_hull ? add_ship(format("%s; [explosions]; 1 = 9,60,60,impact", text), format("[breakup]; %s", wreckage))
      : breaks   ? add_ship("[explosions]; 1 = 9,60,60,impact", text)
                 : add_ship("[wreckage]; shards = 4", format("%s; [breakup]; [debris more]; count = 4", text));
  assert_true(brs_world_set_surfaces(lab.world, &(brs_circle){{0, 0}, 20}, 1));
  brs_hit hit = brs_make_hit((brs_vec2){45, 50}, (brs_vec2){0, 0}, 20);
  hit.strength = 3;
  assert_true(!is_in_hull || brs_ship_hit(lab.world, ship, &hit));
  assert_true(brs_ship_explode(lab.world, ship, 1));
  if (strcmp(section, "shield") == 0) // once more with no ship, for the circle
    brs_instance_create(lab.world, &(brs_instance_def){lab.effect, .scale = 1, .rate = 1, .tint = BRS_WHITE});
  uint64_t hash = add_text(BRS_HASH_START, brs_effect_get_info(lab.effect).description);
  brs_input_info input = {.size = sizeof input};
  if (brs_effect_get_input(lab.effect, 0, &input)) {
    hash = add_text(hash, input.description);
    brs_instance_create(lab.world, &(brs_instance_def){lab.effect, .scale = 1, .rate = 0.5, .tint = BRS_WHITE});
  }
  for (int i = 0; i < BRS_COUNT(moments_ms); i++)
    hash = add_world(add_picture(hash, draw_at(moments_ms[i])));
  return hash;
}

// With no value, the key is left out.
static const char *text_for(const char *section, const brs_key *key, const char *value, const char *beside) {
  const char *header = format("[%s]", section), *keys = "";
  for (int i = 0; i < BRS_COUNT(settings); i++)
    if (strcmp(settings[i][0], section) == 0)
      header = settings[i][1], keys = settings[i][2];
  const char *same = strstr(keys, format("%s =", key->name));
  if (same)
    keys = format("%.*s%s", (int)(same - keys), keys, same + strcspn(same, ";"));
  return format("%s; %s; %s; %s", header, keys, value ? format("%s = %s", key->name, value) : "", beside);
}

static bool changes(const char *section, const brs_key *key, const char *value, const char *beside) {
  bool differs = outcome_of(section, text_for(section, key, value, beside)) !=
                 outcome_of(section, text_for(section, key, NULL, beside));
  forget();
  return differs;
}

static bool passes_its_trial(const char *section, const brs_key *key) {
  struct trial found = {.beside = ""};
  for (int i = 0; i < BRS_COUNT(trials); i++)
    if (strcmp(trials[i].section, section) == 0 && strcmp(trials[i].key, key->name) == 0)
      found = trials[i];
  return changes(section, key, found.value ? found.value : usual_value(key), found.beside);
}

static void set_the_stage(void) {
  put_picture("ship.tga", 64, 64, paint_motley);
  put_picture("dot.tga", 6, 6, paint_motley);
  use_target(64, 64, GL_RGBA16F, 0);
  lab.is_striped = true;
}

TEST(each_key_changes_the_picture_or_the_world) {
  int idle = 0;
  set_the_stage();
  const brs_key *key;
  for (brs_section section = 0; brs_section_name(section); section++)
    for (int i = 0; (key = brs_key_at(section, i)); i++)
      if (!passes_its_trial(brs_section_name(section), key)) {
        print_error("%s of [%s] changes nothing\n", key->name, brs_section_name(section));
        idle++;
      }
  assert_int_equal(idle, 0);
}

TEST(a_key_at_its_default_or_with_nothing_to_act_on_changes_nothing) {
  set_the_stage();
  assert_false(changes("emitter", brs_key_find(BRS_SECTION_EMITTER, "vortex_radius"), "9", ""));
  assert_false(changes("debris", brs_key_find(BRS_SECTION_DEBRIS, "count"), "20", ""));
  assert_false(changes("breakup", brs_key_find(BRS_SECTION_BREAKUP, "shards"), "70", ""));
  assert_false(changes("wreckage", brs_key_find(BRS_SECTION_WRECKAGE, "filter"), "linear", ""));
}

int test_keys(void) {
  const struct CMUnitTest tests[] = {
      lab_test(each_key_changes_the_picture_or_the_world),
      lab_test(a_key_at_its_default_or_with_nothing_to_act_on_changes_nothing),
  };
  return cmocka_run_group_tests_name("keys", tests, NULL, NULL);
}
