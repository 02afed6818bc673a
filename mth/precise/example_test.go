package precise_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/precise"
)

// These are the same bits on every machine.
func Example() {
	fmt.Println(precise.Sin(1e22), precise.Exp(709.5))
	// Output: -0.8522008497671888 1.3549863193146328e+308
}
