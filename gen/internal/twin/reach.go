package twin

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mthintrin/mthintrin/gen/internal/front"
)

// include gives a copy to a function, and to those that it names and that need one.
func (w *Writer) include(function *types.Func) {
	if w.copied[function] {
		return
	}
	w.copied[function] = true
	decl, info := w.Source.Declaration(function)
	ast.Inspect(decl, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && isLocal(info.Defs[name]) {
			w.file.locals[name.Name] = true
		}
		return true
	})
	w.walk(decl.Body, info, func(n ast.Node) {
		w.openFields(n, info)
		switch object := used(n, info).(type) {
		case *types.Func:
			if w.hasSource(object) && !w.servesAsItIs(object.Origin()) {
				w.include(object.Origin())
			}
		case *types.Var:
			if isGlobal(object) && w.Source.IsHiddenConstant(object) {
				initial, info := w.Source.InitialValue(object)
				w.walk(initial, info, func(n ast.Node) { w.openFields(n, info) })
			}
		}
	})
}

func isGlobal(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

func isLocal(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Parent() != nil && !isGlobal(object)
}

func used(n ast.Node, info *types.Info) types.Object {
	name, _ := n.(*ast.Ident)
	return info.Uses[name]
}

func isPanic(n ast.Node, info *types.Info) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && typeutil.Callee(info, call) == types.Universe.Lookup("panic")
}

// walk leaves out the arguments of panic, which are no part of a result.
func (w *Writer) walk(root ast.Node, info *types.Info, visit func(ast.Node)) {
	ast.Inspect(root, func(n ast.Node) bool {
		if n == nil || isPanic(n, info) {
			return false
		}
		visit(n)
		return true
	})
}

// hasSource reports whether a function could be copied. The library's never are.
func (w *Writer) hasSource(function *types.Func) bool {
	decl, _ := w.Source.Declaration(function.Origin())
	return decl != nil && !front.IsLibrary(function.Pkg()) && !w.InMode(function)
}

// servesAsItIs reports whether a twin may call the function itself.
func (w *Writer) servesAsItIs(function *types.Func) bool {
	isPlain := function.Signature().Recv() == nil && namesNoType(function.Signature())
	return isPlain && w.Source.Visible(function) && !w.wouldChange(function, map[*types.Func]bool{})
}

// namesNoType reports whether a type is sure to be the same in twins.
func namesNoType(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic, *types.TypeParam:
		return true
	case *types.Named:
		return t.Obj().Pkg() == nil
	case interface{ Elem() types.Type }:
		return namesNoType(t.Elem())
	case *types.Signature:
		operands := slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables())
		return !slices.ContainsFunc(operands, func(v *types.Var) bool { return !namesNoType(v.Type()) })
	}
	return false
}

// wouldChange reports whether a copy could do anything else than the function does.
func (w *Writer) wouldChange(function *types.Func, visited map[*types.Func]bool) (changes bool) {
	if w.InMode(function) {
		return true
	}
	if visited[function] || !w.hasSource(function) {
		return false
	}
	visited[function] = true
	decl, info := w.Source.Declaration(function)
	w.walk(decl.Body, info, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			changes = changes || info.Types[n].Value == nil && mayFuse(n.Op, info.TypeOf(n))
		case *ast.AssignStmt:
			changes = changes || mayFuse(n.Tok, info.TypeOf(n.Lhs[0]))
		case *ast.ForStmt, *ast.RangeStmt:
			changes = changes || w.Metered
		case *ast.Ident:
			called, ok := info.Uses[n].(*types.Func)
			changes = changes || ok && w.wouldChange(called.Origin(), visited)
		}
	})
	return changes
}

// mayFuse reports whether Go may fuse an operation on a type with a later sum.
// It turns a quotient by a power of two into a product.
func mayFuse(operator token.Token, t types.Type) bool {
	if t == nil || !slices.Contains([]token.Token{token.MUL, token.QUO, token.MUL_ASSIGN, token.QUO_ASSIGN}, operator) {
		return false
	}
	basic, isBasic := t.Underlying().(*types.Basic)
	return !isBasic || basic.Info()&(types.IsFloat|types.IsComplex) != 0
}

// openFields notes the hidden fields that a node needs.
func (w *Writer) openFields(n ast.Node, info *types.Info) {
	open := func(field *types.Var) {
		if !w.isVisibleField(field) {
			w.opened[field.Origin()] = true
		}
	}
	openAll := func(t types.Type) {
		if shape, ok := pointee(t).Underlying().(*types.Struct); ok {
			for field := range shape.Fields() {
				open(field)
			}
		}
	}
	switch n := n.(type) {
	case *ast.SelectorExpr:
		if selection := info.Selections[n]; selection != nil {
			for _, field := range fieldsOf(selection) {
				open(field)
			}
		}
	case *ast.CompositeLit:
		if len(n.Elts) > 0 && info.TypeOf(n) != nil {
			openAll(info.TypeOf(n))
		}
	case *ast.CallExpr: // both sides of a conversion must have the same fields
		if info.Types[n.Fun].IsType() && len(n.Args) == 1 && info.TypeOf(n.Args[0]) != nil {
			openAll(info.TypeOf(n.Fun))
			openAll(info.TypeOf(n.Args[0]))
		}
	}
}

func (w *Writer) isVisibleField(field *types.Var) bool {
	return field.Exported() || field.Pkg() == w.file.root
}

// pointee returns what a pointer points to, and any other type itself.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// fieldsOf returns the fields that a selection goes through, embedded ones too.
func fieldsOf(selection *types.Selection) (fields []*types.Var) {
	indexes, t := selection.Index(), selection.Recv()
	if selection.Kind() != types.FieldVal {
		indexes = indexes[:len(indexes)-1]
	}
	for _, i := range indexes {
		field := pointee(t).Underlying().(*types.Struct).Field(i)
		fields, t = append(fields, field), field.Type()
	}
	return fields
}
