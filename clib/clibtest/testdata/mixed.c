/* A loop that calls a function of doubles on floats, for which clang can choose more lanes than a register has. */
#include <math.h>

enum { N = 256 };

__attribute__((noinline)) void damp(int n, float *restrict y, const float *restrict x) {
	for (int i = 0; i < n; i++)
		y[i] = sin(x[i]) * 0.1;
}

int main(void) {
	float x[N], y[N];
	for (int i = 0; i < N; i++)
		x[i] = i * 0.1f;
	damp(N, y, x);
	for (int i = 0; i < N; i++) {
		volatile double scalar = x[i];
		if (!(fabs(y[i] - sin(scalar) * 0.1) < 1e-8))
			return 1;
	}
}
