package blasasm_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/blas"
)

// Kernels are reached through package blas, which picks those of the active level.
func Example() {
	c := make([]uint8, 1)
	blas.BNNM(1, 1, 2, []uint8{1, 2}, 2, 0, []uint8{3, 4}, 2, 0, c, 1, 0, 1<<21)
	fmt.Println(c)
	// Output: [11]
}
