package gemm_test

import (
	"runtime"
	"testing"

	"gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// Fill makes a matrix a source of its real parts.
func (x matrix) Fill(dst []float64, stride, row, col, rows, cols int) {
	for i := range rows {
		for j := range cols {
			dst[i*stride+j] = real(x.at(row+i, col+j))
		}
	}
}

// Finish makes a matrix a sink. It adds, so a block that comes twice shows.
func (x matrix) Finish(block []float64, stride, row, col, rows, cols int) {
	for i := range rows {
		for j := range cols {
			x.data[(row+i)*x.stride+col+j] += complex(block[i*stride+j], 1)
		}
	}
}

func (x matrix) inMemory() []float64 {
	data := make([]float64, len(x.data))
	x.Fill(data, x.stride, 0, 0, x.rows, x.cols)
	return data
}

func TestSourcesAndSink(t *testing.T) {
	gemm.UseSmallBlocks(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	g := integers(precisions[1], 70)
	operand := func(x matrix, t blas.Transpose) (m gemm.Matrix[float64], source gemm.Source[float64]) {
		if t != blas.NoTrans {
			m.Form = gemm.Transposed
		}
		if g.IntN(2) == 0 || len(x.data) == 0 {
			return m, x
		}
		m.Data, m.Stride = x.inMemory(), x.stride
		return m, nil
	}
	for range problems(400) {
		p := g.problem("gemm")
		got := p.c
		got.data = make([]complex128, len(p.c.data))
		product := gemm.Product[float64]{M: p.m, N: p.n, K: p.k, Sink: got}
		product.Alpha.Re, product.Beta.Re = real(p.alpha), real(p.beta)
		product.A, product.SourceA = operand(p.a, p.tA)
		product.B, product.SourceB = operand(p.b, p.tB)
		if p.m*p.n > 0 && g.IntN(2) == 0 {
			product.C = gemm.Matrix[float64]{Data: p.c.inMemory(), Stride: p.c.stride}
		} else {
			p.beta, product.Beta.Re = 0, 0
		}
		product.Run()
		p.result().each(func(i, j int, want complex128) complex128 {
			if got.at(i, j) != want+1i {
				t.Fatalf("%v: element (%d, %d) and its count are %v, want %v", p, i, j, got.at(i, j), want+1i)
			}
			return want
		})
	}
}
