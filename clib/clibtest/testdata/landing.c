/* Calls the instruction after a name's landing pad, which BTI must refuse. */
#include <mthintrin.h>
#include <signal.h>
#include <unistd.h>

static void refused(int signal) { _exit(write(1, "refused\n", 8) != 8); }

int main(void) {
	signal(SIGILL, refused);
	double (*volatile past_pad)(double) = (double (*)(double))((char *)mth_exp + 4);
	return past_pad(0) != 1 || write(1, "returned\n", 9) != 9;
}
