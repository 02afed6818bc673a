package formula

import (
	"reflect"
	"unsafe"

	"github.com/mthintrin/mthintrin/impl/builtin"
	"github.com/mthintrin/mthintrin/mth"
)

// The Go loop of a formula runs copies of the functions that it calls. To reach the
// unexported fields of another package's type, those use a mirror: a copy of its declaration.

// View returns p as a pointer to its type's mirror, or the reverse.
func View[To, From any](p *From) *To { return (*To)(unsafe.Pointer(p)) }

// As is View for a value.
func As[To, From any](x From) To { return *View[To](&x) }

// Alike reports whether a type still has the layout and the field names of its mirror.
func Alike[Mirror, T any](*T) bool {
	return alike(reflect.TypeFor[T](), reflect.TypeFor[Mirror](), map[[2]reflect.Type]bool{})
}

func alike(a, b reflect.Type, assumed map[[2]reflect.Type]bool) bool {
	pair := [2]reflect.Type{a, b}
	if a == b || assumed[pair] {
		return true
	}
	assumed[pair] = true
	if a.Kind() != b.Kind() || a.Size() != b.Size() {
		return false
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return alike(a.Elem(), b.Elem(), assumed)
	case reflect.Struct:
		for i := range min(a.NumField(), b.NumField()) {
			if x, y := a.Field(i), b.Field(i); x.Name != y.Name || !alike(x.Type, y.Type, assumed) {
				return false
			}
		}
		return a.NumField() == b.NumField()
	}
	return true
}

// Product returns z * w, with each real product rounded on its own.
func Product[T mth.Complex](z, w T) T { return T(builtin.Multiply128(complex128(z), complex128(w))) }

// Quotient returns z / w, with each real operation rounded on its own.
func Quotient[T mth.Complex](z, w T) T { return T(builtin.Divide128(complex128(z), complex128(w))) }

// GammaSign returns the second result of math.Lgamma, which the mode packages lack.
func GammaSign(x float64) int { return builtin.GammaSign(x) }

// Rounded returns x. The conversion keeps Go from fusing a product in x with a later sum.
func Rounded[T any](x T) T { return T(x) }

// Unreachable stands for what a copy cannot name, in code that mthgen found no element to reach.
func Unreachable[T any](...any) T {
	panic("mthgen: a formula has reached code that cannot be compiled")
}

// Quoted stands for an argument of panic that a copy cannot name, and returns its text.
// It takes the variables in that text, which would otherwise be unused.
func Quoted(text string, _ ...any) string { return text }
