// The errors and warnings of what is shown, by line, at the foot of the inspector.
#include "common/path.h"
#include "common/report.h"
#include "editor/model/pictures.h"
#include "editor/panels/panels.h"

#define MAX_LISTED 100
#define ROW_HEIGHT 120.0
#define MAX_SHARE 0.4

static const char *escaped(const char *text) {
  char safe[512];
  return frame_text("%s", escape_text(text, safe, sizeof safe));
}

static void list_problem(app *self, const problem *found) {
  const char *place =
      found->line > 0 ? frame_text("%s:%d", path_name(found->file), found->line) : path_name(found->file);
  g_autofree char *astray = picture_astray(&self->model, found);
  ui_space(vec(0, 2));
  ui_text(FONT_SMALL, found->severity == BRS_ERROR ? COLOR_ERROR : COLOR_WARNING, escaped(place));
  if (*found->source)
    ui_text(FONT_MONO, COLOR_DIM, escaped(found->source));
  ui_text(FONT_TEXT, COLOR_TEXT,
          astray ? "This picture is outside your folder, where a game could not load it." : escaped(found->text));
  ui_push_id(place);
  if (astray && button(.label = "Copy it in", .width = ui_room().x, .style = BUTTON_PRIMARY) &&
      picture_fetch(&self->model, found))
    app_notify(self, "Copied %s beside %s", astray, path_name(found->file));
  ui_pop_id();
}

static const char *summary(const preview *shown) {
  const validation *found = &shown->validation;
  if (found->errors == 0)
    return frame_text("%d warning%s", found->warnings, found->warnings == 1 ? "" : "s");
  return frame_text("%d error%s%s", found->errors, found->errors == 1 ? "" : "s",
                    preview_is_playable(shown) ? ". The last good version plays." : "");
}

void problems_panel(app *self, brs_box *room) {
  const preview *shown = &self->model.preview;
  int count = MIN(shown->validation.errors + shown->validation.warnings, MAX_LISTED);
  self->problems_hidden &= count > 0;
  if (count == 0)
    return;
  double height =
      BUTTON_HEIGHT + 8 + (self->problems_hidden ? 0 : fmin(count * ROW_HEIGHT, box_size(*room).y * MAX_SHARE));
  ui_begin_panel("problems", cut_bottom(room, height), COLOR_WELL, vec(8, 6), true);
  bool broken = shown->validation.errors > 0;
  self->problems_hidden ^=
      list_row(.icon = broken ? ICON_ERROR : ICON_WARNING, .label = summary(shown),
               .note = self->problems_hidden ? "Show" : "Hide", .color = broken ? COLOR_ERROR : COLOR_WARNING)
          .clicked;
  for (int i = 0; i < count && !self->problems_hidden; i++)
    list_problem(self, &g_array_index(shown->validation.problems, problem, i));
  ui_end_panel();
}
