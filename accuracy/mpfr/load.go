//go:build (linux || darwin) && (amd64 || arm64) && !nodlopen

package mpfr

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

// openLibrary opens the first of a library's places that has it. Its error is that of the first.
func openLibrary(name, version string) (uintptr, error) {
	runtime.LockOSThread() // the loader keeps its error message by thread
	defer runtime.UnlockOSThread()
	var first error
	for _, path := range places(runtime.GOOS, name, version) {
		handle, err := purego.Dlopen(path, purego.RTLD_NOW)
		if err == nil {
			return handle, nil
		}
		first = cmp.Or(first, err)
	}
	return 0, first
}

// places returns a library's bare name, which the system's loader looks up, and
// then its paths under the package managers that the loader does not know.
func places(goos, name, version string) []string {
	file, prefixes := name+".so."+version, []string{"/home/linuxbrew/.linuxbrew"}
	if goos == "darwin" {
		// Homebrew on Apple silicon, Homebrew on Intel, and MacPorts.
		file, prefixes = name+"."+version+".dylib", []string{"/opt/homebrew", "/usr/local", "/opt/local"}
	}
	if own := os.Getenv("HOMEBREW_PREFIX"); filepath.IsAbs(own) {
		prefixes = slices.Insert(prefixes, 0, own)
	}
	paths := []string{file}
	for _, prefix := range prefixes {
		paths = append(paths, filepath.Join(prefix, "lib", file))
	}
	return paths
}

func findSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

// invoke calls a library function on numbers and then integers.
func invoke[N number | complexNumber](function uintptr, numbers []N, integers ...int64) int32 {
	// A stack may move while the library holds these addresses. Pinning sends the
	// numbers to the heap, and with them the limbs that they point to.
	var pinner runtime.Pinner
	pinner.Pin(&numbers[0])
	defer pinner.Unpin()
	var args [6]uintptr
	for i := range numbers {
		args[i] = uintptr(unsafe.Pointer(&numbers[i]))
	}
	for i, n := range integers {
		args[len(numbers)+i] = uintptr(n)
	}
	result, _, _ := purego.SyscallN(function, args[:]...)
	return int32(result)
}

// invokeOfOrder calls a library function that takes an integer between its result, numbers[0],
// and its argument, numbers[1]. It rounds toward zero.
func invokeOfOrder(function uintptr, numbers []number, order int64) int32 {
	var pinner runtime.Pinner
	pinner.Pin(&numbers[0])
	defer pinner.Unpin()
	result, _, _ := purego.SyscallN(function, uintptr(unsafe.Pointer(&numbers[0])), uintptr(order), uintptr(unsafe.Pointer(&numbers[1])), toZero)
	return int32(result)
}
