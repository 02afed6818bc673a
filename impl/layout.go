package impl

// The bits of a float are its sign, its exponent field and its fraction, in that
// order. A normal float is ±(1 + fraction) * 2^(field - bias).
const (
	fractionBits32, fractionBits64 = 23, 52
	fractionMask32, fractionMask64 = 1<<fractionBits32 - 1, 1<<fractionBits64 - 1
	bias32, bias64                 = 127, 1023

	// These are the bits of the number 1.
	oneBits32, oneBits64 = bias32 << fractionBits32, bias64 << fractionBits64

	// Every positive float below minNormal is subnormal.
	minNormal32, minNormal64 = 0x1p-126, 0x1p-1022
)
