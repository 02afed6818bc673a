#include "loops.h"

/* A vector of doubles stands for any type: the registers are the same. */
#define VECTOR_LOOPS(bytes, isa, second_register)                                                  \
	__attribute__((target(isa))) static void loops##bytes(struct peer p, size_t size, char *dst,   \
	                                                      char *dst2, char *x, char *y) {          \
		typedef double V __attribute__((vector_size(bytes), aligned(4)));                          \
		typedef double R __attribute__((vector_size(bytes)));                                      \
		typedef long Pointers __attribute__((vector_size(bytes)));                                 \
		struct pair { R first, second; };                                                          \
		Pointers low, high;                                                                        \
		for (size_t lane = 0; lane < bytes / 8; lane++) {                                          \
			low[lane] = lane * p.element_bytes;                                                    \
			high[lane] = low[lane] + bytes / 2;                                                    \
		}                                                                                          \
		switch (p.convention) {                                                                    \
		case VECTOR1:                                                                              \
			EACH(bytes) AT(dst) = ((R (*)(R))p.routine)(AT(x));                                    \
			break;                                                                                 \
		case VECTOR2:                                                                              \
			EACH(bytes) AT(dst) = ((R (*)(R, R))p.routine)(AT(x), AT(y));                          \
			break;                                                                                 \
		case PAIR_REGISTERS:                                                                       \
			EACH(bytes) {                                                                          \
				R first = ((R (*)(R))p.routine)(AT(x));                                            \
				register R second __asm__(second_register);                                        \
				__asm__ volatile("" : "=v"(second), "+v"(first));                                  \
				AT(dst) = first, AT(dst2) = second;                                                \
			}                                                                                      \
			break;                                                                                 \
		case PAIR_STRUCT:                                                                          \
			EACH(bytes) {                                                                          \
				struct pair both = ((struct pair (*)(R))p.routine)(AT(x));                         \
				AT(dst) = both.first, AT(dst2) = both.second;                                      \
			}                                                                                      \
			break;                                                                                 \
		default:                                                                                   \
			EACH(bytes) {                                                                          \
				long a = (long)(dst + i), b = (long)(dst2 + i);                                    \
				if (p.element_bytes == 8)                                                          \
					((void (*)(R, Pointers, Pointers))p.routine)(AT(x), low + a, low + b);         \
				else                                                                               \
					((void (*)(R, Pointers, Pointers, Pointers, Pointers))p.routine)(              \
					    AT(x), low + a, high + a, low + b, high + b);                              \
			}                                                                                      \
		}                                                                                          \
	}

#define EACH(bytes) for (size_t i = 0; i < size; i += bytes)
#define AT(array) (*(V *)(array + i))

VECTOR_LOOPS(32, "avx2,fma", "ymm1")
VECTOR_LOOPS(64, "avx512f", "zmm1")

void run_peer(struct peer p, size_t n, char *dst, char *dst2, char *x, char *y) {
	switch (p.convention) {
	case NOTHING:
		break;
	case ARRAY1:
		((void (*)(size_t, char *, char *))p.routine)(n, x, dst);
		break;
	case ARRAY2:
		((void (*)(size_t, char *, char *, char *))p.routine)(n, x, y, dst);
		break;
	case ARRAY_PAIR:
		((void (*)(size_t, char *, char *, char *))p.routine)(n, x, dst, dst2);
		break;
	default:
		(p.vector_bytes == 32 ? loops32 : loops64)(p, n * p.element_bytes, dst, dst2, x, y);
	}
}
