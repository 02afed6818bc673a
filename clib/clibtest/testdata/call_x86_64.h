/* The conventions and the floating-point environment of x86-64, for call.c. */
#include <xmmintrin.h>

#include "call.h"
#include "intel_registers.h"

/* MXCSR. The mask of an exception is its flag, shifted. */
enum { INVALID = 1, DIVIDE_BY_ZERO = 4, OVERFLOW = 8, FLAGS = 0x3f };
enum { MASK_SHIFT = 7, ROUNDING_SHIFT = 13, DEFAULT_CONTROL = FLAGS << MASK_SHIFT, FLUSH = 0x8040 };

static void set_environment(bool flush, unsigned traps, unsigned rounding) {
	_mm_setcsr((DEFAULT_CONTROL & ~(traps << MASK_SHIFT)) | rounding << ROUNDING_SHIFT | (flush ? FLUSH : 0));
}

static uint64_t control_bits(void) { return _mm_getcsr() & ~FLAGS; }
static unsigned raised_flags(void) { return _mm_getcsr() & FLAGS; }

/* No prototype returns a second vector register, so these store it. */
#define SECOND_RESULT(name, store) \
	__asm__(".text\n" #name ": push %rsi\n call *%rdi\n pop %rsi\n" store ", (%rsi)\n ret"); \
	extern char name[] __attribute__((visibility("hidden")));
SECOND_RESULT(pair16, "movups %xmm1")
SECOND_RESULT(pair32, "vmovups %ymm1")
SECOND_RESULT(pair64, "vmovups %zmm1")

#define LIST(...) __VA_ARGS__
#define MAYBE_MASKED(parameters, ...) \
	if (c == MASKED) CALL((LIST parameters, V), __VA_ARGS__, AS(V, o->mask)); \
	else CALL(parameters, __VA_ARGS__); \
	break

#define VECTOR_CALLER(T, size, isa) \
	__attribute__((target(isa))) static void call_##T##size(void *f, enum signature s, enum convention c, struct operands *o) { \
		typedef T V __attribute__((vector_size(size))); \
		typedef int64_t K __attribute__((vector_size(size))); \
		typedef int64_t K2 __attribute__((vector_size(16))); \
		typedef int32_t I __attribute__((vector_size(size == 16 ? 16 : size / sizeof(T) * 4))); \
		V x = AS(V, o->x); \
		K *k = (K *)o->k, *p = (K *)o->pointers; \
		K2 *q = (K2 *)o->pointers, *n = s == POWI ? (K2 *)o->i : (K2 *)o->k; \
		bool single = sizeof(T) == 4; \
		if (c == POINTERS && single) ((void (*)(V, K, K, K, K))f)(x, p[0], p[1], p[2], p[3]); \
		else if (c == POINTERS) ((void (*)(V, K, K))f)(x, p[0], p[1]); \
		else if (c == SHORT_POINTERS && single) \
			((void (*)(V, K2, K2, K2, K2, K2, K2, K2, K2))f)(x, q[0], q[1], q[2], q[3], q[4], q[5], q[6], q[7]); \
		else if (c == SHORT_POINTERS) ((void (*)(V, K2, K2, K2, K2))f)(x, q[0], q[1], q[2], q[3]); \
		else if (c == SHORT_EXPONENTS) CALL((V, K2, K2, K2, K2), x, n[0], n[1], n[2], n[3]); \
		else switch (s) { \
		case UNARY: MAYBE_MASKED((V), x); \
		case BINARY: MAYBE_MASKED((V, V), x, AS(V, o->y)); \
		case POWI: MAYBE_MASKED((V, I), x, AS(I, o->i)); \
		case POWI1: MAYBE_MASKED((V, int32_t), x, o->i[0]); \
		case POWK1: MAYBE_MASKED((V, int64_t), x, o->k[0]); \
		case POWK: \
			if (single) { MAYBE_MASKED((V, K, K), x, k[0], k[1]); } \
			MAYBE_MASKED((V, K), x, k[0]); \
		case PAIR: \
			AS(V, o->results[0]) = ((V(*)(void *, void *, V, V))pair##size)(f, o->results[1], x, AS(V, o->mask)); \
		} \
	}

#define SCALAR_CALLER(name, T) \
	static void name(void *f, enum signature s, enum convention c, struct operands *o) { \
		typedef T V; \
		V x = AS(V, o->x); \
		if (s == UNARY) CALL((V), x); \
		else if (s == BINARY) CALL((V, V), x, AS(V, o->y)); \
		else if (s == POWI || s == POWI1) CALL((V, int32_t), x, o->i[0]); \
		else if (s == POWK || s == POWK1) CALL((V, int64_t), x, o->k[0]); \
		else AS(V, o->results[0]) = ((V(*)(void *, void *, V))pair16)(f, o->results[1], x); \
	}

#define CALLERS(T) \
	VECTOR_CALLER(T, 16, "sse2") VECTOR_CALLER(T, 32, "avx") VECTOR_CALLER(T, 64, "avx512f") \
	SCALAR_CALLER(call_##T, T) SCALAR_CALLER(call_complex_##T, _Complex T)
CALLERS(float)
CALLERS(double)

/* By the size of a float, then that of a vector over 16. */
static void (*const callers[2][5])(void *, enum signature, enum convention, struct operands *) = {
	{call_float, call_float16, call_float32, [4] = call_float64}, {call_double, call_double16, call_double32, [4] = call_double64}};

static void call_in_registers(void *f, const struct call *call, enum signature s, size_t float_bytes, struct operands *o) {
	if (call->convention < ARRAYS) {
		callers[float_bytes / 8][call->lanes * float_bytes / 16](f, s, call->convention, o);
		return;
	}
	/* A complex power has one exponent. */
	s = s == POWI ? POWI1 : s == POWK ? POWK1 : s;
	if (call->convention == COMPLEX_SCALAR)
		(float_bytes == 4 ? call_complex_float : call_complex_double)(f, s, PLAIN, o);
	else
		callers[float_bytes / 8][call->lanes * float_bytes / 8](f, s, PLAIN, o);
}

static bool is_svml(const struct call *call) { return !strncmp(call->name, "__svml_", 7); }

static void *watching_registers(void *f, const struct call *call, size_t vector_bytes) {
	return is_svml(call) ? as_intel_calls(f, vector_bytes) : f;
}

static bool kept_registers(const struct call *call, size_t vector_bytes) { return !is_svml(call) || kept_intel_registers(vector_bytes); }

static const struct call first_calls[] = {{"__svml_cos2", PLAIN, 2}, {"__svml_cos4", PLAIN, 4}, {"__svml_cos8", PLAIN, 8}};

static int first_call_count(void) { return __builtin_cpu_supports("avx512f") ? 3 : __builtin_cpu_supports("avx") ? 2 : 1; }
