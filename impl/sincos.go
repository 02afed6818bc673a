package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The fast algorithms take x apart as nπ/2 + r, with |r| <= π/4 and r in two parts. They
// compute both sin(r) and cos(r) by polynomials. An odd n swaps the two, and n modulo 4
// gives their signs. sincosReduced counts the errors.
//
// The relaxed algorithms take x, or x + π/2 for the cosine, apart as nπ + r, with
// |r| <= π/2. The result is sin(r), negated for an odd n. Without FMA that is too rough,
// so relaxed is the same as fast, and the tables name the fast kernels for those levels.
//
// The precise algorithms are in sincos_precise.go.

// SinFast32 is the faithful sine.
// Worst known input: -0x1.56c26cp+101, which errs by 0.8650 ULP.
func SinFast32(x float32) float32 { return sinFast(x) }

// SinFast64 is the faithful sine.
// Worst known input: 0x1.321a76b32203dp+20, which errs by 0.8049 ULP.
func SinFast64(x float64) float64 { return sinFast(x) }

// CosFast32 is the faithful cosine.
// Worst known input: -0x1.a1d8cp+112, which errs by 0.8680 ULP.
func CosFast32(x float32) float32 { return cosFast(x) }

// CosFast64 is the faithful cosine.
// Worst known input: 0x1.9a300dd77aa7ep-01, which errs by 0.8410 ULP.
func CosFast64(x float64) float64 { return cosFast(x) }

// SincosFast32 is SinFast32 and CosFast32.
// Worst known input: -0x1.a1d8cp+112, which errs by 0.8680 ULP.
func SincosFast32(x float32) (sin, cos float32) { return sincosFast(x) }

// SincosFast64 is SinFast64 and CosFast64.
// Worst known input: 0x1.9a300dd77aa7ep-01, which errs by 0.8410 ULP.
func SincosFast64(x float64) (sin, cos float64) { return sincosFast(x) }

// SinRelaxed32 is the sine within 3.5 ULP.
// Worst known input: 0x1.313266p+26, which errs by 1.8607 ULP.
func SinRelaxed32(x float32) float32 { return sinRelaxed(x) }

// SinRelaxed64 is the sine within 3.5 ULP.
// Worst known input: -0x1.b8247027298bp+00, which errs by 1.6372 ULP.
func SinRelaxed64(x float64) float64 { return sinRelaxed(x) }

// CosRelaxed32 is the cosine within 3.5 ULP.
// Worst known input: -0x1.b16c86p+28, which errs by 1.8603 ULP.
func CosRelaxed32(x float32) float32 { return cosRelaxed(x) }

// CosRelaxed64 is the cosine within 3.5 ULP.
// Worst known input: -0x1.832e288de00a6p-07, which errs by 1.5671 ULP.
func CosRelaxed64(x float64) float64 { return cosRelaxed(x) }

// SincosRelaxed32 is SinRelaxed32 and CosRelaxed32.
// Worst known input: 0x1.313266p+26, which errs by 1.8607 ULP.
func SincosRelaxed32(x float32) (sin, cos float32) { return sincosRelaxed(x) }

// SincosRelaxed64 is SinRelaxed64 and CosRelaxed64.
// Worst known input: -0x1.b8247027298bp+00, which errs by 1.6372 ULP.
func SincosRelaxed64(x float64) (sin, cos float64) { return sincosRelaxed(x) }

func sinFast[T op.Float](x T) T {
	sin, _ := sincosFast(x)
	return sin
}

func cosFast[T op.Float](x T) T {
	_, cos := sincosFast(x)
	return cos
}

func sincosFast[T op.Float](x T) (sin, cos T) { return sincosReduced(trigQuadrants(x)) }

// sincosReduced returns the sine and cosine of nπ/2 + hi - excess, where shifted is n
// plus the shifter.
//
// Both err most near π/4, where the last rounding costs 0.5 ULP and the polynomial up
// to 0.05. The sine loses 0.24 in its cubic term. With FMA it loses 0.15 more by taking
// its slope for the excess as 1, and without FMA 0.07 in a product. The cosine loses
// 0.25 in its square term, 0.04 in its slope for the excess, and 0.08 in the rest.
func sincosReduced[T op.Float](hi, excess, shifted T) (sin, cos T) {
	square := T(hi * hi)
	cube := T(square * hi)
	sinPoly := trigHorner(square, constants.TrigSinFast32Poly[:], constants.TrigSinFast64Poly[:])
	cosRest := op.MulAdd(cube, trigHorner(square, constants.TrigCosFast32Poly[:], constants.TrigCosFast64Poly[:]), excess)
	if op.Fused() {
		cos = op.FMA(hi, op.FMA(hi, -0.5, cosRest), 1)
	} else {
		half := T(square * 0.5)
		rough := 1 - half // its rounding error is (1 - rough) - half
		cos = rough + op.MulAdd(hi, cosRest, (1-rough)-half)
		excess = T(excess * rough)
	}
	sin = hi - op.MulAdd(cube, sinPoly, excess)
	if trigOdd(shifted) {
		sin, cos = cos, sin
	}
	// The sine is negated if bit 1 of n is set, and the cosine is a quadrant ahead of it.
	return trigFlip(sin, shifted, 1), trigFlip(cos, shifted+1, 1)
}

// trigHorner evaluates the polynomial for the type of x.
func trigHorner[T op.Float](x T, for32 []float32, for64 []float64) T {
	if op.Single(x) {
		return T(op.Horner(float32(x), for32))
	}
	return T(op.Horner(float64(x), for64))
}

func sinRelaxed[T op.Float](x T) T {
	if !op.Fused() {
		return sinFast(x)
	}
	r, shifted := trigReduceOnce(x, 0, 0)
	return trigFlip(sinRelaxedReduced(r), shifted, 0)
}

func cosRelaxed[T op.Float](x T) T {
	if !op.Fused() {
		return cosFast(x)
	}
	r, shifted := trigReduceOnce(op.Abs(x), 1, 0)
	return trigFlip(sinRelaxedReduced(r), shifted, 0)
}

func sincosRelaxed[T op.Float](x T) (sin, cos T) {
	if !op.Fused() {
		return sincosFast(x)
	}
	return sinRelaxed(x), cosRelaxed(x)
}

// sinRelaxedReduced returns sin(r), for |r| up to π/2, and needs FMA. It errs
// most at that end, by 2 ULP, and gives 1 at the float nearest to it.
func sinRelaxedReduced[T op.Float](r T) T {
	square := T(r * r)
	// Adding zero turns a cube of -0 into +0, so that r keeps its sign.
	sin := op.FMA(op.FMA(square, r, 0), trigHorner(square, constants.TrigSinRelaxed32Poly[:], constants.TrigSinRelaxed64Poly[:]), r)
	if op.Single(r) {
		return sin // never above 1: a test tries every r near π/2
	}
	return clamp(sin, 1)
}
