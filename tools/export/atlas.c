#include "export/atlas.h"

#include <math.h>
#include <stdlib.h>

#include <cJSON.h>

#include "common/path.h"
#include "common/report.h"

#define MAX_TEXT 4096

static double to_ms(double time_us) {
  return round(time_us) / BRS_MILLISECOND;
}

static cJSON *create_text(const char *text) {
  char valid[MAX_TEXT];
  return cJSON_CreateString(escape_stray_bytes(text, valid, sizeof valid));
}

static void add_point(cJSON *object, double x, double y) {
  cJSON_AddNumberToObject(object, "x", x);
  cJSON_AddNumberToObject(object, "y", y);
}

static void add_size(cJSON *object, int width, int height) {
  cJSON_AddNumberToObject(object, "w", width);
  cJSON_AddNumberToObject(object, "h", height);
}

static void add_cell(cJSON *object, const atlas_info *atlas, int column, int row) {
  add_point(object, column * atlas->cell_width, row * atlas->cell_height);
  add_size(object, atlas->cell_width, atlas->cell_height);
}

static void describe_frame(cJSON *frame, const atlas_info *atlas, int index) {
  add_cell(cJSON_AddObjectToObject(frame, "frame"), atlas, index % atlas->columns, index / atlas->columns);
  cJSON_AddFalseToObject(frame, "rotated");
  cJSON_AddFalseToObject(frame, "trimmed");
  add_cell(cJSON_AddObjectToObject(frame, "spriteSourceSize"), atlas, 0, 0);
  add_size(cJSON_AddObjectToObject(frame, "sourceSize"), atlas->cell_width, atlas->cell_height);
  add_point(cJSON_AddObjectToObject(frame, "pivot"), atlas->pivot.x, atlas->pivot.y);
  cJSON_AddNumberToObject(frame, "time", to_ms((double)atlas->from_us + index * atlas->frame_us));
  cJSON_AddNumberToObject(frame, "duration", to_ms(atlas->frame_us));
}

static void add_frames(cJSON *root, const atlas_info *atlas) {
  char stem[MAX_TEXT];
  escape_stray_bytes(path_name(atlas->image_path), stem, sizeof stem);
  stem[path_stem_length(stem)] = '\0';
  cJSON *frames = cJSON_AddObjectToObject(root, "frames");
  cJSON *animation = cJSON_AddArrayToObject(cJSON_AddObjectToObject(root, "animations"), stem);
  for (int i = 0; i < atlas->columns * atlas->rows; i++) {
    char *name = format_text("%s_%04d.png", stem, i);
    describe_frame(cJSON_AddObjectToObject(frames, name), atlas, i);
    cJSON_AddItemToArray(animation, cJSON_CreateString(name));
    free(name);
  }
}

static void add_cues(cJSON *cues, const atlas_info *atlas) {
  for (int i = 0; i < atlas->events.count; i++) {
    const brs_event *event = &atlas->events.items[i];
    double frame = floor((double)(event->time_us - atlas->from_us) / atlas->frame_us);
    if (event->kind != BRS_EVENT_CUE || frame < 0 || frame >= atlas->columns * atlas->rows)
      continue;
    cJSON *cue = cJSON_CreateObject();
    cJSON_AddItemToObject(cue, "name", create_text(event->name));
    cJSON_AddNumberToObject(cue, "time", to_ms((double)event->time_us));
    cJSON_AddNumberToObject(cue, "frame", frame);
    add_point(cue, event->position.x / atlas->units_per_pixel, event->position.y / atlas->units_per_pixel);
    cJSON_AddNumberToObject(cue, "strength", event->strength);
    cJSON_AddNumberToObject(cue, "duration", to_ms((double)event->duration_us));
    cJSON_AddItemToArray(cues, cue);
  }
}

static void add_meta(cJSON *meta, const atlas_info *atlas) {
  cJSON_AddStringToObject(meta, "app", "Brisance");
  cJSON_AddStringToObject(meta, "version", brs_version());
  cJSON_AddItemToObject(meta, "image", create_text(path_name(atlas->image_path)));
  cJSON_AddStringToObject(meta, "format", "RGBA8888");
  add_size(cJSON_AddObjectToObject(meta, "size"), atlas->columns * atlas->cell_width, atlas->rows * atlas->cell_height);
  cJSON_AddStringToObject(meta, "scale", "1");
  cJSON_AddBoolToObject(meta, "premultipliedAlpha", atlas->premultiplied);
  cJSON_AddBoolToObject(meta, "loop", atlas->loops);
  cJSON_AddNumberToObject(meta, "fps", BRS_SECOND / atlas->frame_us);
  cJSON_AddNumberToObject(meta, "unitsPerPixel", atlas->units_per_pixel);
  add_cues(cJSON_AddArrayToObject(meta, "cues"), atlas);
}

bool atlas_write_json(const atlas_info *atlas, FILE *stream) {
  cJSON *root = cJSON_CreateObject();
  add_frames(root, atlas);
  add_meta(cJSON_AddObjectToObject(root, "meta"), atlas);
  char *text = cJSON_Print(root);
  cJSON_Delete(root);
  if (!text)
    return false;
  fprintf(stream, "%s\n", text);
  cJSON_free(text);
  return true;
}
