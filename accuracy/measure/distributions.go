package measure

import (
	"math"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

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

// DrawBits draws every bit pattern evenly, and exponents of every size.
func DrawBits(shape ulp.Shape, r *rand.Rand) (in ulp.Input) {
	for i := range shape.Floats {
		in.X[i] = ulp.AtRank(shape.Elem, int64(r.Uint64())>>(64-shape.Elem.Bits()))
	}
	if bits := shape.ExponentBits; bits > 0 {
		in.N = int64(r.Uint64()) >> (64 - bits + r.IntN(bits))
	}
	return in
}
