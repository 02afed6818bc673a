package clibtest

import (
	"cmp"
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// compiler is the one that built the library.
var compiler = cmp.Or(os.Getenv("MTH_CC"), "cc")

// sysroot is the root of the system that a cross compiler builds for, or "" for the compiler's own.
var sysroot = os.Getenv("MTH_SYSROOT")

// machineOf returns the architecture of an ELF file, and elf.EM_NONE for anything else.
func machineOf(path string) elf.Machine {
	file, err := elf.Open(path)
	if err != nil {
		return elf.EM_NONE
	}
	defer file.Close()
	return file.Machine
}

// onAArch64 reports whether the library under test is for that architecture.
var onAArch64 = sync.OnceValue(func() bool { return built != "" && machineOf(shared()) == elf.EM_AARCH64 })

func isEmulated() bool { return onAArch64() && runtime.GOARCH != "arm64" }

// defaultLevel returns the one that the library chooses if no variable names one.
func defaultLevel() isa.Level {
	if onAArch64() {
		return isa.NEON
	}
	return bestLevel()
}

// compilerFor returns the words that start a compiler of GCC for the library's architecture.
func compilerFor(name string) []string {
	if !isEmulated() {
		return []string{name}
	}
	words := []string{strings.TrimSuffix(compiler, "gcc") + name}
	if sysroot != "" {
		// Debian's cross compiler would still prefer its own glibc.
		include, lib := filepath.Join(sysroot, "usr/include"), filepath.Join(sysroot, "usr/lib")
		words = append(words, "--sysroot="+sysroot, "-isystem", include, "-B"+lib, "-L"+lib)
	}
	return words
}

// The CPUs that QEMU emulates. The first enforces BTI and PAC, the latter with a quick cipher.
const (
	newestCPU = "QEMU_CPU=max,pauth-impdef=on"
	oldestCPU = "QEMU_CPU=cortex-a53"
)

// emulatedIfForeign puts a command under QEMU if this machine cannot run its program.
func emulatedIfForeign(words []string) []string {
	const emulator = "qemu-aarch64"
	at := programIn(words)
	if !isEmulated() || machineOf(words[at]) != elf.EM_AARCH64 {
		return words
	}
	variables := []string{newestCPU, "QEMU_LD_PREFIX=" + cmp.Or(sysroot, "/usr/aarch64-linux-gnu"), "CALL_EMULATOR=" + emulator}
	command := []string{emulator}
	for _, variable := range words[:at] {
		if strings.HasPrefix(variable, "LD_") {
			command = append(command, "-E", variable) // for the program's loader, and not for QEMU's
		} else {
			variables = append(variables, variable)
		}
	}
	return slices.Concat(variables, command, words[at:])
}
