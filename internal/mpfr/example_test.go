package mpfr_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/mpfr"
)

func ExampleNamesTaking() {
	fmt.Println(mpfr.NamesTaking(3))
	// Output: [fma]
}
