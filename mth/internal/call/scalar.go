package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Scalar1 returns f(x).
func Scalar1[X, R abi.Number](f *abi.Unary[X, R], mode isa.Mode, x X) R {
	k := ready(f, isa.Scalar, mode)
	if k == nil {
		k = &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	}
	if k.Scalar != nil {
		if y, rare := k.Scalar(x); !rare {
			return y
		}
	}
	return k.Lane(x)
}

// ScalarPair returns both results of f(x).
func ScalarPair[X, R, S abi.Number](f *abi.Pair[X, R, S], mode isa.Mode, x X) (R, S) {
	k := ready(f, isa.Scalar, mode)
	if k == nil {
		k = &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	}
	if k.Scalar != nil {
		if first, second, rare := k.Scalar(x); !rare {
			return first, second
		}
	}
	return k.Lane(x)
}

// Scalar2 returns f(x, y).
func Scalar2[X, Y, R abi.Number](f *abi.Binary[X, Y, R], mode isa.Mode, x X, y Y) R {
	k := ready(f, isa.Scalar, mode)
	if k == nil {
		k = &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	}
	if k.Scalar != nil {
		if z, rare := k.Scalar(x, y); !rare {
			return z
		}
	}
	return k.Lane(x, y)
}

// Scalar3 returns f(x, y, z).
func Scalar3[X, Y, Z, R abi.Number](f *abi.Ternary[X, Y, Z, R], mode isa.Mode, x X, y Y, z Z) R {
	k := ready(f, isa.Scalar, mode)
	if k == nil {
		k = &f.Kernels[bind.Kernel(f.ID, isa.Scalar, mode)]
	}
	if k.Scalar != nil {
		if result, rare := k.Scalar(x, y, z); !rare {
			return result
		}
	}
	return k.Lane(x, y, z)
}
