package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// callee is a function value: a declared function, or a literal with the frame around it.
type callee struct {
	function      *types.Func
	typeArguments map[*types.TypeParam]types.Type
	literal       *ast.FuncLit
	around        *frame
}

// namedFunction returns the function that e names, or nil.
func (f *frame) namedFunction(e ast.Expr) *callee {
	var name *ast.Ident
	switch e := Uninstantiated(f.info, e).(type) {
	case *ast.Ident:
		name = e
	case *ast.SelectorExpr:
		if f.info.Selections[e] == nil {
			name = e.Sel
		}
	}
	function, ok := f.info.Uses[name].(*types.Func)
	if !ok {
		return nil
	}
	return f.instance(function, f.info.Instances[name].TypeArgs)
}

func (f *frame) instance(function *types.Func, arguments *types.TypeList) *callee {
	c := &callee{function: function.Origin(), typeArguments: map[*types.TypeParam]types.Type{}}
	for i, parameter := range TypeParameters(c.function) {
		c.typeArguments[parameter] = f.concrete(arguments.At(i))
	}
	return c
}

func (f *frame) closure(literal *ast.FuncLit) value {
	around := *f
	around.variables = map[*types.Var]*cell{}
	for n := range ast.Preorder(literal) {
		name, _ := n.(*ast.Ident)
		if variable, _ := f.info.Uses[name].(*types.Var); f.variables[variable] != nil {
			around.variables[variable] = f.variables[variable]
			f.variables[variable].escapes = true
		}
	}
	return value{callee: &callee{function: f.function, typeArguments: f.typeArguments, literal: literal, around: &around}}
}

func (f *frame) call(call *ast.CallExpr) value {
	if f.info.Types[call.Fun].IsType() {
		return f.conversion(f.typeOf(call), call.Args[0])
	}
	object := typeutil.Callee(f.info, call)
	if builtin, ok := object.(*types.Builtin); ok {
		return f.builtin(builtin.Name(), call)
	}
	// The arguments of a lanewise function may be outside the subset.
	if function, ok := object.(*types.Func); ok && f.isLanewise(function.Origin()) {
		f.abandon()
	}
	signature := f.typeOf(call.Fun).Underlying().(*types.Signature)
	var called *callee
	arguments := f.ordered(func() (receiver []value) {
		called, receiver = f.calleeOf(call)
		f.checkCallable(called)
		arguments := f.evalList(call.Args)
		if fixed := signature.Params().Len() - 1; signature.Variadic() && !call.Ellipsis.IsValid() {
			rest := f.pointer(nowhere{})
			if len(arguments) > fixed {
				rest = f.slice(f.allocate(value{parts: slices.Clone(arguments[fixed:])}), len(arguments)-fixed)
			}
			arguments = append(arguments[:fixed], rest)
		}
		return append(receiver, arguments...)
	})
	if called.literal == nil {
		if result, ok := f.primitive(called.function, arguments); ok {
			return f.counted(result)
		}
		if result, ok := f.libraryCall(called, arguments); ok {
			return result
		}
	}
	return f.inline(called, arguments)
}

// isLanewise ignores the directive in users' code, where it would hide side effects.
func (f *frame) isLanewise(function *types.Func) bool {
	return (f.formula == nil || f.own) && IsLanewise(f.source.functions[function].decl)
}

// calleeOf also returns the receiver of a method.
func (f *frame) calleeOf(call *ast.CallExpr) (called *callee, receiver []value) {
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	selection := f.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		function := f.usable(f.eval(call.Fun))
		if function.callee == nil { // nil
			f.abandon()
		}
		return function.callee, nil
	}
	method, path := selection.Obj().(*types.Func), selection.Index()
	wanted := method.Signature().Recv().Type()
	if types.IsInterface(wanted) {
		f.fail("the call of %s goes through an interface, which cannot be compiled; call the method on a concrete type", types.ExprString(selector))
	}
	at, t := f.field(selector.X, path[:len(path)-1])
	_, hasPointer := t.Underlying().(*types.Pointer)
	_, wantsPointer := wanted.(*types.Pointer)
	called = f.instance(method, ReceiverArguments(method))
	switch {
	case wantsPointer && !hasPointer:
		return called, []value{f.address(at)}
	case hasPointer && !wantsPointer:
		at = f.dereference(at.load(f))
	}
	return called, []value{at.load(f)}
}

// checkCallable comes before the arguments, since a function without source is the better thing to report.
func (f *frame) checkCallable(c *callee) {
	function := c.function
	if f.formula != nil && !f.own && IsLibrary(function.Pkg()) && f.formula.Library.Name(function) == "" {
		f.fail("%s.%s has no form for formulas; call the functions of one element in mth, relaxed and precise", function.Pkg().Name(), function.Name())
	}
	if c.literal != nil || f.source.functions[function].decl != nil || bitCasts[function.FullName()] != types.Invalid {
		return
	}
	if f.formula == nil {
		f.fail("%s is outside the subset: only a lanewise function may call it", function.FullName())
	}
	if f.formula.Library.Name(function) == "" {
		f.fail("%s has side effects, or no Go source that can be compiled; call it outside the formula, and pass its result in", function.FullName())
	}
}

// maxReentry is how often a function may be among its own callers. That is no
// recursion if it runs a function that it was given, which calls it again.
const maxReentry = 2

func (f *frame) inline(c *callee, arguments []value) value {
	inner, signature := f.enter(c)
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		parameters = slices.Insert(parameters, 0, signature.Recv())
	}
	for i, parameter := range parameters {
		inner.declare(parameter, arguments[i])
	}
	for result := range signature.Results().Variables() {
		inner.declare(result, inner.zero(result.Type()))
	}
	ended := inner.block(inner.body.List)
	f.unordered = f.unordered[:inner.firstUnordered]
	returned := ended.to(destination{kind: token.RETURN})
	switch {
	case signature.Results().Len() == 0:
		inner.arrive(ended, destination{kind: token.RETURN})
		f.store = inner.withoutOwnCells()
		return value{}
	case returned == nil:
		f.abandon()
	}
	f.store = returned.store
	return returned.result
}

func (f *frame) enter(c *callee) (*frame, *types.Signature) {
	inner := &frame{
		execution: f.execution, caller: f, function: c.function, typeArguments: c.typeArguments, own: isOwn(c.function.Pkg()),
		variables: map[*types.Var]*cell{}, labeled: map[types.Object]ast.Stmt{}, firstCell: f.cells + 1, firstUnordered: len(f.unordered),
	}
	signature := c.function.Signature()
	if c.literal != nil {
		inner.body, inner.info, inner.variables = c.literal.Body, c.around.info, maps.Clone(c.around.variables)
		signature = inner.info.TypeOf(c.literal).(*types.Signature)
	} else {
		declared := f.source.functions[c.function]
		inner.body, inner.info = declared.decl.Body, declared.info
	}
	inner.at, inner.results = inner.body, signature.Results()
	entries := 0
	for caller := f; caller != nil; caller = caller.caller {
		if caller.body == inner.body {
			entries++
		}
		if entries > maxReentry {
			caller.fail("recursion cannot be compiled; write a loop instead")
		}
	}
	if f.formula != nil && !inner.own && c.literal == nil {
		inner.checkTyped()
	}
	return inner, signature
}

// withoutOwnCells returns the store as the frame's caller sees it.
func (f *frame) withoutOwnCells() store {
	outer := maps.Clone(f.store)
	maps.DeleteFunc(outer, func(c *cell, _ value) bool { return c.id >= f.firstCell && !c.escapes })
	return outer
}
