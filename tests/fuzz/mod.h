// An input as a folder of scripts, served through the host's reader so that no input reaches the disk.
//
// The text is the file main.ini up to a line "=== NAME", which starts the file NAME. A name that comes again is an edit
// of that file, which is saved and reloaded in the middle of the play. Each .tga file is one small ship, and
// the folder effects/ has a copy of each stock script, with that ship for its pictures and an empty book.
#pragma once

#include <brisance/authoring.h>

// Loads main.ini, plays it if it is accepted, and requires a reason for each refusal. Returns whether it played.
bool fuzz_mod(brs_asset_kind kind, const uint8_t *data, size_t size);
