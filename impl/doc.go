// Package impl holds the algorithms, in plain scalar Go. It is not public API.
//
// This source is both the portable implementation and the generator's input;
// docs/algorithms.md describes the subset of Go that it may use. Files named
// *_constants.go come from the scripts in sollya/.
package impl
