package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// ln(x) = k ln(2) + 2 atanh(s), where x = 2^k m with m from √½ to √2, and
// s = (m - 1)/(m + 1). A polynomial in s^2 gives the atanh; log_core.go has the steps.
// logFast is faithful because it corrects the rounding of s by its remainder, and holds
// ln(2) in two parts. logShort does neither. The precise algorithms are in log_precise.go.

// LogFast32 is the faithful natural logarithm.
// Worst known input: 0x1.486302p-01, which errs by 0.9534 ULP.
func LogFast32(x float32) float32 {
	if op.Fused() {
		// ln(2) happens to be within 0.04 ULP of a float32, so one part of it is
		// enough, and logShort is faithful.
		return logShort(x, constants.LogFast32Poly[:])
	}
	return logFast(x)
}

// LogFast64 is the faithful natural logarithm.
// Worst known input: 0x1.49af4e5456959p+01, which errs by 0.7537 ULP.
func LogFast64(x float64) float64 { return logFast(x) }

// LogRelaxed32 is the natural logarithm within 3.5 ULP.
// Worst known input: 0x1.2204c2p+00, which errs by 2.8825 ULP.
func LogRelaxed32(x float32) float32 { return logShort(x, constants.LogRelaxed32Poly[:]) }

// LogRelaxed64 is the natural logarithm within 3.5 ULP.
// Worst known input: 0x1.1061f6b6c0c74p+00, which errs by 2.1669 ULP.
func LogRelaxed64(x float64) float64 { return logShort(x, constants.LogRelaxed64Poly[:]) }

func logFast[T op.Float](x T) T {
	m, k := logReduce(x)
	s, tail := logParts(m)
	return logSum(k, s, tail)
}

func logShort[T op.Float](x T, poly []T) T {
	m, k := logReduce(x)
	s, z := logQuotient(m-1, m+1)
	return logAddSteps(logPlain(m-1, s, z, op.Horner(z, poly)), k, math.Ln2)
}
