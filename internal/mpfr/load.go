//go:build (linux || darwin) && (amd64 || arm64)

package mpfr

import (
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

func openLibrary() (uintptr, error) {
	name := "libmpfr.so.6"
	if runtime.GOOS == "darwin" {
		name = "libmpfr.6.dylib"
	}
	return purego.Dlopen(name, purego.RTLD_NOW)
}

func findSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

// invoke calls an MPFR function on numbers and then integers. The numbers must
// be on the heap, where they cannot move.
func invoke(function uintptr, numbers []number, integers ...int64) int32 {
	var args [6]uintptr
	for i := range numbers {
		args[i] = uintptr(unsafe.Pointer(&numbers[i]))
	}
	for i, n := range integers {
		args[len(numbers)+i] = uintptr(n)
	}
	result, _, _ := purego.SyscallN(function, args[:]...)
	runtime.KeepAlive(numbers)
	return int32(result)
}
