package gemm

import "testing"

// UseSmallBlocks makes products of some tens of rows turn every loop, take every
// path and use every thread, until the test ends.
func UseSmallBlocks(t *testing.T) {
	usual := tuned
	t.Cleanup(func() { tuned = usual })
	tuned = tuning{
		depth: 16, bytesOfB: 1024, bytesOfA: 1024, width: 32, smallBytes: 128, reuseOfA: 16,
		thinRows: 3, thinDepth: 4, dotsSide: 2, dotsFrom: 4, dotsDepth: 16,
		thinOrder: 3, smallOrder: 3, tinyBlock: 2, unfoldOrder: 2, tinyUpdate: 4, tinySolve: 4, sinkWidth: 16, threadWork: 256,
		realInPlace: 5, complexInPlace: 3,
	}
}
