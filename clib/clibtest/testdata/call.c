/*
 * Calls the library's symbols through their own conventions.
 *
 *   call NAME                  calls a name that nothing serves
 *   call [first] [FILE ...]    checks each file's calls, with MTH_I_ARCH set to its extension;
 *                              "first" checks calls that find the library unbound
 *
 * Where the kernel cannot run this program, CALL_EMULATOR names a command that can.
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

#ifdef __x86_64__
#include "call_x86_64.h"
#else
#include "call_aarch64.h"
#endif

enum { INFINITE = DIVIDE_BY_ZERO | OVERFLOW };

/* Each call is made in each environment. */
enum environment { DEFAULT, FLUSHING, TRAPPING, ENVIRONMENTS };

struct group { uint32_t signature, bytes, samples, calls, isolated; };
/* A complex call is f(x + iy, w), and wants two parts. */
struct sample { uint64_t x, y, w[2]; int64_t n; uint64_t want[2], normal; };

extern const struct symbol { const char *name; void *address; } symbols[];

static void *find(const char *name) {
	for (const struct symbol *s = symbols; s->name; s++)
		if (!strcmp(s->name, name))
			return s->address;
	abort();
}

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

static uint64_t control;

static void begin_call(unsigned traps, unsigned rounding) {
	set_environment(flushing, trapping ? traps : 0, trapping ? rounding : 0);
	control = control_bits();
}

static unsigned turn;

/* Array calls and complex calls take any traps and rounding direction. */
static void begin_robust_call(void) {
	turn++;
	begin_call(turn & 4 ? FLAGS : 0, turn % 4);
}

/* Returns the flags that the call raised. */
static unsigned end_call(void) {
	unsigned raised = raised_flags();
	uint64_t after = control_bits();
	set_environment(false, 0, 0);
	require(after == control, "changed the floating-point settings");
	require(kept_registers(&call, call.lanes * group.bytes), "changed a register that it must preserve");
	return raised;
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
	/* The scalar calls of mthintrin.h and their variants ignore flushing and the direction of rounding. */
	bool like_arrays = strstr(call.name, "mth_");
	begin_call((INVALID | INFINITE) & ~expected, like_arrays ? ++turn % 4 : 0);
	call_in_registers(f, &call, group.signature, group.bytes, &o);
	unsigned raised = end_call();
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
	begin_robust_call();
	call_in_registers(f, &call, group.signature, group.bytes, &o);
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
	void *f = watching_registers(find(call.name), &call, call.lanes * group.bytes);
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
	static struct sample cos_of_zero = {.want = {0x3ffull << 52}};
	group = (struct group){UNARY, .bytes = 8, .isolated = true};
	samples = &cos_of_zero;
	for (int i = 0, status; i < first_call_count(); i++) {
		call = first_calls[i];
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
		char *emulator = getenv("CALL_EMULATOR");
		if (emulator)
			execlp(emulator, emulator, argv[0], argv[1], NULL);
		else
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
