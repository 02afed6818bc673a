package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// These probes try the complex, 16-bit and 8-bit operands. Their results do not
// depend on fusing, and only the conversions may give a NaN.

type (
	code     uint16
	estimate struct{ value complex128 }
)

//mth:unfused
func HalfComplexUnfused(z complex128) complex128 {
	return complex(op.MulAdd(real(z), real(z), -imag(z)), imag(z))
}

func HalfComplexPair(z, w complex128) complex128 {
	best := estimate{2 - 3i}
	if real(z) < imag(w) {
		best.value = complex(imag(z)-real(w), real(z))
	}
	if op.Unlikely(imag(z) > 30) {
		if real(w) < 0 {
			return complex(remainder(real(z)), 0)
		}
		var zero complex128
		return zero
	}
	return best.value
}

func HalfComplexToReal(z complex128) float64 { return op.Abs(real(z)) - imag(z) }

func HalfComplexInt32(z complex128, n int32) complex128 {
	return complex(imag(z), real(z)+float64(n))
}

func HalfComplexInt64(z complex128, n int64) complex128 {
	return complex(from64(uint64(n)), real(z)-imag(z))
}

func HalfComplexSingle(z, w complex64) complex64 {
	wide := complex128(z)
	if op.Unlikely(imag(w) > 30) {
		return complex(float32(remainder(real(wide))), 1)
	}
	return complex64(complex(3/real(wide), imag(wide)+float64(real(w)-imag(w))))
}

func HalfComplexSingleToReal(z complex64) float32 { return real(z) - imag(z) }

func HalfComplexSingleInt32(n int32, z complex64) complex64 { return complex(imag(z), float32(n)) }

func HalfComplexSingleBoth(z complex64) (float32, complex64) { return imag(z), complex(2, real(z)) }

func HalfWiden(h uint16) uint32  { return bits32(op.HalfToFloat(h)) }
func HalfNarrow(b uint32) uint16 { return op.FloatToHalf(math.Float32frombits(b)) }

// halfOf meets no tie, which leaves those to HalfNarrow.
func halfOf(x float32) uint16 { return HalfNarrow(bits32(x) | 1) }

func HalfSum(a, b uint16) uint16 {
	const finite = 0xbfff
	return halfOf(op.HalfToFloat(a&finite) + op.HalfToFloat(b&finite))
}

// HalfDouble has 16-bit operands in 64-bit lanes, and rare ones among them.
func HalfDouble(h uint16, i int16, x float32) uint16 {
	wide := float64(x) + float64(i)
	if op.Unlikely(x > 30) {
		wide = remainder(wide)
	}
	if y := op.HalfToFloat(h); y < x {
		return op.FloatToHalf(y) + uint16(int64(i)+int64(h)>>3) + uint16(int16(x))
	}
	return halfOf(float32(wide))
}

func HalfBoth(x float64) (int16, uint16) { return int16(x), halfOf(float32(x)) }

// The operations of short and saturating run in 16-bit lanes, and then beside a
// wider value.
func HalfUnsigned(a, b uint16) uint16     { return uint16(short(code(a), code(b))) + saturating(a, b) }
func HalfSigned(a, b int16) int16         { return short(a, b) + saturating(a, b) }
func HalfUnsignedWide(a, b uint16) uint32 { return uint32(short(a, b)) + uint32(saturating(a, b)) }
func HalfSignedWide(a, b int16) int32     { return int32(short(a, b)) + int32(saturating(a, b)) }

func short[T op.Short](a, b T) T {
	sum := (a+b)<<3 ^ (a-b)>>5&^a | b>>9&0x55 + a*b - 23*-b ^ ^a&0x7fff
	for i, c := range [...]bool{a < b, a <= b, a == b, a < 0, b > 300, a != 1 && b >= 0x7000, a&1 == 0 || b == 0} {
		if c {
			sum += 1 << i
		}
	}
	if b < 0 {
		return 0
	}
	return sum
}

func saturating[T op.Short](a, b T) T {
	return op.AddSaturated(a, b) ^ op.SubSaturated(a, b)*3 + op.MinShort(a, b)*5 - op.MaxShort(a, b) + op.SubSaturated(900, a)
}

var shorts = [...]int16{1, -2, 300, -32768}

func HalfShortControl(a uint16) int16 {
	if op.Unlikely(a > 0xf000) {
		return int16(remainder(float64(a)))
	}
	for a > 1000 {
		a = a>>1 + 7
	}
	return shorts[a&3] + int16(a)
}

func HalfBytes(x float32) (uint8, int8) {
	n := signed32(x)
	if x < 0 {
		return 7, int8(n)
	}
	return uint8(op.Min(x, 255)), int8(n>>8) >> 1
}

func HalfBytesDouble(x float64) uint8 {
	if op.Unlikely(x > 30) {
		x = remainder(x)
	}
	return uint8(int32(x))
}
