package kerneltest

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/tables"
)

// untouched fills destinations before a call. No sample gives it as a result.
const untouched = -12345.625

// element returns the ith argument of an input. A complex one takes two of its floats.
func element[T measure.Element](in *ulp.Input, i int) (x T) {
	switch p := any(&x).(type) {
	case *float32:
		*p = float32(in.X[i])
	case *float64:
		*p = in.X[i]
	case *complex64:
		*p = complex64(complex(in.X[2*i%4], in.X[2*i%4+1]))
	case *complex128:
		*p = complex(in.X[2*i%4], in.X[2*i%4+1])
	}
	return x
}

func newSlices[T measure.Element](n int) *measure.Slices[T] {
	return &measure.Slices[T]{
		Dst:  [...][]T{make([]T, n), make([]T, n)},
		Args: [...][]T{make([]T, n), make([]T, n), make([]T, n)},
		N32:  make([]int32, n), N64: make([]int64, n),
		Real32: make([]float32, n), Real64: make([]float64, n),
	}
}

// fill writes the samples' arguments last, since a destination may be one of them.
func fill[T measure.Element](o *measure.Slices[T], samples []sample) *measure.Slices[T] {
	for i := range samples {
		in := &samples[i].Input
		o.Dst[0][i], o.Dst[1][i], o.Real32[i], o.Real64[i] = untouched, untouched, untouched, untouched
		o.Args[0][i], o.Args[1][i], o.Args[2][i] = element[T](in, 0), element[T](in, 1), element[T](in, 2)
		o.N32[i], o.N64[i] = int32(in.N), in.N
	}
	return o
}

func slicesOf[T measure.Element](samples []sample) *measure.Slices[T] {
	return fill(newSlices[T](len(samples)), samples)
}

// results returns what the destinations hold for an element, as the reference would.
func (s *subject[T]) results(o *measure.Slices[T], i int) (got [2]float64) {
	switch dst := any(&o.Dst).(type) {
	case *[2][]float32:
		return [2]float64{float64(dst[0][i]), float64(dst[1][i])}
	case *[2][]float64:
		return [2]float64{dst[0][i], dst[1][i]}
	case *[2][]complex64:
		if got = [2]float64{float64(real(dst[0][i])), float64(imag(dst[0][i]))}; s.Signature == tables.ToReal {
			got = [2]float64{float64(o.Real32[i])}
		}
	case *[2][]complex128:
		if got = [2]float64{real(dst[0][i]), imag(dst[0][i])}; s.Signature == tables.ToReal {
			got = [2]float64{o.Real64[i]}
		}
	}
	return got
}

// expect compares the destinations with the reference.
func (s *subject[T]) expect(t *testing.T, form string, o *measure.Slices[T], samples []sample) {
	floats := s.Signature.Results() * s.parts()
	for i := range samples {
		got, want := s.results(o, i), samples[i].want
		if !ulp.Same(got[0], want[0]) || floats == 2 && !ulp.Same(got[1], want[1]) {
			t.Helper()
			t.Fatalf("%s, element %d of %d: %x %d gives %x, want %x", form, i, len(samples), samples[i].X, samples[i].N, got[:floats], want[:floats])
		}
	}
}
