// Package mth computes elementary functions on scalars and slices with vector
// instructions. Its results are faithful: one of the two floats around the true
// value, so less than 1 ULP off, and exact when the true value is a float.
// Packages mth/relaxed (3.5 ULP) and mth/precise (correctly rounded) have the
// same functions, so changing the import changes the mode.
//
// The bounds hold on the whole domain, subnormals included. Zeros, infinities
// and NaN behave as in Annex F of C23. A result depends only on its own
// arguments, the mode and the dispatch level: the scalar, slice and masked forms
// give the same bits.
//
// Sqrt, Div and the slice arithmetic are the IEEE operations; Mod and the
// roundings are exact.
//
// A literal needs its point: write Cos(1.0), since Cos(1) infers int.
//
// # Complex functions
//
// Each part of a complex result is within 4 ULP of its own value; for
// ComplexPow, ComplexPowi, ComplexMulTo and ComplexDiv, of the larger part. The powers keep
// that bound while |w log z| is under 2^64. Branch cuts follow the sign of zero,
// and infinities and NaN behave as in Annex G of C23.
//
// # Slices
//
// The slices of a call must have equal lengths. A destination may be exactly
// one of the inputs, and inputs may overlap each other. Any other overlap with
// a destination, a wrong length or a short mask panics before anything is
// written. Empty and nil slices do nothing, and any alignment works.
//
// No call but [MaskOf] and [Parallel] allocates, and all are safe for
// concurrent use.
package mth
