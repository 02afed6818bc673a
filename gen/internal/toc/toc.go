// Package toc translates algorithms from Go to GNU C, unfused and with their
// lanewise parts, so that the C library can finish rare lanes as Go does.
//
// The output must be compiled with -ffp-contract=off and -fwrapv. It has no
// bounds checks: the same source runs with them in Go's tests.
package toc

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
)

//go:embed prelude.h.txt
var prelude string

// Unit is a C file under construction.
type Unit struct {
	source                        *front.Source
	types, globals, heads, bodies strings.Builder
	typeNames                     map[string]string
	defined                       map[string]bool
}

// NewUnit returns an empty file.
func NewUnit(source *front.Source) *Unit {
	return &Unit{source: source, typeNames: map[string]string{}, defined: map[string]bool{}}
}

// String returns the file.
func (u *Unit) String() string {
	return strings.Join([]string{prelude, u.types.String(), u.globals.String(), u.heads.String(), u.bodies.String()}, "\n")
}

type translationError struct{ error }

// Add translates a function and all that it uses, and returns its name in C.
// Several results come back as a struct with the fields r0 and r1.
func (u *Unit) Add(f *types.Func) (name string, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case translationError:
			err = problem.error
		default:
			panic(problem)
		}
	}()
	return u.function(f, nil, nil), nil
}

// scope is one function being translated, for one set of type arguments.
type scope struct {
	*Unit
	info      *types.Info
	arguments map[*types.TypeParam]types.Type
	results   *types.Tuple
	names     map[*types.Var]string
	temps     int
	out       strings.Builder
}

func (s *scope) fail(at ast.Node, what string) {
	panic(translationError{fmt.Errorf("%s: %s cannot be translated to C", s.source.Position(at.Pos()), what)})
}

func (u *Unit) function(f *types.Func, parameters *types.TypeParamList, arguments []types.Type) string {
	decl, info := u.source.Declaration(f)
	signature := f.Signature()
	s := &scope{Unit: u, info: info, arguments: map[*types.TypeParam]types.Type{}, results: signature.Results(), names: map[*types.Var]string{}}
	name := f.Pkg().Name() + "_" + f.Name()
	var inputs []string
	for i, argument := range arguments {
		s.arguments[parameters.At(i)] = argument
		name += "_" + s.cType(decl, argument)
	}
	if receiver := signature.Recv(); receiver != nil {
		name += "_of_" + strings.TrimSuffix(s.cType(decl, receiver.Type()), " *")
		inputs = append(inputs, s.declaration(decl, receiver))
	}
	if u.defined[name] {
		return name
	}
	u.defined[name] = true
	for parameter := range signature.Params().Variables() {
		inputs = append(inputs, s.declaration(decl, parameter))
	}
	if inputs == nil {
		inputs = []string{"void"}
	}
	head := fmt.Sprintf("static %s %s(%s)", s.cType(decl, s.results), name, strings.Join(inputs, ", "))
	for result := range s.results.Variables() {
		if result.Name() != "" {
			s.printf("%s = {0};", s.declaration(decl, result))
		}
	}
	s.statements(decl.Body.List)
	fmt.Fprintf(&u.heads, "%s;\n", head)
	fmt.Fprintf(&u.bodies, "%s {\n%s}\n\n", head, s.out.String())
	return name
}

// declaration gives each variable a name of its own, since C's scopes start earlier than Go's.
func (s *scope) declaration(at ast.Node, v *types.Var) string {
	s.names[v] = s.temporary(v.Name())
	return s.cType(at, v.Type()) + " " + s.names[v]
}

func (s *scope) temporary(stem string) string {
	s.temps++
	return fmt.Sprintf("%s_%d", stem, s.temps)
}

func (s *scope) printf(format string, args ...any) { fmt.Fprintf(&s.out, "\t"+format+"\n", args...) }

// shape returns the underlying type of t, with a type parameter replaced.
func (s *scope) shape(t types.Type) types.Type {
	if parameter, ok := t.(*types.TypeParam); ok {
		t = s.arguments[parameter]
	}
	return types.Default(t).Underlying()
}

var basicNames = map[types.BasicKind]string{
	types.Bool: "bool", types.Float32: "float", types.Float64: "double", types.Complex64: "complex64", types.Complex128: "complex128",
	types.Int: "int64_t", types.Int64: "int64_t", types.Int32: "int32_t", types.Int16: "int16_t", types.Int8: "int8_t",
	types.Uint: "uint64_t", types.Uint64: "uint64_t", types.Uint32: "uint32_t", types.Uint16: "uint16_t", types.Uint8: "uint8_t",
}

// cType wraps arrays in structs, which C copies as Go does. The elements of
// arrays and slices are both in a field e.
func (s *scope) cType(at ast.Node, t types.Type) string {
	var fields strings.Builder
	switch t := s.shape(t).(type) {
	case *types.Basic:
		if name, ok := basicNames[t.Kind()]; ok {
			return name
		}
	case *types.Pointer:
		return s.cType(at, t.Elem()) + " *"
	case *types.Array:
		fmt.Fprintf(&fields, "%s e[%d]; ", s.cType(at, t.Elem()), t.Len())
	case *types.Slice:
		fmt.Fprintf(&fields, "%s *e; int64_t n; ", s.cType(at, t.Elem()))
	case *types.Struct:
		for field := range t.Fields() {
			fmt.Fprintf(&fields, "%s %s_; ", s.cType(at, field.Type()), field.Name())
		}
	case *types.Tuple:
		if t.Len() == 0 {
			return "void"
		}
		if t.Len() == 1 {
			return s.cType(at, t.At(0).Type())
		}
		for i := range t.Len() {
			fmt.Fprintf(&fields, "%s r%d; ", s.cType(at, t.At(i).Type()), i)
		}
	}
	if fields.Len() == 0 {
		s.fail(at, "type "+t.String())
	}
	if s.typeNames[fields.String()] == "" {
		s.typeNames[fields.String()] = fmt.Sprint("type", len(s.typeNames))
		fmt.Fprintf(&s.types, "typedef struct { %s} %s;\n", fields.String(), s.typeNames[fields.String()])
	}
	return s.typeNames[fields.String()]
}
