package clibtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// convention is call.c's enum.
type convention uint32

const (
	plain convention = iota
	masked
	shortExponents
	pointers
	shortPointers
	arrays
	complexScalar
	complexVector
	complexArrays
)

// call is an exported name, and what its spelling says.
type call struct {
	name       string
	mode       isa.Mode
	shape      isa.Shape
	convention convention
}

// replacesAnother reports whether the name is one of libmvec's or SVML's.
func (c call) replacesAnother() bool {
	return c.inLibmvec() || strings.HasPrefix(c.name, "__svml_")
}

func (c call) inLibmvec() bool { return strings.HasPrefix(c.name, "_ZGV") && !c.inHeader() }

// inHeader reports whether mthintrin.h declares the name, or the scalar call whose variant it is.
func (c call) inHeader() bool { return strings.Contains(c.name, "mth_") }

func (c call) takesArrays() bool { return c.convention == arrays || c.convention == complexArrays }

// stem returns what the names of mthintrin.h begin with.
func stem(f *tables.Function, mode isa.Mode) string {
	return "mth_" + [...]string{"", "relaxed_", "precise_"}[mode] + strings.Replace(f.Name, "aint", "trunc", 1)
}

// subject is a function on one element type, and its exported names.
type subject struct {
	*tables.Function
	elem  isa.Elem
	calls []call
}

// column returns the one that serves a call of the subject.
func (s subject) column(c call) isa.Mode {
	mustBeExact := c.replacesAnother() && slices.Contains([]string{"pow", "log10", "exp10"}, s.Name)
	if mustBeExact && c.mode == isa.Relaxed {
		return isa.Fast
	}
	return c.mode
}

func lanes(elem isa.Elem, shape isa.Shape) int {
	if shape == isa.Scalar {
		return 1
	}
	return 8 * shape.Bytes() / elem.Bits()
}

var complexName = regexp.MustCompile(`^__([frp])([cz])_([a-z0-9]+)_(\d+)([mv]?)$`)

// spellings returns every name that an interface could have for a function.
func spellings(f *tables.Function, elem isa.Elem) (calls []call) {
	if onAArch64() {
		return advSIMDSpellings(f, elem)
	}
	if elem.IsComplex() {
		return complexSpellings(f, elem)
	}
	cName := f.Name + [...]string{"f", ""}[elem]
	for mode := range isa.NumModes {
		for shape := range isa.NumShapes {
			c := call{fmt.Sprintf("__%c%c_%s_%d", "frp"[mode], "sd"[elem], f.Name, lanes(elem, shape)), mode, shape, plain}
			if shape.IsMasked() {
				c.name, c.convention = c.name+"m", masked
			}
			calls = append(calls, c)
		}
		calls = append(calls, call{fmt.Sprint(stem(f, mode), "_f", elem.Bits()), mode, isa.V512, arrays})
		calls = append(calls, scalarSpellings(f, elem, mode)...)
	}
	for _, shape := range []isa.Shape{isa.V128, isa.V256, isa.V512} {
		calls = append(calls, call{fmt.Sprint("__svml_", cName, lanes(elem, shape)), isa.Relaxed, shape, plain})
	}
	for i, shape := range []isa.Shape{isa.V128, isa.V256, isa.V256, isa.V512} {
		prefix := fmt.Sprintf("_ZGV%cN%d", "bcde"[i], lanes(elem, shape))
		calls = append(calls, call{prefix + "v_" + cName, isa.Relaxed, shape, plain}, call{prefix + "vv_" + cName, isa.Relaxed, shape, plain},
			call{prefix + "vvv_" + cName, isa.Relaxed, shape, [...]convention{pointers, shortPointers, pointers, pointers}[i]})
	}
	return calls
}

// scalarSpellings returns a scalar call of mthintrin.h and its vector variants.
func scalarSpellings(f *tables.Function, elem isa.Elem, mode isa.Mode) []call {
	name, parameters := stem(f, mode)+[...]string{"f", ""}[elem], strings.Repeat("v", len(f.ArgumentNames()))
	calls := []call{{name, mode, isa.Scalar, plain}}
	for i, shape := range []isa.Shape{isa.V128, isa.V256, isa.V256, isa.V512} {
		class := "bcde"[i]
		c := call{fmt.Sprintf("_ZGV%cN%d%s_%s", class, lanes(elem, shape), parameters, name), mode, shape, plain}
		if class == 'c' && f.Signature.ExponentBits() > 0 {
			c.convention = shortExponents
		}
		calls = append(calls, c)
	}
	return calls
}

func complexSpellings(f *tables.Function, elem isa.Elem) (calls []call) {
	for mode := range isa.NumModes {
		prefix := fmt.Sprintf("__%c%c_%s_", "frp"[mode], "cz"[elem.Part()], f.Name)
		calls = append(calls, call{prefix + "1", mode, isa.Scalar, complexScalar})
		calls = append(calls, call{fmt.Sprint(stem(f, mode), "_c", elem.Bits()), mode, isa.V512, complexArrays})
		for _, shape := range []isa.Shape{isa.V128, isa.V256, isa.V512} {
			count := fmt.Sprint(lanes(elem, shape))
			calls = append(calls, call{prefix + strings.Replace(count, "1", "1v", 1), mode, shape, complexVector})
		}
	}
	return calls
}

// subjects accounts for every export, but for complex names without rows, which it returns.
func subjects(t *testing.T) (all []subject, unserved []string) {
	functions, err := tables.Builtin(tables.Real, tables.Complex)
	check(t, err)
	left := exports(t)
	for _, f := range functions {
		for _, elem := range f.Elems() {
			s := subject{Function: f, elem: elem}
			for _, c := range spellings(f, elem) {
				if _, exported := left[c.name]; exported {
					s.calls = append(s.calls, c)
					delete(left, c.name)
				}
			}
			if s.calls != nil {
				all = append(all, s)
			}
		}
	}
	for name := range left {
		if !complexName.MatchString(name) {
			t.Errorf("no test knows how to call %s", name)
		}
		unserved = append(unserved, name)
	}
	return all, unserved
}
