package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// The float32 first stage is the relaxed method of sincos.go in float64. The float64 one
// takes x apart as nπ/256 + r, with |r| <= π/512. constants.TrigTable gives the sine and
// cosine of nπ/256 as pairs, short polynomials give those of r, and the formulas for the
// sum of two angles combine them.

// constants.TrigTable covers half a turn. This bit of n says that the angle lies in the
// other half, where both the sine and the cosine are negated.
const trigHalfTurnBit = 8

// SinStage32Accuracy is the bits that SinStage32 and CosStage32 get right: the
// polynomial errs by 2^-43.7 (supnorm), r by 2^-48, and the evaluation by 2^-51.
const SinStage32Accuracy = 43

// SinStage32 is the first stage of SinPrecise32.
func SinStage32(x float32) float64 { return sinStage32(float64(x), 0) }

// CosStage32 is the first stage of CosPrecise32.
func CosStage32(x float32) float64 { return sinStage32(float64(x), 1) }

// sinStage32 returns sin(x + quarters*π/2), for an x that is a float32.
func sinStage32(x float64, quarters uint32) float64 {
	r, shifted := trigReduceStage32(x, quarters, 0)
	return trigFlip(sinStage32Reduced(r), shifted, 0)
}

// sinStage32Reduced returns sin(r), for |r| up to π/2.
func sinStage32Reduced(r float64) float64 {
	square := float64(r * r)
	return float64(r * op.MulAdd(op.Horner(square, constants.TrigSinStage32Poly[:]), square, 1))
}

// SinPrecise32 is the correctly rounded sine.
// Worst known input: -0x1.487e0cp+103, which errs by 0.5000 ULP.
func SinPrecise32(x float32) float32 { return sinPrecise32(x, 0) }

// CosPrecise32 is the correctly rounded cosine.
// Worst known input: -0x1.2b9622p+67, which errs by 0.5000 ULP.
func CosPrecise32(x float32) float32 { return sinPrecise32(x, 1) }

// SincosPrecise32 is SinPrecise32 and CosPrecise32.
// Worst known input: 0x1.2b9622p+67, which errs by 0.5000 ULP.
func SincosPrecise32(x float32) (sin, cos float32) { return sinPrecise32(x, 0), sinPrecise32(x, 1) }

func sinPrecise32(x float32, quarters uint32) float32 {
	// A subnormal result is x itself, which the stage gives exactly.
	rounded, doubtful := roundNormal32(sinStage32(float64(x), quarters), SinStage32Accuracy)
	if doubtful {
		return SinLastStage(float64(x), quarters).Float32()
	}
	return rounded
}

// TrigEstimate is a value within Error*|Hi| of Hi + Lo. Error includes the
// 2^-53 of Lo that the rounding test asks for.
type TrigEstimate struct{ Hi, Lo, Error float64 }

func (e TrigEstimate) round() (rounded float64, doubtful bool) {
	return round64(e.Hi, e.Lo, float64(op.Abs(e.Hi)*e.Error))
}

// SincosStage64 is the first stage of the precise float64 sine, cosine and
// tangent. The caller must negate both results where trigHalfTurnBit is set in shifted.
func SincosStage64(x float64) (sin, cos TrigEstimate, shifted float64) {
	// With FMA, r errs by 2^-131.7 at the limit. Without FMA, n has 27 bits at the limit,
	// which is as many as trigResidual allows.
	limit := 0x1p20
	if op.Fused() {
		limit = 0x1p26
	}
	if trigIsHuge(x, limit) {
		return sincosStage64(trigReduceHuge64(x, 0, trigHalfTurnBit+1, 1.0/256))
	}
	return sincosStage64(trigReduce(x, 1.0/256))
}

// sincosStage64 is SincosStage64 for the angle nπ/256 + r, where r is hi - excess.
//
// Each result is y = a cos(r) + b sin(r), with |a| <= 2|y| and |r| <= |y|. In
// units of 2^-53 r^2, the term a (cos(r) - 1) errs by 4.25|a|: 0.5 each for r^2,
// two products, the last sum, the rounding test and leaving out aLo, 0.25 for the
// polynomial's sum and 1 for leaving out the excess. The term b (sin(r) - r) errs
// by 2.4|r|: a sixth each for eleven such steps, and 0.5 for the excess. That
// makes 10.9|y|. What does not shrink with r stays below 2^-69 of y: the
// polynomials (supnorm), and next to a zero the error of r and its roundings.
func sincosStage64(hi, excess, shifted float64) (sin, cos TrigEstimate, _ float64) {
	square := float64(hi * hi)
	r := trigSmallAngle{
		hi:        hi,
		sinRest:   op.MulAdd(float64(square*hi), op.Horner(square, constants.TrigSinStage64Poly[:]), -excess),
		cosRest:   float64(square * op.Horner(square, constants.TrigCosStage64Poly[:])),
		errorSize: op.MulAdd(square, 11*0x1p-53, 0x1p-69),
	}
	entry := &constants.TrigTable[math.Float64bits(shifted)&255]
	return r.combine(entry.SinHi, entry.SinLo, entry.CosHi, entry.CosLo),
		r.combine(entry.CosHi, entry.CosLo, -entry.SinHi, -entry.SinLo), shifted
}

// trigSmallAngle is an angle r whose sine is hi + sinRest and whose cosine is 1 + cosRest.
// errorSize bounds the relative error of what combine returns.
type trigSmallAngle struct{ hi, sinRest, cosRest, errorSize float64 }

// combine returns a cos(r) + b sin(r).
func (r trigSmallAngle) combine(aHi, aLo, bHi, bLo float64) TrigEstimate {
	hi := op.MulAdd(bHi, r.hi, aHi)
	lo := op.MulAdd(bLo, r.hi, aLo) - op.Residual(bHi, r.hi, hi-aHi)
	return TrigEstimate{hi, op.MulAdd(aHi, r.cosRest, op.MulAdd(bHi, r.sinRest, lo)), r.errorSize}
}

// SinPrecise64 is the correctly rounded sine.
// Worst known input: -0x1.921fb571840e5p+00, which errs by 0.5000 ULP.
func SinPrecise64(x float64) float64 {
	sin, _, shifted := SincosStage64(op.Abs(x))
	return op.FlipSign(sinRound64(op.Abs(x), 0, sin, shifted), x)
}

// CosPrecise64 is the correctly rounded cosine.
// Worst known input: -0x1.6a09e667f3bcdp-27, which errs by 0.5000 ULP.
func CosPrecise64(x float64) float64 {
	_, cos, shifted := SincosStage64(x)
	return sinRound64(x, 1, cos, shifted)
}

// SincosPrecise64 is SinPrecise64 and CosPrecise64.
// Worst known input: -0x1.921fb571840e5p+00, which errs by 0.5000 ULP.
func SincosPrecise64(x float64) (sin, cos float64) {
	size := op.Abs(x)
	sinStage, cosStage, shifted := SincosStage64(size)
	return op.FlipSign(sinRound64(size, 0, sinStage, shifted), x), sinRound64(size, 1, cosStage, shifted)
}

// sinRound64 rounds sin(x + quarters*π/2), given its first stage.
func sinRound64(x float64, quarters uint32, stage TrigEstimate, shifted float64) float64 {
	rounded, doubtful := stage.round()
	if doubtful {
		return SinLastStage(x, quarters).Float64()
	}
	return trigFlip(rounded, shifted, trigHalfTurnBit)
}

// SinLastStage returns sin(x + quarters*π/2), to 2^-247.
//
//mth:lanewise
func SinLastStage(x float64, quarters uint32) wide.Float {
	r, n := trigReduceWide(x)
	return trigSineWide(r, n+quarters)
}
