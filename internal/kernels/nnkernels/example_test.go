package nnkernels_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/call"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/kernels/nnkernels"
)

func Example() {
	fmt.Println(call.Scalar1(&nnkernels.SigmoidF64, isa.Fast, 0))
	// Output: 0.5
}
