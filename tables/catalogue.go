// Package tables reads the MTHINTRIN tables, the source of truth for which
// kernel serves which call. It is not public API. docs/tables.md has the format.
package tables

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/mthintrin/mthintrin/internal/isa"
)

//go:embed *.tbl
var files embed.FS

// Builtin returns the project's own tables.
func Builtin() ([]*Function, error) { return Load(files) }

// Load reads and resolves every .tbl file in the root of dir.
func Load(dir fs.FS) ([]*Function, error) {
	all, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return all.Resolve()
}

// Read parses every .tbl file in the root of dir.
func Read(dir fs.FS) (File, error) {
	names, err := fs.Glob(dir, "*.tbl")
	if err != nil {
		return File{}, err
	}
	var all File
	for _, name := range names {
		f, err := dir.Open(name)
		if err != nil {
			return File{}, err
		}
		file, err := Parse(name, f)
		f.Close()
		if err != nil {
			return File{}, err
		}
		all.Functions = append(all.Functions, file.Functions...)
		all.Rows = append(all.Rows, file.Rows...)
	}
	return all, nil
}

// Position is a place in a table.
type Position struct {
	File string
	Line int
}

// String returns "file:line".
func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Errorf returns an error that starts with the position.
func (p Position) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// Function is a catalogue entry, declared by MTHFUNC, and its rows.
type Function struct {
	Position
	Name      string // in tables and C symbols
	GoName    string
	Signature Signature
	Accuracy  Accuracy
	Forms     Forms
	Doc       string // completes "Cos returns ..."

	// Rows is filled in by Resolve; it has nil where a level lacks a shape.
	Rows [isa.NumElems][isa.NumLevels][isa.NumShapes]*Row
}

// ArgumentNames returns the names that docs and declarations use.
func (f *Function) ArgumentNames() []string {
	switch {
	case f.Forms.Has(Swapped):
		return []string{"y", "x"}
	case f.Signature.ExponentBits() > 0:
		return []string{"x", "n"}
	}
	return []string{"x", "y", "z"}[:len(f.Signature.Arguments(isa.Float64))]
}

// Signature is the arguments and results of a function.
type Signature string

// The signatures.
const (
	Unary   Signature = "unary"   // f(x)
	Binary  Signature = "binary"  // f(x, y)
	Ternary Signature = "ternary" // f(x, y, z)
	Pair    Signature = "pair"    // f(x), with two results
	Power32 Signature = "power32" // f(x, int32)
	Power64 Signature = "power64" // f(x, int64)
)

// Arguments returns the Go types of the arguments.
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

// The accuracy classes.
const (
	ByMode Accuracy = "bymode" // each mode's own bound
	Exact  Accuracy = "exact"  // correctly rounded in every mode
)

// Promise is a bound on the total error of a result.
type Promise struct {
	// MaxULP is the bound. A bound of 1 is strict, and demands exact results
	// where the true value is a float; 0.5 demands ties to even.
	MaxULP float64
	Text   string
}

// Promise returns what the function promises in a mode.
func (f *Function) Promise(mode isa.Mode) Promise {
	switch {
	case f.Accuracy == Exact || mode == isa.Precise:
		return Promise{0.5, "correctly rounded"}
	case mode == isa.Fast:
		return Promise{1, "less than 1 ULP from the true value"}
	}
	return Promise{3.5, "within 3.5 ULP of the true value"}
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
	Reduce                        // folds a slice, as behind Sum
	Swapped                       // the arguments are named y, x, as for Atan2
)

var formNames = map[string]Forms{
	"scalar": Scalar, "inline": Inline, "to": To, "where": Where, "scalarright": ScalarRight,
	"scalarleft": ScalarLeft, "vec": Vec, "reduce": Reduce, "yx": Swapped,
}

// FormNamed returns the form that MTHFUNC spells so, or 0.
func FormNamed(name string) Forms { return formNames[name] }

// Has reports whether the set holds the form.
func (f Forms) Has(form Forms) bool { return f&form != 0 }

// Row is one MTHINTRIN line.
type Row struct {
	Position
	Function string
	Type     isa.Type
	Level    isa.Level
	AnyLevel bool // the row serves every level that has no row of its own
	Cells    [isa.NumModes]Cell
}

// Cell names a kernel: an algorithm in impl, built for a level.
type Cell struct {
	Algorithm string
	Level     isa.Level
}

// String returns the cell as tables spell it.
func (c Cell) String() string { return c.Algorithm + "_" + c.Level.String() }
