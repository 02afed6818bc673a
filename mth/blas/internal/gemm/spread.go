package gemm

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns how many goroutines that many multiply-adds are worth.
func Threads(multiplyAdds float64) int {
	worth := multiplyAdds / float64(tuned.threadWork)
	if worth < 2 {
		return 1
	}
	return int(min(worth, float64(runtime.GOMAXPROCS(0))))
}

// Spread calls f for each task from 0 to tasks-1, on up to threads goroutines,
// the caller's among them. It returns when all calls have, and then repeats the
// panic of one, if any. f may call Spread.
//
// Waking a thread takes as long as a middling product, so helpers spin for a
// moment before they end, and the next call finds them awake.
func Spread(tasks, threads int, f func(task int)) {
	if min(tasks, threads) <= 1 {
		for task := range tasks {
			f(task)
		}
		return
	}
	j := &job{f: f, tasks: int64(tasks)}
	j.unfinished.Lock()
	for range min(tasks, threads) - 1 {
		if claimIdle() {
			handoff <- j
		} else {
			go help(j)
		}
	}
	j.run()
	if !spin(j.unfinished.TryLock) {
		j.unfinished.Lock()
	}
	if failure := j.failure.Load(); failure != nil {
		panic(*failure)
	}
}

// job is one call of Spread.
type job struct {
	f           func(task int)
	tasks       int64
	taken, done atomic.Int64
	unfinished  sync.Mutex // locked until the last task is done
	failure     atomic.Pointer[any]
}

func (j *job) run() {
	for task := j.taken.Add(1) - 1; task < j.tasks; task = j.taken.Add(1) - 1 {
		j.do(int(task))
	}
}

func (j *job) do(task int) {
	defer func() {
		if value := recover(); value != nil {
			j.failure.Store(new(value))
		}
		if j.done.Add(1) == j.tasks {
			j.unfinished.Unlock()
		}
	}()
	j.f(task)
}

// idle counts the spinning helpers that nobody has claimed. A caller that claims
// one sends a job to handoff, and a helper may end only by claiming one itself.
var (
	idle    atomic.Int32
	handoff = make(chan *job, 256)
)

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
		j.run()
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
