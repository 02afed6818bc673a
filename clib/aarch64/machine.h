/* What the portable code needs to know of AArch64: its level, and its floating-point environment. */
#pragma once

#include <stdint.h>

enum level { NEON, LEVELS };

/* A caller's settings and exception flags. */
struct environment {
	uint64_t fpcr, fpsr;
};

static inline struct environment current_environment(void) {
	struct environment now;
	__asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(now.fpcr), "=r"(now.fpsr) : : "memory");
	return now;
}

/* Writing either register can stall the pipeline, so this writes only what differs. */
static inline void change_environment(struct environment from, struct environment to) {
	if (from.fpcr != to.fpcr)
		__asm__ volatile("msr fpcr, %0" : : "r"(to.fpcr) : "memory");
	if (from.fpsr != to.fpsr)
		__asm__ volatile("msr fpsr, %0" : : "r"(to.fpsr) : "memory");
}

/* Switches to the settings that kernels need: no traps, rounding to nearest, and subnormals. */
static inline struct environment enter_default_environment(void) {
	struct environment callers = current_environment();
	change_environment(callers, (struct environment){.fpcr = 0, .fpsr = callers.fpsr});
	return callers;
}

static inline void restore_environment(struct environment callers) { change_environment(current_environment(), callers); }
