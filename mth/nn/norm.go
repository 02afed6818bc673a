package nn

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// The bounds count roundings, each of which costs at most 1 ULP. A sum has 14, and the
// root halves them. With the factor's 4 and the two products, RMSNorm has 13. LayerNorm
// adds 4 for its subtractions and its bias, and 18 for the mean, in ULP of the spread.

// RMSNormTo divides each row of x by the square root of epsilon plus the mean of its
// squares, multiplies it by gain, and puts it in dst. A row is len(gain) consecutive elements.
//
// No square overflows or underflows. Each result is within 16 ULP of the true value,
// unless the quotient that meets the gain is subnormal. A row with a NaN or an infinity
// gives NaN throughout, and so does a row of zeros if epsilon is zero.
//
// It panics unless x is whole rows, dst is as long as x and apart from gain, and
// epsilon is finite and not negative.
func RMSNormTo[T Float](dst, x, gain []T, epsilon T) {
	norm[T]{site: siteOf("nn.RMSNormTo"), epsilon: float64(epsilon)}.apply(dst, x, gain, nil)
}

// LayerNormTo is [RMSNormTo] on the deviations of each row from its mean, with bias added
// to the result. bias is as long as gain, or nil for none.
//
// Let z be an entry's value before it meets the gain. The result errs by at most 40 ULP
// of the largest of itself, gain*z, and gain times the root mean square of the row's z.
// That holds however large the mean is beside the spread.
func LayerNormTo[T Float](dst, x, gain, bias []T, epsilon T) {
	norm[T]{site: siteOf("nn.LayerNormTo"), epsilon: float64(epsilon), centers: true}.apply(dst, x, gain, bias)
}

// norm is the parameters of a normalization. A slice here would escape with the site's name.
type norm[T Float] struct {
	site    call.Site
	epsilon float64
	centers bool // the mean is subtracted first
}

func (n norm[T]) apply(dst, x, gain, bias []T) {
	n.check(dst, x, gain, bias)
	if abi.Narrow[T]() {
		r := normalizer[float32, T]{n, &asm.AddF32, &asm.MulF32, &asm.MinF32, &asm.MaxF32, 0x1p40, 127}
		r.rows(dst, x, gain, bias)
	} else {
		r := normalizer[float64, T]{n, &asm.AddF64, &asm.MulF64, &asm.MinF64, &asm.MaxF64, 0x1p400, 1023}
		r.rows(dst, x, gain, bias)
	}
}

func (n *norm[T]) check(dst, x, gain, bias []T) {
	overlapsGain, _ := call.Overlap(dst, gain)
	overlapsBias, _ := call.Overlap(dst, bias)
	var problem string
	switch {
	case len(gain) == 0 && len(x) > 0:
		problem = "gain is empty"
	case bias != nil && len(bias) != len(gain):
		problem = fmt.Sprintf("gain and bias differ in length (lengths %d, %d)", len(gain), len(bias))
	case overlapsGain || overlapsBias:
		problem = "dst overlaps gain or bias"
	case !(n.epsilon >= 0 && n.epsilon <= math.MaxFloat64):
		problem = fmt.Sprintf("epsilon is %v, and must be finite and not negative", n.epsilon)
	default:
		call.CheckRows(n.site, dst, x, len(gain), len(gain))
		return
	}
	panic(n.site.Name + ": " + problem)
}

// normalizer is a norm with the kernels of its type. They all round correctly, and the
// sums have a fixed order, so every level gives the same bits.
type normalizer[E op.Float, T Float] struct {
	norm[T]
	add, mul, min, max *abi.Binary[E, E, E]
	// A row whose mean square is within this factor of 1 needs no rescaling: even the
	// least variance that it can have is a normal number.
	moderate    float64
	maxExponent int
}

func (r *normalizer[E, T]) rows(dst, x, gain, bias []T) {
	for at, cols := 0, len(gain); at < len(x); at += cols {
		r.row(dst[at:at+cols], x[at:at+cols], gain, bias)
	}
}

func (r *normalizer[E, T]) row(dst, x, gain, bias []T) {
	square, epsilon := r.meanSquare(x), r.epsilon
	if !(square >= 1/r.moderate && square <= r.moderate) {
		epsilon = r.rescale(dst, x)
		x, square = dst, r.meanSquare(dst)
	}
	if r.centers {
		x, square = dst, r.center(dst, x)
	}
	call.MapRight(r.mul, r.site, dst, x, E(1/math.Sqrt(square+epsilon)), call.Mask{})
	call.Map2(r.mul, r.site, dst, dst, gain, call.Mask{})
	if bias != nil {
		call.Map2(r.add, r.site, dst, dst, bias, call.Mask{})
	}
}

func (r *normalizer[E, T]) meanSquare(x []T) float64 {
	return float64(sums.Dot(r.site.Mode, x, x, r.site.Name)) / float64(len(x))
}

// rescale sets dst to x times a power of two that brings its squares into range, or to
// NaN if x is not finite. It returns the epsilon that goes with dst.
func (r *normalizer[E, T]) rescale(dst, x []T) (epsilon float64) {
	// With a peak of 2^16, no row's root mean square is below 1. So the later
	// division does not magnify what an entry loses here by turning subnormal.
	const peakExponent = 17
	// A positive epsilon must stay so for a row without variance. Beside any other, this is nothing.
	const leastEpsilon = 0x1p-200
	highest, lowest := call.Reduce(r.max, r.site, 0, x), call.Reduce(r.min, r.site, 0, x)
	peak := max(float64(highest), -float64(lowest), math.Sqrt(r.epsilon))
	factor := math.NaN()
	if peak <= math.MaxFloat64 {
		_, exponent := math.Frexp(peak)
		factor = math.Ldexp(1, min(peakExponent-exponent, r.maxExponent))
	}
	call.MapRight(r.mul, r.site, dst, x, E(factor), call.Mask{})
	if r.epsilon == 0 {
		return 0
	}
	return max(r.epsilon*factor*factor, leastEpsilon)
}

// center sets dst to the deviations of x from its mean, and returns their mean square.
//
// A mean is only as accurate as the entries' sizes allow, which may be worse than their
// spread. But subtracting it from such entries is exact, and leaves small ones, whose
// mean is then subtracted too. A round gains at least 19 bits, and most rows need one.
func (r *normalizer[E, T]) center(dst, x []T) (variance float64) {
	const mostRounds = 4
	for range mostRounds {
		mean := float64(sums.Sum(r.site.Mode, x)) / float64(len(x))
		call.MapRight(r.add, r.site, dst, x, E(-mean), call.Mask{})
		x, variance = dst, r.meanSquare(dst)
		if smallBesideSpread := 4*math.Abs(mean) <= math.Sqrt(variance); smallBesideSpread {
			break
		}
	}
	return variance
}
