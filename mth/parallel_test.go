package mth_test

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mthintrin/mthintrin/mth"
)

func useProcessors(t *testing.T, n int) {
	before := runtime.GOMAXPROCS(n)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func visit(counts []int) {
	for i := range counts {
		counts[i]++
	}
}

func expectOneVisitEach(t *testing.T, counts []int) {
	t.Helper()
	if i := slices.IndexFunc(counts, func(count int) bool { return count != 1 }); i >= 0 {
		t.Errorf("element %d of %d was visited %d times", i, len(counts), counts[i])
	}
}

func TestParallelCoversEachElementOnce(t *testing.T) {
	const cacheSized = 256 << 10 / (4 * 8) // four float64 slices in a small L2
	for _, processors := range []int{1, 2, 7} {
		useProcessors(t, processors)
		for _, n := range []int{1, 63, 64, 65, 4095, 4096, 4097, 8192, 100_003} {
			counts := make([]int, n)
			mth.Parallel(n, func(lo, hi int) {
				if lo%64 != 0 || hi <= lo || hi-lo > cacheSized {
					t.Errorf("n = %d: block [%d, %d)", n, lo, hi)
				}
				visit(counts[lo:hi])
			})
			expectOneVisitEach(t, counts)
		}
	}
}

func TestParallelOfNothing(t *testing.T) {
	for _, n := range []int{0, -1, math.MinInt} {
		mth.Parallel(n, func(lo, hi int) { t.Errorf("n = %d: block [%d, %d)", n, lo, hi) })
	}
}

func TestParallelNests(t *testing.T) {
	useProcessors(t, 3)
	const outer, inner = 20_000, 10_000
	mth.Parallel(outer, func(int, int) {
		counts := make([]int, inner)
		mth.Parallel(inner, func(lo, hi int) { visit(counts[lo:hi]) })
		expectOneVisitEach(t, counts)
	})
}

// TestParallelPassesFailuresOn holds one block on each goroutine, and fails in
// each of them in turn. The work would never end unless the rest were dropped.
func TestParallelPassesFailuresOn(t *testing.T) {
	const processors = 4
	useProcessors(t, processors)
	problem := errors.New("failed")
	for want, fail := range map[error]func(){problem: func() { panic(problem) }, nil: runtime.Goexit} {
		for round := range 3 * processors {
			var started, running atomic.Int64
			var allBusy, caller sync.WaitGroup
			allBusy.Add(processors)
			block := func(int, int) {
				running.Add(1)
				defer running.Add(-1)
				if turn := int(started.Add(1) - 1); turn < processors {
					allBusy.Done()
					allBusy.Wait()
					if turn == round%processors {
						fail()
					}
				}
				time.Sleep(time.Millisecond)
			}
			caller.Go(func() {
				defer func() {
					if got := recover(); got != any(want) || running.Load() != 0 {
						t.Errorf("recovered %v with %d blocks running, want %v with none", got, running.Load(), want)
					}
				}()
				mth.Parallel(math.MaxInt, block)
				t.Errorf("Parallel returned, want %v", want)
			})
			caller.Wait()
		}
	}
}

// faultyLine panics on any goroutine but the test's, which it holds up until then.
func faultyLine(reached chan struct{}) {
	if strings.Contains(string(debug.Stack()), "testing.tRunner") {
		<-reached
		return
	}
	close(reached)
	panic("the value of the panic")
}

func TestParallelCrashShowsTheFaultyLine(t *testing.T) {
	if os.Getenv("CRASH_UNDER_PARALLEL") != "" {
		runtime.GOMAXPROCS(2)
		reached := make(chan struct{})
		mth.Parallel(1<<20, func(int, int) { faultyLine(reached) })
	}
	if testing.Short() {
		t.Skip("starts a program")
	}
	crash := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	crash.Env = append(os.Environ(), "CRASH_UNDER_PARALLEL=1", "GOTRACEBACK=single")
	report, _ := crash.CombinedOutput()
	for _, want := range []string{"mth_test.faultyLine(", "panic: the value of the panic"} {
		if !strings.Contains(string(report), want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
}
