package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// global returns the place of a package variable. The library's own are its
// constant tables. A formula reads the others at each call, unless it is a
// constant that generated code could not name.
func (f *frame) global(v *types.Var) place {
	if f.formula != nil && !isOwn(v.Pkg()) && !f.source.IsHiddenConstant(v) {
		if !f.source.Visible(v) && f.source.IsStandard(v.Pkg()) {
			f.fail("the variable %s.%s may change, and Go lets no other package read it; compute this outside the formula", v.Pkg().Name(), v.Name())
		}
		return f.uniform(v)
	}
	declared, ok := f.source.globals[v]
	if !ok {
		f.fail("%s is neither a local variable nor a package-level one with an initial value", v.Name())
	}
	initial := (&frame{execution: f.execution, caller: f, info: declared.info, own: isOwn(v.Pkg())}).eval(declared.initial)
	initial.name = v.Name()
	return &fixed{initial}
}

// Visible reports whether the root package can name an object that is not local.
func (s *Source) Visible(object types.Object) bool {
	pkg := object.Pkg()
	return pkg == nil || pkg == s.Root.Types || object.Exported() && s.importable(pkg.Path())
}

func (s *Source) importable(path string) bool {
	last := strings.LastIndex("/"+path+"/", "/internal/")
	return last < 0 || last > 0 && strings.HasPrefix(s.Root.PkgPath+"/", path[:last])
}

// IsHiddenConstant reports whether v is another package's unexported variable
// that keeps its initial value, a literal of constants, for ever.
func (s *Source) IsHiddenConstant(v *types.Var) bool {
	declared, ok := s.globals[v]
	if v.Pkg() == s.Root.Types || v.Exported() || !ok || !isLiteral(declared.info, declared.initial) {
		return false
	}
	return s.onlyRead(v, map[*types.Var]bool{})
}

func isLiteral(info *types.Info, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.KeyValueExpr:
		return isLiteral(info, e.Value)
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(element ast.Expr) bool { return !isLiteral(info, element) })
	}
	return info.Types[e].Value != nil
}

// onlyRead reports whether nothing is written to v or through it. It follows slices of v, and
// pointers to it, into local variables and the functions that they are passed to, and suspects all else.
func (s *Source) onlyRead(v *types.Var, visited map[*types.Var]bool) bool {
	pkg, reads := s.packages[v.Pkg()], true
	if visited[v] {
		return true
	}
	visited[v] = true
	for _, file := range pkg.Syntax {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && pkg.TypesInfo.Uses[name] == v {
				reads = reads && s.isRead(pkg.TypesInfo, name, stack, visited)
			}
			return reads
		})
	}
	return reads
}

func (s *Source) isRead(info *types.Info, e ast.Expr, parents []ast.Node, visited map[*types.Var]bool) bool {
	onward := func(outer ast.Expr) bool { return s.isRead(info, outer, parents[:len(parents)-1], visited) }
	copies := !refers(info.TypeOf(e))
	switch parent := parents[len(parents)-1].(type) {
	case *ast.ParenExpr:
		return onward(parent)
	case *ast.IndexExpr:
		return parent.X != e || onward(parent)
	case *ast.SliceExpr:
		return parent.X != e || onward(parent)
	case *ast.SelectorExpr:
		return info.Selections[parent].Kind() == types.FieldVal && onward(parent)
	case *ast.StarExpr:
		return onward(parent)
	case *ast.UnaryExpr:
		return parent.Op != token.AND || onward(parent)
	case *ast.IncDecStmt:
		return false
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, e) {
			return localVariable(info, e) != nil
		}
		if copies || len(parent.Lhs) != len(parent.Rhs) {
			return copies
		}
		alias := localVariable(info, parent.Lhs[slices.Index(parent.Rhs, e)])
		return alias != nil && s.onlyRead(alias, visited)
	case *ast.RangeStmt:
		return parent.X == e && (parent.Value == nil || !refers(info.TypeOf(parent.Value)))
	case *ast.CallExpr:
		switch called := typeutil.Callee(info, parent).(type) {
		case *types.Builtin:
			return copies || called.Name() == "len"
		case *types.Func:
			parameters, i := called.Origin().Signature().Params(), slices.Index(parent.Args, e)
			followed := s.functions[called.Origin()].decl != nil && !called.Signature().Variadic() && parameters.Len() == len(parent.Args)
			return copies || followed && !isMethodExpression(info, parent.Fun) && s.onlyRead(parameters.At(i), visited)
		}
	}
	return copies
}

// localVariable returns the one that e names, or nil. A result is not local, since a bare return hands it on.
func localVariable(info *types.Info, e ast.Expr) *types.Var {
	name, _ := e.(*ast.Ident)
	if v, ok := info.ObjectOf(name).(*types.Var); ok && (v.Kind() == types.LocalVar || v.Kind() == types.ParamVar) {
		return v
	}
	return nil
}

func isMethodExpression(info *types.Info, e ast.Expr) bool {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	return ok && info.Selections[selector] != nil && info.Selections[selector].Kind() == types.MethodExpr
}

// refers reports whether a copy of a value may share memory with it.
func refers(t types.Type) bool {
	if t == nil { // the blank identifier
		return false
	}
	switch shape := t.Underlying().(type) {
	case *types.Basic:
		return shape.Kind() == types.UnsafePointer
	case *types.Array:
		return refers(shape.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(shape.Fields()), func(field *types.Var) bool { return refers(field.Type()) })
	}
	return true
}
