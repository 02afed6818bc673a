package tiles

import (
	"errors"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Arithmetic is how a Step adds a product to a sum.
type Arithmetic uint8

// The kinds of arithmetic.
const (
	Unfused Arithmetic = iota
	Fused
	// Pairs adds to an int32 the dot product of two pairs of int16.
	Pairs
)

// Step is the scalar algorithm that a tile repeats: sum + a*b.
type Step struct {
	Arithmetic Arithmetic
	Width      ir.Width
}

// StepOf recognises a compiled func(sum, a, b T) T.
func StepOf(p *ir.Program) (Step, error) {
	if len(p.Inputs) == 3 && len(p.Hot) == 1 && p.Unusual.IsConst(0) {
		sum, a, b, result := p.Inputs[0], p.Inputs[1], p.Inputs[2], p.Hot[0]
		are := func(args []*ir.Value, x, y *ir.Value) bool {
			return args[0] == x && args[1] == y || args[0] == y && args[1] == x
		}
		if result.Op == ir.FMA && are(result.Args, a, b) && result.Args[2] == sum {
			return Step{Fused, result.Width}, nil
		}
		for _, term := range result.Args {
			if result.Op == ir.FAdd && term.Op == ir.FMul && are(term.Args, a, b) && are(result.Args, sum, term) {
				return Step{Unfused, result.Width}, nil
			}
		}
	}
	return Step{}, errors.New("the step of a tile must be sum + a*b, fused or not")
}
