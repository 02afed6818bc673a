package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// Each function is computed in float32, to a few ULPs of that, and rounded. That
// gives the nearest float16 unless the true value is as close to a tie, which
// happens at a handful of the 65,536 inputs. There the search in
// internal/dev/nudge makes each polynomial err to the right side. So there is no
// error budget and no rounding test: the proof is the test of every input, with
// and without FMA. After a change to any step here, or to a core that it calls,
// `impl/constants/run half` finds coefficients that pass again.

// Up to halfExpLimit, both exponentials are normal in float32.
const halfExpLimit = 87

// HalfExp2 is 2^x = 2^k * 2^r, for |r| <= 1/2.
func HalfExp2(h uint16) uint16 {
	x := op.HalfToFloat(h)
	r, shifted := exp2Reduce(x)
	return halfExp(x, r, shifted, constants.HalfExp2Poly[:])
}

// HalfExp is e^x = 2^k * e^r, for |r| <= ln(2)/2.
func HalfExp(h uint16) uint16 {
	x := op.HalfToFloat(h)
	r, shifted := expReduce(x)
	return halfExp(x, r, shifted, constants.HalfExpPoly[:])
}

// halfExp rounds 2^k (1 + r P(r)/2^22) to a float16, where shifted is k plus the shifter.
//
// Rounding that sum to the nearest float32 would turn some results near 1 into ties.
// So r P(r) is rounded up to whole steps of 2^-22, and half a step is taken off. The sum
// is then an odd multiple of 2^-23, which is no tie. An exact sum becomes the multiple
// below it, and so the true tie 2^-25 rounds to zero, as it should.
func halfExp(x, r, shifted float32, poly []float32) uint16 {
	steps := op.Ceil(float32(r * op.Horner(r, poly)))
	y := addExponent(op.MulAdd(steps, 0x1p-22, 1-0x1p-23), shifted)
	inRange := op.Abs(x) <= halfExpLimit // false for NaN
	if op.Unlikely(!inRange) {
		y = expBeyond(x)
		if x != x {
			y = op.NaN[float32]()
		}
	}
	return op.FloatToHalf(y)
}

// HalfRsqrt is 1/√x, by the faithful float32 method of rsqrt.go.
func HalfRsqrt(h uint16) uint16 {
	x := op.HalfToFloat(h)
	y := rsqrtFaithful(x)
	if op.Unlikely(logOutside(x, logSmall, op.Inf[float32]())) {
		y = halfOneNaN(1 / op.Sqrt(x))
	}
	return op.FloatToHalf(y)
}

// HalfLog2 is the binary logarithm.
func HalfLog2(x uint16) uint16 { return halfLog(x, 1, constants.HalfLog2Poly[:]) }

// HalfLog is the natural logarithm.
func HalfLog(x uint16) uint16 {
	return halfLog(x, constants.ExpLn2Hi32+constants.ExpLn2Lo32, constants.HalfLogPoly[:])
}

// halfLog returns log(2^k m) = k log(2) + s P(s^2), where m is from √½ to √2, and
// s = (m - 1)/(m + 1).
func halfLog(h uint16, logOfTwo float32, poly []float32) uint16 {
	x := op.HalfToFloat(h)
	m, k, _ := logSplit(x)
	s, z := logQuotient(m-1, m+1)
	y := logAddSteps(float32(s*op.Horner(z, poly)), k, logOfTwo)
	if op.Unlikely(logOutside(x, logSmall, op.Inf[float32]())) {
		y = halfOneNaN(logLimit(x, y))
	}
	return op.FloatToHalf(y)
}

// halfOdd returns r P(r^2), which keeps the sign of a zero.
func halfOdd(r float32, poly []float32) float32 { return float32(r * op.Horner(float32(r*r), poly)) }

// halfTurn returns x less the nearest integer, and NaN for an infinity. It is -0 only for -0.
func halfTurn(h uint16) float32 {
	x := op.HalfToFloat(h)
	return x - ((x + shifter32) - shifter32)
}

// HalfSinTurns is sin(2πx). The turns t, 1/2 - t and -1/2 - t have the same sine, and
// the middle one of the three lies from -1/4 to 1/4. The differences are exact.
func HalfSinTurns(x uint16) uint16 {
	t := halfTurn(x)
	reflected := op.Max(op.Min(t, 0.5-t), -0.5-t)
	return halfRound(halfOdd(reflected, constants.HalfTurnsPoly[:]))
}

// HalfCosTurns is cos(2πx) = sin(2π(1/4 - |t|)), where t is x less the nearest integer.
func HalfCosTurns(x uint16) uint16 {
	return halfRound(halfOdd(0.25-op.Abs(halfTurn(x)), constants.HalfTurnsPoly[:]))
}

// HalfSin is the sine.
func HalfSin(x uint16) uint16 { return halfSine(x, 0, constants.HalfSinPoly[:]) }

// HalfCos is the cosine.
func HalfCos(x uint16) uint16 { return halfSine(x, 1, constants.HalfCosPoly[:]) }

// halfSine returns sin(x + quarters*π/2) = ±sin(r), for |r| <= π/2. Every finite
// float16 is below trigLimit32, so the reduction for huge arguments is not needed.
func halfSine(x uint16, quarters uint32, poly []float32) uint16 {
	r, shifted := trigReduceNear(op.HalfToFloat(x), quarters, 1, true)
	return halfRound(trigFlip(halfOdd(r, poly), shifted, 0))
}

// HalfTanh is tanh(x) = e / (e + 2), where e = expm1(2x), by the relaxed method of tanh.go.
func HalfTanh(x uint16) uint16 {
	return halfRound(tanhRelaxed(op.HalfToFloat(x), constants.HalfTanhPoly[:]))
}
