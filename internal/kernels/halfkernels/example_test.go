package halfkernels_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/call"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/kernels/halfkernels"
)

func Example() {
	fmt.Printf("%#x\n", call.Scalar1(&halfkernels.FromFloat32, isa.Precise, 1.5))
	// Output: 0x3e00
}
