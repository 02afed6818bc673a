/* Makes one call on type cs and two on zs, on both sides of the branch cut. */
#include <complex.h>

float complex __fc_sqrt_1(float complex);
double complex __fz_sqrt_1(double complex);

int main(void) {
	return __fc_sqrt_1(3 + 4 * I) != 2 + I || __fz_sqrt_1(CMPLX(-4, 0.0)) != 2 * I || __fz_sqrt_1(CMPLX(-4, -0.0)) != -2 * I;
}
