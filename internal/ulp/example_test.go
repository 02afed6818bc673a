package ulp_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func ExampleTruth() {
	truth := ulp.Truth{Elem: isa.Float64, Nearest: 1.5, Residual: 0.25}
	above := ulp.Next(isa.Float64, 1.5, 2)
	fmt.Println(truth.Error(above), truth.Within(above, 1), truth.Within(above, 0.5))
	// Output: 0.75 true false
}
