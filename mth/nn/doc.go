// Package nn computes the activation functions of neural networks, Softmax and
// its relatives, and normalizations, on slices of float32 or float64.
//
// There is one mode. Each element-wise result is within 4 ULP of the true
// value, for every input: far in the tails and for subnormal results too. An
// infinite element gives the function's limit, and NaN gives NaN. A result
// depends only on its own element, or row, and on the CPU's level.
//
// Slices follow the rules of package mth. Their lengths must agree, and dst may
// be exactly x. Any other overlap, or a wrong length, panics before anything is
// written. No call allocates, and all are safe for concurrent use.
package nn

import (
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Float is the type of an element.
type Float = mth.Float

func siteOf(name string) call.Site { return call.To(name, isa.Fast) }
