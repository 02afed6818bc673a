package blas

import "github.com/mthintrin/mthintrin/mth/internal/call"

// extent is the sizes of a checked operand of FusedGemm, as it is stored.
type extent struct{ batch, rows, cols int }

// extent takes the sizes of the operand before any transposition.
func (m *Matrix[T]) extent(batch, rows, cols int) extent {
	switch {
	case len(m.Data) == 0:
		return extent{}
	case m.Transposed:
		rows, cols = cols, rows
	case m.Stride == 0:
		rows = 1
	}
	if m.BatchStride == 0 {
		batch = 1
	}
	return extent{batch, rows, cols}
}

// eachRow calls f with every stored row.
func (m *Matrix[T]) eachRow(e extent, f func(row []T)) {
	for b := range e.batch {
		one := m.inBatch(b)
		for i := range e.rows {
			f(one.row(i, 0, e.cols))
		}
	}
}

// rectangle returns the first matrix of the batch, with the pads between its planes.
func (m *Matrix[T]) rectangle(e extent) rectangle[T] {
	return rectangle[T]{m.Data, e.rows + m.Planes.before(e.rows-1)*m.Planes.Pad, e.cols, m.Stride}
}

// separateInputs replaces each input that may share an element with C by a copy.
func (f *fusedProduct[A, B, S, C]) separateInputs() {
	c, bias := &f.finish.c, &f.finish.bias
	ofC := c.extent(f.Batch, f.M, f.N)
	if f.alpha != 0 {
		separateInput(&f.a, f.a.extent(f.Batch, f.M, f.K), c, ofC)
		separateInput(&f.b, f.b.extent(f.Batch, f.K, f.N), c, ofC)
	}
	// A bias that is exactly C needs no copy: each element is read just before it is written.
	_, sameSpan := call.Overlap(c.Data, bias.Data)
	sameRows := c.Planes.Pad == 0 && (f.M == 1 || bias.Stride == c.Stride)
	sameBatch := f.Batch == 1 || bias.BatchStride == c.BatchStride
	f.inPlace = sameSpan && sameRows && sameBatch
	if !f.inPlace {
		separateInput(bias, bias.extent(f.Batch, f.M, f.N), c, ofC)
	}
}

// separateInput tells single matrices apart by their rectangles, and batches by their spans.
func separateInput[T, C Output](input *Matrix[T], ofInput extent, c *Matrix[C], ofC extent) {
	if spansOverlap, _ := call.Overlap(c.Data, input.Data); !spansOverlap {
		return
	}
	output, sameType := any(c.rectangle(ofC)).(rectangle[T])
	if sameType && ofC.batch == 1 && !input.rectangle(ofInput).overlaps(output) {
		return
	}
	clone := *input
	clone.Data = make([]T, len(input.Data))
	input.eachRow(ofInput, func(row []T) { copy(clone.Data[distanceOf(input.Data, row):], row) })
	*input = clone
}
