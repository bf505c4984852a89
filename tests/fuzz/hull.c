// Loads a hull with the files that it names, and plays it.
#include "fuzz.h"
#include "mod.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_mod(BRS_ASSET_HULL, data, size);
  return 0;
}
