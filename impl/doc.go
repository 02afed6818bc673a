// Package impl holds the algorithms, in plain scalar Go. It is not public API.
//
// This source is both the portable implementation and the generator's input.
// docs/algorithms.md describes the subset of Go that it may use, and docs/glossary.md
// defines lane, level, unusual and stage. Polynomials and tables are in impl/constants.
//
// # Reading an algorithm
//
// A function's file begins with its mathematics. Most algorithms reduce the
// argument to a short interval, evaluate a polynomial there, and reconstruct the
// result by an identity. The comments use these words:
//
//   - An ULP is the distance between the two floats around the true result.
//   - A faithful result is one of those two floats, so it errs by less than 1 ULP.
//   - A midpoint lies halfway between two floats. A true result there is a tie.
//   - A step "costs 0.2 ULP" if it adds at most that much to the error of the result.
//     The last rounding always costs 0.5 ULP.
//   - A pair hi + lo is two floats whose exact sum is the value. It has up to
//     twice the precision of one float.
//   - A shifted value is an integer plus the shifter, as scale.go explains.
//   - "(supnorm)" marks an error that Sollya's command of that name has proved.
//
// The worst known input above an algorithm is the one with the largest error in
// internal/dev/evidence/data, whose command writes that line. For a function of
// one float32 it comes from trying every input, and otherwise from a sample. The
// AVX-512 variants have no such measurement.
package impl
