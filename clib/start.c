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

bool mthintrin_wide_masks;

static void read_and_bind(unsigned supported) {
	settings = mthintrin_read_settings(supported);
	if (settings.debug == DEBUG_DELAY)
		nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
	if (settings.debug & DEBUG_TABLE)
		mthintrin_print_table(settings.level);
	for (size_t entry = 0; entry < mthintrin_entry_count && !settings.stats; entry++)
		for (enum column mode = FAST; mode < MODES; mode++)
			if (target(entry, mode))
				atomic_store_explicit(&mthintrin_slots[entry][mode], target(entry, mode), memory_order_release);
}

/* A caller of SVML's names keeps values in AVX-512's extra registers, which libc's string functions overwrite. */
static void bind_slots(void) {
	enum { MASKS_AND_ZMM16_TO_31 = 0xa0, XSAVE_BYTES = 2688 };
	static _Alignas(64) char saved[XSAVE_BYTES];
	int callers_errno = errno;
	unsigned supported = mthintrin_supported_levels();
	bool has_extra_registers = supported >> AVX512KNL & 1;
	mthintrin_wide_masks = supported >> AVX512 & 1;
	if (has_extra_registers)
		__asm__ volatile("xsave %0" : "+m"(saved) : "a"(MASKS_AND_ZMM16_TO_31), "d"(0) : "memory");
	read_and_bind(supported);
	if (has_extra_registers)
		__asm__ volatile("xrstor %0" : : "m"(saved), "a"(MASKS_AND_ZMM16_TO_31), "d"(0) : "memory");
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
