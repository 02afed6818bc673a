package formulatest

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
)

// trial is one set of uniforms, with some elements.
type trial struct {
	Formula
	source
	t      *testing.T
	scalar reflect.Value
	// uniforms has a value for each parameter of the scalar function, which is not valid for a column.
	uniforms []reflect.Value
}

// element is the arguments of one call of the scalar function, and what came of it.
type element struct {
	arguments, results []reflect.Value
	outcome            outcome
}

type outcome uint8

const (
	returned outcome = iota
	panicked
	wentOn
)

func newTrial(t *testing.T, f Formula, s source) *trial {
	tr := &trial{Formula: f, source: s, t: t, scalar: reflect.ValueOf(f.Scalar)}
	signature := tr.scalar.Type()
	for i := range signature.NumIn() {
		position := signature.NumOut() + i
		if f.IsMethod && i == 0 {
			position = 0
		}
		var uniform reflect.Value
		if signature.In(i) == reflect.TypeOf(f.To).In(position) {
			uniform = s.value(signature.In(i))
		}
		tr.uniforms = append(tr.uniforms, uniform)
	}
	return tr
}

// run returns the number of elements that it compared.
func (tr *trial) run() int {
	// This is several of the widest blocks, and a tail.
	all := make([]element, 130+tr.IntN(70))
	for i := range all {
		all[i] = tr.newElement()
	}
	good := slices.DeleteFunc(slices.Clone(all), func(e element) bool { return e.outcome != returned })
	tr.compare("To", tr.To, good, nil)
	tr.compare("To", tr.To, good[:min(len(good), 1+tr.IntN(7))], nil)
	selected, dense := make([]bool, len(all)), tr.IntN(2) == 0
	for i, e := range all {
		selected[i] = e.outcome == returned && (dense && i < 100 || tr.IntN(2) == 0)
	}
	tr.compare("Where", tr.Where, all, selected)
	if tr.Sum != nil {
		tr.compareSums(good)
	}
	if i := slices.IndexFunc(all, func(e element) bool { return e.outcome == panicked }); i >= 0 {
		tr.expectPanic(good, all[i])
	}
	return len(good)
}

func (tr *trial) newElement() (e element) {
	e.arguments = slices.Clone(tr.uniforms)
	for i, uniform := range tr.uniforms {
		if !uniform.IsValid() {
			e.arguments[i] = tr.value(tr.scalar.Type().In(i))
		}
	}
	defer func() {
		if fault := recover(); fault == (endless{}) {
			e.outcome = wentOn
		} else if fault != nil {
			e.outcome = panicked
		}
	}()
	passesLeft.Store(passesPerElement)
	e.results = tr.scalar.Call(e.arguments)
	return e
}

// columnOf returns a slice or a mask of n values of one type.
func columnOf(t reflect.Type, n int, at func(i int) reflect.Value) reflect.Value {
	if t.Kind() == reflect.Bool {
		on := make([]bool, n)
		for i := range on {
			on[i] = at(i).Bool()
		}
		return reflect.ValueOf(mth.MaskOf(on))
	}
	column := reflect.MakeSlice(reflect.SliceOf(t), n, n)
	for i := range n {
		column.Index(i).Set(at(i))
	}
	return column
}

func elementOf(column reflect.Value, i int) reflect.Value {
	if mask, ok := reflect.TypeAssert[mth.Mask](column); ok {
		return reflect.ValueOf(mask.At(i))
	}
	return column.Index(i)
}

// arguments returns those of a call with these destinations.
func (tr *trial) arguments(destinations []reflect.Value, elements []element) []reflect.Value {
	arguments := slices.Clone(tr.uniforms)
	for p, uniform := range tr.uniforms {
		if !uniform.IsValid() {
			arguments[p] = columnOf(tr.scalar.Type().In(p), len(elements), func(i int) reflect.Value { return elements[i].arguments[p] })
		}
	}
	if tr.IsMethod {
		return slices.Insert(arguments, 1, destinations...)
	}
	return slices.Concat(destinations, arguments)
}

// destinations returns random ones, and what each element of each holds.
func (tr *trial) destinations(n int) (columns []reflect.Value, before [][]reflect.Value) {
	for result := range tr.scalar.Type().Outs() {
		values := make([]reflect.Value, n)
		for i := range values {
			values[i] = tr.value(result)
		}
		columns, before = append(columns, columnOf(result, n, func(i int) reflect.Value { return values[i] })), append(before, values)
	}
	return columns, before
}

// compare passes a mask unless selected is nil.
func (tr *trial) compare(form string, call any, elements []element, selected []bool) {
	destinations, before := tr.destinations(len(elements))
	arguments := tr.arguments(destinations, elements)
	if selected != nil {
		arguments = append(arguments, reflect.ValueOf(mth.MaskOf(selected)))
	}
	reflect.ValueOf(call).Call(arguments)
	for i, e := range elements {
		for r, destination := range destinations {
			want := before[r][i]
			if selected == nil || selected[i] {
				want = e.results[r]
			}
			if got := elementOf(destination, i); !slices.EqualFunc(numbersIn(got), numbersIn(want), sameNumber) {
				tr.t.Fatalf("%s: result %d of element %d is %v, want %v, for the arguments %v. If the library was upgraded, run go generate",
					form, r, i, got, want, describe(e.arguments))
			}
		}
	}
}

func describe(values []reflect.Value) (texts []string) {
	for _, v := range values {
		texts = append(texts, fmt.Sprintf("%.200s", fmt.Sprint(v)))
	}
	return texts
}

func (tr *trial) expectPanic(good []element, bad element) {
	elements := slices.Insert(slices.Clone(good), tr.IntN(len(good)+1), bad)
	destinations, _ := tr.destinations(len(elements))
	arguments := tr.arguments(destinations, elements)
	if len(arguments) == len(tr.uniforms) && !slices.Contains(tr.uniforms, reflect.Value{}) {
		return // with no column there is no element
	}
	defer func() {
		if recover() == nil {
			tr.t.Fatalf("To does not panic for the arguments %v", describe(bad.arguments))
		}
	}()
	reflect.ValueOf(tr.To).Call(arguments)
}

// number is a float, an integer or a bool in a column.
type number struct {
	float   float64
	integer int64
	// bits is the size of a float or an integer.
	bits    int
	isFloat bool
}

func numbersIn(v reflect.Value) (numbers []number) {
	switch {
	case v.CanFloat():
		return []number{{float: v.Float(), bits: v.Type().Bits(), isFloat: true}}
	case v.CanComplex():
		bits := v.Type().Bits() / 2
		return []number{{float: real(v.Complex()), bits: bits, isFloat: true}, {float: imag(v.Complex()), bits: bits, isFloat: true}}
	case v.CanInt():
		return []number{{integer: v.Int(), bits: v.Type().Bits()}}
	case v.Kind() == reflect.Bool && v.Bool():
		return []number{{integer: 1}}
	case v.Kind() == reflect.Bool:
		return []number{{}}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			numbers = append(numbers, numbersIn(v.Index(i))...)
		}
		return numbers
	}
	for i := range v.NumField() {
		numbers = append(numbers, numbersIn(v.Field(i))...)
	}
	return numbers
}

// sameNumber takes any NaN for any other, since Go does not say which one an operation gives.
func sameNumber(a, b number) bool {
	return a.integer == b.integer && (math.Float64bits(a.float) == math.Float64bits(b.float) || math.IsNaN(a.float) && math.IsNaN(b.float))
}

func (tr *trial) compareSums(elements []element) {
	for r, total := range reflect.ValueOf(tr.Sum).Call(tr.arguments(nil, elements)) {
		for position, got := range numbersIn(total) {
			var terms []number
			for _, e := range elements {
				terms = append(terms, numbersIn(e.results[r])[position])
			}
			if !isSum(got, terms) {
				tr.t.Fatalf("Sum: the total of result %d is %v, which is not the sum of what To gives", r, total)
			}
		}
	}
}

// isSum holds a total of floats to the bound of mth.Sum.
func isSum(total number, terms []number) bool {
	const exactBits, boundInULP = 2200, 16
	var integer int64
	var special float64
	sum, size := new(big.Float).SetPrec(exactBits), new(big.Float).SetPrec(exactBits)
	for _, term := range terms {
		if integer += term.integer; math.IsNaN(term.float) || math.IsInf(term.float, 0) {
			special += term.float
		} else {
			sum.Add(sum, big.NewFloat(term.float))
			size.Add(size, big.NewFloat(math.Abs(term.float)))
		}
	}
	epsilon, largest := 0x1p-52, math.MaxFloat64
	if total.bits == 32 {
		integer, epsilon, largest = int64(int32(integer)), 0x1p-23, math.MaxFloat32
	}
	if !total.isFloat || special != 0 || math.IsNaN(total.float) {
		return sameNumber(total, number{float: special, integer: integer})
	}
	bound := size.Mul(size, big.NewFloat(boundInULP*epsilon))
	if math.IsInf(total.float, 0) {
		return sum.Signbit() == math.Signbit(total.float) && bound.Add(bound, sum.Abs(sum)).Cmp(big.NewFloat(largest)) >= 0
	}
	return sum.Abs(sum.Sub(sum, big.NewFloat(total.float))).Cmp(bound) <= 0
}
