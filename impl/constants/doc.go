// Package constants holds the polynomials and lookup tables of the algorithms.
// It is not public API.
//
// NAME.sollya prints NAME.go, with the error that Sollya proves beside each
// polynomial. The script run rewrites them, and only that needs Sollya.
package constants

// LogRow is a row of a logarithm's table: a C near 1/m, and -ln(C).
type LogRow[T float32 | float64] struct{ C, Log T }

// LogSplitRow is a LogRow whose logarithm is Hi + Lo.
type LogSplitRow[T float32 | float64] struct{ C, Hi, Lo T }

// GammaHeadRow holds the coefficients of d^0 to d^7, in a row of a gamma function's table.
type GammaHeadRow struct{ C0, C1, C2, C3, C4, C5, C6, C7 float64 }

// GammaTailRow holds what float64 results need beyond a GammaHeadRow: the coefficient
// of d^8, and the low parts of the first three.
type GammaTailRow struct{ C8, C0Lo, C1Lo, C2Lo float64 }

// TangentRow is the value of a function at one point, and its slope there. Each is
// the sum of two floats.
type TangentRow[T float32 | float64] struct{ Value, Slope, ValueLo, SlopeLo T }

// QuantileRow is a TangentRow whose slope is 1 + Excess. SlopeLo is what that sum
// lacks after it has been rounded.
type QuantileRow[T float32 | float64] struct{ Value, Excess, ValueLo, SlopeLo T }
