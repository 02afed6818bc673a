package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// PowRelaxed32 is x^y within 3.5 ULP. With FMA it is powFast64's method in
// float32, with tables of eight rows, and so has twice the lanes of PowFast32.
//
// In units of 2^-24 of the result it errs by 0.8 through the logarithm, 0.3 in r,
// 0.5 in the exponential's polynomial, 0.7 in its table and 0.1 in the rest,
// before the last rounding: 2.9 ULP in all.
func PowRelaxed32(x, y float32) float32 {
	if !op.Fused() {
		return PowFast32(x, y)
	}
	a := op.Abs(x)
	hi, lo := powRelaxedLog32(a)
	tLo := float32(y * lo)
	t := op.FMA(y, hi, tLo)

	// t = (8k + j) ln(2)/8 + r
	shifted := op.FMA(t, 8*constants.Log2E, shifter32)
	n, bits := shifted-shifter32, math.Float32bits(shifted)
	r := op.FMA(y, hi, float32(n*-constants.PowStepHi32)) + op.FMA(n, -constants.PowStepLo32, tLo)
	head := constants.PowRelaxed32ExpTable[bits&7]
	power := op.FMA(op.Horner(r, constants.PowRelaxed32ExpPoly[:]), float32(head*r), head)

	if !op.Unlikely(!(powOrdinary(x) && op.Abs(t) <= expNormal32)) {
		return math.Float32frombits(math.Float32bits(power) + bits>>3<<23)
	}
	if op.Abs(t-128*math.Ln2) < 0x1p-15 {
		return powNearOverflow(x, y)
	}
	size := scaleWide(power, op.FMA(math.Float32frombits(bits&^7), 0.125, -shifter32/8))
	if !(powOrdinary(a) && op.Abs(t) <= expLimit32) {
		size = powBeyond(a, y)
	}
	return powSigned(size, x, y, true)
}

// powRelaxedLog32 returns ln(a) as hi + lo. It takes a apart so that 1/z rounds
// to one of the eighths from 1 to 15/8, and |r| is at most 1/17.
func powRelaxedLog32(a float32) (hi, lo float32) {
	const leastZ = 0x3f044000 // the bits of 0.5166, just above 16/31
	bits := math.Float32bits(a)
	if a < 0x1p-126 {
		bits = math.Float32bits(float32(a*powLift)) - powLiftBits<<23
	}
	bits -= leastZ
	z, k := math.Float32frombits(bits&(1<<23-1)+leastZ), float32(int32(bits)>>23)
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
// the exponential's r, 0.7 in its table and 0.2 in the rest: 3 ULP in all.
func PowRelaxed64(x, y float64) float64 {
	if !op.Fused() {
		return PowFast64(x, y)
	}
	cHi, cLo, r := powLogReduce64(op.Abs(x))
	hi, err := op.FastTwoSum(cHi, r)
	tLo := float64(y * op.FMA(op.FMA(op.Horner(r, constants.PowFast64LogPoly[:]), r, -0.5), float64(r*r), cLo+err))
	t := op.FMA(y, hi, tLo)
	shifted := op.FMA(t, 4*constants.Log2E, shifter64)
	n := shifted - shifter64
	size, unusual := powExp64(x, y, t, shifted, op.FMA(y, hi, float64(n*(-constants.ExpLn2Hi64/4)))+op.FMA(n, -constants.ExpLn2Lo64/4, tLo))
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
