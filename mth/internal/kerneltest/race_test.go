//go:build race

package kerneltest

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
)

const raceEnabled = true

//go:noinline
func growStack(depth int) {
	if depth > 0 {
		growStack(depth - 1)
	}
}

// TestStackShrinksDuringACall has collections move the stack at the calls that a
// race build inserts. A kernel that got the job's old address would leave its
// position behind, and an in-place call would then be done twice.
func TestStackShrinksDuringACall(t *testing.T) {
	var stop atomic.Bool
	defer stop.Store(true)
	go func() {
		for !stop.Load() {
			runtime.GC()
		}
	}()
	x := make([]float64, 8)
	for range 3000 {
		growStack(3000)
		for range 3000 {
			clear(x)
			if mth.ExpTo(x, x); x[0] != 1 {
				t.Fatalf("exp(0) = %v", x[0])
			}
		}
	}
}
