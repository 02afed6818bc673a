package complexkernels_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/call"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/kernels/complexkernels"
)

func Example() {
	fmt.Println(call.Scalar1(&complexkernels.SqrtC128, isa.Precise, -4))
	// Output: (0+2i)
}
