package ir_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func ExampleBuilder() {
	b := ir.NewBuilder(ir.Features{})
	x := b.Input(0, 32)
	sum := b.Logic(ir.Add, b.Logic(ir.Add, x, b.Const(32, 5)), b.Const(32, 2))
	fmt.Println(sum.Args[0] == x, sum.Args[1].Imm)
	// Output: true 7
}
