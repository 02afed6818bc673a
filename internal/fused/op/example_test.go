package op_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/fused/op"
)

func Example() {
	fmt.Printf("%x\n", op.MulAdd(1+0x1p-30, 1-0x1p-30, -1))
	// Output: -0x1p-60
}
