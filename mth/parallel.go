package mth

import (
	"runtime"
	"sync"
	"sync/atomic"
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
// caller, with the value of one of the panics.
func Parallel(n int, f func(lo, hi int)) {
	if n <= 0 {
		return
	}
	blocks := (n-1)/parallelBlock + 1
	if blocks == 1 {
		f(0, n)
		return
	}
	threads := min(blocks, runtime.GOMAXPROCS(0))
	work := parallelWork{f: f, n: n, blocks: int64(blocks), batch: int64(min(1+blocks/(64*threads), 32))}
	for range threads - 1 {
		work.helpers.Go(work.help)
	}
	work.lead()
	if failure := work.failure.Load(); failure != nil {
		if *failure == nil {
			runtime.Goexit()
		}
		panic(*failure)
	}
}

// parallelWork is what the goroutines of one call to Parallel share.
type parallelWork struct {
	f      func(lo, hi int)
	n      int
	blocks int64
	// batch is the blocks that a goroutine takes in a row, which keeps prefetching useful.
	batch   int64
	taken   atomic.Int64
	dropped atomic.Bool
	helpers sync.WaitGroup
	// failure is how f first ended a helper: the value of its panic, or nil for Goexit.
	failure atomic.Pointer[any]
}

// run takes blocks until none is left. If f does not return, it leaves none to the others.
func (w *parallelWork) run() {
	returned := false
	defer func() {
		if !returned {
			w.dropped.Store(true)
		}
	}()
	for end := w.taken.Add(w.batch); end-w.batch < w.blocks && !w.dropped.Load(); end = w.taken.Add(w.batch) {
		for block := end - w.batch; block < min(end, w.blocks) && !w.dropped.Load(); block++ {
			lo := int(block) * parallelBlock
			w.f(lo, lo+min(parallelBlock, w.n-lo))
		}
	}
	returned = true
}

// lead works on the caller's goroutine, where a panic keeps its stack trace.
func (w *parallelWork) lead() {
	defer w.helpers.Wait()
	w.run()
}

func (w *parallelWork) help() {
	returned := false
	defer func() {
		if !returned {
			value := recover()
			w.failure.CompareAndSwap(nil, &value)
		}
	}()
	w.run()
	returned = true
}
