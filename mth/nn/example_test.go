package nn_test

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/mth/nn"
)

func Example() {
	x := []float32{-10, -1, 0, 1}
	nn.GELUTo(x, x)
	fmt.Printf("%.4g\n", x)
	// Output: [-7.62e-23 -0.1587 0 0.8413]
}

func ExampleSoftmaxTo() {
	masked := math.Inf(-1)
	scores := []float64{
		8, masked, masked,
		8, 16, masked,
		8, 16, 24,
	}
	nn.SoftmaxTo(scores, scores, 3, 0.125)
	fmt.Printf("%.3f\n", scores)
	// Output: [1.000 0.000 0.000 0.269 0.731 0.000 0.090 0.245 0.665]
}

func ExampleLogSumExpTo() {
	sums := make([]float64, 2)
	nn.LogSumExpTo(sums, []float64{1000, 1000, 0, -50}, 2)
	fmt.Printf("%.7g\n", sums)
	// Output: [1000.693 1.92875e-22]
}
