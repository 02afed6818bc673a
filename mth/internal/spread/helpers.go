package spread

import (
	"runtime"
	"sync/atomic"
)

// Waking a thread takes as long as a middling matrix product, so helpers spin for a
// moment before they end, and the next job finds them awake.

// A waiting goroutine polls about 30,000 times, for some 100 µs, before it gives up.
const spinRounds, pollsPerRound = 16, 2048

// idle counts the spinning helpers that nobody has claimed. A caller that claims
// one sends a job to handoff, and a helper may end only by claiming one itself.
var (
	idle    atomic.Int32
	handoff = make(chan *job, 256)
)

// startHelper sets one more goroutine to work on a job.
func startHelper(j *job) {
	if claimIdle() {
		handoff <- j
	} else {
		go help(j)
	}
}

func claimIdle() bool {
	for n := idle.Load(); n > 0; n = idle.Load() {
		if idle.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

func help(j *job) {
	receive := func() bool {
		select {
		case j = <-handoff:
			return true
		default:
			return false
		}
	}
	for {
		j.work(true)
		idle.Add(1)
		for !spin(receive) {
			if claimIdle() {
				return
			}
		}
	}
}

// spin polls ready for a moment, and reports whether it came true. It makes way
// for other goroutines now and then.
func spin(ready func() bool) bool {
	for range spinRounds {
		for range pollsPerRound {
			if ready() {
				return true
			}
		}
		runtime.Gosched()
	}
	return false
}
