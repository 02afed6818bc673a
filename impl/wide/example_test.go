package wide_test

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/impl/wide"
)

func Example() {
	fmt.Println(wide.Pi.Sub(wide.From(math.Pi)).Float64())
	// Output: 1.2246467991473532e-16
}
