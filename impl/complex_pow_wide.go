package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file computes exp(w log z) in 256 bits, where |w log z| is too large for the
// vector code.
//
// Angles count in quarter turns, and arg z is split into the nearest axis and a rest.
// The exponent times that axis is exact, and so is its remainder by a whole turn. So a
// real power of a z on an axis or a diagonal has its exact direction, at any size.

// complexPowWide returns (x + iy)^(a + ib), for a finite base that is not zero. Before
// its rounding, the result errs by 2^-240 |w log z| of its modulus.
//
//mth:lanewise
func complexPowWide(x, y float64, a, b wide.Float) (re, im float64) {
	quarterTurn := wide.Pi.Scale(-1)
	length := complexLengthWide(x, y)
	axis, rest := complexPhaseWide(x, y)
	size := a.Mul(length).Sub(b.Mul(axis.Add(rest)).Mul(quarterTurn))
	// Next to 1, log z is y²/2 - y⁴/4 + i(y - y³/3). If ay is 2b, the first
	// terms cancel in size, by more bits than a wide.Float has.
	if small := wide.From(y); x == 1 && math.Abs(y) < 0x1p-40 && a.Mul(small).Sub(b.Scale(1)).IsZero() {
		square := small.Mul(small)
		size = a.Mul(square.Mul(square)).Div(wide.FromInt(-12))
	}
	const far = 4096 // e^far times any sine here overflows, and e^-far underflows
	if roughly := size.Float64(); math.Abs(roughly) > far {
		size = wide.From(math.Copysign(far, roughly))
	}
	modulus := wide.Exp(size)

	angle := a.Mul(axis).Mod(2).Add(a.Mul(rest).Add(b.Mul(length).Div(quarterTurn)).Mod(2))
	quarters := int64(math.RoundToEven(angle.Float64()))
	r := angle.Sub(wide.FromInt(quarters)).Mul(quarterTurn)
	cos, sin := trigSineWide(r, uint32(quarters+1)), trigSineWide(r, uint32(quarters))
	exponentSign := int64(math.Copysign(1, a.Float64()))
	reSign, imSign := complexPowSignZeros(x, y, exponentSign, cos.Float64(), sin.Float64())
	return math.Copysign(modulus.Mul(cos).Float64(), reSign), math.Copysign(modulus.Mul(sin).Float64(), imSign)
}

// complexPowiWide returns (x + iy)^n, for any base and an integer n of complexPowiHuge or more in size.
//
//mth:lanewise
func complexPowiWide(x, y float64, n wide.Float) (re, im float64) {
	inf := op.Inf[float64]()
	if finite := math.Abs(x) < inf && math.Abs(y) < inf; finite && (x != 0 || y != 0) {
		return complexPowWide(x, y, n, wide.Float{})
	}
	// The powers of zero and of an infinity repeat after 8 steps.
	short := int64(n.Abs().Mod(3).Float64()) + 8
	if n.Negative {
		short = -short
	}
	return complexPowiScaled(x, y, complexPowiCount(short, 32))
}

// complexLengthWide returns ln|x + iy|, to 2^-245 of itself.
func complexLengthWide(x, y float64) wide.Float {
	larger, smaller := hypotSorted(x, y)
	large, small := wide.From(larger).Mul(wide.From(larger)), wide.From(smaller).Mul(wide.From(smaller))
	norm := large.Add(small)
	if nearOne := norm.Exponent == -1 || norm.Exponent == 0; nearOne {
		return wide.Log1p(large.Sub(wide.One()).Add(small)).Scale(-1)
	}
	return wide.Log(norm).Scale(-1)
}

// complexPhaseWide returns arg(x + iy) in quarter turns, as an integer and a rest of at most 1/2.
func complexPhaseWide(x, y float64) (axis, rest wide.Float) {
	// along and across are the parts of z once it is turned back by axis.
	quarters, along, across := 0.0, x, y
	switch {
	case math.Abs(y) > math.Abs(x):
		quarters, along, across = 1, math.Abs(y), op.FlipSign(-x, y)
	case x < 0:
		quarters, along, across = 2, -x, -y
	}
	axis = wide.From(math.Copysign(quarters, y))
	if along == math.Abs(across) {
		return axis, wide.From(math.Copysign(0.5, across))
	}
	return axis, atanWideAngle(wide.From(across), wide.From(along)).Div(wide.Pi.Scale(-1))
}
