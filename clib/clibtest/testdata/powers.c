/* Prints each complex power or quotient that is not the value beside it, in any mode or type. */
#include <complex.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

/* Checks the names of one mode and type. */
#define CHECK_NAMES(prefix, type, tolerance, far_power)                                       \
	do {                                                                                      \
		type prefix##_pow_1(type, type), prefix##_div_1(type, type);                          \
		type prefix##_powi_1(type, int32_t), prefix##_powk_1(type, int64_t);                  \
		type diagonal = CMPLX(sqrt(5), -sqrt(5));                                             \
		NEAR(prefix##_pow_1(CMPLX(0.6, 0.8), 1e7), far_power, tolerance);                     \
		NEAR(prefix##_pow_1(-1, 1e22), 1, 0);                                                 \
		NEAR(cimag(prefix##_pow_1(diagonal, 12)), 0, 0);                                      \
		SAME(prefix##_pow_1(diagonal, 12), prefix##_powi_1(diagonal, 12));                    \
		SAME(prefix##_pow_1(CMPLX(1, -0.0), 2), CMPLX(1, -0.0));                              \
		SAME(prefix##_pow_1(CMPLX(INFINITY, 0), -1), CMPLX(0, -0.0));                         \
		SAME(prefix##_powi_1(CMPLX(INFINITY, 0), -1), CMPLX(0, -0.0));                        \
		SAME(prefix##_pow_1(CMPLX(3, 0x1p-100), 1), CMPLX(3, 0x1p-100));                      \
		NEAR(prefix##_powk_1(I, INT64_MAX), -I, 0);                                           \
		for (int i = 1; i < 100; i++)                                                         \
			NEAR(prefix##_div_1(CMPLX(0.1 * i, 0.7), CMPLX(0.1 * i, 0.7)), 1, 0);             \
	} while (0)

#define NEAR(got, want, tolerance) report(#got, got, cabs((got) - (want)) <= (tolerance))
#define SAME(got, want) report(#got, got, same(got, want))

static int same(double complex a, double complex b) {
	return a == b && !signbit(creal(a)) == !signbit(creal(b)) && !signbit(cimag(a)) == !signbit(cimag(b));
}

static void report(const char *call, double complex got, int right) {
	if (!right)
		printf("%s = %a%+ai\n", call, creal(got), cimag(got));
}

int main(void) {
	/* (0.6 + 0.8i)^1e7, for the base as each type rounds it. */
	const double complex of_floats = CMPLX(0.69663137169433600347, 1.0609787058984987952);
	const double complex of_doubles = CMPLX(0.44554855026545988779, 0.89525777840822817042);
	CHECK_NAMES(__fc, float complex, 0x1p-22, of_floats);
	CHECK_NAMES(__rc, float complex, 0x1p-22, of_floats);
	CHECK_NAMES(__pc, float complex, 0x1p-22, of_floats);
	CHECK_NAMES(__fz, double complex, 0x1p-51, of_doubles);
	CHECK_NAMES(__rz, double complex, 0x1p-51, of_doubles);
	CHECK_NAMES(__pz, double complex, 0x1p-51, of_doubles);
	return 0;
}
