package gemm_test

import (
	"reflect"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
)

// precision is an element type, by the letter of its routines.
type precision struct {
	letter  string
	complex bool
	// call runs a problem on an implementation, and returns what became of c, also after a panic.
	call func(implementation any, p *problem, atEnd bool) (c []complex128, panicked any)
}

var precisions = []precision{
	precisionOf("S", func(x complex128) float32 { return float32(real(x)) }, func(x float32) complex128 { return complex(float64(x), 0) }),
	precisionOf("D", func(x complex128) float64 { return real(x) }, func(x float64) complex128 { return complex(x, 0) }),
	precisionOf("C", func(x complex128) complex64 { return complex64(x) }, func(x complex64) complex128 { return complex128(x) }),
	precisionOf("Z", func(x complex128) complex128 { return x }, func(x complex128) complex128 { return x }),
}

// eachRoutine runs a subtest for each of the 30 routines.
func eachRoutine(t *testing.T, test func(t *testing.T, of precision, routine string)) {
	for _, of := range precisions {
		routines := []string{"gemm", "symm", "syrk", "syr2k", "trmm", "trsm"}
		if of.complex {
			routines = append(routines, "hemm", "herk", "her2k")
		}
		for _, routine := range routines {
			t.Run(of.letter+routine, func(t *testing.T) { test(t, of, routine) })
		}
	}
}

var regions = [3]guard.Region{guard.New(2 << 20), guard.New(2 << 20), guard.New(2 << 20)}

func precisionOf[T any](letter string, narrow func(complex128) T, widen func(T) complex128) precision {
	call := func(implementation any, p *problem, atEnd bool) (result []complex128, panicked any) {
		var operands [3][]T
		for i, x := range []matrix{p.a, p.b, p.c} {
			operands[i] = guard.Slice[T](regions[i], len(x.data), atEnd)
			if p.offsets != nil {
				operands[i] = guard.Slice[T](regions[0], p.offsets[i]+len(x.data), false)[p.offsets[i]:]
			}
			for j, value := range x.data {
				operands[i][j] = narrow(value)
			}
		}
		method := reflect.ValueOf(implementation).MethodByName(letter + p.routine)
		var arguments []reflect.Value
		for i, argument := range p.arguments(operands[0], operands[1], operands[2]) {
			if x, ok := argument.(complex128); ok && !reflect.Zero(method.Type().In(i)).CanComplex() {
				argument = real(x)
			}
			arguments = append(arguments, reflect.ValueOf(argument).Convert(method.Type().In(i)))
		}
		defer func() {
			panicked = recover()
			for _, x := range operands[2] {
				result = append(result, widen(x))
			}
		}()
		method.Call(arguments)
		return
	}
	return precision{letter, widen(narrow(1i)) != 0, call}
}

func (p *problem) arguments(a, b, c any) []any {
	switch p.routine {
	case "gemm":
		return []any{p.tA, p.tB, p.m, p.n, p.k, p.alpha, a, p.a.stride, b, p.b.stride, p.beta, c, p.c.stride}
	case "symm", "hemm":
		return []any{p.side, p.uplo, p.m, p.n, p.alpha, a, p.a.stride, b, p.b.stride, p.beta, c, p.c.stride}
	case "syrk", "herk":
		return []any{p.uplo, p.tA, p.n, p.k, p.alpha, a, p.a.stride, p.beta, c, p.c.stride}
	case "syr2k", "her2k":
		return []any{p.uplo, p.tA, p.n, p.k, p.alpha, a, p.a.stride, b, p.b.stride, p.beta, c, p.c.stride}
	}
	return []any{p.side, p.uplo, p.tA, p.diag, p.m, p.n, p.alpha, a, p.a.stride, c, p.c.stride}
}
