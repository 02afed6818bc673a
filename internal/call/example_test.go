package call_test

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/internal/call"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/kernels"
)

func ExampleMap1() {
	x := []float64{0, math.Inf(-1)}
	call.Map1(&kernels.ExpF64, call.To("ExpTo", isa.Fast), x, x, call.Mask{})
	fmt.Println(x)
	// Output: [1 0]
}
