/* Prints the stack of an array call that faults on a null input, or that a setting makes exit. The argument is the count. */
#include <execinfo.h>
#include <mthintrin.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

static _Unwind_Reason_Code print_frame(struct _Unwind_Context *context, void *unused) {
	backtrace_symbols_fd(&(void *){(void *)_Unwind_GetIP(context)}, 1, STDOUT_FILENO);
	return _URC_NO_REASON;
}

static void print_stack(void) {
	_Unwind_Backtrace(print_frame, NULL);
	_exit(0);
}

static void on_fault(int signal) { print_stack(); }

int main(int argc, char **argv) {
	static double results[1000];
	signal(SIGSEGV, on_fault);
	atexit(print_stack);
	mth_exp_f64(results, NULL, atoi(argv[1]));
	_exit(1);
}
