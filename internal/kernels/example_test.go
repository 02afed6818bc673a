package kernels_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/call"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/kernels"
)

func Example() {
	fmt.Println(call.Scalar1(&kernels.ExpF64, isa.Precise, 1))
	// Output: 2.718281828459045
}
