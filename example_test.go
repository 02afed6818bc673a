package mthintrin_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth"
)

func Example() {
	x := []float32{1, 4, 9}
	mth.SqrtTo(x, x)
	fmt.Println(x)
	// Output: [1 2 3]
}
