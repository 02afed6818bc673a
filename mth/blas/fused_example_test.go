package blas_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/nn"
)

// A dense layer with three inputs and two outputs, on two samples.
func ExampleFusedGemm() {
	x := blas.Matrix[float32]{Data: []float32{1, 2, 3, -1, 0, 1}, Stride: 3}
	weights := blas.Matrix[float32]{Data: []float32{1, 0, 0, 0, 1, -1}, Stride: 3, Transposed: true}
	bias := blas.Matrix[float32]{Data: []float32{0, 2}}
	y := blas.Matrix[float32]{Data: make([]float32, 4), Stride: 2}

	blas.FusedGemm(blas.Shape{M: 2, N: 2, K: 3}, 1, x, weights, 1, bias, nn.GELUTo, y)
	fmt.Printf("%.4f\n", y.Data)
	// Output: [0.8413 0.8413 -0.1587 0.8413]
}

// The result goes into planes of one row with a row of padding, as saturated bytes.
func ExampleFusedGemm_planes() {
	a := blas.Matrix[float32]{Data: []float32{1, -1}, Stride: 1}
	b := blas.Matrix[float32]{Data: []float32{25, 2000}, Stride: 2}
	c := blas.Matrix[int8]{Data: make([]int8, 6), Stride: 2, Planes: blas.Planes{Rows: 1, Pad: 1}}
	leaky := func(dst, x []float32) { nn.LeakyReLUTo(dst, x, 0.1) }

	blas.FusedGemm(blas.Shape{M: 2, N: 2, K: 1}, 1, a, b, 0, blas.Matrix[float32]{}, leaky, c)
	fmt.Println(c.Data)
	// Output: [25 127 0 0 -2 -128]
}
