/* All that the library prints, but warnings. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "dispatch.h"

static const char *kernel_of(size_t entry, enum column mode, enum level level) {
	enum column column = mthintrin_states[entry].columns[mode];
	return column == SLEEF ? "__math_dispatch_error" : mthintrin_cells[entry][level][column];
}

void mthintrin_print_table(enum level level) {
	fprintf(stderr, "mthintrin: level %s\n", mthintrin_level_names[level]);
	for (size_t i = 0; i < mthintrin_entry_count; i++)
		for (enum column mode = FAST; mode < MODES; mode++)
			fprintf(stderr, "mthintrin: %s %s %s: %s\n", mthintrin_entries[i].function, mthintrin_entries[i].type,
			        mthintrin_column_names[mode], kernel_of(i, mode, level));
}

static const char *key_of(unsigned grouping, size_t slot, enum level level) {
	const struct entry *e = &mthintrin_entries[slot / MODES];
	return grouping == BY_FUNCTION ? e->function : grouping == BY_TYPE ? e->type : kernel_of(slot / MODES, slot % MODES, level);
}

/* Prints the totals in order of their keys, finding the next key in each pass. */
static void print_totals(unsigned grouping, const char *title, enum level level) {
	fprintf(stderr, "mthintrin: calls by %s, at level %s\n", title, mthintrin_level_names[level]);
	for (const char *previous = "";;) {
		const char *least = NULL;
		uint64_t total = 0;
		for (size_t slot = 0; slot < mthintrin_entry_count * MODES; slot++) {
			const char *key = key_of(grouping, slot, level);
			uint64_t calls = mthintrin_states[slot / MODES].calls[slot % MODES];
			if (!calls || strcmp(key, previous) <= 0)
				continue;
			if (!least || strcmp(key, least) < 0)
				least = key, total = 0;
			if (!strcmp(key, least))
				total += calls;
		}
		if (!least)
			return;
		fprintf(stderr, "  %-32s %" PRIu64 "\n", previous = least, total);
	}
}

void mthintrin_print_stats(struct settings settings) {
	static const char *const titles[] = {[BY_FUNCTION] = "function", [BY_TYPE] = "type", [BY_KERNEL] = "kernel"};
	for (unsigned grouping = BY_FUNCTION; grouping <= BY_KERNEL; grouping *= 2)
		if (settings.stats & grouping)
			print_totals(grouping, titles[grouping], settings.level);
}

/* A call that has no result cannot return. One thread reports; others wait for its exit. */
void mthintrin_dispatch_error(size_t entry, enum column mode, enum level level) {
	static atomic_flag reported = ATOMIC_FLAG_INIT;
	static _Atomic pthread_t reporter;
	if (pthread_equal(reporter, pthread_self()))
		_exit(1); /* an exit handler made such a call too */
	while (atomic_flag_test_and_set(&reported))
		pause();
	reporter = pthread_self();
	fprintf(stderr, "mthintrin: __math_dispatch_error: no kernel for %s on type %s in %s mode at level %s\n",
	        mthintrin_entries[entry].function, mthintrin_entries[entry].type, mthintrin_column_names[mode], mthintrin_level_names[level]);
	exit(1);
}
