package math_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/math" // in place of "math"
)

// A program needs no change but its import, and then prints the same on every machine.
func Example() {
	fmt.Println(math.Sqrt(2))
	fmt.Println(math.Cos(math.Pi / 2))
	for _, f := range []func(float64) float64{math.Log10, math.Cbrt} {
		fmt.Println(f(1e15))
	}
	// Output:
	// 1.4142135623730951
	// 6.123233995736766e-17
	// 15
	// 100000
}
