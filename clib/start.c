/* Binds the slots once: at load, or at the first call if that comes sooner. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "dispatch.h"

static pthread_once_t once = PTHREAD_ONCE_INIT;
static struct settings settings;

static const void *target(size_t entry, enum column mode) {
	enum column column = mthintrin_states[entry].columns[mode];
	int32_t offset = column == SLEEF ? 0 : mthintrin_targets[entry][settings.level][column];
	return offset ? (const void *)((uintptr_t)mthintrin_targets + offset) : NULL;
}

static void read_and_bind(void) {
	settings = mthintrin_read_settings(mthintrin_supported_levels());
	if (settings.debug == DEBUG_DELAY)
		nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
	if (settings.debug & DEBUG_TABLE)
		mthintrin_print_table(settings.level);
	for (size_t entry = 0; entry < mthintrin_entry_count && !settings.stats; entry++)
		for (enum column mode = FAST; mode < MODES; mode++)
			if (target(entry, mode))
				atomic_store_explicit(&mthintrin_slots[entry][mode], target(entry, mode), memory_order_release);
}

static void bind_slots(void) {
	int callers_errno = errno;
	mthintrin_bind_preserving(read_and_bind);
	errno = callers_errno;
}

/* An unbound slot calls this, and jumps to the result. */
__attribute__((visibility("hidden"))) const void *mthintrin_detour(unsigned slot) {
	size_t entry = slot / MODES;
	enum column mode = slot % MODES;
	pthread_once(&once, bind_slots);
	if (!target(entry, mode))
		mthintrin_dispatch_error(entry, mode, settings.level);
	if (settings.stats)
		atomic_fetch_add_explicit(&mthintrin_states[entry].calls[mode], 1, memory_order_relaxed);
	return target(entry, mode);
}

/* The delay leaves binding to the first calls, so that threads can race for it. */
__attribute__((constructor)) static void at_load(void) {
	const char *debug = secure_getenv("MTH_I_DEBUG");
	if (!debug || strtoul(debug, NULL, 0) != DEBUG_DELAY)
		pthread_once(&once, bind_slots);
}

__attribute__((destructor)) static void at_unload(void) { mthintrin_print_stats(settings); }
