//go:build (linux || darwin) && (amd64 || arm64)

package mpfr

import (
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

func openLibrary(name, version string) (uintptr, error) {
	if runtime.GOOS == "darwin" {
		return purego.Dlopen(name+"."+version+".dylib", purego.RTLD_NOW)
	}
	return purego.Dlopen(name+".so."+version, purego.RTLD_NOW)
}

func findSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

// invoke calls a library function on numbers and then integers. The numbers must
// be on the heap, where they cannot move.
func invoke[N number | complexNumber](function uintptr, numbers []N, integers ...int64) int32 {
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
