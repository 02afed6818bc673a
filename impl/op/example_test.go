package op_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/impl/op"
)

func ExampleTwoProd() {
	product, err := op.TwoProd(1+0x1p-30, 1+0x1p-30)
	fmt.Printf("%x %x\n", product, err)
	// Output: 0x1.00000008p+00 0x1p-60
}
