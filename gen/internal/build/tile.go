package build

import (
	"fmt"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// tileTarget is a mach.Target that also builds matrix kernels.
type tileTarget interface {
	Features() ir.Features
	TileMachine(tiles.Step) tiles.Machine
}

// tileOperands returns the Go types of a tile's step: the sum, then the factors.
func tileOperands(signature tables.Signature, elem isa.Elem) (arguments, results []string) {
	sum, factor := elem.String(), elem.String()
	if signature == tables.PairTile {
		sum, factor = "int32", "[2]int16"
	}
	return []string{sum, factor, factor}, []string{sum}
}

// compileTiles builds the matrix kernels around a step. The subset has no
// product of two integers, so a step on pairs is known by its signature alone.
func compileTiles(source *front.Source, signature tables.Signature, algorithm *types.Func, level isa.Level, name string) (program *ir.Program, kernels *tiles.Kernels, err error) {
	if level == isa.Generic {
		return nil, nil, nil
	}
	target, ok := TargetOf(level).(tileTarget)
	if !ok {
		return nil, nil, fmt.Errorf("level %s has no matrix kernels", level)
	}
	step := tiles.Step{Arithmetic: tiles.Pairs, Width: 32}
	if signature == tables.Tile {
		if program, err = source.Compile(algorithm, target.Features()); err != nil {
			return nil, nil, err
		}
		if step, err = tiles.StepOf(program); err != nil {
			return nil, nil, err
		}
	}
	kernels, err = tiles.Build(target.TileMachine(step), name, step)
	return program, kernels, err
}
