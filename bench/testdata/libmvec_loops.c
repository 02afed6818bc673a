/* An ordinary loop over each function of libmvec, for a compiler to vectorise. */
#define _GNU_SOURCE
#include <math.h>
#include <stddef.h>

#define EACH _Pragma("omp simd") for (size_t i = 0; i < n; i++)
#define UNARY(loop, T, f) void loop(size_t n, const T *restrict x, T *restrict dst) { EACH dst[i] = f(x[i]); }
#define BINARY(loop, T, f) void loop(size_t n, const T *restrict x, const T *restrict y, T *restrict dst) { EACH dst[i] = f(x[i], y[i]); }
#define PAIR(loop, T, f) void loop(size_t n, const T *restrict x, T *restrict dst, T *restrict dst2) { EACH f(x[i], dst + i, dst2 + i); }
#define BOTH(LOOP, name) LOOP(loop_##name##_float32, float, name##f) LOOP(loop_##name##_float64, double, name)

BOTH(UNARY, acos) BOTH(UNARY, acosh) BOTH(UNARY, asin) BOTH(UNARY, asinh) BOTH(UNARY, atan) BOTH(UNARY, atanh)
BOTH(UNARY, cbrt) BOTH(UNARY, cos) BOTH(UNARY, cosh) BOTH(UNARY, erf) BOTH(UNARY, erfc) BOTH(UNARY, exp)
BOTH(UNARY, exp10) BOTH(UNARY, exp2) BOTH(UNARY, expm1) BOTH(UNARY, log) BOTH(UNARY, log10) BOTH(UNARY, log1p)
BOTH(UNARY, log2) BOTH(UNARY, sin) BOTH(UNARY, sinh) BOTH(UNARY, tan) BOTH(UNARY, tanh)
BOTH(BINARY, atan2) BOTH(BINARY, hypot) BOTH(BINARY, pow) BOTH(PAIR, sincos)
