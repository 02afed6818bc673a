package toc

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
)

func (s *scope) statements(list []ast.Stmt) {
	for _, statement := range list {
		s.statement(statement)
	}
}

func (s *scope) statement(statement ast.Stmt) {
	switch st := statement.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		s.printf("{")
		s.statements(st.List)
		s.printf("}")
	case *ast.ExprStmt:
		s.printf("%s;", s.expr(st.X))
	case *ast.DeclStmt:
		s.declare(st.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		if operator := front.AssignOperator(st.Tok); operator != token.ILLEGAL {
			s.printf("%s = %s;", s.expr(st.Lhs[0]), s.binary(operator, st.Lhs[0], st.Rhs[0]))
		} else {
			s.assign(st.Lhs, s.values(st.Rhs))
		}
	case *ast.IncDecStmt:
		s.printf("%s%s;", s.expr(st.X), st.Tok)
	case *ast.ReturnStmt:
		s.returning(st)
	case *ast.IfStmt:
		s.statement(st.Init)
		s.printf("if (%s)", s.expr(st.Cond))
		s.statement(st.Body)
		if st.Else != nil {
			s.printf("else")
			s.statement(&ast.BlockStmt{List: []ast.Stmt{st.Else}})
		}
	case *ast.SwitchStmt:
		s.switchAsIfs(st)
	case *ast.ForStmt:
		s.statement(st.Init)
		condition := ""
		if st.Cond != nil {
			condition = s.expr(st.Cond)
		}
		s.printf("for (; %s; ({", condition)
		s.statement(st.Post)
		s.printf("}))")
		s.statement(st.Body)
	case *ast.RangeStmt:
		s.rangeLoop(st)
	case *ast.BranchStmt:
		if st.Label != nil || st.Tok == token.FALLTHROUGH {
			s.fail(st, "a label or fallthrough")
		}
		s.printf("%s;", st.Tok)
	default:
		s.fail(st, "this statement")
	}
}

// values evaluates a list, or the results of one call, before anything is assigned.
func (s *scope) values(list []ast.Expr) (values []string) {
	for _, e := range list {
		results, several := s.info.TypeOf(e).(*types.Tuple)
		if len(list) == 1 && !several {
			return []string{s.expr(e)}
		}
		held := s.temporary("value")
		s.printf("__auto_type %s = %s;", held, s.expr(e))
		if !several {
			values = append(values, held)
		}
		for i := range results.Len() {
			values = append(values, fmt.Sprint(held, ".r", i))
		}
	}
	return values
}

func (s *scope) assign(targets []ast.Expr, values []string) {
	for i, target := range targets {
		name, _ := target.(*ast.Ident)
		switch fresh, _ := s.info.Defs[name].(*types.Var); {
		case name != nil && name.Name == "_":
		case fresh != nil:
			s.printf("%s = %s;", s.declaration(name, fresh), values[i])
		default:
			s.printf("%s = %s;", s.expr(target), values[i])
		}
	}
}

func (s *scope) declare(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		values := s.values(spec.Values)
		for i, name := range spec.Names {
			if len(spec.Values) == 0 {
				values = append(values, "{0}")
			}
			s.assign([]ast.Expr{name}, values[i:])
		}
	}
}

func (s *scope) returning(st *ast.ReturnStmt) {
	values := s.values(st.Results)
	if len(values) == 0 {
		for named := range s.results.Variables() {
			values = append(values, s.names[named])
		}
	}
	if len(values) > 1 {
		s.printf("return (%s){%s};", s.cType(st, s.results), strings.Join(values, ", "))
	} else {
		s.printf("return %s;", strings.Join(values, ""))
	}
}

// switchAsIfs wraps the chain in a switch of C's, so that break leaves it.
func (s *scope) switchAsIfs(st *ast.SwitchStmt) {
	s.statement(st.Init)
	tag, otherwise := "true", &ast.BlockStmt{}
	if st.Tag != nil {
		tag = s.expr(st.Tag)
	}
	s.printf("switch (0) { default:")
	for _, clause := range st.Body.List {
		clause := clause.(*ast.CaseClause)
		var matches []string
		for _, e := range clause.List {
			matches = append(matches, tag+" == "+s.expr(e))
		}
		if matches == nil {
			otherwise.List = clause.Body
			continue
		}
		s.printf("if (%s)", strings.Join(matches, " || "))
		s.statement(&ast.BlockStmt{List: clause.Body})
		s.printf("else")
	}
	s.statement(otherwise)
	s.printf("}")
}

func (s *scope) rangeLoop(st *ast.RangeStmt) {
	index, count := s.temporary("index"), s.temporary("count")
	if _, integer := s.shape(s.info.TypeOf(st.X)).(*types.Basic); integer {
		s.printf("int64_t %s = %s;", count, s.expr(st.X))
	} else {
		s.printf("int64_t %s = %s;", count, s.length(st.X))
	}
	s.printf("for (int64_t %s = 0; %[1]s < %s; %[1]s++) {", index, count)
	if st.Key != nil {
		s.assign([]ast.Expr{st.Key}, []string{index})
	}
	if st.Value != nil {
		s.assign([]ast.Expr{st.Value}, []string{s.target(st.X) + ".e[" + index + "]"})
	}
	s.statements(st.Body.List)
	s.printf("}")
}
