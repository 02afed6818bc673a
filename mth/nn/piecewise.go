package nn

import (
	"math"

	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/asm/nnasm"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// IdentityTo copies x to dst.
func IdentityTo[T Float](dst, x []T) {
	call.Copy(siteOf("nn.IdentityTo"), dst, x)
}

// LinearTo sets dst[i] = a*x[i] + b, rounded once. If a is zero, an infinite
// x[i] gives b.
func LinearTo[T Float](dst, x []T, a, b T) {
	site := siteOf("nn.LinearTo")
	if a == 0 {
		clampTo(site, dst, x, -1, 1)
		x = dst
	}
	if abi.Narrow[T]() {
		call.MapParameters(&asm.FmaF32, site, dst, x, float32(a), float32(b))
	} else {
		call.MapParameters(&asm.FmaF64, site, dst, x, float64(a), float64(b))
	}
}

// AbsTo sets dst[i] = |x[i]|.
func AbsTo[T Float](dst, x []T) {
	site := siteOf("nn.AbsTo")
	if abi.Narrow[T]() {
		call.Map1(&asm.AbsF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&asm.AbsF64, site, dst, x, call.Mask{})
	}
}

// SquareTo sets dst[i] = x[i] * x[i].
func SquareTo[T Float](dst, x []T) {
	site := siteOf("nn.SquareTo")
	if abi.Narrow[T]() {
		call.Map2(&asm.MulF32, site, dst, x, x, call.Mask{})
	} else {
		call.Map2(&asm.MulF64, site, dst, x, x, call.Mask{})
	}
}

// SqrtTo sets dst[i] to the square root of x[i], which is NaN below zero.
func SqrtTo[T Float](dst, x []T) {
	site := siteOf("nn.SqrtTo")
	if abi.Narrow[T]() {
		call.Map1(&asm.SqrtF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&asm.SqrtF64, site, dst, x, call.Mask{})
	}
}

// ReLUTo sets dst[i] = max(0, x[i]).
func ReLUTo[T Float](dst, x []T) {
	site := siteOf("nn.ReLUTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.ReLUF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.ReLUF64, site, dst, x, call.Mask{})
	}
}

// BoundedReLUTo sets dst[i] = min(max(0, x[i]), hi). With a hi of 6 it is ReLU6.
func BoundedReLUTo[T Float](dst, x []T, hi T) {
	clampTo(siteOf("nn.BoundedReLUTo"), dst, x, 0, hi)
}

// ClampTo sets dst[i] = min(max(x[i], lo), hi), as the built-ins do: so to hi if
// lo is above it. It is also known as Hardtanh.
func ClampTo[T Float](dst, x []T, lo, hi T) {
	clampTo(siteOf("nn.ClampTo"), dst, x, lo, hi)
}

func clampTo[T Float](site call.Site, dst, x []T, lo, hi T) {
	if abi.Narrow[T]() {
		call.MapParameters(&nnasm.ClampF32, site, dst, x, float32(lo), float32(hi))
	} else {
		call.MapParameters(&nnasm.ClampF64, site, dst, x, float64(lo), float64(hi))
	}
}

// LeakyReLUTo sets dst[i] = x[i], or slope*x[i] where x[i] is below zero. If
// slope is zero it is [ReLUTo], so -Inf gives 0.
func LeakyReLUTo[T Float](dst, x []T, slope T) {
	switch site := siteOf("nn.LeakyReLUTo"); {
	case slope == 0:
		clampTo(site, dst, x, 0, T(math.Inf(1)))
	case abi.Narrow[T]():
		call.MapRight(&nnasm.LeakyReLUF32, site, dst, x, float32(slope), call.Mask{})
	default:
		call.MapRight(&nnasm.LeakyReLUF64, site, dst, x, float64(slope), call.Mask{})
	}
}

// HardswishTo sets dst[i] = x[i] * min(max(x[i]+3, 0), 6) / 6.
func HardswishTo[T Float](dst, x []T) {
	site := siteOf("nn.HardswishTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.HardswishF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.HardswishF64, site, dst, x, call.Mask{})
	}
}
