//go:build !race

package abi

// RaceEnabled reports whether the program runs under the race detector.
const RaceEnabled = false

// RaceRead does nothing without the race detector.
func RaceRead[T any]([]T) {}

// RaceWrite does nothing without the race detector.
func RaceWrite[T any]([]T) {}
