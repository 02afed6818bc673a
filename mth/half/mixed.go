package half

import (
	"fmt"

	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Mixed is the type of a source or the result of a mixed-precision FMA.
type Mixed interface{ Float16 | ~float32 }

// Modifiers is a set of changes to the sources and the result of a
// mixed-precision FMA. The zero value changes nothing. A call panics on a bit
// that has no name here.
type Modifiers uint32

// A source's absolute value is taken before it is negated.
const (
	AbsX Modifiers = 1 << iota
	NegX
	AbsY
	NegY
	AbsZ
	NegZ
	// Clamp limits the result to [0, 1], and turns NaN and -0 into +0.
	Clamp
)

func (m Modifiers) check(name string) {
	if unknown := m &^ (2*Clamp - 1); unknown != 0 {
		panic(fmt.Sprintf("%s: unknown modifiers %#x", name, uint32(unknown)))
	}
}

// signChange returns the two bits of one source, as impl.HalfMixSign takes them.
func (m Modifiers) signChange(source int) uint32 { return uint32(m >> (2 * source) & (AbsX | NegX)) }

// MixedFMA returns x*y + z, rounded once to float32. If D is Float16, that is
// rounded again, as GPUs do it; [FMA] rounds once. D cannot be inferred:
//
//	sum = half.MixedFMA[float32](x, y, sum, 0)
func MixedFMA[D, X, Y, Z Mixed](x X, y Y, z Z, m Modifiers) D {
	m.check("half.MixedFMA")
	sum := m.fma(widen(x), widen(y), widen(z))
	if abi.Narrow[D]() {
		return D(sum)
	}
	return D(FromFloat32(sum))
}

func widen[T Mixed](x T) float32 {
	if abi.Narrow[T]() {
		return float32(x)
	}
	return Float16(x).Float32()
}

func (m Modifiers) fma(x, y, z float32) float32 {
	sum := call.Scalar3(&halfasm.MixFMA, mode,
		impl.HalfMixSign(x, m.signChange(0)), impl.HalfMixSign(y, m.signChange(1)), impl.HalfMixSign(z, m.signChange(2)))
	if m&Clamp != 0 {
		return impl.HalfMixClamp(sum)
	}
	return sum
}

// MixedFMATo sets dst[i] to MixedFMA[D](x[i], y[i], z[i], m).
func MixedFMATo[D, X, Y, Z Mixed](dst []D, x []X, y []Y, z []Z, m Modifiers) {
	site := call.To("half.MixedFMATo", mode)
	if m == 0 && !abi.Narrow[X]() && !abi.Narrow[Y]() && abi.Narrow[Z]() && abi.Narrow[D]() {
		call.Map3(&halfasm.MixAccumulate, site, dst, x, y, z)
		return
	}
	call.Check3(site, dst, x, y, z)
	m.check(site.Name)
	var s stage
	for lo := 0; lo < len(dst); lo += blockSize {
		hi := min(lo+blockSize, len(dst))
		sources := [...][]float32{widenBlock(site, &s[0], x[lo:hi]), widenBlock(site, &s[1], y[lo:hi]), widenBlock(site, &s[2], z[lo:hi])}
		if abi.Narrow[D]() {
			s.fma(site, call.Floats(dst[lo:hi]), sources, m)
		} else {
			sums := s[0][:hi-lo]
			s.fma(site, sums, sources, m)
			call.Map1(&halfasm.FromFloat32, site, dst[lo:hi], sums, call.Mask{})
		}
	}
}

// blockSize is long enough to hide the cost of a kernel call, and short enough
// for a stage to stay in the first cache.
const blockSize = 512

// A stage holds a block of each source as float32s, between the kernels that
// make up a mixed FMA.
type stage [3][blockSize]float32

func widenBlock[T Mixed](site call.Site, room *[blockSize]float32, x []T) []float32 {
	if abi.Narrow[T]() {
		return call.Floats(x)
	}
	call.Map1(&halfasm.Float32, site, room[:len(x)], x, call.Mask{})
	return room[:len(x)]
}

// fma is Modifiers.fma on a block. Each source is the caller's slice, or its own row of s.
func (s *stage) fma(site call.Site, dst []float32, sources [3][]float32, m Modifiers) {
	changed := func(i int) []float32 {
		if m.signChange(i) == 0 {
			return sources[i]
		}
		call.MapRight(&halfasm.MixSign, site, s[i][:len(dst)], sources[i], m.signChange(i), call.Mask{})
		return s[i][:len(dst)]
	}
	call.Map3(&halfasm.MixFMA, site, dst, changed(0), changed(1), changed(2))
	if m&Clamp != 0 {
		call.Map1(&halfasm.MixClamp, site, dst, dst, call.Mask{})
	}
}
