package clib

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

var fortranTypes = map[string]string{
	"float32": "real(c_float)", "float64": "real(c_double)", "int32": "integer(c_int32_t)", "int64": "integer(c_int64_t)",
	"complex64": "complex(c_float_complex)", "complex128": "complex(c_double_complex)",
}

// fortranGeneric is a generic name of the Fortran module: one function and mode, on all its types.
type fortranGeneric struct {
	Name  string
	Calls []fortranCall
}

// fortranCall is a function on one type, in one mode.
type fortranCall struct {
	Generic string
	// Array and Scalar are the names in C. Scalar is empty if the library exports none.
	Array, Scalar      string
	HasVariants        bool
	Results, Arguments fortranVariables
}

type fortranVariable struct{ Name, Type string }

type fortranVariables []fortranVariable

// String returns the names as a list of arguments.
func (variables fortranVariables) String() string {
	var names []string
	for _, v := range variables {
		names = append(names, v.Name)
	}
	return strings.Join(names, ", ")
}

// Wrapper returns the name of the module's own procedure, which finds the count for the array call.
func (c fortranCall) Wrapper() string { return c.Array + "_of_array" }

// SizesDiffer returns the condition under which the wrapper must stop, or "" if it is given only one array.
func (c fortranCall) SizesDiffer() string {
	others := c.Arguments[1:]
	if len(c.Results) > 1 {
		others = slices.Concat(others, c.Results)
	}
	var conditions []string
	for _, other := range others {
		conditions = append(conditions, fmt.Sprintf("size(%s, kind=c_size_t) /= count", other.Name))
	}
	return strings.Join(conditions, " .or. ")
}

func fortranCallOf(op *build.Op, mode isa.Mode) fortranCall {
	c := fortranCall{Generic: stem(op.Name, mode), Array: arrayName(op, mode)}
	if hasScalarCalls(op) {
		// Fortran has no preprocessor with which to give x86-64 alone the variants for mixed sizes.
		c.Scalar, c.HasVariants = scalarName(op, mode), !hasMixedSizes(op)
	}
	results := []string{"dst"}
	if op.Signature == tables.Pair {
		results = []string{"sines", "cosines"}
	}
	for i, name := range results {
		c.Results = append(c.Results, fortranVariable{name, fortranTypes[op.Results[i]]})
	}
	for i, name := range op.ArgumentNames() {
		c.Arguments = append(c.Arguments, fortranVariable{name, fortranTypes[op.Arguments[i]]})
	}
	return c
}

// FortranGenerics returns all that mthintrin.f90 declares.
func (l *library) FortranGenerics() (generics []fortranGeneric) {
	for _, op := range l.Project.Ops {
		for mode := isa.Fast; mode < isa.NumModes && hasArrayCalls(op); mode++ {
			c := fortranCallOf(op, mode)
			i := slices.IndexFunc(generics, func(g fortranGeneric) bool { return g.Name == c.Generic })
			if i < 0 {
				i, generics = len(generics), append(generics, fortranGeneric{Name: c.Generic})
			}
			generics[i].Calls = append(generics[i].Calls, c)
		}
	}
	return generics
}
