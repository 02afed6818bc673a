package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// For a = |x|, erfc(a) = exp(L(a) - a^2), and erfc(-a) = 2 - erfc(a). L falls
// slowly, like -ln(a), and is a short polynomial in d = a - r, for the r of a
// table row. The float64 rows are evenly spaced in each binade of a + 2.

const (
	// Up to erfcNormal64 the result is normal, and so is its error bound.
	erfcNormal64 = 25.5
	// From erfcLimit on the result is zero.
	erfcLimit32, erfcLimit64 = 10.125, 27.25
	// Below -erfcSaturated the result is 2.
	erfcSaturated = 6
	// A float64 table has 2^split rows in each of four binades.
	erfcFast64Split, erfcStage64Split = 6, 7
)

// erfcRow returns the row of a float64 table that is nearest to a, and its r.
func erfcRow(a float64, split uint64) (i uint64, r float64) {
	cut := 52 - split
	bits := math.Float64bits(a+2) + 1<<(cut-1)
	return bits >> cut & (4<<split - 1), math.Float64frombits(bits&^(1<<cut-1)) - 2
}

// erfcSize returns |x|, cut off for a negative x before erfc(|x|) can underflow.
func erfcSize(x float64) float64 { return op.Abs(op.Max(-erfcSaturated, x)) }

// erfcOffset returns 2 if the sign bit of x is set, and otherwise 0.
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

// ErfcFast32 is the faithful complementary error function. Near zero the table
// costs 0.22 ULP, and the roundings before the last 0.03. Beyond 8 the exponent
// passes 1/8: the last product and the sum before it cost 0.125 each, and all else 0.12.
func ErfcFast32(x float32) float32 {
	i, r, d := erfcReduce32(x)
	entry := &erfcFast32Table[i]
	// r and d share the bits of x, so their product is exact.
	zHi, zLo := float32(-2*r*d), op.MulAdd(op.MulAdd(entry.c2, d, entry.c1), d, entry.c0)
	return erfcFinish32(x, erfcExp(entry.head, zHi, zLo, erfcFast32Poly[:]))
}

// ErfcRelaxed32 is the complementary error function within 3.5 ULP.
func ErfcRelaxed32(x float32) float32 {
	i, r, d := erfcReduce32(x)
	entry := &erfcFast32Table[i]
	z := op.MulAdd(op.MulAdd(r, -2, op.MulAdd(entry.c2, d, entry.c1)), d, entry.c0)
	return erfcFinish32(x, op.MulAdd(float32(entry.head*z), op.Horner(z, erfcRelaxed32Poly[:]), entry.head))
}

// erfcExp returns head * exp(zHi + zLo). zHi enters the sum unrounded.
func erfcExp[T op.Float](head, zHi, zLo T, poly []T) T {
	z := zHi + zLo
	return op.MulAdd(head, zHi+op.MulAdd(op.Horner(z, poly), T(z*z), zLo), head)
}

// erfcReduce64 takes ln(erfc(|x|)) apart as n * ln(2)/steps + zHi + zLo, and
// returns n plus the shifter. |zLo| is below 0.018.
func erfcReduce64(x, steps float64) (shifted, zHi, zLo float64) {
	a := erfcSize(x)
	i, r := erfcRow(a, erfcFast64Split)
	row := &erfcFast64Table[i]
	shifted = op.MulAdd(op.MulAdd(-a, a, row[0]), float64(steps*log2E), shifter64)
	n := shifted - shifter64
	zHi = op.Residual(a, a, op.MulAdd(n, -erfcLn2Hi/steps, row[0]))
	return shifted, zHi, op.MulAdd(op.Horner(a-r, row[2:]), a-r, op.MulAdd(n, -erfcLn2Lo/steps, row[1]))
}

// erfcFinish64 returns erfc(x), given erfc(|x|) = y * 2^k, with k in the low bits of shifted.
func erfcFinish64(x, y, shifted, k float64) float64 {
	if !op.Unlikely(!(x <= erfcNormal64)) {
		return erfcOffset(x) + op.FlipSign(addExponent(y, shifted), x)
	}
	if x >= erfcLimit64 {
		return 0
	}
	return scaleWide(y, k)
}

// ErfcFast64 is the faithful complementary error function. Before the last
// rounding the table costs 0.15 ULP, the roundings in zLo 0.09, and zHi, the sum
// and the product 0.06 each.
func ErfcFast64(x float64) float64 {
	shifted, zHi, zLo := erfcReduce64(x, 4)
	bits := math.Float64bits(shifted)
	power := &erfcPowers[bits&3]
	y := erfcExp(power.head, zHi, zLo+power.logRest, erfcFast64Poly[:])
	return erfcFinish64(x, y, math.Float64frombits(bits>>2), op.Floor(float64((shifted-shifter64)/4)))
}

// ErfcRelaxed64 is the complementary error function within 3.5 ULP.
func ErfcRelaxed64(x float64) float64 {
	shifted, zHi, zLo := erfcReduce64(x, 1)
	z := zHi + zLo
	return erfcFinish64(x, op.MulAdd(op.Horner(z, erfcRelaxed64Poly[:]), z, 1), shifted, shifted-shifter64)
}

// ErfcStage32Accuracy is the bits that ErfcStage32 gets right: its polynomial errs
// by 2^-39.3 (supnorm), the exponential by 2^-40, and all roundings by 2^-44.
const ErfcStage32Accuracy = 38

// ErfcStage32 is the first stage of ErfcPrecise32, for x up to erfcLimit32.
func ErfcStage32(x float32) float64 {
	exact := float64(x)
	a := op.Min(erfcLimit32, op.Abs(exact))
	t := 1 / (a + 3)
	scaled := float64(op.FlipSign(t, exact) * op.EvenOdd(t, float64(t*t), erfcStage32Poly[:]))
	return op.MulAdd(scaled, exp2Stage32(float64(a*a*-log2E)), erfcOffset(exact))
}

// ErfcPrecise32 is the correctly rounded complementary error function.
func ErfcPrecise32(x float32) float32 {
	rounded, doubtful := round32(ErfcStage32(x), 1.0/(1<<ErfcStage32Accuracy))
	if doubtful {
		return ErfcWide(float64(x)).Float32()
	}
	return rounded
}

// ErfcStage64Error bounds the relative error of ErfcStage64. Each of the eleven
// roundings that can count in rest, that of c2 included, costs at most 2^-69. The
// table adds 2^-71 and the exponential 2^-68. That makes 2^-65.2.
const ErfcStage64Error = 0x1p-65

// ErfcStage64 is the first stage of ErfcPrecise64: erfc(a) is (hi + lo) * 2^k, for
// a from 0 to erfcLimit64. hi is from 0.99 to 2, and |lo| below 2^-17.
func ErfcStage64(a float64) (hi, lo, k float64) {
	hi, lo, shifted := erfcStage64(a)
	return hi, lo, expStageExponent(shifted)
}

// erfcStage64 returns what expStage64 would for L(a) - a^2.
func erfcStage64(a float64) (hi, lo, shifted float64) {
	i, r := erfcRow(a, erfcStage64Split)
	low, high := &erfcStage64Low[i], &erfcStage64High[i]
	// With a cut off at 2^-21, every term of exact is a multiple of 2^-42.
	const cutter = shifter64 * 0x1p-21
	short := (a + cutter) - cutter
	exact := op.MulAdd(-short, short, op.MulAdd(low.c1, short-r, low.c0))
	rest := op.MulAdd(low.c1-short-a, a-short, low.c0Lo)
	rest = op.MulAdd(op.Horner(a-r, []float64{low.c1Lo, low.c2, low.c3, low.c4, low.c5, high.c6, high.c7}), a-r, rest)

	shifted = op.MulAdd(exact+rest, 128*log2E, shifter64)
	n := shifted - shifter64
	zHi, zLo := op.FastTwoSum(op.MulAdd(n, -expLn2Hi64/128, exact), rest)
	hi, lo = expReduced64(shifted, zHi, op.MulAdd(n, -expLn2Lo64/128, zLo))
	return hi, lo, shifted
}

// ErfcPrecise64 is the correctly rounded complementary error function.
func ErfcPrecise64(x float64) float64 {
	const bound = 2*ErfcStage64Error + 0x1p-68 // absolute, with the roundings of lo
	hi, lo, shifted := erfcStage64(erfcSize(x))
	scale := math.Float64frombits(math.Float64bits(1) + math.Float64bits(shifted)>>7<<52)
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
