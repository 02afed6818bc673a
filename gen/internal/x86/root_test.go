package x86

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/impl/op"
)

type scalarArithmetic[T op.Float] struct{}

func (scalarArithmetic[T]) number(c float64) T      { return T(c) }
func (scalarArithmetic[T]) times(a, b T) T          { return a * b }
func (scalarArithmetic[T]) plusProduct(c, a, b T) T { return op.FMA(a, b, c) }
func (scalarArithmetic[T]) lessProduct(c, a, b T) T { return op.FMA(-a, b, c) }

// checkRoot tries estimates at both ends of their bound and within it, and returns
// the share of them that leaves the root to the divider.
func checkRoot[T op.Float](t *testing.T, w ir.Width, random *rand.Rand, x T) (unsure float64) {
	errors := []float64{-0x1p-14, 0x1p-14, 0, 0x1p-13 * (random.Float64() - 0.5)}
	for _, relative := range errors {
		y := T((1 + relative) / math.Sqrt(float64(x)))
		if one, other := encloseRoot[T](scalarArithmetic[T]{}, w, x, y, x*y); one != other {
			unsure++
		} else if one != op.Sqrt(x) {
			t.Fatalf("the root of %x from the estimate %x is %x, want %x", x, y, one, op.Sqrt(x))
		}
	}
	return unsure / float64(len(errors))
}

func TestEstimatedRoots(t *testing.T) {
	const draws = 200000
	random := rand.New(rand.NewPCG(1, 1))
	between := func(least, most float64) float64 {
		return math.Ldexp(1+random.Float64(), math.Ilogb(least)+random.IntN(math.Ilogb(most)-math.Ilogb(least)))
	}
	var unsure32, unsure64 float64
	for range draws {
		unsure32 += checkRoot(t, 32, random, float32(between(leastRoot32, math.MaxFloat32)))
		unsure64 += checkRoot(t, 64, random, between(leastRoot64, math.MaxFloat64))
	}
	if unsure32 > draws>>11 || unsure64 > 1 {
		t.Errorf("the divider gets %g of float32 and %g of float64, in %d", unsure32, unsure64, draws)
	}
	checkRoot(t, 32, random, float32(math.MaxFloat32))
	checkRoot(t, 64, random, math.MaxFloat64)
}

func TestEstimatedRootsNearMidpoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range int64(20000) {
		distance := 1 + 8*(i-100)
		if i > 200 {
			distance = 1 + 8*(random.Int64()<<1>>(32+random.IntN(24)))
		}
		for _, x := range nearMidpoint(53, distance) {
			checkRoot(t, 64, random, x)
			checkRoot(t, 64, random, x*(leastRoot64/0x1p106))
		}
		for _, x := range nearMidpoint(24, distance%(1<<14)) {
			checkRoot(t, 32, random, float32(x))
			checkRoot(t, 32, random, float32(x*(leastRoot32/0x1p48)))
		}
	}
}

// nearMidpoint returns floats of so many bits that equal m² - distance, where m is a midpoint: an odd
// number with one bit more. The distance must be 1 more than a multiple of 8, as every odd square is.
func nearMidpoint(bits uint, distance int64) (floats []float64) {
	// Each further bit of m settles one more bit of its square.
	root := uint64(1)
	for bit := uint(3); bit <= bits+1; bit++ {
		root |= (root*root - uint64(distance)) >> bit & 1 << (bit - 1)
	}
	for _, m := range []uint64{root | 1<<bits, (1<<(bits+1) - root) | 1<<bits} {
		square := new(big.Int).SetUint64(m)
		square.Mul(square, square).Sub(square, big.NewInt(distance))
		if x, _ := square.Float64(); uint(square.BitLen())-square.TrailingZeroBits() <= bits {
			floats = append(floats, x)
		}
	}
	return floats
}
