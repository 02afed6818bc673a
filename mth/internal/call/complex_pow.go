package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// For an integer exponent, the kernels of the complex pow give the bits of powi, but
// take several times as long. So these drivers hand such exponents to powi itself,
// unless the environment counts the calls of each function or chooses their kernels.

// integerExponent returns w as an int32, if it is one.
func integerExponent(w complex128) (n int32, ok bool) {
	n = int32(real(w))
	return n, imag(w) == 0 && float64(n) == real(w)
}

// ScalarComplexPow returns z^w.
func ScalarComplexPow[E abi.Complex](pow *abi.Binary[E, E, E], powi *abi.Binary[E, int32, E], mode isa.Mode, z, w E) E {
	if n, ok := integerExponent(complex128(w)); ok && bind.AsInTables {
		return Scalar2(powi, mode, z, n)
	}
	return Scalar2(pow, mode, z, w)
}

// MapComplexPowRight is MapRight for z^w.
func MapComplexPowRight[E, T abi.Complex](pow *abi.Binary[E, E, E], powi *abi.Binary[E, int32, E], site Site, dst, z []T, w E, mask Mask) {
	if n, ok := integerExponent(complex128(w)); ok && bind.AsInTables {
		MapRight(powi, site, dst, z, n, mask)
	} else {
		MapRight(pow, site, dst, z, w, mask)
	}
}

// MapComplexPow is Map2 for z^w. It looks for integers only at the start of w, so
// that other exponents cost a single test.
func MapComplexPow[E, T abi.Complex](pow *abi.Binary[E, E, E], powi *abi.Binary[E, int32, E], site Site, dst, z, w []T, mask Mask) {
	if len(w) > 0 && mask.Bits == nil {
		if _, ok := integerExponent(complex128(w[0])); ok && bind.AsInTables {
			site.check(spanOf(dst), spanOf(z), spanOf(w))
			done := mapLeadingIntegers(powi, site, dst, z, w)
			dst, z, w = dst[done:], z[done:], w[done:]
		}
	}
	Map2(pow, site, dst, z, w, mask)
}

// mapLeadingIntegers computes the powers up to the first exponent that is no integer, and returns their count.
func mapLeadingIntegers[E, T abi.Complex](powi *abi.Binary[E, int32, E], site Site, dst, z, w []T) (done int) {
	var block [128]int32
	for {
		exponents := block[:0]
		for _, exponent := range w[done:min(done+len(block), len(w))] {
			n, ok := integerExponent(complex128(exponent))
			if !ok {
				break
			}
			exponents = append(exponents, n)
		}
		end := done + len(exponents)
		Map2(powi, site, dst[done:end], z[done:end], exponents, Mask{})
		if done = end; len(exponents) < len(block) {
			return done
		}
	}
}
