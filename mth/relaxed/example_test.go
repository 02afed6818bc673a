package relaxed_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/relaxed"
)

func Example() {
	x := []float32{1, 10, 100}
	relaxed.LogTo(x, x)
	fmt.Printf("%.4f\n", x)
	// Output: [0.0000 2.3026 4.6052]
}
