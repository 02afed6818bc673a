/* What the loop over arrays shares with the generated kernels and rare paths. */
#include <stddef.h>
#include <stdint.h>

/* abi.Job */
struct job {
	struct { void *base; int64_t wrap; } results[2], arguments[3];
	int64_t position, end;
	const void *mask;
	int64_t mask_offset;
	uint64_t rare;
	int64_t rare_at, stream;
};

struct kernel {
	void (*loop)(struct job *);
	void (*finish)(const struct job *, int64_t element);
	uint8_t result_bytes[2], argument_bytes[2]; /* of one element, or 0 for an operand that it lacks */
};

/* Where an infinite result is exact, and so a division by zero and not an overflow. */
enum poles { POLES_AT_ZERO, POLES_UP_TO_ZERO, ONLY_POLES };

#pragma GCC visibility push(hidden)

/*
 * Runs a kernel over arrays, and finishes its rare lanes. The flags that it raises
 * mean nothing, so the caller gets its own back.
 */
void mthintrin_run(void *first, void *second, void *x, void *y, size_t count, const struct kernel *kernel);

/* mthintrin_run on a caller's arrays, as if the inputs were read first. */
void mthintrin_run_arrays(void *first, void *second, void *x, void *y, size_t count, const struct kernel *kernel);

/*
 * These raise the exceptions that results deserve. They take a bit for each lane
 * that may not be finite. A function of one float passes it twice.
 */
void mthintrin_raise_float32(const float *results, const float *x, const float *y, unsigned lanes, enum poles poles);
void mthintrin_raise_float64(const double *results, const double *x, const double *y, unsigned lanes, enum poles poles);

#pragma GCC visibility pop
