package front

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// outcome says which lanes returned in a statement, and with what.
type outcome struct {
	returned *ir.Value
	result   value
}

func (f *frame) fellThrough() outcome { return outcome{returned: f.b.Bool(false)} }

func (f *frame) block(list []ast.Stmt) outcome {
	for i, statement := range list {
		first := f.statement(statement)
		if !first.returned.IsConst(0) {
			return f.branch(statement, first.returned,
				func() outcome { return outcome{f.b.Bool(true), first.result} },
				func() outcome { return f.block(list[i+1:]) })
		}
	}
	return f.fellThrough()
}

func (f *frame) statement(s ast.Stmt) outcome {
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		return f.block(s.List)
	case *ast.DeclStmt:
		f.declare(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		values := f.evalList(s.Rhs)
		if operator := AssignOperator(s.Tok); operator != token.ILLEGAL {
			values[0] = f.binary(s, operator, f.eval(s.Lhs[0]), values[0])
		}
		for i, target := range s.Lhs {
			f.assign(target, values[i])
		}
	case *ast.IncDecStmt:
		x, operator := f.eval(s.X), token.ADD
		if s.Tok == token.DEC {
			operator = token.SUB
		}
		f.assign(s.X, f.binary(s, operator, x, f.constant(x.kind, constant.MakeInt64(1))))
	case *ast.ReturnStmt:
		return f.returning(s)
	case *ast.IfStmt:
		f.statement(s.Init)
		return f.branch(s, f.eval(s.Cond).node,
			func() outcome { return f.statement(s.Body) },
			func() outcome { return f.statement(s.Else) })
	case *ast.SwitchStmt:
		if s.Tag != nil {
			f.fail(s, "a switch with a tag is outside the subset")
		}
		f.statement(s.Init)
		return f.cases(s.Body.List, nil)
	case *ast.ForStmt:
		f.forLoop(s)
	case *ast.RangeStmt:
		f.rangeLoop(s)
	default:
		f.fail(s, "this statement is outside the subset")
	}
	return f.fellThrough()
}

func (f *frame) returning(s *ast.ReturnStmt) outcome {
	results := f.evalList(s.Results)
	if len(results) == 0 {
		for named := range f.results.Variables() {
			results = append(results, f.variables[named])
		}
	}
	if len(results) == 1 {
		return outcome{f.b.Bool(true), results[0]}
	}
	return outcome{f.b.Bool(true), value{parts: results}}
}

func (f *frame) cases(clauses, otherwise []ast.Stmt) outcome {
	if len(clauses) == 0 {
		return f.block(otherwise)
	}
	clause := clauses[0].(*ast.CaseClause)
	if clause.List == nil {
		return f.cases(clauses[1:], clause.Body)
	}
	matches := f.b.Bool(false)
	for _, condition := range clause.List {
		matches = f.b.Either(matches, f.eval(condition).node)
	}
	return f.branch(clause, matches,
		func() outcome { return f.block(clause.Body) },
		func() outcome { return f.cases(clauses[1:], otherwise) })
}

// branch runs both arms and merges their variables and results by the mask.
func (f *frame) branch(at ast.Node, mask *ir.Value, then, otherwise func() outcome) outcome {
	if mask.IsConst(1) {
		return then()
	}
	if mask.IsConst(0) {
		return otherwise()
	}
	var yes, no outcome
	yesVariables, noVariables := maps.Clone(f.variables), f.variables
	f.variables = yesVariables
	yesSurvived := f.under(mask, func() { yes = then() })
	yesVariables, f.variables = f.variables, noVariables
	noSurvived := f.under(f.b.Not(mask), func() { no = otherwise() })
	switch {
	case !yesSurvived && !noSurvived:
		panic(abandonedPath{})
	case !yesSurvived:
		return no
	case !noSurvived:
		f.variables = yesVariables
		return yes
	case no.returned.IsConst(1):
		f.variables = yesVariables
	case !yes.returned.IsConst(1):
		for _, variable := range inSourceOrder(f.variables) {
			if v, shared := yesVariables[variable]; shared {
				f.variables[variable] = f.choose(at, mask, v, f.variables[variable])
			}
		}
	}
	merged := outcome{f.b.Select(mask, yes.returned, no.returned), yes.result}
	if yes.returned.IsConst(0) {
		merged.result = no.result
	} else if !no.returned.IsConst(0) {
		merged.result = f.choose(at, mask, yes.result, no.result)
	}
	return merged
}

// inSourceOrder keeps the generated code independent of map order.
func inSourceOrder(variables map[*types.Var]value) []*types.Var {
	return slices.SortedFunc(maps.Keys(variables), func(a, b *types.Var) int { return cmp.Compare(a.Pos(), b.Pos()) })
}

func (f *frame) declare(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		values := f.evalList(spec.Values)
		for i, name := range spec.Names {
			if len(spec.Values) == 0 {
				values = append(values, f.zero(name, f.info.TypeOf(name)))
			}
			f.assign(name, values[i])
		}
	}
}

func (f *frame) assign(target ast.Expr, v value) {
	var whole ast.Expr
	var part int
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		variable, _ := f.info.ObjectOf(target).(*types.Var)
		if target.Name == "_" {
			return
		}
		if variable.Kind() != types.PackageVar {
			f.variables[variable] = v
			return
		}
	case *ast.SelectorExpr:
		if selection := f.info.Selections[target]; selection != nil && !selection.Indirect() && len(selection.Index()) == 1 {
			whole, part = target.X, selection.Index()[0]
		}
	case *ast.IndexExpr:
		if array, ok := f.info.TypeOf(target.X).Underlying().(*types.Array); ok {
			whole, part = target.X, f.static(target.Index, int(array.Len())-1)
		}
	}
	if whole == nil {
		f.fail(target, "only local variables, their fields and their array elements may be assigned")
	}
	parts := slices.Clone(f.eval(whole).parts)
	parts[part] = v
	f.assign(whole, value{parts: parts})
}

// rootVariable returns the v of v.a[i].b, or nil.
func (f *frame) rootVariable(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		variable, _ := f.info.ObjectOf(e).(*types.Var)
		return variable
	case *ast.SelectorExpr:
		return f.rootVariable(e.X)
	case *ast.IndexExpr:
		return f.rootVariable(e.X)
	}
	return nil
}
