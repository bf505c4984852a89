// Reads the two XML forms. A .pex's element and attribute, run together, give the .plist's key: <gravity x="1"/> is
// gravityx. So one table serves both.
#include "import/design.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <brisance/authoring.h>
#include <expat.h>

#include "common/path.h"
#include "common/report.h"

#define MAX_UNKNOWN_KEYS 20 // that get a warning each
#define MAX_DEPTH 32
#define MAX_NUMBER 1e12
#define KEY_CAPACITY 80

typedef struct number_key {
  const char *name;
  size_t offset;
  bool needed; // at 0, which is what a missing key gets, the particles would start unseen
} number_key;

// clang-format off
#define NUMBER(name, field) {name, offsetof(design, field), false}
#define VARIED(name, variance_name, field, needed) \
  {name, offsetof(design, field) + offsetof(varied, base), needed}, \
  {variance_name, offsetof(design, field) + offsetof(varied, variance), false}

static const number_key number_keys[] = {
  NUMBER("yCoordFlipped", y_flipped),
  NUMBER("emitterType", mode),
  NUMBER("maxParticles", max_particles),
  NUMBER("duration", duration),
  VARIED("particleLifespan", "particleLifespanVariance", life, false),
  VARIED("angle", "angleVariance", angle, false),
  NUMBER("sourcePositionVariancex", position_variance.x),
  NUMBER("sourcePositionVariancey", position_variance.y),
  VARIED("speed", "speedVariance", speed, false),
  VARIED("radialAcceleration", "radialAccelVariance", radial, false),
  VARIED("tangentialAcceleration", "tangentialAccelVariance", tangential, false),
  NUMBER("gravityx", gravity.x),
  NUMBER("gravityy", gravity.y),
  NUMBER("rotationIsDir", rotation_is_direction),
  VARIED("maxRadius", "maxRadiusVariance", start_radius, false),
  VARIED("minRadius", "minRadiusVariance", end_radius, false),
  VARIED("rotatePerSecond", "rotatePerSecondVariance", orbit, false),
  VARIED("startParticleSize", "startParticleSizeVariance", start_size, true),
  VARIED("finishParticleSize", "finishParticleSizeVariance", end_size, false),
  VARIED("rotationStart", "rotationStartVariance", start_rotation, false),
  VARIED("rotationEnd", "rotationEndVariance", end_rotation, false),
  VARIED("startColorRed", "startColorVarianceRed", start_color[0], false),
  VARIED("startColorGreen", "startColorVarianceGreen", start_color[1], false),
  VARIED("startColorBlue", "startColorVarianceBlue", start_color[2], false),
  VARIED("startColorAlpha", "startColorVarianceAlpha", start_color[3], true),
  VARIED("finishColorRed", "finishColorVarianceRed", end_color[0], false),
  VARIED("finishColorGreen", "finishColorVarianceGreen", end_color[1], false),
  VARIED("finishColorBlue", "finishColorVarianceBlue", end_color[2], false),
  VARIED("finishColorAlpha", "finishColorVarianceAlpha", end_color[3], false),
  NUMBER("blendFuncSource", blend_source),
  NUMBER("blendFuncDestination", blend_destination),
};
// clang-format on

#define NUMBER_KEYS (sizeof number_keys / sizeof *number_keys)

typedef struct reader {
  design *design;
  XML_Parser parser;
  int lines_skipped, depth;
  bool is_binary, failed;
  int unknown_keys;
  bool seen[NUMBER_KEYS];

  char key[KEY_CAPACITY]; // of a plist's next value
  GString *text;          // null outside a plist's key or value
} reader;

static void G_GNUC_PRINTF(3, 4) say(reader *self, brs_severity severity, const char *format, ...) {
  char text[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  brs_logger logger = self->design->logger;
  int line = self->is_binary ? 0 : self->lines_skipped + (int)XML_GetCurrentLineNumber(self->parser);
  if (logger.log && !self->failed)
    logger.log(logger.user, &(brs_diagnostic){severity, self->design->path, line, text});
  if (severity == BRS_ERROR) {
    self->failed = true;
    XML_StopParser(self->parser, XML_FALSE);
  }
}

static bool is(const char *name, const char *wanted) {
  return strcasecmp(name, wanted) == 0;
}

static bool is_blank(const char *text) {
  return text[strspn(text, " \t\r\n")] == '\0';
}

// Editors that run under some locales write a decimal comma. Only "1,000" could mean anything else.
static void read_number(reader *self, const char *key, const char *text, double *value) {
  text += strspn(text, " \t\r\n");
  char *digits = format_text("%s", is(text, "true") ? "1" : is(text, "false") || !*text ? "0" : text), *end;
  char *comma = strchr(digits, ',');
  double whole = fabs(strtod(digits, NULL));
  bool ambiguous = comma && strspn(comma + 1, "0123456789") == 3 && whole >= 1 && whole < 1000;
  if (comma)
    *comma = '.';
  *value = strtod(digits, &end);
  if (ambiguous)
    say(self, BRS_ERROR, "%s is \"%.40s\", where the comma could mark decimals or thousands", key, text);
  else if (end == digits || !is_blank(end) || !(fabs(*value) <= MAX_NUMBER))
    say(self, BRS_ERROR, "%s is \"%.40s\", which is not a number from %g to %g", key, text, -MAX_NUMBER, MAX_NUMBER);
  free(digits);
}

static void keep_text(char **field, const char *text) {
  free(*field);
  *field = is_blank(text) ? NULL : format_text("%s", text);
}

static void take_value(reader *self, const char *key, const char *text) {
  for (size_t i = 0; i < NUMBER_KEYS; i++)
    if (is(key, number_keys[i].name)) {
      self->seen[i] = true;
      read_number(self, key, text, (double *)((char *)self->design + number_keys[i].offset));
      return;
    }
  bool is_editors_own = is(key, "sourcePositionx") || is(key, "sourcePositiony") || is(key, "configName");
  if (is(key, "textureFileName") || is(key, "textureName"))
    keep_text(&self->design->texture_name, text);
  else if (is(key, "textureImageData") || is(key, "textureData"))
    keep_text(&self->design->texture_data, text);
  else if (!is_editors_own && ++self->unknown_keys <= MAX_UNKNOWN_KEYS)
    say(self, BRS_WARNING, "the key \"%s\" is not carried over", key);
}

static void take_attributes(reader *self, const char *element, const char **attributes) {
  for (; *attributes; attributes += 2) {
    char key[KEY_CAPACITY];
    snprintf(key, sizeof key, "%s%s", element, is(attributes[0], "value") ? "" : attributes[0]);
    take_value(self, key, attributes[1]);
  }
}

// A plist's keys and values are at depth 3: in the <dict> in the <plist>.
static void start_element(void *user, const char *name, const char **attributes) {
  reader *self = user;
  if (++self->depth == 1) {
    self->design->is_plist = is(name, "plist");
    if (!self->design->is_plist && !is(name, "particleEmitterConfig"))
      say(self, BRS_ERROR, "it is not a Particle Designer file, which has <plist> or <particleEmitterConfig> here");
  } else if (self->depth > MAX_DEPTH) {
    say(self, BRS_ERROR, "its elements nest past the limit of %d deep", MAX_DEPTH);
  } else if (!self->design->is_plist && self->depth == 2) {
    take_attributes(self, name, attributes);
  } else if (self->design->is_plist && self->depth == 3) {
    self->text = g_string_new("");
  }
}

static void add_text(void *user, const char *text, int size) {
  reader *self = user;
  if (self->text)
    g_string_append_len(self->text, text, size);
}

static void end_element(void *user, const char *name) {
  reader *self = user;
  if (self->depth-- != 3 || !self->text)
    return;
  g_autofree char *text = g_string_free(g_steal_pointer(&self->text), false);
  if (is(name, "key"))
    snprintf(self->key, sizeof self->key, "%s", text);
  else
    take_value(self, self->key, is(name, "true") || is(name, "false") ? name : text);
}

// Entities and default attributes can make gigabytes of a small file, and no editor writes them.
static void check_doctype(void *user, const char *name, const char *system, const char *public, int has_subset) {
  (void)name, (void)system, (void)public;
  if (has_subset)
    say(user, BRS_ERROR, "its DOCTYPE has definitions of its own, such as entities, which are not allowed");
}

static void parse(reader *self, const char *xml, size_t size) {
  for (; size > 0 && isspace((unsigned char)*xml); xml++, size--) // pasted in, but XML allows none before <?xml
    self->lines_skipped += *xml == '\n';
  XML_SetUserData(self->parser, self);
  XML_SetElementHandler(self->parser, start_element, end_element);
  XML_SetStartDoctypeDeclHandler(self->parser, check_doctype);
  XML_SetCharacterDataHandler(self->parser, add_text);
  if (XML_Parse(self->parser, xml, (int)size, XML_TRUE) != XML_STATUS_OK)
    say(self, BRS_ERROR, "it is not sound XML: %s", XML_ErrorString(XML_GetErrorCode(self->parser)));
  if (self->text)
    g_string_free(self->text, true);
}

static bool check(const reader *self) {
  const design *d = self->design;
  if (d->max_particles < 1)
    return report_error(d->logger, d->path, "it has no particles: maxParticles is missing, or below 1");
  double most = brs_key_find(BRS_SECTION_EMITTER, "count")->max;
  if (d->max_particles > most)
    return report_error(d->logger, d->path, "maxParticles is %.0f, and the limit is %.0f", d->max_particles, most);
  if (d->life.base + fabs(d->life.variance) <= 0)
    return report_error(d->logger, d->path, "no particle lives: particleLifespan and its variance come to 0 or less");
  if (d->mode != GRAVITY_MODE && d->mode != RADIAL_MODE)
    return report_error(d->logger, d->path, "emitterType is %g, and not 0 (gravity) or 1 (radial)", d->mode);
  for (size_t i = 0; i < NUMBER_KEYS; i++)
    if (number_keys[i].needed && !self->seen[i])
      report_warning(d->logger, d->path, "%s is missing, and counts as 0", number_keys[i].name);
  if (self->unknown_keys > MAX_UNKNOWN_KEYS)
    report_warning(d->logger, d->path, "%d more keys are not carried over", self->unknown_keys - MAX_UNKNOWN_KEYS);
  return true;
}

// cocos2d-x multiplies each step of a flight by yCoordFlipped, across as well as up, but only the height of an orbit.
static void flip(design *d) {
  if (d->mode == RADIAL_MODE) {
    d->angle.base *= -1;
    d->orbit.base *= -1;
    return;
  }
  d->angle.base += 180;
  d->gravity = (brs_vec2){-d->gravity.x, -d->gravity.y};
  d->radial.base *= -1;
  d->tangential.base *= -1;
}

static bool read_xml(design *out, brs_bytes xml, bool is_binary) {
  reader self = {.design = out, .parser = XML_ParserCreate(NULL), .is_binary = is_binary};
  if (!self.parser)
    return report_error(out->logger, out->path, "out of memory");
  parse(&self, xml.data, xml.size);
  XML_ParserFree(self.parser);
  out->y_up = out->is_plist || out->y_flipped == 1;
  if (out->is_plist && out->y_flipped == -1)
    flip(out);
  return !self.failed && check(&self);
}

bool design_read(design *out, brs_bytes file, const char *path, brs_logger logger) {
  *out = (design){.path = path, .logger = logger, .duration = -1, .blend_source = 1, .blend_destination = 771};
  if (is_binary_plist(file)) {
    char *xml = binary_plist_to_xml(file, path, logger);
    bool read = xml && read_xml(out, (brs_bytes){xml, strlen(xml)}, true);
    free(xml);
    return read;
  }
  const char *foreign = name_foreign_file(file);
  if (foreign)
    return report_error(logger, path, "it is %s, and `import` takes only Particle Designer's .plist and .pex", foreign);
  return read_xml(out, file, false);
}

void design_free(design *self) {
  free(self->texture_name);
  free(self->texture_data);
  *self = (design){0};
}
