package blas

import (
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

// BNNM multiplies quantized matrices: the m×k A by the transpose of the n×k B.
// It sets each element of the m×n C, which it does not read, to
//
//	clamp(((t + cOffset)*cMult + 1<<20) >> 21, 0, 255)
//
// where t is the sum over l of (A[i,l] - aOffset) * (B[j,l] - bOffset). So cMult
// is a scale with 21 bits of fraction, and ties round up. No step overflows,
// whatever k, cOffset and cMult are, and every CPU gives the same bytes.
//
// Negative sizes, short strides and short slices panic as in [Implementation.Dgemm],
// before anything is written. If C shares elements with A or B, the result is as if
// those had been read first.
func BNNM(m, n, k int, a []uint8, lda int, aOffset uint8, b []uint8, ldb int, bOffset uint8, c []uint8, ldc int, cOffset, cMult int32) {
	check(m >= 0, mLT0)
	check(n >= 0, nLT0)
	check(k >= 0, kLT0)
	check(lda >= max(1, k), badLdA)
	check(ldb >= max(1, k), badLdB)
	check(ldc >= max(1, n), badLdC)
	if m == 0 || n == 0 {
		return
	}
	check(k == 0 || holds(len(a), m, k, lda), shortA)
	check(k == 0 || holds(len(b), n, k, ldb), shortB)
	check(holds(len(c), m, n, ldc), shortC)

	left, right, output := rectangle[uint8]{a, m, k, lda}, rectangle[uint8]{b, n, k, ldb}, rectangle[uint8]{c, m, n, ldc}
	left.note(reads)
	right.note(reads)
	output.note(writes)
	a, b = left.apartFrom(output), right.apartFrom(output)
	product := gemm.ByteProduct{
		M: m, N: n, K: k,
		A: tile.Matrix[uint8]{Data: a, Row: lda}, OffsetA: aOffset,
		B: tile.Matrix[uint8]{Data: b, Row: ldb}, OffsetB: bOffset,
		C: tile.Matrix[uint8]{Data: c, Row: ldc}, Quantizer: tile.Quantizer{Offset: cOffset, Multiplier: cMult},
	}
	product.Run()
}
