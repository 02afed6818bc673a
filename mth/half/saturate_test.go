package half_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// The stores of blas.FusedGemm are kernels of this family, and so are tested at every level here.
func TestSaturatingKernelsEqualTheirReference(t *testing.T) {
	saturatesAsInGo(t, &halfasm.Saturate)
	saturatesAsInGo(t, &halfasm.SaturateInt8)
	saturatesAsInGo(t, &halfasm.SaturateUint8)
	saturatesAsInGo(t, &halfasm.SaturateInt16)
	saturatesAsInGo(t, &halfasm.SaturateUint16)
}

func saturatesAsInGo[R int8 | uint8 | int16 | uint16](t *testing.T, f *abi.Unary[float32, R]) {
	random, results, arguments := rand.New(rand.NewPCG(1, 1)), guard.New(1), guard.New(1)
	for n := range 150 {
		dst, x := guard.Slice[R](results, n, n%3 > 0), guard.Slice[float32](arguments, n, n%3 > 0)
		for i := range x {
			size := []float64{1e-6, 2, 200, 5e4, 1e10, math.Inf(1), math.NaN()}[random.IntN(7)]
			// The last bit keeps out ties, which an emulator rounds wrongly.
			if x[i] = float32(size * random.NormFloat64()); size < math.MaxFloat32 {
				x[i] = math.Float32frombits(math.Float32bits(x[i]) | 1)
			}
		}
		call.Map1(f, call.To("saturate", isa.Fast), dst, x, call.Mask{})
		for i := range x {
			if want := f.Kernels[0].Lane(x[i]); dst[i] != want {
				t.Fatalf("%x, element %d of %d, gives the %T %#x, want %#x", x[i], i, n, want, dst[i], want)
			}
		}
	}
}
