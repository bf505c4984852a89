// A ruler with the cues, and under it a lane for each event of a hull or section of an effect.
#include "editor/panels/panels.h"

#define MARGIN 14.0 // at each end of the track; the right one holds the scroll bar
#define CUE_ROW_HEIGHT 18.0
#define MIN_SPAN_MS 40.0
#define MAX_SPAN_MS 3600000.0
#define MIN_TICK_GAP 56.0
#define MIN_BAR_WIDTH 8.0
#define TOGGLE_WIDTH 22.0
#define INDENT 14.0
#define EFFECT_SPAN_MS 1500.0

// ---- The axis

static double track_left(const app *self) {
  return self->layout.lanes.min.x + LANE_LABEL_WIDTH + MARGIN;
}

static double ms_per_point(const app *self) {
  return self->span_ms / (self->layout.lanes.max.x - MARGIN - track_left(self));
}

// Far enough off the screen stands for any time beyond, an endless one too.
static double x_of(const app *self, double ms) {
  return CLAMP(track_left(self) + (ms - self->from_ms) / ms_per_point(self), -1e4, 1e5);
}

static double ms_at(const app *self, double x) {
  return self->from_ms + (x - track_left(self)) * ms_per_point(self);
}

static double mouse_ms(const app *self) {
  return ms_at(self, self->window.input.mouse.x);
}

static brs_box track_of(const app *self, brs_box row) {
  return box_of(track_left(self) - MARGIN, row.min.y, row.max.x, row.max.y);
}

// A hull's events come early and burn for long, so it is their starts that set the span.
void timeline_fit(app *self) {
  const model *m = &self->model;
  double last_ms = 0, loop_ms = (double)m->playback.loop_end_us / BRS_MILLISECOND;
  for (unsigned i = 0; i < m->lanes->len; i++)
    last_ms = fmax(last_ms, lanes_at(m, (int)i)->start_ms);
  self->from_ms = 0;
  self->span_ms = m->preview.stage.hull ? fmax(1000, 1.5 * last_ms + 300) : loop_ms;
  if (m->mode == MODE_EFFECT && m->preview.stage.hull)
    self->span_ms = last_ms + EFFECT_SPAN_MS;
}

void timeline_zoom(app *self, double about_ms, double factor) {
  double span_ms = CLAMP(self->span_ms / factor, MIN_SPAN_MS, MAX_SPAN_MS);
  self->from_ms = fmax(0, about_ms - (about_ms - self->from_ms) * span_ms / self->span_ms);
  self->span_ms = span_ms;
}

static void navigate(app *self, const ui_item *item, bool wheel_zooms) {
  const ui_input *input = &self->window.input;
  if (item->hovered && wheel_zooms && input->wheel.y != 0)
    timeline_zoom(self, mouse_ms(self), pow(1.25, input->wheel.y));
  if (item->hovered)
    self->from_ms = fmax(0, self->from_ms - input->wheel.x * self->span_ms / 20);
  is_panning(self, item, &self->panning_time);
}

// 1, 2 or 5 times a power of ten.
static double tick_ms(const app *self) {
  double least = MIN_TICK_GAP * ms_per_point(self), decade = pow(10, floor(log10(least)));
  return decade * (least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

static void draw_ticks(const app *self, brs_box box, bool labelled) {
  double step = tick_ms(self);
  for (long i = lround(floor(self->from_ms / step)); (double)i * step < self->from_ms + self->span_ms + step; i++) {
    double ms = (double)i * step, x = round(x_of(self, ms));
    ui_fill(box_of(x, box.min.y, x + 1, box.max.y), labelled ? COLOR_HOVER : fade(COLOR_LINE, 0.6), 0);
    if (labelled)
      write_in(box_of(x + 5, box.min.y, x + MIN_TICK_GAP, box.max.y), 0, FONT_SMALL, COLOR_DIM,
               ms < 1000 ? frame_text("%g ms", ms) : frame_text("%g s", ms / 1000));
  }
}

static double draw_playhead(const app *self, brs_box box) {
  int64_t time_us = self->model.playback.time_us;
  double x = round(time_us < 0 ? x_of(self, 0) - MARGIN / 2 : x_of(self, (double)time_us / BRS_MILLISECOND));
  ui_fill(box_of(x - 1, box.min.y, x + 1, box.max.y), COLOR_ACCENT, 0);
  return x;
}

// ---- The ruler

static void draw_moments(const app *self, brs_box row, bool hovered) {
  const GArray *moments = self->model.preview.moments;
  g_autoptr(GString) near = g_string_new("");
  for (unsigned i = 0; i < moments->len; i++) {
    const brs_event *moment = &g_array_index(moments, brs_event, i);
    bool is_cue = moment->kind == BRS_EVENT_CUE;
    const char *name = is_cue ? moment->name : moment->kind == BRS_EVENT_BLAST ? "shockwave" : "breakup";
    double ms = (double)moment->time_us / BRS_MILLISECOND;
    brs_vec2 at = vec(x_of(self, ms), box_middle(row).y);
    ui_color color = is_cue ? COLOR_GREEN : moment->kind == BRS_EVENT_BLAST ? COLOR_BLUE : COLOR_WHITE;
    double end = x_of(self, ms + (double)moment->duration_us / BRS_MILLISECOND);
    if (is_cue)
      ui_fill(box_of(at.x, at.y - 1, end, at.y + 1), fade(color, 0.35), 0);
    draw_diamond(at, is_cue ? 3.5 : 5.5, color);
    if (hovered && vec_distance(at, self->window.input.mouse) < 7 && near->len < 400)
      g_string_append_printf(near, "%s%s at %.0f ms", near->len ? "\n" : "", name, ms);
  }
  if (near->len)
    tooltip(NULL, near->str);
}

// A bracket over several selected lanes, whose right end stretches them. True if the mouse is on that end.
static bool stretch_handle(app *self, const ui_item *ruler) {
  model *m = &self->model;
  double first_ms = INFINITY, last_ms = 0;
  for (unsigned i = 0; i < m->lanes->len; i++) {
    const lane *row = lanes_at(m, (int)i);
    if (id_set_has(m->selected[m->mode], row->id) && !row->pinned) {
      first_ms = fmin(first_ms, row->start_ms);
      last_ms = fmax(last_ms, row->start_ms);
    }
  }
  if (drag_edits(self, DRAG_STRETCH)) {
    double span_ms = self->drag.last_ms - self->drag.first_ms;
    lanes_stretch(m, fmax(0, 1 + (mouse_ms(self) - ms_at(self, self->drag.from.x)) / span_ms));
  }
  if (last_ms <= first_ms)
    return false;
  brs_box bracket =
      box_of(x_of(self, first_ms), ruler->box.max.y - CUE_ROW_HEIGHT, x_of(self, last_ms), ruler->box.max.y);
  brs_box grip = box_of(bracket.max.x, bracket.min.y, bracket.max.x + 20, bracket.max.y);
  bool hovered = ruler->hovered && box_has(grip, self->window.input.mouse);
  ui_fill(bracket, fade(COLOR_BLUE, 0.22), 0);
  ui_fill(grip, fade(COLOR_BLUE, hovered ? 1 : 0.85), 3);
  write_icon(grip, COLOR_VOID, ICON_LEFT_RIGHT);
  if (hovered)
    tooltip("Stretch in time", "Drag to spread the selection out, or to squeeze it.");
  if (hovered && ruler->pressed) {
    drag_start(self, DRAG_STRETCH, NULL);
    self->drag.first_ms = first_ms;
    self->drag.last_ms = last_ms;
  }
  return hovered;
}

void timeline_rename(app *self, const lane *row) {
  self->renaming.id = row->id;
  self->renaming.is_fresh = self->reveal_selection = true;
  g_strlcpy(self->renaming.title, row->title, sizeof self->renaming.title);
}

// In the ruler's corner. It takes the keys once the mouse has let go, and writes the name when it loses them.
static void name_field(app *self, brs_box box) {
  ui_set_cursor(vec(box.min.x + 8, box_middle(box).y - FIELD_HEIGHT / 2));
  if (self->renaming.is_fresh && !self->window.input.buttons[GLFW_MOUSE_BUTTON_LEFT]) {
    ui_focus_next();
    self->renaming.is_fresh = false;
  }
  ui_edit_text("name", box_size(box).x - 16, self->renaming.title, sizeof self->renaming.title, "Name this lane");
  if (!ui_was_left())
    return;
  if (self->window.key != GLFW_KEY_ESCAPE && model_document(&self->model))
    lanes_rename(&self->model, self->renaming.id, g_strstrip(self->renaming.title));
  self->renaming.id = NULL;
}

static void ruler_corner(app *self, brs_box box) {
  const model *m = &self->model;
  if (self->renaming.id) {
    name_field(self, box);
    return;
  }
  write_in(box_grow(box, -12, 0), 0, FONT_SMALL, COLOR_FAINT,
           frame_text("%u %s%s", m->lanes->len, m->mode == MODE_EFFECT ? "SECTION" : "EVENT",
                      m->lanes->len == 1 ? "" : "S"));
  static const char *const icons[] = {ICON_ZOOM_OUT, ICON_ZOOM_IN, ICON_LEFT_RIGHT};
  static const char *const titles[] = {"Show more time", "Show less time", "Fit the timeline"};
  for (int i = 0; i < 3; i++) {
    ui_set_cursor(vec(box.max.x - 100 + 32 * i, box_middle(box).y - BUTTON_HEIGHT / 2));
    bool clicked = button(.icon = icons[i], .style = BUTTON_FLAT);
    explain(titles[i], "The wheel zooms the ruler, and the right button pans it.");
    if (clicked && i == 2)
      timeline_fit(self);
    else if (clicked)
      timeline_zoom(self, self->from_ms, i == 1 ? 1.5 : 1 / 1.5);
  }
}

static void ruler_panel(app *self) {
  brs_box box = self->layout.ruler;
  ui_begin_panel("ruler", box, COLOR_PANEL, vec(0, 0), false);
  ui_fill(box_of(box.min.x, box.min.y, box.max.x, box.min.y + 1), COLOR_LINE, 0);
  ruler_corner(self, cut_left(&box, LANE_LABEL_WIDTH));
  ui_set_cursor(box.min);
  ui_item item = ui_area("ruler", box_size(box));
  navigate(self, &item, true);
  ui_push_clip(box);
  brs_box cues = cut_bottom(&box, CUE_ROW_HEIGHT);
  draw_ticks(self, box_grow(box, 0, -4), true);
  draw_moments(self, cues, item.hovered);
  bool on_handle = stretch_handle(self, &item);
  if (on_handle || self->drag.kind == DRAG_STRETCH)
    self->cursor = GLFW_HRESIZE_CURSOR;
  if (item.pressed && !on_handle)
    drag_start(self, DRAG_PLAYHEAD, NULL);
  if (self->drag.kind == DRAG_PLAYHEAD)
    playback_seek(&self->model.playback, llround(mouse_ms(self)) * BRS_MILLISECOND);
  double x = draw_playhead(self, item.box), top = item.box.min.y;
  ui_polygon((const brs_vec2[]){{x - 6, top}, {x + 6, top}, {x, top + 8}}, 3, COLOR_ACCENT, 0);
  ui_pop_clip();
  ui_end_panel();
}

// ---- The lanes

ui_color lane_color(const lane *row) {
  return row->kind == BRS_SECTION_PLAY ? effect_color(row->name) : palette_color(row->kind);
}

static brs_box row_box(const ui_item *area, unsigned index) {
  double top = area->box.min.y + index * LANE_HEIGHT;
  return box_of(area->box.min.x, top, area->box.max.x, top + LANE_HEIGHT);
}

static brs_box bar_box(const app *self, const lane *row, brs_box box) {
  double left = round(x_of(self, row->start_ms));
  return box_of(left, box.min.y + 3, fmax(left + MIN_BAR_WIDTH, x_of(self, row->start_ms + row->length_ms)),
                box.max.y - 3);
}

// True if the mouse is on it.
static bool lane_toggle(app *self, const ui_item *area, brs_box box, const lane *row, bool is_solo) {
  document *doc = model_document(&self->model);
  id_set *set = is_solo ? doc->soloed : doc->muted;
  bool hovered = area->hovered && box_has(box, self->window.input.mouse), on = id_set_has(set, row->id);
  ui_color lit = is_solo ? COLOR_WARNING : COLOR_ERROR;
  if (on || hovered)
    ui_fill(box_grow(box, -2, -2), on ? lit : COLOR_HOVER, 3);
  write_in(box, 0.5, FONT_SMALL, on ? COLOR_VOID : hovered ? COLOR_TEXT : COLOR_FAINT, is_solo ? "S" : "M");
  if (hovered)
    tooltip(is_solo ? "Solo" : "Mute", "Changes the preview, and not the file.");
  if (hovered && area->pressed) {
    id_set_put(set, row->id, !on);
    self->model.work->touched = true;
  }
  return hovered;
}

static void draw_lane(const app *self, const lane *row, brs_box box, bool selected, bool hovered) {
  double opacity = document_silences(model_document(&self->model), row->id) ? 0.3 : 1;
  ui_color color = fade(lane_color(row), opacity);
  if (selected || hovered)
    ui_fill(box, selected ? fade(COLOR_ACCENT, 0.11) : fade(COLOR_WHITE, 0.035), 0);
  brs_box label = box_of(box.min.x + 8, box.min.y, box.min.x + LANE_LABEL_WIDTH - 2 * TOGGLE_WIDTH - GAP, box.max.y);
  brs_box indent = cut_left(&label, INDENT * row->depth);
  if (row->depth > 0) {
    brs_vec2 knee = vec_round(vec(indent.max.x - INDENT + 5, box_middle(box).y));
    ui_fill(box_of(knee.x, box.min.y - 4, knee.x + 1, knee.y), COLOR_FAINT, 0);
    ui_fill(box_of(knee.x, knee.y - 1, knee.x + 9, knee.y), COLOR_FAINT, 0);
  }
  ui_disc(box_middle(cut_left(&label, 12)), 3.5, color);
  cut_left(&label, 4);
  const char *note = self->model.mode == MODE_EFFECT ? brs_section_name(row->kind) : frame_text("%g", row->start_ms);
  write_in(cut_right(&label, ui_measure(FONT_SMALL, note).x + GAP), 1, FONT_SMALL, COLOR_FAINT, note);
  write_in(label, 0, FONT_SMALL, fade(selected ? COLOR_ACCENT : COLOR_TEXT, fmax(opacity, 0.45)),
           *row->title ? row->title : row->name);

  brs_box bar = bar_box(self, row, box);
  ui_push_clip(track_of(self, box));
  ui_fill_ramp(bar, fade(color, selected ? 0.85 : 0.5), fade(color, selected ? 0.3 : 0.12));
  ui_fill(box_of(bar.min.x - 1, bar.min.y - 1, bar.min.x + 4, bar.max.y + 1), selected ? COLOR_WHITE : color, 2);
  ui_pop_clip();
}

static void press_lane(app *self, const ui_item *area, const lane *row, bool on_bar) {
  model *m = &self->model;
  if (m->mode != MODE_EFFECT)
    model_set_mode(m, MODE_EVENTS);
  press_to_select(self, lanes_selection(m), row->id);
  drag_start(self, on_bar ? DRAG_LANE : DRAG_LANE_BAND, row->id);
  if (area->double_clicked && !extends_selection(self) && on_bar)
    playback_seek(&m->playback, llround(row->start_ms) * BRS_MILLISECOND);
  else if (area->double_clicked && !extends_selection(self))
    timeline_rename(self, row);
}

// True if the mouse is on something of the lane's.
static bool run_lane(app *self, const ui_item *area, unsigned index) {
  const lane *row = lanes_at(&self->model, (int)index);
  brs_vec2 mouse = self->window.input.mouse;
  brs_box box = row_box(area, index), label = box_of(box.min.x, box.min.y, box.min.x + LANE_LABEL_WIDTH, box.max.y);
  bool hovered = area->hovered && box_has(box, mouse), on_label = hovered && box_has(label, mouse);
  bool on_bar = hovered && !on_label && box_has(box_grow(bar_box(self, row, box), 5, 3), mouse);
  draw_lane(self, row, box, id_set_has(lanes_selection(&self->model), row->id), hovered);
  cut_right(&label, 4);
  bool on_toggle = lane_toggle(self, area, cut_right(&label, TOGGLE_WIDTH), row, true);
  on_toggle |= lane_toggle(self, area, cut_right(&label, TOGGLE_WIDTH), row, false);
  if (on_bar && !row->pinned)
    self->cursor = GLFW_HRESIZE_CURSOR;
  if (on_bar)
    tooltip(row->name, isinf(row->length_ms) ? frame_text("From %g ms, without end", row->start_ms)
                                             : frame_text("From %g ms, for %.0f ms", row->start_ms, row->length_ms));
  if (area->pressed && (on_bar || (on_label && !on_toggle)))
    press_lane(self, area, row, on_bar);
  return on_bar || on_label;
}

// Takes the lanes whose bars or names the band touches.
static void select_in_band(app *self, const ui_item *area) {
  model *m = &self->model;
  brs_box band = box_between(self->drag.from, self->window.input.mouse);
  draw_rubber_band(band);
  if (m->mode != MODE_EFFECT)
    model_set_mode(m, MODE_EVENTS);
  if (!extends_selection(self))
    id_set_only(lanes_selection(m), NULL);
  for (unsigned i = 0; i < m->lanes->len; i++) {
    brs_box box = row_box(area, i), bar = bar_box(self, lanes_at(m, (int)i), box);
    if (boxes_touch(band, bar) || boxes_touch(band, cut_left(&box, LANE_LABEL_WIDTH)))
      id_set_put(lanes_selection(m), lanes_at(m, (int)i)->id, true);
  }
}

static void follow_lane_drags(app *self, const ui_item *area) {
  model *m = &self->model;
  if (drag_edits(self, DRAG_LANE))
    lanes_shift(m, round(mouse_ms(self) - ms_at(self, self->drag.from.x)));
  if ((drag_clicks(self, DRAG_LANE) || drag_clicks(self, DRAG_LANE_BAND)) && !extends_selection(self))
    id_set_only(lanes_selection(m), self->drag.id);
  if (self->drag.kind == DRAG_LANE_BAND && self->drag.moved)
    select_in_band(self, area);
}

static void reveal_selection(app *self, const ui_item *area) {
  const model *m = &self->model;
  const lane *first = lanes_first_selected(m);
  if (!first || !self->reveal_selection)
    return;
  brs_box box = row_box(area, (unsigned)(first - lanes_at(m, 0)));
  ui_scroll_to(box.min.y, box.max.y);
  self->reveal_selection = false;
}

void timeline_panel(app *self) {
  const model *m = &self->model;
  if (self->panning_time)
    self->from_ms = fmax(0, self->from_ms - self->window.motion.x * ms_per_point(self));
  ruler_panel(self);

  brs_box box = self->layout.lanes;
  unsigned count = model_document(m) ? m->lanes->len : 0;
  ui_begin_panel("lanes", box, COLOR_WELL, vec(0, 0), true);
  ui_item area = ui_area("lanes", vec(ui_room().x, fmax(count * LANE_HEIGHT + GAP, box_size(box).y)));
  navigate(self, &area, self->window.input.ctrl);
  ui_fill(box_of(box.min.x, box.min.y, box.min.x + LANE_LABEL_WIDTH, box.max.y), COLOR_PANEL, 0);
  ui_push_clip(track_of(self, box));
  draw_ticks(self, box, false);
  ui_pop_clip();

  bool taken = false;
  for (unsigned i = 0; i < count; i++)
    if (boxes_touch(box, row_box(&area, i)))
      taken |= run_lane(self, &area, i);
  if (area.pressed && !taken && count > 0)
    drag_start(self, DRAG_LANE_BAND, NULL);
  follow_lane_drags(self, &area);
  reveal_selection(self, &area);
  ui_push_clip(track_of(self, box));
  draw_playhead(self, box);
  ui_pop_clip();
  ui_end_panel();
}
