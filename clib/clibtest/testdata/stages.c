/* Of these calls only the last, whose result underflows, needs more than a main path. */
#include <immintrin.h>

__m256d _ZGVdN4vv_atan2(__m256d, __m256d), _ZGVdN4v_erf(__m256d), _ZGVdN4v_exp(__m256d), _ZGVdN4v_mth_exp(__m256d);
__m256 _ZGVdN8vv_atan2f(__m256, __m256), _ZGVdN8v_erff(__m256);

int main(void) {
	__m256d doubles = {0, 1, 0, -2};
	__m256 floats = {0, 1, 0, -2};
	_ZGVdN4vv_atan2(doubles, doubles);
	_ZGVdN8vv_atan2f(floats, floats);
	_ZGVdN4v_erf(doubles);
	_ZGVdN8v_erff(floats);
	_ZGVdN4v_mth_exp(doubles);
	return _ZGVdN4v_exp(400 * doubles)[3] != 0;
}
