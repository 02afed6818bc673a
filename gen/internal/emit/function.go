package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// function is a catalogue entry as the templates see it.
type function struct {
	*tables.Function
	project *build.Project
}

// Offers reports whether the function has the form of this name.
func (f function) Offers(form string) bool { return f.Forms.Has(tables.FormNamed(form)) }

// Is reports whether the function has the signature of this name.
func (f function) Is(signature tables.Signature) bool { return f.Signature == signature }

// Power reports whether the second argument is an integer.
func (f function) Power() bool { return f.Signature.ExponentBits() > 0 }

// Public reports whether the function has calls of its own. One with 32-bit
// exponents is reached through its 64-bit twin's.
func (f function) Public() bool { return !f.Is(tables.Power32) }

// Arg returns the name of an argument.
func (f function) Arg(i int) string { return f.ArgumentNames()[i] }

// Args lists the arguments, each in the given format.
func (f function) Args(format string) string { return each(format, f.ArgumentNames()) }

// Dsts lists the destinations, each in the given format.
func (f function) Dsts(format string) string {
	if f.Is(tables.Pair) {
		return each(format, []string{"sin", "cos"})
	}
	return each(format, []string{"dst"})
}

func each(format string, names []string) string {
	var list []string
	for _, name := range names {
		list = append(list, fmt.Sprintf(format, name))
	}
	return strings.Join(list, ", ")
}

// Params declares the destinations and arguments as values of a type.
func (f function) Params(typ string) string {
	if f.Power() {
		return "dst, " + f.Arg(0) + " " + typ + ", n []I"
	}
	return f.Dsts("%s") + ", " + f.Args("%s") + " " + typ
}

// ExponentParam declares the type parameter of the exponents, if there is one.
func (f function) ExponentParam(constraint string) string {
	if f.Power() {
		return ", I " + constraint
	}
	return ""
}

// Elem returns the function's element type whose floats have this size.
func (f function) Elem(bits int) isa.Elem { return f.Elems()[bits/64] }

// As lists the arguments, converted to that type.
func (f function) As(bits int) string { return f.Args(f.Elem(bits).String() + "(%s)") }

// Op returns the expression for the function's kernels on floats of a size.
func (f function) Op(bits int) string {
	return "&" + family{f.Family}.Assembly().Name() + "." + opName(f.Function, f.Elem(bits))
}

// Map returns the start of a call to the slice driver of this suffix, up to its site.
func (f function) Map(suffix string, bits int) string {
	if f.Power() {
		return fmt.Sprintf("call.MapPower%s(%s, %s", suffix, f.narrowTwin().Op(bits), f.Op(bits))
	}
	if powi := f.IntegerPower(); powi != nil {
		return fmt.Sprintf("call.MapComplexPow%s(%s, %s", suffix, f.Op(bits), powi.Op(bits))
	}
	if suffix == "" {
		suffix = map[tables.Signature]string{tables.Unary: "1", tables.ToReal: "1", tables.Binary: "2", tables.Ternary: "3", tables.Pair: "Pair"}[f.Signature]
	}
	return fmt.Sprintf("call.Map%s(%s", suffix, f.Op(bits))
}

// IntegerPower returns the complex powi if the function is the complex pow, which
// gives the same bits for integer exponents. Otherwise it returns nil.
func (f function) IntegerPower() *function {
	if f.Family != tables.Complex || f.Name != "pow" {
		return nil
	}
	for _, other := range f.project.Functions {
		if other.Family == tables.Complex && other.Name == "powi" {
			return &function{other, f.project}
		}
	}
	return nil
}

// HasSimplePowers reports whether the function is the real pow, in a project that has the kernels for its simple exponents.
func (f function) HasSimplePowers() bool {
	return f.Family == tables.Real && f.Name == "pow" && slices.ContainsFunc(f.project.Functions, func(other *tables.Function) bool { return other.Name == "powhalf" })
}

// VecSuffixes lists the drivers behind the function's calls in package vec:
// "" for operands of full width, and "Right" for one exponent.
func (f function) VecSuffixes() (suffixes []string) {
	if f.Forms.Has(tables.To) {
		suffixes = append(suffixes, "")
	}
	if f.Power() && f.Forms.Has(tables.ScalarRight) {
		suffixes = append(suffixes, "Right")
	}
	return suffixes
}

// Lanes lists the operands of a call in package vec as its driver takes them.
func (f function) Lanes(bits int) string {
	format := fmt.Sprintf("call.Lanes[%s](%%s)", f.Elem(bits))
	if f.Power() {
		return each(format, []string{"dst", f.Arg(0)}) + ", n"
	}
	return f.Dsts(format) + ", " + f.Args(format)
}

func (f function) narrowTwin() function {
	for _, other := range f.project.Functions {
		if other.GoName == f.GoName && other.Signature == tables.Power32 && other.Forms.Has(tables.To) == f.Forms.Has(tables.To) {
			return function{other, f.project}
		}
	}
	panic(f.Errorf("%s needs a twin of signature %s", f.Name, tables.Power32))
}

// Portable returns the algorithm of the scalar row at level generic.
func (f function) Portable(bits int, mode isa.Mode) string {
	return f.Rows[bits/64][isa.Generic][isa.Scalar].Cells[mode].Algorithm
}

// Operands lists the arguments for the registry: floats by the format, which
// takes their index, and exponents as given.
func (f function) Operands(format, exponent32, exponent64 string) string {
	var list []string
	for i := range f.ArgumentNames() {
		list = append(list, fmt.Sprintf(format, i))
	}
	if f.Is(tables.Power32) {
		list[1] = exponent32
	} else if f.Is(tables.Power64) {
		list[1] = exponent64
	}
	return strings.Join(list, ", ")
}
