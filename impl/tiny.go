package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
)

// Many functions are c*x for a tiny x, to far more bits than a float has. There the low
// parts of their algorithms underflow, so they take that product instead.
//
// A plain product is faithful, and keeps the sign of a zero, if rounding c changes it by
// less than 2^-25 of itself (float64: 2^-54). That holds for π, ln(2), log2(e) and
// log10(e). It fails for 1/π and ln(10), so those divide by π and log10(e).

const (
	// Below these, an argument is tiny.
	tinyLimit32, tinyLimit64 = 0x1p-100, 0x1p-900
	// tinyScale lifts a tiny argument so far that no low part of its product underflows.
	tinyScaleBits = 126
	tinyScale     = 1 << tinyScaleBits
)

// isTiny reports whether x is tiny or zero.
func isTiny[T op.Float](x T) bool {
	return op.Unlikely(op.Abs(x) < logConstant[T](tinyLimit32, tinyLimit64))
}

// roundTiny64 rounds x (cHi + cLo), for a tiny x and a positive c.
func roundTiny64(x, cHi, cLo float64) (rounded float64, doubtful bool) {
	scaled := float64(op.Abs(x) * tinyScale)
	hi, lo := op.TwoProd(scaled, cHi)
	// hi is far from 1, but nothing in this scaling overflows or is rounded.
	rounded, doubtful = roundScaled64(hi, op.MulAdd(scaled, cLo, lo), float64(hi*0x1p-90), -tinyScaleBits)
	return op.CopySign(rounded, x), doubtful
}
