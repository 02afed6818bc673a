package spread

import (
	"runtime"
	"sync"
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
	handoff mailbox
)

// mailbox holds jobs for helpers that poll. A channel would have to be made, either
// at start-up in every program, or on first use, which may be inside a synctest bubble.
type mailbox struct {
	mutex   sync.Mutex
	jobs    []*job
	hasJobs atomic.Bool // lets polling go without the mutex
}

func (m *mailbox) put(j *job) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.jobs = append(m.jobs, j)
	m.hasJobs.Store(true)
}

// poll takes a job, or returns nil if it cannot have one at once.
func (m *mailbox) poll() *job {
	if !m.hasJobs.Load() || !m.mutex.TryLock() {
		return nil
	}
	defer m.mutex.Unlock()
	if len(m.jobs) == 0 {
		return nil
	}
	last := len(m.jobs) - 1
	j := m.jobs[last]
	m.jobs[last] = nil // or the job's operands would stay reachable
	m.jobs = m.jobs[:last]
	m.hasJobs.Store(last > 0)
	return j
}

// startHelper sets one more goroutine to work on a job.
func startHelper(j *job) {
	if claimIdle() {
		handoff.put(j)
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
		j = handoff.poll()
		return j != nil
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
