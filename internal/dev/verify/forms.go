package verify

import (
	"reflect"
	"runtime"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ComplexFunc is the type of a complex algorithm.
type ComplexFunc interface {
	func(complex64) complex64 | func(complex128) complex128 |
		func(complex64) float32 | func(complex128) float64 |
		func(_, _ complex64) complex64 | func(_, _ complex128) complex128 |
		func(complex64, int32) complex64 | func(complex128, int32) complex128 |
		func(complex64, int64) complex64 | func(complex128, int64) complex128
}

// Algorithm is a complex algorithm without and with FMA.
type Algorithm struct {
	name  string
	elem  isa.Elem
	mode  isa.Mode
	forms [2]func(ulp.Input) complex128
}

// Forms pairs an algorithm of impl with its copy in internal/dev/fused. Its name
// gives its mode; one that names none serves all three.
// An unfused algorithm is its own partner, since no kernel runs its copy.
func Forms[F ComplexFunc](plain, withFMA F) Algorithm {
	path := runtime.FuncForPC(reflect.ValueOf(plain).Pointer()).Name()
	a := Algorithm{name: path[strings.LastIndex(path, ".")+1:], elem: isa.Float64, mode: isa.Precise}
	if reflect.TypeOf(plain).In(0).Kind() == reflect.Complex64 {
		a.elem = isa.Float32
	}
	for mode := range isa.NumModes {
		if strings.Contains(strings.ToLower(a.name), mode.String()) {
			a.mode = mode
		}
	}
	portable := onInput(reflect.ValueOf(plain))
	a.forms = [2]func(ulp.Input) complex128{portable, orLanewise(onInput(reflect.ValueOf(withFMA)), portable)}
	return a
}

// orLanewise computes an input that leaves the vector code again with portable, as kernels do.
func orLanewise(vector, portable func(ulp.Input) complex128) func(ulp.Input) complex128 {
	return func(in ulp.Input) (result complex128) {
		defer func() {
			switch problem := recover(); problem {
			case nil:
			case fused.Lanewise{}:
				result = portable(in)
			default:
				panic(problem)
			}
		}()
		return vector(in)
	}
}

func onInput(f reflect.Value) func(ulp.Input) complex128 {
	return func(in ulp.Input) complex128 {
		arguments := make([]reflect.Value, f.Type().NumIn())
		for i := range arguments {
			if arguments[i] = reflect.New(f.Type().In(i)).Elem(); arguments[i].CanInt() {
				arguments[i].SetInt(in.N)
			} else {
				arguments[i].SetComplex(complex(in.X[2*i], in.X[2*i+1]))
			}
		}
		result := f.Call(arguments)[0]
		if result.CanFloat() {
			return complex(result.Float(), 0)
		}
		return result.Complex()
	}
}
