package toc

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mthintrin/mthintrin/gen/internal/front"
)

func (s *scope) call(call *ast.CallExpr) string {
	if s.info.Types[call.Fun].IsType() {
		return s.cast(call, s.info.TypeOf(call), s.expr(call.Args[0]))
	}
	switch callee := typeutil.Callee(s.info, call).(type) {
	case *types.Builtin:
		return s.builtin(call, callee.Name())
	case *types.Func:
		return s.callFunction(call, callee.Origin())
	}
	s.fail(call, "a call through a func value")
	return ""
}

func (s *scope) builtin(call *ast.CallExpr, name string) string {
	switch name {
	case "len":
		return s.length(call.Args[0])
	case "real", "imag":
		return fmt.Sprintf("(__%s__ %s)", name, s.expr(call.Args[0]))
	case "complex":
		before, parts := s.spread(call.Args)
		return after(before, "__builtin_complex("+strings.Join(parts, ", ")+")")
	}
	comparison := map[string]string{"min": "<", "max": ">"}[name]
	if basic, ok := s.shape(s.info.TypeOf(call)).(*types.Basic); !ok || comparison == "" || basic.Info()&types.IsInteger == 0 {
		s.fail(call, "this use of "+name)
	}
	result := s.expr(call.Args[0])
	for _, argument := range call.Args[1:] {
		result = fmt.Sprintf("(%s %s %s ? %[1]s : %[3]s)", result, comparison, s.expr(argument))
	}
	return result
}

func (s *scope) callFunction(call *ast.CallExpr, callee *types.Func) string {
	if callee.Pkg().Path() == front.Primitives {
		switch callee.Name() {
		case "Single":
			return fmt.Sprint(s.cType(call, s.info.TypeOf(call.Args[0])) == "float")
		case "FMA": // only called where op.Fused is true
			return "(__builtin_trap(), " + s.cast(call, s.info.TypeOf(call), "0") + ")"
		}
	}
	before, arguments := s.argumentsOf(call, callee)
	name := callee.Pkg().Name() + "_" + callee.Name()
	if decl, _ := s.source.Declaration(callee); decl != nil {
		parameters, list := front.Instantiation(s.info, call, callee.Signature())
		var resolved []types.Type
		for t := range list.Types() {
			resolved = append(resolved, s.shape(t))
		}
		name = s.function(callee, parameters, resolved)
	} else if !strings.Contains(prelude, " "+name+"(") {
		s.fail(call, callee.FullName())
	}
	return after(before, name+"("+strings.Join(arguments, ", ")+")")
}

// after returns an expression that runs a statement first, if there is one.
func after(statement, value string) string {
	if statement != "" {
		return "({ " + statement + value + "; })"
	}
	return value
}

// argument is the one place for a slice literal, whose array in C ends with its block.
func (s *scope) argument(e ast.Expr) string {
	literal, isLiteral := e.(*ast.CompositeLit)
	slice, isSlice := s.shape(s.info.TypeOf(e)).(*types.Slice)
	if !isLiteral || !isSlice {
		return s.expr(e)
	}
	var elements []string
	for _, element := range literal.Elts {
		elements = append(elements, s.expr(element))
	}
	return s.sliceOf(e, slice, elements)
}

func (s *scope) sliceOf(at ast.Node, slice *types.Slice, elements []string) string {
	return fmt.Sprintf("(%s){(%s[]){%s}, %d}", s.cType(at, slice), s.cType(at, slice.Elem()), strings.Join(elements, ", "), len(elements))
}

// spread returns the values of a list, which may be the results of one call, and
// a statement that must come first, if there is one.
func (s *scope) spread(list []ast.Expr) (before string, arguments []string) {
	for _, e := range list {
		results, several := s.info.TypeOf(e).(*types.Tuple)
		if !several {
			arguments = append(arguments, s.argument(e))
			continue
		}
		held := s.temporary("results")
		before = fmt.Sprintf("__auto_type %s = %s; ", held, s.expr(e))
		for i := range results.Len() {
			arguments = append(arguments, fmt.Sprint(held, ".r", i))
		}
	}
	return before, arguments
}

// argumentsOf is spread with a receiver, and with variadic arguments in a slice.
func (s *scope) argumentsOf(call *ast.CallExpr, callee *types.Func) (before string, arguments []string) {
	before, arguments = s.spread(call.Args)
	if signature := s.info.TypeOf(call.Fun).(*types.Signature); signature.Variadic() && !call.Ellipsis.IsValid() {
		fixed := signature.Params().Len() - 1
		slice := signature.Params().At(fixed).Type().(*types.Slice)
		arguments = append(arguments[:fixed], s.sliceOf(call, slice, arguments[fixed:]))
	}
	if receiver := callee.Signature().Recv(); receiver != nil {
		value := s.target(ast.Unparen(call.Fun).(*ast.SelectorExpr).X)
		if _, pointer := receiver.Type().(*types.Pointer); pointer {
			value = "(void *)&" + value
		}
		arguments = slices.Insert(arguments, 0, value)
	}
	return before, arguments
}
