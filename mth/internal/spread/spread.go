// Package spread shares tasks among goroutines.
package spread

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Run calls f for each task from 0 to tasks-1, on up to threads goroutines, the
// caller's among them. It returns when all calls have. f may call Run.
//
// If f panics or calls [runtime.Goexit], the tasks that have not started are dropped.
// Once the running ones have ended, Run does the same in its caller, with the value
// of one of the panics.
func Run(tasks, threads int, f func(task int)) {
	threads = min(tasks, threads)
	if threads <= 1 {
		for task := range tasks {
			f(task)
		}
		return
	}
	j := &job{f: f, tasks: int64(tasks), batch: int64(min(1+tasks/(64*threads), 32))}
	j.unfinished.Lock()
	for range threads - 1 {
		startHelper(j)
	}
	j.lead()
	if failure := j.failure.Load(); failure != nil {
		failure.repeat()
	}
}

// job is what the goroutines of one call to Run share.
type job struct {
	f     func(task int)
	tasks int64
	// batch is the tasks that a goroutine takes in a row, which keeps prefetching useful.
	batch      int64
	taken      atomic.Int64
	settled    atomic.Int64 // the tasks that have ended or been dropped
	unfinished sync.Mutex   // locked until all are settled
	dropped    atomic.Bool
	failure    atomic.Pointer[failure] // the first in a helper
}

// lead works on the caller's goroutine, where a panic or Goexit needs no carrying.
func (j *job) lead() {
	defer j.wait()
	j.work(false)
}

func (j *job) wait() {
	if !spin(j.unfinished.TryLock) {
		j.unfinished.Lock()
	}
}

// work takes batches until none is left, or f does not return.
func (j *job) work(isHelper bool) {
	var held int64 // the tasks that this goroutine has taken and not settled
	defer func() {
		if held == 0 {
			return
		}
		j.dropped.Store(true)
		if isHelper {
			j.failure.CompareAndSwap(nil, &failure{recover(), debug.Stack()})
		}
		untaken := max(j.tasks-j.taken.Swap(j.tasks), 0)
		j.settle(held + untaken)
	}()
	for {
		first := j.taken.Add(j.batch) - j.batch
		if first >= j.tasks {
			return
		}
		held = min(j.batch, j.tasks-first)
		for task := first; task < first+held && !j.dropped.Load(); task++ {
			j.f(int(task))
		}
		j.settle(held)
		held = 0
	}
}

func (j *job) settle(tasks int64) {
	if j.settled.Add(tasks) == j.tasks {
		j.unfinished.Unlock()
	}
}

// failure is how f ended a helper.
type failure struct {
	value any // of the panic, or nil for Goexit
	stack []byte
}

// repeat ends the calling goroutine in the same way.
//
// It panics twice: with the helper's stack, and then, while that panic is under way,
// with the value. A crash prints both, and recover returns the later and ends both.
func (f *failure) repeat() {
	if f.value == nil {
		runtime.Goexit()
	}
	defer func() { panic(f.value) }()
	panic("mth: the panic below began in another " + string(f.stack))
}
