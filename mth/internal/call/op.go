// Package call checks the arguments of a public call and runs the kernel that
// is bound to it.
//
// Throughout, X, Y and Z are the types of a kernel's arguments, R and S those of
// its results, and E one that is both. D, T, U and V are the caller's types, of
// the same sizes.
package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ready returns the kernel that serves a call, or nil if the call must go
// through bind.Kernel to be counted or refused. Unlike that, it is inlined.
func ready[Lane, Scalar any](f *abi.Op[Lane, Scalar], shape isa.Shape, mode isa.Mode) *abi.Kernel[Lane, Scalar] {
	if i := int(bind.Bound[f.ID][shape][mode]); i < len(f.Kernels) {
		return &f.Kernels[i]
	}
	return nil
}

// Site is a public call: its name for panics, and which cell serves it.
type Site struct {
	Name  string
	Mode  isa.Mode
	Shape isa.Shape
}

// To returns the site of a call on slices.
func To(name string, mode isa.Mode) Site { return Site{name, mode, bind.Widest} }

// Where returns the site of a masked call on slices.
func Where(name string, mode isa.Mode) Site { return Site{name, mode, bind.Widest.Masked()} }
