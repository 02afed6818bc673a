package isa_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
)

func Example() {
	fmt.Println(isa.Type{Elem: isa.Float64, Shape: isa.AVX2.Serving(isa.V512Masked)}, isa.AVX2.Runs(isa.AVXFMA4))
	// Output: dv4m false
}
