// Package build compiles exactly the kernels that the cells of the tables name.
package build

import (
	"errors"
	"fmt"
	"go/types"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/neon"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// TargetOf returns the back end of a level, or nil for generic.
func TargetOf(level isa.Level) mach.Target {
	switch level.Arch() {
	case "amd64":
		return x86.Target{Level: level}
	case "arm64":
		return neon.Target{}
	}
	return nil
}

// Kernel is a compiled cell.
type Kernel struct {
	tables.Cell
	// Op is the first operation that names the cell.
	Op *Op
	// Tiles takes the place of Code for a Tiled signature. Both are nil at level generic.
	Code  *mach.Kernel
	Tiles *tiles.Kernels
	// Fold takes its place for a signature that Folds, and is the assembly itself.
	Fold    string
	Program *ir.Program
	// Flat is set at level generic if the builds without assembly have a function named as the cell.
	Flat bool
	// Unfused is set if the algorithm uses no FMA at any level.
	Unfused   bool
	firstRow  *tables.Row
	algorithm *types.Func
}

// Op is a function on one element type, with the kernels of its rows.
type Op struct {
	*tables.Function
	Elem isa.Elem
	// Arguments and Results are the Go types of its algorithms.
	Arguments, Results []string
	Kernels            []*Kernel
}

// Index returns the position in op.Kernels of the kernel that a cell names.
func (op *Op) Index(cell tables.Cell) int {
	return slices.IndexFunc(op.Kernels, func(k *Kernel) bool { return k.Cell == cell })
}

// Project is everything that the tables ask for.
type Project struct {
	Source    *front.Source
	Functions []*tables.Function
	Ops       []*Op
	Kernels   []*Kernel
}

// Compile builds the kernels of the functions from the algorithms in source.
func Compile(source *front.Source, functions []*tables.Function) (*Project, error) {
	p := &Project{Source: source, Functions: functions}
	byCell := map[tables.Cell]*Kernel{}
	for _, f := range functions {
		for _, elem := range f.Elems() {
			op := &Op{Function: f, Elem: elem}
			if !f.Signature.Free() {
				op.Arguments, op.Results = f.Signature.Arguments(elem), slices.Repeat([]string{elem.String()}, f.Signature.Results())
			}
			if f.Signature.Tiled() {
				op.Arguments, op.Results = tileOperands(f.Signature, elem)
			}
			if f.Signature.Folds() {
				op.Arguments, op.Results = foldOperands(f.Signature, elem)
			}
			if f.Signature == tables.ToReal {
				op.Results[0] = elem.Part().String()
			}
			p.Ops = append(p.Ops, op)
			if err := p.collect(op, byCell); err != nil {
				return nil, err
			}
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	problems := make([]error, len(p.Kernels))
	for i, k := range p.Kernels {
		group.Go(func() (err error) {
			if k.Op.Signature.Tiled() {
				k.Program, k.Tiles, err = compileTiles(source, k.Op.Signature, k.algorithm, k.Level, k.String())
			} else if k.Op.Signature.Folds() {
				k.Program, k.Fold, err = compileFold(source, k.Op.Signature, k.algorithm, k.Level, k.String())
			} else {
				k.Program, k.Code, err = compile(source, k.algorithm, k.Level, k.String())
			}
			if err != nil {
				problems[i] = k.firstRow.Errorf("%s: %w", k.Cell, err)
			}
			return problems[i]
		})
	}
	if group.Wait() != nil {
		// The first in the tables' order, whichever came first in time.
		return nil, problems[slices.IndexFunc(problems, func(err error) bool { return err != nil })]
	}
	var mismatches []error
	for _, op := range p.Ops {
		mismatches = append(mismatches, op.checkSameBits(), op.checkCycling())
	}
	return p, errors.Join(mismatches...)
}

func (p *Project) collect(op *Op, byCell map[tables.Cell]*Kernel) error {
	for _, rows := range op.Rows[op.Elem] {
		for _, row := range rows {
			if row == nil {
				continue
			}
			for _, cell := range row.Cells {
				if op.Index(cell) >= 0 {
					continue
				}
				algorithm := p.Source.Algorithm(cell.Algorithm)
				if algorithm == nil {
					return row.Errorf("unknown algorithm %s", cell.Algorithm)
				}
				if op.Arguments == nil {
					op.Arguments, op.Results = operandsOf(algorithm)
				}
				if have, want := formatSignature(operandsOf(algorithm)), formatSignature(op.Arguments, op.Results); have != want {
					return row.Errorf("%s is a %s, and %s on %s needs a %s", cell.Algorithm, have, op.Name, op.Elem, want)
				}
				if byCell[cell] == nil {
					byCell[cell] = &Kernel{Cell: cell, Op: op, Unfused: p.Source.Unfused(algorithm), firstRow: row, algorithm: algorithm}
					p.Kernels = append(p.Kernels, byCell[cell])
				}
				op.Kernels = append(op.Kernels, byCell[cell])
			}
		}
	}
	return nil
}

func operandsOf(f *types.Func) (arguments, results []string) {
	typesOf := func(tuple *types.Tuple) (names []string) {
		for v := range tuple.Variables() {
			names = append(names, v.Type().String())
		}
		return names
	}
	return typesOf(f.Signature().Params()), typesOf(f.Signature().Results())
}

func formatSignature(arguments, results []string) string {
	return fmt.Sprintf("func(%s) (%s)", strings.Join(arguments, ", "), strings.Join(results, ", "))
}

func compile(source *front.Source, algorithm *types.Func, level isa.Level, name string) (*ir.Program, *mach.Kernel, error) {
	target := TargetOf(level)
	if target == nil {
		return nil, nil, nil
	}
	program, err := source.Compile(algorithm, target.Features())
	if err != nil {
		return nil, nil, err
	}
	code, err := target.Kernel(name, program)
	return program, code, err
}

// checkSameBits makes sure that all widths of a level and mode agree.
func (op *Op) checkSameBits() error {
	for level, rows := range op.Rows[op.Elem] {
		for mode := range isa.NumModes {
			widest := rows[isa.Level(level).Widest()]
			want := op.Kernels[op.Index(widest.Cells[mode])]
			for _, row := range rows {
				if row == nil {
					continue
				}
				have := op.Kernels[op.Index(row.Cells[mode])]
				isNarrowForm := roundsCorrectly(op.Function, mode) && have.Algorithm+avx512Suffix == want.Algorithm
				if !isNarrowForm && (have.Algorithm != want.Algorithm || have.fuses() != want.fuses()) {
					return row.Errorf("%s may give other bits than %s, which serves the same level and mode at %s", have.Cell, want.Cell, widest.Position)
				}
			}
		}
	}
	return nil
}

func (k *Kernel) fuses() bool { return k.Level.Fused() && k.Program != nil && k.Program.AsksFused }

// checkCycling makes sure that kernels which cycle through an operand never leave
// their main loop early, after which a block could straddle that operand's end.
func (op *Op) checkCycling() error {
	for _, k := range op.Kernels {
		if op.Cycles() && k.Program != nil && !k.Program.Unusual.IsConst(0) {
			return k.firstRow.Errorf("%s cycles through a block, so it may have no Unlikely or lanewise part", k.Cell)
		}
	}
	return nil
}
