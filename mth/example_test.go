package mth_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth"
)

func Example() {
	x := []float64{0, 1, 1e22}
	mth.CosTo(x, x)
	fmt.Printf("%.6f %.6f\n", x, mth.Exp(1.0))
	// Output: [1.000000 0.540302 0.523215] 2.718282
}

func ExampleMask() {
	x := []float32{8, -1, 2, -1}
	mth.Log2Where(x, x, mth.MaskOf([]bool{true, false, true, false}))
	fmt.Println(x)
	// Output: [3 -1 1 -1]
}

func ExamplePowScalarTo() {
	x, y := []float64{1, 2, 3}, make([]float64, 3)
	mth.PowScalarTo(y, x, 2)
	fmt.Println(y)
	mth.ScalarPowTo(y, 2, x)
	fmt.Println(y)
	// Output:
	// [1 4 9]
	// [2 4 8]
}
