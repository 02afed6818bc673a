package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// The second stage of the precise Sum and Dot, for ties and for sums that cancel.
// Mid takes the exact errors of Hi, and Lo those of Mid. Only Lo is rounded. So
// Doubt stays zero while Hi + Mid holds the sum exactly, which decides a tie.

// SumTriple32 adds eight elements to p.
func SumTriple32(p abi.Partial, x, _ [abi.FoldRows]float32) abi.Partial {
	return addEachToTriple(p, widenRows(x))
}

// SumTriple64 is SumTriple32 for float64.
func SumTriple64(p abi.Partial, x, _ [abi.FoldRows]float64) abi.Partial {
	return addEachToTriple(p, x)
}

// DotTriple32 adds eight products to p.
func DotTriple32(p abi.Partial, x, y [abi.FoldRows]float32) abi.Partial {
	return addEachToTriple(p, wideProducts(x, y))
}

// DotTriple64 is DotTriple32 for float64.
func DotTriple64(p abi.Partial, x, y [abi.FoldRows]float64) abi.Partial {
	// From this size on, the error of a product does not underflow.
	const leastExact = 0x1p-960
	for i := range abi.FoldRows {
		product, err := op.TwoProd(x[i], y[i])
		p = addToMid(addToTriple(p, product), err)
		if op.Abs(product) < leastExact && x[i] != 0 && y[i] != 0 {
			p.Doubt += UnderflowDoubt
		}
	}
	return p
}

func addEachToTriple(p abi.Partial, terms [abi.FoldRows]float64) abi.Partial {
	for i := range abi.FoldRows {
		p = addToTriple(p, terms[i])
	}
	return p
}

func addToTriple(p abi.Partial, x float64) abi.Partial {
	hi, err := op.TwoSum(p.Hi, x)
	p.Hi = hi
	return addToMid(p, err)
}

func addToMid(p abi.Partial, x float64) abi.Partial {
	mid, err := op.TwoSum(p.Mid, x)
	p.Mid, p.Lo = mid, p.Lo+err
	p.Doubt += op.Abs(p.Lo)
	return p
}
