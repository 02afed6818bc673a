package blas

// vector is n elements of a slice, inc apart. With a negative inc, they run
// backward to the slice's start.
type vector[T element] struct {
	data   []T
	n, inc int
}

// valid reports whether the vector has elements, and its slice holds them all.
func (v vector[T]) valid() bool {
	return v.n > 0 && v.inc != 0 && holds(len(v.data), v.n, 1, v.step())
}

// step returns the distance between neighbours in memory.
func (v vector[T]) step() int { return max(v.inc, -v.inc) }

// span returns how much of the slice the vector takes up.
func (v vector[T]) span() int { return (v.n-1)*v.step() + 1 }

func (v vector[T]) rectangle() rectangle[T] {
	return rectangle[T]{v.data, v.n, 1, v.step()}
}

func (v vector[T]) at(i int) *T {
	if v.inc < 0 {
		i -= v.n - 1
	}
	return &v.data[i*v.inc]
}

// cut returns the first n elements and the others. Neither may be empty.
func (v vector[T]) cut(n int) (head, tail vector[T]) {
	head, tail = vector[T]{v.data, n, v.inc}, vector[T]{v.data, v.n - n, v.inc}
	if v.inc > 0 {
		tail.data = v.data[n*v.inc:]
	} else {
		head.data = v.data[tail.n*-v.inc:]
	}
	return head, tail
}

// clone returns a copy with an increment of 1.
func (v vector[T]) clone() vector[T] {
	data := make([]T, v.n)
	for i := range data {
		data[i] = *v.at(i)
	}
	return vector[T]{data, v.n, 1}
}

// forward returns v or, if it runs backward, a copy.
func (v vector[T]) forward() vector[T] {
	if v.inc < 0 {
		return v.clone()
	}
	return v
}

// apartFrom returns v or, if it overlaps the output, a copy.
func (v vector[T]) apartFrom(output rectangle[T]) vector[T] {
	if v.rectangle().overlaps(output) {
		return v.clone()
	}
	return v
}
