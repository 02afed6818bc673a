package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The float64 cores compute e^t, with t = y ln|x| as a pair. For the logarithm, |x| is
// z 2^k, and c is 1/z rounded to a multiple of 1/512. Then
//
//	ln|x| = k ln(2) - ln(c) + ln(1 + r),   where r = z c - 1 is exact.
//
// constants.PowLogTable gives -ln(c), and a polynomial gives ln(1 + r). |r| is below 2^-10,
// and at most 1.001 times |ln|x||, so the relative error stays small around x = 1.

// powExponent is the exponent hi + lo. Only a 64-bit integer needs lo, and sets split.
// For the other exponents split is the constant false, so the generator leaves out
// the work on lo.
type powExponent struct {
	hi, lo float64
	split  bool
}

// powLogReduce64 returns k ln(2) - ln(c) in two parts, and r.
func powLogReduce64(a float64) (cHi, cLo, r float64) {
	const leastZ = 0.50026 // just enough that c is below 2
	bits := math.Float64bits(a)
	if a < minNormal64 {
		bits = math.Float64bits(float64(a*powLift)) - powLiftBits<<fractionBits64
	}
	z, k := powReduce(bits, leastZ)
	shifted := 1/z + shifter64/512
	entry := &constants.PowLogTable[math.Float64bits(shifted)&511]
	return op.MulAdd(k, constants.PowLn2Hi, entry.Hi), op.MulAdd(k, constants.PowLn2Lo, entry.Lo), powRemainder(z, shifted-shifter64/512)
}

// powLogSum returns cHi + cLo + ln(1 + r) as hi + lo, and r^3. cHi must be zero
// or larger than r.
func powLogSum[T op.Float](cHi, cLo, r T, poly []T) (hi, lo, cube T) {
	linear, linearErr := op.FastTwoSum(cHi, r)
	hi, squareErr := powAddProduct(linear, T(r*-0.5), r)
	cube = T(r * r * r)
	return hi, op.MulAdd(op.Horner(r, poly), cube, cLo+linearErr+squareErr), cube
}

// powRemainder returns z*c - 1 exactly, for a c of ten bits.
func powRemainder(z, c float64) float64 {
	if op.Fused() {
		return op.FMA(z, c, -1)
	}
	// Without its last ten bits, z has an exact product with c.
	head := math.Float64frombits(math.Float64bits(z) &^ (1<<10 - 1))
	return op.MulAdd(z-head, c, op.MulAdd(head, c, -1))
}

// powAddProduct returns c + a*b and, nearly exactly, its rounding error. The
// product must be below half of c.
func powAddProduct[T op.Float](c, a, b T) (sum, err T) {
	if op.Fused() {
		sum = op.FMA(a, b, c)
		return sum, op.FMA(a, b, c-sum)
	}
	product, productErr := op.TwoProd(a, b)
	sum, err = op.FastTwoSum(c, product)
	return sum, err + productErr
}

// times returns y * (hi + lo) as a pair. Without FMA, tLo is NaN if y is too large for
// op.Split. Every power is then 0, 1 or infinite, and is left to powBeyond.
func (y powExponent) times(hi, lo float64) (tHi, tLo float64) {
	tHi, tLo = op.TwoProd(y.hi, hi)
	if y.split {
		tLo = op.MulAdd(y.lo, hi, tLo)
	}
	return tHi, op.MulAdd(y.hi, lo, tLo)
}

// powFast64 reduces t by steps of ln(2)/4. Before its last rounding, and in units of 2^-57
// of the result, it errs by 0.8 through the logarithm, 0.7 in the exponential's
// polynomial, 1.1 each in r and the sum, 1.1 in a product that is rounded without FMA,
// and 0.3 in the rest. With the last rounding, that makes 0.82 ULP. A subnormal result
// is rounded twice, which makes at most 0.91 ULP.
func powFast64(x float64, y powExponent) (size float64, unusual bool) {
	cHi, cLo, r := powLogReduce64(op.Abs(x))
	hi, lo, _ := powLogSum(cHi, cLo, r, constants.PowFast64LogPoly[:])
	tHi, tLo := y.times(hi, lo)
	shifted := op.MulAdd(tHi, 4*constants.Log2E, shifter64)
	n := shifted - shifter64
	rLo := op.MulAdd(n, -constants.ExpLn2Lo64/4, tLo) + constants.PowExpTable[math.Float64bits(shifted)&3].LogRest
	t := tHi
	if !op.Fused() {
		t += tLo // so that powExp64 sees a NaN in tLo
	}
	return powExp64(x, y.hi, t, shifted, op.MulAdd(n, -constants.ExpLn2Hi64/4, tHi)+rLo)
}

// powExp64 returns |x|^y as 2^k * Head * exp(r). shifted is 4k + j plus the shifter, and
// Head is in row j of constants.PowExpTable. t is near the logarithm of the result,
// and only tells whether that is in range.
func powExp64(x, y, t, shifted, r float64) (size float64, unusual bool) {
	const jBits, jMask = 2, 3
	bits := math.Float64bits(shifted)
	head := constants.PowExpTable[bits&jMask].Head
	power := op.MulAdd(head, op.MulAdd(op.Horner(r, constants.PowFast64ExpPoly[:]), float64(r*r), r), head)
	if !op.Unlikely(!powWithin(x, t, expNormal64)) {
		return math.Float64frombits(math.Float64bits(power) + bits>>jBits<<fractionBits64), false
	}
	a := op.Abs(x)
	if !powWithin(a, t, expLimit64) {
		return powBeyond(a, y), true
	}
	k := op.MulAdd(math.Float64frombits(bits&^jMask), 0.25, -shifter64/4)
	return scaleWide(power, k), true
}

// powStage64 returns |x|^y in the form of expStage64, a bound on its relative
// error, and its logarithm t.
//
// The term r^3 P(r) is near r^3/3, and is rounded at most seven times on its way
// into t. With P's own error of 2^-55 (supnorm), that is below 3 * 2^-53 |y r^3|.
// The low parts of the constants add 2^-93 to a logarithm of at least 2^-11, and
// the reduction 2^-78 to t: below 2^-72 together.
func powStage64(x float64, y powExponent) (hi, lo, shifted, bound, t float64) {
	cHi, cLo, r := powLogReduce64(op.Abs(x))
	logHi, logLo, cube := powLogSum(cHi, cLo, r, constants.PowStage64LogPoly[:])
	t, tLo := op.FastTwoSum(y.times(logHi, logLo))
	hi, lo, shifted = expOfPair64(t, tLo)
	bound = op.MulAdd(op.Abs(float64(y.hi*cube)), 3*0x1p-53, ExpStage64Error+0x1p-72)
	return hi, lo, shifted, bound, t
}

// PowStage64 is the first stage of PowPrecise64, for results that are in range:
// |x|^y is (hi + lo) * 2^k, with a relative error below bound.
func PowStage64(x, y float64) (hi, lo, k, bound float64) {
	hi, lo, shifted, bound, _ := powStage64(x, powExponent{hi: y})
	return hi, lo, expStageExponent(shifted), bound
}

// PowkStage64 is PowStage64 for PowkPrecise64.
func PowkStage64(x float64, n int64) (hi, lo, k, bound float64) {
	hi, lo, shifted, bound, _ := powStage64(x, powkExponent(n))
	return hi, lo, expStageExponent(shifted), bound
}

// powPrecise64 is powRound32 for powStage64.
func powPrecise64(x float64, y powExponent) (size float64, unusual bool) {
	hi, lo, shifted, bound, t := powStage64(x, y)
	size, doubtful := expRound64(hi, lo, shifted, bound, false)
	if !op.Unlikely(!powWithin(x, t, expNormal64) || doubtful) {
		return size, false
	}
	a := op.Abs(x)
	if !powWithin(a, t, expLimit64) {
		return powBeyond(a, y.hi), true
	}
	size, doubtful = expRound64(hi, lo, shifted, bound, true)
	if op.Exotic(doubtful) {
		if !powOnGrid(a, y.hi, size, 1-bias64, fractionBits64+1) {
			return PowLastStage(a, y.hi, y.lo).Float64(), true
		}
		size = math.Float64frombits(math.Float64bits(size) &^ 1) // a tie goes to even
	}
	return size, true
}
