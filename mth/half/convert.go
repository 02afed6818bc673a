package half

import (
	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Float16 is the bits of an IEEE 754 binary16 number: a sign, 5 bits of exponent
// and 10 of fraction. Go's operators and conversions act on those bits, so
// Float16(1) is 2^-24, and 1 is FromFloat32(1). The type of
// github.com/x448/float16 converts to and from it.
type Float16 uint16

// BFloat16 is the bits of a bfloat16 number, which are the upper half of a float32's.
type BFloat16 uint16

// FromFloat32 returns the Float16 nearest to x, which from 65520 on is infinite.
// A NaN is quieted, and keeps its sign and the top of its payload.
func FromFloat32(x float32) Float16 { return Float16(call.Scalar1(&halfasm.FromFloat32, mode, x)) }

// FromFloat32To sets dst[i] to FromFloat32(x[i]).
//
//go:noinline
func FromFloat32To(dst []Float16, x []float32) {
	call.Map1(&halfasm.FromFloat32, call.To("half.FromFloat32To", mode), dst, x, call.Mask{})
}

// Float32 returns x exactly. A NaN is quieted, and keeps its sign and payload.
func (x Float16) Float32() float32 { return call.Scalar1(&halfasm.Float32, mode, uint16(x)) }

// Float32To sets dst[i] to x[i].Float32().
//
//go:noinline
func Float32To(dst []float32, x []Float16) {
	call.Map1(&halfasm.Float32, call.To("half.Float32To", mode), dst, x, call.Mask{})
}

// BFloat16FromFloat32 returns the BFloat16 nearest to x. A NaN is quieted, and
// keeps its sign and the top of its payload.
func BFloat16FromFloat32(x float32) BFloat16 { return BFloat16(impl.HalfBFloat16FromFloat32(x)) }

// BFloat16FromFloat32To sets dst[i] to BFloat16FromFloat32(x[i]).
//
//go:noinline
func BFloat16FromFloat32To(dst []BFloat16, x []float32) {
	call.Map1(&halfasm.BFloat16FromFloat32, call.To("half.BFloat16FromFloat32To", mode), dst, x, call.Mask{})
}

// Float32 returns x exactly: its bits, followed by 16 zeros.
func (x BFloat16) Float32() float32 { return impl.HalfFloat32FromBFloat16(uint16(x)) }

// Float32FromBFloat16To sets dst[i] to x[i].Float32().
//
//go:noinline
func Float32FromBFloat16To(dst []float32, x []BFloat16) {
	call.Map1(&halfasm.Float32FromBFloat16, call.To("half.Float32FromBFloat16To", mode), dst, x, call.Mask{})
}

// FromFloat64 returns the Float16 nearest to x. It rounds once, where
// FromFloat32(float32(x)) rounds twice and may miss. A NaN is treated as by [FromFloat32].
func FromFloat64(x float64) Float16 { return Float16(call.Scalar1(&halfasm.FromFloat64, mode, x)) }

// FromFloat64To sets dst[i] to FromFloat64(x[i]).
//
//go:noinline
func FromFloat64To(dst []Float16, x []float64) {
	call.Map1(&halfasm.FromFloat64, call.To("half.FromFloat64To", mode), dst, x, call.Mask{})
}

// BFloat16FromFloat64 returns the BFloat16 nearest to x, with one rounding. A NaN is
// treated as by [BFloat16FromFloat32].
func BFloat16FromFloat64(x float64) BFloat16 { return BFloat16(impl.HalfBFloat16FromFloat64(x)) }

// BFloat16FromFloat64To sets dst[i] to BFloat16FromFloat64(x[i]).
//
//go:noinline
func BFloat16FromFloat64To(dst []BFloat16, x []float64) {
	call.Map1(&halfasm.BFloat16FromFloat64, call.To("half.BFloat16FromFloat64To", mode), dst, x, call.Mask{})
}

// FromInt16 returns the Float16 nearest to n.
func FromInt16(n int16) Float16 { return Float16(call.Scalar1(&halfasm.FromInt16, mode, n)) }

// FromInt16To sets dst[i] to FromInt16(n[i]).
//
//go:noinline
func FromInt16To(dst []Float16, n []int16) {
	call.Map1(&halfasm.FromInt16, call.To("half.FromInt16To", mode), dst, n, call.Mask{})
}

// FromUint16 returns the Float16 nearest to the number n, which from 65520 on is
// +Inf. To take n as bits, write Float16(n).
func FromUint16(n uint16) Float16 { return Float16(call.Scalar1(&halfasm.FromUint16, mode, n)) }

// FromUint16To sets dst[i] to FromUint16(n[i]).
//
//go:noinline
func FromUint16To(dst []Float16, n []uint16) {
	call.Map1(&halfasm.FromUint16, call.To("half.FromUint16To", mode), dst, n, call.Mask{})
}

// Int16 returns x without its fraction, limited to the range of int16. NaN gives 0.
func (x Float16) Int16() int16 { return call.Scalar1(&halfasm.Int16, mode, uint16(x)) }

// Int16To sets dst[i] to x[i].Int16().
//
//go:noinline
func Int16To(dst []int16, x []Float16) {
	call.Map1(&halfasm.Int16, call.To("half.Int16To", mode), dst, x, call.Mask{})
}

// Uint16 returns x without its fraction, limited to the range of uint16. NaN
// gives 0. For the bits of x, write uint16(x).
func (x Float16) Uint16() uint16 { return call.Scalar1(&halfasm.Uint16, mode, uint16(x)) }

// Uint16To sets dst[i] to x[i].Uint16().
//
//go:noinline
func Uint16To(dst []uint16, x []Float16) {
	call.Map1(&halfasm.Uint16, call.To("half.Uint16To", mode), dst, x, call.Mask{})
}
