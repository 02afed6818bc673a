/* What the adapters leave to C: arrays, rare lanes and floating-point exceptions. */
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <xmmintrin.h>

#include "run.h"

#pragma GCC visibility push(hidden)

/* Kernels need MXCSR's default: no traps, rounding to nearest, and subnormals. */
enum { DEFAULT_CONTROL = 0x1f80, FLAGS = 0x3f };

/*
 * Runs a kernel over arrays, and finishes its rare lanes. The flags that it raises
 * mean nothing, so the caller gets its own back.
 */
void mthintrin_run(void *first, void *second, void *x, void *y, size_t count, const struct kernel *kernel) {
	struct job job = {{{first, -1}, {second, -1}}, {{x, -1}, {y, -1}}, .end = count};
	unsigned callers = _mm_getcsr();
	if ((callers & ~FLAGS) != DEFAULT_CONTROL)
		_mm_setcsr(DEFAULT_CONTROL | (callers & FLAGS));
	while (job.position < job.end)
		for (kernel->loop(&job); job.rare; job.rare &= job.rare - 1)
			kernel->finish(&job, job.rare_at + __builtin_ctzll(job.rare));
	_mm_setcsr(callers);
}

/* Raises the exception that a result stands for, by arithmetic, so that an enabled trap fires. */
static inline void raise_for(double result, double x, double y) {
	static const volatile double zero = 0, huge = DBL_MAX;
	volatile double raised __attribute__((unused));
	if (isunordered(x, y)) /* this comparison raises invalid for a signalling NaN */
		return;
	if (isnan(result)) {
		raised = zero / zero;
	} else if (isinf(result) && isfinite(x) && isfinite(y)) {
		/* Every pole is at an argument of zero, but those of atanh and log1p. */
		bool is_pole = x == 0 || y == 0 || (fabs(x) == 1 && x == y);
		raised = is_pole ? huge / zero : huge * huge;
	}
}

/* These take a bit for each lane that may not be finite. A function of one float passes it twice. */
void mthintrin_raise_float32(const float *results, const float *x, const float *y, unsigned lanes) {
	for (; lanes; lanes &= lanes - 1) {
		int i = __builtin_ctz(lanes);
		raise_for(results[i], x[i], y[i]);
	}
}

void mthintrin_raise_float64(const double *results, const double *x, const double *y, unsigned lanes) {
	for (; lanes; lanes &= lanes - 1) {
		int i = __builtin_ctz(lanes);
		raise_for(results[i], x[i], y[i]);
	}
}
