// Package impl stands in for the real one in the generator's conformance test.
// Between them its functions use every operation and every form of control flow.
package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

func bits32(x float32) uint32  { return math.Float32bits(x) }
func bits64(x float64) uint64  { return math.Float64bits(x) }
func from32(b uint32) float32  { return math.Float32frombits(b &^ (1 << 30)) } // never NaN
func from64(b uint64) float64  { return math.Float64frombits(b &^ (1 << 62)) }
func signed32(x float32) int32 { return int32(bits32(x)) }
func signed64(x float64) int64 { return int64(bits64(x)) }

// digits returns a number with one binary digit for each condition.
func digits[T op.Float](conditions ...bool) (sum T) {
	for _, c := range conditions {
		if sum += sum; c {
			sum++
		}
	}
	return sum
}

func Min32(x, y float32) float32 { return op.Min(x, y) }
func Min64(x, y float64) float64 { return op.Min(x, y) }
func Max32(x, y float32) float32 { return op.Max(x, y) }
func Max64(x, y float64) float64 { return op.Max(x, y) }

func Arith32(x, y float32) float32 { return arith(x, y) }
func Arith64(x, y float64) float64 { return arith(x, y) }
func arith[T op.Float](x, y T) T   { return -(op.Sqrt(op.Abs(x))/y - T(x*y)) + (3-x)/(2/y) }

func Round32(x, y float32) float32 { return round(x, y) }
func Round64(x, y float64) float64 { return round(x, y) }
func round[T op.Float](x, y T) T {
	switch {
	case y < -1:
		return op.Floor(x)
	default:
		return op.RoundToEven(x)
	case y < 0:
		return op.Ceil(x)
	case y < 1, y != y:
		return op.Trunc(x)
	}
}

func Fma32(x, y float32) float32 { return fma(x, y) }
func Fma64(x, y float64) float64 { return fma(x, y) }
func fma[T op.Float](x, y T) T {
	a := op.MulAdd(-x, y, op.MulAdd(x, x, x))
	b := op.MulAdd(y, -a, -x)
	return op.MulAdd(op.MulAdd(a, 3, -b), op.MulAdd(1.5, b, 7), op.MulAdd(-x, -y, a))
}

func Compare32(x, y float32) float32 { return compare(x, y) }
func Compare64(x, y float64) float64 { return compare(x, y) }
func compare[T op.Float](x, y T) T {
	a, b := x < y, y >= 1
	return digits[T](a, x <= y, x == y, x != y, x > y, 1 < x, b, !(x > 2) && a, !(y <= 2) || b, a == b, a != (x < 0), !a && !b)
}

func Order32(x, y float32) float32 {
	i, j, u, v := signed32(x), signed32(y), bits32(x), bits32(y)
	return digits[float32](i < j, i <= j, i == j, u < v, u >= v, i < 0, j >= 0, u-5 > 1<<30, v <= 0x3f800000, i != j && u&1 == 0)
}

func Order64(x, y float64) float64 {
	i, j, u, v := signed64(x), signed64(y), bits64(x), bits64(y)
	return digits[float64](i < j, i <= j, i == j, u < v, u >= v, i < 0, j >= 0, u-5 > 1<<62, v <= 0x3ff<<52, i != j && u&1 == 0)
}

func Integer32(x, y float32) float32 {
	u, v := bits32(x), bits32(y)
	return from32((u+v)<<3 ^ (u-v)>>5&^u | uint32(signed32(y)>>7)&^0x55 + 23*-v ^ ^u>>1)
}

func Integer64(x, y float64) float64 {
	u, v := bits64(x), bits64(y)
	return from64((u+v)<<3 ^ (u-v)>>5&^u | uint64(signed64(y)>>37)&^0x55 + 23*-v ^ ^u>>1)
}

func Convert32(x, y float32) float32 {
	if !(op.Abs(x) < 1e9) {
		return float32(signed32(y))
	}
	return float32(int32(x) + 1)
}

func Convert64(x, y float64) float64 {
	if !(op.Abs(x) < 1e9) {
		return float64(int32(bits64(y)))
	}
	return float64(int32(x) + 1)
}

// Mixed moves values and conditions between the two widths.
func Mixed32(x, y float32) float32 {
	wide := float64(float64(x) * 1.1)
	if x < y && wide > -3 {
		wide = from64(uint64(bits32(y))<<30 + uint64(int64(signed32(x)))>>2)
	}
	if wide < 1 || signed32(y) < 0 {
		return float32(wide)
	}
	return y + small32[bits64(wide)>>40&7] + rows32[bits32(y)&3].b
}

func Mixed64(x, y float64) float64 {
	narrow := float32(x)
	if y < 0 {
		narrow = op.Floor(narrow) + from32(uint32(bits64(y)>>20))
	}
	if int32(bits64(y)>>32) < 0 != (narrow > 2) {
		return small64[uint32(bits64(x)>>50)&3]
	}
	return float64(narrow)
}

var (
	small32  = [...]float32{1, 2, 3, 5, 8, 13, 21, 34}
	small64  = [...]float64{1, 2, 3, 5}
	middle32 = [...]float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32}
	middle64 = [...]float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}
	rows32   = [...]struct {
		a, b float32
		c    [7]float32
	}{{1, 2, [7]float32{3, 4, 5, 6, 7, 8, 9}}, {b: 11}, {c: [7]float32{6, 5, 4, 3, 2, 1, 0.5}}, {7, 7.5, [7]float32{9}}}
	rows64 = [32][5]float64{{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}, {11, 12}, {0, 0, 13, 14, 15}, {16, 0, 0, 0, 17}}
	long32 = [64][5]float32{{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}, {11, 12}, {0, 0, 13, 14, 15}, {16, 0, 0, 0, 17}}
)

func Lookup32(x, y float32) float32 {
	u, v := bits32(x)>>20, bits32(y)>>21
	row := &rows32[v&3]
	return small32[u&7] + middle32[v&31] + op.Horner(row.a-row.b, row.c[:]) + op.Horner(0.5, long32[u&7][:])
}

func Lookup64(x, y float64) float64 {
	u, v := bits64(x)>>49, bits64(y)>>50
	return small64[u&3] + middle64[v&15] + op.Horner(0.5, rows64[v&7][:])
}

// Repeat would never end in the lanes that its conditions exclude.
func Repeat32(x, y float32) float32 { return repeat(x, y) }
func Repeat64(x, y float64) float64 { return repeat(x, y) }
func repeat[T op.Float](x, y T) T {
	x = op.Abs(x)
	if op.Unlikely(!(x < 1e9)) {
		return y
	}
	state := struct {
		sum   T
		steps int32
	}{}
	if step := op.Abs(y); step >= 1 {
		for x > 1 {
			x = T(x*0.5) - step
			if state.steps++; state.steps&1 == 0 {
				state.sum += x + T(small32[state.steps&7])
			}
		}
	}
	for i := int32(0); i < state.steps; i += 2 {
		y += x
	}
	return state.sum + y
}

// Spill keeps more values and conditions alive than any level has registers.
func Spill32(x, y float32) float32 { return spill(x, y) }
func Spill64(x, y float64) float64 { return spill(x, y) }
func spill[T op.Float](x, y T) (sum T) {
	var values [36]T
	var signs [len(values)]bool
	for i := range values {
		x = op.MulAdd(x, -0.75, y)
		values[i], signs[i] = x, x < T(i)
	}
	for i := len(values) - 1; i >= 0; i-- {
		if sum = op.MulAdd(sum, 0.5, values[i]); signs[i] && sum > 0 {
			sum -= x
		}
	}
	return sum
}

func Rare32(x, y float32) float32 { return rare(x, y) }
func Rare64(x, y float64) float64 { return rare(x, y) }
func rare[T op.Float](x, y T) T {
	if op.Unlikely(x > 100) {
		if y < 0 {
			x = T(remainder(float64(x)))
		}
		x = -x
	}
	return op.MulAdd(x, x, y)
}

//mth:lanewise
func remainder(x float64) float64 { return math.Mod(x, 7) }

func Scale32(x, y float32) float32 { return scale(x, y) }
func Scale64(x, y float64) float64 { return scale(x, y) }
func scale[T op.Float](x, y T) T {
	switch {
	case op.Abs(y) < 1e6:
		return op.Scale(x, y)
	case y > 0:
		return op.Exponent(x)
	}
	return op.Mantissa(x)
}

// Folded has the pairs of operations that a back end may make one instruction of.
func Folded32(x, y float32) float32 {
	u, v := bits32(x), bits32(y)
	mixed := u&v ^ u>>3 | v&^(u<<2^v>>1)
	if int32(u<<9) < 0 {
		mixed ^= 0x1234
	}
	return folded(x, y, v&0x400000 == 0, from32(mixed))
}

func Folded64(x, y float64) float64 {
	u, v := bits64(x), bits64(y)
	mixed := u&v ^ u>>3 | v&^(u<<2^v>>1)
	if int64(u<<12) < 0 {
		mixed ^= 0x1234
	}
	return folded(x, y, v&(1<<51) == 0, from64(mixed))
}

func folded[T op.Float](x, y T, bitIsClear bool, mixed T) T {
	if op.Unlikely(!(op.Abs(x) <= 1e20) || op.Abs(y) > 1e25 && x < 0 || y == 130 || !(y != 2.5)) {
		return -y
	}
	if op.Unlikely(x+y > 50 || x-y < -45 || !(y >= -5) || !(T(x*0.5) < 30)) {
		return x
	}
	a, b, c, d := x, T(0), op.MulAdd(x, y, 2), T(3)
	if op.Abs(x) < op.Abs(y) {
		a = op.MulAdd(y, 3, x)
	}
	if bitIsClear && y > -1 && !(x == 1) {
		b = x - y
	}
	if y < 0.4 {
		c = 0
	}
	if !(x >= 2) {
		d = op.Max(-2, op.Min(0.75, T(y*y)-1))
	}
	return op.MulAdd(op.MulAdd(a, 0.5, b), 0.25, c+d) + op.Min(2, op.Abs(mixed))
}

// Root is bound by the divider, so some of its vectors start from an estimate where there is one.
func Root32(x, y float32) float32 { return root(x, y) }
func Root64(x, y float64) float64 { return root(x, y) }
func root[T op.Float](x, y T) T {
	if y < 1 {
		x = op.Abs(x)
	}
	return op.Sqrt(x)
}
