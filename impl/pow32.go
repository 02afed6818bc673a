package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The float32 cores work in float64, as 2^t with t = y log2|x|.

const (
	// Up to powNormal32, 2^t is a normal float32.
	powNormal32 = 126
	// Up to powLimit32, 2^t is a normal float64, and narrowing it does the rest.
	powLimit32 = 1000
)

// powLog32 returns log2|x|. Both terms of the quotient are exact.
func powLog32(x float64, poly []float64) float64 {
	z, k := powReduce(math.Float64bits(op.Abs(x)), math.Sqrt2/2)
	s := (z - 1) / (z + 1)
	return op.MulAdd(op.Horner(float64(s*s), poly), s, k)
}

// powFast32 errs by 2^-28.9 in the exponential, and by 2^-30.9 through the
// logarithm, before it rounds: 0.56 ULP in all.
func powFast32(x, y float64) (size float32, unusual bool) {
	t := float64(y * powLog32(x, constants.PowFast32LogPoly[:]))
	shifted := t + shifter64
	r := t - (shifted - shifter64)
	power := addExponent(op.MulAdd(op.Horner(r, constants.PowFast32ExpPoly[:]), r, 1), shifted)
	unusual = op.Unlikely(!(powOrdinary(x) && op.Abs(t) <= powLimit32))
	if unusual && !(powOrdinary(op.Abs(x)) && op.Abs(t) <= powLimit32) {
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
	size, doubtful := roundNormal32(power, PowStage32Accuracy)
	if !op.Unlikely(!(powOrdinary(x) && op.Abs(t) <= powNormal32) || doubtful) {
		return size, false
	}
	a := op.Abs(x)
	if !(powOrdinary(a) && op.Abs(t) <= powLimit32) {
		power = powBeyond(a, y)
	}
	size, doubtful = round32(power, 1.0/(1<<PowStage32Accuracy))
	if op.Exotic(doubtful) {
		if !powOnGrid(a, y, float64(size), -126, 24) {
			return PowLastStage(a, y, 0).Float32(), true
		}
		size = math.Float32frombits(math.Float32bits(size) &^ 1)
	}
	return size, true
}
