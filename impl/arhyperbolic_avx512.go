package impl

import "github.com/mthintrin/mthintrin/impl/op"

// With AVX-512, the inverse hyperbolic functions keep their forms of u, and take
// its logarithm as log1p_avx512.go does.

func (e arhEscape[T]) fastByTable(u, uLo T) T { return log1pFastByTable(e.head(u), uLo, e.unusual, 1) }

func (e arhEscape[T]) relaxedByTable(t T) T { return log1pRelaxedByTable(e.head(t), e.unusual, 1) }

func arhStage32ByTable(e arhEscape[float64], t float64) float64 {
	return log1pStage32ByTable(e.head(t), e.unusual, 1)
}

// AsinhFast32AVX512 is AsinhFast32 with a logarithm by table.
// Worst known input: -0x1.f13ad2p-05, which errs by 0.8299 ULP.
func AsinhFast32AVX512(x float32) float32 { return asinhFastAVX512(x) }

// AsinhFast64AVX512 is AsinhFast64 with a logarithm by table.
func AsinhFast64AVX512(x float64) float64 { return asinhFastAVX512(x) }

// AsinhRelaxed32AVX512 is AsinhRelaxed32 with a logarithm by table.
// Worst known input: 0x1.fd1602p-06, which errs by 2.1414 ULP.
func AsinhRelaxed32AVX512(x float32) float32 { return asinhRelaxedAVX512(x) }

// AsinhRelaxed64AVX512 is AsinhRelaxed64 with a logarithm by table.
func AsinhRelaxed64AVX512(x float64) float64 { return asinhRelaxedAVX512(x) }

// AsinhStage32AVX512 is AsinhStage32 with a logarithm by table.
func AsinhStage32AVX512(x float32) float64 {
	a := op.Abs(float64(x))
	return op.FlipSign(arhStage32ByTable(asinhEscape(a), asinhLessOne(a)), float64(x))
}

// AsinhPrecise32AVX512 is AsinhPrecise32 with that stage.
// Worst known input: -0x1.b121a6p+75, which errs by 0.5000 ULP.
func AsinhPrecise32AVX512(x float32) float32 { return asinhRound32(x, AsinhStage32AVX512(x)) }

func asinhFastAVX512[T op.Float](x T) T {
	u, uLo := asinhPair(op.Abs(x))
	return arhOdd(x, asinhEscape(op.Abs(x)).fastByTable(u, uLo))
}

func asinhRelaxedAVX512[T op.Float](x T) T {
	return op.FlipSign(asinhEscape(op.Abs(x)).relaxedByTable(asinhLessOne(op.Abs(x))), x)
}

// AcoshFast32AVX512 is AcoshFast32 with a logarithm by table.
// Worst known input: 0x1.007936p+00, which errs by 0.8178 ULP.
func AcoshFast32AVX512(x float32) float32 { return acoshFastAVX512(x) }

// AcoshFast64AVX512 is AcoshFast64 with a logarithm by table.
func AcoshFast64AVX512(x float64) float64 { return acoshFastAVX512(x) }

// AcoshRelaxed32AVX512 is AcoshRelaxed32 with a logarithm by table.
// Worst known input: 0x1.001fap+00, which errs by 2.3290 ULP.
func AcoshRelaxed32AVX512(x float32) float32 { return acoshRelaxedAVX512(x) }

// AcoshRelaxed64AVX512 is AcoshRelaxed64 with a logarithm by table.
func AcoshRelaxed64AVX512(x float64) float64 { return acoshRelaxedAVX512(x) }

// AcoshStage32AVX512 is AcoshStage32 with a logarithm by table.
func AcoshStage32AVX512(x float32) float64 {
	a := float64(x)
	return arhStage32ByTable(acoshEscape(a), acoshLessOne(a))
}

// AcoshPrecise32AVX512 is AcoshPrecise32 with that stage.
// Worst known input: 0x1.b121a6p+75, which errs by 0.5000 ULP.
func AcoshPrecise32AVX512(x float32) float32 { return acoshRound32(x, AcoshStage32AVX512(x)) }

func acoshFastAVX512[T op.Float](x T) T {
	u, uLo := acoshPair(x)
	return acoshEscape(x).fastByTable(u, uLo)
}

func acoshRelaxedAVX512[T op.Float](x T) T { return acoshEscape(x).relaxedByTable(acoshLessOne(x)) }

// AtanhFast32AVX512 is AtanhFast32 with a logarithm by table.
// Worst known input: -0x1.f11242p-06, which errs by 0.8290 ULP.
func AtanhFast32AVX512(x float32) float32 { return atanhFastAVX512(x) }

// AtanhFast64AVX512 is AtanhFast64 with a logarithm by table.
func AtanhFast64AVX512(x float64) float64 { return atanhFastAVX512(x) }

// AtanhRelaxed32AVX512 is AtanhRelaxed32 with a logarithm by table.
// Worst known input: -0x1.fd9db8p-07, which errs by 2.5461 ULP.
func AtanhRelaxed32AVX512(x float32) float32 { return atanhRelaxedAVX512(x) }

// AtanhRelaxed64AVX512 is AtanhRelaxed64 with a logarithm by table.
func AtanhRelaxed64AVX512(x float64) float64 { return atanhRelaxedAVX512(x) }

// AtanhStage32AVX512 is AtanhStage32 with a logarithm by table.
func AtanhStage32AVX512(x float32) float64 {
	a := op.Abs(float64(x))
	return op.FlipSign(float64(arhStage32ByTable(atanhEscape(a), atanhLessOne(a))*0.5), float64(x))
}

// AtanhPrecise32AVX512 is AtanhPrecise32 with that stage.
// Worst known input: -0x1.e3cf42p-11, which errs by 0.5000 ULP.
func AtanhPrecise32AVX512(x float32) float32 { return atanhRound32(x, AtanhStage32AVX512(x)) }

func atanhFastAVX512[T op.Float](x T) T {
	u, uLo := atanhPair(op.Abs(x))
	return arhOdd(x, T(atanhEscape(op.Abs(x)).fastByTable(u, uLo)*0.5))
}

func atanhRelaxedAVX512[T op.Float](x T) T {
	return op.FlipSign(T(atanhEscape(op.Abs(x)).relaxedByTable(atanhLessOne(op.Abs(x)))*0.5), x)
}
