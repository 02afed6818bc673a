package mpfr

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// number has the layout of mpfr_t on 64-bit Unix, and stands for
// sign * 0.limbs * 2^exponent. Filling it from Go saves three C calls a value.
type number struct {
	precision int64
	sign      int32
	exponent  int64
	limbs     *uint64 // the least significant first
}

// The exponents that mark special values.
const (
	exponentZero = math.MinInt64 + 1 + iota
	exponentNaN
	exponentInf
)

func numberOf(x float64, limb *uint64) number {
	n := number{precision: 53, sign: int32(math.Copysign(1, x)), limbs: limb}
	switch {
	case math.IsNaN(x):
		n.exponent = exponentNaN
	case math.IsInf(x, 0):
		n.exponent = exponentInf
	case x == 0:
		n.exponent = exponentZero
	default:
		fraction, exponent := math.Frexp(math.Abs(x))
		*limb, n.exponent = uint64(fraction*0x1p53)<<11, int64(exponent)
	}
	return n
}

// truthLimbs is enough to round correctly at any hardness, since a truncated
// value and whether it is exact tell on which side of a midpoint the true one is.
const truthLimbs = 2

func (n number) truth(elem isa.Elem, limbs [truthLimbs]uint64, inexact bool) ulp.Truth {
	format, sign := ulp.FormatOf(elem), float64(n.sign)
	t := ulp.Truth{Elem: elem}
	// A residual too small for the limbs keeps its sign.
	const speck = 0x1p-200
	kept := min(int64(format.Precision), n.exponent-int64(format.MinExp-format.Precision+1))
	switch {
	case n.exponent == exponentNaN:
		t.Nearest = math.NaN()
	case n.exponent == exponentInf || n.exponent > int64(format.MaxExp)+1:
		t.Nearest = math.Inf(int(n.sign))
	case n.exponent == exponentZero || kept < -100:
		t.Nearest = math.Copysign(0, sign)
		if inexact || n.exponent != exponentZero {
			t.Residual = sign * speck
		}
	default:
		high, low := limbs[1], limbs[0]
		var whole uint64
		if kept > 0 {
			whole, high, low = high>>(64-kept), high<<kept|low>>(64-kept), low<<kept
		}
		const half = 1 << 63
		if kept >= 0 && (high > half || high == half && (low != 0 || inexact || whole&1 == 1)) {
			whole++
			t.Residual = -(float64(^high)*0x1p-64 + (float64(^low)+1)*0x1p-128)
		} else {
			t.Residual = math.Ldexp(float64(high)*0x1p-64+float64(low)*0x1p-128, int(min(kept, 0)))
		}
		if t.Residual == 0 && inexact {
			t.Residual = speck
		}
		t.Nearest = ulp.Round(elem, sign*math.Ldexp(float64(whole), int(n.exponent-kept)))
		t.Residual *= sign
	}
	return t
}

func (n number) big(limbs []uint64) *big.Float {
	x := new(big.Float)
	switch n.exponent {
	case exponentNaN:
		return nil
	case exponentInf:
		x.SetInf(false)
	case exponentZero:
	default:
		mantissa := new(big.Int)
		for _, limb := range slices.Backward(limbs) {
			mantissa.Lsh(mantissa, 64).Or(mantissa, new(big.Int).SetUint64(limb))
		}
		x.SetMantExp(x.SetInt(mantissa), int(n.exponent)-64*len(limbs))
	}
	if n.sign < 0 {
		x.Neg(x)
	}
	return x
}

func integerOf(n int64) number {
	size, sign := uint64(n), int32(1)
	switch {
	case n == 0:
		return numberOf(0, new(uint64))
	case n < 0:
		size, sign = -size, -1
	}
	length := bits.Len64(size)
	size <<= 64 - length
	return number{precision: 64, sign: sign, exponent: int64(length), limbs: &size}
}
