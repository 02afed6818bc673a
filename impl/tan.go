package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Take x apart as nπ/2 + r, with |r| <= π/4, and let c = r cot(r). Then tan(x) is r/c for
// an even n, and -c/r for an odd one. The first pole of c is at π, far from that interval,
// so a short polynomial in r^2 gives it. The precise float64 algorithm instead divides
// the first stages of the sine and the cosine.

// Below tanTiny64, the low parts of tanFast can be subnormal.
const tanTiny64 = 0x1p-900

// TanFast32 is the faithful tangent.
// Worst known input: -0x1.16deb8p+66, which errs by 0.7234 ULP.
func TanFast32(x float32) float32 { return tanFast(x) }

// TanFast64 is the faithful tangent.
// Worst known input: -0x1.8d62327caef08p+07, which errs by 0.5991 ULP.
func TanFast64(x float64) float64 { return tanFast(x) }

// TanRelaxed32 is the tangent within 3.5 ULP.
// Worst known input: 0x1.0da4a4p+16, which errs by 2.8407 ULP.
func TanRelaxed32(x float32) float32 { return tanRelaxed(x) }

// TanRelaxed64 is the tangent within 3.5 ULP.
// Worst known input: 0x1.f41a0c8653844p+30, which errs by 2.4644 ULP.
func TanRelaxed64(x float64) float64 { return tanRelaxed(x) }

// tanFast divides the pairs a = 3r and b = 3c. The factor 3 makes the square term of
// b = 3 - r^2 + r^4 P(r^2) exact. Beside the last rounding, the polynomial costs up to
// 0.19 ULP, its evaluation 0.06, and taking the slope of b as -2r costs 0.03.
func tanFast[T op.Float](x T) T {
	// A C program may flush the low parts of a tiny x to zero. That takes a float32
	// at most to its successor, which is faithful, but a float64 to its predecessor.
	if !op.Single(x) && op.Unlikely(op.Abs(x) < T(tanTiny64)) {
		return x
	}
	hi, excess, shifted := trigQuadrants(op.Abs(x))
	// Next to a pole the excess is many ULPs of hi, too much for a divisor's low part.
	tripleExcess := T(3 * excess)
	aHi := op.MulAdd(hi, 3, -tripleExcess)
	aLo := -op.Residual(hi, 3, aHi) - tripleExcess

	square := T(hi * hi)
	rest := T(square * square * trigHorner(square, constants.TanFast32Poly[:], constants.TanFast64Poly[:]))
	bHi := 3 - (square - rest)
	bLo := op.MulAdd(hi+hi, excess, op.Residual(hi, hi, 3-bHi)+rest)
	if trigOdd(shifted) {
		aHi, aLo, bHi, bLo = bHi, bLo, aHi, aLo
	}
	quotient, lo := doubleDiv(aHi, aLo, bHi, bLo)
	return op.FlipSign(trigFlip(quotient+lo, shifted, 0), x)
}

func tanRelaxed[T op.Float](x T) T {
	var r, shifted T
	if op.Fused() {
		r, shifted = trigReduceOnce(x, 0, 1)
	} else {
		var hi, excess T
		hi, excess, shifted = trigQuadrants(x)
		r = hi - excess
	}
	square := T(r * r)
	return tanQuotient(r, op.MulAdd(trigHorner(square, constants.TanRelaxed32Poly[:], constants.TanRelaxed64Poly[:]), square, 1), shifted)
}

// tanQuotient returns r/c, or -c/r if the n in shifted is odd.
func tanQuotient[T op.Float](r, c, shifted T) T {
	if trigOdd(shifted) {
		r, c = c, r
	}
	return trigFlip(r/c, shifted, 0)
}

// TanStage32Accuracy is the bits that TanStage32 gets right: the polynomial errs
// by 2^-45.3 (supnorm), r by 2^-48, and the evaluation by 2^-51.
const TanStage32Accuracy = 44

// TanStage32 is the first stage of TanPrecise32.
func TanStage32(x float32) float64 {
	return tanStage32Reduced(trigReduceStage32(float64(x), 0, 1))
}

// tanStage32Reduced returns the tangent of nπ/2 + r, where shifted is n plus the shifter.
func tanStage32Reduced(r, shifted float64) float64 {
	square := float64(r * r)
	return tanQuotient(r, op.MulAdd(op.Horner(square, constants.TanStage32Poly[:]), square, 1), shifted)
}

// TanPrecise32 is the correctly rounded tangent.
// Worst known input: -0x1.fa6748p+64, which errs by 0.5000 ULP.
func TanPrecise32(x float32) float32 {
	// A subnormal result is x itself, which the stage gives exactly.
	rounded, doubtful := roundNormal32(TanStage32(x), TanStage32Accuracy)
	if doubtful {
		return TanLastStage(float64(x)).Float32()
	}
	return rounded
}

// TanStage64 is the first stage of TanPrecise64. The errors of the sine and the
// cosine add up, and their bounds have room for the division's 2^-101.
func TanStage64(x float64) TrigEstimate {
	sin, cos, _ := SincosStage64(x)
	return tanOfStages(sin, cos)
}

func tanOfStages(sin, cos TrigEstimate) TrigEstimate {
	sinHi, sinLo := op.FastTwoSum(sin.Hi, sin.Lo)
	cosHi, cosLo := op.FastTwoSum(cos.Hi, cos.Lo)
	hi, lo := doubleDiv(sinHi, sinLo, cosHi, cosLo)
	return TrigEstimate{hi, lo, sin.Error + cos.Error}
}

// TanPrecise64 is the correctly rounded tangent.
// Worst known input: -0x1.3150fc7d8b036p+01, which errs by 0.5000 ULP.
func TanPrecise64(x float64) float64 {
	rounded, doubtful := TanStage64(op.Abs(x)).round()
	if doubtful {
		return TanLastStage(x).Float64()
	}
	return op.FlipSign(rounded, x)
}

// TanLastStage returns tan(x), to 2^-246.
//
//mth:lanewise
func TanLastStage(x float64) wide.Float {
	r, n := trigReduceWide(x)
	return trigSineWide(r, n).Div(trigSineWide(r, n+1))
}
