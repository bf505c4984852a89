#include "editor/actions.h"

#include "editor/model/clipboard.h"
#include "editor/panels/panels.h"

#define CTRL GLFW_MOD_CONTROL
#define SHIFT GLFW_MOD_SHIFT

#define LEAP_US (250 * BRS_MILLISECOND)
#define STRETCH_STEP 1.25
#define ZOOM_STEP 1.4

static const action actions[ACTION_COUNT] = {
    [ACTION_NEW_EFFECT] = {"New effect…", ICON_EFFECT, NEEDS_NOTHING, 'N', CTRL | SHIFT, "Blank, or from a template.",
                           "File"},
    [ACTION_NEW] = {"New from a picture…", ICON_SHIP, NEEDS_NOTHING, 'N', CTRL,
                    "Writes a first death for a ship picture. You can drop one on the window too.", NULL},
    [ACTION_OPEN] = {"Open…", ICON_FOLDER, NEEDS_NOTHING, 'O', CTRL, NULL, NULL},
    [ACTION_SAVE] = {"Save", ICON_SAVE, NEEDS_DOCUMENT, 'S', CTRL, "The hull, and the effects that you edited.", ""},
    [ACTION_SAVE_AS] = {"Save as…", NULL, NEEDS_DOCUMENT, 'S', CTRL | SHIFT, NULL, NULL},
    [ACTION_EXPORT] = {"Export…", ICON_EXPORT, NEEDS_PLAYABLE, 'E', CTRL, "A film, frames or a flipbook.", NULL},
    [ACTION_QUIT] = {"Quit", NULL, NEEDS_NOTHING, 'Q', CTRL, NULL, ""},

    [ACTION_UNDO] = {"Undo", ICON_UNDO, NEEDS_UNDO, 'Z', CTRL, NULL, "Edit"},
    [ACTION_REDO] = {"Redo", ICON_REDO, NEEDS_REDO, 'Y', CTRL, NULL, NULL},
    [ACTION_CUT] = {"Cut", NULL, NEEDS_SELECTION, 'X', CTRL, NULL, ""},
    [ACTION_COPY] = {"Copy", ICON_COPY, NEEDS_SELECTION, 'C', CTRL, "For another file, or a text editor.", NULL},
    [ACTION_PASTE] = {"Paste", ICON_PASTE, NEEDS_EDITABLE, 'V', CTRL, "Adds what was copied, at its own time.", NULL},
    [ACTION_DUPLICATE] = {"Duplicate", ICON_DUPLICATE, NEEDS_SELECTION, 'D', CTRL, NULL, NULL},
    [ACTION_DELETE] = {"Delete", ICON_DELETE, NEEDS_SELECTION, GLFW_KEY_DELETE, 0, NULL, NULL},
    [ACTION_SELECT_ALL] = {"Select all", NULL, NEEDS_LANES, 'A', CTRL, NULL, ""},
    [ACTION_SELECT_NONE] = {"Select none", NULL, NEEDS_SELECTION, GLFW_KEY_ESCAPE, 0, NULL, NULL},
    [ACTION_MIRROR_SIDEWAYS] = {"Mirror left to right", ICON_LEFT_RIGHT, NEEDS_SELECTED_EVENTS, 'H', 0, NULL, ""},
    [ACTION_MIRROR_LENGTHWAYS] = {"Mirror fore to aft", ICON_FORE_AFT, NEEDS_SELECTED_EVENTS, 'V', 0, NULL, NULL},
    [ACTION_QUICKEN] = {"Squeeze in time", ICON_SQUEEZE, NEEDS_SEVERAL_LANES, '[', 0, "The first one stays put.", NULL},
    [ACTION_SLACKEN] = {"Stretch in time", ICON_STRETCH, NEEDS_SEVERAL_LANES, ']', 0, "The first one stays put.", NULL},
    [ACTION_RENAME] = {"Name the lane", NULL, NEEDS_SELECTED_LANES, GLFW_KEY_F2, 0, NULL, ""},
    [ACTION_MUTE] = {"Mute", ICON_MUTE, NEEDS_SELECTED_LANES, 'M', 0, "Hides it in the preview. The file keeps it.",
                     NULL},
    [ACTION_SOLO] = {"Solo", ICON_SOLO, NEEDS_SELECTED_LANES, 'S', 0, "Hides all the rest in the preview.", NULL},

    [ACTION_PLAY] = {"Play or pause", ICON_PLAY, NEEDS_PLAYABLE, GLFW_KEY_SPACE, 0, NULL, "Play"},
    [ACTION_RESTART] = {"Restart", NULL, NEEDS_PLAYABLE, 'R', 0, NULL, NULL},
    [ACTION_INTACT] = {"Go to the start", ICON_START, NEEDS_PLAYABLE, GLFW_KEY_HOME, 0, NULL, NULL},
    [ACTION_FRAME_BACK] = {"Back a frame", ICON_FRAME_BACK, NEEDS_PLAYABLE, GLFW_KEY_LEFT, 0, NULL, ""},
    [ACTION_FRAME_ON] = {"On a frame", ICON_FRAME_ON, NEEDS_PLAYABLE, GLFW_KEY_RIGHT, 0, NULL, NULL},
    [ACTION_MS_BACK] = {"Back 1 ms", ICON_MS_BACK, NEEDS_PLAYABLE, GLFW_KEY_LEFT, CTRL, NULL, NULL},
    [ACTION_MS_ON] = {"On 1 ms", ICON_MS_ON, NEEDS_PLAYABLE, GLFW_KEY_RIGHT, CTRL, NULL, NULL},
    [ACTION_LEAP_BACK] = {"Back 250 ms", NULL, NEEDS_PLAYABLE, GLFW_KEY_LEFT, SHIFT, NULL, NULL},
    [ACTION_LEAP_ON] = {"On 250 ms", NULL, NEEDS_PLAYABLE, GLFW_KEY_RIGHT, SHIFT, NULL, NULL},
    [ACTION_SLOWER] = {"Slower", NULL, NEEDS_NOTHING, GLFW_KEY_DOWN, 0, NULL, ""},
    [ACTION_FASTER] = {"Faster", NULL, NEEDS_NOTHING, GLFW_KEY_UP, 0, NULL, NULL},
    [ACTION_LOOP] = {"Loop", ICON_LOOP, NEEDS_NOTHING, 'L', 0, "Starts again once the fire and smoke have gone.", NULL},
    [ACTION_SEED] = {"New seed", ICON_SEED, NEEDS_PLAYABLE, 'N', 0, "The same script, with other random numbers.",
                     NULL},

    [ACTION_LIBRARY] = {"Library", ICON_LIBRARY, NEEDS_NOTHING, 'B', 0, "Your hulls and effects, and the stock ones.",
                        "View"},
    [ACTION_GRID] = {"Grid", ICON_GRID, NEEDS_NOTHING, '1', 0, "The 256 × 256 grid that events lie on.", ""},
    [ACTION_EVENTS] = {"Handles", ICON_EVENT, NEEDS_NOTHING, '2', 0,
                       "Markers and handles to drag. Off, a click adds nothing.", NULL},
    [ACTION_SHARDS] = {"Shards", ICON_SHARDS, NEEDS_NOTHING, '3', 0, "Outlines of what the sprite breaks into.", NULL},
    [ACTION_HULK] = {"Hulk pieces", ICON_HULK, NEEDS_NOTHING, '4', 0, "Outlines of the wreck that stays.", NULL},
    [ACTION_REACH] = {"Blast reach", ICON_REACH, NEEDS_NOTHING, '5', 0, "How far each shockwave pushes.", NULL},
    [ACTION_LEFTOVERS] = {"Leftover debris", ICON_DEBRIS, NEEDS_NOTHING, 'D', 0, "For the shockwave to throw.", ""},
    [ACTION_SHAKE] = {"Camera shake", NULL, NEEDS_NOTHING, 'K', 0, NULL, NULL},
    [ACTION_ZOOM_IN] = {"Zoom in", ICON_ZOOM_IN, NEEDS_PLAYABLE, '=', 0, "The wheel zooms too.", ""},
    [ACTION_ZOOM_OUT] = {"Zoom out", ICON_ZOOM_OUT, NEEDS_PLAYABLE, '-', 0, "The right button pans.", NULL},
    [ACTION_FIT_SHIP] = {"Fit the ship", ICON_SHIP, NEEDS_PLAYABLE, 'F', 0, NULL, NULL},
    [ACTION_FIT_ALL] = {"Fit the explosion", ICON_FIT, NEEDS_PLAYABLE, 'F', SHIFT, NULL, NULL},

    [ACTION_SHORTCUTS] = {"Mouse and keys", NULL, NEEDS_NOTHING, GLFW_KEY_F1, 0, NULL, "Help"},
};

const action *action_at(action_id id) {
  return &actions[id];
}

const char *action_shortcut(action_id id) {
  static const char *const names[GLFW_KEY_LAST + 1] = {
      [GLFW_KEY_SPACE] = "Space", [GLFW_KEY_ESCAPE] = "Esc", [GLFW_KEY_DELETE] = "Delete", [GLFW_KEY_HOME] = "Home",
      [GLFW_KEY_LEFT] = "←",      [GLFW_KEY_RIGHT] = "→",    [GLFW_KEY_UP] = "↑",          [GLFW_KEY_DOWN] = "↓",
      [GLFW_KEY_F1] = "F1",       [GLFW_KEY_F2] = "F2"};
  const action *act = &actions[id];
  return frame_text("%s%s%s", act->mods & CTRL ? "Ctrl+" : "", act->mods & SHIFT ? "Shift+" : "",
                    names[act->key] ? names[act->key] : frame_text("%c", act->key));
}

// ---- State

bool action_is_enabled(const app *self, action_id id) {
  const model *m = &self->model;
  int selected = model_document(m) ? id_set_size(m->selected[m->mode]) : 0;
  bool in_lanes = m->mode == MODE_EVENTS || m->mode == MODE_EFFECT;
  const bool met[] = {
      [NEEDS_NOTHING] = true,
      [NEEDS_DOCUMENT] = m->hull || m->effect,
      [NEEDS_PLAYABLE] = preview_is_playable(&m->preview),
      [NEEDS_EDITABLE] = model_document(m) != NULL,
      [NEEDS_UNDO] = workspace_can_undo(m->work),
      [NEEDS_REDO] = workspace_can_redo(m->work),
      [NEEDS_LANES] = m->lanes->len > 0,
      [NEEDS_SELECTION] = selected > 0,
      [NEEDS_SELECTED_LANES] = in_lanes && selected > 0,
      [NEEDS_SELECTED_EVENTS] = m->mode == MODE_EVENTS && selected > 0,
      [NEEDS_SEVERAL_LANES] = in_lanes && selected > 1,
  };
  return met[actions[id].need];
}

bool action_is_on(const app *self, action_id id) {
  const model *m = &self->model;
  const lane *first = action_is_enabled(self, id) ? lanes_first_selected(m) : NULL;
  switch (id) {
  case ACTION_MUTE:
    return first && id_set_has(model_document(m)->muted, first->id);
  case ACTION_SOLO:
    return first && id_set_has(model_document(m)->soloed, first->id);
  case ACTION_LOOP:
    return m->playback.looping;
  case ACTION_LEFTOVERS:
    return m->leftovers;
  case ACTION_LIBRARY:
    return self->panes.has_library;
  case ACTION_SHAKE:
    return self->shake;
  default:
    return id >= ACTION_GRID && id <= ACTION_REACH && self->overlays[id - ACTION_GRID];
  }
}

// ---- Running

static void open_chosen(app *self, const char *path) {
  app_open(self, path);
}

static bool can_be_opened(const char *path) {
  return names_a_script(path) || names_a_picture(path) || names_a_design(path);
}

static void run_file_action(app *self, action_id id) {
  const model *m = &self->model;
  if (id == ACTION_NEW_EFFECT)
    ask_new_effect(self);
  else if (id == ACTION_NEW)
    ask_for_file(self,
                 (file_request){"Choose a ship picture", "Choose", .lists = names_a_picture, .chosen = ask_new_hull});
  else if (id == ACTION_OPEN)
    ask_for_file(self,
                 (file_request){"Open a hull or an effect", "Open", .lists = can_be_opened, .chosen = open_chosen});
  else if (id == ACTION_SAVE)
    app_save(self);
  else if (id == ACTION_SAVE_AS)
    app_save_as(self, model_document(m) ? model_document(m) : m->hull);
  else if (id == ACTION_EXPORT)
    ask_export(self);
  else
    app_quit(self);
}

static void copy_selection(app *self) {
  g_autofree char *lines = selection_copy(&self->model);
  glfwSetClipboardString(self->window.handle, lines);
  app_notify(self, "Copied. Paste it here, into another file, or into a text editor.");
}

static void paste(app *self) {
  static const char *const wanted[MODE_COUNT] = {[MODE_EVENTS] = "events",
                                                 [MODE_SHIP] = "events",
                                                 [MODE_CUTS] = "cuts",
                                                 [MODE_HULK] = "pieces",
                                                 [MODE_TARGETS] = "targets",
                                                 [MODE_HITS] = "events",
                                                 [MODE_EFFECT] = "sections of an effect"};
  const char *text = glfwGetClipboardString(self->window.handle);
  if (!text || selection_paste(&self->model, text) == 0)
    app_notify(self, "The clipboard holds no %s.", wanted[self->model.mode]);
  else if (self->model.mode == MODE_SHIP || self->model.mode == MODE_HITS)
    model_set_mode(&self->model, MODE_EVENTS);
}

static void run_edit_action(app *self, action_id id) {
  model *m = &self->model;
  switch (id) {
  case ACTION_UNDO:
    model_undo(m);
    break;
  case ACTION_REDO:
    model_redo(m);
    break;
  case ACTION_CUT:
    copy_selection(self);
    selection_delete(m);
    break;
  case ACTION_COPY:
    copy_selection(self);
    break;
  case ACTION_PASTE:
    paste(self);
    break;
  case ACTION_DUPLICATE:
    selection_duplicate(m);
    break;
  case ACTION_DELETE:
    selection_delete(m);
    break;
  case ACTION_SELECT_ALL:
    model_set_mode(m, m->mode == MODE_EFFECT ? MODE_EFFECT : MODE_EVENTS);
    lanes_select_all(m);
    break;
  case ACTION_SELECT_NONE:
    id_set_only(m->selected[m->mode], NULL);
    break;
  case ACTION_MIRROR_SIDEWAYS:
  case ACTION_MIRROR_LENGTHWAYS:
    selection_mirror(m, id == ACTION_MIRROR_SIDEWAYS ? MIRROR_LEFT_RIGHT : MIRROR_FORE_AFT);
    break;
  case ACTION_RENAME:
    timeline_rename(self, lanes_first_selected(m));
    break;
  case ACTION_QUICKEN:
  case ACTION_SLACKEN:
    lanes_stretch(m, id == ACTION_SLACKEN ? STRETCH_STEP : 1 / STRETCH_STEP);
    break;
  default:
    lanes_toggle(m, id == ACTION_MUTE ? model_document(m)->muted : model_document(m)->soloed);
  }
  self->reveal_selection = id == ACTION_PASTE || id == ACTION_DUPLICATE;
  self->show_selection = id == ACTION_PASTE && m->mode == MODE_EFFECT;
}

static void run_play_action(model *m, action_id id) {
  static const int64_t steps_us[ACTION_COUNT] = {
      [ACTION_FRAME_BACK] = -FRAME_US,  [ACTION_FRAME_ON] = FRAME_US,  [ACTION_MS_BACK] = -BRS_MILLISECOND,
      [ACTION_MS_ON] = BRS_MILLISECOND, [ACTION_LEAP_BACK] = -LEAP_US, [ACTION_LEAP_ON] = LEAP_US};
  playback *head = &m->playback;
  if (steps_us[id])
    playback_step(head, steps_us[id]);
  else if (id == ACTION_PLAY)
    playback_toggle(head);
  else if (id == ACTION_RESTART)
    playback_restart(head);
  else if (id == ACTION_INTACT)
    playback_seek(head, INTACT_US);
  else if (id == ACTION_LOOP)
    head->looping = !head->looping;
  else if (id == ACTION_SEED)
    m->seed = (m->seed + 1) % BRS_ANY_SEED;
  else
    head->speed = CLAMP(head->speed * (id == ACTION_FASTER ? 2 : 0.5), SLOWEST_SPEED, FASTEST_SPEED);
}

static void run_view_action(app *self, action_id id) {
  if (id == ACTION_LIBRARY)
    self->panes.has_library ^= true;
  else if (id <= ACTION_REACH)
    self->overlays[id - ACTION_GRID] ^= true;
  else if (id == ACTION_LEFTOVERS)
    self->model.leftovers ^= true;
  else if (id == ACTION_SHAKE)
    self->shake ^= true;
  else if (id <= ACTION_ZOOM_OUT)
    viewport_zoom(self, box_middle(self->layout.viewport), id == ACTION_ZOOM_IN ? ZOOM_STEP : 1 / ZOOM_STEP);
  else
    viewport_fit(self, id == ACTION_FIT_ALL);
}

void action_run(app *self, action_id id) {
  if (!action_is_enabled(self, id))
    return;
  if (id < ACTION_UNDO)
    run_file_action(self, id);
  else if (id < ACTION_PLAY)
    run_edit_action(self, id);
  else if (id < ACTION_LIBRARY)
    run_play_action(&self->model, id);
  else if (id < ACTION_SHORTCUTS)
    run_view_action(self, id);
  else
    dialog_show(self, DIALOG_SHORTCUTS);
}

void actions_take_key(app *self) {
  int key = self->window.key, mods = self->window.mods;
  if (key == 'Z' && mods == (CTRL | SHIFT) && !self->keys_are_taken) // the other habit
    action_run(self, ACTION_REDO);
  action_id end = self->keys_are_taken ? ACTION_UNDO : ACTION_COUNT; // a text field has no use for the File menu's keys
  for (action_id id = 0; key && id < end; id++)
    if (actions[id].key == key && actions[id].mods == mods)
      action_run(self, id);
}

// ---- Buttons

void action_button_with(app *self, action_id id, button_def def) {
  def.icon = def.icon ? def.icon : actions[id].icon;
  def.on = action_is_on(self, id);
  def.disabled = !action_is_enabled(self, id);
  ui_push_id(actions[id].label);
  bool clicked = button_with(def);
  ui_pop_id();
  explain(frame_text("%s  (%s)", actions[id].label, action_shortcut(id)), actions[id].help);
  if (clicked)
    action_run(self, id);
}

void action_icons(app *self, const action_id *ids, int count) {
  for (int i = 0; i < count; i++) {
    action_button(self, ids[i], .style = BUTTON_FLAT);
    ui_same_line(i + 1 < count ? 2 : 2 * GAP);
  }
}
