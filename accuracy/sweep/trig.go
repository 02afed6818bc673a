package sweep

import (
	"math"
	"math/big"
	"math/bits"
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

// The float64 functions reduce huge arguments lane by lane, and two in five
// float32 values are huge. So the sweep reduces those itself, in integers, and
// shares neither code nor constants with the reductions that it checks.

// hugeExponent is that of the first binade that the sweep reduces.
const hugeExponent = 24

// withOwnReduction returns a reference that is faster on huge arguments if the
// function is trigonometric. Its sines err by 3.5 ULP and 2^-51 from the angle,
// so even their quotient stays below 2^-48.
func withOwnReduction(function string, general func(*measure.Slices[float64])) func(*measure.Slices[float64]) {
	huge, ok := map[string]func(dst [2][]float64, x []float64) bool{
		"sin":    func(dst [2][]float64, x []float64) bool { return hugeSines(dst[0], x, 0) },
		"cos":    func(dst [2][]float64, x []float64) bool { return hugeSines(dst[0], x, 1) },
		"sincos": func(dst [2][]float64, x []float64) bool { return hugeSines(dst[0], x, 0) && hugeSines(dst[1], x, 1) },
		"tan":    func(dst [2][]float64, x []float64) bool { return hugeTangents(dst[0], x) },
	}[function]
	if !ok {
		return general
	}
	return func(s *measure.Slices[float64]) {
		if !huge(s.Dst, s.Args[0]) {
			general(s)
		}
	}
}

// hugeSines sets dst to sin(x + quarters*π/2) for float32 values, or gives up
// if one of them is not huge and finite.
func hugeSines(dst, x []float64, quarters uint64) bool {
	table := turnsPerUnit()
	dst = dst[:len(x)]
	for i, value := range x {
		pattern := math.Float64bits(value)
		binade := pattern>>52&0x7ff - (1023 + hugeExponent)
		if binade >= uint64(len(table)) {
			return false
		}
		mantissa := pattern>>29&(1<<23-1) | 1<<23
		hi, lo := bits.Mul64(mantissa, table[binade].lo)
		hi += mantissa * table[binade].hi
		// A negative x moves the sine by half a turn, and leaves the cosine alone.
		hi += quarters<<62 + pattern&((1-quarters)<<63)
		// Mirror the left half of the circle. Inverting negates, within one unit.
		left := uint64(int64(hi+1<<62) >> 63)
		hi, lo = hi^left>>1, lo^left
		dst[i] = (float64(int64(hi)) + float64(int64(lo>>11))*0x1p-53) * (2 * math.Pi * 0x1p-64)
	}
	relaxed.SinTo(dst, dst)
	return true
}

// hugeTangents is hugeSines for the tangents of one block.
func hugeTangents(dst, x []float64) bool {
	if !hugeSines(dst, x, 0) {
		return false
	}
	var cosines [blockSize]float64
	hugeSines(cosines[:], x, 1)
	for i := range x {
		dst[i] /= cosines[i]
	}
	return true
}

// turnsPerUnit holds, for each huge binade, 128 bits of the fraction of its ULP over 2π.
var turnsPerUnit = sync.OnceValue(func() *[128 - hugeExponent]struct{ hi, lo uint64 } {
	const precision = 400
	// Machin: 2π = 32 arccot(5) - 8 arccot(239).
	turn := new(big.Int).Sub(arccot(5, precision+5), arccot(239, precision+3))
	word := new(big.Int).SetUint64(math.MaxUint64)
	var table [128 - hugeExponent]struct{ hi, lo uint64 }
	for i := range table {
		turns := new(big.Int).Lsh(big.NewInt(1), uint(precision+128+hugeExponent+i-23))
		turns.Quo(turns, turn)
		table[i].lo = new(big.Int).And(turns, word).Uint64()
		table[i].hi = turns.And(turns.Rsh(turns, 64), word).Uint64()
	}
	return &table
})

// arccot returns 2^precision arccot(n), within one unit for each term of its series.
func arccot(n int64, precision uint) *big.Int {
	sum, power := new(big.Int), new(big.Int).Lsh(big.NewInt(1), precision)
	power.Quo(power, big.NewInt(n))
	for k := int64(1); power.Sign() != 0; k += 2 {
		sum.Add(sum, new(big.Int).Quo(power, big.NewInt(k)))
		power.Quo(power, big.NewInt(-n*n))
	}
	return sum
}
