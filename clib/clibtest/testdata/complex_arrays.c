/* Both C and C++: the complex array calls take each language's own type, without a cast. */
#include <assert.h>
#include <mthintrin.h>

#ifdef __cplusplus
typedef std::complex<float> single;
typedef std::complex<double> twice;
#define NUMBER(type, re, im) type(re, im)
#else
#include <complex.h>
typedef float complex single;
typedef double complex twice;
#define NUMBER(type, re, im) ((type)((re) + (im) * I))
#endif

int main(void) {
	twice z[2] = {NUMBER(twice, -4, 0), NUMBER(twice, -7, 24)};
	double sizes[2];
	mth_precise_sqrt_c128(z, z, 2);
	assert(z[0] == NUMBER(twice, 0, 2) && z[1] == NUMBER(twice, 3, 4));
	mth_precise_abs_c128(sizes, z, 2);
	assert(sizes[0] == 2 && sizes[1] == 5);

	const single w[1] = {NUMBER(single, 1, 2)};
	const int32_t n[1] = {3};
	single cubes[1];
	mth_precise_powi_c64(cubes, w, n, 1);
	assert(cubes[0] == NUMBER(single, -11, -2));
	return 0;
}
