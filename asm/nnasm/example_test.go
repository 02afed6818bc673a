package nnasm_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/nn"
)

// Kernels are reached through package nn.
func Example() {
	x := []float32{-2, 3}
	nn.ReLUTo(x, x)
	fmt.Println(x)
	// Output: [0 3]
}
