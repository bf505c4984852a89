// Lays out an emitter's keys, and writes the tables of records.h as GLSL.
#include "scene/records.h"

#include "assets/art/outline_field.h"
#include "base/maths.h"

#include <stdio.h>
#include <string.h>

typedef struct glsl_type {
  int words;
  const char *from_bits;
} glsl_type;

// clang-format off
static const glsl_type
    type_float = {1, "uintBitsToFloat"}, type_vec2 = {2, "uintBitsToFloat"}, type_vec3 = {3, "uintBitsToFloat"},
    type_vec4 = {4, "uintBitsToFloat"}, type_mat2 = {4, "mat2_from_bits"}, type_int = {1, "int"},
    type_ivec4 = {4, "ivec4"}, type_uint = {1, "uint"}, type_bool = {1, "bool"};
// clang-format on

// ---- An emitter's keys

// Null for those that are not in the record.
static const glsl_type *type_of(const brs_key *key) {
  static const glsl_type *const types[] = {
      [BRS_KEY_NUMBER] = &type_float, [BRS_KEY_INTEGER] = &type_int, [BRS_KEY_SWITCH] = &type_bool,
      [BRS_KEY_CHOICE] = &type_int,   [BRS_KEY_RANGE] = &type_vec3,  [BRS_KEY_VECTOR] = &type_vec2,
      [BRS_KEY_COLOR] = &type_vec4};
  return (int)key->type < BRS_COUNT(types) ? types[key->type] : NULL;
}

// Each key takes the first texel with room for it, so that few words are wasted and few texels read.
brs_emitter_layout brs_lay_out_emitter(void) {
  const brs_section_table *keys = brs_section_table_of(BRS_SECTION_EMITTER);
  const int head = BRS_TEXELS(sizeof(brs_emitter_record));
  brs_emitter_layout layout = {.texels = head};
  int used[BRS_MAX_EMITTER_KEYS] = {0}, channel = 4 * BRS_FIRST_CURVE_STRIP;
  for (int i = 0; i < keys->field_count; i++) {
    const glsl_type *type = type_of(&keys->fields[i].key);
    layout.places[i] = keys->fields[i].key.type == BRS_KEY_CURVE ? channel++ : -1;
    if (!type)
      continue;
    int texel = 0;
    while (used[texel] + type->words > 4)
      texel++;
    layout.places[i] = 4 * (head + texel) + used[texel];
    layout.texels += used[texel] == 0;
    used[texel] += type->words;
  }
  layout.strips = (channel + 3) / 4;
  return layout;
}

static double to_shader_units(const brs_key *key) {
  return strcmp(key->unit, "ms") == 0 ? 1e-3 : strncmp(key->unit, "degrees", strlen("degrees")) == 0 ? BRS_DEGREE : 1;
}

static void pack_key(const brs_key *key, const void *value, uint32_t *words) {
  double unit = to_shader_units(key);
  const brs_range *range = value;
  const brs_vec2 *vector = value;
  brs_gpu_vec4 floats = {0};
  if (key->type == BRS_KEY_SWITCH || key->type == BRS_KEY_CHOICE || key->type == BRS_KEY_INTEGER) {
    *words = (uint32_t)(key->type == BRS_KEY_INTEGER ? (int)*(const double *)value : *(const int *)value);
    return;
  }
  if (key->type == BRS_KEY_NUMBER)
    floats.x = (float)(*(const double *)value * unit);
  else if (key->type == BRS_KEY_RANGE && !isnan(range->min))
    floats = brs_to_vec4(range->min * unit, range->max * unit, range->skew, 0);
  else if (key->type == BRS_KEY_VECTOR)
    floats = brs_to_vec4(vector->x * unit, vector->y * unit, 0, 0);
  else if (key->type == BRS_KEY_COLOR)
    floats = brs_color_to_vec4(*(const brs_color *)value);
  memcpy(words, &floats, type_of(key)->words * sizeof *words);
}

void brs_pack_emitter_key(const brs_emitter_layout *layout, int key, const brs_emitter *emitter, uint32_t *texels) {
  const brs_field *field = &brs_section_table_of(BRS_SECTION_EMITTER)->fields[key];
  if (type_of(&field->key))
    pack_key(&field->key, (const char *)emitter + field->offset, texels + layout->places[key]);
}

void brs_pack_emitter(const brs_emitter_layout *layout, const brs_emitter_record *head, const brs_emitter *emitter,
                      uint32_t *texels) {
  const brs_section_table *keys = brs_section_table_of(BRS_SECTION_EMITTER);
  memcpy(texels, head, sizeof *head);
  for (int i = 0; i < keys->field_count; i++)
    brs_pack_emitter_key(layout, i, emitter, texels);
}

// ---- GLSL

typedef struct field {
  const char *name;
  const glsl_type *type;
} field;

typedef struct record {
  const char *name, *texels; // in GLSL: the accessors' prefix, and the constant that holds the size
  const char *table;         // the function that reads a texel; null for the uniforms
  const field *fields;
} record;

// clang-format off
#define FIELD(type, name) {#name, &type_##type},
#define RECORD(name, NAME, table) {#name, #NAME "_TEXELS", table, (const field[]){BRS_##NAME##_FIELDS(FIELD) {0}}}
static const record records[] = {
  RECORD(emitter, EMITTER, "frame_texel"),
  RECORD(hull_point, HULL_POINT, "catalog_texel"),
  RECORD(book, BOOK, "catalog_texel"),
  RECORD(book_frame, BOOK_FRAME, "catalog_texel"),
  RECORD(span, SPAN, "frame_texel"),
  RECORD(surface, SURFACE, "frame_texel"),
  RECORD(front, FRONT, "frame_texel"),
  RECORD(sprite, SPRITE, "frame_texel"),
  RECORD(light, LIGHT, "frame_texel"),
  RECORD(glare, GLARE, "frame_texel"),
  RECORD(ring, RING, "frame_texel"),
  RECORD(stroke, STROKE, "frame_texel"),
  RECORD(node, NODE, "frame_texel"),
  RECORD(shield, SHIELD, "frame_texel"),
  RECORD(u, UNIFORMS, NULL),
};

// Floats go as their text, which no locale can change.
#define TEXT(value) #value
#define FLOAT(name) FLOAT_AS(#name, BRS_##name)
#define FLOAT_AS(name, value) "#define " name " float(" TEXT(value) ")\n"
static const char floats[] =
  FLOAT(ATLAS_TOP_LEVEL) FLOAT(NOISE_CELLS) FLOAT(CURVE_SAMPLES) FLOAT(HEAT_LIGHT) FLOAT(SETTLING) FLOAT(STREAK_LENGTH)
  FLOAT(MAP_RANGE) FLOAT(TEAR_RANGE) FLOAT(OUTLINE_RANGE) FLOAT(NOISE_TILES) FLOAT(FAR_PLATING)
  FLOAT(FAR_BOOK) FLOAT(FAR_VEIL);

#define INT(name) {#name, BRS_##name, ""},
#define SHAPE(name, ...) INT(SHAPE_##name)
#define LOOK(name, ...) INT(LOOK_##name)
#define SPRITE_KIND(name) INT(SPRITE_##name)
#define QUESTION(name) {"ASK_" #name, BRS_ASK_##name, "u"},
static const struct { const char *name; int value; const char *suffix; } integers[] = {
  INT(QUADS_PER_INSTANCE) INT(SPLAT_GROUP) INT(HULL_POINTS) INT(DAMAGE_SIDE) INT(COLOR_STRIP) INT(RAMP_STRIP)
  INT(COLLIDE_NONE) INT(COLLIDE_DIE)
  INT(AIM_OUTWARD) INT(TRIGGER_DEATH) INT(FILTER_NEAREST) INT(SHADING_CLOUD) INT(SHADING_PICTURE)
  INT(SHADING_BOOK) INT(POINTS_PER_INSTANCE) INT(SHEET_TEXELS) INT(BOOK_PAGE) INT(PAINT_LEFT_OUT) INT(PAINT_ALONE)
  BRS_SHAPES(SHAPE) BRS_LOOKS(LOOK) BRS_SPRITE_KINDS(SPRITE_KIND) BRS_QUESTIONS(QUESTION)
};
// clang-format on

// A header that outgrew its room would be cut short, and no program would compile.
BRS_PRINTF(2, 3) static void append(char *text, const char *format, ...) {
  size_t length = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + length, BRS_GLSL_HEADER_SIZE - length, format, arguments);
  va_end(arguments);
}

static void write_accessor(char *text, const record *owner, field member, int word) {
  const char *lanes = &"xyzw"[word % 4], *convert = member.type->from_bits;
  int count = member.type->words;
  if (word % 4 + count > 4)
    append(text, "#error %s_%s crosses from one texel into the next\n", owner->name, member.name);
  else if (owner->table)
    append(text, "#define %s_%s(at) %s(%s((at) + %d).%.*s)\n", owner->name, member.name, convert, owner->table,
           word / 4, count, lanes);
  else
    append(text, "#define u_%s %s(u_pass[%d].%.*s)\n", member.name, convert, word / 4, count, lanes);
}

static void write_record(char *text, const record *owner) {
  int word = 0;
  for (const field *member = owner->fields; member->name; word += member++->type->words)
    write_accessor(text, owner, *member, word);
  append(text, "#define %s %d\n", owner->texels, (word + 3) / 4);
}

static void write_emitter_keys(char *text) {
  brs_emitter_layout layout = brs_lay_out_emitter();
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(BRS_SECTION_EMITTER, i)); i++) {
    int place = layout.places[i];
    if (type_of(key))
      write_accessor(text, &records[0], (field){key->name, type_of(key)}, place);
    else if (key->type == BRS_KEY_CURVE)
      append(text, "#define emitter_%s(at, t) curve_at(emitter_curve_row(at), %d, t)[%d]\n", key->name, place / 4,
             place % 4);
  }
  append(text, "#define CURVE_STRIPS %d\n", layout.strips);
}

void brs_write_glsl_header(char text[BRS_GLSL_HEADER_SIZE], int side) {
  snprintf(text, BRS_GLSL_HEADER_SIZE, "%s#define TEXTURE_SIDE %d\n", floats, side);
  for (int i = 0; i < BRS_COUNT(integers); i++)
    append(text, "#define %s %d%s\n", integers[i].name, integers[i].value, integers[i].suffix);
  for (int i = 0; i < BRS_COUNT(records); i++)
    write_record(text, &records[i]);
  write_emitter_keys(text);
}
