/* What the portable code needs to know of x86-64: its levels, and its floating-point environment. */
#pragma once

#include <xmmintrin.h>

enum level { EM64T, SSE4, AVX, AVXFMA4, AVX2, AVX512KNL, AVX512, LEVELS };

/* A caller's settings and exception flags. */
struct environment {
	unsigned mxcsr;
};

/* Switches to the settings that kernels need: no traps, rounding to nearest, and subnormals. */
static inline struct environment enter_default_environment(void) {
	enum { DEFAULT_SETTINGS = 0x1f80, FLAG_BITS = 0x3f };
	unsigned callers = _mm_getcsr();
	if ((callers & ~FLAG_BITS) != DEFAULT_SETTINGS)
		_mm_setcsr(DEFAULT_SETTINGS | (callers & FLAG_BITS));
	return (struct environment){callers};
}

static inline void restore_environment(struct environment callers) { _mm_setcsr(callers.mxcsr); }
