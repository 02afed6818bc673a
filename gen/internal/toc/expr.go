package toc

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mthintrin/mthintrin/gen/internal/front"
)

// expr returns an expression that needs no further parentheses.
func (s *scope) expr(e ast.Expr) string {
	known := s.info.Types[e]
	if known.Value != nil {
		return s.constant(e, known)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.expr(e.X)
	case *ast.Ident:
		return s.variable(e)
	case *ast.SelectorExpr:
		if selection := s.info.Selections[e]; selection == nil {
			return s.variable(e.Sel)
		} else if selection.Kind() == types.FieldVal && len(selection.Index()) == 1 {
			return s.target(e.X) + "." + e.Sel.Name + "_"
		}
	case *ast.StarExpr:
		return s.target(e.X)
	case *ast.IndexExpr:
		return s.target(e.X) + ".e[" + s.expr(e.Index) + "]"
	case *ast.SliceExpr:
		low, high := "0", s.length(e.X)
		if e.Low != nil {
			low = s.expr(e.Low)
		}
		if e.High != nil {
			high = s.expr(e.High)
		}
		return fmt.Sprintf("((%s){(void *)(%s.e + %s), %s - %[3]s})", s.cType(e, known.Type), s.target(e.X), low, high)
	case *ast.UnaryExpr:
		return s.cast(e, known.Type, strings.Replace(e.Op.String(), "^", "~", 1)+s.expr(e.X))
	case *ast.BinaryExpr:
		return s.binary(e.Op, e.X, e.Y)
	case *ast.CompositeLit:
		return "((" + s.cType(e, known.Type) + ")" + s.initializer(e) + ")"
	case *ast.CallExpr:
		return s.call(e)
	}
	s.fail(e, types.ExprString(e))
	return ""
}

func (s *scope) cast(at ast.Node, to types.Type, value string) string {
	return "((" + s.cType(at, to) + ")(" + value + "))"
}

func (s *scope) constant(e ast.Expr, known types.TypeAndValue) string {
	switch s.cType(e, known.Type) {
	case "bool":
		return known.Value.String()
	case "float":
		x, _ := constant.Float32Val(constant.ToFloat(known.Value))
		return "(" + strconv.FormatFloat(float64(x), 'x', -1, 32) + "f)"
	case "double":
		x, _ := constant.Float64Val(constant.ToFloat(known.Value))
		return "(" + strconv.FormatFloat(x, 'x', -1, 64) + ")"
	}
	return s.cast(e, known.Type, constant.ToInt(known.Value).ExactString()+"ull")
}

// target follows a pointer, as Go's selectors and indexes do.
func (s *scope) target(e ast.Expr) string {
	if _, pointer := s.shape(s.info.TypeOf(e)).(*types.Pointer); pointer {
		return "(*" + s.expr(e) + ")"
	}
	return s.expr(e)
}

func (s *scope) length(e ast.Expr) string {
	t := s.shape(s.info.TypeOf(e))
	if pointer, ok := t.(*types.Pointer); ok {
		t = s.shape(pointer.Elem())
	}
	if array, ok := t.(*types.Array); ok {
		return fmt.Sprint(array.Len())
	}
	return s.expr(e) + ".n"
}

func (s *scope) variable(name *ast.Ident) string {
	v, _ := s.info.ObjectOf(name).(*types.Var)
	if local, ok := s.names[v]; ok {
		return local
	}
	initial, info := s.source.InitialValue(v)
	if initial == nil {
		s.fail(name, name.Name)
	}
	global := v.Pkg().Name() + "_" + v.Name()
	if !s.defined[global] {
		s.defined[global] = true
		definition := (&scope{Unit: s.Unit, info: info}).initializer(initial)
		fmt.Fprintf(&s.globals, "static const %s %s = %s;\n", s.cType(name, v.Type()), global, definition)
	}
	return global
}

// initializer leaves the types out of nested literals, as a static initializer must.
func (s *scope) initializer(e ast.Expr) string {
	literal, ok := e.(*ast.CompositeLit)
	if !ok {
		return s.expr(e)
	}
	_, isStruct := s.shape(s.info.TypeOf(e)).(*types.Struct)
	if _, isSlice := s.shape(s.info.TypeOf(e)).(*types.Slice); isSlice {
		s.fail(e, "a slice literal that is no argument")
	}
	var elements []string
	for _, element := range literal.Elts {
		key := ""
		if pair, keyed := element.(*ast.KeyValueExpr); keyed && isStruct {
			key, element = "."+pair.Key.(*ast.Ident).Name+"_ = ", pair.Value
		} else if keyed {
			key, element = "["+s.expr(pair.Key)+"] = ", pair.Value
		}
		elements = append(elements, key+s.initializer(element))
	}
	if isStruct || elements == nil {
		return "{" + strings.Join(elements, ", ") + "}"
	}
	return "{{" + strings.Join(elements, ",\n") + "}}"
}

func (s *scope) binary(operator token.Token, left, right ast.Expr) string {
	t := s.info.TypeOf(left)
	x, y := s.expr(left), s.expr(right)
	basic, ok := s.shape(t).(*types.Basic)
	switch {
	case !ok:
		s.fail(left, "comparing structs or arrays")
	case operator.Precedence() <= token.EQL.Precedence():
		return fmt.Sprintf("(%s %s %s)", x, operator, y)
	case operator == token.AND_NOT:
		return s.cast(left, t, x+" & ~"+y)
	case operator == token.SHL || operator == token.SHR:
		// In Go a count may exceed the width.
		value, count, beyond := s.temporary("value"), s.temporary("count"), "0"
		if operator == token.SHR && basic.Info()&types.IsUnsigned == 0 {
			beyond = "-(" + value + " < 0)"
		}
		return s.cast(left, t, fmt.Sprintf("({ __auto_type %[1]s = %[2]s; uint64_t %[3]s = %[4]s; %[3]s < 8 * sizeof %[1]s ? %[1]s %[5]s %[3]s : %[6]s; })",
			value, x, count, y, operator, beyond))
	}
	return s.cast(left, t, fmt.Sprint(x, " ", operator, " ", y))
}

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
	if name == "len" {
		return s.length(call.Args[0])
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
	invocation := name + "(" + strings.Join(arguments, ", ") + ")"
	if before != "" {
		return "({ " + before + invocation + "; })"
	}
	return invocation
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

// argumentsOf also returns a statement that must come first, if there is one.
func (s *scope) argumentsOf(call *ast.CallExpr, callee *types.Func) (before string, arguments []string) {
	for _, e := range call.Args {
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
