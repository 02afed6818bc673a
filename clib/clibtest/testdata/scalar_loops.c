/*
 * Both C and C++. A loop over each scalar call of loop_list.h must give the bits of its
 * array call, in its vector body and in its tail, whatever the rounding and the flushing.
 */
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <mthintrin.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <xmmintrin.h>
static void start_flushing(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
#else
static void start_flushing(void) { __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1 << 24); }
#endif

/* The count leaves a tail at every width. */
enum { COUNT = 16 * 16 + 15 };

#define OPERANDS(T) static T x_##T[COUNT], y_##T[COUNT], got_##T[2][COUNT], want_##T[2][COUNT];
OPERANDS(float)
OPERANDS(double)
static int32_t n32[COUNT];
static int64_t n64[COUNT];

#define DEFINE(T, scalar, statement, array_call) \
	static void run_##scalar(int count) { \
		const T *x = x_##T; \
		T *got = got_##T[0], *want = want_##T[0]; \
		for (int i = 0; i < count; i++) \
			statement; \
		array_call; \
	}
#define UNARY(T, scalar, array) DEFINE(T, scalar, got[i] = scalar(x[i]), array(want, x, count))
#define WITH(second, T, scalar, array) DEFINE(T, scalar, got[i] = scalar(x[i], second[i]), array(want, x, second, count))
#define BINARY(T, scalar, array) WITH(y_##T, T, scalar, array)
#define POWER32(T, scalar, array) WITH(n32, T, scalar, array)
#define POWER64(T, scalar, array) WITH(n64, T, scalar, array)
#define PAIR(T, scalar, array) DEFINE(T, scalar, scalar(x[i], &got[i], &got_##T[1][i]), array(want, want_##T[1], x, count))
#include "loop_list.h"

#undef DEFINE
#define DEFINE(T, scalar, statement, array_call) {#scalar, run_##scalar},
static const struct {
	const char *name;
	void (*run)(int count);
} loops[] = {
#include "loop_list.h"
};

/* Ordinary arguments come first, which keep whole vectors on the main path. */
static double argument(int i, double least_normal) {
	const double odd[] = {0, 1, 1e22, 100, 720, INFINITY, NAN, least_normal, least_normal / 3, 1 / least_normal, sqrt(least_normal)};
	double ordinary = (rand() + 1.0) / RAND_MAX;
	if (i < COUNT / 2)
		return i < COUNT / 4 ? ordinary : 1 + 8 * ordinary;
	return (rand() % 2 ? 1 : -1) * (rand() % 2 ? ordinary : odd[rand() % (sizeof odd / sizeof *odd)]);
}

static int same(double got, double want) { return got == want ? !signbit(got) == !signbit(want) : isnan(got) && isnan(want); }

int main(void) {
	for (int i = 0; i < COUNT; i++) {
		x_float[i] = argument(i, FLT_MIN), y_float[i] = argument(i, FLT_MIN);
		x_double[i] = argument(i, DBL_MIN), y_double[i] = argument(i, DBL_MIN);
		n64[i] = n32[i] = rand() % 41 - 20;
	}
	const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
	const size_t loop_count = sizeof loops / sizeof *loops;
	for (size_t loop = 0; loop < loop_count; loop++)
		for (int setting = 0; setting < 8; setting++) {
			fesetround(directions[setting % 4]);
			if (setting >= 4)
				start_flushing();
			loops[loop].run(COUNT);
			fesetenv(FE_DFL_ENV);
			for (int i = 0; i < COUNT; i++)
				for (int r = 0; r < 2; r++)
					if (!same(got_float[r][i], want_float[r][i]) || !same(got_double[r][i], want_double[r][i])) {
						printf("%s differs at element %d, with setting %d\n", loops[loop].name, i, setting);
						return 1;
					}
		}
	printf("%zu loops agree\n", loop_count);
	return 0;
}
