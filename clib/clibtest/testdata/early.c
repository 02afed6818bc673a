/* Calls the library from a constructor that runs before the library's own. */
#include <emmintrin.h>
#include <math.h>
#include <stdio.h>

__m128d __pd_pow_2(__m128d, __m128d);

__attribute__((constructor(101))) static void early(void) {
	fputs("early call\n", stderr);
	__m128d y = __pd_pow_2((__m128d){2, 3}, (__m128d){0.5, 4});
	puts(y[0] == M_SQRT2 && y[1] == 81 ? "early call right" : "early call wrong");
}
