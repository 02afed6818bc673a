/*
 * The calls that an adapter's main path cannot serve. They run the whole kernel under
 * the default settings, and then raise what the results deserve.
 */
#include <stdbool.h>

#include "run.h"

#pragma GCC visibility push(hidden)

/* A register, whatever its lanes hold. */
typedef char vector __attribute__((vector_size(16)));

/*
 * An adapter jumps here. The attribute has the compiler preserve q8 to q23 for the
 * adapter's caller. Unless y_is_float is set, y holds exponents or nothing.
 */
__attribute__((aarch64_vector_pcs)) vector mthintrin_guard(vector x, vector y, const struct kernel *kernel, unsigned lanes, bool y_is_float,
                                                           enum poles poles) {
	vector results = {0};
	mthintrin_run(&results, NULL, &x, &y, lanes, kernel);
	const void *first = &x, *last = y_is_float ? &y : &x;
	unsigned all_lanes = (1u << lanes) - 1;
	if (kernel->result_bytes[0] == sizeof(float))
		mthintrin_raise_float32((const void *)&results, first, last, all_lanes, poles);
	else
		mthintrin_raise_float64((const void *)&results, first, last, all_lanes, poles);
	return results;
}
