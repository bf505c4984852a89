#include "editor/model/preview.h"

#include <math.h>
#include <string.h>

#include "editor/model/events.h"
#include "editor/model/inputs.h"

// Assets keep all that they have loaded, and a reload reads it all, so they are replaced after this many subjects.
#define MAX_SUBJECTS 12

#define BURNING_US (2 * BRS_SECOND)
#define SHAKE_UNITS 5.0
#define MAX_SHAKE_STRENGTH 4.0

static const battle no_battle;

static const char leftovers_script[] = "[debris]\ncount = 500\nradius = 420\nspeed = 0\nspin = 0\nsize = 4..11\n";

// ---- What the library reads

// Silenced events stay in the script, so that the pods, the fracture and the lanes' lengths are as they were.
static void silence_events(const preview *self, const document *doc, GString *text) {
  g_autoptr(GHashTable) silenced = id_set_create();
  list events = list_read(self->work, self->root, doc->path, text, EVENTS_SECTION);
  for (int i = 0; i < list_count(&events); i++)
    id_set_put(silenced, list_at(&events, i)->id, document_silences(doc, list_at(&events, i)->id));
  events_set_option(&events, silenced, "chance", "0");
  list_write(&events);
  if (id_set_size(doc->soloed) > 0)
    ini_set(text, INI_NAMED("config"), "escapepods", "0");
}

static void silence_sections(const document *doc, GString *text) {
  g_autoptr(GArray) sections = sections_read(text);
  for (unsigned i = 0; i < sections->len; i++)
    if (document_silences(doc, g_array_index(sections, section, i).id))
      section_silence(text, &g_array_index(sections, section, i));
}

static bool serve(void *user, const char *path, brs_bytes *contents) {
  preview *self = user;
  if (g_str_has_prefix(path, STOCK_PREFIX))
    return false;
  watch_add(self->watch, path);
  const document *doc = workspace_find(self->work, path);
  if (!doc)
    return false;
  GString *text = text_copy(doc->text);
  if (document_is_text(doc) && id_set_size(doc->muted) + id_set_size(doc->soloed) > 0) {
    if (doc->kind == BRS_ASSET_HULL)
      silence_events(self, doc, text);
    else
      silence_sections(doc, text);
  }
  if (g_hash_table_size(doc->trials) > 0)
    inputs_write_trials(doc, text);
  contents->size = text->len;
  contents->data = g_string_free(text, false);
  return true;
}

static void release(void *user, brs_bytes contents) {
  (void)user;
  g_free((void *)contents.data);
}

static void note_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  (void)diagnostic;
  ((preview *)user)->validation_due = true;
}

static void renew_assets(preview *self) {
  if (self->before_new_assets)
    self->before_new_assets(self->user);
  brs_assets_destroy(self->assets);
  brs_assets_def def = brs_default_assets_def();
  def.logger = (brs_logger){note_diagnostic, self};
  def.reader = (brs_file_reader){serve, release, self, true};
  self->assets = brs_assets_create(&def);
  if (!self->assets)
    g_error("out of memory");
  self->subjects_loaded = 0;
}

// ---- The stage

double preview_scale(const preview *self) {
  return self->stage.hull ? brs_hull_get_info(self->stage.hull).effect_scale : 1;
}

static void scatter_leftovers(const preview *self, brs_world *world) {
  brs_effect_def script = brs_default_effect_def();
  script.text = leftovers_script;
  brs_instance_def def = brs_default_instance_def(brs_effect_create(self->assets, &script));
  def.scale = preview_scale(self);
  def.seed = 1;
  def.age_us = BRS_SECOND;
  brs_instance_create(world, &def);
}

static void play_guest(const preview *self, brs_world *world) {
  brs_effect_def script = brs_default_effect_def();
  script.path = self->options.guest;
  script.root = self->options.guest_root;
  brs_instance_def def = brs_default_instance_def(brs_effect_create(self->assets, &script));
  def.scale = preview_scale(self);
  def.seed = self->options.seed;
  brs_instance_create(world, &def);
}

static void dress(void *user, brs_world *world) {
  const preview *self = user;
  if (self->options.leftovers)
    scatter_leftovers(self, world);
  if (self->options.guest)
    play_guest(self, world);
}

static void find_moments(preview *self) {
  g_array_set_size(self->moments, 0);
  self->pod_count = 0;
  if (!self->lookahead.world)
    return;
  self->lookahead.def.seed = self->options.seed;
  stage_rewind(&self->lookahead);
  stage_seek(&self->lookahead, -1); // past the cues of the hits
  stage_seek(&self->lookahead, stage_duration_us(&self->lookahead));
  brs_events events = brs_world_get_events(self->lookahead.world);
  for (const brs_event *each = events.items; each < events.items + events.count; each++)
    if (each->kind == BRS_EVENT_CUE || each->kind == BRS_EVENT_BREAKUP || each->kind == BRS_EVENT_BLAST)
      g_array_append_vals(self->moments, each, 1);
    else if (each->kind == BRS_EVENT_POD)
      self->pod_count++;
}

static void start_over(preview *self) {
  stage *scene = &self->stage;
  scene->def.seed = self->options.seed;
  scene->def.motion = self->options.motion;
  stage_rewind(scene);
  if (!self->options.damaged)
    return;
  while (brs_ship_damage(scene->world, scene->ship, (brs_vec2){0, 0}))
    ;
  brs_world_advance(scene->world, BURNING_US);
}

void preview_replay(preview *self) {
  bool is_fought = self->stage.hull && !self->options.guest && !self->options.damaged;
  self->stage.def.battle = self->lookahead.def.battle = is_fought ? &self->battle : &no_battle;
  self->revision++;
  g_clear_pointer(&self->contours, g_array_unref);
  find_moments(self);
  if (preview_is_playable(self))
    start_over(self);
}

static void open_stages(preview *self) {
  stage_def def = {.path = self->path, .root = self->root, .battle = &no_battle, .dress = dress, .user = self};
  stage_def bare = {.path = self->path, .root = self->root, .motion = STAGE_STILL, .battle = &no_battle};
  if (stage_open(&self->stage, self->assets, &def))
    stage_open(&self->lookahead, self->assets, &bare);
}

void preview_init(preview *self, workspace *work, watch *files) {
  *self = (preview){.work = work, .watch = files, .moments = g_array_new(false, false, sizeof(brs_event))};
  renew_assets(self);
}

static void close_subject(preview *self) {
  stage_close(&self->stage);
  stage_close(&self->lookahead);
  validation_free(&self->validation);
  g_clear_pointer(&self->path, g_free);
  g_clear_pointer(&self->root, g_free);
}

void preview_close(preview *self) {
  close_subject(self);
  brs_assets_destroy(self->assets);
  g_array_unref(self->moments);
  g_clear_pointer(&self->contours, g_array_unref);
}

void preview_show(preview *self, const document *subject, const char *root) {
  self->subject = subject;
  if (g_strcmp0(self->path, subject ? subject->path : NULL) == 0 && g_strcmp0(self->root, root) == 0)
    return;
  close_subject(self);
  if (++self->subjects_loaded > MAX_SUBJECTS)
    renew_assets(self);
  if (subject) {
    self->path = g_strdup(subject->path);
    self->root = g_strdup(root);
    brs_assets_reload(self->assets);
    open_stages(self);
  }
  self->validation_due = true;
  preview_replay(self);
}

void preview_reload(preview *self) {
  brs_reload_result result = brs_assets_reload(self->assets);
  self->validation_due |= self->validation.errors + self->validation.warnings > 0;
  bool was_playable = preview_is_playable(self);
  if (self->subject && !was_playable)
    open_stages(self);
  if (result.reloaded > 0 || was_playable != preview_is_playable(self))
    preview_replay(self);
}

void preview_set_options(preview *self, preview_options wanted) {
  preview_options *worn = &self->options;
  if (wanted.seed == worn->seed && wanted.leftovers == worn->leftovers && wanted.damaged == worn->damaged &&
      wanted.motion == worn->motion && wanted.guest == worn->guest)
    return;
  *worn = wanted;
  preview_replay(self);
}

void preview_seek(preview *self, int64_t time_us) {
  if (preview_is_playable(self) && !self->options.damaged && time_us != self->stage.time_us)
    stage_seek(&self->stage, time_us);
}

void preview_validate(preview *self) {
  if (!self->validation_due || !self->subject)
    return;
  validation_free(&self->validation);
  self->validation = validation_run(self->work, self->subject, self->root);
  self->validation_due = false;
}

bool preview_is_playable(const preview *self) {
  return self->stage.world != NULL;
}

const GArray *preview_contours(preview *self) {
  if (!self->contours)
    self->contours = trace_shards(self->stage.hull);
  return self->contours;
}

brs_vec2 preview_shake(const preview *self, int64_t time_us) {
  double strength = 0;
  for (unsigned i = 0; i < self->moments->len; i++) {
    const brs_event *cue = &g_array_index(self->moments, brs_event, i);
    int64_t left_us = cue->time_us + cue->duration_us - time_us;
    if (cue->kind == BRS_EVENT_CUE && g_ascii_strcasecmp(cue->name, "shake") == 0 && cue->time_us <= time_us &&
        left_us > 0)
      strength += cue->strength * pow((double)left_us / (double)cue->duration_us, 2);
  }
  // Waves of unrelated rates pass for noise, and are the same on every pass.
  double t = (double)time_us / BRS_SECOND,
         size = SHAKE_UNITS * preview_scale(self) * fmin(strength, MAX_SHAKE_STRENGTH);
  return (brs_vec2){size * (sin(71 * t) + sin(113 * t + 1)) / 2, size * (sin(83 * t + 2) + sin(131 * t)) / 2};
}
