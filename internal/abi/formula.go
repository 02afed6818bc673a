package abi

import "unsafe"

// FormulaJob is the argument of a formula's kernel. Users' generated assembly
// holds its layout, so that must never change.
//
// The kernel computes whole vectors from Pos on, and stops where fewer than a
// vector's elements are left before End. It stops earlier, with nothing of it
// stored, at a vector that Go must compute.
type FormulaJob struct {
	// Pos is advanced by the kernel.
	Pos, End int
	// Columns points to the address of each result's array, and then of each argument's.
	Columns *unsafe.Pointer
	// Memories points to the address of each of the formula's reads.
	Memories *unsafe.Pointer
}
