package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// The steps of the fast Sum and Dot, for abi.TotalKernel. Eight terms are added in
// a tree, so each goes through three roundings. Their sum joins Hi, and Lo collects
// the exact errors of those additions. No product is fused with a sum, so all
// levels give the same bits.

// A fast Dot is computed too large by these factors. Then even 2^48 products that
// underflow lose less than the smallest subnormal number together.
const DotBoost32, DotBoost64 = 0x1p48, 0x1p64

// Sum32 adds eight elements to p.
func Sum32(p abi.Compensated[float32], x, _ [abi.FoldRows]float32) abi.Compensated[float32] {
	return addCompensated(p, treeSum(x))
}

// Sum64 is Sum32 for float64.
func Sum64(p abi.Compensated[float64], x, _ [abi.FoldRows]float64) abi.Compensated[float64] {
	return addCompensated(p, treeSum(x))
}

// Sum32Row adds one element to sum.
func Sum32Row(sum, x, _ float32) float32 { return sum + x }

// Sum64Row is Sum32Row for float64.
func Sum64Row(sum, x, _ float64) float64 { return sum + x }

// SumAbs32 adds the sizes of eight elements to p.
func SumAbs32(p abi.Compensated[float32], x, _ [abi.FoldRows]float32) abi.Compensated[float32] {
	return addCompensated(p, treeSum(sizesOf(x)))
}

// SumAbs64 is SumAbs32 for float64.
func SumAbs64(p abi.Compensated[float64], x, _ [abi.FoldRows]float64) abi.Compensated[float64] {
	return addCompensated(p, treeSum(sizesOf(x)))
}

// SumAbs32Row adds the size of one element to sum.
func SumAbs32Row(sum, x, _ float32) float32 { return sum + op.Abs(x) }

// SumAbs64Row is SumAbs32Row for float64.
func SumAbs64Row(sum, x, _ float64) float64 { return sum + op.Abs(x) }

func sizesOf[T op.Float](x [abi.FoldRows]T) [abi.FoldRows]T {
	for i := range abi.FoldRows {
		x[i] = op.Abs(x[i])
	}
	return x
}

// Dot32 adds DotBoost32 times eight products to p.
func Dot32(p abi.Compensated[float32], x, y [abi.FoldRows]float32) abi.Compensated[float32] {
	return addCompensated(p, treeSum(boostedProducts(x, y, DotBoost32)))
}

// Dot64 adds DotBoost64 times eight products to p.
func Dot64(p abi.Compensated[float64], x, y [abi.FoldRows]float64) abi.Compensated[float64] {
	return addCompensated(p, treeSum(boostedProducts(x, y, DotBoost64)))
}

// Dot32Row adds DotBoost32 times one product to sum.
func Dot32Row(sum, x, y float32) float32 { return sum + boostedProduct(x, y, DotBoost32) }

// Dot64Row adds DotBoost64 times one product to sum.
func Dot64Row(sum, x, y float64) float64 { return sum + boostedProduct(x, y, DotBoost64) }

func boostedProduct[T op.Float](x, y, boost T) T { return T(x * boost * y) }

func boostedProducts[T op.Float](x, y [abi.FoldRows]T, boost T) [abi.FoldRows]T {
	for i := range abi.FoldRows {
		x[i] = boostedProduct(x[i], y[i], boost)
	}
	return x
}

func treeSum[T op.Float](x [abi.FoldRows]T) T {
	return ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]))
}

func addCompensated[T op.Float](p abi.Compensated[T], x T) abi.Compensated[T] {
	hi, err := op.TwoSum(p.Hi, x)
	p.Hi, p.Lo = hi, p.Lo+err
	return p
}
