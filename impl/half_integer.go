package impl

import "github.com/mthintrin/mthintrin/impl/op"

// Operations on 16-bit integers. Those that give the same bits for both
// signednesses exist only for uint16.

// HalfIntAdd is x + y modulo 2^16.
func HalfIntAdd(x, y uint16) uint16 { return x + y }

// HalfIntSub is x - y modulo 2^16.
func HalfIntSub(x, y uint16) uint16 { return x - y }

// HalfIntMul is x * y modulo 2^16.
func HalfIntMul(x, y uint16) uint16 { return x * y }

// HalfIntAddSat is the int16 nearest to x + y.
func HalfIntAddSat(x, y int16) int16 { return op.AddSaturated(x, y) }

// HalfUintAddSat is the uint16 nearest to x + y.
func HalfUintAddSat(x, y uint16) uint16 { return op.AddSaturated(x, y) }

// HalfIntSubSat is the int16 nearest to x - y.
func HalfIntSubSat(x, y int16) int16 { return op.SubSaturated(x, y) }

// HalfUintSubSat is the uint16 nearest to x - y.
func HalfUintSubSat(x, y uint16) uint16 { return op.SubSaturated(x, y) }

// HalfIntMin is the lesser of x and y.
func HalfIntMin(x, y int16) int16 { return op.MinShort(x, y) }

// HalfUintMin is the lesser of x and y.
func HalfUintMin(x, y uint16) uint16 { return op.MinShort(x, y) }

// HalfIntMax is the greater of x and y.
func HalfIntMax(x, y int16) int16 { return op.MaxShort(x, y) }

// HalfUintMax is the greater of x and y.
func HalfUintMax(x, y uint16) uint16 { return op.MaxShort(x, y) }

// HalfIntShiftLeft is x << (n mod 16). Below AVX-512, x86 cannot shift each
// 16-bit lane by its own count, so the shifts take one step for each bit of n.
func HalfIntShiftLeft(x, n uint16) uint16 {
	for bit := range 4 {
		if halfHasBit(n, bit) {
			x <<= 1 << bit
		}
	}
	return x
}

// HalfIntShiftRight is the arithmetic x >> (n mod 16).
func HalfIntShiftRight(x, n int16) int16 { return halfShiftRight(x, n) }

// HalfUintShiftRight is the logical x >> (n mod 16).
func HalfUintShiftRight(x, n uint16) uint16 { return halfShiftRight(x, n) }

func halfShiftRight[T op.Short](x, n T) T {
	for bit := range 4 {
		if halfHasBit(n, bit) {
			x >>= 1 << bit
		}
	}
	return x
}

// halfHasBit reports whether that bit of n is set, by moving it to the place of the sign.
func halfHasBit[T op.Short](n T, bit int) bool { return int16(n<<(15-bit)) < 0 }
