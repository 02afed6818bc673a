package wide

import "math/bits"

// Fixed is a number in [0, 2) with 255 bits after the point. W3 is the most
// significant word.
type Fixed struct{ W3, W2, W1, W0 uint64 }

func (a Fixed) add(b Fixed) (sum Fixed, carry uint64) {
	sum.W0, carry = bits.Add64(a.W0, b.W0, 0)
	sum.W1, carry = bits.Add64(a.W1, b.W1, carry)
	sum.W2, carry = bits.Add64(a.W2, b.W2, carry)
	sum.W3, carry = bits.Add64(a.W3, b.W3, carry)
	return sum, carry
}

func (a Fixed) sub(b Fixed) (difference Fixed, borrow uint64) {
	difference.W0, borrow = bits.Sub64(a.W0, b.W0, 0)
	difference.W1, borrow = bits.Sub64(a.W1, b.W1, borrow)
	difference.W2, borrow = bits.Sub64(a.W2, b.W2, borrow)
	difference.W3, borrow = bits.Sub64(a.W3, b.W3, borrow)
	return difference, borrow
}

// mulHigh returns a*b/2. It skips the lowest partial products, and so is up to
// 6 units too small.
func (a Fixed) mulHigh(b Fixed) Fixed {
	h03, _ := bits.Mul64(a.W0, b.W3)
	h13, l13 := bits.Mul64(a.W1, b.W3)
	h23, l23 := bits.Mul64(a.W2, b.W3)
	h33, l33 := bits.Mul64(a.W3, b.W3)
	sum, _ := Fixed{h33, h23, h13, h03}.add(Fixed{0, l33, l23, l13})
	h12, _ := bits.Mul64(a.W1, b.W2)
	h22, l22 := bits.Mul64(a.W2, b.W2)
	h32, l32 := bits.Mul64(a.W3, b.W2)
	sum, _ = sum.add(Fixed{0, h32, h22, h12})
	h21, _ := bits.Mul64(a.W2, b.W1)
	h31, l31 := bits.Mul64(a.W3, b.W1)
	sum, _ = sum.add(Fixed{0, 0, l32, l22})
	sum, _ = sum.add(Fixed{0, 0, h31, h21})
	h30, _ := bits.Mul64(a.W3, b.W0)
	low, carry := bits.Add64(h30, l31, 0)
	sum, _ = sum.add(Fixed{0, 0, carry, low})
	return sum
}

// shiftLeft needs n below 256.
func (a Fixed) shiftLeft(n uint32) Fixed {
	for ; n >= 64; n -= 64 {
		a = Fixed{a.W2, a.W1, a.W0, 0}
	}
	if n == 0 {
		return a
	}
	return Fixed{a.W3<<n | a.W2>>(64-n), a.W2<<n | a.W1>>(64-n), a.W1<<n | a.W0>>(64-n), a.W0 << n}
}

// shiftRight sets the lowest bit if any bit is lost, so that rounding later
// can tell a tie from a near tie.
func (a Fixed) shiftRight(n uint32) Fixed {
	var lost uint64
	for n = min(n, 256); n >= 64; n -= 64 {
		a, lost = Fixed{0, a.W3, a.W2, a.W1}, lost|a.W0
	}
	if n != 0 {
		lost |= a.W0 << (64 - n)
		a = Fixed{a.W3 >> n, a.W2>>n | a.W3<<(64-n), a.W1>>n | a.W2<<(64-n), a.W0>>n | a.W1<<(64-n)}
	}
	if lost != 0 {
		a.W0 |= 1
	}
	return a
}

func (a Fixed) leadingZeros() uint32 {
	switch {
	case a.W3 != 0:
		return uint32(bits.LeadingZeros64(a.W3))
	case a.W2 != 0:
		return 64 + uint32(bits.LeadingZeros64(a.W2))
	case a.W1 != 0:
		return 128 + uint32(bits.LeadingZeros64(a.W1))
	}
	return 192 + uint32(bits.LeadingZeros64(a.W0))
}
