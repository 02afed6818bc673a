/*
 * Array calls whose destinations overlap their inputs must give what they give on
 * copies. With an argument, this makes a call whose destinations overlap each other.
 */
#include <assert.h>
#include <mthintrin.h>
#include <string.h>

enum { N = 100, MIDDLE = 2 * N, SIZE = 4 * N };

static double memory[SIZE], original[SIZE], want[2][N];

static void reset(void) { memcpy(memory, original, sizeof memory); }

static void expect(const double *got, int result) { assert(!memcmp(got, want[result], sizeof want[result])); }

int main(int argc, char **argv) {
	if (argc > 1) {
		mth_sincos_f64(memory, memory + N - 1, original, N);
		return 0;
	}
	for (int i = 0; i < SIZE; i++)
		original[i] = i % 7 ? 1 + i * 0.01 : 1e22; /* sine has a path of its own for that */
	double *dst = memory + MIDDLE;
	for (int shift = -N; shift <= N; shift++) {
		reset();
		mth_precise_sin_f64(want[0], dst + shift, N);
		mth_precise_sin_f64(dst, dst + shift, N);
		expect(dst, 0);

		reset();
		mth_atan2_f64(want[0], dst + shift, dst - shift, N);
		mth_atan2_f64(dst, dst + shift, dst - shift, N);
		expect(dst, 0);

		reset();
		mth_sincos_f64(want[0], want[1], dst + shift, N);
		mth_sincos_f64(dst, dst - N, dst + shift, N);
		expect(dst, 0), expect(dst - N, 1);

		int32_t *exponents = (int32_t *)dst + shift;
		for (int32_t i = 0; i < N; i++)
			memcpy(exponents + i, &i, sizeof i);
		mth_powi_f64(want[0], original, exponents, N);
		mth_powi_f64(dst, original, exponents, N);
		expect(dst, 0);
	}
}
