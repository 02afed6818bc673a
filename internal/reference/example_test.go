package reference_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/reference"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/tables"
)

func ExampleOf() {
	exp := reference.Of(tables.Cell{Algorithm: "ExpPrecise64", Level: isa.AVX2})
	fmt.Println(exp(ulp.Input{X: [4]float64{1}})[0])
	// Output: 2.718281828459045
}
