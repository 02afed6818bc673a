package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Sinpi and cospi reduce |x| exactly, multiply the rest by π, and go on as the
// sine and cosine do. Their exact zeros are +0 before sinpi takes the sign of x,
// as C23 asks: that is what adding zero to a result is for.

const (
	// Below sinpiTiny the low part of πx underflows, so x is scaled up first.
	sinpiTiny32, sinpiTiny64 = 0x1p-100, 0x1p-900
	sinpiScaleBits           = 126
	sinpiScale               = 1 << sinpiScaleBits
)

// SinpiFast32 is the faithful sin(πx).
func SinpiFast32(x float32) float32 { return sinpiFast(x, sinpiTiny32) }

// SinpiFast64 is the faithful sin(πx).
func SinpiFast64(x float64) float64 { return sinpiFast(x, sinpiTiny64) }

// CospiFast32 is the faithful cos(πx).
func CospiFast32(x float32) float32 { return cospiFast(x) }

// CospiFast64 is the faithful cos(πx).
func CospiFast64(x float64) float64 { return cospiFast(x) }

// SinpiRelaxed32 is sin(πx) within 3.5 ULP.
func SinpiRelaxed32(x float32) float32 { return sinpiRelaxed(x, sinpiTiny32) }

// SinpiRelaxed64 is sin(πx) within 3.5 ULP.
func SinpiRelaxed64(x float64) float64 { return sinpiRelaxed(x, sinpiTiny64) }

// CospiRelaxed32 is cos(πx) within 3.5 ULP.
func CospiRelaxed32(x float32) float32 { return cospiRelaxed(x) }

// CospiRelaxed64 is cos(πx) within 3.5 ULP.
func CospiRelaxed64(x float64) float64 { return cospiRelaxed(x) }

// sinpiPeriod returns |x| less the nearest even integer, and NaN for an infinity.
func sinpiPeriod[T op.Float](x T) T {
	size := op.Abs(x)
	return op.MulAdd(op.RoundToEven(T(size*0.5)), -2, size)
}

// sinpiReduce is trigReduce for the angle π|x|.
func sinpiReduce[T op.Float](x, scale T) (hi, excess, shifted T) {
	t := sinpiPeriod(x)
	shifted = op.MulAdd(t, 1/scale, shifter[T]())
	hi, excess = sinpiAngle(op.MulAdd(shifted-shifter[T](), -scale, t))
	return hi, excess, shifted
}

// sinpiAngle returns πt as hi - excess, to 2^-104 (float32: 2^-45).
func sinpiAngle[T op.Float](t T) (hi, excess T) {
	first, second, _ := trigPi(T(1))
	product, err := op.TwoProd(t, first)
	rest := op.MulAdd(t, second, err)
	hi = product + rest
	return hi, (hi - product) - rest
}

// sinpiFold returns the t from -1/2 to 1/2 with sin(πt) = sin(π|x|).
func sinpiFold[T op.Float](x T) T {
	t := sinpiPeriod(x)
	return op.Max(op.Min(t, 1-t), -1-t)
}

// cospiFold returns the t from -1/2 to 1/2 with sin(πt) = cos(πx). Above 1/4 it may be rounded.
func cospiFold[T op.Float](x T) T { return 0.5 - op.Abs(sinpiPeriod(x)) }

func sinpiFast[T op.Float](x, tiny T) T {
	sin, _ := sincosReduced(sinpiReduce(x, 0.5))
	sin += 0
	if op.Unlikely(op.Abs(x) < tiny) {
		scaled, _ := sinpiAngle(T(op.Abs(x) * sinpiScale))
		sin = T(scaled * (1.0 / sinpiScale))
	}
	return op.FlipSign(sin, x)
}

func cospiFast[T op.Float](x T) T {
	_, cos := sincosReduced(sinpiReduce(x, 0.5))
	return cos + 0
}

func sinpiRelaxed[T op.Float](x, tiny T) T {
	if !op.Fused() {
		return sinpiFast(x, tiny)
	}
	return op.FlipSign(sinRelaxedReduced(T(sinpiFold(x)*math.Pi)), x)
}

func cospiRelaxed[T op.Float](x T) T {
	if !op.Fused() {
		return cospiFast(x)
	}
	return sinRelaxedReduced(T(cospiFold(x) * math.Pi))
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
func SinpiPrecise32(x float32) float32 {
	rounded, doubtful := round32(SinpiStage32(x), 1.0/(1<<SinStage32Accuracy))
	if doubtful {
		return SinpiLastStage(float64(x), 0).Float32()
	}
	return rounded
}

// CospiPrecise32 is the correctly rounded cos(πx).
func CospiPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(CospiStage32(x), SinStage32Accuracy)
	if doubtful {
		return SinpiLastStage(float64(x), 1).Float32()
	}
	return rounded
}

// SinpiStage64 is SincosStage64 for the angle π|x|. Its sine needs an |x| of at
// least sinpiTiny64.
func SinpiStage64(x float64) (sin, cos TrigEstimate, shifted float64) {
	return sincosStage64(sinpiReduce(x, 1.0/256))
}

// SinpiPrecise64 is the correctly rounded sin(πx).
func SinpiPrecise64(x float64) float64 {
	sin, _, shifted := SinpiStage64(x)
	rounded, doubtful := sin.round()
	if op.Unlikely(op.Abs(x) < sinpiTiny64) {
		hi, excess := sinpiAngle(float64(op.Abs(x) * sinpiScale))
		// hi is far from 1, but nothing in this scaling overflows or is rounded.
		rounded, doubtful = roundScaled64(hi, -excess, float64(hi*0x1p-90), -sinpiScaleBits)
	}
	if doubtful {
		return SinpiLastStage(x, 0).Float64()
	}
	return op.FlipSign(trigFlip(rounded, shifted, 8)+0, x)
}

// CospiPrecise64 is the correctly rounded cos(πx).
func CospiPrecise64(x float64) float64 {
	_, cos, shifted := SinpiStage64(x)
	rounded, doubtful := cos.round()
	if doubtful {
		return SinpiLastStage(x, 1).Float64()
	}
	return trigFlip(rounded, shifted, 8) + 0
}

// SinpiLastStage returns sin(πx + quarters*π/2), to 2^-247, for |x| below 2^52.
// Larger ones have exact results, which are never in doubt.
//
//mth:lanewise
func SinpiLastStage(x float64, quarters uint32) wide.Float {
	n := math.RoundToEven(x + x)
	return trigSineWide(wide.From(x-float64(n*0.5)).Mul(wide.Pi), uint32(int64(n))+quarters)
}
