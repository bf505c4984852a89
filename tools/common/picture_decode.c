// Decodes by the library, so that the tools take whatever a hull can show. WebP alone is theirs.
#include "common/picture.h"

#include <string.h>

#include <brisance/authoring.h>
#ifdef HAVE_WEBP
#include <webp/decode.h>
#endif

#include "common/path.h"
#include "common/report.h"

#define MAX_WEBP_SIDE 8192 // as for the library's own formats

typedef struct decoding {
  brs_bytes file;
  const char *path;
  brs_logger logger;
} decoding;

bool picture_is_webp(brs_bytes file) {
  return file.size >= 12 && memcmp(file.data, "RIFF", 4) == 0 && memcmp((const char *)file.data + 8, "WEBP", 4) == 0;
}

static bool decode_webp(picture *out, const decoding *source) {
#ifdef HAVE_WEBP
  WebPBitstreamFeatures found = {0};
  bool known = WebPGetFeatures(source->file.data, source->file.size, &found) == VP8_STATUS_OK;
  if (found.has_animation)
    return report_error(source->logger, source->path, "it is an animated WebP; save one frame of it");
  if (found.width > MAX_WEBP_SIDE || found.height > MAX_WEBP_SIDE)
    return report_error(source->logger, source->path, "it is larger than the limit of %d pixels a side", MAX_WEBP_SIDE);
  if (known && !picture_create(out, found.width, found.height, source->logger))
    return false;
  if (known && WebPDecodeRGBAInto(source->file.data, source->file.size, out->rgba,
                                  4 * (size_t)out->width * (size_t)out->height, 4 * out->width))
    return true;
  picture_free(out);
  return report_error(source->logger, source->path, "it is a WebP that is damaged or cut short");
#else
  (void)out;
  return report_error(source->logger, source->path,
                      "it is a WebP, and this program was built without libwebp; save it as a PNG");
#endif
}

static bool serve_picture(void *user, const char *path, brs_bytes *contents) {
  *contents = ((const decoding *)user)->file;
  return strcmp(path_name(path), "picture") == 0;
}

static void blame_picture(void *user, const brs_diagnostic *diagnostic) {
  const decoding *source = user;
  const char *lead_in = "\"picture\": "; // that name means nothing to the user
  const char *cause = strstr(diagnostic->text, lead_in);
  if (diagnostic->severity == BRS_ERROR)
    report_error(source->logger, source->path, "%s", cause ? cause + strlen(lead_in) : diagnostic->text);
}

bool picture_decode(picture *out, brs_bytes file, const char *path, brs_logger logger) {
  *out = (picture){0};
  decoding source = {file, path, logger};
  if (picture_is_webp(file))
    return decode_webp(out, &source);
  brs_assets_def assets_def = brs_default_assets_def();
  assets_def.reader = (brs_file_reader){.open = serve_picture, .user = &source};
  assets_def.logger = (brs_logger){blame_picture, &source};
  brs_assets *assets = brs_assets_create(&assets_def);
  brs_hull_def def = brs_default_hull_def();
  def.text = "[config]\nsprite = picture\n[wreckage]\nhulk = no\n";
  brs_pixels pixels = brs_hull_get_pixels(brs_hull_create(assets, &def), BRS_PICTURE_SPRITE);
  if (pixels.rgba && picture_create(out, pixels.width, pixels.height, logger))
    memcpy(out->rgba, pixels.rgba, 4 * (size_t)out->width * (size_t)out->height);
  brs_assets_destroy(assets);
  return out->rgba != NULL;
}
