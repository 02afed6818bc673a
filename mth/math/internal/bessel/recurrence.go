package bessel

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Both kinds keep to f(k + 1) = (2k/x) f(k) - f(k - 1). Upward, that is stable for Y, and for J
// while k is below x. Beyond x, J decays and would drown in the error, which grows as Y does.
// There the Wronskian, J(k + 1) Y(k) - J(k) Y(k + 1) = 2/(πx), gives J from Y. Divide it by
// Y(k) Y(k + 1), and sum over k from n on:
//
//	J(n) = -(2/(πx)) Y(n) Σ 1/(Y(k) Y(k + 1)).
//
// Every Y in this sum is negative, so nothing cancels.

// rung is one kind of function at the order k.
type rung struct {
	k            uint64
	below, value wide.Float // at the orders k - 1 and k
	twoOverX     wide.Float
}

// climb reaches the positive order n from the two lowest, which first computes.
func climb(first func(n uint64, x float64) wide.Float, n uint64, x float64) rung {
	r := rung{k: 1, below: first(0, x), value: first(1, x), twoOverX: wide.FromInt(2).Div(wide.From(x))}
	for r.k < n {
		r.step()
	}
	return r
}

func (r *rung) step() {
	factor := wide.FromInt(int64(r.k)).Mul(r.twoOverX)
	r.k, r.below, r.value = r.k+1, r.value, factor.Mul(r.value).Sub(r.below)
}

// decayingJ returns J at the order of r, which must be a rung of Y with an order above x.
func (r rung) decayingJ() wide.Float {
	factor := r.value.Mul(r.twoOverX).Mul(constants.InversePiWide).Neg()
	var sum wide.Float
	for {
		r.step()
		term := wide.One().Div(r.below.Mul(r.value))
		sum = sum.Add(term)
		// For an order near x the terms shrink slowly, so that many are left out.
		const spareBits = 24
		if term.Exponent < sum.Exponent-negligibleBits-spareBits {
			return factor.Mul(sum)
		}
	}
}
