package blas

import "gonum.org/v1/gonum/blas"

// scheme is how a matrix of level 2 lies in its slice.
type scheme uint8

const (
	full   scheme = iota // row i starts at i*stride
	band                 // the same, but a row starts at its first diagonal in use
	packed               // the rows of one triangle follow each other
)

// storage is an m×n matrix of level 2, with so many diagonals in use under and
// above the main one.
type storage[T element] struct {
	data         []T
	m, n, stride int
	under, above int
	scheme       scheme
	isTriangle   bool
}

func fullMatrix[T element](a []T, m, n, lda int) *storage[T] {
	return &storage[T]{data: a, m: m, n: n, stride: lda, under: m - 1, above: n - 1, scheme: full}
}

func bandMatrix[T element](a []T, m, n, under, above, lda int) *storage[T] {
	return &storage[T]{data: a, m: m, n: n, stride: lda, under: under, above: above, scheme: band}
}

// packedMatrix needs a call of triangle.
func packedMatrix[T element](a []T, n int) *storage[T] {
	return &storage[T]{data: a, m: n, n: n, under: n - 1, above: n - 1, scheme: packed}
}

// triangle drops the other triangle, and returns s. A bad flag makes s invalid.
func (s *storage[T]) triangle(uplo blas.Uplo) *storage[T] {
	s.isTriangle = true
	switch uplo {
	case blas.Upper:
		s.under = 0
	case blas.Lower:
		s.above = 0
	default:
		s.m = -1
	}
	return s
}

// rectangle returns the least one that holds all elements in use.
func (s *storage[T]) rectangle() rectangle[T] {
	switch s.scheme {
	case band:
		return rectangle[T]{s.data, min(s.m, s.n+s.under), s.under + 1 + s.above, s.stride}
	case packed:
		count := s.n * (s.n + 1) / 2
		return rectangle[T]{s.data, 1, count, count}
	}
	return rectangle[T]{s.data, s.m, s.n, s.stride}
}

// valid reports whether the matrix has elements, and its slice holds them all.
func (s *storage[T]) valid() bool {
	if s.scheme == full {
		return s.m > 0 && s.n > 0 && s.stride >= s.n && holds(len(s.data), s.m, s.n, s.stride)
	}
	r := s.rectangle()
	return s.m > 0 && s.n > 0 && s.under >= 0 && s.above >= 0 &&
		r.cols > 0 && r.stride >= r.cols && holds(len(s.data), r.rows, r.cols, r.stride)
}

// columns returns the first column in use in a row, and the one after the last.
func (s *storage[T]) columns(i int) (lo, hi int) {
	return max(i-s.under, 0), min(i+s.above+1, s.n)
}

// at returns an element that is in use.
func (s *storage[T]) at(i, j int) *T { return &s.data[s.index(i, j)] }

func (s *storage[T]) index(i, j int) int {
	switch {
	case s.scheme == full:
		return i*s.stride + j
	case s.scheme == band:
		return i*s.stride + s.under + j - i
	case s.under == 0:
		return i*s.n - i*(i+1)/2 + j
	}
	return i*(i+1)/2 + j
}
