// Package math stands in for Go's package math. Change the import, and a program's
// results are correctly rounded, and have the same bits on every machine.
//
// It has every exported name of Go's package, with the same type, and keeps the special
// cases that Go documents. A function that package precise has gives the bits of that one.
// Every NaN that a function computes has the bits of [NaN].
//
// The Bessel functions are the exception to correct rounding, which is not proven for them.
// They work with 256 bits, and so take far longer than Go's.
//
// The same bits need the same arguments. On arm64 and some other targets, and on amd64 with
// GOAMD64=v3, the compiler fuses your own a*b + c into one operation with one rounding.
// Write float64(a*b) + c to forbid that, or [FMA] to demand it.
package math
