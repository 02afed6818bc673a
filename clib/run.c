/* What the adapters leave to C: arrays, rare lanes and floating-point exceptions. */
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine.h"
#include "run.h"

void mthintrin_run(void *first, void *second, void *x, void *y, size_t count, const struct kernel *kernel) {
	struct job job = {{{first, -1}, {second, -1}}, {{x, -1}, {y, -1}}, .end = count};
	struct environment callers = enter_default_environment();
	while (job.position < job.end)
		for (kernel->loop(&job); job.rare; job.rare &= job.rare - 1)
			kernel->finish(&job, job.rare_at + __builtin_ctzll(job.rare));
	restore_environment(callers);
}

static inline bool overlap(const void *a, size_t a_bytes, const void *b, size_t b_bytes) {
	return a_bytes && b_bytes && ((uintptr_t)a - (uintptr_t)b < b_bytes || (uintptr_t)b - (uintptr_t)a < a_bytes);
}

/* Reports whether writing a result could destroy elements of an argument that are still to be read. */
static inline bool overwrites(const void *result, size_t result_bytes, const void *argument, size_t argument_bytes) {
	bool in_place = result == argument && result_bytes == argument_bytes;
	return !in_place && overlap(result, result_bytes, argument, argument_bytes);
}

static inline bool is_overwritten(const void *argument, size_t bytes, void *first, void *second, size_t count, const struct kernel *kernel) {
	return overwrites(first, count * kernel->result_bytes[0], argument, bytes) || overwrites(second, count * kernel->result_bytes[1], argument, bytes);
}

/* An array call has no way to return an error, and any results would be wrong. */
static _Noreturn void refuse(const char *cause, size_t count) {
	fprintf(stderr, "mthintrin: array call on %zu elements: %s\n", count, cause);
	abort();
}

static void *copy_of(const void *argument, size_t count, size_t element_bytes) {
	size_t bytes = count * element_bytes;
	void *copy = malloc(bytes);
	if (!copy)
		refuse("no memory to copy an input that a destination overlaps", count);
	return memcpy(copy, argument, bytes);
}

void mthintrin_run_arrays(void *first, void *second, void *x, void *y, size_t count, const struct kernel *kernel) {
	if (overlap(first, count * kernel->result_bytes[0], second, count * kernel->result_bytes[1]))
		refuse("the two destinations overlap", count);
	size_t x_bytes = count * kernel->argument_bytes[0], y_bytes = count * kernel->argument_bytes[1];
	bool loses_x = is_overwritten(x, x_bytes, first, second, count, kernel);
	bool loses_y = is_overwritten(y, y_bytes, first, second, count, kernel);
	if (!loses_x && !loses_y) {
		mthintrin_run(first, second, x, y, count, kernel);
		return;
	}
	void *x_copy = loses_x ? copy_of(x, count, kernel->argument_bytes[0]) : NULL;
	void *y_copy = loses_y ? copy_of(y, count, kernel->argument_bytes[1]) : NULL;
	mthintrin_run(first, second, loses_x ? x_copy : x, loses_y ? y_copy : y, count, kernel);
	free(x_copy);
	free(y_copy);
}

/* Raises the exception that a result stands for, by arithmetic, so that an enabled trap fires. */
static inline void raise_for(double result, double x, double y, enum poles poles) {
	static const volatile double zero = 0, huge = DBL_MAX;
	volatile double raised __attribute__((unused));
	if (isunordered(x, y)) /* this comparison raises invalid for a signalling NaN */
		return;
	if (isnan(result)) {
		raised = zero / zero;
	} else if (isinf(result) && isfinite(x) && isfinite(y)) {
		bool is_pole = poles == ONLY_POLES || x == 0 || y == 0 || (poles == POLES_UP_TO_ZERO && x < 0);
		raised = is_pole ? huge / zero : huge * huge;
	}
}

void mthintrin_raise_float32(const float *results, const float *x, const float *y, unsigned lanes, enum poles poles) {
	for (; lanes; lanes &= lanes - 1) {
		int i = __builtin_ctz(lanes);
		raise_for(results[i], x[i], y[i], poles);
	}
}

void mthintrin_raise_float64(const double *results, const double *x, const double *y, unsigned lanes, enum poles poles) {
	for (; lanes; lanes &= lanes - 1) {
		int i = __builtin_ctz(lanes);
		raise_for(results[i], x[i], y[i], poles);
	}
}
