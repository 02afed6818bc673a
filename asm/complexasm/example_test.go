package complexasm_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth"
)

// Kernels are reached through package mth.
func Example() {
	z := []complex64{-9, 2i}
	mth.ComplexSqrtTo(z, z)
	fmt.Println(z)
	// Output: [(0+3i) (1+1i)]
}
