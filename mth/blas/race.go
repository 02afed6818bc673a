package blas

import "github.com/mthintrin/mthintrin/internal/abi"

// The race detector cannot see into assembly, ours or gonum's. These methods tell it
// of exactly the elements in use, and compile to nothing in other builds. The driver
// does the same for level 3.

// access is what a routine does to an operand.
type access bool

const reads, writes access = false, true

func noteSlice[T any](s []T, kind access) {
	if kind == writes {
		abi.RaceWrite(s)
	} else {
		abi.RaceRead(s)
	}
}

func (r rectangle[T]) note(kind access) {
	if !abi.RaceEnabled || r.cols == 0 {
		return
	}
	r = r.joined()
	for i := range r.rows {
		noteSlice(r.data[i*r.stride:][:r.cols], kind)
	}
}

// note passes over a bad vector, for which gonum will panic.
func (v vector[T]) note(kind access) {
	if abi.RaceEnabled && v.valid() {
		v.rectangle().note(kind)
	}
}

// noteForward is note for the routines that do nothing with a negative increment.
func (v vector[T]) noteForward(kind access) {
	if v.inc > 0 {
		v.note(kind)
	}
}

// note leaves out the diagonal if that is taken for ones.
func (s *storage[T]) note(kind access, unitDiagonal bool) {
	if !abi.RaceEnabled {
		return
	}
	for i := range s.m {
		lo, hi := s.columns(i)
		switch {
		case unitDiagonal && s.under == 0:
			lo++
		case unitDiagonal:
			hi--
		}
		if lo < hi {
			noteSlice(s.data[s.index(i, lo):][:hi-lo], kind)
		}
	}
}

func (f *fusedProduct[A, B, S, C]) note() {
	if !abi.RaceEnabled {
		return
	}
	c, bias := &f.finish.c, &f.finish.bias
	if f.alpha != 0 {
		f.a.eachRow(f.a.extent(f.Batch, f.M, f.K), abi.RaceRead)
		f.b.eachRow(f.b.extent(f.Batch, f.K, f.N), abi.RaceRead)
	}
	bias.eachRow(bias.extent(f.Batch, f.M, f.N), abi.RaceRead)
	c.eachRow(c.extent(f.Batch, f.M, f.N), abi.RaceWrite)
}
