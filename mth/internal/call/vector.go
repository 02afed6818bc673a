package call

import (
	"fmt"
	"math/bits"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// Vector is vec.Vector or vec.ComplexVector, which this package cannot import.
type Vector interface {
	~[4]float32 | ~[8]float32 | ~[16]float32 | ~[2]float64 | ~[4]float64 | ~[8]float64 |
		~[2]complex64 | ~[4]complex64 | ~[8]complex64 | ~[1]complex128 | ~[2]complex128 | ~[4]complex128
}

// Vec returns the site of a call on vectors like v.
func Vec[V Vector](name string, mode isa.Mode, v *V) Site {
	if mode >= isa.NumModes {
		panic(fmt.Sprintf("%s: unknown mode %d", name, uint8(mode)))
	}
	doublings := isa.Shape(bits.TrailingZeros(uint(vectorBytes(v) / 16)))
	return Site{name, mode, isa.V128 + doublings*(isa.V256-isa.V128)}
}

// Masked returns the masked twin of a vector site.
func (site Site) Masked() Site { return Site{site.Name, site.Mode, site.Shape.Masked()} }
