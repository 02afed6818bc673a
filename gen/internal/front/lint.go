package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/packages"
)

// bareProducts finds float products that the Go compiler may fuse with a later
// sum, as it does on some targets, across statements and inlined calls. Only a
// conversion stops that.
func bareProducts(pkg *packages.Package) []error {
	var problems []error
	info := pkg.TypesInfo
	for _, file := range pkg.Syntax {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			bare := false
			switch n := n.(type) {
			case *ast.BinaryExpr:
				bare = info.Types[n].Value == nil && multiplies(info, n.Op, n.X, n.Y) && !cannotFuse(info, stack)
			case *ast.AssignStmt:
				bare = multiplies(info, AssignOperator(n.Tok), n.Lhs[0], n.Rhs[0])
			}
			if bare {
				problems = append(problems, fmt.Errorf("%s: Go may fuse this product: wrap it in a conversion, or use MulAdd", pkg.Fset.Position(n.Pos())))
			}
			return true
		})
	}
	return problems
}

// multiplies counts division by a constant too, which Go may turn into a product.
func multiplies(info *types.Info, op token.Token, x, y ast.Expr) bool {
	if op != token.MUL && (op != token.QUO || info.Types[y].Value == nil) {
		return false
	}
	t := info.TypeOf(x).Underlying()
	if constraint, ok := t.(*types.Interface); ok {
		return types.Satisfies(types.Typ[types.Float32], constraint) || types.Satisfies(types.Typ[types.Float64], constraint)
	}
	return t.(*types.Basic).Info()&types.IsFloat != 0
}

func cannotFuse(info *types.Info, stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ParenExpr:
		return cannotFuse(info, stack[:len(stack)-1])
	case *ast.CallExpr:
		return info.Types[parent.Fun].IsType()
	case *ast.BinaryExpr:
		return parent.Op != token.ADD && parent.Op != token.SUB
	}
	return false
}

// AssignOperator returns the + of +=, and ILLEGAL for = and :=.
func AssignOperator(assign token.Token) token.Token {
	if assign < token.ADD_ASSIGN || assign > token.AND_NOT_ASSIGN {
		return token.ILLEGAL
	}
	return assign - token.ADD_ASSIGN + token.ADD
}
