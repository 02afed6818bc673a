package impl

import "github.com/mthintrin/mthintrin/impl/op"

// Gemm32 is the step of a matrix product, which the generator repeats over a tile.
func Gemm32(sum, a, b float32) float32 { return op.MulAdd(a, b, sum) }

// Gemm64 is the step of a matrix product, which the generator repeats over a tile.
func Gemm64(sum, a, b float64) float64 { return op.MulAdd(a, b, sum) }

// BNNM is two steps of an integer matrix product.
func BNNM(sum int32, a, b [2]int16) int32 {
	return sum + int32(a[0])*int32(b[0]) + int32(a[1])*int32(b[1])
}
