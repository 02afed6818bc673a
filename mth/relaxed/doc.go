// Package relaxed has the functions of package mth, with an error of at most
// 3.5 ULP in return for speed. All else that [mth] promises holds here too: the
// whole domain, the special values and the rules for slices.
//
// Each part of a complex result is within 8 ULP of the larger part.
//
// A literal needs its point: write Cos(1.0), since Cos(1) infers int.
package relaxed
