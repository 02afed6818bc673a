package gemm

import (
	"math"
	"slices"
	"sync"

	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

// ByteProduct is C = Quantizer((A - OffsetA) * (B - OffsetB)ᵀ), for an M×K A
// and an N×K B. It is exact, so its blocks may be cut anyhow.
type ByteProduct struct {
	M, N, K          int
	A, B, C          tile.Matrix[uint8]
	OffsetA, OffsetB uint8
	Quantizer        tile.Quantizer
}

// termsInInt32 is how many products of bytes a kernel can sum without overflow.
const termsInInt32 = math.MaxInt32 / (255 * 255)

// byteWorkspace is what one goroutine packs and sums in.
type byteWorkspace struct {
	tile.Integers
	wide, packed []tile.Pair
	sums         []int32
	totals       []int64 // for more than termsInInt32 terms
}

var byteWorkspaces = sync.Pool{New: func() any { return &byteWorkspace{Integers: tile.BoundIntegers()} }}

// resized gives a buffer n elements of any value, and returns it.
func resized[T any](buffer *[]T, n int) []T {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	return *buffer
}

// Run computes the product.
func (p *ByteProduct) Run() {
	if p.M == 0 || p.N == 0 {
		return
	}
	// A pair has the size, and about the cost, of a float32.
	t, side := tile.BoundIntegers(), tuned.bytesOfB/(4*tuned.depth)
	threads := Threads(float64(max(p.M, t.Rows())) * float64(max(p.N, t.Cols())) * float64(p.K/2))
	height, width := evenStep(p.M, 2*side, t.Rows()), evenStep(p.N, side, t.Cols())
	across := ceilDiv(p.N, width)
	if pieces := ceilDiv(threads, across); pieces > 1 {
		height = min(height, roundUp(ceilDiv(p.M, pieces), t.Rows()))
	}
	blocks := ceilDiv(p.M, height) * across
	if threads == 1 {
		for index := range blocks {
			p.runBlock(index/across*height, index%across*width, height, width)
		}
		return
	}
	shared, rows := *p, height // so that neither leaves its caller's stack
	spread.Run(blocks, threads, func(index int) { shared.runBlock(index/across*rows, index%across*width, rows, width) })
}

// runBlock computes as much of a block as lies within C.
func (p *ByteProduct) runBlock(row, col, rows, cols int) {
	c := block{row, col, min(rows, p.M-row), min(cols, p.N-col)}
	w := byteWorkspaces.Get().(*byteWorkspace)
	defer byteWorkspaces.Put(w)
	dst := tile.Matrix[uint8]{Data: p.C.Data[row*p.C.Row+col:], Row: p.C.Row}
	if p.K <= termsInInt32 {
		w.Requantize(c.rows, c.cols, dst, p.sum(w, c, 0, p.K), p.Quantizer)
		return
	}
	totals := resized(&w.totals, c.rows*c.cols)
	clear(totals)
	for left := p.K; left > 0; left -= termsInInt32 {
		for i, sum := range p.sum(w, c, max(left-termsInInt32, 0), left).Data {
			totals[i] += int64(sum)
		}
	}
	for i, total := range totals {
		dst.Data[i/c.cols*dst.Row+i%c.cols] = p.Quantizer.Byte(total)
	}
}

// sum returns a block's sums of the terms from lo to hi.
func (p *ByteProduct) sum(w *byteWorkspace, c block, lo, hi int) tile.Matrix[int32] {
	sums := tile.Matrix[int32]{Data: resized(&w.sums, c.rows*c.cols), Row: c.cols}
	if lo == hi {
		clear(sums.Data)
	}
	depth, panel := evenStep(hi-lo, 2*tuned.depth, 8), w.Cols()
	for l := lo; l < hi; l += depth {
		k := min(depth, hi-l)
		pairs := ceilDiv(k, 2)
		widen := func(x tile.Matrix[uint8], first, rows int, offset uint8) tile.Matrix[tile.Pair] {
			wide := tile.Matrix[tile.Pair]{Data: resized(&w.wide, rows*pairs), Row: pairs}
			w.Widen(rows, k, wide, tile.Matrix[uint8]{Data: x.Data[first*x.Row+l:], Row: x.Row}, offset)
			return wide
		}
		b := tile.Matrix[tile.Pair]{Data: resized(&w.packed, roundUp(c.cols, panel)*pairs), Row: panel, Panel: panel * pairs}
		for j := 0; j < c.cols; j += panel {
			cols := min(panel, c.cols-j)
			w.Transpose(pairs, cols, tile.Matrix[tile.Pair]{Data: b.Data[j*pairs:], Row: panel}, widen(p.B, c.col+j, cols, p.OffsetB))
		}
		// A strip is used up while it is in the first-level cache.
		for i := 0; i < c.rows; i += w.Rows() {
			rows := min(w.Rows(), c.rows-i)
			a := tile.Left[tile.Pair]{Data: widen(p.A, c.row+i, rows, p.OffsetA).Data, Row: pairs, Col: 1}
			w.Multiply(rows, c.cols, pairs, a, b, l > lo, tile.Matrix[int32]{Data: sums.Data[i*c.cols:], Row: c.cols})
		}
	}
	return sums
}
