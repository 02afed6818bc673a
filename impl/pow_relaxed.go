package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// PowRelaxed32 is x^y within 3.5 ULP. With FMA it follows the method of pow64.go in
// float32, with tables of eight rows, and so has twice the lanes of PowFast32.
//
// Before the last rounding, and in units of 2^-24 of the result, it errs by 0.8 through
// the logarithm, 0.3 in r, 0.5 in the exponential's polynomial, 0.7 in its table and 0.1
// in the rest. With the last rounding, that makes 2.9 ULP.
// Worst known input: 0x1.e1e878p-01, 0x1.5dd948p+10, which errs by 1.5548 ULP.
func PowRelaxed32(x, y float32) float32 {
	if !op.Fused() {
		return PowFast32(x, y)
	}
	if op.Unlikely(PowIsSimple(y)) {
		return PowSimple(x, y)
	}
	a := op.Abs(x)
	hi, lo := powRelaxedLog32(a)
	tLo := float32(y * lo)
	t := op.FMA(y, hi, tLo)

	// Take t apart as n ln(2)/8 + r, where n = 8k + j.
	const jBits, jMask = 3, 7
	shifted := op.FMA(t, 8*constants.Log2E, shifter32)
	n, bits := shifted-shifter32, math.Float32bits(shifted)
	r := op.FMA(y, hi, float32(n*-constants.PowStepHi32)) + op.FMA(n, -constants.PowStepLo32, tLo)
	head := constants.PowRelaxed32ExpTable[bits&jMask]
	power := op.FMA(op.Horner(r, constants.PowRelaxed32ExpPoly[:]), float32(head*r), head)

	if !op.Unlikely(!powWithin(x, t, expNormal32)) {
		return math.Float32frombits(math.Float32bits(power) + bits>>jBits<<fractionBits32)
	}
	nearOverflow := op.Abs(t-128*math.Ln2) < 0x1p-15
	if nearOverflow {
		return powNearOverflow(x, y)
	}
	size := scaleWide(power, op.FMA(math.Float32frombits(bits&^jMask), 0.125, -shifter32/8))
	if !powWithin(a, t, expLimit32) {
		size = powBeyond(a, y)
	}
	return powSigned(size, x, y, true)
}

// powRelaxedLog32 returns ln(a) as hi + lo. It takes a apart so that 1/z rounds
// to one of the eighths from 1 to 15/8, and |r| is at most 1/17.
func powRelaxedLog32(a float32) (hi, lo float32) {
	const leastZ = 0x3f044000 // the bits of 0.5166, just above 16/31
	bits := math.Float32bits(a)
	if a < minNormal32 {
		bits = math.Float32bits(float32(a*powLift)) - powLiftBits<<fractionBits32
	}
	bits -= leastZ
	z, k := math.Float32frombits(bits&fractionMask32+leastZ), float32(int32(bits)>>fractionBits32)
	shifted := 1/z + shifter32/8
	entry := &constants.PowRelaxed32LogTable[math.Float32bits(shifted)&7]
	r := op.FMA(z, shifted-shifter32/8, -1)
	hi, lo, _ = powLogSum(op.FMA(k, constants.ExpLn2Hi32, entry.Hi), op.FMA(k, constants.ExpLn2Lo32, entry.Lo), r, constants.PowRelaxed32LogPoly[:])
	return hi, lo
}

// PowRelaxed64 is x^y within 3.5 ULP. With FMA it leaves r^2/2 in the low part
// of the logarithm, which is then up to 2^-11 of the whole.
//
// In units of 2^-53 of the result it errs by 0.8 through the logarithm, 0.8 in
// the exponential's r, 0.7 in its table and 0.2 in the rest. With the last rounding,
// that makes 3 ULP.
// Worst known input: 0x1.ffa569a2e035ap-01, 0x1.d70679a4939e7p+19, which errs by 1.5887 ULP.
func PowRelaxed64(x, y float64) float64 {
	if !op.Fused() {
		return PowFast64(x, y)
	}
	if op.Unlikely(PowIsSimple(y)) {
		return PowSimple(x, y)
	}
	cHi, cLo, r := powLogReduce64(op.Abs(x))
	hi, err := op.FastTwoSum(cHi, r)
	tLo := float64(y * op.FMA(op.FMA(op.Horner(r, constants.PowFast64LogPoly[:]), r, -0.5), float64(r*r), cLo+err))
	t := op.FMA(y, hi, tLo)
	shifted := op.FMA(t, 4*constants.Log2E, shifter64)
	n := shifted - shifter64
	rest := op.FMA(y, hi, float64(n*(-constants.ExpLn2Hi64/4))) + op.FMA(n, -constants.ExpLn2Lo64/4, tLo) // t - n ln(2)/4
	size, unusual := powExp64(x, y, t, shifted, rest)
	if unusual && op.Abs(t-1024*math.Ln2) < 0x1p-40 {
		return powNearOverflow(x, y)
	}
	return powSigned(size, x, y, unusual)
}

// powNearOverflow serves the results that an error of several ULPs could put
// on the wrong side of infinity.
//
//mth:lanewise
func powNearOverflow[T op.Float](x, y T) T {
	if op.Single(x) {
		return T(PowFast32(float32(x), float32(y)))
	}
	return T(PowFast64(float64(x), float64(y)))
}
