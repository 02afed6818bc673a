package mach_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// One float64 value halves the lanes of a float32 algorithm.
func ExampleLayoutOf() {
	b := ir.NewBuilder(ir.Features{})
	x := b.Input(0, 32)
	y := []*ir.Value{b.Convert(ir.FResize, 32, b.Arith(ir.FSqrt, b.Convert(ir.FResize, 64, x)))}
	fmt.Println(mach.LayoutOf(&ir.Program{Inputs: []*ir.Value{x}, Hot: y, Full: y, Unusual: b.Bool(false), Rare: b.Bool(false)}, 32).Name())
	// Output: 4x_32_to_32
}
