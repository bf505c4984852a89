// The tabs on the right, which say what is being edited.
#include "editor/panels/panels.h"

static const char *const labels[MODE_COUNT] = {"Events", "Ship", "Cuts", "Hulk", "Targets", "Hits", "Effect"};

static void tab(app *self, edit_mode mode, double width) {
  model *m = &self->model;
  ui_item item = ui_area(labels[mode], vec(width, BAR_HEIGHT));
  ui_same_line(0);
  bool enabled = mode == MODE_EFFECT || m->hull, current = mode == m->mode;
  write_in(item.box, 0.5, current ? FONT_STRONG : FONT_TEXT,
           !enabled                  ? COLOR_FAINT
           : current || item.hovered ? COLOR_TEXT
                                     : COLOR_DIM,
           labels[mode]);
  if (current)
    ui_fill(box_grow(cut_bottom(&item.box, 2), -GAP, 0), COLOR_ACCENT, 1);
  const lane *selected = m->mode == MODE_EVENTS ? lanes_first_selected(m) : NULL;
  if (item.clicked && mode == MODE_EFFECT && selected)
    g_strlcpy(self->effect_to_edit, selected->name, sizeof self->effect_to_edit);
  else if (item.clicked)
    model_set_mode(m, mode);
}

static void inspect(app *self) {
  const model *m = &self->model;
  const document *doc = model_document(m);
  if (!doc)
    hint(m->mode == MODE_EFFECT
             ? "Start a new effect, or pick one in the library. Or select an event, and come back here."
             : "Pick a hull in the library, or start one from a picture.");
  else if (!document_is_text(doc))
    hint("This file cannot be edited here. Save it as UTF-8 in a text editor.");
  else if (m->mode == MODE_EVENTS)
    inspect_events(self);
  else if (m->mode == MODE_SHIP)
    inspect_ship(self);
  else if (m->mode == MODE_CUTS)
    inspect_cuts(self);
  else if (m->mode == MODE_HITS)
    inspect_hits(self);
  else if (m->mode == MODE_EFFECT)
    inspect_effect(self);
  else
    inspect_parts(self);
}

void inspector_panel(app *self) {
  model *m = &self->model;
  brs_box box = self->layout.inspector;
  problems_panel(self, &box);
  const document *doc = model_document(m);
  ui_begin_panel(frame_text("inspector %d %u", m->mode, doc ? g_str_hash(doc->path) : 0), box, COLOR_PANEL, vec(8, 12),
                 true);
  inspect(self);
  ui_end_panel();

  brs_box tabs = self->layout.tabs;
  ui_begin_panel("tabs", tabs, COLOR_PANEL, vec(0, 0), false);
  ui_fill(box_of(tabs.min.x, tabs.max.y - 1, tabs.max.x, tabs.max.y), COLOR_LINE, 0);
  double spare = box_size(tabs).x - GAP;
  for (edit_mode mode = 0; mode < MODE_COUNT; mode++)
    spare -= ui_measure(FONT_STRONG, labels[mode]).x;
  for (edit_mode mode = 0; mode < MODE_COUNT; mode++)
    tab(self, mode, floor(ui_measure(FONT_STRONG, labels[mode]).x + spare / MODE_COUNT));
  ui_end_panel();

  if (*self->effect_to_edit)
    self->show_selection = model_open_effect(m, self->effect_to_edit);
  *self->effect_to_edit = '\0';
}
