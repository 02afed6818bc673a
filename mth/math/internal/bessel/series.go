package bessel

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// For the orders n = 0 and 1, let t(k) = (x/2)^n (-x²/4)^k / (k! (k + n)!), and let H(k) be
// 1 + 1/2 + ... + 1/k. With Euler's constant γ,
//
//	J = Σ t(k)
//	Y = (2/π) ((ln(x/2) + γ) J - n/x - Σ t(k) (H(k) + H(k + n))/2).
//
// Below farLimit the terms stay under 2^63, so their cancellation leaves over 160 bits.

// negligibleBits says how far below the leading term of a sum the terms stop.
const negligibleBits = 132

func seriesJ(n uint64, x float64) (j wide.Float) {
	for t := firstTerm(n, x); !t.isNegligible(); t.advance() {
		j = j.Add(t.value)
	}
	return j
}

func seriesY(n uint64, x float64) wide.Float {
	var j, weighted, harmonic, nextHarmonic wide.Float
	for t := firstTerm(n, x); !t.isNegligible(); t.advance() {
		harmonic, nextHarmonic = nextHarmonic, nextHarmonic.Add(over(wide.One(), t.k+1))
		weight := harmonic
		if n == 1 {
			weight = harmonic.Add(nextHarmonic).Scale(-1)
		}
		j, weighted = j.Add(t.value), weighted.Add(t.value.Mul(weight))
	}
	sum := wide.Log(wide.From(x).Scale(-1)).Add(constants.EulerWide).Mul(j).Sub(weighted)
	if n == 1 {
		sum = sum.Sub(wide.One().Div(wide.From(x)))
	}
	return sum.Mul(constants.InversePiWide).Scale(1)
}

// term is t(k) for the order n.
type term struct {
	n, k          uint64
	value         wide.Float
	factor        wide.Float // -x²/4
	leastExponent int32
}

func firstTerm(n uint64, x float64) term {
	half := wide.From(x).Scale(-1)
	t := term{n: n, value: wide.One(), factor: half.Mul(half).Neg()}
	if n == 1 {
		t.value = half
	}
	t.leastExponent = min(t.value.Exponent, 0) - negligibleBits
	return t
}

func (t *term) advance() {
	t.k++
	t.value = over(t.value.Mul(t.factor), t.k*(t.k+t.n))
}

func (t *term) isNegligible() bool { return t.value.Exponent < t.leastExponent }

// over returns x/n, to 2^-255 n. It is several times quicker than a division by a wide.Float.
func over(x wide.Float, n uint64) wide.Float {
	m, rest := x.Mantissa, uint64(0)
	m.W3, rest = bits.Div64(rest, m.W3, n)
	m.W2, rest = bits.Div64(rest, m.W2, n)
	m.W1, rest = bits.Div64(rest, m.W1, n)
	m.W0, _ = bits.Div64(rest, m.W0, n)
	return wide.Normalize(m, x.Exponent, x.Negative)
}
