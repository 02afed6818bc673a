package kerneltest

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/vec"
	"github.com/mthintrin/mthintrin/tables"
)

func panicOf(f func()) (message string) {
	defer func() {
		if problem := recover(); problem != nil {
			message = fmt.Sprint(problem)
		}
	}()
	f()
	return ""
}

func TestBadCallsPanicAndWriteNothing(t *testing.T) {
	if testing.Short() && bind.Level() != isa.Generic {
		t.Skip("all levels share the checks, and an emulator takes long over a panic")
	}
	forAll(t, badCalls, badCalls, badCalls, badCalls)
}

func badCalls[T measure.Element](t *testing.T, s *subject[T]) {
	if s.Signature == tables.ToReal {
		t.Skip("package mth has TestBadCallsWithRealResults")
	}
	const n = 20
	type operands = *measure.Slices[T]
	refuses := func(what string, run, spoil func(operands), words ...string) {
		t.Helper()
		if run == nil {
			return
		}
		arena := slices.Repeat([]T{0.75}, 5*(n+2))
		part := func(i int) []T { return arena[i*(n+2)+1:][:n] }
		o := newSlices[T](n)
		o.Dst, o.Args = [...][]T{part(0), part(1)}, [...][]T{part(2), part(3), part(4)}
		spoil(o)
		message := panicOf(func() { run(o) })
		for _, word := range append(words, s.GoName) {
			if !strings.Contains(message, word) {
				t.Errorf("%s: the panic %q lacks %q", what, message, word)
			}
		}
		if slices.ContainsFunc(arena, func(x T) bool { return x != 0.75 }) {
			t.Errorf("%s: wrote before it panicked", what)
		}
	}
	where := func(mask mth.Mask) func(operands) {
		if s.Where == nil {
			return nil
		}
		return func(o operands) { s.Where(o, mask) }
	}
	for _, run := range []func(operands){s.To, where(mth.Mask{}), s.ScalarRight, s.ScalarLeft} {
		refuses("short dst", run, func(o operands) { o.Dst[0] = o.Dst[0][:n-1] }, "19", "20")
		refuses("nil dst", run, func(o operands) { o.Dst[0] = nil }, "0, 20")
	}
	for i := range s.floatArguments() {
		refuses("short argument", s.To, func(o operands) { o.Args[i] = o.Args[i][:3] }, "3", "20")
		refuses("dst after an argument", s.To, func(o operands) { o.Dst[0] = o.Args[i][1 : n+1] }, "overlap", "20")
		refuses("dst before an argument", where(mth.Mask{}), func(o operands) { o.Args[i] = o.Dst[0][1 : n+1] }, "overlap")
	}
	switch s.Signature {
	case tables.Pair:
		refuses("one dst twice", s.To, func(o operands) { o.Dst[1] = o.Dst[0] }, "overlap")
		refuses("short second dst", s.To, func(o operands) { o.Dst[1] = o.Dst[1][:3] }, "3", "20")
		refuses("second dst after x", s.To, func(o operands) { o.Dst[1] = o.Args[0][1 : n+1] }, "overlap")
	case tables.Power32, tables.Power64:
		refuses("short exponents", s.To, func(o operands) { o.N32, o.N64 = o.N32[:3], o.N64[:3] }, "3", "20")
	}
	full := []byte{0xff, 0xff, 0xff}
	for _, mask := range []mth.Mask{{Bits: full[:2]}, {Bits: full[:0]}, {Bits: full, Offset: 5}, {Bits: full, Offset: -1}, {Bits: full, Offset: math.MaxInt}, mth.NewMask(n - 1)} {
		refuses("short mask", where(mask), func(operands) {}, "mask", "20")
	}
	if s.To != nil {
		s.To(&measure.Slices[T]{})
	}
}

func TestUnknownModePanics(t *testing.T) {
	v := [2]float64{1, 2}
	if message := panicOf(func() { vec.Exp(3, &v, &v) }); message != "vec.Exp: unknown mode 3" || v != [2]float64{1, 2} {
		t.Errorf("panicked with %q, and left %v", message, v)
	}
}

func TestInputsMayOverlap(t *testing.T) {
	forAll(t, inputsOverlap, inputsOverlap, inputsOverlap, inputsOverlap)
}

func inputsOverlap[T measure.Element](t *testing.T, s *subject[T]) {
	if s.To == nil || s.floatArguments() < 2 {
		return
	}
	samples := s.ordinary(41)
	o := slicesOf[T](samples[:40])
	shared := slicesOf[T](samples).Args[0]
	o.Args[0], o.Args[1] = shared[:40], shared[1:]
	for i := range 40 {
		in := samples[i].Input
		copy(in.X[s.parts():][:s.parts()], samples[i+1].X[:])
		samples[i] = s.sampleOf(in)
	}
	s.To(o)
	s.expect(t, "To", o, samples[:40])
}

func TestNoCallAllocates(t *testing.T) {
	forAll(t, allocatesNothing, allocatesNothing, allocatesNothing, allocatesNothing)
}

func allocatesNothing[T measure.Element](t *testing.T, s *subject[T]) {
	samples := s.samples // rare lanes among them
	if testing.Short() {
		samples = samples[len(samples)-32:]
	}
	o, mask := slicesOf[T](samples), mth.MaskOf(slices.Repeat([]bool{true, false}, len(samples)))
	allocations := testing.AllocsPerRun(3, func() {
		for _, run := range []func(*measure.Slices[T]){s.Scalar, s.To, s.ScalarRight, s.ScalarLeft} {
			if run != nil {
				run(o)
			}
		}
		if s.Where != nil {
			s.Where(o, mask)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

type celsius float32

func TestStackArraysStayOnTheStack(t *testing.T) {
	var last celsius
	allocations := testing.AllocsPerRun(3, func() {
		var x, y [8]celsius
		var v [4]float64
		bits := [1]byte{0x81}
		precise.ExpTo(y[:], x[:])
		mth.ExpWhere(x[:], x[:], mth.Mask{Bits: bits[:]})
		vec.ExpMasked(vec.Relaxed, &v, &v, 1)
		vec.Exp(vec.Fast, &v, &v)
		last = x[0] + x[1] + y[7] + celsius(v[3])
	})
	if allocations != 0 || last != 3 {
		t.Errorf("%v allocations and a sum of %v, want 0 and 3", allocations, last)
	}
}

// TestStackGrowthDuringACall runs a call at every stack depth around a growth,
// which moves the arrays and the job that the kernel has pointers to.
func TestStackGrowthDuringACall(t *testing.T) {
	var descend func(depth int) float64
	descend = func(depth int) float64 {
		if depth > 0 {
			return descend(depth - 1)
		}
		x, bits := [40]float64{39: math.Inf(-1)}, [5]byte{1, 0, 0, 0, 0x80}
		precise.ExpWhere(x[:], x[:], mth.Mask{Bits: bits[:]})
		return x[0] + x[1] + x[39]
	}
	var group sync.WaitGroup
	for depth := range 600 {
		group.Go(func() {
			if sum := descend(depth); sum != 1 {
				t.Errorf("at depth %d the sum is %v, want 1", depth, sum)
			}
		})
	}
	group.Wait()
}

// TestCollectionDuringALongCall starts a collection once a call has begun. If
// assembly kept it waiting, it could never end with the call half done.
func TestCollectionDuringALongCall(t *testing.T) {
	if testing.Short() || raceEnabled {
		t.Skip("too long under emulation, and it reads what the call is writing")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const attempts = 20
	x, dst := make([]float64, 1<<24), make([]float64, 1<<24)
	done := func(i int) bool { return loadFloat(&dst[i]) == 1 }
	for range attempts {
		clear(dst)
		var finished atomic.Bool
		go func() {
			precise.ExpTo(dst, x)
			finished.Store(true)
		}()
		for !done(0) {
			runtime.Gosched()
		}
		runtime.GC()
		halfDone := !done(len(dst) - 1)
		for !finished.Load() {
			runtime.Gosched()
		}
		if halfDone {
			return
		}
	}
	t.Errorf("in %d long calls, no collection ended before the call did", attempts)
}

//go:noinline
func loadFloat(p *float64) float64 { return *p }
