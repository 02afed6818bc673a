package isa

import (
	"slices"
	"strconv"
)

// Elem is the type of one element.
type Elem uint8

// The element types.
const (
	Float32 Elem = iota
	Float64
	NumElems
)

// Bits returns the element's width.
func (e Elem) Bits() int { return 32 << e }

// String returns the element's Go type.
func (e Elem) String() string { return "float" + strconv.Itoa(e.Bits()) }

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
}

// String returns the type's name in the tables.
func (t Type) String() string { return typeNames[t.Elem][t.Shape] }

// ParseType is the inverse of Type.String.
func ParseType(name string) (Type, bool) {
	for elem := range NumElems {
		if i := slices.Index(typeNames[elem][:], name); i >= 0 {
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
