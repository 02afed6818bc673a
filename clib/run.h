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
