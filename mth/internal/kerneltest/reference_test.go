package kerneltest

import (
	"math"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestLevel(t *testing.T) { reference.CheckLevel(t) }

func TestKernelsEqualTheirReference(t *testing.T) {
	forAll(t, equalsReference, equalsReference, equalsReference, equalsReference)
}

func equalsReference[T measure.Element](t *testing.T, s *subject[T]) {
	// The vectors put special values side by side and next to ordinary ones. A
	// block of copies of one value takes the main loop if any block can.
	const block = 64
	samples := slices.Clone(s.samples)
	count := 3000
	if testing.Short() {
		count = 60
	}
	for range count {
		samples = append(samples, s.sampleOf(s.perturbed()))
	}
	s.runForms(t, samples)
	stride := 1
	if testing.Short() {
		stride = 1 + len(s.samples)/12
	}
	for i := 0; i < len(s.samples) && s.To != nil; i += stride {
		copies := slices.Repeat(s.samples[i:i+1], block)
		o := slicesOf[T](copies)
		s.To(o)
		s.expect(t, "To on copies", o, copies)
	}
	s.runForms(t, s.ordinary(count+3*block))
}

func (s *subject[T]) runForms(t *testing.T, samples []sample) {
	t.Helper()
	for form, run := range map[string]func(*measure.Slices[T]){"To": s.To, "scalar": s.Scalar} {
		if run != nil {
			o := slicesOf[T](samples)
			run(o)
			s.expect(t, form, o, samples)
		}
	}
}

// perturbed returns a committed input with some low bits of its floats changed.
func (s *subject[T]) perturbed() ulp.Input {
	in := s.samples[s.random.IntN(len(s.samples))].Input
	for i, x := range in.X {
		if x != 0 && !math.IsInf(x, 0) {
			noise := s.random.Uint64() >> (11 + s.random.IntN(40))
			in.X[i] = ulp.Round(s.set.Elem.Part(), math.Float64frombits(math.Float64bits(x)^noise))
		}
	}
	return in
}

// ordinary returns distinct inputs that keep to the main loop.
func (s *subject[T]) ordinary(n int) []sample {
	samples := make([]sample, n)
	offset := 0.125
	if math.IsNaN(s.reference(ulp.Input{X: [4]float64{0.5, 0.5, 0.5}})[0]) {
		offset++
	}
	for i := range samples {
		var in ulp.Input
		for j := range in.X {
			in.X[j] = ulp.Round(s.set.Elem.Part(), offset+float64(0.75*s.random.Float64()))
		}
		if s.Signature.ExponentBits() > 0 {
			in.N = s.random.Int64N(41) - 20
		}
		samples[i] = s.sampleOf(in)
	}
	return samples
}

// TestCommittedVectors checks the reference, which the kernels equal, against the values of MPFR and MPC.
func TestCommittedVectors(t *testing.T) {
	forAll(t, meetsVectors, meetsVectors, meetsComplexVectors, meetsComplexVectors)
}

func meetsComplexVectors[T measure.Element](t *testing.T, s *subject[T]) {
	err := vectors.CheckComplex(s.Name, s.set.Elem.Part(), s.Promise(s.mode), func(inputs []ulp.Input) (results []complex128) {
		for _, in := range inputs {
			parts := s.reference(in)
			results = append(results, complex(parts[0], parts[1]))
		}
		return results
	})
	if err != nil {
		t.Error(err)
	}
}

// TestPreciseIsTheSameAtEveryLevel compares with level generic, since complex results are not correctly rounded.
func TestPreciseIsTheSameAtEveryLevel(t *testing.T) {
	forEach(t, complexSubjects64, equalsGeneric)
	forEach(t, complexSubjects128, equalsGeneric)
}

func equalsGeneric[T measure.Element](t *testing.T, s *subject[T]) {
	if s.mode != isa.Precise {
		t.Skip("only precise promises this")
	}
	generic := reference.Of(s.Rows[s.set.Elem][isa.Generic][isa.Scalar].Cells[s.mode])
	samples := slices.Concat(s.samples, s.ordinary(100))
	for i := range samples {
		samples[i].want = generic(samples[i].Input)
	}
	s.runForms(t, samples)
}

func meetsVectors[T measure.Element](t *testing.T, s *subject[T]) {
	bound := s.Promise(s.mode).MaxULP
	for _, c := range s.samples {
		for i, truth := range c.Truths {
			if !truth.Within(c.want[i], bound) {
				t.Errorf("result %d of %x %d is %x, want %x within %g ULP", i, c.X, c.N, c.want[i], truth.Nearest, bound)
			}
		}
	}
}
