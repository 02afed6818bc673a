package front

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Formula is a user's function of scalars and uniforms, at one choice of its type
// arguments. It collects the variables that its compilations read, so they must not run at once.
type Formula struct {
	Function      *types.Func
	TypeArguments map[*types.TypeParam]types.Type
	// Variables starts with the uniform parameters. Compiling adds the package variables that are read.
	Variables []*types.Var
	Library   Library
}

// Library knows which calls have kernels of their own.
type Library interface {
	// Name returns that of a function in the tables, or "" if it has no kernel.
	Name(function *types.Func) string
	// Algorithm returns the one that serves a function on a type at the level being
	// compiled, and whether it is built with FMA.
	Algorithm(function *types.Func, kind types.BasicKind) (algorithm *types.Func, fused bool)
}

func (formula *Formula) variableIndex(v *types.Var) int {
	if !slices.Contains(formula.Variables, v) {
		formula.Variables = append(formula.Variables, v)
	}
	return slices.Index(formula.Variables, v)
}

// BoolWidth is that of the integer, 0 or 1, in which a kernel takes and gives a bool.
const BoolWidth ir.Width = 16

// CompileFormula translates a formula for a target with these features. Each
// number in its other parameters and in its results is an operand. A version of
// the program that no lane can use has no results.
func (s *Source) CompileFormula(formula *Formula, features ir.Features) (program *ir.Program, err error) {
	refusal, refused := catching[*Refusal](func() {
		// An int counter or index should not halve the lanes of a formula on float32.
		_, needsWide := catching[needsWideInt](func() { program = s.executeFormula(formula, features, 32) })
		if needsWide || program.Widest() > 32 {
			program = s.executeFormula(formula, features, 64)
		}
	})
	if refused {
		return nil, refusal
	}
	return program, program.Verify(features)
}

func (s *Source) executeFormula(formula *Formula, features ir.Features, intWidth ir.Width) *ir.Program {
	e, program := s.newExecution(ir.NewBuilder(features)), &ir.Program{}
	e.formula, e.intWidth = formula, intWidth
	top, signature := e.outside(formula.Function), formula.Function.Signature()
	top.typeArguments = formula.TypeArguments
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		parameters = slices.Insert(parameters, 0, signature.Recv())
	}
	columns := map[*types.Var]value{}
	for _, parameter := range parameters {
		if !slices.Contains(formula.Variables, parameter) {
			columns[parameter] = top.zero(parameter.Type()).mapLeaves(func(leaf value) *ir.Value { return top.input(program, leaf) })
		}
	}
	top.versions(program, func() []*ir.Value {
		var arguments []value
		for _, parameter := range parameters {
			argument, isColumn := columns[parameter]
			if !isColumn {
				argument = top.uniform(parameter).load(top)
			}
			arguments = append(arguments, argument)
		}
		return top.outputs(top.inline(&callee{function: formula.Function, typeArguments: formula.TypeArguments}, arguments))
	})
	return program
}

func (f *frame) input(p *ir.Program, like value) *ir.Value {
	w := f.operandWidth(like)
	input := f.b.Input(len(p.Inputs), w)
	if p.Inputs = append(p.Inputs, input); like.kind == types.Bool {
		return f.b.Not(f.isZero(input))
	}
	return input
}

func (f *frame) operandWidth(like value) ir.Width {
	if f.isNarrow(like.kind) || f.intWidth == 32 && like.node.Width == 64 && like.kind != types.Bool {
		panic(needsWideInt{})
	}
	if like.kind == types.Bool {
		return BoolWidth
	}
	return like.node.Width
}

func (f *frame) outputs(v value) (nodes []*ir.Value) {
	if v.node == nil {
		for _, part := range f.partsOf(v) {
			nodes = append(nodes, f.outputs(part)...)
		}
		return nodes
	}
	if w := f.operandWidth(v); v.kind == types.Bool {
		return []*ir.Value{f.b.Select(v.node, f.b.Const(w, 1), f.b.Const(w, 0))}
	}
	return []*ir.Value{v.node}
}

// mathHelpers names the functions of package builtin that stand for those of
// math, which are assembly on some architectures.
var mathHelpers = map[string]string{"math.Min": "MathMin", "math.Max": "MathMax"}

// IsMathLgamma reports whether this is the one function of package math that has a result more than its kernel.
func IsMathLgamma(function *types.Func) bool { return function.FullName() == "math.Lgamma" }

// libraryCall inlines the algorithm that the scalar call would run, with its own use of FMA.
func (f *frame) libraryCall(c *callee, arguments []value) (result value, ok bool) {
	if f.formula == nil || f.own {
		return value{}, false
	}
	if helper := mathHelpers[c.function.FullName()]; helper != "" {
		return f.helper(helper, arguments...), true
	}
	if f.formula.Library.Name(c.function) == "" {
		return value{}, false
	}
	kind := types.Float64
	for _, argument := range c.typeArguments {
		kind = basicKind(argument)
	}
	algorithm, fused := f.formula.Library.Algorithm(c.function, kind)
	varies := f.loop != nil
	for i, argument := range arguments {
		arguments[i] = f.convert(argument, basicKind(algorithm.Signature().Params().At(i).Type()))
		varies = varies || slices.ContainsFunc(argument.leaves(), func(leaf value) bool { return leaf.node.Varies })
	}
	outerFused, outerRun := f.fused, f.run
	if f.fused = fused && !f.source.Unfused(algorithm); !varies {
		f.run = fullRun // which is computed once, for all three versions
	}
	result = f.inline(&callee{function: algorithm}, arguments)
	f.fused, f.run = outerFused, outerRun
	if IsMathLgamma(c.function) {
		result = value{parts: []value{result, f.helper("GammaSign", arguments...)}}
	}
	return result, true
}

// checkTyped refuses a function with an error in it. Errors elsewhere in its package
// do not count: it may call the very functions that are yet to be generated.
func (f *frame) checkTyped() {
	decl := f.source.functions[f.function].decl
	for _, problem := range f.source.packages[f.function.Pkg()].TypeErrors {
		if decl.Pos() <= problem.Pos && problem.Pos < decl.End() {
			f.at = &ast.BadExpr{From: problem.Pos}
			f.fail("%s", problem.Msg)
		}
	}
}
