/* The levels of x86-64, and what start-up must do for their registers. */
#include <cpuid.h>

#include "dispatch.h"

const char *const mthintrin_level_names[LEVELS] = {"em64t", "sse4", "avx", "avxfma4", "avx2", "avx512knl", "avx512"};

const char *const mthintrin_level_aliases[LEVELS][MOST_ALIASES] = {
	[EM64T] = {"p7", "k8", "k8e"},
	[SSE4] = {"core2", "penryn", "nehalem", "barcelona", "shanghai", "istanbul"},
	[AVX] = {"sandybridge"},
	[AVXFMA4] = {"bulldozer", "piledriver"},
	[AVX2] = {"haswell"},
	[AVX512KNL] = {"knightslanding"},
	[AVX512] = {"skylake"},
};

enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static bool all(unsigned have, unsigned want) { return (have & want) == want; }

/* The same rules as dispatch/bind/detect.go: features, never the vendor. */
unsigned mthintrin_supported_levels(void) {
	unsigned basic = 0, structured = 0, extended = 0, saved = 0, unused;
	__get_cpuid(1, &unused, &unused, &basic, &unused);
	__get_cpuid_count(7, 0, &unused, &structured, &unused, &unused);
	__get_cpuid(0x80000001, &unused, &unused, &extended, &unused);
	if (basic & bit_OSXSAVE)
		__asm__("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));

	bool sse4 = all(basic, bit_SSE4_1);
	bool avx = sse4 && all(basic, bit_AVX) && all(saved, SAVES_YMM);
	bool fma4 = avx && all(extended, bit_FMA4);
	bool avx2 = avx && all(basic, bit_FMA | bit_F16C) && all(structured, bit_AVX2);
	bool knl = avx2 && all(structured, bit_AVX512F) && all(saved, SAVES_ZMM);
	bool avx512 = knl && all(structured, bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL);
	return 1 << EM64T | sse4 << SSE4 | avx << AVX | fma4 << AVXFMA4 | avx2 << AVX2 | knl << AVX512KNL | avx512 << AVX512;
}

/* Whether the mask registers have 64 bits and not 16, for the adapters that preserve them. */
__attribute__((visibility("hidden"))) bool mthintrin_wide_masks;

/* A caller of SVML's names keeps values in AVX-512's extra registers, which libc's string functions overwrite. */
void mthintrin_bind_preserving(void (*bind)(void)) {
	enum { MASKS_AND_ZMM16_TO_31 = 0xa0, XSAVE_BYTES = 2688 };
	static _Alignas(64) char saved[XSAVE_BYTES];
	unsigned supported = mthintrin_supported_levels();
	bool has_extra_registers = supported >> AVX512KNL & 1;
	mthintrin_wide_masks = supported >> AVX512 & 1;
	if (has_extra_registers)
		__asm__ volatile("xsave %0" : "+m"(saved) : "a"(MASKS_AND_ZMM16_TO_31), "d"(0) : "memory");
	bind();
	if (has_extra_registers)
		__asm__ volatile("xrstor %0" : : "m"(saved), "a"(MASKS_AND_ZMM16_TO_31), "d"(0) : "memory");
}
