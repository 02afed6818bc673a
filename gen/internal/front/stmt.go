package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) statement(s ast.Stmt) outcome {
	if s == nil {
		return f.fellThrough()
	}
	outer := f.at
	f.at, f.unordered = s, f.unordered[:f.firstUnordered]
	ended := f.execute(s)
	f.at, f.unordered = outer, f.unordered[:f.firstUnordered]
	return ended
}

func (f *frame) execute(s ast.Stmt) outcome {
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		return f.block(s.List)
	case *ast.ExprStmt:
		f.eval(s.X)
	case *ast.DeclStmt:
		f.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		if operator := AssignOperator(s.Tok); operator != token.ILLEGAL {
			f.update(s.Lhs[0], operator, func() value { return f.eval(s.Rhs[0]) })
		} else {
			f.assign(s.Lhs, func() []value { return f.evalList(s.Rhs) })
		}
	case *ast.IncDecStmt:
		operator := token.ADD
		if s.Tok == token.DEC {
			operator = token.SUB
		}
		f.update(s.X, operator, func() value { return f.small(f.kindOf(f.typeOf(s.X)), 1) })
	case *ast.ReturnStmt:
		return f.returning(s)
	case *ast.BranchStmt:
		return f.jumping(s)
	case *ast.LabeledStmt:
		f.labeled[f.info.Defs[s.Label]] = s.Stmt
		return f.statement(s.Stmt)
	case *ast.IfStmt:
		f.statement(s.Init)
		return f.branch(f.eval(s.Cond).node,
			func() outcome { return f.statement(s.Body) },
			func() outcome { return f.statement(s.Else) })
	case *ast.SwitchStmt:
		return f.switching(s)
	case *ast.ForStmt:
		return f.forLoop(s)
	case *ast.RangeStmt:
		return f.rangeLoop(s)
	case *ast.TypeSwitchStmt:
		f.fail("a type switch needs an interface, which cannot be compiled; write a function for each type")
	default:
		f.fail("go, defer, select and sending are side effects; do that outside the formula")
	}
	return f.fellThrough()
}

func (f *frame) declare(variable *types.Var, v value) { f.variables[variable] = f.newCell(v) }

func (f *frame) declaration(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		values := f.ordered(func() []value { return f.evalList(spec.Values) })
		for i, name := range spec.Names {
			variable := f.info.Defs[name].(*types.Var)
			if len(spec.Values) == 0 {
				values = append(values, f.zero(variable.Type()))
			}
			f.declare(variable, values[i])
		}
	}
}

// assign finds the places of the targets before it assigns any, as Go does.
func (f *frame) assign(targets []ast.Expr, values func() []value) {
	places := make([]place, len(targets))
	for i, target := range targets {
		name, _ := ast.Unparen(target).(*ast.Ident)
		if name == nil || name.Name != "_" && f.info.Defs[name] == nil {
			places[i] = f.locate(target)
		}
	}
	for i, v := range values() {
		name, _ := targets[i].(*ast.Ident)
		if declared, ok := f.info.Defs[name].(*types.Var); ok {
			f.declare(declared, v)
		} else if places[i] != nil {
			places[i].assign(f, v)
		}
	}
}

// update runs target op= operand.
func (f *frame) update(target ast.Expr, operator token.Token, operand func() value) {
	at := f.locate(target)
	at.assign(f, f.binary(operator, at.load(f), operand()))
}

func (f *frame) returning(s *ast.ReturnStmt) outcome {
	results := f.evalList(s.Results)
	for i := len(results); i < f.results.Len(); i++ {
		results = append(results, f.store[f.variables[f.results.At(i)]])
	}
	returned := jump{to: destination{kind: token.RETURN}, store: f.withoutOwnCells(), result: value{parts: results}}
	if len(results) == 1 {
		returned.result = results[0]
	}
	return f.leave(returned)
}

func (f *frame) jumping(s *ast.BranchStmt) outcome {
	target := f.breakFrom
	switch {
	case s.Tok == token.FALLTHROUGH: // cases runs the next clause
		return f.fellThrough()
	case s.Tok == token.GOTO:
		label := f.info.Uses[s.Label].Pos()
		if label < s.Pos() {
			f.fail("a goto that jumps backward cannot be compiled; write a for loop")
		}
		return f.jumpTo(destination{token.GOTO, label})
	case s.Label != nil:
		target = f.labeled[f.info.Uses[s.Label]]
	case s.Tok == token.CONTINUE:
		target = f.continueIn
	}
	return f.jumpTo(destination{s.Tok, target.Pos()})
}

func (f *frame) switching(s *ast.SwitchStmt) outcome {
	f.statement(s.Init)
	matches := func(e ast.Expr) *ir.Value { return f.eval(e).node }
	if s.Tag != nil {
		f.refuseInterfaces(s.Tag)
		tag := f.eval(s.Tag)
		matches = func(e ast.Expr) *ir.Value {
			f.refuseInterfaces(e)
			return f.binary(token.EQL, tag, f.eval(e)).node
		}
	}
	outer := f.breakFrom
	f.breakFrom = s
	ended := f.cases(s.Body.List, 0, matches)
	f.breakFrom = outer
	return f.arrive(ended, destination{token.BREAK, s.Pos()})
}

// cases tries the clauses from the first on, and then the default.
func (f *frame) cases(clauses []ast.Stmt, first int, matches func(ast.Expr) *ir.Value) outcome {
	isDefault := func(clause ast.Stmt) bool { return clause.(*ast.CaseClause).List == nil }
	if first == len(clauses) {
		if i := slices.IndexFunc(clauses, isDefault); i >= 0 {
			return f.clause(clauses[i:])
		}
		return f.fellThrough()
	}
	matched := f.b.Bool(false)
	for _, e := range clauses[first].(*ast.CaseClause).List {
		matched = f.thenAlso(matched, token.LOR, func() *ir.Value { return matches(e) })
	}
	return f.branch(matched,
		func() outcome { return f.clause(clauses[first:]) },
		func() outcome { return f.cases(clauses, first+1, matches) })
}

// clause runs the first of the clauses, and those that it falls through to.
func (f *frame) clause(clauses []ast.Stmt) outcome {
	body := clauses[0].(*ast.CaseClause).Body
	ended := f.block(body)
	if len(body) > 0 && isFallthrough(body[len(body)-1]) {
		return f.sequence(ended, func() outcome { return f.clause(clauses[1:]) })
	}
	return ended
}

func isFallthrough(s ast.Stmt) bool {
	if labeled, ok := s.(*ast.LabeledStmt); ok {
		return isFallthrough(labeled.Stmt)
	}
	jump, ok := s.(*ast.BranchStmt)
	return ok && jump.Tok == token.FALLTHROUGH
}
