package isa

import "slices"

// Elem is the type of one element.
type Elem uint8

// The element types.
const (
	Float32 Elem = iota
	Float64
	Complex64
	Complex128
	Half // stands for the operands of a 16-bit operation, whatever their types
	NumElems

	// NumReals counts the real types, which come first.
	NumReals = Complex64
)

// Bits returns the element's width.
func (e Elem) Bits() int { return [NumElems]int{32, 64, 64, 128, 16}[e] }

// String returns the element's Go type.
func (e Elem) String() string {
	return [NumElems]string{"float32", "float64", "complex64", "complex128", "uint16"}[e]
}

// IsComplex reports whether an element has two parts.
func (e Elem) IsComplex() bool { return e == Complex64 || e == Complex128 }

// Part returns the type of a complex element's parts, and any other type itself.
func (e Elem) Part() Elem {
	if e.IsComplex() {
		return e - Complex64
	}
	return e
}

// Has reports whether tables have rows of this shape for the element. Only
// real types come masked.
func (e Elem) Has(s Shape) bool { return typeNames[e][s] != "" }

// Shape is the width of a row's operands, and whether a mask comes with them.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	V128
	V128Masked
	V256
	V256Masked
	V512
	V512Masked
	NumShapes
)

// Masked returns the masked twin of an unmasked vector shape.
func (s Shape) Masked() Shape { return s + 1 }

// Bytes returns the size of a vector shape.
func (s Shape) Bytes() int { return 16 << ((s - V128) / 2) }

// IsMasked reports whether a mask comes with the operands.
func (s Shape) IsMasked() bool { return s != Scalar && s%2 == 0 }

// Type is the second column of a row.
type Type struct {
	Elem  Elem
	Shape Shape
}

var typeNames = [NumElems][NumShapes]string{
	{"ss", "sv4", "sv4m", "sv8", "sv8m", "sv16", "sv16m"},
	{"ds", "dv2", "dv2m", "dv4", "dv4m", "dv8", "dv8m"},
	{Scalar: "cs", V128: "cv2", V256: "cv4", V512: "cv8"},
	{Scalar: "zs", V128: "zv1", V256: "zv2", V512: "zv4"},
	{Scalar: "hs", V128: "hv8", V256: "hv16", V512: "hv32"},
}

// String returns the type's name in the tables.
func (t Type) String() string { return typeNames[t.Elem][t.Shape] }

// ParseType is the inverse of Type.String.
func ParseType(name string) (Type, bool) {
	for elem := range NumElems {
		if i := slices.Index(typeNames[elem][:], name); i >= 0 && name != "" {
			return Type{elem, Shape(i)}, true
		}
	}
	return Type{}, false
}

// Mode is an accuracy mode, and so a column of the tables.
type Mode uint8

// The modes.
const (
	Fast Mode = iota
	Relaxed
	Precise
	NumModes
)

var modeNames = [NumModes]string{"fast", "relaxed", "precise"}

// String returns the mode's name.
func (m Mode) String() string { return modeNames[m] }

// ParseMode is the inverse of Mode.String.
func ParseMode(name string) (Mode, bool) {
	i := slices.Index(modeNames[:], name)
	return Mode(i), i >= 0
}

// DispatchError is the last column of every row: what an unservable call reaches.
const DispatchError = "__math_dispatch_error"
