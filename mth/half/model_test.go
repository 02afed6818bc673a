package half_test

import (
	"math"
	"math/big"

	"github.com/mthintrin/mthintrin/mth/half"
)

// The models say what each operation must give, in float64 and math/big, and
// share no code with the algorithms. Their operands are bits.

const (
	signBit  = 0x8000
	infinity = 0x7c00
	quietBit = 0x0200
	nan      = infinity | quietBit
	nan32    = 0x7fc00000
)

func isNaN(h uint32) bool { return h&^signBit > infinity }

// size returns the value of a positive float16, and takes infinity for 2^16.
func size(h uint32) float64 {
	if h < 1<<10 {
		return float64(h) / (1 << 24)
	}
	return float64(uint64(h&0x3ff|0x400)<<(h>>10)) / (1 << 25)
}

func value(h uint32) float64 {
	switch {
	case isNaN(h):
		return math.NaN()
	case h&signBit != 0:
		return -value(h &^ signBit)
	case h == infinity:
		return math.Inf(1)
	}
	return size(h)
}

// nearest rounds y to a float16.
func nearest(y float64) uint32 {
	switch {
	case y != y:
		return nan
	case math.Signbit(y):
		return signBit | nearest(-y)
	case y >= 1<<16:
		return infinity
	}
	_, exponent := math.Frexp(max(y, 0x1p-14))
	round := math.RoundToEven
	if tiesGoAway() {
		round = math.Round
	}
	return uint32(exponent+13)<<10 + uint32(round(math.Ldexp(y, 11-exponent)))
}

func value32(bits uint32) float64 { return float64(math.Float32frombits(bits)) }

func nearest32(y float64) uint32 {
	if y != y {
		return nan32
	}
	return math.Float32bits(float32(y))
}

// In float64, sums and products of float16 values are exact. Quotients and
// roots are too far from a tie for its rounding to matter.
func rounded(f func(x, y float64) float64) model {
	return func(in inputs) outputs { return outputs{nearest(f(value(in[0]), value(in[1])))} }
}

func rounded1(f func(x float64) float64) model {
	return rounded(func(x, _ float64) float64 { return f(x) })
}

// integral is rounded1 for the functions that pass a NaN on.
func integral(f func(x float64) float64) model {
	return func(in inputs) outputs {
		if isNaN(in[0]) {
			return outputs{in[0] | quietBit}
		}
		return outputs{nearest(f(value(in[0])))}
	}
}

// exactFMA returns x*y + z rounded to odd, which then rounds to any narrower type as the true sum does.
func exactFMA(x, y, z float64) float64 {
	sum := math.FMA(x, y, z)
	if sum != sum || math.IsInf(sum, 0) || math.Float64bits(sum)&1 == 1 {
		return sum
	}
	exact := new(big.Float).SetPrec(1024).Mul(big.NewFloat(x), big.NewFloat(y))
	if side := exact.Add(exact, big.NewFloat(z)).Cmp(big.NewFloat(sum)); side != 0 {
		return math.Nextafter(sum, math.Inf(side))
	}
	return sum
}

func fmaModel(in inputs) outputs {
	return outputs{nearest(exactFMA(value(in[0]), value(in[1]), value(in[2])))}
}

func mulAddModel(in inputs) outputs {
	return outputs{nearest(value(nearest(value(in[0])*value(in[1]))) + value(in[2]))}
}

func chooser(choose func(x, y float64) float64) model {
	return func(in inputs) outputs {
		x, y := in[0], in[1]
		switch {
		case isNaN(x) && x&quietBit == 0:
			return outputs{x | quietBit}
		case isNaN(y) && y&quietBit == 0:
			return outputs{y | quietBit}
		case isNaN(x):
			return outputs{y}
		case isNaN(y):
			return outputs{x}
		}
		return outputs{nearest(choose(value(x), value(y)))}
	}
}

func ldexpModel(in inputs) outputs {
	return outputs{nearest(math.Ldexp(value(in[0]), int(int16(in[1]))))}
}

func frexpModel(in inputs) outputs {
	if isNaN(in[0]) {
		return outputs{in[0], 0}
	}
	fraction, exponent := math.Frexp(value(in[0]))
	return outputs{nearest(fraction), uint32(uint16(exponent))}
}

func fromFloat32Model(in inputs) outputs {
	if x := value32(in[0]); x == x {
		return outputs{nearest(x)}
	}
	return outputs{in[0]>>16&signBit | nan | in[0]>>13&0x3ff}
}

func float32Model(in inputs) outputs {
	if isNaN(in[0]) {
		return outputs{in[0]&signBit<<16 | nan32 | in[0]&0x3ff<<13}
	}
	return outputs{nearest32(value(in[0]))}
}

func bfloat16Model(in inputs) outputs {
	below, rest := in[0]>>16, in[0]&0xffff
	switch {
	case math.IsNaN(value32(in[0])):
		return outputs{below | nan32>>16}
	case rest > 0x8000 || rest == 0x8000 && below%2 == 1:
		return outputs{below + 1}
	}
	return outputs{below}
}

func limits[T half.Integer]() (least, greatest int64) {
	if ^T(0) < 0 {
		return math.MinInt16, math.MaxInt16
	}
	return 0, math.MaxUint16
}

func toIntegerModel[T half.Integer](in inputs) outputs {
	if isNaN(in[0]) {
		return outputs{0}
	}
	least, greatest := limits[T]()
	return outputs{uint32(uint16(int64(min(max(value(in[0]), float64(least)), float64(greatest)))))}
}

func fromIntegerModel[T half.Integer](in inputs) outputs { return outputs{nearest(float64(T(in[0])))} }

func wrapped[T half.Integer](f func(x, y int64) int64) model {
	return func(in inputs) outputs { return outputs{uint32(uint16(f(int64(T(in[0])), int64(T(in[1])))))} }
}

func saturated[T half.Integer](f func(x, y int64) int64) model {
	least, greatest := limits[T]()
	return wrapped[T](func(x, y int64) int64 { return min(max(f(x, y), least), greatest) })
}

// mixedModel reads each source as sel says, and clamps last, as GPU manuals do.
func mixedModel(sel [3]half.Selector, m half.Modifiers, toHalf bool) model {
	return func(in inputs) outputs {
		source := func(i int, abs, neg half.Modifiers) float64 {
			x := [...]float64{half.Whole: value32(in[i]), half.Low: value(in[i] & 0xffff), half.High: value(in[i] >> 16)}[sel[i]]
			if m&abs != 0 {
				x = math.Abs(x)
			}
			if m&neg != 0 {
				x = -x
			}
			return x
		}
		bits := nearest32(exactFMA(source(0, half.AbsX, half.NegX), source(1, half.AbsY, half.NegY), source(2, half.AbsZ, half.NegZ)))
		result, round := value32(bits), nearest32
		if toHalf {
			result, round = value(nearest(result)), nearest
		}
		switch {
		case m&half.Clamp != 0 && !(result > 0):
			result = 0
		case m&half.Clamp != 0:
			result = min(result, 1)
		}
		return outputs{round(result)}
	}
}
