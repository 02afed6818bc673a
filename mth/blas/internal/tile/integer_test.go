package tile_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

func anyByte() uint8     { return uint8(random.Uint32()) }
func anyPair() tile.Pair { return tile.Pair{int16(random.Uint32()), int16(random.Uint32())} }

// anyInt32 has every size, and often an extreme one.
func anyInt32() int32 {
	if random.IntN(8) == 0 {
		return [...]int32{math.MinInt32, math.MaxInt32, 1 << 20, 0}[random.IntN(4)]
	}
	return int32(random.Uint32()) >> random.IntN(32)
}

func TestIntegerMultiply(t *testing.T) {
	kernels := tile.BoundIntegers()
	test := func(m, n, k int) {
		add := coin()
		a, b, c := newLeft(0, m, k, kernels.Rows(), anyPair), newMatrix(1, k, n, kernels.Cols(), anyPair), newMatrix(2, m, n, kernels.Cols(), anyInt32)
		c.expect(m, n, func(i, j int) (sum int32) {
			if add {
				sum = c.get(i, j)
			}
			for l := range k {
				sum = impl.BNNM(sum, a.get(i, l), b.get(l, j))
			}
			return sum
		})
		kernels.Multiply(m, n, k, a.left(), b.matrix(), add, c.matrix())
		c.verify(t, m, n, k)
	}
	eachEdge(kernels.Rows(), kernels.Cols(), func(m, n int) { test(m, n, random.IntN(10)) })
	test(kernels.Rows(), kernels.Cols(), 23)
}

func TestIntegerPacking(t *testing.T) {
	kernels := tile.BoundIntegers()
	eachEdge(9, 12, func(m, k int) {
		pairs, offset := (k+1)/2, anyByte()
		bytes, wide := newMatrix(0, m, k, 0, anyByte), newMatrix(1, m, pairs, 0, anyPair)
		wide.expect(m, pairs, func(i, l int) (p tile.Pair) {
			for half := range min(2, k-2*l) {
				p[half] = int16(bytes.get(i, 2*l+half)) - int16(offset)
			}
			return p
		})
		kernels.Widen(m, k, wide.matrix(), bytes.matrix(), offset)
		wide.verify(t, m, k)

		packed := newMatrix(2, pairs, m, kernels.Cols(), anyPair)
		packed.expect(pairs, m, func(l, i int) tile.Pair { return wide.get(i, l) })
		kernels.Transpose(pairs, m, packed.matrix(), wide.matrix())
		packed.verify(t, pairs, m)
	})
}

func TestRequantize(t *testing.T) {
	eachEdge(12, 12, func(m, n int) {
		q := tile.Quantizer{Offset: anyInt32(), Multiplier: anyInt32()}
		sum := func() int32 {
			if coin() || q.Multiplier == 0 {
				return anyInt32()
			}
			// Next to a point where the byte changes.
			return int32((2*random.Int64N(260)-3)<<20/int64(q.Multiplier)+random.Int64N(3)-1) - q.Offset
		}
		dst, src := newMatrix(0, m, n, 0, anyByte), newMatrix(1, m, n, 0, sum)
		dst.expect(m, n, func(i, j int) uint8 {
			x := big.NewInt(int64(src.get(i, j)) + int64(q.Offset))
			x.Mul(x, big.NewInt(int64(q.Multiplier))).Add(x, big.NewInt(1<<20)).Rsh(x, 21)
			return uint8(min(max(x.Int64(), 0), 255))
		})
		tile.BoundIntegers().Requantize(m, n, dst.matrix(), src.matrix(), q)
		dst.verify(t, m, n)
	})
}
