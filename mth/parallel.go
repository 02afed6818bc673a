package mth

import (
	"runtime"

	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

// parallelBlock is the elements of one block. At 32 KiB a float64 slice, the
// several slices of a formula stay in a core's own cache from call to call.
const parallelBlock = 4096

// Parallel calls f on cache-sized blocks [lo, hi) that cover 0 to n exactly
// once, in no fixed order, on up to GOMAXPROCS goroutines. It returns when all
// calls have returned, and does nothing if n is not positive.
//
// Each lo is a multiple of 64, so blocks share no byte of a bitmap that starts
// at element 0. f may call Parallel.
//
// If f panics or calls [runtime.Goexit], the blocks that have not started are
// dropped. Once the running ones have ended, Parallel does the same in its
// caller, with the value of one of the panics. If nothing recovers that, the crash
// report shows the stack of the line that panicked, on whichever goroutine it ran.
func Parallel(n int, f func(lo, hi int)) {
	if n <= 0 {
		return
	}
	blocks := (n-1)/parallelBlock + 1
	if blocks == 1 {
		f(0, n)
		return
	}
	spread.Run(blocks, runtime.GOMAXPROCS(0), func(block int) {
		lo := block * parallelBlock
		f(lo, lo+min(parallelBlock, n-lo))
	})
}
