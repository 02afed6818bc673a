package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The float32 cores compute 2^t in float64, with t = y log2|x|. For the logarithm, |x| is
// z 2^k with z from √½ to √2, and log2(z) is an odd polynomial in s = (z - 1)/(z + 1).
// The exponential is that of exp2.go. float64 has 29 bits to spare, so the errors of
// the two polynomials are nearly all that counts.

const (
	// For |t| up to powNormal32, 2^t is a normal float32.
	powNormal32 = 126
	// For |t| up to powLimit32, 2^t is a normal float64. Its conversion to float32 then
	// overflows or underflows as it should.
	powLimit32 = 1000
)

// powLog32 returns log2|x|. Both terms of the quotient are exact.
func powLog32(x float64, poly []float64) float64 {
	z, k := powReduce(math.Float64bits(op.Abs(x)), math.Sqrt2/2)
	s := (z - 1) / (z + 1)
	return op.MulAdd(op.Horner(float64(s*s), poly), s, k)
}

// powFast32 errs by 2^-28.9 in the exponential, and by 2^-30.9 through the
// logarithm. With the last rounding, that makes 0.56 ULP.
func powFast32(x, y float64) (size float32, unusual bool) {
	t := float64(y * powLog32(x, constants.PowFast32LogPoly[:]))
	shifted := t + shifter64
	r := t - (shifted - shifter64)
	return powNarrow32(x, y, t, addExponent(op.MulAdd(op.Horner(r, constants.PowFast32ExpPoly[:]), r, 1), shifted))
}

// powNarrow32 rounds power, which is |x|^y = 2^t unless t is out of range.
func powNarrow32(x, y, t, power float64) (size float32, unusual bool) {
	unusual = op.Unlikely(!powWithin(x, t, powLimit32))
	if unusual && !powWithin(op.Abs(x), t, powLimit32) {
		power = powBeyond(op.Abs(x), y)
	}
	return float32(power), unusual
}

// PowStage32Accuracy is the bits that PowStage32 gets right. The logarithm's
// polynomial errs by 2^-52 (supnorm) and five roundings by 2^-53 each, which
// 150 ln(2) magnifies to 2^-43.4. The exponential adds 2^-40.
const PowStage32Accuracy = 39

// PowStage32 is the first stage of the precise float32 powers: |x|^y, and its
// base-2 logarithm t. The accuracy holds for |t| up to 151.
func PowStage32(x, y float64) (power, t float64) {
	t = float64(y * powLog32(x, constants.PowStage32LogPoly[:]))
	return exp2Stage32(t), t
}

func powPrecise32(x, y float64) (size float32, unusual bool) {
	power, t := PowStage32(x, y)
	return powRound32(x, y, t, power)
}

// powRound32 rounds a first stage's power. Where that is in doubt, it first asks whether the
// result is a tie, and only then calls the last stage.
func powRound32(x, y, t, power float64) (size float32, unusual bool) {
	size, doubtful := roundNormal32(power, PowStage32Accuracy)
	if !op.Unlikely(!powWithin(x, t, powNormal32) || doubtful) {
		return size, false
	}
	a := op.Abs(x)
	if !powWithin(a, t, powLimit32) {
		power = powBeyond(a, y)
	}
	size, doubtful = round32(power, 1.0/(1<<PowStage32Accuracy))
	if op.Exotic(doubtful) {
		if !powOnGrid(a, y, float64(size), 1-bias32, fractionBits32+1) {
			return PowLastStage(a, y, 0).Float32(), true
		}
		size = math.Float32frombits(math.Float32bits(size) &^ 1) // a tie goes to even
	}
	return size, true
}
