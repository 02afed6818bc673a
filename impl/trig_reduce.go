package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the trigonometric reductions. Each writes x as n steps plus a rest r,
// where a step is π times a power of two, and returns n plus the shifter.
//
// Where one float is too short for r, they return hi and its excess, with r = hi - excess.
// That is a pair with the sign of its low part turned. Subtracting an excess of +0 keeps
// the sign of a zero hi, which adding a low part would not.
//
// r can be far smaller than x, but no float64 other than zero is within 2^-61 of a
// multiple of π/2, and no float32 within 2^-30. The limits below keep the error of r
// small against that. Beyond them, trig_large.go, trig_huge.go and trig_huge32.go take over.

const (
	// Beyond trigLimit32, the error of 1/π takes r out of the polynomials' intervals.
	trigLimit32 = 0x1p17
	// At trigLimit64, three parts of π give r to 2^-118.
	trigLimit64 = 0x1p40
	// Up to trigShortLimit, n is short enough for trigResidual without FMA.
	trigShortLimit = 0x1p27
)

// trigLimit returns the largest |x| that trigReduce and trigReduceNear can take.
func trigLimit[T op.Float]() T {
	switch {
	case op.Single(T(0)):
		return trigLimit32
	case op.Fused():
		return trigLimit64
	}
	return trigShortLimit
}

// trigIsHuge reports whether x is finite and beyond limit. The vector
// reductions turn an infinity into NaN by themselves.
func trigIsHuge[T op.Float](x, limit T) bool {
	return op.Unlikely(op.Abs(x) > limit) && op.Exotic(op.Abs(x) < op.Inf[T]())
}

// trigPi returns π*scale as the sum of three floats. scale is a power of two.
func trigPi[T op.Float](scale T) (first, second, third T) {
	if op.Single(scale) {
		return T(T(constants.TrigPi32[0]) * scale), T(T(constants.TrigPi32[1]) * scale), T(T(constants.TrigPi32[2]) * scale)
	}
	return T(T(constants.TrigPi64[0]) * scale), T(T(constants.TrigPi64[1]) * scale), T(T(constants.TrigPi64[2]) * scale)
}

// trigResidual returns c - n*part, where the two nearly cancel or n is zero.
// Without FMA, a float64 n may have 27 bits, and so needs no splitting.
func trigResidual[T op.Float](n, part, c T) T {
	if op.Fused() || op.Single(n) {
		return op.Residual(n, part, c)
	}
	// Both halves are positive, and have 26 bits: the first two parts of π end in a zero.
	hi := upperHalf(part)
	return (c - T(n*hi)) - T(n*(part-hi))
}

// trigReduce reduces by steps of π*scale. The excess is at most half an ULP of
// hi, plus 2^-106 |x| (float32: 2^-47 |x|).
func trigReduce[T op.Float](x, scale T) (hi, excess, shifted T) {
	first, second, third := trigPi(scale)
	shifted = op.MulAdd(x, T(constants.TrigInversePi/scale), shifter[T]())
	n := shifted - shifter[T]()
	// rough is exact, and its last bit is worth more than that of n*second. So hi - rough
	// is exact too, and gives the rounding error of hi.
	rough := trigResidual(n, first, x)
	hi = rough - T(n*second)
	return hi, op.MulAdd(n, third, trigResidual(-n, second, hi-rough)), shifted
}

// trigQuadrants reduces any x by steps of π/2.
func trigQuadrants[T op.Float](x T) (hi, excess, shifted T) {
	if trigIsHuge(x, trigLimit[T]()) {
		return trigReduceFar(x, 0, 1)
	}
	return trigReduce(x, 0.5)
}

// trigReduceFar reduces a huge x + quarters*π/2 by steps of π/2^halvings.
func trigReduceFar[T op.Float](x T, quarters, halvings uint32) (hi, excess, shifted T) {
	if op.Single(x) {
		hi, excess, shifted := trigReduceHuge32(float32(x), quarters, trigScale[float32](halvings))
		return T(hi), T(excess), T(shifted)
	}
	hi64, excess64, shifted64 := trigReduceHuge64(float64(x), quarters, halvings+1, trigScale[float64](halvings))
	return T(hi64), T(excess64), T(shifted64)
}

// trigScale returns 2^-halvings, for halvings of 0 or 1.
func trigScale[T op.Float](halvings uint32) T {
	if halvings == 1 {
		return 0.5
	}
	return 1
}

// trigReduceOnce reduces any x + quarters*π/2 by steps of π/2^halvings. It returns r as
// one float, which is rounded twice. Both counts are 0 or 1, and at most one of them is 1.
func trigReduceOnce[T op.Float](x T, quarters, halvings uint32) (r, shifted T) {
	if trigIsHuge(x, trigLimit[T]()) {
		r, _, shifted = trigReduceFar(x, quarters, halvings)
		return r, shifted
	}
	return trigReduceNear(x, quarters, trigScale[T](halvings), true)
}

// trigReduceStage32 is trigReduceOnce for an x that is a float32. r errs by 2^-48.
func trigReduceStage32(x float64, quarters, halvings uint32) (r, shifted float64) {
	scale := trigScale[float64](halvings)
	if trigIsHuge(x, trigShortLimit) {
		return trigReduceHugeStage32(x, quarters, scale)
	}
	return trigReduceNear(x, quarters, scale, false)
}

// trigReduceNear is trigReduceOnce up to the limit, by steps of π*scale. Without
// the third part of π, r errs by a further 2^-106 |x| in float64.
func trigReduceNear[T op.Float](x T, quarters uint32, scale T, useThird bool) (r, shifted T) {
	shifted = op.MulAdd(x, T(constants.TrigInversePi/scale), shifter[T]())
	n := shifted - shifter[T]()
	if quarters == 1 {
		// x + π/2 less m steps of π is x less m - 1/2 steps, so π/2 is never added to x.
		shifted = op.MulAdd(x, constants.TrigInversePi, 0.5) + shifter[T]()
		n = (shifted - shifter[T]()) - 0.5
	}
	first, second, third := trigPi(scale)
	r = op.MulAdd(n, -second, trigResidual(n, first, x))
	if useThird {
		r = op.MulAdd(n, -third, r)
	}
	return r, shifted
}

// trigOdd reports whether the integer in shifted is odd.
func trigOdd[T op.Float](shifted T) bool {
	if op.Single(shifted) {
		return int32(math.Float32bits(float32(shifted))<<31) < 0
	}
	return int64(math.Float64bits(float64(shifted))<<63) < 0
}

// trigFlip returns y, negated if that bit of the integer in shifted is set.
func trigFlip[T op.Float](y, shifted T, bit uint32) T {
	if op.Single(y) {
		sign := math.Float32bits(float32(shifted)) << (31 - bit)
		if bit > 0 {
			sign &= 1 << 31
		}
		return T(math.Float32frombits(math.Float32bits(float32(y)) ^ sign))
	}
	sign := math.Float64bits(float64(shifted)) << (63 - bit)
	if bit > 0 {
		sign &= 1 << 63
	}
	return T(math.Float64frombits(math.Float64bits(float64(y)) ^ sign))
}
