package mpfr

import (
	"fmt"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Bessel returns the true float64 values of the Bessel function "jn" or "yn".
func Bessel(name string) (truth func(order int, x float64) ulp.Truth, err error) {
	if name != "jn" && name != "yn" {
		return nil, fmt.Errorf("unknown Bessel function %q", name)
	}
	handle, err := library()
	if err != nil {
		return nil, fmt.Errorf("%w (%v)", ErrMissing, err)
	}
	address, err := findSymbol(handle, "mpfr_"+name)
	if err != nil {
		return nil, fmt.Errorf("%w (%v)", ErrMissing, err)
	}
	return func(order int, x float64) ulp.Truth {
		limbs := new([truthLimbs]uint64)
		numbers := []number{{precision: 64 * truthLimbs, sign: 1, exponent: exponentNaN, limbs: &limbs[0]}, numberOf(x, new(uint64))}
		inexact := invokeOfOrder(address, numbers, int64(order)) != 0
		return numbers[0].truth(isa.Float64, *limbs, inexact)
	}, nil
}
