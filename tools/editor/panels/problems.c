// The errors and warnings of what is shown, by line, over the foot of the picture.
#include "common/path.h"
#include "common/report.h"
#include "editor/panels/panels.h"

#define MAX_LISTED 100
#define ROW_HEIGHT 54.0
#define MAX_SHARE 0.4

static const char *escaped(const char *text) {
  char safe[512];
  return frame_text("%s", escape_text(text, safe, sizeof safe));
}

static void list_problem(const problem *found) {
  const char *place =
      found->line > 0 ? frame_text("%s:%d", path_name(found->file), found->line) : path_name(found->file);
  ui_set_cursor(vec_add(ui_cursor(), vec(8, 2)));
  ui_text(FONT_MONO, found->severity == BRS_ERROR ? COLOR_ERROR : COLOR_WARNING, escaped(place));
  ui_same_line(2 * GAP);
  ui_text(FONT_MONO, COLOR_DIM, escaped(found->source));
  ui_set_cursor(vec_add(ui_cursor(), vec(8, -2)));
  ui_text(FONT_TEXT, COLOR_TEXT, escaped(found->text));
}

static const char *summary(const preview *shown) {
  const validation *found = &shown->validation;
  if (found->errors == 0)
    return frame_text("%d warning%s", found->warnings, found->warnings == 1 ? "" : "s");
  return frame_text("%d error%s%s", found->errors, found->errors == 1 ? "" : "s",
                    preview_is_playable(shown) ? ". The last good version is playing." : "");
}

void draw_problems(app *self) {
  const preview *shown = &self->model.preview;
  int count = MIN(shown->validation.errors + shown->validation.warnings, MAX_LISTED);
  self->problems_hidden &= count > 0;
  if (count == 0)
    return;
  brs_box box = self->layout.viewport;
  double height =
      BUTTON_HEIGHT + 8 + (self->problems_hidden ? 0 : fmin(count * ROW_HEIGHT, box_size(box).y * MAX_SHARE));
  ui_set_cursor(vec(box.min.x, box.max.y - height));
  ui_begin_list("problems", height);
  bool broken = shown->validation.errors > 0;
  self->problems_hidden ^=
      list_row(.icon = broken ? ICON_ERROR : ICON_WARNING, .label = summary(shown),
               .note = self->problems_hidden ? "Show" : "Hide", .color = broken ? COLOR_ERROR : COLOR_WARNING)
          .clicked;
  for (int i = 0; i < count && !self->problems_hidden; i++)
    list_problem(&g_array_index(shown->validation.problems, problem, i));
  ui_end_list();
}
