package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// The first stage of the precise Sum and Dot. It has about twice the precision
// of the elements, and bounds its own error in Doubt. A rounded sum errs by at
// most u = 2^-53 times its size, so each one adds its size to Doubt.

// UnderflowDoubt covers what eight float64 products and their errors can lose to underflow.
const UnderflowDoubt = 0x1p-1000

// SumBounded32 adds eight elements to p.Hi.
func SumBounded32(p abi.Partial, x, _ [abi.FoldRows]float32) abi.Partial {
	return addPlain(p, widenRows(x))
}

// DotBounded32 adds eight products to p.Hi.
func DotBounded32(p abi.Partial, x, y [abi.FoldRows]float32) abi.Partial {
	return addPlain(p, wideProducts(x, y))
}

func widenRows(x [abi.FoldRows]float32) [abi.FoldRows]float64 {
	var wide [abi.FoldRows]float64
	for i := range abi.FoldRows {
		wide[i] = float64(x[i])
	}
	return wide
}

// wideProducts is exact: float64 has twice the bits and the range of float32.
func wideProducts(x, y [abi.FoldRows]float32) [abi.FoldRows]float64 {
	var products [abi.FoldRows]float64
	for i := range abi.FoldRows {
		products[i] = float64(float64(x[i]) * float64(y[i]))
	}
	return products
}

// addPlain takes each of the eight terms through the three roundings of the tree.
func addPlain(p abi.Partial, terms [abi.FoldRows]float64) abi.Partial {
	p.Hi += treeSum(terms)
	p.Doubt += op.MulAdd(largestSize(terms), 3*abi.FoldRows, op.Abs(p.Hi))
	return p
}

// The float64 terms are added to a bias of 32 m, where m is the size of the
// largest. The running sum then stays between 23 m and 41 m. So it outweighs each
// term, as FastTwoSum needs, and the bias comes off exactly at the end. Each of
// the eight errors is below 42 u m, and adding them up loses less than 2^11 u^2 m.
const sumBias, sumBiasDoubt = 32, 0x1p11 * 0x1p-53

// SumBounded64 adds eight elements to p.Hi + p.Lo.
func SumBounded64(p abi.Partial, x, _ [abi.FoldRows]float64) abi.Partial {
	m := largestSize(x)
	bias := float64(sumBias * m)
	sum, errs := op.FastTwoSum(bias, x[0])
	for i := 1; i < abi.FoldRows; i++ {
		next, err := op.FastTwoSum(sum, x[i])
		sum, errs = next, errs+err
	}
	return addPair(p, sum-bias, errs, float64(m*sumBiasDoubt))
}

// DotBounded64 adds eight products to p.Hi + p.Lo.
func DotBounded64(p abi.Partial, x, y [abi.FoldRows]float64) abi.Partial {
	var products [abi.FoldRows]float64
	for i := range abi.FoldRows {
		products[i] = float64(x[i] * y[i])
	}
	m := largestSize(products)
	bias := float64(sumBias * m)
	sum, errs := addSmallProduct(bias, x[0], y[0])
	for i := 1; i < abi.FoldRows; i++ {
		next, err := addSmallProduct(sum, x[i], y[i])
		sum, errs = next, errs+err
	}
	return addPair(p, sum-bias, errs, op.MulAdd(m, sumBiasDoubt, UnderflowDoubt))
}

// addSmallProduct returns sum + x*y and its error, which is itself rounded. The
// product must be less than half of sum in size.
func addSmallProduct(sum, x, y float64) (float64, float64) {
	if op.Fused() {
		next := op.FMA(x, y, sum)
		return next, op.FMA(x, y, sum-next)
	}
	product, productErr := op.TwoProd(x, y)
	next, err := op.FastTwoSum(sum, product)
	return next, err + productErr
}

// addPair rounds twice on the way to Lo. The first of those sums is no larger
// than the old and the new Lo together, so each Lo counts three times.
func addPair(p abi.Partial, hi, lo, doubt float64) abi.Partial {
	sum, err := op.TwoSum(p.Hi, hi)
	p.Hi, p.Lo = sum, p.Lo+(err+lo)
	p.Doubt += op.MulAdd(op.Abs(p.Lo), 3, doubt)
	return p
}

func largestSize(x [abi.FoldRows]float64) float64 {
	return op.Max(op.Max(largerSize(x[0], x[1]), largerSize(x[2], x[3])), op.Max(largerSize(x[4], x[5]), largerSize(x[6], x[7])))
}

func largerSize(a, b float64) float64 { return op.Max(op.Abs(a), op.Abs(b)) }
