package impl_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/impl"
)

func Example() {
	fmt.Println(impl.ExpPrecise64(1))
	// Output: 2.718281828459045
}
