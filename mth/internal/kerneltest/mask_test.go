//go:build linux || darwin

package kerneltest

import (
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

func TestUnselectedElementsAreNotWritten(t *testing.T) {
	forEach(t, subjects32, unselectedOnGuardPage)
	forEach(t, subjects64, unselectedOnGuardPage)
}

// unselectedOnGuardPage lets the unselected start or end of each destination lie on
// a page that faults, with the edge of that page at each place in a block.
func unselectedOnGuardPage[T measure.Element](t *testing.T, s *subject[T]) {
	if s.Where == nil {
		return
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	const n = 77
	ordinary, stride := s.ordinary(n), 3
	if testing.Short() {
		stride = 37
	}
	for selected := 1; selected < n; selected += stride {
		for _, atEnd := range []bool{false, true} {
			first := n - selected
			if atEnd {
				first = 0
			}
			samples, on := s.mixed(ordinary, n), make([]bool, n)
			copy(on[first:], slices.Repeat([]bool{true}, selected))
			o := slicesOf[T](samples)
			for i := range s.Signature.Results() {
				o.Dst[i] = widened(guarded[T](i, selected, atEnd), first, n)
			}
			if fault := panicOf(func() { s.Where(o, mth.MaskOf(on)) }); fault != "" {
				t.Fatalf("with elements %d to %d selected: %s", first, first+selected-1, fault)
			}
			for i := range s.Signature.Results() {
				o.Dst[i] = o.Dst[i][first:]
			}
			s.expect(t, "Where", o, samples[first:][:selected])
		}
	}
}

// widened returns the n elements of which inner starts at element first.
//
//go:nocheckptr
func widened[T any](inner []T, first, n int) []T {
	return unsafe.Slice((*T)(unsafe.Add(unsafe.Pointer(&inner[0]), -first*int(unsafe.Sizeof(inner[0])))), n)
}

// Under the race detector this also shows that only selected elements are reported to it.
func TestComplementaryMasksLoseNoWrite(t *testing.T) {
	const n, rounds = 1000, 200
	dst := make([]float32, n)
	var group sync.WaitGroup
	for own := range 2 {
		on := make([]bool, n)
		for i := range on {
			on[i] = i%2 == own
		}
		group.Go(func() {
			x, mask := make([]float32, n), mth.MaskOf(on)
			for round := range rounds {
				for i := range x {
					x[i] = float32(round * round)
				}
				mth.SqrtWhere(dst, x, mask)
				for i := own; i < n; i += 2 {
					if dst[i] != float32(round) {
						t.Errorf("element %d is %v after its goroutine wrote %d", i, dst[i], round)
						return
					}
				}
			}
		})
	}
	group.Wait()
}

func TestMaskKnowsItsLength(t *testing.T) {
	for name, where := range map[string]func(dst, x []float64, mask mth.Mask){
		"mth": mth.SqrtWhere[float64], "relaxed": relaxed.SqrtWhere[float64], "precise": precise.SqrtWhere[float64],
	} {
		for _, short := range []mth.Mask{mth.MaskOf([]bool{true, true}), mth.NewMask(5), mth.NewMask(7).From(2), mth.MaskOf(nil)} {
			x := []float64{4, 4, 4, 4, 4, 4}
			message := panicOf(func() { where(x, x, short) })
			if !strings.HasPrefix(message, name+".SqrtWhere: the mask covers") || slices.Min(x) != 4 {
				t.Errorf("a mask of %d elements: the panic is %q, and x is %v", short.Len(), message, x)
			}
		}
		x := []float64{4, 4}
		if where(x, x, mth.MaskOf([]bool{false, false, true}).From(1)); x[0] != 4 || x[1] != 2 {
			t.Errorf("%s: a mask that just covers x gave %v", name, x)
		}
	}
}
