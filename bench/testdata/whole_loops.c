/*
 * Loops as applications have them, for gcc to vectorise. The columns of the input lie
 * one after another in x, and those of the output in dst.
 */
#include <tgmath.h>

#define COLUMN(k) x[(k) * n + i]
#define C(constant) ((__typeof__(*dst))(constant))

/* The count is a multiple of every width, so a loop that is vectorised has no scalar call left. */
#define LOOP_OF(type, name, ...) \
	void name(type *restrict dst, const type *restrict x, long n) { \
		typedef type T __attribute__((unused)); \
		_Pragma("GCC ivdep") for (long i = 0; i < (n & -16); i++) { __VA_ARGS__ } \
	}
#define LOOP(name, ...) LOOP_OF(float, name##_float32, __VA_ARGS__) LOOP_OF(double, name##_float64, __VA_ARGS__)

LOOP(black_scholes,
	T spot = COLUMN(0), years = COLUMN(2), present = COLUMN(1) * exp(C(-0.03) * years), spread = COLUMN(3) * sqrt(years);
	T d1 = log(spot / present) / spread + spread / 2;
	dst[i] = (spot * erfc(-d1 * C(M_SQRT1_2)) - present * erfc((spread - d1) * C(M_SQRT1_2))) / 2;)

LOOP(box_muller, dst[i] = sqrt(-2 * log(COLUMN(0))) * cos(C(2 * M_PI) * COLUMN(1));)

LOOP(haversine,
	T north = sin((COLUMN(2) - COLUMN(0)) / 2), east = sin((COLUMN(3) - COLUMN(1)) / 2);
	dst[i] = 2 * asin(sqrt(north * north + cos(COLUMN(0)) * cos(COLUMN(2)) * east * east));)

LOOP(arrhenius, dst[i] = C(1e6) * pow(COLUMN(0), COLUMN(1)) * exp(-COLUMN(2) / (C(8.314) * COLUMN(0)));)

LOOP(gelu, dst[i] = COLUMN(0) / 2 * (1 + erf(COLUMN(0) * C(M_SQRT1_2)));)

LOOP(gelu_by_tanh, T v = COLUMN(0); dst[i] = v / 2 * (1 + tanh(C(0.7978845608) * (v + C(0.044715) * v * v * v)));)

LOOP(damped_sine, dst[i] = sin(300 * COLUMN(0)) * exp(-COLUMN(1));)

LOOP(polar, dst[i] = hypot(COLUMN(0), COLUMN(1)); dst[n + i] = atan2(COLUMN(1), COLUMN(0));)

LOOP(angle, dst[i] = atan2(COLUMN(1), COLUMN(0));)

LOOP(length, dst[i] = hypot(COLUMN(0), COLUMN(1));)

LOOP(error_function, dst[i] = erf(COLUMN(0));)

LOOP(power, dst[i] = pow(COLUMN(0), C(2.2));)

LOOP(gaussian, dst[i] = exp(-COLUMN(0) * COLUMN(0));)
