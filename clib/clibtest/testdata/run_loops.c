/* Runs the loops that the arguments name, each after its signature, and prints every element. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { N = 128 }; /* whole vectors, since a loop's tail goes to libm */

#define RUN(T) { \
	T x[N], y[N], first[N], second[N] = {0}; \
	for (int i = 0; i < N; i++) \
		x[i] = (i + 1) / (N + 3.0) + !!strstr(name, "acosh"), y[i] = 3 - i / 23.0; \
	if (!strcmp(signature, "binary")) \
		loop(N, x, y, first); \
	else \
		loop(N, x, first, second); \
	for (int i = 0; i < N; i++) \
		printf("%s %a %a %a %a\n", name, x[i], y[i], first[i], second[i]); \
}

int main(int argc, char **argv) {
	for (int arg = 1; arg + 1 < argc; arg += 2) {
		const char *signature = argv[arg], *name = argv[arg + 1];
		void (*loop)(size_t, void *, void *, void *) = dlsym(RTLD_DEFAULT, name);
		if (strstr(name, "float32")) RUN(float) else RUN(double)
	}
}
