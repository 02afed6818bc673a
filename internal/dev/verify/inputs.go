package verify

import (
	"math"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// Spec says where a function's algorithms can go wrong, for one element type.
// Special values and random bit patterns are always tried too.
type Spec struct {
	// Edges are thresholds. Each is tried with both signs and with its
	// neighbours, and for two arguments against the other edges and the specials.
	Edges []float64
	// Regions share the random samples.
	Regions []Region
	// Inputs are tried as they are: worst known cases, exact results, ties.
	// All go into the committed vectors, so keep them to about a hundred.
	Inputs []ulp.Input
}

// Region draws an input. Its floats are then rounded to the element type.
type Region func(*rand.Rand) ulp.Input

// Distribution draws one argument.
type Distribution = measure.Distribution

// The distributions that a Spec is written with.
var (
	Uniform    = measure.Uniform
	LogUniform = measure.LogUniform
)

// Over returns the region with one distribution for each float argument.
func Over(arguments ...Distribution) Region {
	return func(r *rand.Rand) (in ulp.Input) {
		for i, d := range arguments {
			in.X[i] = d(r)
		}
		return in
	}
}

// At returns the input with these float arguments.
func At(arguments ...float64) (in ulp.Input) {
	copy(in.X[:], arguments)
	return in
}

// RandomBits draws every bit pattern evenly, and exponents of every size.
func RandomBits(f *tables.Function, elem isa.Elem) Region {
	shape := shapeOf(f, elem)
	return func(r *rand.Rand) ulp.Input { return measure.DrawBits(shape, r) }
}

func shapeOf(f *tables.Function, elem isa.Elem) ulp.Shape {
	floats, exponentBits := arity(f)
	return ulp.Shape{Elem: elem, Floats: floats, ExponentBits: exponentBits}
}

func arity(f *tables.Function) (floats, exponentBits int) {
	if bits := f.Signature.ExponentBits(); bits > 0 {
		return 1, bits
	}
	return len(f.Signature.Arguments(isa.Float64)), 0
}

func rounded(elem isa.Elem, in ulp.Input) ulp.Input {
	for i, x := range in.X {
		in.X[i] = ulp.Round(elem, x)
	}
	return in
}

func specials(elem isa.Elem) []float64 {
	smallestNormal := math.Ldexp(1, ulp.FormatOf(elem).MinExp)
	return measure.SpecialValues(elem, smallestNormal, 0.5, 1, 2, 3)
}

// around returns the floats within reach steps of each value.
func around(elem isa.Elem, values []float64, reach int) (near []float64) {
	for _, x := range values {
		below, above := ulp.Round(elem, x), ulp.Round(elem, x)
		near = append(near, below)
		for range reach {
			below, above = ulp.Next(elem, below, math.Inf(-1)), ulp.Next(elem, above, math.Inf(1))
			near = append(near, below, above)
		}
	}
	return near
}

// grid returns the specials and edges, with their neighbours within reach, in
// every combination. For several arguments a reach of 1 gives the specials alone.
func grid(f *tables.Function, elem isa.Elem, edges []float64, reach int) []ulp.Input {
	floats, exponentBits := arity(f)
	values := append(specials(elem), measure.BothSigns(edges)...)
	switch {
	case floats == 1 && exponentBits == 0:
		values = around(elem, values, reach)
	case floats == 3 && reach == 1:
		values = []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.NaN()}
	case reach == 1:
		values = specials(elem)
	case floats < 3:
		values = around(elem, values, 1)
	}
	inputs := measure.Grid(shapeOf(f, elem), values)
	for i, in := range inputs {
		inputs[i] = rounded(elem, in)
	}
	return inputs
}
