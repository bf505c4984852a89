// DirectDraw Surface files.
#pragma once

#include "assets/art/image.h"

bool brs_is_dds(const void *bytes, size_t size);

// As brs_image_decode.
brs_image *brs_dds_decode(const brs_context *context, brs_image_table *table, const uint8_t *bytes, size_t size,
                          char *error, size_t error_capacity);
