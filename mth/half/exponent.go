package half

import (
	"github.com/mthintrin/mthintrin/asm/halfasm"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Ldexp returns x * 2^exp, rounded once.
func Ldexp(x Float16, exp int16) Float16 {
	return Float16(call.Scalar2(&halfasm.Ldexp, mode, uint16(x), exp))
}

// LdexpTo sets dst[i] to Ldexp(x[i], exp[i]).
//
//go:noinline
func LdexpTo(dst, x []Float16, exp []int16) {
	call.Map2(&halfasm.Ldexp, call.To("half.LdexpTo", mode), dst, x, exp, call.Mask{})
}

// Frexp returns frac and exp such that x = frac * 2^exp and 1/2 <= |frac| < 1.
// For zeros, infinities and NaN it returns x and 0.
func Frexp(x Float16) (frac Float16, exp int16) {
	bits, exp := call.ScalarPair(&halfasm.Frexp, mode, uint16(x))
	return Float16(bits), exp
}

// FrexpTo sets frac[i] and exp[i] to Frexp(x[i]).
//
//go:noinline
func FrexpTo(frac []Float16, exp []int16, x []Float16) {
	call.MapPair(&halfasm.Frexp, call.To("half.FrexpTo", mode), frac, exp, x, call.Mask{})
}
