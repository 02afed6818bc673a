package abi_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/abi"
)

func ExampleOperand() {
	accumulators, broadcast := abi.Operand{Wrap: abi.MaxBlock - 1}, abi.Operand{}
	fmt.Println(80&abi.Linear, 80&accumulators.Wrap, 80&broadcast.Wrap)
	// Output: 80 16 0
}
