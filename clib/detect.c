#include <cpuid.h>

#include "dispatch.h"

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
