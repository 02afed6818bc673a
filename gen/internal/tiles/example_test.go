package tiles_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func Example() {
	step := tiles.Step{Arithmetic: tiles.Fused, Width: 32}
	kernels, err := tiles.Build(x86.Target{Level: isa.AVX2}.TileMachine(step), "Gemm32_avx2", step)
	fmt.Println(kernels.Rows, kernels.Cols, kernels.Routines, err)
	// Output: 6 16 [Multiply Transpose Dots Solve Apply Copy Expand Substitute SubstituteComplex] <nil>
}
