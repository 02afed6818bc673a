/* What call.c shares with its part for each architecture, which defines the functions below. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum signature { UNARY, TO_REAL, BINARY, PAIR, POWI, POWK, POWI1, POWK1 };
enum convention { PLAIN, MASKED, SHORT_EXPONENTS, POINTERS, SHORT_POINTERS, ARRAYS, COMPLEX_SCALAR, COMPLEX_VECTOR, COMPLEX_ARRAYS };
enum { MOST_LANES = 16 };

struct call { char name[48]; uint32_t convention, lanes; };

/* The operands of one call in registers, and its results. */
struct __attribute__((aligned(64))) operands {
	char x[64], y[64], mask[64], results[2][64];
	int32_t i[MOST_LANES];
	int64_t k[MOST_LANES];
	void *pointers[2 * MOST_LANES];
};

#define AS(type, from) (*(type *)(from))
#define CALL(parameters, ...) AS(V, o->results[0]) = ((V(*) parameters)f)(__VA_ARGS__)

/* Calls a name that takes no arrays. float_bytes is the size of a real number or of a part. */
static void call_in_registers(void *f, const struct call *call, enum signature s, size_t float_bytes, struct operands *o);

/* Clears the exception flags too. traps is a set of flags, and rounding is 0 to 3, with 0 for nearest. */
static void set_environment(bool flush, unsigned traps, unsigned rounding);
static uint64_t control_bits(void);
static unsigned raised_flags(void);

/* Returns what to call in the place of f, so that kept_registers can judge each call. */
static void *watching_registers(void *f, const struct call *call, size_t vector_bytes);
static bool kept_registers(const struct call *call, size_t vector_bytes);

/* Returns how many of first_calls, which take the cosine of doubles, this CPU can make. */
static int first_call_count(void);
