/* The one level of AArch64, which every such CPU runs. */
#include "dispatch.h"

const char *const mthintrin_level_names[LEVELS] = {"neon"};

const char *const mthintrin_level_aliases[LEVELS][MOST_ALIASES] = {0};

unsigned mthintrin_supported_levels(void) { return 1 << NEON; }

/* The detour has saved all that the vector calling convention preserves. */
void mthintrin_bind_preserving(void (*bind)(void)) { bind(); }
