// Package half computes on 16-bit floats and integers, without a float32 copy.
// It is also a reference for the 16-bit and mixed-precision instructions of
// GPUs: docs/half.md maps each to its call.
//
// Every result is correctly rounded (to nearest, ties to even), with subnormals,
// so there are no accuracy modes. [MulAdd] and the mixed-precision calls with a
// 16-bit result are defined as two such roundings, like the instructions that
// they model. All levels give the same bits, for NaN too. Special values are as
// in package math, unless a function says otherwise.
//
// Each operation has a scalar form, and a To form that fills a slice. As in
// package mth, the slices must have equal lengths. A destination may be exactly
// an input, and inputs may overlap each other. Any other overlap, or a wrong
// length, panics before anything is written. Only String and Format allocate,
// and all calls are safe for concurrent use.
package half

import "github.com/mthintrin/mthintrin/internal/isa"

// mode is the column of the tables that this package runs.
const mode = isa.Precise

// The To forms that call a generic driver directly are not inlined. In a user's
// package the compiler lacks that driver's escape analysis, and would move the
// slices to the heap.
