package fused_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/fused"
)

func Example() {
	fmt.Println(fused.ExpPrecise64(1))
	// Output: 2.718281828459045
}
