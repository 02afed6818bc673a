/* Makes the first calls from many threads at once, and from children forked meanwhile and afterwards. */
#include <assert.h>
#include <dlfcn.h>
#include <emmintrin.h>
#include <math.h>
#include <mthintrin.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 16 };

__m128d __pd_powi1_2(__m128d, int);

static __typeof__(__pd_powi1_2) *power;
static __typeof__(mth_precise_sin_f64) *sine;
static pthread_barrier_t start;

static void calls(void) {
	for (int i = 0; i < 100; i++) {
		__m128d y = power((__m128d){i, -3}, 3);
		double x[] = {1e22, M_PI};
		sine(x, x, 2);
		assert(y[0] == i * i * i && y[1] == -27 && x[0] == -0.8522008497671888 && x[1] == 1.2246467991473532e-16);
	}
}

static void *thread(void *unused) {
	pthread_barrier_wait(&start);
	calls();
	return unused;
}

static void calls_in_child(void) {
	int status;
	if (!fork())
		calls(), _exit(0);
	assert(wait(&status) > 0 && status == 0);
}

int main(int argc, char **argv) {
#ifdef LOAD
	void *library = dlopen(argv[1], RTLD_LAZY);
	assert(library);
	power = dlsym(library, "__pd_powi1_2"), sine = dlsym(library, "mth_precise_sin_f64");
#else
	power = __pd_powi1_2, sine = mth_precise_sin_f64;
#endif
	pthread_t threads[THREADS];
	pthread_barrier_init(&start, NULL, THREADS + 1);
	for (int i = 0; i < THREADS; i++)
		assert(!pthread_create(&threads[i], NULL, thread, NULL));
	pthread_barrier_wait(&start);
	usleep(20000); /* into the delay of MTH_I_DEBUG=0x100 */
	calls_in_child();
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	calls_in_child();
#ifdef LOAD
	assert(!dlclose(library));
#endif
}
