package catalogue

import (
	"slices"
	"sync"

	"github.com/mthintrin/mthintrin/tables"
)

// Complex returns the complex functions. All have a slice form.
var Complex = sync.OnceValue(func() []*tables.Function { return family(tables.Complex) })

// WithComplex returns real functions, followed by the complex ones.
func WithComplex(reals []*tables.Function) []*tables.Function { return slices.Concat(reals, Complex()) }
