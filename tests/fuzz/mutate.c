// Changing bytes seldom makes a script that loads, so half of the mutations put in a whole line or section instead.
#include "generate.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  uint32_t state = seed;
  char text[GENERATED_BYTES] = "";
  int choice = generate_index(&state, 8);
  if (choice == 0)
    generate_section(&state, text);
  else if (choice == 1)
    generate_event(&state, text);
  else if (choice == 2)
    generate_entry(&state, BRS_SECTION_EMITTER, text);
  else if (choice == 3)
    generate_entry(&state, generate_kind(&state), text);
  size_t length = strlen(text), at = (size_t)generate_index(&state, (int)size + 1);
  if (length == 0 || size + length > capacity)
    return LLVMFuzzerMutate(data, size, capacity);
  while (at > 0 && data[at - 1] != '\n')
    at--;
  memmove(data + at + length, data + at, size - at);
  memcpy(data + at, text, length); // NOLINT(bugprone-not-null-terminated-result): it goes into the midst of a script
  return size + length;
}
