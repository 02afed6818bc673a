package blas_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/half"
	"github.com/mthintrin/mthintrin/mth/nn"
)

// The entries are small integers, so every order of summing gives the same
// bits, and results are compared exactly.

var fusedRegions = [...]guard.Region{guard.New(8 << 20), guard.New(8 << 20), guard.New(8 << 20), guard.New(8 << 20)}

// narrowed is the documented store, written with scalars.
func narrowed[T blas.Output](x float32) T {
	var lo, hi float32
	switch any(T(0)).(type) {
	case float32:
		return T(x)
	case half.Float16:
		return T(half.FromFloat32(min(max(x, -65504), 65504)))
	case int8:
		lo, hi = math.MinInt8, math.MaxInt8
	case uint8:
		hi = math.MaxUint8
	case int16:
		lo, hi = math.MinInt16, math.MaxInt16
	case uint16:
		hi = math.MaxUint16
	}
	if x != x {
		return 0
	}
	return T(min(max(x, lo), hi))
}

func widened[T blas.Output](x T) float32 {
	if h, is := any(x).(half.Float16); is {
		return h.Float32()
	}
	return float32(x)
}

func indexIn[T blas.Output](m blas.Matrix[T], batch, i, j int) int {
	if m.Transposed {
		i, j = j, i
	}
	plane := 0
	for p := m.Planes; p.Rows > 0 && (plane+1)*p.Rows <= i && plane+1 != p.Count; {
		plane++
	}
	return batch*m.BatchStride + (i+plane*m.Planes.Pad)*m.Stride + j
}

// randomLayout returns a layout without Data. Its gaps are often zero.
func randomLayout[T blas.Output](random *rand.Rand, rows, cols int, transposed, planes bool) (m blas.Matrix[T]) {
	if m.Transposed = transposed; transposed {
		rows, cols = cols, rows
	}
	m.Stride = cols + random.IntN(2)*random.IntN(9)
	if planes {
		m.Planes = blas.Planes{Rows: 1 + random.IntN(9), Pad: random.IntN(3), Count: random.IntN(4)}
	}
	m.BatchStride = (1+m.Planes.Pad)*rows*m.Stride + random.IntN(2)
	return m
}

// fillMatrix gives m random entries against a guard page, and NaN, or for integers 0, between them.
func fillMatrix[T blas.Output](random *rand.Rand, region guard.Region, m *blas.Matrix[T], batch, rows, cols int) {
	if rows*cols == 0 {
		return
	}
	m.Data = guard.Slice[T](region, indexIn(*m, batch-1, rows-1, cols-1)+1, random.IntN(2) == 0)
	gap := narrowed[T](float32(math.NaN()))
	for i := range m.Data {
		m.Data[i] = gap
	}
	for i := range batch * rows * cols {
		m.Data[indexIn(*m, i/cols/rows, i/cols%rows, i%cols)] = narrowed[T](float32(random.IntN(9) - 4))
	}
}

func denseRows[T blas.Output](m blas.Matrix[T], batch, rows, cols int) (dense []float32) {
	for i := range rows * cols {
		dense = append(dense, widened(m.Data[indexIn(m, batch, i/cols, i%cols)]))
	}
	return dense
}

func checkFusedGemm[A, B, S blas.Input, C blas.Output](t *testing.T, random *rand.Rand, s blas.Shape) {
	t.Helper()
	sometimes := func() bool { return random.IntN(3) == 0 }
	a := randomLayout[A](random, s.M, s.K, sometimes(), sometimes())
	b := randomLayout[B](random, s.K, s.N, sometimes(), sometimes())
	bias := randomLayout[S](random, s.M, s.N, false, false)
	c := randomLayout[C](random, s.M, s.N, false, sometimes())
	for _, stride := range []*int{&a.BatchStride, &b.BatchStride, &bias.BatchStride, &bias.Stride} {
		if sometimes() {
			*stride = 0
		}
	}
	if sometimes() {
		c.BatchStride, c.Stride = c.Stride, c.Stride*s.Batch
	}
	fillMatrix(random, fusedRegions[0], &a, s.Batch, s.M, s.K)
	fillMatrix(random, fusedRegions[1], &b, s.Batch, s.K, s.N)
	fillMatrix(random, fusedRegions[2], &bias, s.Batch, s.M, s.N)
	fillMatrix(random, fusedRegions[3], &c, s.Batch, s.M, s.N)
	if same, can := any(c).(blas.Matrix[S]); can && c.Planes == (blas.Planes{}) && sometimes() {
		bias = same
	}
	alpha, beta := []float32{1, 1, -0.25, 8192, 0}[random.IntN(5)], []float32{1, 1, -0.5, 0}[random.IntN(4)]
	activation := []func(dst, x []float32){nil, nn.GELUTo[float32], nn.SqrtTo[float32], nn.ReLUTo[float32]}[random.IntN(4)]

	want := slices.Clone(c.Data)
	for batch := range s.Batch {
		left, right, sums := denseRows(a, batch, s.M, s.K), denseRows(b, batch, s.K, s.N), denseRows(bias, batch, s.M, s.N)
		for i := range sums {
			var sum float32
			for l := range s.K {
				sum += left[i/s.N*s.K+l] * right[l*s.N+i%s.N]
			}
			sums[i] = alpha*sum + beta*sums[i]
		}
		if activation != nil {
			activation(sums, sums)
		}
		for i, sum := range sums {
			want[indexIn(c, batch, i/s.N, i%s.N)] = narrowed[C](sum)
		}
	}
	blas.FusedGemm(s, alpha, a, b, beta, bias, activation, c)
	for i := range want {
		if got, want := widened(c.Data[i]), widened(want[i]); got != want && (got == got || want == want) {
			a.Data, b.Data, bias.Data, c.Data = nil, nil, nil, nil
			t.Fatalf("%+v, alpha %v, beta %v: element %d is %v, want %v\nA %#v\nB %#v\nbias %#v\nC %#v", s, alpha, beta, i, got, want, a, b, bias, c)
		}
	}
}

var fusedChecks = []func(*testing.T, *rand.Rand, blas.Shape){
	checkFusedGemm[float32, float32, float32, float32],
	checkFusedGemm[half.Float16, half.Float16, half.Float16, half.Float16],
	checkFusedGemm[float32, half.Float16, half.Float16, float32],
	checkFusedGemm[half.Float16, float32, float32, int8],
	checkFusedGemm[float32, float32, float32, uint8],
	checkFusedGemm[float32, float32, half.Float16, int16],
	checkFusedGemm[half.Float16, half.Float16, float32, uint16],
}

func TestFusedGemmOnRandomShapes(t *testing.T) {
	random, count := rand.New(rand.NewPCG(1, 1)), 2000
	if testing.Short() {
		count = 42
	}
	for i := range count {
		size := func() int { return random.IntN([]int{4, 20, 45}[random.IntN(3)]) }
		fusedChecks[i%len(fusedChecks)](t, random, blas.Shape{M: size(), N: size(), K: size(), Batch: 1 + random.IntN(3)})
	}
}

// One row has kernels of its own, which read float16 weights as they lie.
func TestFusedGemmOnOneRow(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range testkit.Effort(210, 42) {
		fusedChecks[i%len(fusedChecks)](t, random, blas.Shape{M: 1, N: 1 + random.IntN(270), K: 1 + random.IntN(140), Batch: 1 + i%2})
	}
}

// These shapes take several passes, blocks of columns and goroutines.
func TestFusedGemmOnLargeShapes(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	random := rand.New(rand.NewPCG(2, 2))
	for _, s := range []blas.Shape{
		{M: 70, N: 120, K: 530, Batch: 1}, {M: 40, N: 1100, K: 50, Batch: 2}, {M: 2, N: 700, K: 90, Batch: 1},
		{M: 1, N: 130, K: 4500, Batch: 1}, {M: 30, N: 3, K: 1200, Batch: 2}, {M: 30, N: 40, K: 50, Batch: 70},
	} {
		for _, check := range slices.Concat(fusedChecks, fusedChecks[:2], fusedChecks[:1], fusedChecks[:1]) {
			check(t, random, s)
		}
	}
}

func TestFusedGemmSaturates(t *testing.T) {
	saturates[half.Float16](t)
	saturates[int8](t)
	saturates[uint8](t)
	saturates[int16](t)
	saturates[uint16](t)
}

func saturates[C blas.Output](t *testing.T) {
	var x []float32
	for _, edge := range []float64{0, 1, 127, 128, 255, 256, 32767, 32768, 65504, 65521, 65535, 65536, 1 << 31, 1 << 32, 3e38, math.Inf(1), math.NaN()} {
		for _, offset := range []float64{-0.7, 0, 0.7} {
			x = append(x, float32(edge+offset), -float32(edge+offset))
		}
	}
	var none blas.Matrix[float32]
	got := make([]C, len(x))
	blas.FusedGemm(blas.Shape{M: 1, N: len(x)}, 1, none, blas.Matrix[float32]{Stride: len(x)}, 1, blas.Matrix[float32]{Data: x}, nil, blas.Matrix[C]{Data: got, Stride: len(x)})
	for i := range x {
		if got, want := widened(got[i]), widened(narrowed[C](x[i])); got != want && (got == got || want == want) {
			t.Errorf("%v is stored in %T as %v, want %v", x[i], C(0), got, want)
		}
	}
}

// TestFusedGemmReadsInputsFirst puts all operands near the start of one array.
func TestFusedGemmReadsInputsFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	sometimes := func() bool { return random.IntN(3) == 0 }
	for range vectorCalls(200) {
		s := blas.Shape{M: 1 + random.IntN(30), N: 1 + random.IntN(30), K: 1 + random.IntN(30), Batch: 1 + random.IntN(2)}
		a := randomLayout[float32](random, s.M, s.K, sometimes(), sometimes())
		b := randomLayout[float32](random, s.K, s.N, sometimes(), sometimes())
		bias := randomLayout[float32](random, s.M, s.N, false, false)
		c := randomLayout[float32](random, s.M, s.N, false, sometimes())
		if sometimes() {
			bias.Stride = 0
		}
		before := make([]float32, 8000)
		for i := range before {
			before[i] = float32(random.IntN(9) - 4)
		}
		offsets := [4]int{random.IntN(20), random.IntN(20), random.IntN(20), random.IntN(20)}
		run := func(inputs, output []float32) {
			a.Data, b.Data, bias.Data, c.Data = inputs[offsets[0]:], inputs[offsets[1]:], inputs[offsets[2]:], output[offsets[3]:]
			blas.FusedGemm(s, 1, a, b, 1, bias, nn.ReLUTo, c)
		}
		got, want := slices.Clone(before), slices.Clone(before)
		run(before, want)
		run(got, got)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v at %v differs from the same call on separate slices", s, offsets)
		}
	}
}

func TestFusedGemmKeepsSumsInRange(t *testing.T) {
	const n = 9
	a := blas.Matrix[float32]{Data: slices.Repeat([]float32{0x1p120}, n*n), Stride: n}
	c := blas.Matrix[float32]{Data: make([]float32, n*n), Stride: n}
	for _, transposed := range []bool{false, true} {
		b := blas.Matrix[half.Float16]{Data: slices.Repeat([]half.Float16{half.FromFloat32(0x1p10)}, n*n), Stride: n, Transposed: transposed}
		for alpha, want := range map[float32]float32{0x1p-100: n * 0x1p30, 0x1p-10: n * 0x1p120} {
			blas.FusedGemm(blas.Shape{M: n, N: n, K: n}, alpha, a, b, 0, blas.Matrix[float32]{}, nil, c)
			if !slices.Equal(c.Data, slices.Repeat([]float32{want}, n*n)) {
				t.Errorf("alpha %v: got %v, want %v throughout", alpha, c.Data, want)
			}
		}
	}
}
