#include <stddef.h>

/* How a peer's routine takes its arguments and gives its results. */
enum convention {
	NOTHING,        /* returns at once: the cost of the call from Go */
	ARRAY1,         /* f(n, x, dst) */
	ARRAY2,         /* f(n, x, y, dst) */
	ARRAY_PAIR,     /* f(n, x, dst, dst2) */
	VECTOR1,        /* dst = f(x) */
	VECTOR2,        /* dst = f(x, y) */
	PAIR_REGISTERS, /* the second result is in the second vector register */
	PAIR_STRUCT,    /* both results are returned in a struct */
	PAIR_POINTERS,  /* the results are stored through vectors of pointers */
};

struct peer {
	void *routine;
	enum convention convention;
	size_t element_bytes, vector_bytes;
};

void run_peer(struct peer p, size_t n, char *dst, char *dst2, char *x, char *y);
