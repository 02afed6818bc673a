package half

import (
	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Integer is a 16-bit integer, whose type says whether an operation is signed.
// It leaves out named types, so that a Float16 cannot pass for one.
type Integer interface{ int16 | uint16 }

// IntAdd returns x + y modulo 2^16.
func IntAdd[T Integer](x, y T) T { return x + y }

// IntAddTo sets dst[i] to IntAdd(x[i], y[i]).
func IntAddTo[T Integer](dst, x, y []T) { mapIntegers(&halfasm.IntAdd, "half.IntAddTo", dst, x, y) }

// IntSub returns x - y modulo 2^16.
func IntSub[T Integer](x, y T) T { return x - y }

// IntSubTo sets dst[i] to IntSub(x[i], y[i]).
func IntSubTo[T Integer](dst, x, y []T) { mapIntegers(&halfasm.IntSub, "half.IntSubTo", dst, x, y) }

// IntMul returns the low 16 bits of x * y.
func IntMul[T Integer](x, y T) T { return x * y }

// IntMulTo sets dst[i] to IntMul(x[i], y[i]).
func IntMulTo[T Integer](dst, x, y []T) { mapIntegers(&halfasm.IntMul, "half.IntMulTo", dst, x, y) }

// IntAddSat returns x + y, limited to the range of T.
func IntAddSat[T Integer](x, y T) T { return op.AddSaturated(x, y) }

// IntAddSatTo sets dst[i] to IntAddSat(x[i], y[i]).
func IntAddSatTo[T Integer](dst, x, y []T) {
	mapBySign(&halfasm.IntAddSat, &halfasm.UintAddSat, "half.IntAddSatTo", dst, x, y)
}

// IntSubSat returns x - y, limited to the range of T.
func IntSubSat[T Integer](x, y T) T { return op.SubSaturated(x, y) }

// IntSubSatTo sets dst[i] to IntSubSat(x[i], y[i]).
func IntSubSatTo[T Integer](dst, x, y []T) {
	mapBySign(&halfasm.IntSubSat, &halfasm.UintSubSat, "half.IntSubSatTo", dst, x, y)
}

// IntMin returns the lesser of x and y.
func IntMin[T Integer](x, y T) T { return min(x, y) }

// IntMinTo sets dst[i] to IntMin(x[i], y[i]).
func IntMinTo[T Integer](dst, x, y []T) {
	mapBySign(&halfasm.IntMin, &halfasm.UintMin, "half.IntMinTo", dst, x, y)
}

// IntMax returns the greater of x and y.
func IntMax[T Integer](x, y T) T { return max(x, y) }

// IntMaxTo sets dst[i] to IntMax(x[i], y[i]).
func IntMaxTo[T Integer](dst, x, y []T) {
	mapBySign(&halfasm.IntMax, &halfasm.UintMax, "half.IntMaxTo", dst, x, y)
}

// IntShiftLeft returns x << (n & 15). Unlike in Go, a count of 16 shifts by 0.
func IntShiftLeft[T Integer](x, n T) T { return x << (n & 15) }

// IntShiftLeftTo sets dst[i] to IntShiftLeft(x[i], n[i]).
func IntShiftLeftTo[T Integer](dst, x, n []T) {
	mapIntegers(&halfasm.IntShiftLeft, "half.IntShiftLeftTo", dst, x, n)
}

// IntShiftRight returns x >> (n & 15): an arithmetic shift of an int16, and a
// logical one of a uint16.
func IntShiftRight[T Integer](x, n T) T { return x >> (n & 15) }

// IntShiftRightTo sets dst[i] to IntShiftRight(x[i], n[i]).
func IntShiftRightTo[T Integer](dst, x, n []T) {
	mapBySign(&halfasm.IntShiftRight, &halfasm.UintShiftRight, "half.IntShiftRightTo", dst, x, n)
}

func mapIntegers[E, T Integer](f *abi.Binary[E, E, E], name string, dst, x, y []T) {
	call.Map2(f, call.To(name, mode), dst, x, y, call.Mask{})
}

func mapBySign[T Integer](signed *abi.Binary[int16, int16, int16], unsigned *abi.Binary[uint16, uint16, uint16], name string, dst, x, y []T) {
	if ^T(0) < 0 {
		mapIntegers(signed, name, dst, x, y)
	} else {
		mapIntegers(unsigned, name, dst, x, y)
	}
}
