package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// halfNearest rounds a true value to float16's precision and range.
func halfNearest(truth ulp.Truth) float64 {
	_, exponent := math.Frexp(max(math.Abs(truth.Nearest), 0x1p-14))
	units := math.Ldexp(truth.Nearest, 11-exponent)
	if units-math.Floor(units) == 0.5 && truth.Residual != 0 {
		units += math.Copysign(0.25, truth.Residual)
	}
	y := math.Ldexp(math.RoundToEven(units), exponent-11)
	if math.Abs(y) > 65504 {
		return math.Inf(int(math.Copysign(1, y)))
	}
	return y
}

// This is the proof of half_elementary.go. The tests of package half hold the
// kernels to these algorithms, and all other operations to exact models.
func TestHalfFunctionsOnEveryInput(t *testing.T) {
	for name, forms := range map[string][2]func(uint16) uint16{
		"exp2":  {impl.HalfExp2, fused.HalfExp2},
		"exp":   {impl.HalfExp, fused.HalfExp},
		"log2":  {impl.HalfLog2, fused.HalfLog2},
		"log":   {impl.HalfLog, fused.HalfLog},
		"sinpi": {impl.HalfSinTurns, fused.HalfSinTurns},
		"cospi": {impl.HalfCosTurns, fused.HalfCosTurns},
		"sin":   {impl.HalfSin, fused.HalfSin},
		"cos":   {impl.HalfCos, fused.HalfCos},
		"tanh":  {impl.HalfTanh, fused.HalfTanh},
		"rsqrt": {impl.HalfRsqrt, fused.HalfRsqrt},
	} {
		t.Run(name, func(t *testing.T) {
			oracle := verify.Oracle(t, name)
			for h := range 1 << 16 {
				x := float64(op.HalfToFloat(uint16(h)))
				in := ulp.Input{}
				if in.X[0] = x; name == "sinpi" || name == "cospi" {
					in.X[0] *= 2
				}
				y := halfNearest(oracle.Truth(0, isa.Float64, in))
				want := op.FloatToHalf(float32(y))
				switch {
				case y != y:
					want = 0x7e00
				case name == "sinpi" && y == 0 && x != 0: // GPUs give +0 where C23 gives -0
					want = 0
				}
				if plain, withFMA := forms[0](uint16(h)), forms[1](uint16(h)); plain != want || withFMA != want {
					t.Errorf("%#04x gives %#04x, and %#04x with FMA; want %#04x", h, plain, withFMA, want)
				}
			}
		})
	}
}
