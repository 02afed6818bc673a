package kerneltest

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/call"
	"github.com/mthintrin/mthintrin/mth/vec"
)

var pages = sync.OnceValue(func() (all [10]guard.Region) {
	for i := range all {
		all[i] = guard.New(4096)
	}
	return all
})

// guarded returns n elements that touch the start or the end of a guarded page.
func guarded[E any](page, n int, atEnd bool) []E {
	return guard.Slice[E](pages()[page], n, atEnd)
}

// placed puts samples against the guards. With inPlace of 0 or more, the first
// destination is that argument.
func placed[T measure.Element](samples []sample, atEnd bool, inPlace int) *measure.Slices[T] {
	n := len(samples)
	o := &measure.Slices[T]{
		Dst:  [...][]T{guarded[T](0, n, atEnd), guarded[T](1, n, atEnd)},
		Args: [...][]T{guarded[T](2, n, atEnd), guarded[T](3, n, atEnd), guarded[T](4, n, atEnd)},
		N32:  guarded[int32](5, n, atEnd), N64: guarded[int64](6, n, atEnd),
		Real32: guarded[float32](8, n, atEnd), Real64: guarded[float64](9, n, atEnd),
	}
	if inPlace >= 0 {
		o.Dst[0] = o.Args[inPlace]
	}
	return fill(o, samples)
}

const longest = 2*abi.MaxBlock + 17

func lengths() []int {
	if testing.Short() {
		return []int{0, 1, 3, 7, 15, 18, abi.MaxBlock + 13}
	}
	all := make([]int, longest+1)
	for n := range all {
		all[n] = n
	}
	return all
}

// mixed returns n ordinary samples, and on every other call some hostile ones among them.
func (s *subject[T]) mixed(ordinary []sample, n int) []sample {
	samples := slices.Clone(ordinary[:n])
	for range s.random.IntN(2) * min(n, 1+n/8) {
		samples[s.random.IntN(n)] = s.samples[s.random.IntN(len(s.samples))]
	}
	return samples
}

func (s *subject[T]) floatArguments() int {
	arguments := s.Signature.Arguments(s.set.Elem)
	return len(slices.DeleteFunc(arguments, func(typ string) bool { return typ != s.set.Elem.String() }))
}

// unselected returns samples whose wanted results are what o holds now, where
// on is false.
func (s *subject[T]) unselected(o *measure.Slices[T], samples []sample, on func(int) bool) []sample {
	samples = slices.Clone(samples)
	for i := range samples {
		if !on(i) {
			samples[i].want = s.results(o, i)
		}
	}
	return samples
}

func TestEveryLengthAgainstGuardPages(t *testing.T) {
	forAll(t, everyLength, everyLength, everyLength, everyLength)
}

func everyLength[T measure.Element](t *testing.T, s *subject[T]) {
	ordinary := s.ordinary(slices.Max(lengths()))
	for _, n := range lengths() {
		for _, atEnd := range []bool{false, true} {
			for inPlace := -1; inPlace < s.floatArguments(); inPlace++ {
				if testing.Short() && atEnd == (inPlace >= 0) {
					continue
				}
				samples := s.mixed(ordinary, n)
				if s.To != nil {
					o := placed[T](samples, atEnd, inPlace)
					s.To(o)
					s.expect(t, fmt.Sprint("To, in place of ", inPlace), o, samples)
				}
				if s.Where != nil {
					s.checkWhere(t, placed[T](samples, atEnd, inPlace), samples, atEnd)
				}
			}
			if n > 0 {
				s.checkOneValue(t, s.ScalarRight, 1, s.mixed(ordinary, n), atEnd)
				s.checkOneValue(t, s.ScalarLeft, 0, s.mixed(ordinary, n), atEnd)
			}
		}
	}
}

// checkWhere uses a random mask of the least size, against a guard too.
func (s *subject[T]) checkWhere(t *testing.T, o *measure.Slices[T], samples []sample, atEnd bool) {
	mask := mth.Mask{Offset: s.random.IntN(20)}
	mask.Bits = guarded[byte](7, (mask.Offset+len(samples)+7)/8, atEnd)
	for i := range mask.Bits {
		mask.Bits[i] = byte(s.random.Uint32())
	}
	s.checkMask(t, o, samples, mask)
}

func (s *subject[T]) checkMask(t *testing.T, o *measure.Slices[T], samples []sample, mask mth.Mask) {
	want := s.unselected(o, samples, func(i int) bool { return mask.Bits[(mask.Offset+i)/8]>>((mask.Offset+i)%8)&1 != 0 })
	s.Where(o, mask)
	s.expect(t, fmt.Sprint("Where, from bit ", mask.Offset), o, want)
}

// sharing returns the samples with the first one's value of an argument.
func (s *subject[T]) sharing(samples []sample, argument int) []sample {
	samples = slices.Clone(samples)
	for i := range samples {
		in := samples[i].Input
		copy(in.X[argument*s.parts():][:s.parts()], samples[0].X[argument*s.parts():])
		in.N = samples[0].N
		samples[i] = s.sampleOf(in)
	}
	return samples
}

func (s *subject[T]) checkOneValue(t *testing.T, form func(*measure.Slices[T]), argument int, samples []sample, atEnd bool) {
	if form == nil {
		return
	}
	inPlace := -1
	if atEnd {
		inPlace = 1 - argument
	}
	o := placed[T](samples, atEnd, inPlace)
	form(o)
	s.expect(t, fmt.Sprint("one value for argument ", argument), o, s.sharing(samples, argument))
}

// TestLongSlices crosses the chunks that a call is cut into, with hostile
// values among the selected elements and the others.
func TestLongSlices(t *testing.T) { forAll(t, longSlices, longSlices, longSlices, longSlices) }

func longSlices[T measure.Element](t *testing.T, s *subject[T]) {
	n := 9000
	if testing.Short() {
		n = 300
	}
	samples := slices.Repeat(s.ordinary(50), n/50)
	for range n / 150 {
		samples[s.random.IntN(n)] = s.samples[s.random.IntN(len(s.samples))]
	}
	s.runForms(t, samples)
	if s.Where == nil {
		return
	}
	on := make([]bool, n+3)
	for i := range on {
		on[i] = s.random.IntN(2) == 0
	}
	s.checkMask(t, slicesOf[T](samples), samples, mth.MaskOf(on).From(3))
	o := slicesOf[T](samples[:50])
	s.Where(o, mth.Mask{Offset: 5})
	s.expect(t, "Where with nil bits", o, samples[:50])
}

// TestStreamedResults takes the path of huge slices, whose stores must be aligned.
func TestStreamedResults(t *testing.T) {
	defer func(usual uintptr) { call.StreamBytes = usual }(call.StreamBytes)
	call.StreamBytes = 0
	forAll(t, streamed, streamed, streamed, streamed)
}

var streamedUnderEmulation = []string{"abs", "hypot", "sincos"}

func streamed[T measure.Element](t *testing.T, s *subject[T]) {
	if s.To == nil || testing.Short() && (s.mode != isa.Precise || !slices.Contains(streamedUnderEmulation, s.Name)) {
		t.Skip("no slices, or too long under emulation")
	}
	const n = 4200 // more than one chunk
	samples := slices.Repeat(s.ordinary(50), n/50)
	for range n / 150 {
		samples[s.random.IntN(n)] = s.samples[s.random.IntN(len(s.samples))]
	}
	for _, skew := range [][2]int{{0, 0}, {3, 3}, {1, 2}} {
		o := newSlices[T](n + 3)
		o.Dst = [...][]T{o.Dst[0][skew[0]:][:n], o.Dst[1][skew[1]:][:n]}
		o.Args = [...][]T{o.Args[0][:n], o.Args[1][:n], o.Args[2][:n]}
		o.N32, o.N64, o.Real32, o.Real64 = o.N32[:n], o.N64[:n], o.Real32[skew[0]:][:n], o.Real64[skew[0]:][:n]
		s.To(fill(o, samples))
		s.expect(t, fmt.Sprint("To, skewed by ", skew), o, samples)
	}
}

// TestHostileNeighbours puts one ordinary value in each lane of a vector of special ones.
func TestHostileNeighbours(t *testing.T) {
	forAll(t, hostileNeighbours, hostileNeighbours, hostileNeighbours, hostileNeighbours)
}

func hostileNeighbours[T measure.Element](t *testing.T, s *subject[T]) {
	const lanes = 16
	ordinary := s.ordinary(lanes)
	hostile := []float64{math.NaN(), 0x1p100, math.Inf(-1), 0, -1, ulp.Next(s.set.Elem.Part(), 0, 1)}
	if testing.Short() {
		hostile = hostile[:2]
	}
	for _, x := range hostile {
		samples := slices.Repeat([]sample{s.sampleOf(ulp.Input{X: [4]float64{x, x, x, x}, N: math.MinInt32})}, lanes*lanes)
		for i, one := range ordinary {
			samples[i*lanes+i] = one
		}
		if s.To != nil {
			o := slicesOf[T](samples)
			s.To(o)
			s.expect(t, fmt.Sprint("To, beside ", x), o, samples)
		}
		if s.Where != nil {
			on := make([]bool, len(samples))
			for i := range lanes {
				on[i*lanes+i] = true
			}
			s.checkMask(t, slicesOf[T](samples), samples, mth.MaskOf(on))
		}
	}
}

func TestVectors(t *testing.T) { forAll(t, fixedWidths, fixedWidths, fixedWidths, fixedWidths) }

func fixedWidths[T measure.Element](t *testing.T, s *subject[T]) {
	ordinary, rounds := s.ordinary(16), 40
	if testing.Short() {
		rounds = 2
	}
	for lanes, byName := range s.set.Vec {
		calls, offered := byName[s.Name]
		for round := 0; round < rounds && offered; round++ {
			samples := s.mixed(ordinary, lanes)
			if s.To == nil {
				samples = s.sharing(samples, 1)
			}
			atEnd, inPlace := round%2 == 0, round%3-1
			if inPlace >= s.floatArguments() {
				inPlace = -1
			}
			o := placed[T](samples, atEnd, inPlace)
			calls.Plain(vec.Mode(s.mode), o)
			s.expect(t, "vec", o, samples)

			if calls.ScalarRight != nil {
				o = placed[T](samples, atEnd, inPlace)
				calls.ScalarRight(vec.Mode(s.mode), o)
				s.expect(t, "vec, one exponent", o, s.sharing(samples, 1))
			}
			if calls.Masked == nil {
				continue
			}
			o, mask := placed[T](samples, atEnd, inPlace), uint16(s.random.Uint32())
			want := s.unselected(o, samples, func(i int) bool { return mask>>i&1 != 0 })
			calls.Masked(vec.Mode(s.mode), o, mask)
			s.expect(t, fmt.Sprintf("vec, mask %#x", mask), o, want)
		}
	}
}
