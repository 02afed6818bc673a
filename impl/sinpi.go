package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// sin(πx) and cos(πx) have the period 2, so x can be reduced exactly. The fast algorithms
// take |x| apart as n/2 + t, with |t| <= 1/4, and form πt in two parts. From there on, the
// methods and their errors are those of sincos.go and sincos_precise.go. With FMA, the fast
// and the relaxed algorithms fold x into |t| <= 1/2 instead, and need only one polynomial.
//
// C23 asks that an exact zero be +0, before sinpi takes the sign of x. Adding zero to a
// result does that, because -0 + 0 is +0.

// SinpiFast32 is the faithful sin(πx).
// Worst known input: -0x1.45f148p-127, which errs by 0.9644 ULP.
func SinpiFast32(x float32) float32 { return sinpiFast(x) }

// SinpiFast64 is the faithful sin(πx).
// Worst known input: 0x1.41692f5f05948p-1023, which errs by 0.8437 ULP.
func SinpiFast64(x float64) float64 { return sinpiFast(x) }

// CospiFast32 is the faithful cos(πx).
// Worst known input: 0x1.e9efdep-03, which errs by 0.7948 ULP.
func CospiFast32(x float32) float32 { return cospiFast(x) }

// CospiFast64 is the faithful cos(πx).
// Worst known input: -0x1.c65110f118bc8p-10, which errs by 0.6725 ULP.
func CospiFast64(x float64) float64 { return cospiFast(x) }

// SinpiRelaxed32 is sin(πx) within 3.5 ULP.
// Worst known input: -0x1.ff25e2p-02, which errs by 2.3178 ULP.
func SinpiRelaxed32(x float32) float32 { return sinpiRelaxed(x) }

// SinpiRelaxed64 is sin(πx) within 3.5 ULP.
// Worst known input: 0x1.3ae3abfc42666p+02, which errs by 1.7496 ULP.
func SinpiRelaxed64(x float64) float64 { return sinpiRelaxed(x) }

// CospiRelaxed32 is cos(πx) within 3.5 ULP.
// Worst known input: -0x1.b43dfep-11, which errs by 2.3198 ULP.
func CospiRelaxed32(x float32) float32 { return cospiRelaxed(x) }

// CospiRelaxed64 is cos(πx) within 3.5 ULP.
// Worst known input: 0x1.1ae335cdd80c8p+02, which errs by 1.7447 ULP.
func CospiRelaxed64(x float64) float64 { return cospiRelaxed(x) }

// sinpiPeriod returns |x| less the nearest even integer, and NaN for an infinity.
func sinpiPeriod[T op.Float](x T) T {
	size := op.Abs(x)
	return op.MulAdd(op.RoundToEven(T(size*0.5)), -2, size)
}

// sinpiReduce is trigReduce for the angle π|x|.
func sinpiReduce[T op.Float](x, scale T) (hi, excess, shifted T) {
	t, shifted := sinpiSteps(x, scale)
	hi, excess = sinpiAngle(t)
	return hi, excess, shifted
}

// sinpiSteps takes |x| apart as an even integer, n steps and a rest t, which is exact.
// It returns t, and n plus the shifter. step is a power of two.
func sinpiSteps[T op.Float](x, step T) (t, shifted T) {
	t = sinpiPeriod(x)
	shifted = op.MulAdd(t, 1/step, shifter[T]())
	return op.MulAdd(shifted-shifter[T](), -step, t), shifted
}

// sinpiAngle returns πt as hi - excess, to 2^-104 (float32: 2^-45).
func sinpiAngle[T op.Float](t T) (hi, excess T) {
	first, second, _ := trigPi(T(1))
	product, err := op.TwoProd(t, first)
	rest := op.MulAdd(t, second, err)
	hi = product + rest
	return hi, (hi - product) - rest
}

// sinpiFold returns the t from -1/2 to 1/2 with sin(πt) = sin(π|x|). A zero is +0.
func sinpiFold[T op.Float](x T) T { return sinpiFoldRaw(x) + 0 }

// sinpiFoldRaw is sinpiFold with -0 at the odd integers, for callers that add something anyway.
func sinpiFoldRaw[T op.Float](x T) T {
	n := op.RoundToEven(op.Abs(x))
	// The last bit of the sum is the parity of n. Where n is too large for that, t is zero.
	return trigFlip(op.Abs(x)-n, n+logConstant[T](1<<fractionBits32, 1<<fractionBits64), 0)
}

// cospiFold returns the t from -1/2 to 1/2 with sin(πt) = cos(πx). Above 1/4 it may be rounded.
func cospiFold[T op.Float](x T) T { return 0.5 - op.Abs(sinpiPeriod(x)) }

// sinpiFolded returns sin(πt) + correction, for |t| up to 1/2, and needs FMA. With
// z = t^2, the sine is t (π + z P(z)), whose first two terms are summed as a pair.
//
// It errs most near 1/2. Beside the last sum's 0.5 ULP, four roundings in the higher terms
// cost 1/16 each, the polynomial 0.05 and the constant slope for the error of z 0.02. Where
// the low product underflows, it loses no more than the 0.36 ULP that it is worth (float32: 0.47).
func sinpiFolded[T op.Float](t, correction T) T {
	const slope = -4.2 // of sin(πt)/t against z, where the error of z counts most
	cubic := logConstant[T](constants.SinpiFast32Poly[0], constants.SinpiFast64Poly[0])
	piRest := logConstant[T](constants.PiRest32, constants.TrigPi64[1])
	z, zLo := op.TwoProd(t, t)
	head := op.FMA(cubic, z, math.Pi)
	small := op.FMA(zLo, slope, piRest) + op.FMA(cubic, z, math.Pi-head)
	rest := op.FMA(T(z*z), trigHorner(z, constants.SinpiFast32Poly[1:], constants.SinpiFast64Poly[1:]), small)
	return op.FMA(t, head, op.FMA(t, rest, correction))
}

func sinpiFast[T op.Float](x T) T {
	if op.Fused() {
		return op.FlipSign(sinpiFolded(sinpiFoldRaw(x), 0), x)
	}
	sin, _ := sincosReduced(sinpiReduce(x, 0.5))
	sin += 0
	if isTiny(x) {
		scaled, _ := sinpiAngle(T(op.Abs(x) * tinyScale))
		sin = T(scaled * (1.0 / tinyScale))
	}
	return op.FlipSign(sin, x)
}

func cospiFast[T op.Float](x T) T {
	if op.Fused() {
		// The fold loses a bit of an a below 1/4. There the slope π sin(πa) is 9.2a within 8%.
		a, t := op.Abs(sinpiPeriod(x)), cospiFold(x)
		lost := (0.5 - t) - a
		return sinpiFolded(t, T(lost*(a*9.2)))
	}
	_, cos := sincosReduced(sinpiReduce(x, 0.5))
	return cos + 0
}

// sinpiRelaxedFolded returns sin(πt), for |t| up to 1/2, and needs FMA. A zero is +0.
// In float32 it is t P(t^2), which errs most near 1/2. There the last sum of P costs 1 ULP,
// and the sum before it, the square, the product and the polynomial at most 0.5 each.
func sinpiRelaxedFolded[T op.Float](t T) T {
	if !op.Single(t) {
		return sinRelaxedReduced(op.FMA(t, math.Pi, 0))
	}
	// This is never above 1: a test tries every t near 1/2.
	return op.FMA(t, T(op.Horner(float32(t*t), constants.SinpiRelaxed32Poly[:])), 0)
}

func sinpiRelaxed[T op.Float](x T) T {
	if !op.Fused() {
		return sinpiFast(x)
	}
	return op.FlipSign(sinpiRelaxedFolded(sinpiFoldRaw(x)), x)
}

func cospiRelaxed[T op.Float](x T) T {
	if !op.Fused() {
		return cospiFast(x)
	}
	return sinpiRelaxedFolded(cospiFold(x))
}

// SinpiStage32 is the first stage of SinpiPrecise32, to SinStage32Accuracy.
func SinpiStage32(x float32) float64 {
	return sinStage32Reduced(float64(op.FlipSign(sinpiFold(float64(x)), float64(x)) * math.Pi))
}

// CospiStage32 is the first stage of CospiPrecise32, to SinStage32Accuracy.
func CospiStage32(x float32) float64 {
	return sinStage32Reduced(float64(cospiFold(float64(x)) * math.Pi))
}

// SinpiPrecise32 is the correctly rounded sin(πx).
// Worst known input: 0x1.c0a02ap-01, which errs by 0.5000 ULP.
func SinpiPrecise32(x float32) float32 {
	rounded, doubtful := round32(SinpiStage32(x), 1.0/(1<<SinStage32Accuracy))
	if doubtful {
		return SinpiLastStage(float64(x), 0).Float32()
	}
	return rounded
}

// CospiPrecise32 is the correctly rounded cos(πx).
// Worst known input: 0x1.3f5fd6p-01, which errs by 0.5000 ULP.
func CospiPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(CospiStage32(x), SinStage32Accuracy)
	if doubtful {
		return SinpiLastStage(float64(x), 1).Float32()
	}
	return rounded
}

// SinpiStage64 is SincosStage64 for the angle π|x|. Its sine needs an x that is not tiny.
func SinpiStage64(x float64) (sin, cos TrigEstimate, shifted float64) {
	return sincosStage64(sinpiReduce(x, 1.0/256))
}

// SinpiPrecise64 is the correctly rounded sin(πx).
// Worst known input: -0x1.ffffffc66137bp-02, which errs by 0.5000 ULP.
func SinpiPrecise64(x float64) float64 {
	sin, _, shifted := SinpiStage64(x)
	rounded, doubtful := sin.round()
	if isTiny(x) {
		rounded, doubtful = roundTiny64(op.Abs(x), math.Pi, constants.TrigPi64[1])
	}
	if doubtful {
		return SinpiLastStage(x, 0).Float64()
	}
	return op.FlipSign(trigFlip(rounded, shifted, trigHalfTurnBit)+0, x)
}

// CospiPrecise64 is the correctly rounded cos(πx).
// Worst known input: -0x1.ccf6429be6621p-29, which errs by 0.5000 ULP.
func CospiPrecise64(x float64) float64 {
	_, cos, shifted := SinpiStage64(x)
	rounded, doubtful := cos.round()
	if doubtful {
		return SinpiLastStage(x, 1).Float64()
	}
	return trigFlip(rounded, shifted, trigHalfTurnBit) + 0
}

// SinpiLastStage returns sin(πx + quarters*π/2), to 2^-247, for |x| below 2^52.
// Larger ones have exact results, which are never in doubt.
//
//mth:lanewise
func SinpiLastStage(x float64, quarters uint32) wide.Float {
	n := math.RoundToEven(x + x)
	return trigSineWide(wide.From(x-float64(n*0.5)).Mul(wide.Pi), uint32(int64(n))+quarters)
}
