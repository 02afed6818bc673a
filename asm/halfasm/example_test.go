package halfasm_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/half"
)

// Kernels are reached through package half.
func Example() {
	x := []half.Float16{half.FromInt16(9), half.FromInt16(-1)}
	half.SqrtTo(x, x)
	fmt.Println(x)
	// Output: [3 NaN]
}
