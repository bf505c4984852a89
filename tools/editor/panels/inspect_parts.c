// The Hulk and Targets tabs: a list of the parts, and the numbers and emitters of the selected one.
#include "editor/actions.h"
#include "editor/model/parts.h"
#include "editor/panels/panels.h"
#include "editor/panels/values.h"

static number_def on_grid(part_kind kind, double width) {
  return (number_def){.width = width, .max = part_grid(kind), .whole = true};
}

static void box_rows(part_kind kind, GString *value, brs_box box) {
  form_label("top left", COLOR_TEXT);
  bool changed = pair_field("min", &box.min, on_grid(kind, 0));
  form_label("bottom right", COLOR_TEXT);
  changed |= pair_field("max", &box.max, on_grid(kind, 0));
  if (changed && box.min.x < box.max.x && box.min.y < box.max.y)
    part_set_box(kind, value, &box);
}

static void target_rows(app *self, GString *value, part *read) {
  brs_vec2 point = read->point;
  form_label("x, y", COLOR_TEXT);
  if (pair_field("point", &point, on_grid(PART_TARGET, 0)))
    part_move(PART_TARGET, value, vec_sub(point, read->point));
  if (form_label("emitter", COLOR_TEXT).hovered)
    tooltip("emitter", "Plays at the target once it has been hit.");
  if (effect_field_with_button(self, read->emitter, "none"))
    part_set_emitter(value, read->emitter);
  if (form_label("damage patch", COLOR_TEXT).hovered)
    tooltip("damage patch", "The part of the damage texture that shows once the target has been hit.");
  bool has_patch = read->has_box;
  brs_box patch = box_around(point, NEW_PATCH_REACH);
  if (toggle(&has_patch))
    part_set_box(PART_TARGET, value, has_patch ? &patch : NULL);
}

static void mount_rows(app *self, part_kind kind, GString *value, int index) {
  mount read;
  if (!part_read_mount(kind, value, index, &read))
    return;
  ui_push_id(frame_text("mount %d", index));
  bool changed = effect_field_with_button(self, read.effect, NULL);
  form_label("x, y", COLOR_DIM);
  changed |= pair_field("point", &read.point, on_grid(kind, ui_room().x - FIELD_HEIGHT - 2));
  ui_same_line(2);
  bool removed = button(.icon = ICON_DELETE, .width = FIELD_HEIGHT, .height = FIELD_HEIGHT, .style = BUTTON_FLAT);
  explain("Remove this emitter", NULL);
  ui_pop_id();
  if (removed)
    part_remove_mount(value, index);
  else if (changed)
    part_set_mount(kind, value, index, &read);
}

static void inspect_part(app *self, part_kind kind, const char *id) {
  list parts = model_read_list(&self->model, part_section(kind));
  list_entry *entry = list_find(&parts, id);
  part read;
  bool adds_mount = false;
  if (entry && part_read(kind, entry->value, &read)) {
    heading(frame_text("%s %d", kind == PART_HULK ? "Piece" : "Target", entry->key));
    ui_push_id(id);
    if (kind == PART_TARGET)
      target_rows(self, entry->value, &read);
    if (read.has_box)
      box_rows(kind, entry->value, read.box);
    heading(kind == PART_HULK ? "Emitters" : "Lasting sparks");
    for (int i = 0; i < read.mount_count; i++)
      mount_rows(self, kind, entry->value, i);
    adds_mount =
        button(.icon = ICON_ADD, .label = kind == PART_HULK ? "Add an emitter" : "Add sparks", .width = ui_room().x);
    ui_pop_id();
  }
  list_write(&parts);
  if (adds_mount)
    model_add_mount(&self->model, id, vec_round(vec_add(box_middle(read.box), vec(8, 8))));
}

const char *pick_from_list(app *self, const char *noun) {
  id_set *selection = self->model.selected[self->model.mode];
  g_auto(list) parts = model_read_list(&self->model, mode_section(self->model.mode));
  const char *first = NULL;
  if (list_count(&parts) == 0)
    return NULL;
  ui_begin_list("parts", MIN(list_count(&parts), 6.5) * FIELD_HEIGHT + 8);
  for (int i = 0; i < list_count(&parts); i++) {
    const list_entry *entry = list_at(&parts, i);
    bool selected = id_set_has(selection, entry->id);
    first = first ? first : selected ? entry->id : NULL;
    ui_push_id(entry->id);
    if (list_row(.label = frame_text("%s %d", noun, entry->key), .color = palette_color((unsigned)entry->key),
                 .selected = selected)
            .clicked) {
      if (!extends_selection(self))
        id_set_only(selection, NULL);
      press_to_select(self, selection, entry->id);
    }
    ui_pop_id();
  }
  ui_end_list();
  return first;
}

void inspect_parts(app *self) {
  part_kind kind = self->model.mode == MODE_HULK ? PART_HULK : PART_TARGET;
  ui_text(FONT_TITLE, COLOR_TEXT, kind == PART_HULK ? "Hulk" : "Targets");
  hint(kind == PART_HULK ? "Drag out a rectangle for each piece of the wreck. With none, the wreck is torn up for you."
                         : "Where the living ship shows damage when it is hit. Click the hull to place one.");
  const char *selected = pick_from_list(self, kind == PART_HULK ? "Piece" : "Target");
  if (!selected)
    return;
  double width = share_of_row(2);
  action_button(self, ACTION_DUPLICATE, .label = "Duplicate", .width = width);
  ui_same_line(GAP);
  action_button(self, ACTION_DELETE, .label = "Delete", .width = width);
  inspect_part(self, kind, selected);
}
