/* What the hand-written start-up code and the generated tables share. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "machine.h"

#pragma GCC visibility push(hidden)

/* The columns of the tables. The last one is the dispatch error. */
enum column { FAST, RELAXED, PRECISE, MODES, SLEEF = MODES, COLUMNS };

enum { CELL_SIZE = 40 };

/* A function, type and calling convention. */
struct entry {
	char function[12], type[16];
	char row_type[LEVELS][8]; /* an array call takes the level's widest row */
};

struct state {
	unsigned char columns[COLUMNS]; /* the one that serves each mode */
	_Atomic uint64_t calls[MODES];
};

struct settings {
	enum level level;
	unsigned long debug, stats;
};

enum { DEBUG_TABLE = 1, DEBUG_OVERRIDES = 2, DEBUG_INDEXES = 4, DEBUG_DELAY = 0x100 };
enum { BY_FUNCTION = 1, BY_TYPE = 2, BY_KERNEL = 4 };

/* Generated, each with an element for each entry. */
extern const size_t mthintrin_entry_count;
extern const struct entry mthintrin_entries[];
extern const char mthintrin_cells[][LEVELS][MODES][CELL_SIZE];
extern const int32_t mthintrin_targets[][LEVELS][MODES];
extern _Atomic(const void *) mthintrin_slots[][MODES];
extern struct state mthintrin_states[];

/* Every function and type of the tables, exported or not, between spaces. */
extern const char mthintrin_functions[], mthintrin_types[];

extern const char *const mthintrin_column_names[COLUMNS];

/* Each architecture's machine.c defines the next four. */
enum { MOST_ALIASES = 6 };
extern const char *const mthintrin_level_names[LEVELS], *const mthintrin_level_aliases[LEVELS][MOST_ALIASES];

/* Returns a set with the bit of each level that this machine runs. */
unsigned mthintrin_supported_levels(void);

/* Calls bind, and preserves the registers that a caller may rely on and the detour does not save. */
void mthintrin_bind_preserving(void (*bind)(void));

/* Reads the MTH_I_* variables, and fills in the columns of mthintrin_states. */
struct settings mthintrin_read_settings(unsigned supported);

void mthintrin_print_table(enum level level);
void mthintrin_print_stats(struct settings settings);
_Noreturn void mthintrin_dispatch_error(size_t entry, enum column mode, enum level level);

#pragma GCC visibility pop
