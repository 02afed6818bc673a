/* The conventions and the floating-point environment of AArch64, for call.c. */
#include <string.h>

#include "call.h"

/* FPSR, and then FPCR. The bit that enables a trap is its flag, shifted. */
enum { INVALID = 1, DIVIDE_BY_ZERO = 2, OVERFLOW = 4, FLAGS = 0x9f };
enum { TRAP_SHIFT = 8, ROUNDING_SHIFT = 22, FLUSH = 1 << 24 };

static void set_environment(bool flush, unsigned traps, unsigned rounding) {
	__builtin_aarch64_set_fpcr(traps << TRAP_SHIFT | rounding << ROUNDING_SHIFT | (flush ? FLUSH : 0));
	__builtin_aarch64_set_fpsr(0);
}

static uint64_t control_bits(void) { return __builtin_aarch64_get_fpcr(); }
static unsigned raised_flags(void) { return __builtin_aarch64_get_fpsr() & FLAGS; }

#define SCALAR_CALLER(T) \
	static void call_##T(void *f, enum signature s, struct operands *o) { \
		typedef T V; \
		if (s == POWI) CALL((V, int32_t), AS(V, o->x), o->i[0]); \
		else if (s == POWK) CALL((V, int64_t), AS(V, o->x), o->k[0]); \
		else CALL((V, V), AS(V, o->x), AS(V, o->y)); \
	}
SCALAR_CALLER(float)
SCALAR_CALLER(double)

/* A call on two floats must ignore the upper halves of its registers, so those get signalling NaNs. */
static void call_vector(void *f, enum signature s, size_t bytes, struct operands *o) {
	typedef uint32_t V __attribute__((vector_size(16)));
	V x = AS(V, o->x), y = s == POWI ? AS(V, o->i) : s == POWK ? AS(V, o->k) : AS(V, o->y);
	if (bytes == 8)
		x[2] = x[3] = y[2] = y[3] = 0x7f800001;
	CALL((V, V), x, y);
}

static void call_in_registers(void *f, const struct call *call, enum signature s, size_t float_bytes, struct operands *o) {
	if (call->lanes > 1)
		call_vector(f, s, call->lanes * float_bytes, o);
	else
		(float_bytes == 4 ? call_float : call_double)(f, s, o);
}

/* q8 to q23, and x19 to x28. The assembly below knows these offsets. */
struct __attribute__((aligned(16))) registers {
	uint64_t vectors[16][2], general[10];
};

static struct registers own __attribute__((used)), before __attribute__((used)), after __attribute__((used));
static void *watched __attribute__((used));

/* Passes its arguments on to `watched`, with `before` in the registers, and leaves those in `after`. */
extern char call_watched[] __attribute__((visibility("hidden")));
__asm__(
	".macro registers move, name\n"
	"	adrp x9, \\name\n add x9, x9, :lo12:\\name\n"
	"	.irp i, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23\n \\move q\\i, [x9], #16\n .endr\n"
	"	.irp i, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28\n \\move x\\i, [x9], #8\n .endr\n"
	".endm\n"
	".text\n .p2align 2\n"
	"call_watched:\n"
	"	stp x29, x30, [sp, #-16]!\n"
	"	registers str, own\n"
	"	registers ldr, before\n"
	"	adrp x9, watched\n ldr x9, [x9, :lo12:watched]\n blr x9\n"
	"	registers str, after\n"
	"	registers ldr, own\n"
	"	ldp x29, x30, [sp], #16\n"
	"	ret\n");

static void *watching_registers(void *f, const struct call *call, size_t vector_bytes) {
	for (size_t i = 0; i < sizeof before; i++)
		((char *)&before)[i] = i * 7 + i / 256 + 1;
	watched = f;
	return call_watched;
}

/* An ordinary function preserves only the lower halves of v8 to v15. */
static bool kept_registers(const struct call *call, size_t vector_bytes) {
	if (call->name[0] == '_')
		return !memcmp(&before, &after, sizeof before);
	for (int i = 0; i < 8; i++)
		if (before.vectors[i][0] != after.vectors[i][0])
			return false;
	return !memcmp(before.general, after.general, sizeof before.general);
}

static const struct call first_calls[] = {{"_ZGVnN2v_cos", PLAIN, 2}, {"mth_cos", PLAIN, 1}};

static int first_call_count(void) { return 2; }
