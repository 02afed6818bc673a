package formulas

import (
	"errors"
	"fmt"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/twin"
)

// instance is a formula at one choice of float32 or float64 for each of its type parameters.
type instance struct {
	// index has a bit for each type parameter, which is set for float64.
	index     int
	arguments map[*types.TypeParam]types.Type
	// widths holds the bytes of one number of each column.
	widths  []int
	kernels []*kernel
	// paths holds what the kernels read of each of the formula's variables.
	paths [][]string
	// ending follows the formula's stem in the names of its kernels.
	ending string
}

// maxTypeParameters bounds the instances, each of which has kernels for all levels.
const maxTypeParameters = 3

var floats = [...]types.Type{types.Typ[types.Float32], types.Typ[types.Float64]}

var anyFloat = types.NewInterfaceType(nil, []types.Type{types.NewUnion([]*types.Term{types.NewTerm(true, floats[0]), types.NewTerm(true, floats[1])})}).Complete()

func (f *formula) findInstances() error {
	parameters := front.TypeParameters(f.Func)
	if len(parameters) > maxTypeParameters {
		return fmt.Errorf("a formula may have at most %d type parameters", maxTypeParameters)
	}
	for _, parameter := range parameters {
		if !types.Satisfies(parameter, anyFloat) || parameter.Obj().Name() == "_" {
			return fmt.Errorf("the type parameter %s needs a name, and a constraint that allows only floats; use mth.Float", parameter)
		}
	}
	for index := range 1 << len(parameters) {
		in, allowed := &instance{index: index, arguments: map[*types.TypeParam]types.Type{}}, true
		for i, parameter := range parameters {
			in.arguments[parameter] = floats[index>>i&1]
			allowed = allowed && allowsKindOf(parameter.Constraint(), in.arguments[parameter])
		}
		if allowed {
			f.instances = append(f.instances, in)
		}
	}
	if f.instances == nil {
		return errors.New("no float satisfies the constraints; use mth.Float")
	}
	return nil
}

// allowsKindOf reports whether a constraint may allow a type whose underlying type is float.
func allowsKindOf(constraint, float types.Type) bool {
	switch t := constraint.Underlying().(type) {
	case *types.Interface:
		return !slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), func(part types.Type) bool { return !allowsKindOf(part, float) })
	case *types.Union:
		return slices.ContainsFunc(slices.Collect(t.Terms()), func(term *types.Term) bool { return allowsKindOf(term.Type(), float) })
	}
	return constraint.Underlying() == float
}

// column is a result, or a parameter that is no uniform.
type column struct {
	*types.Var
	kind columnKind
	// number is the type of each of the so many numbers in an element.
	number  types.Type
	numbers int
}

type columnKind uint8

const (
	floatColumn columnKind = iota
	integerColumn
	boolColumn
	// recordColumn is a struct, an array or a complex number.
	recordColumn
)

const maxRecordNumbers = 8

const columnTypes = "a float, int, int32, int64, bool, or a struct or an array of up to 8 floats of one type"

func (f *formula) findColumns() error {
	for i, v := range slices.Concat(slices.Collect(f.Signature().Results().Variables()), twin.Parameters(f.Func)) {
		if slices.Contains(f.uniforms, v) {
			continue
		}
		c, ok := newColumn(v)
		typ := types.TypeString(v.Type(), (*types.Package).Name)
		switch {
		case !ok && i < f.results():
			return fmt.Errorf("a result of type %s cannot be a column; return %s", typ, columnTypes)
		case !ok:
			return fmt.Errorf("the parameter %s of type %s cannot be a column; name it in uniform=, or make it %s", v.Name(), typ, columnTypes)
		}
		f.columns = append(f.columns, c)
		for _, in := range f.instances {
			in.widths = append(in.widths, c.width(in))
		}
	}
	if f.sum && (f.results() == 0 || len(f.columns) == f.results()) {
		return errors.New("sum needs a result, and a parameter that is no uniform")
	}
	return nil
}

func (c column) width(in *instance) int {
	if c.kind == boolColumn {
		return front.BoolWidth.Bytes()
	}
	return int(front.Sizes.Sizeof(front.Substitute(c.number, in.arguments)))
}

func newColumn(v *types.Var) (c column, ok bool) {
	c = column{Var: v, number: v.Type(), numbers: 1}
	basic, _ := v.Type().Underlying().(*types.Basic)
	switch {
	case types.Satisfies(v.Type(), anyFloat):
		c.kind = floatColumn
	case basic != nil && basic.Kind() == types.Bool:
		c.kind = boolColumn
	case basic != nil && slices.Contains([]types.BasicKind{types.Int, types.Int32, types.Int64}, basic.Kind()):
		c.kind = integerColumn
	default:
		numbers, ok := floatsIn(v.Type())
		if !ok || len(numbers) == 0 || slices.ContainsFunc(numbers, func(t types.Type) bool { return t != numbers[0] }) {
			return c, false
		}
		c.kind, c.number, c.numbers = recordColumn, numbers[0], len(numbers)
	}
	return c, true
}

// floatsIn returns the type of each float in t, if there is nothing else and they are few enough.
func floatsIn(t types.Type) (numbers []types.Type, ok bool) {
	if parameter, isParameter := types.Unalias(t).(*types.TypeParam); isParameter {
		return []types.Type{parameter}, true
	}
	var parts []types.Type
	switch shape := t.Underlying().(type) {
	case *types.Basic:
		if shape.Info()&types.IsComplex != 0 {
			part := floats[front.Sizes.Sizeof(shape)/16]
			return []types.Type{part, part}, true
		}
		return []types.Type{types.Typ[shape.Kind()]}, shape.Info()&types.IsFloat != 0
	case *types.Array:
		parts = slices.Repeat([]types.Type{shape.Elem()}, int(min(shape.Len(), maxRecordNumbers+1)))
	case *types.Struct:
		for field := range shape.Fields() {
			parts = append(parts, field.Type())
		}
	}
	for _, part := range parts {
		more, ok := floatsIn(part)
		if numbers = append(numbers, more...); !ok || len(numbers) > maxRecordNumbers {
			return nil, false
		}
	}
	return numbers, len(parts) > 0
}
