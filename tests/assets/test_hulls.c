// What a hull's sections mean, what stands in for those that it leaves out, and hulls made in memory.
#include "fixture.h"

#include "base/maths.h"

#define assert_at(point, x_, y_) (assert_near((point).x, x_, 1e-9), assert_near((point).y, y_, 1e-9))

static void every_stock_hull_and_effect_loads_and_the_hulls_finish(void **state) {
  fixture *f = *state;
  const char *name;
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_EFFECT, i)); i++) {
    assert_string_equal(brs_effect_get_path(load_effect(f, name)), format("stock:effects/%s.ini", name));
    assert_quiet(f);
    assert_int_equal(brs_asset_kind_of(f->assets, name), BRS_ASSET_EFFECT);
  }
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_HULL, i)); i++) {
    const brs_hull *hull = load_hull(f, name);
    assert_string_equal(brs_hull_get_info(hull).name, name);
    assert_int_equal(brs_asset_kind_of(f->assets, name), BRS_ASSET_HULL);
    play_hull(f, hull);
  }
}

static void a_misspelt_stock_name_is_refused_with_the_nearest(void **state) {
  fixture *f = *state;
  assert_null(brs_hull_load(f->assets, "crusier"));
  assert_logged(&f->log, "there is no stock hull called \"crusier\"; did you mean \"cruiser\"?");
  assert_null(brs_effect_load(f->assets, "exp_plume"));
  assert_logged(&f->log, "there is no effect called \"exp_plume\"; did you mean \"EXP_PLUMES\"?");
}

static void config_gives_the_names_the_class_and_the_size(void **state) {
  fixture *f = *state;
  brs_hull_info info = brs_hull_get_info(
      hull_from(f, SMALL_ART "name = a\nguiname = b\nracename = c\nclassname = Frigate\nwidth = 64\nheight = 32\n"));
  assert_string_equal(format("%s %s %s", info.name, info.title, info.race), "hull.ini b c");
  assert_int_equal(info.hull_class, BRS_FRIGATE);
  assert_at(info.size, 64, 32);
  assert_near(info.effect_scale, 48.0 / 256, 1e-12);
  assert_at(brs_hull_get_info(hull_from(f, SMALL_ART)).size, 8, 16);
  assert_at(brs_hull_get_info(hull_from(f, SMALL_ART "width = 100\n")).size, 100, 200);
  assert_at(brs_hull_get_info(hull_from(f, SMALL_ART "height = 100\n")).size, 50, 100);
}

static void the_grid_is_stretched_over_the_sprite(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART "width = 400\nheight = 100\n[explosions]\n0 = 0,64,256,EXP_PLUMES\n");
  play_hull(f, hull);
  assert_at(brs_world_get_events(f->world).items[0].position, -100, 50);
  assert_at(brs_hull_from_grid(hull, (brs_vec2){64, 256}), -100, 50);
  assert_at(brs_hull_to_grid(hull, (brs_vec2){200, -50}), 256, 0);
}

static void explosions_alone_play_on_the_stock_cruisers_art(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, BREAKUP_AT_100);
  assert_quiet(f);
  const brs_hull *cruiser = load_hull(f, "cruiser");
  for (int picture = BRS_PICTURE_SPRITE; picture <= BRS_PICTURE_HULK; picture++)
    assert_ptr_equal(brs_hull_get_pixels(hull, picture).rgba, brs_hull_get_pixels(cruiser, picture).rgba);
  assert_at(brs_hull_get_info(hull).size, brs_hull_get_info(cruiser).size.x, brs_hull_get_info(cruiser).size.y);
  assert_int_equal(hull->data->breakables.count, cruiser->data->breakables.count);
  assert_string_equal(play_hull(f, hull), "100 0 0 EXP_STARTBREAKUP\n");
}

static void a_hull_with_no_events_plays_a_default_script_with_a_warning(void **state) {
  fixture *f = *state;
  const char *const cases[][2] = {{SMALL_ART, "generic"}, {SMALL_ART "[explosions]\n", "generic"}, {"", "cruiser"}};
  for (int i = 0; i < BRS_COUNT(cases); i++) {
    const brs_hull *hull = hull_from(f, cases[i][0]);
    assert_logged(&f->log, "hull.ini:0: warning: the hull has no events");
    brs_hull_event event;
    assert_true(brs_hull_get_event(hull, 0, &event));
    assert_string_equal(event.file, format("stock:hulls/%s.ini", cases[i][1]));
    play_hull(f, hull);
  }
}

static void a_hull_with_no_breakup_breaks_up_at_its_last_event_with_a_warning(void **state) {
  fixture *f = *state;
  put("pop.ini", "[cue]\nname = pop\n");
  const brs_hull *hull = hull_from(f, SMALL_ART "[explosions]\n0 = 70,1,2,pop,chance=0\n1 = 30,3,4,pop\n");
  assert_logged(&f->log, "hull.ini:4: warning: no event breaks the ship up");
  assert_string_equal(play_hull(f, hull), "30 3 4 POP\n");
  assert_string_equal(events_of(f, BRS_EVENT_BREAKUP), "70\n");
}

static void a_ship_breaks_up_whatever_its_script_or_its_folder_says(void **state) {
  fixture *f = *state;
  put("late.ini", "[breakup]\ndelay = 25\nchance = 0\n");
  const brs_hull *hull = hull_from(f, SMALL_ART "[explosions]\n0 = 100,0,0,late,chance=0,jitter=500\n");
  assert_quiet(f);
  play_hull(f, hull);
  assert_string_equal(events_of(f, BRS_EVENT_BREAKUP), "125\n");
  assert_int_equal(brs_hull_get_info(hull).breakup_us, 125000);

  put("EXP_STARTBREAKUP.ini", "[cue nothing]\n");
  play_hull(f, hull_from(f, SMALL_ART BREAKUP_AT_100));
  assert_string_equal(events_of(f, BRS_EVENT_BREAKUP), "100\n");
}

static void an_unknown_effect_plays_a_blast_under_its_own_name(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART BREAKUP_AT_100 "1 = 5,6,7,exp_of_the_game\n");
  assert_int_equal(f->log.warnings, 1);
  assert_string_equal(play_hull(f, hull), "5 6 7 EXP_OF_THE_GAME\n100 0 0 EXP_STARTBREAKUP\n");
  brs_hull_event event;
  assert_true(brs_hull_get_event(hull, 0, &event));
  assert_string_equal(brs_effect_get_path(event.effect), "stock:effects/EXP_DESTRUCTION_PLACED.ini");
}

static int count_pods(fixture *f, const char *config) {
  put("pop.ini", "[cue pop]\n");
  put("escape_pod.ini", "[pods]\n");
  play_hull(f, hull_from(f, format(SMALL_ART "%s\n" BREAKUP_AT_100 "1 = 0,1,1,pop\n2 = 9,1,1,pop\n3 = 200,1,1,pop\n",
                                   config)));
  return count_events(f, BRS_EVENT_POD);
}

static void each_event_but_the_breakup_releases_a_pod_unless_the_config_says_otherwise(void **state) {
  assert_int_equal(count_pods(*state, ""), 3);
  assert_string_equal(events_of(*state, BRS_EVENT_POD), "0\n9\n200\n");
  assert_int_equal(count_pods(*state, "classname = fighter"), 0);
  assert_int_equal(count_pods(*state, "classname = fighter\nescapepods = 1"), 1);
  assert_int_equal(count_pods(*state, "escapepods = 0"), 0);
  assert_int_equal(count_pods(*state, "escapepods = 11"), 11);
}

static void an_event_takes_a_scale_an_angle_and_a_tint(void **state) {
  fixture *f = *state;
  put("pop.ini", "[cue pop]\nposition = 10, 0\n");
  const brs_hull *hull = hull_from(f, SMALL_ART "width = 512\nheight = 512\n" BREAKUP_AT_100
                                                "1 = 0,128,128,pop, scale = 1.5, angle=90, tint=#ff0000\n");
  play_hull(f, hull);
  brs_events events = brs_world_get_events(f->world);
  const brs_event *cue = events.items;
  while (cue->kind != BRS_EVENT_CUE)
    assert_true(++cue < events.items + events.count);
  assert_at(cue->position, 0, 30);
  assert_true(hull->death.script->steps[0].tint.r == 1 && hull->death.script->steps[0].tint.g == 0);
}

static void an_event_takes_repeats_a_chance_and_a_jitter(void **state) {
  fixture *f = *state;
  put("pop.ini", "[cue pop]\n");
  play_hull(f, hull_from(f, SMALL_ART BREAKUP_AT_100 "1 = 5,1,1,pop,repeat=3,interval=20\n"));
  assert_non_null(strstr(events_of(f, BRS_EVENT_CUE), "5 pop\n25 pop\n45 pop\n"));
  play_hull(f, hull_from(f, SMALL_ART BREAKUP_AT_100 "1 = 200,1,1,pop,repeat=400,interval=0,chance=0.25,jitter=50\n"));
  assert_between(count_events(f, BRS_EVENT_SCRIPT), 70, 130);
  double first = INFINITY, last = 0;
  brs_events events = brs_world_get_events(f->world);
  for (const brs_event *event = events.items; event < events.items + events.count; event++)
    if (strcmp(event->name, "POP") == 0) {
      first = brs_min(first, (double)event->time_us);
      last = brs_max(last, (double)event->time_us);
    }
  assert_between(first, 200000, 205000);
  assert_between(last, 245000, 250000);
}

static void hulks_give_pieces_and_the_emitters_that_ride_on_them(void **state) {
  fixture *f = *state;
  put("blue-smoke.ini", "[emitter]\nrate = 5\n");
  const brs_hull *hull = hull_from(f, SMALL_ART "hulktexture = ship.tga\nwidth = 256\nheight = 256\n[hulks]\n"
                                                "0 = 0,0,512,128,\n1 = 512,512,0,256,(emit-384-448.0-blue-smoke),\n");
  const brs_hull_data *data = hull->data;
  assert_true(data->breakables.count == 3 && data->hulk_mount_count == 1 && data->hulk_mounts[0].carrier == 2);
  assert_at(data->hulk_mounts[0].position, 64, 96);
  assert_string_equal(brs_effect_get_path(data->hulk_mounts[0].effect), "blue-smoke.ini");
  assert_near(data->breakables.items[1].whole.center.y, -96, 4);
  play_hull(f, hull);
  assert_int_equal(brs_world_get_stats(f->world).hulks, 2);
}

static void with_no_hulk_texture_or_no_pieces_a_hulk_is_made(void **state) {
  fixture *f = *state;
  put_picture("ship.tga", 32, 48);
  const char *const configs[] = {"", "hulktexture = ship.tga\n", "[hulks]\n0 = 0,0,512,200\n1 = 0,200,512,512\n"};
  for (int i = 0; i < BRS_COUNT(configs); i++) {
    play_hull(f, hull_from(f, format(SMALL_ART "%s" BREAKUP_AT_100, configs[i])));
    assert_between(brs_world_get_stats(f->world).hulks, 2, 6);
    assert_quiet(f);
  }
}

static void a_fighter_leaves_one_of_its_cells_of_the_wreck_atlas(void **state) {
  fixture *f = *state;
  put_picture("wrecks.tga", 32, 32);
  const brs_hull *hull =
      hull_from(f, SMALL_ART "classname = fighter\nhulktexture = wrecks.tga\nhulkUVstart = 3\nhulkUVend = 6\n");
  assert_int_equal(hull->data->breakables.count, 1 + 4);
  play_hull(f, hull);
  assert_int_equal(brs_world_get_stats(f->world).hulks, 1);
}

static void targets_give_patches_and_emitters_and_a_flag_of_0_keeps_one_off(void **state) {
  fixture *f = *state;
  put("fire.ini", "[emitter]\nrate = 5\n");
  const brs_hull_data *data =
      hull_from(f, SMALL_ART "width = 256\nheight = 256\n[targets]\n0 = 80,60,1,1,66,45,98,86,fire,(fire-8.50-6.00),\n"
                             "1 = 128,128,0,0,\n2 = 1,2,0,1,0,0,9,9,fire\n3 = 3,4,1,0,fire\n")
          ->data;
  assert_true(data->target_count == 4 && data->targets[0].has_patch && !data->targets[1].has_patch);
  assert_at(data->targets[0].patch.min, 66 - 128, 45 - 128);
  assert_at(data->targets[0].patch.max, 98 - 128, 86 - 128);
  assert_true(data->target_mount_count == 3 && data->target_mounts[2].carrier == 3);
  assert_at(data->target_mounts[0].position, 80 - 128, 60 - 128);
  assert_at(data->target_mounts[1].position, 8.5 - 128, 6 - 128);
}

static void wreckage_keys_override_those_of_the_breakup_and_leave_the_rest(void **state) {
  fixture *f = *state;
  put_picture("ship.tga", 32, 32);
  put_picture("bits.tga", 3, 3);
  put("tear.ini", "[breakup]\nshards = 60\ncrossfade = 77\n");
  const char *hull = SMALL_ART "[explosions]\n0 = 0,0,0,tear\n[wreckage]\n";
  const brs_hull_data *data = hull_from(f, format("%sshards = 8\nhulk = no\nfilter = nearest\n"
                                                  "debris_texture = bits.tga\npod_texture = ship.tga\n",
                                                  hull))
                                  ->data;
  assert_between(data->breakables.items[0].shard_count, 6, 10);
  assert_true(data->breakup.crossfade_ms == 77 && data->breakables.count == 1 &&
              data->art.filter == BRS_FILTER_NEAREST);
  assert_true(data->art.debris_texture->width == 3 && data->art.pod_texture->width == 32);
  assert_between(hull_from(f, format("%sshard_size = 64\n", hull))->data->breakables.items[0].shard_count, 13, 19);
}

// ---- From memory

enum { ATLAS_WIDTH = 20, ATLAS_HEIGHT = 10 };
static const brs_rect cell = {4, 2, 12, 6};

// Each pixel holds its own column and row. The lower half of the cell is clear.
static brs_hull_def atlas_hull(const char *text) {
  static uint8_t atlas[ATLAS_HEIGHT][ATLAS_WIDTH][4];
  for (int y = 0; y < ATLAS_HEIGHT; y++)
    for (int x = 0; x < ATLAS_WIDTH; x++)
      memcpy(atlas[y][x], (uint8_t[]){(uint8_t)x, (uint8_t)y, 0, y >= 5 && y < 8 ? 0 : 255}, 4);
  brs_hull_def def = brs_default_hull_def();
  def.text = text;
  def.sprite = (brs_pixels){&atlas[0][0][0], ATLAS_WIDTH, ATLAS_HEIGHT, cell};
  return def;
}

static void a_hull_is_made_from_text_and_a_rectangle_of_an_atlas(void **state) {
  fixture *f = *state;
  start_over(f, brs_default_assets_def());
  char text[] = "[config]\nsprite = not read.png\n" BREAKUP_AT_100;
  brs_hull_def def = atlas_hull(text);
  const brs_hull *hull = brs_hull_create(f->assets, &def);
  assert_quiet(f);
  memset(text, 0, sizeof text);
  brs_pixels sprite = brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE);
  assert_true(sprite.width == 12 && sprite.height == 6 && sprite.rgba != def.sprite.rgba);
  assert_memory_equal(sprite.rgba + 4 * (12 + 11), ((uint8_t[]){15, 3, 0, 255}), 4);
  assert_at(brs_hull_get_info(hull).bounds.min, -6, -3);
  assert_at(brs_hull_get_info(hull).bounds.max, 6, 0);
  assert_int_equal(brs_assets_reload(f->assets).reloaded, 0);
  assert_string_equal(play_hull(f, hull), "100 0 0 EXP_STARTBREAKUP\n");
}

static void the_grids_top_is_at_the_nose_and_the_pivot_is_the_origin(void **state) {
  fixture *f = *state;
  // The sprite as drawn runs from -30, -60 to 90, 0. These are the middles of its sides.
  const brs_vec2 noses[] = {{30, -60}, {90, -30}, {30, 0}, {-30, -30}};
  for (int nose = BRS_NOSE_UP; nose <= BRS_NOSE_LEFT; nose++) {
    brs_hull_def def = atlas_hull(BREAKUP_AT_100 "1 = 0,128,0,EXP_PLUMES\n");
    def.nose = nose;
    def.size = (brs_vec2){120, 60};
    def.pivot = (brs_vec2){0.25, 1};
    const brs_hull *hull = brs_hull_create(f->assets, &def);
    brs_hull_info info = brs_hull_get_info(hull);
    assert_at(info.size, 120, 60);
    assert_at(info.bounds.min, -30, -60);
    assert_at(info.bounds.max, 90, -30);
    assert_at(brs_direction(info.nose_angle), (noses[nose].x - 30) / 60, (noses[nose].y + 30) / 30);
    play_hull(f, hull);
    assert_at(brs_world_get_events(f->world).items[0].position, noses[nose].x, noses[nose].y);
  }
}

static void scattered_events_fall_on_the_opaque_part(void **state) {
  fixture *f = *state;
  put("pop.ini", "[cue pop]\n");
  brs_hull_def def = atlas_hull(BREAKUP_AT_100 "1 = 0,128,250,pop,scatter=area,repeat=50\n");
  play_hull(f, brs_hull_create(f->assets, &def));
  brs_box spread = brs_box_around((brs_vec2){0, -1.5}, 0);
  brs_events events = brs_world_get_events(f->world);
  for (const brs_event *event = events.items; event < events.items + events.count; event++)
    if (strcmp(event->name, "POP") == 0)
      spread = brs_box_union(spread, brs_box_around(event->position, 0));
  assert_between(spread.min.x, -6, -4);
  assert_between(spread.max.x, 4, 6);
  assert_between(spread.min.y, -3, -2);
  assert_between(spread.max.y, -1, 0);
}

static void a_def_that_makes_no_sense_is_refused_with_the_cause(void **state) {
  fixture *f = *state;
  const char *const causes[] = {"is not inside the picture",
                                "is not inside the picture",
                                "size must be",
                                "size must be",
                                "pivot must be",
                                "nose must be",
                                "wholly transparent",
                                "needs a path or text",
                                "mine:2: error"};
  brs_hull_def defs[BRS_COUNT(causes)];
  for (int i = 0; i < BRS_COUNT(causes); i++)
    defs[i] = atlas_hull(BREAKUP_AT_100);
  defs[0].sprite.region.x = 9;
  defs[1].sprite.region.y = INT32_MAX;
  defs[2].size.x = NAN;
  defs[3].size.y = -1;
  defs[4].pivot.x = INFINITY;
  defs[5].nose = (brs_nose)4;
  defs[6].sprite.region = (brs_rect){0, 5, 20, 3};
  defs[7] = brs_default_hull_def();
  defs[8].text = "[explosions]\n0 = x\n";
  defs[8].name = "mine";
  for (int i = 0; i < BRS_COUNT(causes); i++) {
    f->log = (test_log){0};
    assert_null(brs_hull_create(f->assets, &defs[i]));
    assert_logged(&f->log, causes[i]);
  }
}

static void one_request_gives_one_hull_and_one_name_is_not_given_twice(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART);
  assert_ptr_equal(load_hull(f, "./sub/../hull.ini"), hull);
  assert_ptr_equal(load_hull(f, format("%s/hull.ini", f->folder)), hull);
  brs_hull_def def = atlas_hull(BREAKUP_AT_100);
  def.name = "mine";
  hull = brs_hull_create(f->assets, &def);
  assert_string_equal(brs_hull_get_info(hull).name, "mine");
  assert_ptr_equal(brs_hull_create(f->assets, &def), hull);
  def.nose = BRS_NOSE_LEFT;
  assert_null(brs_hull_create(f->assets, &def));
  assert_logged(&f->log, "already has the name \"mine\"");
}

int test_hulls(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(every_stock_hull_and_effect_loads_and_the_hulls_finish),
      FIXTURE_TEST(a_misspelt_stock_name_is_refused_with_the_nearest),
      FIXTURE_TEST(config_gives_the_names_the_class_and_the_size),
      FIXTURE_TEST(the_grid_is_stretched_over_the_sprite),
      FIXTURE_TEST(explosions_alone_play_on_the_stock_cruisers_art),
      FIXTURE_TEST(a_hull_with_no_events_plays_a_default_script_with_a_warning),
      FIXTURE_TEST(a_hull_with_no_breakup_breaks_up_at_its_last_event_with_a_warning),
      FIXTURE_TEST(a_ship_breaks_up_whatever_its_script_or_its_folder_says),
      FIXTURE_TEST(an_unknown_effect_plays_a_blast_under_its_own_name),
      FIXTURE_TEST(each_event_but_the_breakup_releases_a_pod_unless_the_config_says_otherwise),
      FIXTURE_TEST(an_event_takes_a_scale_an_angle_and_a_tint),
      FIXTURE_TEST(an_event_takes_repeats_a_chance_and_a_jitter),
      FIXTURE_TEST(hulks_give_pieces_and_the_emitters_that_ride_on_them),
      FIXTURE_TEST(with_no_hulk_texture_or_no_pieces_a_hulk_is_made),
      FIXTURE_TEST(a_fighter_leaves_one_of_its_cells_of_the_wreck_atlas),
      FIXTURE_TEST(targets_give_patches_and_emitters_and_a_flag_of_0_keeps_one_off),
      FIXTURE_TEST(wreckage_keys_override_those_of_the_breakup_and_leave_the_rest),
      FIXTURE_TEST(a_hull_is_made_from_text_and_a_rectangle_of_an_atlas),
      FIXTURE_TEST(the_grids_top_is_at_the_nose_and_the_pivot_is_the_origin),
      FIXTURE_TEST(scattered_events_fall_on_the_opaque_part),
      FIXTURE_TEST(a_def_that_makes_no_sense_is_refused_with_the_cause),
      FIXTURE_TEST(one_request_gives_one_hull_and_one_name_is_not_given_twice),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
