/* The MTH_I_* variables. A bad value gives one warning and is ignored; a setuid program reads none. */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dispatch.h"

const char *const mthintrin_column_names[COLUMNS] = {"fast", "relaxed", "precise", "sleef"};

enum { VALUE_SIZE = 8192, NAME_SIZE = 32 };

static void ignore(const char *name, const char *why) {
	fprintf(stderr, "mthintrin: ignoring %s=\"%.80s\": %s\n", name, secure_getenv(name), why);
}

/* Returns a variable in lower case and trimmed, until the next call, or null. */
static const char *value_of(const char *name) {
	static char value[VALUE_SIZE];
	const char *raw = secure_getenv(name);
	if (!raw)
		return NULL;
	raw += strspn(raw, " \t\r\n");
	size_t length = strlen(raw);
	while (length > 0 && isspace((unsigned char)raw[length - 1]))
		length--;
	if (length >= VALUE_SIZE) {
		ignore(name, "longer than 8191 bytes");
		return NULL;
	}
	for (size_t i = 0; i < length; i++)
		value[i] = raw[i] >= 'A' && raw[i] <= 'Z' ? raw[i] - 'A' + 'a' : raw[i];
	value[length] = 0;
	return value;
}

static int index_of(const char *value, const char *const *names, int count) {
	for (int i = 0; i < count && names[i]; i++)
		if (!strcmp(value, names[i]))
			return i;
	return -1;
}

static enum level read_level(unsigned supported) {
	const char *name = secure_getenv("MTH_I_ARCH") ? "MTH_I_ARCH" : "PGI_FASTMATH_CPU", *value = value_of(name);
	char why[128] = "not a level that this CPU runs:";
	enum level best = 0;
	for (enum level level = 0; level < LEVELS; level++) {
		if (!(supported >> level & 1))
			continue;
		if (value && (!strcmp(value, mthintrin_level_names[level]) || index_of(value, mthintrin_level_aliases[level], MOST_ALIASES) >= 0))
			return level;
		strcat(strcat(why, " "), mthintrin_level_names[best = level]);
	}
	if (value)
		ignore(name, why);
	return best;
}

static enum column read_column(const char *name, enum column mode) {
	const char *value = value_of(name);
	int column = value ? index_of(value, mthintrin_column_names, COLUMNS) : (int)mode;
	if (column >= 0)
		return column;
	ignore(name, "not one of fast, relaxed, precise and sleef");
	return mode;
}

static unsigned long read_number(const char *name, unsigned long most, const char *why) {
	const char *value = value_of(name);
	if (!value)
		return 0;
	char *end;
	unsigned long n = strtoul(value, &end, 0);
	if (isdigit((unsigned char)*value) && !*end && n <= most)
		return n;
	ignore(name, why);
	return 0;
}

static bool is_among(const char *name, const char *names) {
	char word[NAME_SIZE + 2];
	snprintf(word, sizeof word, " %s ", name);
	return strstr(names, word);
}

/* A row that only Go can call is no mistake: one environment serves both. */
static bool in_tables(const char *function, const char *type) {
	bool known = is_among(type, mthintrin_types);
	for (size_t i = 0; i < mthintrin_entry_count; i++)
		known |= !strcmp(mthintrin_entries[i].type, type);
	return known && is_among(function, mthintrin_functions);
}

/* Goes through the items of MTH_I_OVERRIDE, and returns what is wrong or null. */
static const char *walk_overrides(const char *rest, struct settings settings, bool apply) {
	static const char slots[] = "frps";
	do {
		char function[NAME_SIZE], type[8], slot[2], source[2];
		int length = 0;
		sscanf(rest, "%31[a-z0-9_]+%7[a-z0-9]:%1[frps]=%1[frps]%n", function, type, slot, source, &length);
		if (!length || (rest[length] && rest[length] != ','))
			return "not a list of function+type:slot=source, such as cos+dv4:f=p";
		rest += length + (rest[length] == ',');
		int to = strchr(slots, *slot) - slots, from = strchr(slots, *source) - slots;
		if (!in_tables(function, type))
			return "unknown function or type";
		for (size_t i = 0; i < mthintrin_entry_count; i++) {
			const struct entry *e = &mthintrin_entries[i];
			if (!apply || strcmp(e->function, function) || strcmp(e->row_type[settings.level], type))
				continue;
			mthintrin_states[i].columns[to] = mthintrin_states[i].columns[from];
			if (settings.debug & DEBUG_INDEXES)
				fprintf(stderr, "mthintrin: override of entry %zu, slot %d, source %d\n", i, to, from);
		}
		if (apply && settings.debug & (DEBUG_OVERRIDES | DEBUG_INDEXES))
			fprintf(stderr, "mthintrin: override %s %s: %s = %s\n", function, type, mthintrin_column_names[to], mthintrin_column_names[from]);
	} while (*rest);
	return NULL;
}

struct settings mthintrin_read_settings(unsigned supported) {
	struct settings settings;
	settings.level = read_level(supported);
	settings.debug = read_number("MTH_I_DEBUG", UINT32_MAX, "not a number");
	settings.stats = read_number("MTH_I_STATS", BY_FUNCTION | BY_TYPE | BY_KERNEL, "not a sum of 1 (by function), 2 (by type) and 4 (by kernel)");

	static const char *const variables[MODES] = {"MTH_I_FAST", "MTH_I_RELAXED", "MTH_I_PRECISE"};
	for (enum column mode = FAST; mode < COLUMNS; mode++) {
		enum column column = mode < MODES ? read_column(variables[mode], mode) : SLEEF;
		for (size_t i = 0; i < mthintrin_entry_count; i++)
			mthintrin_states[i].columns[mode] = column;
		if (mode < MODES && settings.debug & DEBUG_TABLE)
			fprintf(stderr, "mthintrin: %s calls use the %s column\n", mthintrin_column_names[mode], mthintrin_column_names[column]);
	}

	const char *overrides = value_of("MTH_I_OVERRIDE");
	const char *problem = overrides ? walk_overrides(overrides, settings, false) : NULL;
	if (problem)
		ignore("MTH_I_OVERRIDE", problem);
	else if (overrides)
		walk_overrides(overrides, settings, true);
	return settings;
}
