/* modes.c with the scalar calls, which every architecture has. */
#include <mthintrin.h>

int main(void) {
	volatile double x = 0.5, y;
	y = mth_exp(x);
	for (int i = 0; i < 2; i++)
		y = mth_relaxed_exp(x);
	for (int i = 0; i < 4; i++)
		y = mth_precise_exp(x);
	return y != 1.6487212707001282;
}
