// The stock files that stand in for what a script leaves out or misnames. The library names no others, and knows these
// only as files to load: what an effect does is always told by its sections.
#pragma once

#define BRS_STAND_IN_BLAST "EXP_DESTRUCTION_PLACED" // for an unknown effect
#define BRS_STAND_IN_EMITTER "hulk_smoke_emmiter"   // for an unknown one that rides on something
#define BRS_STAND_IN_BREAKUP "EXP_STARTBREAKUP"
#define BRS_STAND_IN_POD "escape_pod"
#define BRS_STAND_IN_HULL "cruiser"   // lends its art, and its script to a hull with that art
#define BRS_STAND_IN_SCRIPT "generic" // for any other art
