package front

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// execution is one symbolic run of an algorithm.
type execution struct {
	source  *Source
	b       *ir.Builder
	globals map[*types.Var]value
	tables  map[*types.Var]*ir.Table

	run       run
	path      *ir.Value // the lanes that reach the current statement
	left      *ir.Value // the lanes that this run has given up
	inLoop    bool
	depth     int
	asksFused bool
}

// run says which conditions count as false.
type run uint8

const (
	hotRun  run = iota // the Unlikely and the Exotic ones
	warmRun            // the Exotic ones
	fullRun
)

// frame is one inlined call.
type frame struct {
	*execution
	info          *types.Info
	typeArguments map[*types.TypeParam]types.BasicKind
	variables     map[*types.Var]value
	results       *types.Tuple
}

// Execution unwinds with one of these two.
type (
	subsetError struct{ error }
	// abandonedPath ends a branch that called a lanewise function.
	abandonedPath struct{}
)

func (f *frame) fail(at ast.Node, format string, args ...any) {
	panic(subsetError{fmt.Errorf("%s: %s", f.source.Position(at.Pos()), fmt.Sprintf(format, args...))})
}

// Compile translates a function of scalars for a target with these features.
func (s *Source) Compile(algorithm *types.Func, features ir.Features) (program *ir.Program, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case subsetError:
			err = problem.error
		case abandonedPath:
			err = fmt.Errorf("%s: every lane of %s goes to a lanewise function", s.Position(algorithm.Pos()), algorithm.Name())
		default:
			panic(problem)
		}
	}()
	features.Fused = features.Fused && !s.Unfused(algorithm)
	program = s.execute(algorithm, ir.NewBuilder(features))
	if !slices.ContainsFunc(slices.Concat(program.Arguments, program.Results), func(o ir.Operand) bool { return o.Width != 16 }) {
		b := ir.NewBuilder(features)
		b.ShortLanes = true
		if short := s.execute(algorithm, b); short.Widest() == 16 && short.Unusual.IsConst(0) {
			return short, nil
		}
	}
	return program, nil
}

func (s *Source) execute(algorithm *types.Func, b *ir.Builder) *ir.Program {
	e := &execution{source: s, b: b, globals: map[*types.Var]value{}, tables: map[*types.Var]*ir.Table{}}
	top := &frame{execution: e}
	decl := s.functions[algorithm].decl
	program := &ir.Program{}
	arguments := top.bindOperands(decl, algorithm.Signature(), program)
	execute := func(kind run) (results []*ir.Value, left *ir.Value) {
		e.run, e.path, e.left = kind, b.Bool(true), b.Bool(false)
		results = top.pack(program.Results, top.inline(decl, algorithm, nil, arguments))
		return results, e.left
	}
	program.Hot, program.Unusual = execute(hotRun)
	program.Full, program.Rare = execute(fullRun)
	program.Warm, program.Exotic = execute(warmRun)
	if program.Unusual.IsConst(1) {
		top.fail(decl, "every lane of %s is Unlikely", algorithm.Name())
	}
	program.AsksFused = e.asksFused && !s.Unfused(algorithm)
	return program
}

// giveUp records that this run's results do not hold for the current lanes
// where mask is set.
func (f *frame) giveUp(at ast.Node, mask *ir.Value) {
	if f.inLoop {
		f.fail(at, "a loop that depends on the data may not hold Unlikely or call a lanewise function")
	}
	f.left = f.b.Either(f.left, f.b.Both(f.path, mask))
}

// under runs body for the lanes of mask, and reports whether they stay in
// vector code.
func (f *frame) under(mask *ir.Value, body func()) (survived bool) {
	path, depth := f.path, f.depth
	defer func() {
		f.path, f.depth = path, depth
		if problem := recover(); problem != nil && problem != (abandonedPath{}) {
			panic(problem)
		}
	}()
	f.path = f.b.Both(path, mask)
	body()
	return true
}
