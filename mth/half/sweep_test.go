package half_test

import (
	"flag"
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/half"
)

var exhaustive = flag.Bool("exhaustive", false, "convert all 2^32 float32 values, not only those around each tie")

func TestSweepFloat16(t *testing.T) { sweep(t, half.FromFloat32To, fromFloat32Model) }

func TestSweepBFloat16(t *testing.T) { sweep(t, half.BFloat16FromFloat32To, bfloat16Model) }

// sweep converts float32 values in runs. Each tie of either format, each
// infinity and each change of a kept payload begins a run, so the model is the
// same for all of a run but its first value.
func sweep[H ~uint16](t *testing.T, convert func([]H, []float32), want model) {
	const run = 1 << 12
	offsets, stride := []uint32{0, 1, run / 2, run - 1}, testkit.Effort[uint64](1, 1021)
	if *exhaustive {
		offsets, stride = make([]uint32, run), 1
		for i := range offsets {
			offsets[i] = uint32(i)
		}
	}
	x, dst, tried := make([]float32, len(offsets)), make([]H, len(offsets)), uint64(0)
	for start := uint64(0); start < 1<<32; start += stride * run {
		first := uint32(start)
		for i, offset := range offsets {
			x[i] = math.Float32frombits(first + offset)
		}
		convert(dst, x)
		expected, rest := H(want(inputs{first})[0]), H(want(inputs{first + 1})[0])
		for i, got := range dst {
			if got != expected {
				t.Fatalf("%#08x became %#04x, want %#04x", first+offsets[i], uint16(got), uint16(expected))
			}
			expected = rest
		}
		tried += uint64(len(dst))
	}
	t.Logf("%d inputs at level %s", tried, dispatch.Active())
}
