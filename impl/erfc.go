package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// erfc(-a) = 2 - erfc(a), so the algorithms work on a = |x| = r + d, where r is the
// nearest point of a table. Most of them use erfc(a) = exp(L(a) - a^2). L falls slowly,
// like -ln(a), and so is a short polynomial in d. The exponential magnifies any error
// of the large a^2, so the large part of that square is always computed exactly.

const (
	// Up to erfcNormal64 the result is normal, and so is its error bound.
	erfcNormal64 = 25.5
	// From erfcLimit on the result is zero.
	erfcLimit32, erfcLimit64 = 10.125, 27.25
	// Below -erfcSaturated the result is 2.
	erfcSaturated = 6
	// A precise table has 2^split rows from each power of two to the next, for a + 2
	// from 2 to 32.
	erfcWideSplit, erfcStage64Split = 6, 7
)

// erfcRow returns the row of a precise table that is nearest to a, and its r.
func erfcRow(a float64, split uint64) (i uint64, r float64) {
	// Round a + 2 to split bits of fraction. Those and two bits of its exponent are the row.
	cut := fractionBits64 - split
	bits := math.Float64bits(a+2) + 1<<(cut-1)
	return bits >> cut & (4<<split - 1), math.Float64frombits(bits&^(1<<cut-1)) - 2
}

// erfcSize returns |x|, cut off for a negative x before erfc(|x|) can underflow.
func erfcSize(x float64) float64 { return op.Abs(op.Max(-erfcSaturated, x)) }

// erfcOffset returns 2 if the sign bit of x is set, and otherwise 0. The sign bit, moved
// one place down, is the bits of 2.
func erfcOffset[T op.Float](x T) T {
	if op.Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(x)) & (1 << 31) >> 1))
	}
	return T(math.Float64frombits(math.Float64bits(float64(x)) & (1 << 63) >> 1))
}

// erfcReduce32 takes |x| apart as r + d, with r = i/64. These rows are so close
// that the exponential needs no reduction of its own.
func erfcReduce32(x float32) (i uint32, r, d float32) {
	const cutter = shifter32 / 64
	a := op.Min(erfcLimit32, op.Abs(x))
	shifted := a + cutter
	r = shifted - cutter
	return math.Float32bits(shifted) & 1023, r, a - r
}

// erfcFinish32 returns erfc(x), given y = 2^32 erfc(|x|).
func erfcFinish32(x, y float32) float32 { return op.MulAdd(y, op.FlipSign(0x1p-32, x), erfcOffset(x)) }

// ErfcFast32 is the faithful complementary error function. It is Head * exp(z), where
// z = C0 + C1 d + C2 d^2 - 2rd, with the row of constants.ErfcFast32Table. Near zero the
// table costs 0.22 ULP, and the roundings before the last 0.03. Beyond 8, |z| passes 1/8.
// There the last product and the sum before it cost 0.125 each, and everything else 0.12.
// Worst known input: -0x1.800deap-06, which errs by 0.8602 ULP.
func ErfcFast32(x float32) float32 {
	i, r, d := erfcReduce32(x)
	entry := &constants.ErfcFast32Table[i]
	// r and d share the bits of x, so their product is exact.
	zHi, zLo := float32(-2*r*d), op.MulAdd(op.MulAdd(entry.C2, d, entry.C1), d, entry.C0)
	return erfcFinish32(x, erfcGrow32(entry.Head, zHi, zLo))
}

// erfcGrow32 returns head * exp(zHi + zLo), for a sum of at most 0.16.
func erfcGrow32(head, zHi, zLo float32) float32 {
	z := zHi + zLo
	growth := zHi + op.MulAdd(op.Horner(z, constants.ErfcFast32Poly[:]), float32(z*z), zLo)
	return op.MulAdd(head, growth, head)
}

// ErfcRelaxed32 is the complementary error function within 3.5 ULP.
// Worst known input: 0x1.13bc92p+03, which errs by 1.8298 ULP.
func ErfcRelaxed32(x float32) float32 {
	i, r, d := erfcReduce32(x)
	entry := &constants.ErfcFast32Table[i]
	z := op.MulAdd(op.MulAdd(r, -2, op.MulAdd(entry.C2, d, entry.C1)), d, entry.C0)
	return erfcFinish32(x, op.MulAdd(float32(entry.Head*z), op.Horner(z, constants.ErfcRelaxed32Poly[:]), entry.Head))
}

// erfcReduce64 takes |x| apart as r + d, with r = i/128, and returns -2rd as u.
func erfcReduce64(x float64) (i uint64, d, u float64) {
	const cutter = shifter64 / 128
	a := op.Min(erfcLimit64, op.Abs(x))
	shifted := a + cutter
	r := shifted - cutter
	d = a - r
	// r and d share the bits of x, so their product is exact.
	return math.Float64bits(shifted) & 4095, d, float64(-2 * r * d)
}

// erfcFinish64 returns erfc(x), given y = 2^128 erfc(|x|).
func erfcFinish64(x, y float64) float64 { return op.MulAdd(y, op.FlipSign(0x1p-128, x), erfcOffset(x)) }

// ErfcFast64 is the faithful complementary error function. With u = -2rd and
// z = d erfc'(r)/erfc(r), erfc(r + d) is erfc(r) (1 + z S), where S is the
// integral of exp(us - (ds)^2) over s from 0 to 1. |z| is below 0.215, and the
// rounding errors grow with it. There, before the last rounding, growth costs
// 0.16 ULP, an unfused product 0.125, rest 0.09, the polynomials 0.06 and the
// table 0.04. Near zero the table costs 0.2, which for a negative x counts half,
// as does the rounding before the reflection.
// Worst known input: 0x1.a8b15b573eaafp+04, which errs by 0.8022 ULP.
func ErfcFast64(x float64) float64 {
	head, u, rest, _ := erfcParts64(x)
	return erfcFinish64(x, op.MulAdd(head, u+rest, head))
}

// erfcParts64 returns 2^128 erfc(|x|) as head (1 + u + rest), and -erfc'(r)/erfc(r) - 2r.
func erfcParts64(x float64) (head, u, rest, excess float64) {
	const errorBase = 0x1p-5
	i, d, u := erfcReduce64(x)
	entry, d2 := &constants.ErfcFast64Table[i], float64(d*d)
	// The last five bits of Excess, less 16, are the relative error of Head in units of
	// 2^-57. That is what the last bit of errorBase is worth.
	headError := math.Float64frombits(math.Float64bits(entry.Excess)&31|math.Float64bits(errorBase)) - (errorBase + 0x1p-53)
	curve := op.MulAdd(op.Horner(u, constants.ErfcFast64P2[:]), d2, op.Horner(u, constants.ErfcFast64P1[:]))
	sLess1 := op.MulAdd(op.Horner(u, constants.ErfcFast64P0[:]), u, op.MulAdd(curve, d2, headError))
	rest = op.MulAdd(op.MulAdd(-entry.Excess, d, u), sLess1, op.MulAdd(-entry.Excess, d, headError))
	return entry.Head, u, rest, entry.Excess
}

// ErfcRelaxed64 is the complementary error function within 3.5 ULP. It is ErfcFast64 with shorter
// polynomials, and takes Head as exact. Where |z| is largest, Head costs 1 ULP, the polynomials 0.7,
// five roundings in the term z S 0.24 each, and the last sum 0.5.
// Worst known input: 0x1.46ce43f1cf43ep+04, which errs by 1.7436 ULP.
func ErfcRelaxed64(x float64) float64 {
	i, d, u := erfcReduce64(x)
	entry := &constants.ErfcFast64Table[i]
	d2, u2 := float64(d*d), float64(u*u)
	curve := op.MulAdd(op.Horner(u, constants.ErfcRelaxed64P2[:]), d2, op.EvenOdd(u, u2, constants.ErfcRelaxed64P1[:]))
	s := op.MulAdd(op.EvenOdd(u, u2, constants.ErfcFast64P0[:]), u, op.MulAdd(curve, d2, 1))
	step := float64(entry.Head * op.MulAdd(-entry.Excess, d, u))
	return erfcFinish64(x, op.MulAdd(step, s, entry.Head))
}

// ErfcStage32Accuracy is the bits that ErfcStage32 gets right: its polynomial errs
// by 2^-39.3 (supnorm), the exponential by 2^-40, and all roundings by 2^-44.
const ErfcStage32Accuracy = 38

// ErfcStage32 is the first stage of ErfcPrecise32, for x up to erfcLimit32.
func ErfcStage32(x float32) float64 { return erfcStage32(float64(x)) }

func erfcStage32(exact float64) float64 {
	a := op.Min(erfcLimit32, op.Abs(exact))
	t := 1 / (a + 3)
	scaled := float64(op.FlipSign(t, exact) * op.EvenOdd(t, float64(t*t), constants.ErfcStage32Poly[:]))
	return op.MulAdd(scaled, exp2Stage32(float64(a*a*-constants.Log2E)), erfcOffset(exact))
}

// ErfcPrecise32 is the correctly rounded complementary error function.
// Worst known input: -0x1.d93ec4p-17, which errs by 0.5000 ULP.
func ErfcPrecise32(x float32) float32 {
	rounded, doubtful := round32(ErfcStage32(x), 1.0/(1<<ErfcStage32Accuracy))
	if doubtful {
		return ErfcWide(float64(x)).Float32()
	}
	return rounded
}

// ErfcStage64Error bounds the relative error of ErfcStage64. Each of the eleven
// roundings that can count in rest, that of C2 included, costs at most 2^-69. The
// table adds 2^-71 and the exponential 2^-68. That makes 2^-65.2.
const ErfcStage64Error = 0x1p-65

// ErfcStage64 is the first stage of ErfcPrecise64: erfc(a) is (hi + lo) * 2^k, for
// a from 0 to erfcLimit64. hi is from 0.99 to 2, and |lo| below 2^-17.
func ErfcStage64(a float64) (hi, lo, k float64) {
	hi, lo, shifted := expOfSum64(erfcLog64(a))
	return hi, lo, expStageExponent(shifted)
}

// erfcLog64 returns ln(erfc(a)), which is L(a) - a^2, as exact + rest.
func erfcLog64(a float64) (exact, rest float64) {
	i, r := erfcRow(a, erfcStage64Split)
	low, high := &constants.ErfcStage64Low[i], &constants.ErfcStage64High[i]
	// Cutting a off at 2^-21 gives short. Every term of exact is then a multiple of 2^-42.
	const cutter = shifter64 * 0x1p-21
	short := (a + cutter) - cutter
	exact = op.MulAdd(-short, short, op.MulAdd(low.C1, short-r, low.C0))
	rest = op.MulAdd(low.C1-short-a, a-short, low.C0Lo)
	return exact, op.MulAdd(op.Horner(a-r, []float64{low.C1Lo, low.C2, low.C3, low.C4, low.C5, high.C6, high.C7}), a-r, rest)
}

// expOfSum64 is expOfPair64 for exact + rest, where rest is small but may exceed an ULP of exact.
func expOfSum64(exact, rest float64) (hi, lo, shifted float64) {
	shifted = op.MulAdd(exact+rest, expSteps*constants.Log2E, shifter64)
	n := shifted - shifter64
	zHi, zLo := op.FastTwoSum(op.MulAdd(n, -constants.ExpLn2Hi64/expSteps, exact), rest)
	hi, lo = expReduced64(shifted, zHi, op.MulAdd(n, -constants.ExpLn2Lo64/expSteps, zLo))
	return hi, lo, shifted
}

// ErfcPrecise64 is the correctly rounded complementary error function.
// Worst known input: -0x1.c5bf891b4ef6bp-54, which errs by 0.5000 ULP.
func ErfcPrecise64(x float64) float64 {
	const bound = 2*ErfcStage64Error + 0x1p-68 // absolute, with the roundings of lo
	hi, lo, shifted := expOfSum64(erfcLog64(erfcSize(x)))
	scale := math.Float64frombits(oneBits64 + expStagePower(shifted)) // 2^k
	offset, signed := erfcOffset(x), op.FlipSign(scale, x)
	sum, err := op.FastTwoSum(offset, float64(hi*signed))
	rounded, doubtful := round64(sum, op.MulAdd(lo, signed, err), op.MulAdd(scale, bound, float64(offset*0x1p-105)))
	if op.Unlikely(!(x <= erfcNormal64)) {
		if x >= erfcLimit64 {
			return 0
		}
		rounded, doubtful = roundScaled64(hi, lo, bound, expStageExponent(shifted))
	}
	if doubtful {
		return ErfcWide(x).Float64()
	}
	return rounded
}
