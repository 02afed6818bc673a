package toc

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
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
	switch name := s.cType(e, known.Type); name {
	case "bool":
		return known.Value.String()
	case "float", "double":
		return float(known.Value, name == "float")
	case "complex64", "complex128":
		single := name == "complex64"
		return fmt.Sprintf("__builtin_complex(%s, %s)", float(constant.Real(known.Value), single), float(constant.Imag(known.Value), single))
	}
	return s.cast(e, known.Type, constant.ToInt(known.Value).ExactString()+"ull")
}

func float(value constant.Value, single bool) string {
	if single {
		x, _ := constant.Float32Val(constant.ToFloat(value))
		return "(" + strconv.FormatFloat(float64(x), 'x', -1, 32) + "f)"
	}
	x, _ := constant.Float64Val(constant.ToFloat(value))
	return "(" + strconv.FormatFloat(x, 'x', -1, 64) + ")"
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
	case basic.Info()&types.IsComplex != 0:
		s.fail(left, "complex arithmetic, which C rounds otherwise,")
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
