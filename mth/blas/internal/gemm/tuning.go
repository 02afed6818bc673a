package gemm

import (
	"cmp"

	"github.com/klauspost/cpuid/v2"
)

// tuning holds every number that only affects speed and the order of sums.
// Sizes count real numbers unless they say otherwise.
type tuning struct {
	depth      int // of a block of A or B: a strip of A stays in the first-level cache
	bytesOfB   int // in a block of B, which stays in the second
	bytesOfA   int // in a block of A, or of sums, which stays in the third
	width      int // the most columns in a block of B
	reuseOfA   int // the columns of C from which it pays to copy A's rows together
	sinkWidth  int // narrower strips go to a Sink several at a time
	threadWork int // the multiply-adds that are worth a goroutine

	thinRows  int // up to so many rows of C, B is not packed,
	thinDepth int // and is read so many rows at a time, if they are longer than depth/4
	thinOrder int // of the diagonal blocks of a triangle on the right of so few rows
	dotsSide  int // up to so many rows or columns of C, a transposed B goes to the dot kernel,
	dotsFrom  int // if the sums have at least so many terms,
	dotsDepth int // so many at a time

	smallBytes int // an operand up to this size is not cut into blocks
	smallOrder int // up to this order, a symmetric C is computed whole, in a buffer

	// The most for which plain loops beat setting up kernels.
	tinyBlock   int // elements to transpose or expand
	unfoldOrder int // the order of a symmetric block to unfold; at least 2
	tinyUpdate  int // the multiply-adds of a rank update's whole square
	tinySolve   int // a real triangle's order squared, times its vectors; twice this if complex

	// Up to these orders, at most mostTurns, a triangle on the left meets X in place.
	realInPlace, complexInPlace int
}

// stackOrder is the largest order of an operand that is copied to the stack.
const stackOrder = 6

// tuned is a variable so that tests can make small products turn every loop.
var tuned = tuningFor(cpuid.CPU.Cache.L1D, cpuid.CPU.Cache.L2, cpuid.CPU.Cache.L3)

// tuningFor takes the bytes of the data caches, which are not positive if unknown.
func tuningFor(l1, l2, l3 int) tuning {
	within := func(bytes, usual, least, most int) int {
		return min(max(cmp.Or(max(bytes, 0), usual), least), most)
	}
	l1 = within(l1, 32<<10, 16<<10, 64<<10)
	l2 = within(l2, 512<<10, 128<<10, 2<<20)
	l3 = within(l3, 8<<20, 4<<20, 16<<20)
	return tuning{
		depth:      l1 / 128,
		bytesOfB:   l2 / 2,
		bytesOfA:   l3 / 4,
		width:      1024,
		reuseOfA:   384,
		sinkWidth:  256,
		threadWork: 1 << 20,

		realInPlace: 16, complexInPlace: mostTurns,

		thinRows:  8,
		thinDepth: 16,
		thinOrder: 24,
		dotsSide:  4,
		dotsFrom:  16,
		dotsDepth: 1024,

		smallBytes: l1,
		smallOrder: 32,

		tinyBlock:   36,
		unfoldOrder: 16,
		tinyUpdate:  300,
		tinySolve:   729,
	}
}

// evenStep returns the step, a multiple of unit, that covers n in equal pieces
// of at most about limit.
func evenStep(n, limit, unit int) int {
	if n <= limit {
		return max(n, 1)
	}
	pieces := ceilDiv(n, roundUp(max(limit, 1), unit))
	return roundUp(ceilDiv(n, pieces), unit)
}

func ceilDiv(n, d int) int { return (n + d - 1) / d }

func roundUp(n, unit int) int { return ceilDiv(n, unit) * unit }
