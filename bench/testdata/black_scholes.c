// The formula of jobs.Call, for gcc to vectorise. The columns lie one after another in x.
#include <tgmath.h>

#define LOOP(name, T)                                                                              \
	void name(T *restrict dst, const T *restrict x, long n) {                                  \
		const T *spot = x, *strike = x + n, *years = x + 2 * n, *volatility = x + 3 * n;   \
		const T rate = 0.03, root2 = 1.4142135623730951;                                   \
		for (long i = 0; i < n; i++) {                                                     \
			T present = strike[i] * exp(-rate * years[i]);                             \
			T spread = volatility[i] * sqrt(years[i]);                                 \
			T d1 = log(spot[i] / present) / spread + spread / 2;                       \
			dst[i] = (spot[i] * erfc(-d1 / root2) - present * erfc((spread - d1) / root2)) / 2; \
		}                                                                                  \
	}

LOOP(call_float32, float)
LOOP(call_float64, double)
