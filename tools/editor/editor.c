// The main loop. A pass runs the panels on one piece of input, and is cheap; a picture is painted only once the input
// has run out, and only if something has happened.
#include "editor/editor.h"

#include "common/report.h"
#include "editor/actions.h"
#include "editor/panels/panels.h"
#include "editor/settings.h"

#define POLL_SECONDS 0.1
#define TOOLTIP_SECONDS 0.45
#define LONGEST_FRAME_SECONDS 0.25 // playback slows down rather than skip more
#define THUMBNAIL_SECONDS 0.08     // spent on them between two frames
#define JOURNAL_SECONDS 0.5        // between two copies of a drag that is under way
#define REFRAME_RATIO 3.0
#define CURVE_HEIGHT 260.0
#define GLIMPSE_MS 150.0
#define HIT_RADIUS 10.0    // at first, on a ship of the effects' written size
#define NOTICE_SECONDS 6.0 // and then until the author is back
#define CLICK_REACH 4.0
#define SETTLING_PASSES 2 // Dear ImGui takes these to size a popup

typedef struct clocks {
  double pass, frame, poll, journal;
  bool mouse_rests;
} clocks;

static double seconds_since(double *then) {
  double now = glfwGetTime(), elapsed = now - *then;
  *then = now;
  return elapsed;
}

// Until there is a window, only the terminal hears.
static void hear(void *user, const brs_diagnostic *diagnostic) {
  app *self = user;
  self->terminal.log(self->terminal.user, diagnostic);
  if (self->window.handle)
    dialog_complain(self, diagnostic);
}

// ---- A pass

static void follow_drag(app *self) {
  const window *win = &self->window;
  if (win->pressed == GLFW_MOUSE_BUTTON_LEFT)
    workspace_commit(self->model.work);
  self->drag.moved |= self->drag.kind != DRAG_NONE && vec_distance(win->input.mouse, self->drag.from) > CLICK_REACH;
  if (self->drag.kind != DRAG_NONE && win->key == GLFW_KEY_ESCAPE) {
    workspace_rollback(self->model.work);
    self->drag = (drag){0};
  }
}

// A new subject is fitted, and so is one that has outgrown its frame or shrunk to a dot.
static void frame_subject(app *self) {
  const model *m = &self->model;
  const preview *shown = &m->preview;
  if (!preview_is_playable(shown))
    return;
  double reach = stage_extent(&shown->stage, 1, 1), start_ms = m->mode == MODE_EFFECT ? m->use.start_ms : 0;
  bool is_new = g_strcmp0(self->framed, shown->path) != 0 ||
                (shown->stage.effect && fabs(log(reach / self->framed_reach)) > log(REFRAME_RATIO));
  if (is_new) {
    g_free(self->framed);
    self->framed = g_strdup(shown->path);
    self->framed_reach = reach;
    viewport_fit(self, false);
    self->hit_tool.radius = fmax(1, round(HIT_RADIUS * preview_scale(shown)));
  }
  if (is_new || start_ms != self->framed_start_ms)
    timeline_fit(self);
  self->framed_start_ms = start_ms;
}

// What was opened or searched for in one effect would only hide the next.
static void follow_effect(app *self) {
  if (self->inspected == self->model.effect)
    return;
  self->inspected = self->model.effect;
  self->curve = NULL;
  *self->key_search = '\0';
}

static void show_selection(app *self) {
  model *m = &self->model;
  const lane *row = lanes_first_selected(m);
  double start_ms = row ? row->start_ms : m->use.start_ms, now_ms = playback_ms(&m->playback);
  double length_ms = row ? row->length_ms : (double)m->playback.end_us / BRS_MILLISECOND;
  if (!m->playback.playing && (now_ms <= start_ms || now_ms > start_ms + length_ms / 2))
    playback_seek(&m->playback, llround(start_ms + fmin(GLIMPSE_MS, length_ms / 4)) * BRS_MILLISECOND);
  self->show_selection = false;
}

static void lay_out(app *self) {
  panes wanted = self->panes;
  if (curve_in_view(self))
    wanted.timeline_height = fmax(wanted.timeline_height, CURVE_HEIGHT);
  self->layout = layout_for(self->window.size, wanted);
}

static void run_pass(app *self, clocks *times) {
  window *win = &self->window;
  self->keys_are_taken = ui_is_typing();
  bool keys_are_free = !ui_has_popup() && !win->input.buttons[GLFW_MOUSE_BUTTON_LEFT];
  follow_drag(self);
  if (keys_are_free && self->dialogs.kind == DIALOG_NONE)
    actions_take_key(self);
  lay_out(self);
  self->cursor = GLFW_ARROW_CURSOR;
  g_queue_clear(&self->thumbnails.due); // those that are still in view ask again

  widgets_begin_frame(times->mouse_rests && !win->input.buttons[GLFW_MOUSE_BUTTON_LEFT]);
  ui_begin_frame(&win->input, win->size, win->scale, seconds_since(&times->pass));
  viewport_panel(self);
  transport_panel(self);
  (curve_in_view(self) ? curve_panel : timeline_panel)(self);
  panel_edges(self);
  inspector_panel(self);
  browser_panel(self);
  menu_bar(self);
  status_bar(self);
  dialogs_run(self);
  ui_end_frame();

  bool held = win->input.buttons[GLFW_MOUSE_BUTTON_LEFT];
  if (!held)
    self->drag = (drag){0};
  model_update(&self->model, !held && !ui_is_typing());
  if (self->drag.kind == DRAG_HANDLE) // which keeps it in view
    self->framed_reach = stage_extent(&self->model.preview.stage, 1, 1);
  if (!held)
    frame_subject(self);
  follow_effect(self);
  if (self->show_selection)
    show_selection(self);
  window_use_up_input(win);
}

// ---- A frame

static void set_title(app *self) {
  const model *m = &self->model;
  const document *doc = model_document(m) ? model_document(m) : m->hull;
  const char *subject = m->preview.stage.hull ? brs_hull_get_info(m->preview.stage.hull).title : "";
  window_set_title(&self->window, !doc ? "Brisance"
                                       : frame_text("%s%s%s%s - Brisance", document_name(doc),
                                                    document_is_dirty(doc) ? "*" : "", *subject ? " - " : "", subject));
}

static void paint(app *self, clocks *times) {
  window *win = &self->window;
  if (self->dialogs.kind == DIALOG_EXPORT)
    export_draw_scene(self);
  else
    scene_draw(&self->scene, &self->model.preview,
               (scene_look){.camera = viewport_camera(self), .layers = EXPORT_ALL_LAYERS, .has_backdrop = true});
  run_pass(self, times);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, win->pixel_width, win->pixel_height);
  glClearColor(0.04f, 0.05f, 0.06f, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ui_render();
  glfwSwapBuffers(win->handle);
  set_title(self);
  window_set_cursor(win, self->cursor);
}

static void take_requests(app *self) {
  window *win = &self->window;
  if (self->dialogs.kind == DIALOG_NONE)
    for (unsigned i = 0; i < win->dropped->len; i++)
      app_open(self, win->dropped->pdata[i]);
  g_ptr_array_set_size(win->dropped, 0);
  if (win->close_asked)
    app_quit(self);
  win->close_asked = false;
}

// True if any has changed what the window shows. Files wait for a drag or an export to end.
static bool run_timers(app *self, clocks *times) {
  double now = glfwGetTime();
  bool rests = now - self->window.last_input_time > TOOLTIP_SECONDS, changed = rests && !times->mouse_rests;
  times->mouse_rests = rests;
  if (self->notice && now > self->notice_time + NOTICE_SECONDS && self->window.last_input_time > self->notice_time) {
    g_clear_pointer(&self->notice, g_free);
    changed = true;
  }
  if (now - times->poll >= POLL_SECONDS && self->drag.kind == DRAG_NONE && !self->dialogs.export.job) {
    times->poll = now;
    changed |= model_poll(&self->model);
  }
  return changed;
}

// Before the frame is shown, so that no edit that the author has seen can be lost, whatever ends the process.
static void keep_work(app *self, clocks *times) {
  bool held = self->window.input.buttons[GLFW_MOUSE_BUTTON_LEFT];
  if (held && glfwGetTime() - times->journal < JOURNAL_SECONDS)
    return;
  times->journal = glfwGetTime();
  journal_update(&self->journal, self->model.work, self->model.logger);
  if (!held)
    settings_save(self);
}

static void make_thumbnails(app *self) {
  for (double end = glfwGetTime() + THUMBNAIL_SECONDS; glfwGetTime() < end && thumbnails_make_one(&self->thumbnails);)
    ;
}

static void run_frame(app *self, clocks *times) {
  window *win = &self->window;
  playback *head = &self->model.playback;
  bool moving = (playback_moves(head) && !glfwGetWindowAttrib(win->handle, GLFW_ICONIFIED)) || self->dialogs.export.job;
  bool busy = !g_queue_is_empty(&self->thumbnails.due) || ui_lacks_letters();
  bool stirred = window_take_input(win, moving || busy ? 0 : POLL_SECONDS) || busy;
  double elapsed = fmin(seconds_since(&times->frame), LONGEST_FRAME_SECONDS);
  stirred |= run_timers(self, times);
  if (!stirred && !moving)
    return;
  take_requests(self);
  make_thumbnails(self);
  if (ui_lacks_letters())
    theme_apply(win->scale);
  for (int passes = stirred ? 1 + SETTLING_PASSES : 0; passes > 0 && !self->done; passes--) {
    run_pass(self, times);
    if (window_next_input(win))
      passes = 2 + SETTLING_PASSES;
  }
  keep_work(self, times);
  if (self->dialogs.export.job) {
    export_advance(self);
  } else if (moving) {
    playback_advance(head, elapsed);
    model_update(&self->model, false);
  }
  paint(self, times);
}

// ---- Starting and ending

static bool run_window(app *self, const editor_def *def, brs_logger logger) {
  if (!window_open(&self->window, def->width, def->height, def->scale, def->logger))
    return false;
  scene_init(&self->scene, &self->model.preview, glfwGetProcAddress, logger);
  bool can_draw = scene_renderer(&self->scene, &self->model.preview) != NULL;
  model_update(&self->model, true);
  if (def->paused)
    playback_seek(&self->model.playback, INTACT_US);
  thumbnails_init(&self->thumbnails, self->model.work, glfwGetProcAddress);
  ask_recovery(self);
  clocks times = {0};
  while (can_draw && !self->done)
    run_frame(self, &times);
  export_cancel(self);
  thumbnails_close(&self->thumbnails);
  scene_close(&self->scene);
  window_close(&self->window);
  return can_draw;
}

bool editor_run(const editor_def *def) {
  g_autofree char *journals = app_journal_folder();
  app self = {.terminal = def->logger,
              .extent = 1,
              .span_ms = 1000,
              .panes = DEFAULT_PANES,
              .journal = journal_create(journals),
              .stroke = g_array_new(false, false, sizeof(brs_vec2)),
              .can_follow = id_set_create(),
              .changed_keys = id_set_create(),
              .overlays = {[OVERLAY_EVENTS] = true},
              .shake = true,
              .hit_tool = {.strength = 1, .part = STOCK_PREFIX "hulls/turret.ini", .scale = 1},
              .brush = "EXP_DESTRUCTION_PLACED",
              .folded = id_set_create()};
  brs_logger logger = {hear, &self};
  model_init(&self.model, def->root, def->seed, logger);
  dialogs_init(&self.dialogs);
  settings_load(&self);
  bool ran = app_open(&self, def->path) && window_connect(def->logger) && run_window(&self, def, logger);
  dialogs_close(&self.dialogs);
  model_close(&self.model);
  g_hash_table_unref(self.folded);
  g_hash_table_unref(self.changed_keys);
  journal_close(&self.journal, false);
  g_array_unref(self.stroke);
  g_hash_table_unref(self.can_follow);
  g_free(self.settings);
  g_free(self.framed);
  g_free(self.notice);
  return ran;
}
