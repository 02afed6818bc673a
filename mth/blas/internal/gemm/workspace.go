package gemm

import (
	"math/bits"
	"sync"

	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

// workspace is what one goroutine packs with.
type workspace[F Float] struct {
	tile.Kernels[F]
	packedA, packedB buffer[F]
	staged           buffer[F] // a block on its way to being packed
	sums             buffer[F] // stands for a C that is absent
	corner           buffer[F] // stands for the tiles of C that its diagonal cuts
}

var workspaces32, workspaces64 sync.Pool

func workspaces[F Float]() *sync.Pool {
	if sizeOf[F]() == 4 {
		return &workspaces32
	}
	return &workspaces64
}

func borrow[F Float]() *workspace[F] {
	if w, ok := workspaces[F]().Get().(*workspace[F]); ok {
		return w
	}
	return &workspace[F]{Kernels: tile.Bound[F]()}
}

func (w *workspace[F]) release() { workspaces[F]().Put(w) }

type buffer[F Float] []F

// plain returns room for a row-major matrix, with any contents.
func (b *buffer[F]) plain(rows, cols int) tile.Matrix[F] {
	n := rows * cols
	if n > len(*b) {
		// Go aligns a power of two to a cache line, and growing is then rare.
		powerOfTwo := 1 << bits.Len(uint(n-1))
		*b = make([]F, max(powerOfTwo, 256))
	}
	return tile.Matrix[F]{Data: (*b)[:n], Row: cols}
}

// panels returns room for a matrix in panels of a width that is a power of two.
func (b *buffer[F]) panels(rows, cols, width int) tile.Matrix[F] {
	if cols <= width {
		return b.plain(rows, cols)
	}
	data := b.plain(rows, panelStart(cols+width-1, width)).Data
	return tile.Matrix[F]{Data: data, Row: width, Panel: rows * width}
}

// panelStart rounds a column down to a multiple of width, a power of two.
func panelStart(col, width int) int { return col &^ (width - 1) }

// below returns m without its first rows.
func below[F Float](m tile.Matrix[F], rows int) tile.Matrix[F] {
	m.Data = m.Data[min(rows*m.Row, len(m.Data)):]
	return m
}

// evenRows returns the rows of an expanded complex matrix that hold its elements.
// For real ones, parts is 1 and that is all rows.
func evenRows[F Float](m tile.Matrix[F], parts int) tile.Matrix[F] {
	m.Row *= parts
	return m
}

// rowMajor returns a plain matrix as a left operand.
func rowMajor[F Float](m tile.Matrix[F]) tile.Left[F] {
	return tile.Left[F]{Data: m.Data, Row: m.Row, Col: 1}
}
