// Names the files of a run of frames. The pattern is never given to printf.
#pragma once

// In the last part of the path, %d or %04d stands for the number and %% for a %; all else is text. Null unless the
// pattern has exactly one number. The caller frees the name.
char *frame_name(const char *pattern, int frame);
