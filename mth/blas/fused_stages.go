package blas

import (
	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/half"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// What the driver calls before and after the sums of FusedGemm.

func fusedSite() call.Site { return call.To("blas.FusedGemm", isa.Fast) }

// loader gives the driver a factor that is in float16 or in planes.
type loader[T Output] struct{ Matrix[T] }

func (l *loader[T]) Fill(dst []float32, stride, row, col, rows, cols int) {
	for i := range rows {
		loadRow(dst[i*stride:][:cols], l.row(row+i, col, cols))
	}
}

func loadRow[T Output](dst []float32, x []T) {
	switch x := any(x).(type) {
	case []float32:
		copy(dst, x)
	case []half.Float16:
		half.Float32To(dst, x)
	}
}

// finisher takes blocks of alpha*A*B, which may be those of C itself.
type finisher[S Input, C Output] struct {
	beta       float32
	bias       Matrix[S]
	activation func(dst, x []float32)
	c          Matrix[C]
}

func (f *finisher[S, C]) Finish(block []float32, stride, row, col, rows, cols int) {
	if bias, plain := f.bias.plain(); plain && f.beta == 1 {
		call.UpdateRows(&asm.AddF32, fusedSite(), rows, cols, block, stride, bias[row*f.bias.Stride+col:], f.bias.Stride)
	} else if f.beta != 0 {
		f.addScaledBias(block, stride, row, col, rows, cols)
	}
	// Short rows would cost more in calls than in work, so they are joined where they have no gaps.
	const shortRow = 128
	activation := f.activation
	switch {
	case stride != cols:
	case f.c.Stride == cols && f.c.Planes.Pad == 0:
		rows, cols = 1, rows*cols
	case activation != nil && cols < shortRow:
		activation(block[:rows*cols], block[:rows*cols])
		activation = nil
	}
	for i := range rows {
		storeRow(f.c.row(row+i, col, cols), block[i*stride:][:cols:cols], activation)
	}
}

func (f *finisher[S, C]) addScaledBias(block []float32, stride, row, col, rows, cols int) {
	var buffer [256]float32
	alike := 1 // rows that share a row of the bias
	if f.bias.Stride == 0 {
		alike = rows
	}
	for i := 0; i < rows; i += alike {
		for j := 0; j < cols; j += len(buffer) {
			scaled := buffer[:min(len(buffer), cols-j)]
			loadRow(scaled, f.bias.row(row+i, col+j, len(scaled)))
			if f.beta != 1 {
				call.MapRight(&asm.MulF32, fusedSite(), scaled, scaled, f.beta, call.Mask{})
			}
			call.UpdateRows(&asm.AddF32, fusedSite(), alike, len(scaled), block[i*stride+j:], stride, scaled, 0)
		}
	}
}

// storeRow activates x, which it may overwrite, and converts it.
func storeRow[C Output](dst []C, x []float32, activation func(dst, x []float32)) {
	if dst, wide := any(dst).([]float32); wide {
		if activation != nil {
			activation(dst, x)
		} else {
			copy(dst, x)
		}
		return
	}
	if activation != nil {
		activation(x, x)
	}
	switch site := fusedSite(); any(C(0)).(type) {
	case half.Float16:
		call.Map1(&halfasm.Saturate, site, dst, x, call.Mask{})
	case int8:
		call.Map1(&halfasm.SaturateInt8, site, dst, x, call.Mask{})
	case uint8:
		call.Map1(&halfasm.SaturateUint8, site, dst, x, call.Mask{})
	case int16:
		call.Map1(&halfasm.SaturateInt16, site, dst, x, call.Mask{})
	case uint16:
		call.Map1(&halfasm.SaturateUint16, site, dst, x, call.Mask{})
	}
}
