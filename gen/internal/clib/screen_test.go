package clib

import (
	"math"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func TestUsualPart(t *testing.T) {
	b := ir.NewBuilder(ir.Features{})
	x := b.Input(0, 32)
	less := func(first, second *ir.Value) *ir.Value { return b.Compare(ir.FLess, first, second) }
	number := func(value float64) *ir.Value { return b.Float(32, value) }
	between := func(first, last float64) []bitRange {
		return []bitRange{{interval: interval{bitsOf(32, first), bitsOf(32, last)}}}
	}
	for _, c := range []struct {
		name    string
		unusual *ir.Value
		want    []bitRange
	}{
		{"never", b.Bool(false), between(0, math.MaxFloat32)},
		{"large", less(number(87), b.Abs(x)), between(0, 87)},
		{"large or NaN", b.Not(less(b.Abs(x), number(2))), between(0, 2-0x1p-23)},
		{"tiny or large", b.Either(less(b.Abs(x), number(0x1p-90)), less(number(8), b.Abs(x))), between(0x1p-90, 8)},
		// A range for both signs would send usual arguments the slow way.
		{"large and positive", less(number(87), x), nil},
		{"one number within", b.Compare(ir.FEqual, x, number(3)), nil},
		{"of an unknown operation", less(number(87), b.Round(ir.Down, b.Abs(x))), nil},
	} {
		got := usualPart(&ir.Program{Inputs: []*ir.Value{x}, Unusual: c.unusual}, between(0, math.MaxFloat32))
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %#v, want %#v", c.name, got, c.want)
		}
	}
}
