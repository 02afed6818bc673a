// Package precise has the functions of package mth, correctly rounded: to
// nearest, ties to even. They give the same bits on every CPU, level and
// architecture. All else that [mth] promises holds here too.
//
// The same bits need the same arguments. On arm64 and some other targets, and on
// amd64 with GOAMD64=v3, the compiler fuses your own a*b + c into one operation
// with one rounding. Write float64(a*b) + c to forbid that, or [math.FMA] to
// demand it.
//
// Nobody knows the hardest cases of Pow, Powi, Atan2 and Atan2pi in float64.
// For them, precise detects exact results and ties, and otherwise works to at
// least 192 bits.
//
// The complex functions are not correctly rounded: each part is within 1 ULP,
// in the units of [mth]. They too give the same bits everywhere.
//
// A literal needs its point: write Cos(1.0), since Cos(1) infers int.
package precise
