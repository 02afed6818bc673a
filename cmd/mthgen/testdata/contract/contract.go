// Package contract has a formula for each promise of docs/formulas.md.
package contract

import (
	"fmt"
	"math"
	. "math/bits"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/user/foreign"
	"github.com/mthintrin/mthintrin/mth"
	exact "github.com/mthintrin/mthintrin/mth/math"
	"github.com/mthintrin/mthintrin/mth/precise"
	loose "github.com/mthintrin/mthintrin/mth/relaxed"
)

//mth:kernel uniform=rate sum
func Present(amount, years, rate float64) float64 { return amount * math.Exp(-rate*years) }

type Solver struct {
	Steps     int
	Tolerance float64
}

//mth:kernel mode=precise sum
func (s Solver) Root(a float64) (x float64, ok bool) {
	x = a
	for range s.Steps {
		step := (math.Log(x) + x - a) / (1/x + 1)
		if x -= step; math.Abs(step) < s.Tolerance {
			return x, true
		}
	}
	return math.NaN(), false
}

//mth:kernel mode=precise sum
func Identity(x float64) float64 { return x }

//mth:kernel sum
func Next[T mth.Float](x T) T { return x + 1 }

//mth:kernel
func Unfused[T, U mth.Float](a, b T, c U) (T, U) {
	product := a * b
	c /= 4
	return product + T(c), c - U(a)
}

//mth:kernel
func Modes(x float64) (fast, relaxed, exact, sin, cos float64) {
	sin, cos = math.Sincos(x)
	return mth.Tan(x), loose.Tan(x), precise.Tan(x), sin, cos
}

var (
	Scale = 2.0
	table = []float64{1, 2, 3}
)

// The parameter hides the package variable, which scaled reads.
//
//mth:kernel
func Scaled(Scale float64) float64 { return scaled(Scale) }

func scaled(x float64) float64 { return Scale * x }

//mth:kernel
func Lookup(i int) float64 { return table[i] + foreign.Biased(i) }

//mth:kernel uniform=values
func Guarded(values []float64, i int) float64 {
	if i < 0 || i >= len(values) {
		return -1
	}
	return values[i]
}

// Collatz never ends for zero.
//
//mth:kernel sum
func Collatz(n int64) (steps int32) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}

//mth:kernel
func Checked(x float64) float64 {
	if x < 0 {
		panic(fmt.Sprintf("%g is negative", x))
	}
	return x
}

// Spin takes so many passes, each of which reads memory that may be on the caller's stack.
//
//mth:kernel uniform=rows
func Spin(rows [][]float64, passes int) (sum float64) {
	for i := range passes {
		sum += rows[(i+passes)&1][0]
	}
	return sum
}

type Flag bool

//mth:kernel sum
func Xor(a bool, b Flag) Flag { return Flag(a) != b }

//mth:kernel
func Positive(x float32) bool { return x > 0 }

type Point struct{ X, Y, Z float64 }

//mth:kernel sum
func Cross(a, b Point) Point {
	return Point{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

//mth:kernel uniform=c
func Curved(c *foreign.Curve, x float64) float64 { return c.At(x) - foreign.Default.At(x) }

//mth:kernel sum
func Turn(v foreign.Vector, angle float64) foreign.Vector { return v.Turned(angle) }

type Model[T float32 | float64] struct {
	foreign.Series[T]
	Offset T
}

//mth:kernel
func (m *Model[T]) Predict(x T) T { return m.At(x) + m.Offset }

//mth:kernel uniform=edges,weights
func Bucket(x float64, edges []float64, weights ...float32) (int, float32) {
	i, _ := slices.BinarySearch(edges, x)
	return i, weights[min(i, len(weights)-1)]
}

//mth:kernel
func Standard(x float64, n int64) (float64, int, float64) {
	fraction, exponent := math.Frexp(x)
	whole, _ := math.Modf(x)
	return fraction + whole + math.Round(x) + math.J0(x), exponent + OnesCount64(uint64(n)), time.Duration(n).Seconds()
}

//mth:kernel
func Spiral(z complex128) complex128 { return z*cmplx.Exp(z) + mth.ComplexLog(z)/(z-1) }

//mth:kernel mode=relaxed
func Likelihood(x float64) (float64, int, float64) {
	size, sign := math.Lgamma(x)
	return size + mth.NormInv(x) + math.Remainder(x, 0.3), sign, exact.Gamma(x) + exact.Pow(x, 1.5)
}

//mth:kernel
func Noise(seed int64) int64 {
	var generator rand.PCG
	generator.Seed(uint64(seed), 1)
	return int64(generator.Uint64())
}

// Only one case is computed, since all elements take the same.
//
//mth:kernel uniform=kind
func Activate(kind int32, x float32) float32 {
	switch kind & 3 {
	case 0:
		return mth.Tanh(x)
	case 1:
		return 1 / (1 + mth.Exp(-x))
	case 2:
		x = mth.Log1p(mth.Exp(x))
	}
	return max(x, 0)
}

//mth:kernel
func OneBand(x float64, band int32) float64 {
	bands := [...]struct{ gain, offset float64 }{{2.5, 1}}
	return x*bands[band].gain + bands[band].offset
}

//mth:kernel uniform=x
func Fill(x float64) float64 { return math.Log(x) }

// These names are also those of what generated code declares and imports.
//
//mth:kernel
func Clash(dst, mask, formula, mth, i float64, _ int) float64 { return dst*mask + formula*mth - i }

var unsafe, from = 1, 2

// The rest of the package may hold any Go, and calls that are yet to be generated.
var Prices = func() map[string][]float64 {
	prices := make([]float64, 3)
	PresentTo(prices, []float64{1, 2, 3}, []float64{0, 0, 0}, 1)
	return map[string][]float64{"now": prices}
}()
