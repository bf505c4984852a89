// Uploads a cell of an array texture with its mipmaps.
#pragma once

#include "scene/records.h"
#include "scene/upload.h"

// Cells start and end on multiples of a texel of the top level, so that no mipmap mixes two of them.
static inline int brs_padded(int length) {
  const int grain = 1 << BRS_ATLAS_TOP_LEVEL;
  return (length + grain - 1) / grain * grain;
}

// `area` is that of `pixels`, and is halved `halvings` times to make level 0. It spoils the pixels.
void brs_upload_mipmaps(const brs_device *device, brs_texture texture, brs_rect area, int page, uint8_t *pixels,
                        int halvings, int top_level);
