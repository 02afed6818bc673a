package call

import (
	"github.com/mthintrin/mthintrin/internal/bind"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Scalar1 returns f(x).
func Scalar1[E Float](f *Unary[E], mode isa.Mode, x E) E {
	k := &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	if k.Scalar != nil {
		if y, rare := k.Scalar(x); !rare {
			return y
		}
	}
	return k.Lane(x)
}

// ScalarPair returns both results of f(x).
func ScalarPair[E Float](f *Pair[E], mode isa.Mode, x E) (first, second E) {
	k := &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	if k.Scalar != nil {
		if first, second, rare := k.Scalar(x); !rare {
			return first, second
		}
	}
	return k.Lane(x)
}

// Scalar2 returns f(x, y).
func Scalar2[E Float, I Number](f *Binary[E, I], mode isa.Mode, x E, y I) E {
	k := &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	if k.Scalar != nil {
		if z, rare := k.Scalar(x, y); !rare {
			return z
		}
	}
	return k.Lane(x, y)
}
