package blas_test

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/mth/blas"
)

func ExampleBNNM() {
	a := []uint8{
		11, 12, 13,
		14, 15, 16,
	}
	b := []uint8{
		129, 129, 129,
		127, 128, 228,
	}
	c := make([]uint8, 2*2)
	const half = 1 << 20
	blas.BNNM(2, 2, 3, a, 3, 10, b, 3, 128, c, 2, 0, half)
	fmt.Println(c)
	// Output: [3 150 8 255]
}

type bnnmCall struct {
	m, n, k, lda, ldb, ldc int
	a, b, c                []uint8
	aOffset, bOffset       uint8
	cOffset, cMult         int32
}

var bnnmRegions = [...]guard.Region{guard.New(1 << 20), guard.New(1 << 20), guard.New(1 << 20)}

// newBNNMCall puts random matrices against guard pages, with a scale that
// leaves most results between the bounds.
func newBNNMCall(r *rand.Rand, m, n, k int) *bnnmCall {
	matrix := func(region, rows, cols int) ([]uint8, int) {
		ld := max(cols, 1) + r.IntN(3)
		data := guard.Slice[uint8](bnnmRegions[region], max((rows-1)*ld+cols, 0), r.IntN(2) == 0)
		for i := range data {
			data[i] = uint8(r.Uint32())
		}
		return data, ld
	}
	spread := 12000 * math.Sqrt(float64(k+1))
	p := &bnnmCall{m: m, n: n, k: k, aOffset: uint8(120 + r.IntN(16)), bOffset: uint8(120 + r.IntN(16)), cOffset: int32(spread), cMult: int32(128 << 21 / spread)}
	p.a, p.lda = matrix(0, m, k)
	p.b, p.ldb = matrix(1, n, k)
	p.c, p.ldc = matrix(2, m, n)
	return p
}

func (p *bnnmCall) run() {
	blas.BNNM(p.m, p.n, p.k, p.a, p.lda, p.aOffset, p.b, p.ldb, p.bOffset, p.c, p.ldc, p.cOffset, p.cMult)
}

func (p *bnnmCall) verify(t *testing.T) {
	t.Helper()
	want, x := slices.Clone(p.c), new(big.Int)
	for i := range p.m {
		for j := range p.n {
			sum := int64(p.cOffset)
			for l := range p.k {
				sum += (int64(p.a[i*p.lda+l]) - int64(p.aOffset)) * (int64(p.b[j*p.ldb+l]) - int64(p.bOffset))
			}
			x.SetInt64(sum).Mul(x, big.NewInt(int64(p.cMult))).Add(x, big.NewInt(1<<20)).Rsh(x, 21)
			want[i*p.ldc+j] = uint8(min(max(x.Int64(), 0), 255))
		}
	}
	if p.run(); !bytes.Equal(p.c, want) {
		t.Fatalf("%d×%d×%d, offsets %d, %d and %d, multiplier %d:\ngot  %.60x\nwant %.60x", p.m, p.n, p.k, p.aOffset, p.bOffset, p.cOffset, p.cMult, p.c, want)
	}
}

func TestBNNMShapes(t *testing.T) {
	r, trials := rand.New(rand.NewPCG(1, 1)), 1000
	shapes := [][3]int{{7, 5, 1100}, {2, 1100, 3}}
	if testing.Short() {
		trials = 15
	} else {
		shapes = append(shapes, [][3]int{{4200, 5, 9}, {150, 131, 700}, {3, 700, 1300}, {601, 530, 40}}...)
	}
	for range trials {
		shapes = append(shapes, [3]int{r.IntN(20), r.IntN(40), r.IntN(40)})
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for _, s := range shapes {
		newBNNMCall(r, s[0], s[1], s[2]).verify(t)
	}
}

// The largest sums leave int32 after 33025 terms, and the largest scales at once.
func TestBNNMDoesNotOverflow(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	shapes := [][3]int{{1, 4, 9}, {1, 1, 33026}}
	if !testing.Short() {
		shapes = append(shapes, [][3]int{{2, 5, 33025}, {2, 5, 33026}, {3, 4, 70001}}...)
	}
	for _, s := range shapes {
		p := newBNNMCall(r, s[0], s[1], s[2])
		copy(p.a, bytes.Repeat([]uint8{255}, p.k))
		clear(p.b[:p.k])
		p.aOffset, p.bOffset, p.cOffset, p.cMult = 0, 255, 0, -1
		p.verify(t)
		if testing.Short() && p.k > 9 {
			continue
		}
		for _, p.cOffset = range []int32{math.MinInt32, math.MaxInt32, 0} {
			for _, p.cMult = range []int32{math.MinInt32, math.MaxInt32, 0, 1, -1} {
				p.verify(t)
			}
		}
	}
}

func TestBNNMLongSums(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for an emulator")
	}
	newBNNMCall(rand.New(rand.NewPCG(3, 3)), 7, 9, 70001).verify(t)
}

func TestBNNMPanics(t *testing.T) {
	for want, spoil := range map[string]func(*bnnmCall){
		"blas: m < 0":                      func(p *bnnmCall) { p.m = -1 },
		"blas: n < 0":                      func(p *bnnmCall) { p.n = -1 },
		"blas: k < 0":                      func(p *bnnmCall) { p.k = -1 },
		"blas: bad leading dimension of A": func(p *bnnmCall) { p.lda = p.k - 1 },
		"blas: bad leading dimension of B": func(p *bnnmCall) { p.ldb = p.k - 1 },
		"blas: bad leading dimension of C": func(p *bnnmCall) { p.ldc = p.n - 1 },
		"blas: insufficient length of a":   func(p *bnnmCall) { p.lda = math.MaxInt },
		"blas: insufficient length of b":   func(p *bnnmCall) { p.b = p.b[1:] },
		"blas: insufficient length of c":   func(p *bnnmCall) { p.c = p.c[1:] },
	} {
		t.Run(want, func(t *testing.T) {
			p := newBNNMCall(rand.New(rand.NewPCG(4, 4)), 3, 4, 5)
			spoil(p)
			before := slices.Clone(p.c)
			defer func() {
				if got := recover(); got != want || !bytes.Equal(p.c, before) {
					t.Errorf("panicked with %v, and turned C from %v into %v", got, before, p.c)
				}
			}()
			p.run()
		})
	}
}
