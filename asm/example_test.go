package asm_test

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/mth"
)

// Kernels are reached through package mth, which names the one in use.
func Example() {
	x := []float64{0, math.Inf(-1)}
	mth.ExpTo(x, x)
	fmt.Println(x)
	// Output: [1 0]
}
