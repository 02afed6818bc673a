/* Makes 1 fast, 2 relaxed and 4 precise calls, so that counts tell the modes apart. */
#include <emmintrin.h>

__m128d __fd_exp_2(__m128d), __rd_exp_2(__m128d), __pd_exp_2(__m128d);

int main(void) {
	__m128d x = {0.5, 1000};
	__fd_exp_2(x);
	for (int i = 0; i < 2; i++)
		__rd_exp_2(x);
	for (int i = 0; i < 4; i++)
		__pd_exp_2(x);
}
