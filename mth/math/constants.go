package math

import "math"

// The mathematical constants are untyped, and have the values of Go's.
const (
	E       = math.E       // the base of the natural logarithm
	Pi      = math.Pi      // π
	Phi     = math.Phi     // the golden ratio
	Sqrt2   = math.Sqrt2   // √2
	SqrtE   = math.SqrtE   // √e
	SqrtPi  = math.SqrtPi  // √π
	SqrtPhi = math.SqrtPhi // the root of the golden ratio
	Ln2     = math.Ln2     // ln(2)
	Log2E   = math.Log2E   // 1/ln(2)
	Ln10    = math.Ln10    // ln(10)
	Log10E  = math.Log10E  // 1/ln(10)
)

// These are the greatest finite and the least positive value of each type of float.
const (
	MaxFloat32             = math.MaxFloat32
	SmallestNonzeroFloat32 = math.SmallestNonzeroFloat32
	MaxFloat64             = math.MaxFloat64
	SmallestNonzeroFloat64 = math.SmallestNonzeroFloat64
)

// These are the ends of the range of each type of integer.
const (
	MinInt    = math.MinInt
	MaxInt    = math.MaxInt
	MinInt8   = math.MinInt8
	MaxInt8   = math.MaxInt8
	MinInt16  = math.MinInt16
	MaxInt16  = math.MaxInt16
	MinInt32  = math.MinInt32
	MaxInt32  = math.MaxInt32
	MinInt64  = math.MinInt64
	MaxInt64  = math.MaxInt64
	MaxUint   = math.MaxUint
	MaxUint8  = math.MaxUint8
	MaxUint16 = math.MaxUint16
	MaxUint32 = math.MaxUint32
	MaxUint64 = math.MaxUint64
)
