package clib

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// convention is how a call passes its operands, beyond what its shape says.
type convention uint8

const (
	inRegisters    convention = iota
	resultPointers            // libmvec's sincos: vectors of pointers, as wide as the argument
	shortPointers             // the same with 128-bit vectors of pointers, in its class c
	shortExponents            // integer exponents in 128-bit vectors, in that class too
	arrays                    // the array calls of mthintrin.h
)

// entry is a function, type and convention. It has one slot in the dispatch
// table for each mode.
type entry struct {
	Function string
	TypeName string
	// op is nil for a name that links but has no rows.
	op         *build.Op
	shape      isa.Shape
	convention convention
	// intelRegisters is set for SVML's names, which preserve more than System V asks.
	intelRegisters bool
	// faithful makes the fast column stand in for the relaxed one. An error below
	// 1 ULP gives every result that is a float exactly.
	faithful bool
	// likeArrays is set for the scalar calls of mthintrin.h and their vector variants,
	// which give the array call's bits under any flushing and direction of rounding.
	likeArrays bool
}

func (e entry) row(level isa.Level) *tables.Row {
	return e.op.Rows[e.op.Elem][level][level.Serving(e.shape)]
}

func (e entry) cell(level isa.Level, column isa.Mode) tables.Cell {
	if e.faithful && column == isa.Relaxed {
		column = isa.Fast
	}
	return e.row(level).Cells[column]
}

// identifier tells apart the entries that need different adapters to one kernel.
func (e entry) identifier() string {
	name := e.Function + "_" + strings.ReplaceAll(e.TypeName, " ", "_")
	switch {
	case e.convention == resultPointers:
		return name + "_pointers"
	case e.convention == shortPointers:
		return name + "_short_pointers"
	case e.convention == shortExponents:
		return name + "_short_exponents"
	case e.likeArrays:
		return name + "_like_arrays"
	case e.intelRegisters:
		return name + "_svml"
	}
	return name
}

// symbol is an exported name.
type symbol struct {
	Name    string
	Entry   int
	Mode    isa.Mode
	Version string // glibc's, for a name of libmvec
}

// The functions of each interface that we serve.
var (
	pgmathWithComplex = strings.Fields("acos asin atan cos sin tan cosh sinh tanh exp log log10 pow div sqrt")
	pgmathReal        = strings.Fields("atan2 mod sincos powi powk powi1 powk1 aint ceil floor")
	pgmathPowers      = strings.Fields("powi powk") // complex too, but one value at a time
	pgmathMaskedOnly  = strings.Fields("div sqrt")
	libmvec222        = strings.Fields("cos exp log pow sin sincos")
	libmvec235        = strings.Fields("acos acosh asin asinh atan atan2 atanh cbrt cosh erf erfc exp10 exp2 expm1 hypot log10 log1p log2 sinh tan tanh")
	svml              = strings.Fields("cos exp exp2 log log10 log2 pow sin sqrt tan")
)

// exactInLibmvec holds the functions whose relaxed kernels miss results that are
// floats, such as 9^2, where glibc's vector forms do not. A program that was
// written for libmvec or SVML never asked for that. exp2, log2 and cbrt are exact
// as they are.
var exactInLibmvec = []string{"pow", "log10", "exp10"}

// exports is all that the library offers.
type exports struct {
	Entries []entry
	Symbols []symbol
}

func (x *exports) add(e entry, name string, mode isa.Mode, version string) {
	i := slices.Index(x.Entries, e)
	if i < 0 {
		i, x.Entries = len(x.Entries), append(x.Entries, e)
	}
	x.Symbols = append(x.Symbols, symbol{name, i, mode, version})
}

func entryOf(op *build.Op, shape isa.Shape, c convention) entry {
	return entry{Function: op.Name, TypeName: isa.Type{Elem: op.Elem, Shape: shape}.String(), op: op, shape: shape, convention: c}
}

func (e entry) lanes() int {
	if e.shape == isa.Scalar {
		return 1
	}
	return 8 * e.shape.Bytes() / e.op.Elem.Bits()
}

func exportsOf(p *build.Project) *exports {
	x := &exports{}
	for _, function := range slices.Concat(pgmathWithComplex, pgmathPowers) {
		x.addPgmathComplex(p, function, isa.Complex64)
		x.addPgmathComplex(p, function, isa.Complex128)
	}
	for _, op := range p.Ops {
		if op.Family == tables.Real {
			x.addPgmath(op)
			x.addLibmvec(op)
			x.addSVML(op)
		}
		x.addArrayCalls(op)
		x.addScalarCalls(op)
	}
	return x
}

func floatSuffix(op *build.Op) string { return [...]string{"f", ""}[op.Elem] }

// vectorClass is a set of registers in the vector function ABI, which gcc names by a letter.
type vectorClass struct {
	letter byte
	shape  isa.Shape
	// shortIntegers is set for AVX without AVX2, whose vectors of integers have 128 bits.
	shortIntegers bool
}

var vectorClasses = []vectorClass{{'b', isa.V128, false}, {'c', isa.V256, true}, {'d', isa.V256, false}, {'e', isa.V512, false}}

// variant returns the name of a scalar function's unmasked variant, with a vector for each parameter.
func (c vectorClass) variant(e entry, parameters int, scalar string) string {
	return fmt.Sprintf("_ZGV%cN%d%s_%s", c.letter, e.lanes(), strings.Repeat("v", parameters), scalar)
}

func (x *exports) addArrayCalls(op *build.Op) {
	if !hasArrayCalls(op) {
		return
	}
	e := entryOf(op, isa.V512, arrays)
	if e.TypeName = op.Elem.String() + " arrays"; op.Elem.IsComplex() {
		e.TypeName = arraySuffix(op) + " arrays"
	}
	for mode := range isa.NumModes {
		x.add(e, arrayName(op, mode), mode, "")
	}
}

// addScalarCalls adds every variant that gcc may call for them.
func (x *exports) addScalarCalls(op *build.Op) {
	if !hasScalarCalls(op) {
		return
	}
	for mode := range isa.NumModes {
		name, scalar := scalarName(op, mode), entryOf(op, isa.Scalar, inRegisters)
		scalar.likeArrays = true
		x.add(scalar, name, mode, "")
		for _, class := range vectorClasses {
			e := entryOf(op, class.shape, inRegisters)
			e.likeArrays = true
			if class.shortIntegers && op.Signature.ExponentBits() > 0 {
				e.convention = shortExponents
			}
			x.add(e, class.variant(e, len(op.Arguments), name), mode, "")
		}
	}
}

// addModes adds libpgmath's three names for an entry.
func (x *exports) addModes(e entry, count string) {
	for mode := range isa.NumModes {
		x.add(e, fmt.Sprintf("__%c%c_%s_%s", mode.String()[0], e.TypeName[0], e.Function, count), mode, "")
	}
}

func (x *exports) addPgmath(op *build.Op) {
	if !slices.Contains(pgmathWithComplex, op.Name) && !slices.Contains(pgmathReal, op.Name) {
		return
	}
	for shape := range isa.NumShapes {
		if e := entryOf(op, shape, inRegisters); shape.IsMasked() {
			x.addModes(e, fmt.Sprint(e.lanes(), "m"))
		} else if !slices.Contains(pgmathMaskedOnly, op.Name) {
			x.addModes(e, fmt.Sprint(e.lanes()))
		}
	}
}

// addPgmathComplex also adds the names that have no rows: the masked ones,
// cv1, and log10.
func (x *exports) addPgmathComplex(p *build.Project, function string, elem isa.Elem) {
	letter, counts := "c", "1 1v 2 2m 4 4m 8 8m"
	if elem == isa.Complex128 {
		letter, counts = "z", "1 1v 2 2m 4 4m"
	}
	if slices.Contains(pgmathPowers, function) {
		counts = "1 1v"
	}
	i := slices.IndexFunc(p.Ops, func(op *build.Op) bool { return op.Name == function && op.Elem == elem })
	for count := range strings.FieldsSeq(counts) {
		e := entry{Function: function, TypeName: letter + "v" + strings.TrimSuffix(count, "v")}
		if count == "1" {
			e.TypeName = letter + "s"
		}
		if typ, hasRows := isa.ParseType(e.TypeName); hasRows && i >= 0 {
			e = entryOf(p.Ops[i], typ.Shape, inRegisters)
		}
		x.addModes(e, count)
	}
}

func (x *exports) addLibmvec(op *build.Op) {
	version := "GLIBC_2.22"
	if slices.Contains(libmvec235, op.Name) {
		version = "GLIBC_2.35"
	} else if !slices.Contains(libmvec222, op.Name) {
		return
	}
	for _, class := range vectorClasses {
		e, parameters := entryOf(op, class.shape, inRegisters), len(op.Arguments)
		e.faithful = slices.Contains(exactInLibmvec, op.Name)
		if op.Signature == tables.Pair {
			if parameters, e.convention = 3, resultPointers; class.shortIntegers {
				e.convention = shortPointers
			}
		}
		x.add(e, class.variant(e, parameters, op.Name+floatSuffix(op)), isa.Relaxed, version)
	}
}

func (x *exports) addSVML(op *build.Op) {
	if !slices.Contains(svml, op.Name) {
		return
	}
	for _, shape := range []isa.Shape{isa.V128, isa.V256, isa.V512} {
		e := entryOf(op, shape, inRegisters)
		e.intelRegisters, e.faithful = true, slices.Contains(exactInLibmvec, op.Name)
		x.add(e, fmt.Sprint("__svml_", op.Name, floatSuffix(op), e.lanes()), isa.Relaxed, "")
	}
}
