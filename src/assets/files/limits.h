// What a file may ask of the engine. Each limit is far above real use; docs/limits.md lists them.
#pragma once

#define BRS_MIB (1 << 20)

// ---- One file; image.h limits the size of a picture, and the key table the count and rate of an emitter
#define BRS_MAX_SCRIPT_BYTES (4 * BRS_MIB)
#define BRS_MAX_PICTURE_BYTES (128 * BRS_MIB)
#define BRS_MAX_LINE_BYTES 65536
#define BRS_MAX_LINES 200000
#define BRS_MAX_PATH 4096
#define BRS_MAX_CUE_NAME 63

// ---- One hull
#define BRS_MAX_EVENTS 50000
#define BRS_MAX_PODS 50000
#define BRS_MAX_CUTOUTS 64
#define BRS_MAX_CUTS 16
#define BRS_MAX_MOUNTS 4096 // in [hulks], and again in [targets]
#define BRS_MAX_INHERITANCE 8

// ---- One hull or effect, with all that nesting, repeats and sub-emitters multiply up to
#define BRS_MAX_NESTING 8
#define BRS_MAX_TOTAL_STEPS 1000000
#define BRS_MAX_TOTAL_PARTICLES 50000000
#define BRS_MAX_TOTAL_BODIES 2000000
#define BRS_MAX_TOTAL_FRONTS 20000

// ---- One load, over all the files that it brings in
#define BRS_MAX_LOAD_EFFECTS 2048
#define BRS_MAX_LOAD_SECTIONS 20000
#define BRS_MAX_LOAD_TEXTURES 1024
#define BRS_MAX_LOAD_SCRIPT_BYTES (16 * BRS_MIB)
#define BRS_MAX_LOAD_PICTURE_BYTES (512 * BRS_MIB)
#define BRS_MAX_LOAD_PIXELS (128 * BRS_MIB)
#define BRS_MAX_LOAD_MESSAGES 1000 // errors, and as many warnings

// ---- The search under the root for a bare texture name
#define BRS_MAX_SEARCH_DEPTH 8
#define BRS_MAX_SEARCH_ENTRIES 500000 // in one load
