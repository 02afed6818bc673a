package sweep

import (
	"bytes"
	"math"
	"unsafe"
)

const (
	// referenceError is what the screen assumes of the reference, relative to the
	// true value or to the smallest normal float32, whichever is larger.
	referenceError = 0x1p-47
	// slack is twice the same in float32 ULPs: a distance from the reference this
	// close to a decision is too close to call.
	slack = 2 * referenceError * 0x1p24
	// slackSteps is the same in float64 steps.
	slackSteps = slack * 0x1p29

	smallestNormal = 0x1p-126
	topBinade      = 0x1p127
)

// ulpsPerUnit is indexed by the sign and exponent of a float64. It is NaN from
// the last binade of float32 upward, which leaves overflow to slower code.
var ulpsPerUnit = func() (table [1 << 12]float64) {
	for i := range table {
		table[i] = math.NaN()
		if exponent := i&0x7ff - 1023; exponent < 127 {
			table[i] = math.Ldexp(1, 23-max(exponent, -126))
		}
	}
	return table
}()

// screen clears results up to the first whose error may be 0.5 ULP, or limit or
// more, or that is special or of the wrong sign. It returns how many it cleared,
// the sum of their errors and how many of them are misrounded.
//
// Errors are in ULPs of the lowest binade that the result or the true value may
// lie in, so none is understated by more than slack. Next to a power of two that
// can overstate an error above 1 ULP, so screen stops at those too.
func screen(got []float32, reference []float64, limit float64) (cleared int, sum float64, misrounded int) {
	got = got[:len(reference)]
	for i, r := range reference {
		g := float64(got[i])
		gBits, rBits := math.Float64bits(g), math.Float64bits(r)
		// Shifting first makes the choice predictable.
		binade := min(gBits>>52, (rBits-slackSteps)>>52)
		err := math.Abs((g - r) * ulpsPerUnit[binade])
		if pastHalf := err - 0.5; !(err < limit) || pastHalf*pastHalf < slack*slack || int64(gBits^rBits) < 0 {
			return i, sum, misrounded
		}
		if binade != (rBits+slackSteps)>>52 && err > 1+slack {
			return i, sum, misrounded
		}
		sum += err
		misrounded += int(math.Float64bits(0.5-err) >> 63)
	}
	return len(reference), sum, misrounded
}

// screenTopBinade is screen for one result in the last binade, well short of overflow. Some functions
// have millions there, too many for MPFR. Halving both numbers is exact, and leaves the error as it is.
func screenTopBinade(got float32, reference, limit float64) (cleared int, sum float64, misrounded int) {
	if size := math.Abs(reference); size < topBinade || size > 0x1.ffffp127 {
		return 0, 0, 0
	}
	return screen([]float32{got / 2}, []float64{reference / 2}, limit)
}

// plainlyRight reports whether a result that screen stopped at is correctly
// rounded, with no error to speak of.
func plainlyRight(got float32, reference float64) bool {
	g := float64(got)
	if math.IsInf(g, 0) {
		return reference*math.Copysign(1, g) > 0x1p128*(1+2*referenceError)
	}
	return math.Float64bits(g) == math.Float64bits(reference) || math.IsNaN(g) && math.IsNaN(reference)
}

// plainlyFaulty reports whether a result has a NaN or an infinity out of place.
func plainlyFaulty(got float32, reference float64) bool {
	g := float64(got)
	return math.IsNaN(g) != math.IsNaN(reference) || math.IsInf(g, 0) && math.Abs(reference) < topBinade
}

// keepsAssumption reports whether the reference is as close to the true value,
// rounded to float64, as the screen assumes.
func keepsAssumption(reference, truth float64) bool {
	switch {
	case math.IsNaN(reference) || math.IsNaN(truth):
		return math.IsNaN(reference) && math.IsNaN(truth)
	case math.Signbit(reference) != math.Signbit(truth):
		return false
	case math.Abs(truth) > 4*topBinade:
		return math.Abs(reference) > 3*topBinade
	}
	return math.Abs(reference-truth) <= referenceError*max(math.Abs(truth), smallestNormal)
}

// sameBits compares as memory, which is many times faster than a loop.
func sameBits[T float32 | float64](a, b []T) bool {
	raw := func(s []T) []byte {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
	return bytes.Equal(raw(a), raw(b))
}

func constant[T float32 | float64](s []T) bool { return sameBits(s[1:], s[:len(s)-1]) }
