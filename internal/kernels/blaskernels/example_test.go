package blaskernels_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/kernels/blaskernels"
)

// At every level, a tile is as many bytes wide for both types.
func Example() {
	fmt.Println(4*blaskernels.GemmF32.Bound().Cols == 8*blaskernels.GemmF64.Bound().Cols)
	// Output: true
}
