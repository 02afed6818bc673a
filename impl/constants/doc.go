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
