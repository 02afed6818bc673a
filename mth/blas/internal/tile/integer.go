package tile

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/asm/blasasm"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Pair is two neighbours along k, which the integer kernels take for one element.
type Pair = [2]int16

// Integers is the set of kernels for exact products of bytes.
type Integers struct{ code *abi.TileKernels }

// BoundIntegers returns the kernels of the active level.
func BoundIntegers() Integers { return Integers{bound(&blasasm.BNNM)} }

// Rows returns the height of a register tile, and of a panel of [Left].
func (t Integers) Rows() int { return t.code.Rows }

// Cols returns the width of a register tile, and of a panel of [Matrix].
func (t Integers) Cols() int { return t.code.Cols }

// Multiply sets C to A*B, or adds that to it, for an m×k A and a k×n B. Sums
// wrap around.
func (t Integers) Multiply(m, n, k int, a Left[Pair], b Matrix[Pair], add bool, c Matrix[int32]) {
	if m == 0 || n == 0 {
		return
	}
	a.check(m, k, t.Rows())
	b.check(k, n, t.Cols())
	c.check(m, n, t.Cols())
	if t.code != &portable {
		var beta uint64
		if add {
			beta = 1
		}
		runMultiply(t.code, m, n, k, 1, &a, &b, beta, &c, &c)
		return
	}
	for i := range m {
		left := a.index(i, 0, portableRows)
		for j := range n {
			target, right, sum := &c.Data[c.index(i, j, portableCols)], b.index(0, j, portableCols), int32(0)
			if add {
				sum = *target
			}
			for l := range k {
				sum = impl.BNNM(sum, a.Data[left+l*a.Col], b.Data[right+l*b.Row])
			}
			*target = sum
		}
	}
}

// Transpose sets the m×n dst to the transpose of the n×m src.
func (t Integers) Transpose(m, n int, dst, src Matrix[Pair]) { runTranspose(t.code, m, n, &dst, &src) }

// Widen sets dst to the m×k src less an offset, in pairs. If k is odd, each
// row ends with a zero. Neither is in panels.
func (t Integers) Widen(m, k int, dst Matrix[Pair], src Matrix[uint8], offset uint8) {
	if m == 0 || k == 0 {
		return
	}
	dst.checkPlain(m, (k+1)/2)
	src.checkPlain(m, k)
	wide := Matrix[int16]{Data: unsafe.Slice(&dst.Data[0][0], 2*len(dst.Data)), Row: 2 * dst.Row}
	for i := 0; i < m && k%2 != 0; i++ {
		wide.Data[i*wide.Row+k] = 0
	}
	if t.code != &portable && k >= abi.WidenBlock {
		o := int16(offset)
		runRows(t.code.Widen, unsafe.Pointer(&[...]int16{o, o, o, o, o, o, o, o}), m, k, &wide, &src)
		return
	}
	for i := range m {
		for l, x := range src.Data[i*src.Row:][:k] {
			wide.Data[i*wide.Row+l] = int16(x) - int16(offset)
		}
	}
}

// Quantizer turns a sum t into clamp(((t+Offset)*Multiplier + 2^20) >> 21, 0, 255),
// with no overflow on the way.
type Quantizer struct{ Offset, Multiplier int32 }

const quantizerShift = 21

// Byte quantizes one sum, of less than 2^62 in size.
func (q Quantizer) Byte(t int64) uint8 {
	const saturates = 256 << quantizerShift // with any multiplier but 0
	scaled := min(max(t+int64(q.Offset), -saturates), saturates) * int64(q.Multiplier)
	return uint8(min(max((scaled+1<<(quantizerShift-1))>>quantizerShift, 0), 255))
}

// Requantize sets the m×n dst to the quantized src. Neither is in panels, and
// n is at most some thousands.
func (t Integers) Requantize(m, n int, dst Matrix[uint8], src Matrix[int32], q Quantizer) {
	if m == 0 || n == 0 {
		return
	}
	dst.checkPlain(m, n)
	src.checkPlain(m, n)
	if t.code != &portable && n >= abi.RequantizeBlock {
		// In float64 every step is exact, unless the result is far beyond a byte.
		offset, scale := float64(q.Offset), float64(q.Multiplier)/(1<<quantizerShift)
		runRows(t.code.Requantize, unsafe.Pointer(&[...]float64{offset, offset, scale, scale, 0.5, 0.5, 255, 255}), m, n, &dst, &src)
		return
	}
	for i := range m {
		for j, sum := range src.Data[i*src.Row:][:n] {
			dst.Data[i*dst.Row+j] = q.Byte(int64(sum))
		}
	}
}
