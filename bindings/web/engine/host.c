// The calls that take C callbacks, which lead to these imports of the module.
#include <brisance/brisance.h>

#define EXPORTED __attribute__((used, visibility("default")))

void host_log(void *user, brs_severity severity, const char *file, int line, const char *text);
const void *host_open(void *user, const char *path, size_t *size); // null if there is no such file
void host_close(const void *data);
brs_gl_function web_load_gl(const char *name);

static void log_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  host_log(user, diagnostic->severity, diagnostic->file, diagnostic->line, diagnostic->text);
}

static bool open_file(void *user, const char *path, brs_bytes *contents) {
  contents->data = host_open(user, path, &contents->size);
  return contents->data != NULL;
}

static void close_file(void *user, brs_bytes contents) {
  (void)user;
  host_close(contents.data);
}

EXPORTED brs_assets *web_create_assets(void *user) {
  brs_assets_def def = brs_default_assets_def();
  def.root = "";
  def.logger = (brs_logger){log_diagnostic, user};
  def.reader = (brs_file_reader){.open = open_file, .close = close_file, .user = user};
  return brs_assets_create(&def);
}

EXPORTED brs_renderer *web_create_renderer(const brs_assets *assets) {
  brs_renderer_def def = brs_default_renderer_def(web_load_gl);
  return brs_renderer_create(assets, &def);
}
