package bessel

import (
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Far from the origin, Hankel's expansion gives both kinds at once:
//
//	J + iY = √(2/(πx)) exp(i (x - nπ/2 - π/4)) (P + iQ),  P + iQ ≈ Σ i^k a(k),
//
// where a(0) = 1 and a(k) = a(k - 1) (4n² - (2k - 1)²) / (8kx). The sum diverges. But for an x
// of at least n², its terms shrink until k is near 2x, where they are about e^-2x.

// From farLimit on, the terms become negligible before they grow again.
const farLimit = 48

// isFar reports whether hankel serves x.
func isFar(n uint64, x float64) bool { return x >= farLimit && x >= float64(n)*float64(n) }

func hankel(n uint64, x float64) (j, y wide.Float) {
	p, q := hankelSums(n, x)
	quarters := uint32(-n % 4)
	sin, cos := impl.SinLastStage(x, quarters), impl.SinLastStage(x, quarters+1)
	// Turning back by π/4 lengthens both by √2, which the amplitude leaves out.
	sin, cos = sin.Sub(cos), sin.Add(cos)
	amplitude := wide.Pi.Mul(wide.From(x)).Rsqrt()
	return p.Mul(cos).Sub(q.Mul(sin)).Mul(amplitude), p.Mul(sin).Add(q.Mul(cos)).Mul(amplitude)
}

func hankelSums(n uint64, x float64) (p, q wide.Float) {
	twiceN := wide.Normalize(wide.Fixed{W3: n}, 64, false)
	fourNSquared, inverse := twiceN.Mul(twiceN), wide.One().Div(wide.From(x))
	a := wide.One() // with the sign that i^k gives it
	p = a
	for k := int64(1); a.Exponent >= -negligibleBits; k++ {
		a = over(a.Mul(fourNSquared.Sub(wide.FromInt((2*k-1)*(2*k-1)))).Mul(inverse), uint64(8*k))
		if k%2 == 1 {
			q = q.Add(a)
		} else {
			a = a.Neg()
			p = p.Add(a)
		}
	}
	return p, q
}
