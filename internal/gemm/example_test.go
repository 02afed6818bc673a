package gemm_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/gemm"
)

func Example() {
	a := gemm.Matrix[float64]{Data: []float64{1, 2, 3, 4}, Stride: 2}
	p := gemm.Product[float64]{M: 2, N: 2, K: 2, Alpha: gemm.Scalar[float64]{Re: 1}, A: a, B: a}
	p.B.Form = gemm.Transposed
	p.C = gemm.Matrix[float64]{Data: make([]float64, 4), Stride: 2, Form: gemm.Lower}
	p.Run()
	fmt.Println(p.C.Data)
	// Output: [5 0 11 25]
}
