package tables

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// Function is a catalogue entry, declared by MTHFUNC, and its rows.
type Function struct {
	Position
	Name      string // in tables and C symbols
	GoName    string
	Family    Family
	Signature Signature
	Accuracy  Accuracy
	Forms     Forms
	Doc       string // completes "Cos returns ..."

	// Rows is filled in by Resolve; it has nil where a level lacks a shape.
	Rows [isa.NumElems][isa.NumLevels][isa.NumShapes]*Row
}

// Family is a group of functions whose kernels have packages of their own, so
// that a program builds only those that it imports.
type Family string

// The families.
const (
	Real    Family = "real"
	Complex Family = "complex"
	Half    Family = "half"
	NN      Family = "nn"
	BLAS    Family = "blas"
	Sums    Family = "sum"
	Columns Family = "column"
)

// Families lists them all.
func Families() []Family { return []Family{Real, Complex, Half, NN, BLAS, Sums, Columns} }

// Elems returns the element types that the function has rows for.
func (f *Function) Elems() []isa.Elem {
	switch {
	case f.Signature == Own || f.Signature == PairTile || f.Family == Half:
		return []isa.Elem{isa.Half}
	case f.Family == Complex:
		return []isa.Elem{isa.Complex64, isa.Complex128}
	}
	return []isa.Elem{isa.Float32, isa.Float64}
}

// Types lists the types that the function needs rows for at a level.
func (f *Function) Types(level isa.Level) []isa.Type {
	var types []isa.Type
	for _, elem := range f.Elems() {
		for shape := isa.Scalar; level.Has(shape); shape++ {
			if elem.Has(shape) {
				types = append(types, isa.Type{Elem: elem, Shape: shape})
			}
		}
	}
	return types
}

// Owns reports whether a row is one of the function's.
func (f *Function) Owns(row *Row) bool {
	return row.Function == f.Name && slices.Contains(f.Elems(), row.Type.Elem)
}

// AnswersTo reports whether name is the function's in the tables or in Go, its
// family's, or "all".
func (f *Function) AnswersTo(name string) bool {
	return slices.Contains([]string{f.Name, f.GoName, string(f.Family), "all"}, name)
}

// ArgumentNames returns the names that docs and declarations use.
func (f *Function) ArgumentNames() []string {
	names := []string{"x", "y", "z"}
	if f.Family == Complex {
		names = []string{"z", "w"}
	}
	switch {
	case f.Forms.Has(Swapped):
		return []string{"y", "x"}
	case f.Signature.ExponentBits() > 0:
		return []string{names[0], "n"}
	}
	return names[:len(f.Signature.Arguments(isa.Float64))]
}

// Signature is the arguments and results of a function.
type Signature string

// The signatures.
const (
	Unary    Signature = "unary"    // f(x)
	Binary   Signature = "binary"   // f(x, y)
	Ternary  Signature = "ternary"  // f(x, y, z)
	Pair     Signature = "pair"     // f(x), with two results
	Power32  Signature = "power32"  // f(x, int32)
	Power64  Signature = "power64"  // f(x, int64)
	ToReal   Signature = "toreal"   // f(z), with a real result
	Own      Signature = "own"      // whatever the algorithm declares
	Mixed    Signature = "mixed"    // the same, with rows for float32 and float64
	Tile     Signature = "tile"     // sum + a*b, the step of a matrix tile
	PairTile Signature = "pairtile" // the same with an int32 sum, for pairs of int16
	Fold     Signature = "fold"     // adds eight terms to a partial sum that the caller keeps
	Total    Signature = "total"    // the same, in a kernel that returns the whole sum
)

// Free reports whether the operands are other than Arguments says.
func (s Signature) Free() bool { return s == Own || s == Mixed || s.Folds() || s.Tiled() }

// Folds reports whether the kernels add up slices.
func (s Signature) Folds() bool { return s == Fold || s == Total }

// Tiled reports whether the kernels work on matrices.
func (s Signature) Tiled() bool { return s == Tile || s == PairTile }

// Arguments returns the Go types of the arguments, unless the signature is Free.
func (s Signature) Arguments(elem isa.Elem) []string {
	e := elem.String()
	switch s {
	case Binary:
		return []string{e, e}
	case Ternary:
		return []string{e, e, e}
	case Power32:
		return []string{e, "int32"}
	case Power64:
		return []string{e, "int64"}
	}
	return []string{e}
}

// ExponentBits returns the width of the integer exponent, or 0 if there is none.
func (s Signature) ExponentBits() int {
	switch s {
	case Power32:
		return 32
	case Power64:
		return 64
	}
	return 0
}

// Results returns the number of results.
func (s Signature) Results() int {
	if s == Pair {
		return 2
	}
	return 1
}

// Accuracy says which error bounds a function promises.
type Accuracy string

// The accuracy classes. Any other is "ulp" and a whole number, as in "ulp4":
// within so many ULP in every mode.
const (
	ByMode Accuracy = "bymode" // each mode's own bound
	Exact  Accuracy = "exact"  // correctly rounded in every mode
)

// fixedULP returns the number in an accuracy such as "ulp4".
func (a Accuracy) fixedULP() (bound float64, ok bool) {
	digits, found := strings.CutPrefix(string(a), "ulp")
	n, err := strconv.ParseUint(digits, 10, 16)
	return float64(n), found && err == nil && n > 0
}

// Promise is a bound on the total error of a result.
type Promise struct {
	// MaxULP is the bound. A bound of 1 is strict, and demands exact results
	// where the true value is a float; 0.5 demands ties to even.
	MaxULP float64
	// OfLargerPart says that both parts of a complex result are measured in
	// the ULP of the larger.
	OfLargerPart bool
	Text         string
}

// Promise returns what the function promises in a mode.
func (f *Function) Promise(mode isa.Mode) Promise {
	switch bound, fixed := f.Accuracy.fixedULP(); {
	case fixed:
		return Promise{MaxULP: bound, Text: fmt.Sprintf("within %g ULP of the true value", bound)}
	case f.Family == Complex:
		return f.complexPromise(mode)
	case f.Accuracy == Exact || mode == isa.Precise:
		return Promise{MaxULP: 0.5, Text: "correctly rounded"}
	case mode == isa.Fast:
		return Promise{MaxULP: 1, Text: "less than 1 ULP from the true value"}
	}
	return Promise{MaxULP: 3.5, Text: "within 3.5 ULP of the true value"}
}

// complexBounds holds the bound of the complex functions in each mode, in ULPs.
var complexBounds = [isa.NumModes]float64{isa.Fast: 4, isa.Relaxed: 8, isa.Precise: 1}

func (f *Function) complexPromise(mode isa.Mode) Promise {
	// In a power or a quotient, one part may be what is left when far larger terms cancel.
	partsMayCancel := f.Signature != Unary && f.Signature != ToReal
	p := Promise{MaxULP: complexBounds[mode], OfLargerPart: mode == isa.Relaxed || partsMayCancel}
	unit := "its own value"
	if p.OfLargerPart {
		unit = "the larger part"
	}
	if p.Text = fmt.Sprintf("each part within %g ULP of %s", p.MaxULP, unit); f.Signature == ToReal {
		p.Text = fmt.Sprintf("within %g ULP of the true value", p.MaxULP)
	}
	return p
}

// Forms is a set of the calls that the public packages offer for a function.
type Forms uint16

// The forms, with an example of each.
const (
	Scalar      Forms = 1 << iota // Cos
	Inline                        // Scalar is compiled into the caller, as for Sqrt
	To                            // CosTo
	Where                         // CosWhere
	ScalarRight                   // PowScalarTo
	ScalarLeft                    // ScalarPowTo
	Vec                           // vec.Cos and vec.CosMasked
	Reduce                        // combines the elements of a slice, as behind MinOf
	Swapped                       // the arguments are named y, x, as for Atan2
	Cycling                       // no call: the kernels may cycle through a block of operands
)

var formNames = map[string]Forms{
	"scalar": Scalar, "inline": Inline, "to": To, "where": Where, "scalarright": ScalarRight,
	"scalarleft": ScalarLeft, "vec": Vec, "reduce": Reduce, "yx": Swapped, "cycling": Cycling,
}

// Cycles reports whether the function's kernels may be given an operand that
// cycles through a block, as a reduction's accumulators do.
func (f *Function) Cycles() bool { return f.Forms.Has(Reduce | Cycling) }

// FormNamed returns the form that MTHFUNC spells so, or 0.
func FormNamed(name string) Forms { return formNames[name] }

// Has reports whether the set holds the form.
func (f Forms) Has(form Forms) bool { return f&form != 0 }
