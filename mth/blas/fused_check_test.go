package blas_test

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/nn"
)

type fusedCall struct {
	shape         blas.Shape
	a, b, bias, c blas.Matrix[float32]
	activation    func(dst, x []float32)
}

// denseCall returns a batch of two n×n products in one new slice.
func denseCall(n int) (f fusedCall, memory []float32) {
	memory = slices.Repeat([]float32{1}, 8*n*n)
	for i, m := range []*blas.Matrix[float32]{&f.a, &f.b, &f.bias, &f.c} {
		*m = blas.Matrix[float32]{Data: memory[2*i*n*n:][:2*n*n], Stride: n, BatchStride: n * n}
	}
	f.shape, f.activation = blas.Shape{M: n, N: n, K: n, Batch: 2}, nn.ReLUTo
	return f, memory
}

func (f *fusedCall) run() (problem string) {
	defer func() {
		if value := recover(); value != nil {
			problem = fmt.Sprint(value)
		}
	}()
	blas.FusedGemm(f.shape, 1, f.a, f.b, 1, f.bias, f.activation, f.c)
	return ""
}

func TestFusedGemmRefusesBadArguments(t *testing.T) {
	for _, c := range []struct {
		words string
		spoil func(*fusedCall)
	}{
		{"negative", func(f *fusedCall) { f.shape.K = -1 }},
		{"negative", func(f *fusedCall) { f.shape.Batch = -1 }},
		{"batch stride of B is negative", func(f *fusedCall) { f.b.BatchStride = -1 }},
		{"stride of A is 3", func(f *fusedCall) { f.a.Stride = 3 }},
		{"stride of the bias is -1", func(f *fusedCall) { f.bias.Stride = -1 }},
		{"stride of C is 0", func(f *fusedCall) { f.c.Stride = 0 }},
		{"stride of B is 3", func(f *fusedCall) { f.shape.N, f.b.Stride, f.b.Transposed = 2, 3, true }},
		{"A has 31 elements, but needs at least 32", func(f *fusedCall) { f.a.Data = f.a.Data[1:] }},
		{"B has 32 elements", func(f *fusedCall) { f.b.Stride = math.MaxInt/3*2 + 2 }},
		{"B has 32 elements", func(f *fusedCall) { f.b.BatchStride = math.MaxInt }},
		{"the bias has 3 elements", func(f *fusedCall) { f.bias = blas.Matrix[float32]{Data: f.bias.Data[:3]} }},
		{"needs at least 36", func(f *fusedCall) { f.c.Planes = blas.Planes{Rows: 2, Pad: 1} }},
		{"C has 32 elements", func(f *fusedCall) { f.c.Planes = blas.Planes{Rows: 1, Pad: math.MaxInt} }},
		{"A has bad planes", func(f *fusedCall) { f.a.Planes.Pad = 1 }},
		{"C has bad planes", func(f *fusedCall) { f.c.Planes.Count = -1 }},
		{"bias cannot have planes", func(f *fusedCall) { f.bias.Planes.Rows = 1 }},
		{"only A and B", func(f *fusedCall) { f.c.Transposed = true }},
		{"batch stride of 0", func(f *fusedCall) { f.c.BatchStride = 0 }},
		{"batch stride of 4", func(f *fusedCall) { f.c.BatchStride = 4 }},
	} {
		f, memory := denseCall(4)
		c.spoil(&f)
		if problem := f.run(); !strings.HasPrefix(problem, "blas: FusedGemm: ") || !strings.Contains(problem, c.words) {
			t.Errorf("the panic %q lacks %q", problem, c.words)
		}
		if slices.ContainsFunc(memory, func(x float32) bool { return x != 1 }) {
			t.Errorf("wrote before the panic for %q", c.words)
		}
	}
}

func TestFusedGemmPassesOnAPanic(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	f, _ := denseCall(200)
	f.activation = func(_, _ []float32) { panic("from the activation") }
	if problem := f.run(); problem != "from the activation" {
		t.Errorf("got the panic %q", problem)
	}
}

func TestFusedGemmPassesOnGoexit(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	f, _ := denseCall(200)
	helperEnds := make(chan struct{})
	f.activation = func(_, _ []float32) {
		if isCaller := strings.Contains(string(debug.Stack()), "(*fusedCall).run"); isCaller {
			<-helperEnds
			return
		}
		close(helperEnds)
		runtime.Goexit()
	}
	var caller sync.WaitGroup
	caller.Go(func() { t.Errorf("FusedGemm ended without Goexit (panic: %q)", f.run()) })
	caller.Wait()
}

func TestSmallFusedGemmAllocatesNothing(t *testing.T) {
	f, _ := denseCall(12)
	if n := testing.AllocsPerRun(2, func() { f.run() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
