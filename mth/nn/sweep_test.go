package nn_test

import (
	"flag"
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/testkit"
)

var (
	stride = flag.Uint("stride", 0, "sweep every `n`th float32: 1 takes them all")
	least  = flag.Float64("least", 0, "sweep only sizes from this one")
	most   = flag.Float64("most", math.MaxFloat32, "sweep only sizes up to this one")
)

// TestSweep measures float32 results against the float64 ones, which package
// impl measures against MPFR, and whose error is 2^-27 ULP here.
func TestSweep(t *testing.T) {
	const maxULP, chunk = 4, 1024
	step := uint64(*stride)
	if step == 0 {
		step = uint64(testkit.Effort(20011, 4000037))
	}
	first, last := uint64(math.Float32bits(float32(*least))), uint64(math.Float32bits(float32(*most)))
	wide := activations[float64]()
	for i, f := range activations[float32]() {
		t.Run(f.name, func(t *testing.T) {
			var worst, worstAt float64
			var x, got [chunk]float32
			var want [chunk]float64
			count := 0
			for bits := first; bits <= last; {
				n := 0
				for ; n < chunk && bits <= last; n, bits = n+2, bits+step {
					x[n] = math.Float32frombits(uint32(bits))
					x[n+1], want[n], want[n+1] = -x[n], float64(x[n]), -float64(x[n])
				}
				f.to(got[:n], x[:n], 1, 1)
				wide[i].to(want[:n], want[:n], 1, 1)
				for j := range n {
					if err := ulps(got[j], want[j]); err > worst {
						worst, worstAt = err, float64(x[j])
					}
				}
				count += n
			}
			if t.Logf("%.3f ULP at %x, of %d inputs", worst, worstAt, count); worst > maxULP {
				t.Fail()
			}
		})
	}
}

func ulps(got float32, want float64) float64 {
	const exponentMask, smallestNormal = 0x7ff << 52, (1023 - 126) << 52
	perULP := math.Float64frombits((2*1023+23)<<52 - max(math.Float64bits(want)&exponentMask, smallestNormal))
	if err := math.Abs(float64(got)-want) * perULP; err <= math.MaxFloat32 {
		return err
	}
	if same(got, float32(want)) {
		return 0
	}
	return inf
}
