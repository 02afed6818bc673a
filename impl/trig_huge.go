package impl

import (
	"math"
	"math/bits"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file holds Payne and Hanek's reduction, for a huge float64 and for the last stages.
// x/(2π) is the angle in turns, and only its fraction counts. The early bits of 1/(2π)
// add only whole turns, and the late ones too little to matter. So the mantissa of x is
// multiplied by a window of constants.TrigTurnBits, which the exponent of x selects.

// trigTurns returns the fraction of x/(2π) in the given number of words, most
// significant first. It errs by 2^53 units of the last. |x| is at least 2^-12.
func trigTurns(x float64, words uint64) (turns [6]uint64) {
	pattern := math.Float64bits(x)
	mantissa := pattern&fractionMask64 | 1<<fractionBits64
	// x is ±mantissa * 2^e. The window begins at bit e of the fraction of 1/(2π), and the
	// table has one word before that fraction.
	position := pattern>>fractionBits64&0x7ff - (bias64 + fractionBits64 - 64)
	start, shift := position/64, position%64
	// invert is all ones for a negative x. Inverting the window negates it, within one unit.
	invert := -(pattern >> 63)
	var carry uint64
	for i := words; i > 0; i-- {
		window := constants.TrigTurnBits[start+i-1]<<shift | constants.TrigTurnBits[start+i]>>(64-shift)
		hi, lo := bits.Mul64(mantissa, window^invert)
		turns[i-1], carry = bits.Add64(lo, carry, 0)
		carry += hi
	}
	return turns
}

// trigNearestStep splits the first word of a fraction of a turn at the nearest
// of 2^stepBits steps. The rest is signed: invert is all ones if it is negative.
func trigNearestStep(top uint64, stepBits uint32) (n uint32, rest, invert uint64) {
	steps := (top + 1<<(63-stepBits)) >> (64 - stepBits)
	rest = top - steps<<(64-stepBits)
	return uint32(steps), rest, -(rest >> 63)
}

// trigReduceHuge reduces x + quarters*π/2 by steps of 2π/2^stepBits, and counts
// them within the turn. hi - excess errs by 2^-136, and 2^-104 of itself.
//
//mth:lanewise
func trigReduceHuge(x float64, quarters, stepBits uint32) (hi, excess float64, n int32) {
	turns := trigTurns(x, 3)
	steps, rest, invert := trigNearestStep(turns[0]+uint64(quarters)<<62, stepBits)

	// w2 and w1 become the first 128 significant bits of the size of the rest.
	w2, w1, w0 := rest^invert, turns[1]^invert, turns[2]^invert
	zeros := uint64(bits.LeadingZeros64(w2))
	w2, w1 = w2<<zeros|w1>>(64-zeros), w1<<zeros|w0>>(64-zeros)

	// top and low become the first 128 bits of their product with π.
	top, low := bits.Mul64(w2, wide.Pi.Mantissa.W3)
	cross1, _ := bits.Mul64(w2, wide.Pi.Mantissa.W2)
	cross2, _ := bits.Mul64(w1, wide.Pi.Mantissa.W3)
	low, carry1 := bits.Add64(low, cross1, 0)
	low, carry2 := bits.Add64(low, cross2, 0)
	top += carry1 + carry2

	// head takes the first 53 of those bits, and tail the next 63. unit is the value of
	// the last bit of head, with the sign of the rest.
	unit := math.Float64frombits(invert<<63 | (bias64-50-zeros)<<fractionBits64)
	head := float64(float64(int64(top>>11)) * unit)
	tail := float64(float64(int64((top<<53|low>>11)>>1)) * unit * 0x1p-63)
	hi = head + tail
	return hi, (hi - head) - tail, int32(steps)
}

// trigReduceWide returns r and n, modulo 4, in x = nπ/2 + r. r errs by 2^-250 of itself.
func trigReduceWide(x float64) (r wide.Float, n uint32) {
	if math.Abs(x) < math.Pi/4 {
		return wide.From(x), 0
	}
	turns := trigTurns(x, 6)
	n, rest, invert := trigNearestStep(turns[0], 2)
	negative := invert != 0
	head := wide.Fixed{W3: rest ^ invert, W2: turns[1] ^ invert, W1: turns[2] ^ invert, W0: turns[3] ^ invert}
	tail := wide.Fixed{W3: turns[4] ^ invert, W2: turns[5] ^ invert}
	return wide.Normalize(head, 0, negative).Add(wide.Normalize(tail, -256, negative)).Mul(wide.Pi), n
}

// trigSineWide returns sin(r + nπ/2), for |r| up to 0.8.
func trigSineWide(r wide.Float, n uint32) wide.Float {
	var y wide.Float
	if n&1 == 0 {
		y = wide.Sin(r)
	} else {
		y = wide.Cos(r)
	}
	if n&2 != 0 {
		return y.Neg()
	}
	return y
}
