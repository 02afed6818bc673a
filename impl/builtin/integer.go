// Package builtin holds, in the subset that the generator compiles, the
// operators, conversions and built-in functions of Go that are no single vector
// instruction. mthgen inlines them into users' formulas. It is not public API.
package builtin

import "github.com/mthintrin/mthintrin/impl/op"

// Integer is any type that can be shifted.
type Integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

// ShiftLeft returns x << count.
func ShiftLeft[T Integer](x T, count uint32) T {
	for step := uint32(1); step < 64; step *= 2 {
		if count&step != 0 {
			x <<= step
		}
	}
	if count >= 64 {
		return 0
	}
	return x
}

// ShiftRight returns x >> count.
func ShiftRight[T Integer](x T, count uint32) T {
	count = min(count, 64)
	for step := uint32(1); step <= 64; step *= 2 {
		if count&step != 0 {
			x >>= step
		}
	}
	return x
}

// DivideInt32 returns a / b, for b other than 0. A quotient that is no integer
// is at least 1/b from one, which the rounding to float64 cannot bridge.
func DivideInt32(a, b int32) int32 {
	if b == -1 {
		return -a
	}
	return int32(float64(a) / float64(b))
}

// DivideInt64 returns a / b, for b other than 0.
func DivideInt64(a, b int64) int64 {
	quotient := int64(DivideUint64(magnitude(a), magnitude(b)))
	if a^b < 0 {
		return -quotient
	}
	return quotient
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return uint64(-n)
	}
	return uint64(n)
}

// DivideUint64 returns a / b, for b other than 0.
func DivideUint64(a, b uint64) uint64 {
	if !op.Unlikely((a|b)>>smallBits != 0) {
		return uint64(smallToInt(op.Trunc(smallToFloat(int64(a)) / smallToFloat(int64(b)))))
	}
	// Each estimate is too low, by less than 2^-49 of itself and then by its
	// fraction. So the first is within 2^15 + 1 of the quotient, and the second within 1.
	inverse := (1 - 0x1p-50) / Uint64ToFloat64(b)
	quotient := truncate(float64(Uint64ToFloat64(a) * inverse))
	quotient += uint64(smallToInt(op.Trunc(float64(Uint64ToFloat64(a-quotient*b) * inverse))))
	if a-quotient*b >= b {
		quotient++
	}
	return quotient
}
