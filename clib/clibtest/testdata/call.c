/*
 * Calls the library's symbols through their own conventions.
 *
 *   call NAME                  calls a name that nothing serves
 *   call [first] [FILE ...]    checks each file's calls, with MTH_I_ARCH set to its extension;
 *                              "first" checks calls that find the library unbound
 *
 * A file holds groups: a struct group, its samples, then its calls. Each result
 * that differs is printed as: file, symbol, flushing, result, sample, bits.
 */
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

#include "intel_registers.h"

enum signature { UNARY, TO_REAL, BINARY, PAIR, POWI, POWK, POWI1, POWK1 };
enum convention { PLAIN, MASKED, SHORT_EXPONENTS, POINTERS, SHORT_POINTERS, ARRAYS, COMPLEX_SCALAR, COMPLEX_VECTOR, COMPLEX_ARRAYS };
enum { MOST_LANES = 16 };

/* MXCSR. The mask of an exception is its flag, shifted. */
enum { INVALID = 1, DIVIDE_BY_ZERO = 4, OVERFLOW = 8, INFINITE = DIVIDE_BY_ZERO | OVERFLOW, FLAGS = 0x3f };
enum { MASK_SHIFT = 7, ROUNDING_SHIFT = 13, DEFAULT_CONTROL = FLAGS << MASK_SHIFT, FLUSH = 0x8040 };

/* Each call is made in each environment. */
enum environment { DEFAULT, FLUSHING, TRAPPING, ENVIRONMENTS };

struct group { uint32_t signature, bytes, samples, calls, isolated; };
/* A complex call is f(x + iy, w), and wants two parts. */
struct sample { uint64_t x, y, w[2]; int64_t n; uint64_t want[2], normal; };
struct call { char name[48]; uint32_t convention, lanes; };

extern const struct symbol { const char *name; void *address; } symbols[];

static void *find(const char *name) {
	for (const struct symbol *s = symbols; s->name; s++)
		if (!strcmp(s->name, name))
			return s->address;
	abort();
}

/* The operands of one call in registers, and its results. */
struct __attribute__((aligned(64))) operands {
	char x[64], y[64], mask[64], results[2][64];
	int32_t i[MOST_LANES];
	int64_t k[MOST_LANES];
	void *pointers[2 * MOST_LANES];
};

/* No prototype returns a second vector register, so these store it. */
#define SECOND_RESULT(name, store) \
	__asm__(".text\n" #name ": push %rsi\n call *%rdi\n pop %rsi\n" store ", (%rsi)\n ret"); \
	extern char name[] __attribute__((visibility("hidden")));
SECOND_RESULT(pair16, "movups %xmm1")
SECOND_RESULT(pair32, "vmovups %ymm1")
SECOND_RESULT(pair64, "vmovups %zmm1")

#define AS(type, from) (*(type *)(from))
#define CALL(parameters, ...) AS(V, o->results[0]) = ((V(*) parameters)f)(__VA_ARGS__)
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

static const char *file_name;
static struct group group;
static struct sample *samples;
static struct call call;
static bool flushing, trapping;

static uint64_t magnitude(uint64_t bits) { return bits & (group.bytes == 4 ? INT32_MAX : INT64_MAX); }
static uint64_t infinity(void) { return group.bytes == 4 ? 0x7f800000 : 0x7ffull << 52; }
static bool is_finite(uint64_t bits) { return magnitude(bits) < infinity(); }
static bool is_nan(uint64_t bits) { return magnitude(bits) > infinity(); }
static bool is_signalling(uint64_t bits) { return is_nan(bits) && !(bits >> (group.bytes == 4 ? 22 : 51) & 1); }

static void put(char *array, size_t i, uint64_t bits) {
	if (group.bytes == 4)
		((uint32_t *)array)[i] = bits;
	else
		((uint64_t *)array)[i] = bits;
}

static uint64_t get(const char *array, size_t i) { return group.bytes == 4 ? ((uint32_t *)array)[i] : ((uint64_t *)array)[i]; }

static void expect(int result, size_t sample, uint64_t got, uint64_t want) {
	if (got != want && !(is_nan(got) && is_nan(want)))
		printf("%s %s %d %d %zu %" PRIu64 "\n", file_name, call.name, flushing, result, sample, got);
}

static void require(bool holds, const char *what) {
	if (holds)
		return;
	fprintf(stderr, "%s %s: %s\n", file_name, call.name, what);
	exit(2);
}

static unsigned control;

static void begin_call(unsigned traps, unsigned rounding) {
	control = DEFAULT_CONTROL | (flushing ? FLUSH : 0);
	if (trapping)
		control ^= traps << MASK_SHIFT | rounding << ROUNDING_SHIFT;
	_mm_setcsr(control);
}

static unsigned turn;

/* Array calls and complex calls take any traps and rounding direction. */
static void begin_robust_call(void) {
	turn++;
	begin_call(turn & 4 ? FLAGS : 0, turn % 4);
}

/* Returns the flags that the call raised. */
static unsigned end_call(void) {
	unsigned after = _mm_getcsr();
	_mm_setcsr(DEFAULT_CONTROL);
	require((after & ~FLAGS) == control, "changed the control bits of MXCSR");
	return after & FLAGS;
}

static void on_trap(int signal) { require(false, "trapped"); }

/* Returns INVALID, INFINITE or neither, as IEEE 754 has it for such a result. */
static unsigned deserved(const struct sample *s, uint64_t result) {
	uint64_t y = group.signature == BINARY ? s->y : s->x;
	if (is_nan(result))
		return is_nan(s->x) || is_nan(y) ? 0 : INVALID;
	return !is_finite(result) && is_finite(s->x) && is_finite(y) ? INFINITE : 0;
}

/* Returns the exceptions that a call may raise. */
static unsigned excused(const struct sample *s, uint64_t result) {
	return deserved(s, result) | (is_signalling(s->x) || is_signalling(s->y) ? INVALID : 0);
}

static void check_flags(unsigned raised, unsigned needed, unsigned allowed, const struct sample *first) {
	raised = (raised & INVALID) | (raised & INFINITE ? INFINITE : 0);
	if (raised & ~allowed || needed & ~raised) {
		fprintf(stderr, "with %#" PRIx64 " and %#" PRIx64 " in the first lane, flags %#x for %#x\n", first->x, first->y, raised, needed);
		require(false, "raised the wrong exceptions");
	}
}

/* An isolated sample fills all lanes, so that no neighbour takes it off the main path. */
static void check_registers(void *f, size_t first) {
	static uint32_t noise = 1;
	static struct operands o;
	size_t lanes = call.lanes, step = !group.isolated;
	unsigned expected = 0, needed = 0, allowed = 0;
	for (size_t lane = 0; lane < lanes; lane++) {
		const struct sample *s = &samples[first + step * lane];
		noise = noise * 1664525 + 1013904223;
		bool on = call.convention != MASKED || noise >> 30;
		put(o.x, lane, on ? s->x : noise * 0x9e3779b97f4a7c15);
		put(o.y, lane, on ? s->y : ~(uint64_t)noise);
		put(o.mask, lane, -(uint64_t)on);
		expected |= on ? excused(s, s->want[0]) : 0;
		o.i[lane] = o.k[lane] = on || group.signature >= POWI1 ? s->n : noise;
		for (int r = 0; r < 2; r++) /* backwards, to show that each pointer is followed */
			o.pointers[r * lanes + lane] = o.results[r] + (lanes - 1 - lane) * group.bytes;
	}
	size_t bytes = lanes * group.bytes;
	/* The scalar calls of mthintrin.h and their variants ignore flushing and the direction of rounding. */
	bool like_arrays = strstr(call.name, "mth_"), is_svml = !strncmp(call.name, "__svml_", 7);
	if (is_svml)
		f = as_intel_calls(f, bytes);
	begin_call((INVALID | INFINITE) & ~expected, like_arrays ? ++turn % 4 : 0);
	callers[group.bytes / 8][bytes / 16](f, group.signature, call.convention, &o);
	unsigned raised = end_call();
	require(!is_svml || kept_intel_registers(bytes), "changed a register that Intel's library preserves");
	for (size_t lane = 0; lane < lanes; lane++)
		for (int r = 0; r <= (group.signature == PAIR); r++) {
			size_t i = first + step * lane;
			uint64_t got = get(o.results[r], call.convention >= POINTERS ? lanes - 1 - lane : lane);
			if (!get(o.mask, lane)) {
				require(got == get(o.x, lane), "a lane that is off lost its first argument");
				continue;
			}
			if (!flushing || like_arrays || samples[i].normal)
				expect(r, i, got, samples[i].want[r]);
			needed |= deserved(&samples[i], got);
			allowed |= excused(&samples[i], got);
		}
	check_flags(raised, needed, allowed, &samples[first]);
}

static void check_complex(void *f, size_t first) {
	static struct operands o;
	for (size_t lane = 0; lane < call.lanes; lane++) {
		const struct sample *s = &samples[first + lane];
		put(o.x, 2 * lane, s->x), put(o.x, 2 * lane + 1, s->y);
		put(o.y, 2 * lane, s->w[0]), put(o.y, 2 * lane + 1, s->w[1]);
		o.i[lane] = o.k[lane] = s->n;
	}
	enum signature s = group.signature == POWI ? POWI1 : group.signature == POWK ? POWK1 : group.signature;
	begin_robust_call();
	if (call.convention == COMPLEX_SCALAR)
		(group.bytes == 4 ? call_complex_float : call_complex_double)(f, s, PLAIN, &o);
	else
		callers[group.bytes / 8][call.lanes * group.bytes / 8](f, s, PLAIN, &o);
	end_call();
	for (size_t i = 0; i < 2 * call.lanes; i++)
		expect(i % 2, first + i / 2, get(o.results[0], i), samples[first + i / 2].want[i % 2]);
}

static void put_element(char *array, size_t i, size_t parts, uint64_t first, uint64_t second) {
	put(array, parts * i, first);
	if (parts == 2)
		put(array, parts * i + 1, second);
}

static void check_arrays(void *f, size_t first, size_t count, bool in_place) {
	enum { CANARY = 0x5a5a5a5a };
	size_t parts = call.convention == COMPLEX_ARRAYS ? 2 : 1, result_parts = group.signature == TO_REAL ? 1 : parts;
	size_t size = 8 * (parts * count + 2), floats = result_parts * count;
	char *memory = malloc(4 * size), *x = memory + group.bytes, *y = memory + size;
	char *results[2] = {in_place ? x : x + 2 * size, x + 3 * size};
	for (int r = 0; r < 2; r++)
		put(results[r] - group.bytes, 0, CANARY), put(results[r], floats, CANARY);
	for (size_t i = 0; i < count; i++) {
		const struct sample *s = &samples[first + i];
		put_element(x, i, parts, s->x, s->y);
		if (group.signature == POWI)
			((int32_t *)y)[i] = s->n;
		else if (group.signature == POWK)
			((int64_t *)y)[i] = s->n;
		else
			put_element(y, i, parts, parts == 2 ? s->w[0] : s->y, s->w[1]);
	}
	/* Real results in the place of complex arguments end among those. */
	uint64_t after[2] = {get(results[0], floats), get(results[1], floats)};
	begin_robust_call();
	if (group.signature <= TO_REAL)
		((void (*)(void *, const void *, size_t))f)(results[0], x, count);
	else if (group.signature == PAIR)
		((void (*)(void *, void *, const void *, size_t))f)(results[0], results[1], x, count);
	else
		((void (*)(void *, const void *, const void *, size_t))f)(results[0], x, y, count);
	require(!end_call(), "raised exceptions");
	for (int r = 0; r <= (group.signature == PAIR); r++) {
		require(get(results[r] - group.bytes, 0) == CANARY && get(results[r], floats) == after[r], "wrote outside its array");
		for (size_t i = 0; i < floats; i++) {
			size_t sample = first + i / result_parts, result = r + i % result_parts;
			expect(result, sample, get(results[r], i), samples[sample].want[result]);
		}
	}
	free(memory);
}

static void check_call(size_t count) {
	void *f = find(call.name);
	if (call.convention != ARRAYS && call.convention != COMPLEX_ARRAYS) {
		for (size_t first = 0; first < count; first += group.isolated ? 1 : call.lanes)
			(call.convention > ARRAYS ? check_complex : check_registers)(f, first);
		return;
	}
	for (size_t length = 0; length < count; length += 1 + length * 32 / count)
		check_arrays(f, count - length, length, (length + flushing) % 2);
	check_arrays(f, 0, count, flushing);
}

static int check_file(bool briefly) {
	FILE *file = fopen(file_name, "rb");
	require(file, "cannot be opened");
	size_t calls = 0;
	while (fread(&group, sizeof group, 1, file)) {
		samples = realloc(samples, group.samples * sizeof *samples);
		require(fread(samples, sizeof *samples, group.samples, file) == group.samples, "is cut short");
		for (uint32_t i = 0; i < group.calls && fread(&call, sizeof call, 1, file); i++, calls++)
			for (enum environment e = DEFAULT; e < (briefly ? 1 : ENVIRONMENTS); e++) {
				flushing = e == FLUSHING, trapping = e == TRAPPING;
				check_call(briefly && group.samples > MOST_LANES ? MOST_LANES : group.samples);
			}
	}
	fprintf(stderr, "%s: %zu calls%s\n", file_name, calls, briefly ? ", counted" : "");
	return 0;
}

/* Makes a call of each width the first of a process, which binds the library and prints a warning. */
static int check_first_calls(void) {
	static const char *const names[] = {"__svml_cos2", "__svml_cos4", "__svml_cos8"};
	static struct sample cos_of_zero = {.want = {0x3ffull << 52}};
	int widths = __builtin_cpu_supports("avx512f") ? 3 : __builtin_cpu_supports("avx") ? 2 : 1;
	group = (struct group){UNARY, .bytes = 8, .isolated = true};
	samples = &cos_of_zero;
	for (int i = 0, status; i < widths; i++) {
		strcpy(call.name, names[i]);
		call.lanes = 2 << i;
		if (!fork())
			check_call(1), exit(0);
		require(wait(&status) > 0 && status == 0, "failed");
	}
	return 0;
}

/* Runs this program on file_name, with more variables, as the library reads those when it loads. */
static void run_with(char **argv, const char *name, const char *value, const char *other, const char *other_value) {
	if (!fork()) {
		setenv("CALL_FILE", file_name, 1);
		setenv(name, value, 1);
		setenv(other, other_value, 1);
		execv(argv[0], argv);
		_exit(127);
	}
	int status;
	require(wait(&status) > 0 && status == 0, "failed");
}

int main(int argc, char **argv) {
	if (argv[1][0] == '_')
		return ((int (*)(void))find(argv[1]))(), 0;
	signal(SIGFPE, on_trap);
	if ((file_name = getenv("CALL_FILE")))
		return !strcmp(file_name, "first") ? check_first_calls() : check_file(strcmp(getenv("MTH_I_STATS"), "0"));
	for (int i = 1; i < argc; i++) {
		file_name = argv[i];
		if (!strcmp(file_name, "first")) {
			run_with(argv, "MTH_I_DEBUG", "0x100", "MTH_I_PRECISE", "bad");
			continue;
		}
		/* Counting the calls takes them through C, and prints the level. */
		const char *level = strrchr(file_name, '.') + 1;
		run_with(argv, "MTH_I_ARCH", level, "MTH_I_STATS", "0");
		run_with(argv, "MTH_I_ARCH", level, "MTH_I_STATS", "2");
	}
	return 0;
}
