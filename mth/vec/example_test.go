package vec_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/vec"
)

func Example() {
	x := [4]float64{1, 2, 3, 4}
	vec.Exp2Masked(vec.Precise, &x, &x, 0b1100)
	fmt.Println(x)
	// Output: [1 2 8 16]
}
