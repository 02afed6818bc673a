/*
 * Calls one of SVML's names as icx does, with values in all the registers that
 * Intel's library preserves, and reports whether they survive.
 */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The assembly below knows these offsets. */
struct __attribute__((aligned(64))) registers {
	char vectors[32][64];
	uint64_t masks[8], rsi, rdi;
};

static struct registers before __attribute__((used)), after __attribute__((used));
static void *intel_target __attribute__((used));
/* The bits in a mask register: 0 without AVX-512, 16 or 64. */
static int mask_bits __attribute__((used));

/* intel16, intel32 and intel64 pass their vector arguments on to intel_target. */
__asm__(
	".macro copy op, register, offset, direction\n"
	".ifc \\direction, load\n \\op before+\\offset(%rip), \\register\n"
	".else\n \\op \\register, after+\\offset(%rip)\n .endif\n"
	".endm\n"
	".macro copy_all op, letter, direction\n"
	".irp i, 8, 9, 10, 11, 12, 13, 14, 15\n copy \\op, %\\letter\\()mm\\i, 64*\\i, \\direction\n .endr\n"
	"copy movq, %rsi, 2112, \\direction\n copy movq, %rdi, 2120, \\direction\n"
	"cmpl $16, mask_bits(%rip)\n jb 1f\n"
	".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n copy vmovups, %zmm\\i, 64*\\i, \\direction\n .endr\n"
	".irp i, 1, 2, 3, 4, 5, 6, 7\n copy kmovw, %k\\i, 2048+8*\\i, \\direction\n .endr\n"
	"je 1f\n"
	".irp i, 1, 2, 3, 4, 5, 6, 7\n copy kmovq, %k\\i, 2048+8*\\i, \\direction\n .endr\n"
	"1:\n"
	".endm\n"
	".macro intel name, op, letter\n"
	"\\name: push %rax\n copy_all \\op, \\letter, load\n call *intel_target(%rip)\n copy_all \\op, \\letter, store\n pop %rax\n ret\n"
	".endm\n"
	".text\n intel intel16, movups, x\n intel intel32, vmovups, y\n intel intel64, vmovups, z\n");
extern char intel16[] __attribute__((visibility("hidden"))), intel32[] __attribute__((visibility("hidden"))), intel64[] __attribute__((visibility("hidden")));

/* Returns what to call in place of f, whose vectors have so many bytes. */
static void *as_intel_calls(void *f, size_t bytes) {
	if (!intel_target) {
		for (size_t i = 0; i < sizeof before; i++)
			((unsigned char *)&before)[i] = 1 + i % 251;
		mask_bits = __builtin_cpu_supports("avx512bw") ? 64 : __builtin_cpu_supports("avx512f") ? 16 : 0;
	}
	intel_target = f;
	return bytes == 16 ? intel16 : bytes == 32 ? intel32 : intel64;
}

static bool kept_intel_registers(size_t bytes) {
	bool kept = before.rsi == after.rsi && before.rdi == after.rdi;
	for (int i = bytes == 64 ? 16 : 8; i < (mask_bits ? 32 : 16); i++)
		kept &= !memcmp(before.vectors[i], after.vectors[i], i < 16 ? bytes : 64);
	for (int i = bytes == 64 ? 4 : 1; i < 8; i++)
		kept &= !memcmp(&before.masks[i], &after.masks[i], mask_bits / 8);
	return kept;
}
