/* Both C and C++. */
#include <mthintrin.h>

int main(void) {
	double x[3] = {1, 8, 1e300};
	mth_precise_sin_f64(x + 2, x + 2, 1);
	mth_precise_log2_f64(x, x, 2);
	mth_relaxed_cos_f32(NULL, NULL, 0);
	return !(x[0] == 0 && x[1] == 3 && x[2] == -0.8178819121159085);
}
