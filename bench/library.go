package main

// #cgo CFLAGS: -O2
// #cgo LDFLAGS: -ldl
// #include <dlfcn.h>
// #include <stdlib.h>
// #include "loops.h"
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// convention is how a peer's routine is called: see loops.h.
type convention C.enum_convention

const (
	nothing       convention = C.NOTHING
	array1        convention = C.ARRAY1
	array2        convention = C.ARRAY2
	arrayPair     convention = C.ARRAY_PAIR
	vector1       convention = C.VECTOR1
	vector2       convention = C.VECTOR2
	pairRegisters convention = C.PAIR_REGISTERS
	pairStruct    convention = C.PAIR_STRUCT
	pairPointers  convention = C.PAIR_POINTERS
)

type library struct{ handle unsafe.Pointer }

func openLibrary(path string) (library, error) {
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	handle := C.dlopen(name, C.RTLD_LAZY|C.RTLD_GLOBAL)
	if handle == nil {
		return library{}, fmt.Errorf("%s; `make peers` installs the peers", C.GoString(C.dlerror()))
	}
	return library{handle}, nil
}

// find returns the address of a routine, or nil.
func (l library) find(symbol string) unsafe.Pointer {
	name := C.CString(symbol)
	defer C.free(unsafe.Pointer(name))
	return C.dlsym(l.handle, name)
}

// loopInC returns a call that runs a routine over whole slices.
func loopInC[T measure.Float](routine unsafe.Pointer, c convention, vectorBytes int) func(*measure.Slices[T]) {
	p := C.struct_peer{routine, uint32(c), C.size_t(unsafe.Sizeof(T(0))), C.size_t(vectorBytes)}
	start := func(s []T) *C.char { return (*C.char)(unsafe.Pointer(&s[0])) }
	return func(s *measure.Slices[T]) {
		C.run_peer(p, C.size_t(len(s.Args[0])), start(s.Dst[0]), start(s.Dst[1]), start(s.Args[0]), start(s.Args[1]))
	}
}
