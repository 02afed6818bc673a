package nn

import (
	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/asm/nnasm"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// SigmoidTo sets dst[i] = 1 / (1 + exp(-x[i])), the logistic function.
func SigmoidTo[T Float](dst, x []T) {
	site := siteOf("nn.SigmoidTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.SigmoidF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.SigmoidF64, site, dst, x, call.Mask{})
	}
}

// SiLUTo sets dst[i] = x[i] / (1 + exp(-x[i])), also known as swish.
func SiLUTo[T Float](dst, x []T) {
	site := siteOf("nn.SiLUTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.SiLUF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.SiLUF64, site, dst, x, call.Mask{})
	}
}

// TanhTo sets dst[i] = tanh(x[i]).
func TanhTo[T Float](dst, x []T) {
	site := call.To("nn.TanhTo", isa.Relaxed)
	if abi.Narrow[T]() {
		call.Map1(&asm.TanhF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&asm.TanhF64, site, dst, x, call.Mask{})
	}
}

// ScaledTanhTo sets dst[i] = a * tanh(b*x[i]). If b is zero, so is the result
// for an infinite x[i].
func ScaledTanhTo[T Float](dst, x []T, a, b T) {
	site := siteOf("nn.ScaledTanhTo")
	if abi.Narrow[T]() {
		call.MapParameters(&nnasm.ScaledTanhF32, site, dst, x, float32(a), float32(b))
	} else {
		call.MapParameters(&nnasm.ScaledTanhF64, site, dst, x, float64(a), float64(b))
	}
}

// SoftplusTo sets dst[i] = log(1 + exp(x[i])), without overflow.
func SoftplusTo[T Float](dst, x []T) {
	site := siteOf("nn.SoftplusTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.SoftplusF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.SoftplusF64, site, dst, x, call.Mask{})
	}
}

// ELUTo sets dst[i] = x[i], or alpha * (exp(x[i]) - 1) where x[i] is below zero.
func ELUTo[T Float](dst, x []T, alpha T) {
	site := siteOf("nn.ELUTo")
	if abi.Narrow[T]() {
		call.MapRight(&nnasm.ELUF32, site, dst, x, float32(alpha), call.Mask{})
	} else {
		call.MapRight(&nnasm.ELUF64, site, dst, x, float64(alpha), call.Mask{})
	}
}

// GELUTo sets dst[i] = x[i] * (1 + erf(x[i]/√2)) / 2.
func GELUTo[T Float](dst, x []T) {
	site := siteOf("nn.GELUTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.GELUF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.GELUF64, site, dst, x, call.Mask{})
	}
}

// GELUTanhTo sets dst[i] = x[i] * (1 + tanh(u)) / 2, where u is
// √(2/π) * (x[i] + 0.044715*x[i]³). This is PyTorch's GELU with approximate="tanh".
func GELUTanhTo[T Float](dst, x []T) {
	site := siteOf("nn.GELUTanhTo")
	if abi.Narrow[T]() {
		call.Map1(&nnasm.GELUTanhF32, site, dst, x, call.Mask{})
	} else {
		call.Map1(&nnasm.GELUTanhF64, site, dst, x, call.Mask{})
	}
}
