// The real window, worked with the mouse and the keys.
#include "display.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "common/picture.h"
#include "editor/ui/theme.h"

#define HEAD(name)                                                                                                     \
  "; mine\r\n[config]\r\nname = " name "\r\nsprite = hull.png\r\n[wreckage]\r\nhulk = no\r\n[slots]\r\n0 = 1\r\n"
#define EVENTS "[explosions]\r\n4 = 460,0,0,EXP_STARTBREAKUP ; last\r\n"
#define SHIP(name) HEAD(name) EVENTS
#define RED 0xff0000u
#define GREEN 0x00ff00u

static void write_sprite(uint32_t color) {
  picture square;
  assert_true(picture_create(&square, 16, 16, (brs_logger){0}));
  for (int i = 0; i < 16 * 16; i++)
    memcpy(square.rgba + 4 * i, (uint8_t[]){color >> 16 & 255, color >> 8 & 255, color & 255, 255}, 4);
  assert_true(picture_save_png(&square, "hull.png", (brs_logger){0}));
  picture_free(&square);
}

static layout open_ship(void) {
  write_sprite(RED);
  write_text("ship.ini", SHIP("Ours"));
  return open_editor("ship.ini");
}

static bool titled(const char *title) {
  return strcmp(window_title(), title) == 0;
}

// Whether the middle of the picture has this colour of the sprite's, however it is lit.
static bool shows(const layout *at, uint32_t channel) {
  uint32_t pixel = pixel_at(box_middle(at->viewport));
  return (pixel & channel & 0x808080) && !(pixel & ~channel & 0xc0c0c0);
}

typedef struct added_event {
  int ms, x, y;
} added_event;

// Saves. The file must be the first one and one more line.
static added_event save_and_read(void) {
  eventually(titled("ship.ini* - Ours - Brisance"));
  xdotool("key ctrl+s");
  eventually(titled("ship.ini - Ours - Brisance"));
  const char *text = read_text("ship.ini");
  added_event read = {0};
  assert_true(g_str_has_prefix(text, SHIP("Ours")));
  assert_int_equal(sscanf(text + strlen(SHIP("Ours")), "5 = %d,%d,%d,", &read.ms, &read.x, &read.y), 3);
  assert_true(g_str_has_suffix(text, ",EXP_DESTRUCTION_PLACED\r\n"));
  return read;
}

static void an_author_scrubs_adds_drags_undoes_saves_and_sees_outside_changes(void **state) {
  (void)state;
  layout at = open_ship();
  brs_vec2 middle = box_middle(at.viewport), ruler = vec(at.ruler.min.x + LANE_LABEL_WIDTH + 90, at.ruler.min.y + 10);
  eventually(shows(&at, RED));
  drag(vec_add(ruler, vec(100, 0)), ruler);
  click(middle);
  added_event first = save_and_read();
  assert_between(first.ms, 100, 250);
  assert_near(first.x, 128, 3);
  assert_near(first.y, 128, 3);

  brs_vec2 bar = vec(ruler.x + 4, at.lanes.min.y + 1.5 * LANE_HEIGHT);
  drag(middle, vec_add(middle, vec(40, -40)));
  drag(bar, vec_add(bar, vec(50, 0)));
  added_event dragged = save_and_read();
  assert_true(dragged.ms > first.ms + 50 && dragged.x > first.x + 30 && dragged.y < first.y - 30);

  xdotool("key ctrl+z ctrl+z ctrl+y");
  added_event redone = save_and_read();
  assert_true(redone.ms == first.ms && redone.x == dragged.x && redone.y == dragged.y);
  xdotool("key ctrl+z ctrl+z ctrl+s");
  eventually(strcmp(read_text("ship.ini"), SHIP("Ours")) == 0);

  write_text("ship.ini", SHIP("Theirs"));
  eventually(titled("ship.ini - Theirs - Brisance"));
  write_sprite(GREEN);
  eventually(shows(&at, GREEN));
  click(middle);
  xdotool("key ctrl+s ctrl+q");
  assert_editor_exits();
  assert_non_null(
      strstr(read_text("ship.ini"), keep(g_strdup_printf("\n5 = %d,", first.ms)))); // the playhead has stayed
}

static void the_keys_play_and_step_and_quitting_asks_about_edits(void **state) {
  (void)state;
  layout at = open_ship();
  eventually(shows(&at, RED));
  xdotool("key l space");
  eventually(!shows(&at, RED));
  xdotool("key Down Down Down Down Down r space"); // slowly, or a late pause would miss the ship
  eventually(shows(&at, RED));

  xdotool("key Home Right shift+Right Right ctrl+Left");
  click(box_middle(at.viewport));
  xdotool("key ctrl+q Escape");
  assert_int_equal(save_and_read().ms, 265); // 0, then 250 + 16.7 - 1
  xdotool("key ctrl+q");
  assert_editor_exits();
}

static void save_and_expect(const char *name, const char *part) {
  xdotool("key ctrl+s");
  eventually(strstr(read_text(name), part));
}

// Of the inspector's first field, in the row that lies this far below its top.
static brs_vec2 field_at(const layout *at, double down) {
  return vec_add(at->inspector.min, vec(160, down));
}

#define SECOND_KEY_ROW 237
#define STRENGTH_ROW 189
#define HITS_TAB 78 // from the right

static void a_new_effect_is_aimed_by_its_handles_and_tab_leads_from_field_to_field(void **state) {
  (void)state;
  layout at = open_ship();
  xdotool("key ctrl+shift+n Return");
  eventually(titled("my_effect.ini - Brisance"));
  xdotool("key space");
  brs_vec2 middle = box_middle(at.viewport);
  drag(vec_add(middle, vec(110, 0)), vec_add(middle, vec(0, 100)));
  drag(vec_add(middle, vec(0, -70)), vec_add(middle, vec(60, 60)));
  save_and_expect("my_effect.ini", "spread = ");
  int direction, spread;
  assert_int_equal(
      sscanf(strstr(read_text("my_effect.ini"), "direction"), "direction = %d spread = %d", &direction, &spread), 2);
  assert_near(direction, 90, 2);
  assert_near(spread, 90, 5);
  click(field_at(&at, SECOND_KEY_ROW));
  xdotool("key 1 5 0 0 Tab 1 6 0 0 Return");
  save_and_expect("my_effect.ini", "life = 1500..1600\n");
}

static void the_picture_follows_an_effect_that_grows_from_nothing(void **state) {
  (void)state;
  write_text("grow.ini", "[effect]\n");
  layout at = open_editor("grow.ini");
  xdotool("key 2 Right Right");
  write_text("grow.ini", "[emitter]\nposition = 200, 0\nlook = disc\nsize = 300\ncolor = ff0000\n");
  brs_vec2 aside = vec_add(box_middle(at.viewport), vec(box_size(at.viewport).y / 4, 0));
  eventually((pixel_at(aside) & 0x808080) == 0x800000);
}

static void a_name_in_any_script_shows_and_enter_creates_its_hull_without_a_copy(void **state) {
  (void)state;
  write_sprite(RED);
  assert_int_equal(rename("hull.png", "Größe 戦艦 #2.png"), 0);
  open_editor("Größe 戦艦 #2.png");
  xdotool("key Return");
  eventually(g_file_test("Größe 戦艦 #2.ini", G_FILE_TEST_EXISTS));
  assert_non_null(strstr(read_text("Größe 戦艦 #2.ini"), "#2.png"));
  kill_editor(SIGKILL);

  write_text("戦.ini", "[light]\n");
  write_text("艦.ini", "[light]\n");
  layout at = open_editor("戦.ini");
  brs_box title = box_around(vec_add(at.inspector.min, vec(20, 22)), 10);
  uint32_t first = hash_of_pixels(title);
  kill_editor(SIGKILL);
  open_editor("艦.ini");
  eventually(hash_of_pixels(title) != first);
}

static void a_killed_editor_offers_its_edits_back_and_keeps_its_panels(void **state) {
  (void)state;
  static const int signals[] = {SIGTERM, SIGHUP, SIGKILL};
  layout at = open_ship();
  drag(box_middle(at.inspector_edge), vec_add(box_middle(at.inspector_edge), vec(-100, 0)));
  panes wider = DEFAULT_PANES;
  wider.inspector_width += 100;
  at = layout_for(vec(MIN_WIDTH, MIN_HEIGHT), wider);
  click(box_middle(at.viewport));
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    eventually(titled("ship.ini* - Ours - Brisance"));
    kill_editor(signals[i]);
    open_editor("ship.ini");
    xdotool("key Return");
  }
  assert_near(save_and_read().x, 128, 4);
  assert_int_equal(pixel_at(vec_add(at.inspector.min, vec(2, 100))), COLOR_PANEL >> 8);
  xdotool("key ctrl+q");
  assert_editor_exits();
  g_autoptr(GDir) journals = g_dir_open(".home/brisance/unsaved", 0, NULL);
  assert_null(g_dir_read_name(journals));
}

static void an_export_takes_the_remembered_settings_and_makes_a_tight_loop(void **state) {
  (void)state;
  assert_int_equal(g_mkdir_with_parents(".home/brisance", 0700), 0);
  write_text(".home/brisance/editor.ini", "[export]\nformat=3\nframing=1\nwidth=64\ncolumns=2\nrows=1\nfps=nan\n");
  write_text("jet.ini", "[emitter]\nrate = 60\nspeed = 200\nspread = 0\nalpha = 1\n");
  open_editor("jet.ini");
  xdotool("key ctrl+e Return");
  eventually(g_file_test("jet_atlas.json", G_FILE_TEST_EXISTS));
  picture atlas;
  assert_true(picture_load(&atlas, "jet_atlas.png", (brs_logger){0}));
  assert_int_equal(atlas.width, 2 * 64);
  assert_true(atlas.height < 24);
  int light = 0; // at the far end of the first frame, which a cold start would leave empty
  for (int x = 40; x < 60; x++)
    light += picture_at(&atlas, x, atlas.height / 2)[0];
  picture_free(&atlas);
  assert_true(light > 20 * 100);
}

static void a_click_shoots_a_hole_that_an_export_keeps_and_repair_mends(void **state) {
  (void)state;
  assert_int_equal(g_mkdir_with_parents(".home/brisance", 0700), 0);
  write_text(".home/brisance/editor.ini", "[export]\nformat=5\nframing=1\nwidth=32\neffects=0\n");
  layout at = open_ship();
  eventually(shows(&at, RED));
  click(vec(at.tabs.max.x - HITS_TAB, box_middle(at.tabs).y));
  drag(field_at(&at, STRENGTH_ROW), vec_add(field_at(&at, STRENGTH_ROW), vec(160, 0)));
  click(box_middle(at.viewport));
  eventually(!shows(&at, RED));
  xdotool("key ctrl+e Return");
  eventually(g_file_test("ship_still.png", G_FILE_TEST_EXISTS));
  picture still;
  assert_true(picture_load(&still, "ship_still.png", (brs_logger){0}));
  assert_true(picture_at(&still, still.width / 2, still.height / 2)[0] < 0x80);
  picture_free(&still);
  click(vec_add(field_at(&at, STRENGTH_ROW), vec(-80, 32)));
  eventually(shows(&at, RED));
  assert_true(titled("ship.ini - Ours - Brisance"));
}

static int red_at(brs_vec2 point) {
  return (int)(pixel_at(point) >> 16);
}

static void the_preview_of_an_export_fades_at_the_edges_of_its_crop(void **state) {
  (void)state;
  write_text("card.ini", "[emitter]\ncount = 1\nlook = disc\nsize = 300\nspeed = 0\nalpha = 1\ncolor = ff0000\n");
  open_editor("card.ini");
  xdotool("key ctrl+e");
  brs_vec2 corner = {152, 105}, middle = {312, 265}, rim = {314, 285}, inside = {340, 285}, fade_switch = {668, 225};
  eventually(red_at(rim) > 0x80);
  drag(corner, vec_sub(middle, vec(2, 2)));
  eventually(red_at(rim) < red_at(inside) / 2);
  click(fade_switch);
  eventually(red_at(rim) > 0x80);
}

static void with_no_display_it_points_to_render(void **state) {
  (void)state;
  const char *display = keep(g_strdup(g_getenv("DISPLAY")));
  g_unsetenv("DISPLAY");
  outcome result = run("view", "flak"), missing = run("view", "missing.ini");
  g_setenv("DISPLAY", display, true);
  assert_outcome(result, 1, "there is no display");
  assert_outcome(result, 1, "brisance render");
  assert_outcome(missing, 1, "missing.ini");
}

int main(int count, char **words) {
  if (count > 1)
    cmocka_set_test_filter(words[1]);
  const struct CMUnitTest window[] = {
      editor_test(an_author_scrubs_adds_drags_undoes_saves_and_sees_outside_changes),
      editor_test(the_keys_play_and_step_and_quitting_asks_about_edits),
      editor_test(a_new_effect_is_aimed_by_its_handles_and_tab_leads_from_field_to_field),
      editor_test(the_picture_follows_an_effect_that_grows_from_nothing),
      editor_test(a_name_in_any_script_shows_and_enter_creates_its_hull_without_a_copy),
      editor_test(a_killed_editor_offers_its_edits_back_and_keeps_its_panels),
      editor_test(an_export_takes_the_remembered_settings_and_makes_a_tight_loop),
      editor_test(a_click_shoots_a_hole_that_an_export_keeps_and_repair_mends),
      editor_test(the_preview_of_an_export_fades_at_the_edges_of_its_crop),
      scratch_test(with_no_display_it_points_to_render),
  };
  return cmocka_run_group_tests(window, start_display, stop_display);
}
