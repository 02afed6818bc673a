package half

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Selector says which number a 32-bit word stands for. A call panics on a value
// that has no name here.
type Selector uint8

// The selectors.
const (
	Whole Selector = iota // the word as a float32
	Low                   // bits 0 to 15 as a Float16
	High                  // bits 16 to 31 as a Float16
)

// Mix is [MixedFMA] on the numbers that sel selects from the words x, y and z.
// It returns the bits of the float32 result.
func Mix(x, y, z uint32, sel [3]Selector, m Modifiers) uint32 {
	return math.Float32bits(mixWords("half.Mix", x, y, z, sel, m))
}

// MixTo sets dst[i] to Mix(x[i], y[i], z[i], sel, m).
func MixTo(dst, x, y, z []uint32, sel [3]Selector, m Modifiers) {
	mixSlices("half.MixTo", nil, dst, x, y, z, sel, m)
}

// MixLo returns d with its low half replaced by the result of [Mix], rounded
// again to a Float16.
func MixLo(d, x, y, z uint32, sel [3]Selector, m Modifiers) uint32 {
	return call.Scalar2(&halfasm.MixSetLow, mode, d, mixWords("half.MixLo", x, y, z, sel, m))
}

// MixLoTo sets dst[i] to MixLo(dst[i], x[i], y[i], z[i], sel, m).
func MixLoTo(dst, x, y, z []uint32, sel [3]Selector, m Modifiers) {
	mixSlices("half.MixLoTo", &halfasm.MixSetLow, dst, x, y, z, sel, m)
}

// MixHi is [MixLo] for the high half of d.
func MixHi(d, x, y, z uint32, sel [3]Selector, m Modifiers) uint32 {
	return call.Scalar2(&halfasm.MixSetHigh, mode, d, mixWords("half.MixHi", x, y, z, sel, m))
}

// MixHiTo sets dst[i] to MixHi(dst[i], x[i], y[i], z[i], sel, m).
func MixHiTo(dst, x, y, z []uint32, sel [3]Selector, m Modifiers) {
	mixSlices("half.MixHiTo", &halfasm.MixSetHigh, dst, x, y, z, sel, m)
}

func checkControls(name string, sel [3]Selector, m Modifiers) {
	if largest := max(sel[0], sel[1], sel[2]); largest > High {
		panic(fmt.Sprintf("%s: unknown selector %d", name, largest))
	}
	m.check(name)
}

func mixWords(name string, x, y, z uint32, sel [3]Selector, m Modifiers) float32 {
	checkControls(name, sel, m)
	return m.fma(sel[0].of(x), sel[1].of(y), sel[2].of(z))
}

func (s Selector) of(word uint32) float32 {
	switch s {
	case Low:
		return impl.HalfMixLow(word)
	case High:
		return impl.HalfMixHigh(word)
	}
	return math.Float32frombits(word)
}

// mixSlices puts the sums in dst with setHalf, or whole if that is nil.
func mixSlices(name string, setHalf *abi.Binary[uint32, float32, uint32], dst, x, y, z []uint32, sel [3]Selector, m Modifiers) {
	site := call.To(name, mode)
	call.Check3(site, dst, x, y, z)
	checkControls(name, sel, m)
	var s stage
	for lo := 0; lo < len(dst); lo += blockSize {
		hi := min(lo+blockSize, len(dst))
		sources := [...][]float32{sel[0].ofBlock(site, &s[0], x[lo:hi]), sel[1].ofBlock(site, &s[1], y[lo:hi]), sel[2].ofBlock(site, &s[2], z[lo:hi])}
		if setHalf == nil {
			s.fma(site, call.Floats(dst[lo:hi]), sources, m)
		} else {
			sums := s[0][:hi-lo]
			s.fma(site, sums, sources, m)
			call.Map2(setHalf, site, dst[lo:hi], dst[lo:hi], sums, call.Mask{})
		}
	}
}

func (s Selector) ofBlock(site call.Site, room *[blockSize]float32, words []uint32) []float32 {
	if s == Whole {
		return call.Floats(words)
	}
	unpack := &halfasm.MixLow
	if s == High {
		unpack = &halfasm.MixHigh
	}
	call.Map1(unpack, site, room[:len(words)], words, call.Mask{})
	return room[:len(words)]
}
