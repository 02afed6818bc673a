package formulatest

import (
	"math"
	"math/rand/v2"
	"reflect"
	"unsafe"
)

// flavour is the kind of numbers in a trial. A kernel takes other paths when special ones are about.
type flavour uint64

const (
	fractions flavour = iota // from 0 to 1
	positive
	signed
	spiced // with a special number now and then
	wild
	whole
	numFlavours
)

type source struct {
	*rand.Rand
	flavour flavour
}

var specialFloats = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, 2, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64, -math.MaxFloat64, math.MaxFloat32,
	math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat32, 0x1p-1022, 0x1p-126, 1 << 31, -(1 << 31), 1 << 53, 1 << 63, 1e22, 710, -745, 89, -104,
}

var specialIntegers = []int64{0, 1, -1, 63, 64, math.MaxInt32, math.MinInt32, math.MaxInt32 + 1, math.MaxInt64, math.MinInt64, 1<<53 + 1}

func (s source) isSpecial() bool {
	return s.flavour == spiced && s.IntN(30) == 0 || s.flavour == wild && s.IntN(4) == 0
}

func (s source) float() float64 {
	switch {
	case s.isSpecial():
		return specialFloats[s.IntN(len(specialFloats))]
	case s.flavour == fractions:
		return s.Float64()
	case s.flavour == positive:
		return math.Ldexp(s.Float64(), s.IntN(8))
	case s.flavour == wild:
		return math.Ldexp(s.Float64()-0.5, s.IntN(200)-100)
	case s.flavour == whole:
		return float64(s.IntN(25) - 8)
	}
	return 8*s.Float64() - 4
}

func (s source) integer() int64 {
	switch {
	case s.isSpecial():
		return specialIntegers[s.IntN(len(specialIntegers))]
	case s.flavour == fractions:
		return s.Int64N(4)
	case s.flavour == positive:
		return 1 + s.Int64N(30)
	case s.flavour == wild:
		return int64(s.Uint64()) >> s.IntN(64)
	}
	return s.Int64N(16) - 4
}

// maxDepth is how many pointers and slices lie on the way to any number.
const maxDepth = 4

// fill sets all that a formula could read of an addressable value.
func (s source) fill(v reflect.Value, depth int) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // unexported fields too
	switch kind := v.Kind(); {
	case v.CanFloat():
		v.SetFloat(s.float())
	case v.CanComplex():
		v.SetComplex(complex(s.float(), s.float()))
	case v.CanInt():
		v.SetInt(s.integer())
	case v.CanUint():
		v.SetUint(uint64(s.integer()))
	case kind == reflect.Bool:
		v.SetBool(s.IntN(2) == 0)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			s.fill(v.Field(i), depth)
		}
	case kind == reflect.Pointer && depth < maxDepth && !s.isSpecial():
		v.Set(reflect.New(v.Type().Elem()))
		s.fill(v.Elem(), depth+1)
	case kind == reflect.Slice && depth < maxDepth && !s.isSpecial():
		length := 1 + s.IntN(32>>depth)
		v.Set(reflect.MakeSlice(v.Type(), length, length))
		s.fillElements(v, depth+1)
	case kind == reflect.Array:
		s.fillElements(v, depth)
	}
}

func (s source) fillElements(v reflect.Value, depth int) {
	for i := range v.Len() {
		s.fill(v.Index(i), depth)
	}
}

func (s source) value(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	s.fill(v, 0)
	return v
}
