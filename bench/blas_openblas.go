package main

import (
	"fmt"
	"os"
	"reflect"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	"gonum.org/v1/gonum/blas"
)

// OpenBLAS's idle threads spin for 2^openBLASTimeout cycles, which is less than
// openBLASSpin and more than any gap within its turn. By default they would spin
// through all of our turn.
const (
	openBLASTimeout = "24"
	openBLASSpin    = 20 * time.Millisecond
)

type openBLAS struct {
	contestant
	library    uintptr
	config     func() string
	setThreads func(int32)
}

func loadOpenBLAS() (*openBLAS, error) {
	// It must choose its kernels and blocks for this CPU by itself.
	os.Unsetenv("OPENBLAS_CORETYPE")
	os.Unsetenv("OPENBLAS_L2_SIZE")
	os.Setenv("OPENBLAS_THREAD_TIMEOUT", openBLASTimeout)
	library, err := purego.Dlopen("libopenblas.so.0", purego.RTLD_NOW)
	if err != nil {
		return nil, fmt.Errorf("%w; Debian has it in libopenblas-dev", err)
	}
	o := openBLAS{library: library}
	purego.RegisterLibFunc(&o.config, library, "openblas_get_config")
	purego.RegisterLibFunc(&o.setThreads, library, "openblas_set_num_threads")
	for name, field := range o.eachRoutine {
		var routine reflect.Value // bound at the first call, which shows its C types
		field.Set(reflect.MakeFunc(field.Type(), func(arguments []reflect.Value) []reflect.Value {
			values := []reflect.Value{reflect.ValueOf(int32(rowMajor))}
			for _, argument := range arguments {
				values = append(values, reflect.ValueOf(forCBLAS(argument)))
			}
			if !routine.IsValid() {
				routine = bindFor(values, library, "cblas_"+name)
			}
			return routine.Call(values)
		}))
	}
	return &o, nil
}

func bindFor(arguments []reflect.Value, library uintptr, symbol string) reflect.Value {
	var types []reflect.Type
	for _, argument := range arguments {
		types = append(types, argument.Type())
	}
	routine := reflect.New(reflect.FuncOf(types, nil, false))
	purego.RegisterLibFunc(routine.Interface(), library, symbol)
	return routine.Elem()
}

// rowMajor is the first argument of every CBLAS routine on a matrix.
const rowMajor = 101

var cblasFlags = map[any]int32{
	blas.NoTrans: 111, blas.Trans: 112, blas.ConjTrans: 113, blas.Upper: 121, blas.Lower: 122,
	blas.NonUnit: 131, blas.Unit: 132, blas.Left: 141, blas.Right: 142,
}

// forCBLAS converts an argument of gonum's interface.
func forCBLAS(argument reflect.Value) any {
	if argument.Kind() == reflect.Slice {
		return argument.UnsafePointer()
	}
	switch x := argument.Interface().(type) {
	case int:
		return int32(x)
	case float32, float64:
		return x
	case complex64:
		return unsafe.Pointer(&x)
	case complex128:
		return unsafe.Pointer(&x)
	default:
		return cblasFlags[x]
	}
}
