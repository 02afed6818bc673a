package verify

import (
	"math"
	"math/rand/v2"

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
type Distribution func(*rand.Rand) float64

// Uniform draws evenly from lo to hi.
func Uniform(lo, hi float64) Distribution {
	return func(r *rand.Rand) float64 { return lo + float64((hi-lo)*r.Float64()) }
}

// LogUniform draws the binade evenly from lo to hi, which are positive.
func LogUniform(lo, hi float64) Distribution {
	first, last := math.Ilogb(lo), math.Ilogb(hi)
	return func(r *rand.Rand) float64 {
		for {
			if x := math.Ldexp(1+r.Float64(), first+r.IntN(last-first+1)); lo <= x && x <= hi {
				return x
			}
		}
	}
}

// Signed gives d's values either sign.
func (d Distribution) Signed() Distribution {
	return func(r *rand.Rand) float64 { return d(r) * float64(2*r.IntN(2)-1) }
}

// Plus adds an offset to d's values.
func (d Distribution) Plus(offset float64) Distribution {
	return func(r *rand.Rand) float64 { return d(r) + offset }
}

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
	floats, exponentBits := arity(f)
	return func(r *rand.Rand) (in ulp.Input) {
		for i := range floats {
			if in.X[i] = math.Float64frombits(r.Uint64()); elem == isa.Float32 {
				in.X[i] = float64(math.Float32frombits(r.Uint32()))
			}
		}
		if exponentBits > 0 {
			in.N = int64(r.Uint64()) >> (64 - exponentBits + r.IntN(exponentBits))
		}
		return in
	}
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

func bothSigns(sizes []float64) (values []float64) {
	for _, x := range sizes {
		values = append(values, x, -x)
	}
	return values
}

func specials(elem isa.Elem) []float64 {
	inf := math.Inf(1)
	smallestNormal := math.Ldexp(1, ulp.FormatOf(elem).MinExp)
	return append(bothSigns([]float64{0, ulp.Next(elem, 0, 1), smallestNormal, 0.5, 1, 2, 3, ulp.Next(elem, inf, 0), inf}), math.NaN())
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
	values := append(specials(elem), bothSigns(edges)...)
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
	inputs := []ulp.Input{{}}
	if exponentBits > 0 {
		least := int64(-1) << (exponentBits - 1)
		inputs = nil
		for _, n := range []int64{0, 1, -1, 2, -2, 3, -3, least, least + 1, -(least + 1)} {
			inputs = append(inputs, ulp.Input{N: n})
		}
	}
	for i := range floats {
		var longer []ulp.Input
		for _, in := range inputs {
			for _, in.X[i] = range values {
				longer = append(longer, rounded(elem, in))
			}
		}
		inputs = longer
	}
	return inputs
}
