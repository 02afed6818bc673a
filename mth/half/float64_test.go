package half_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/half"
)

// narrowing is a conversion from float64, and what defines it.
type narrowing[T ~uint16] struct {
	to     func([]T, []float64)
	scalar func(float64) T
	// size returns the value of a positive T, and takes infinity for the next power of two.
	size            func(uint32) float64
	infinity, quiet T
	tiesGoAway      bool
}

func TestFromFloat64(t *testing.T) {
	narrowing[half.Float16]{half.FromFloat64To, half.FromFloat64, size, infinity, quietBit, tiesGoAway()}.test(t)
	if got := half.FromFloat64(0x1.0000000000001p-25); got != 1 {
		t.Errorf("just over half of the least Float16 gives %v", got)
	}
}

func TestBFloat16FromFloat64(t *testing.T) {
	const infinity, quiet = 0x7f80, 0x40
	size := func(bits uint32) float64 { return min(value32(bits<<16), 0x1p128) }
	narrowing[half.BFloat16]{half.BFloat16FromFloat64To, half.BFloat16FromFloat64, size, infinity, quiet, false}.test(t)
}

// cases returns inputs, and their results.
func (n narrowing[T]) cases() (x []float64, want []T) {
	add := func(input float64, result T) {
		x, want = append(x, input, math.Copysign(input, -1)), append(want, result, result|signBit)
	}
	for below := T(0); below < n.infinity; below += T(testkit.Effort(1, 37)) {
		low, high := n.size(uint32(below)), n.size(uint32(below+1))
		tie := (low + high) / 2
		add(low, below)
		if n.tiesGoAway {
			add(tie, below+1)
		} else {
			add(tie, below+below&1)
		}
		for bit := below % 8; bit < 41; bit += 8 {
			add(math.Float64frombits(math.Float64bits(tie)-1<<bit), below)
			add(math.Float64frombits(math.Float64bits(tie)+1<<(bit%40)), below+1)
		}
	}
	for _, tiny := range []float64{math.SmallestNonzeroFloat64, 0x1p-1022, 0x1.8p-150, 0x1.fffffffp-138} {
		add(tiny, 0)
	}
	for _, huge := range []float64{0x1.fffffffffffffp127, 0x1p128, math.MaxFloat64, math.Inf(1)} {
		add(huge, n.infinity)
	}
	add(math.Float64frombits(0x7ff0_0000_0000_0001), n.infinity|n.quiet)
	add(math.Float64frombits(0x7ff4_0000_0000_0000), n.infinity|n.quiet|n.quiet/2)
	add(math.Float64frombits(0x7fff_ffff_ffff_ffff), 0x7fff)
	return x, want
}

func (n narrowing[T]) test(t *testing.T) {
	x, want := n.cases()
	got := make([]T, len(x))
	n.to(got, x)
	for i := range x {
		if scalar := n.scalar(x[i]); got[i] != want[i] || scalar != want[i] {
			t.Fatalf("%x gives %#x in a slice and %#x alone, want %#x", x[i], uint16(got[i]), uint16(scalar), uint16(want[i]))
		}
	}
	to, from := guard.New(4096), guard.New(4096)
	for length := range 80 {
		for _, atEnd := range []bool{false, true} {
			dst, src := guard.Slice[T](to, length, atEnd), guard.Slice[float64](from, length, atEnd)
			copy(src, x[len(x)-length:])
			if n.to(dst, src); !slices.Equal(dst, want[len(x)-length:]) {
				t.Fatalf("%d elements give %v, want %v", length, dst, want[len(x)-length:])
			}
		}
	}
	testkit.Refuses(t, func() { n.to(got[:3], x[:4]) }, []string{"FromFloat64To", "length"}, got[:4])
}
