package main

// #include <stdint.h>
//
// // System V passes integers and floats in separate sequences, and lets a callee ignore
// // what it does not take. So this one type serves every routine.
// typedef intptr_t word;
// typedef void (*routine)(word, word, word, word, word, word, word, word, word, word, word, word, double, double);
//
// static void repeat(uintptr_t address, int count, const word *w, const double *f) {
// 	while (count-- > 0)
// 		((routine)address)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], f[0], f[1]);
// }
import "C"

import (
	"math"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// repeated returns a function that calls a routine so many times from C, where a call through
// reflection would take longer than the routine. The arguments are as in gonum's interface.
func (o *openBLAS) repeated(symbol string, count int, arguments []any) (func(), error) {
	address, err := purego.Dlsym(o.library, symbol)
	if err != nil {
		return nil, err
	}
	words, floats := make([]C.word, 0, 12), make([]C.double, 0, 2)
	var pointers []unsafe.Pointer
	for _, argument := range arguments {
		switch x := forCBLAS(reflect.ValueOf(argument)).(type) {
		case int32:
			words = append(words, C.word(x))
		case unsafe.Pointer:
			words, pointers = append(words, C.word(uintptr(x))), append(pointers, x)
		case float32: // the low half of its register
			floats = append(floats, C.double(math.Float64frombits(uint64(math.Float32bits(x)))))
		case float64:
			floats = append(floats, C.double(x))
		}
	}
	return func() {
		C.repeat(C.uintptr_t(address), C.int(count), unsafe.SliceData(words), unsafe.SliceData(floats))
		runtime.KeepAlive(pointers)
	}, nil
}
