package call

import (
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Reduce combines the elements of x by f, which must leave any partial result
// unchanged if its other argument is identity.
func Reduce[E, T abi.Float](f *abi.Binary[E, E, E], site Site, identity E, x []T) T {
	k := cyclingKernel(f, site)
	abi.RaceRead(x)
	var partial Block[E]
	for i := range max(1, min(len(x), len(partial))) {
		partial[i] = identity
	}
	accumulate(k, &partial, x)
	return T(fold(k, &partial, len(x)))
}

type combiner[E abi.Float] = abi.Kernel[func(E, E) E, func(E, E) (E, bool)]

func accumulate[E, T abi.Float](k *combiner[E], partial *Block[E], x []T) {
	const worthAKernel = 8
	r := runner{n: len(x)}
	if len(x) >= worthAKernel {
		r.loop = k.Loop
	}
	r.Results[0], r.Arguments[0], r.Arguments[1] = partial.operand(), partial.operand(), operand(x)
	for r.next() {
		result := &partial[r.lane%len(partial)]
		*result = k.Lane(*result, E(x[r.lane]))
	}
}

// fold combines the upper half of the accumulators into the lower until one is
// left. It skips those that n elements have not reached.
func fold[E abi.Float](k *combiner[E], partial *Block[E], n int) E {
	for half := len(partial) / 2; half > 0; half /= 2 {
		if n > half {
			accumulate(k, partial, partial[half:min(n, 2*half)])
		}
	}
	return partial[0]
}
