package call

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// chunkSize bounds the elements of one assembly call, which cannot be preempted.
const chunkSize = 4096

// finishes runs a kernel on a slice of at most one chunk, and reports whether
// nothing is left to do. Otherwise a runner takes the job up where it stands.
func finishes[T abi.Number](loop func(*abi.Job), job *abi.Job, s []T) bool {
	if loop == nil || len(s) > chunkSize {
		return false
	}
	job.End = len(s)
	loop(abi.Hide(job))
	return job.Rare == 0
}

// runner takes a kernel over n elements, and yields those that Go must compute.
type runner struct {
	abi.Job
	loop func(*abi.Job)
	n    int
	mask Mask
	lane int
	// streamFrom is the element from which results may bypass the caches, or 0.
	streamFrom int
	// maskEnd holds the last bytes of the mask, where a kernel would read past it.
	maskEnd [abi.MaxBlock/8 + 3*abi.MaskReach]byte
}

// next runs the kernel until it leaves an element to Go, and puts its index in
// r.lane. It returns false when all are done.
func (r *runner) next() bool {
	for r.Rare == 0 {
		if r.Pos >= r.n {
			return false
		}
		if r.loop != nil {
			r.runChunk()
		} else if r.lane, r.Pos = r.Pos, r.Pos+1; r.mask.selects(r.lane) {
			return true
		}
	}
	r.lane = r.RareAt + bits.TrailingZeros64(r.Rare)
	r.Rare &= r.Rare - 1
	return true
}

// runChunk is not inlined, so that its stack check lets the scheduler and the
// garbage collector in between two chunks.
//
//go:noinline
func (r *runner) runChunk() {
	r.End = min(r.n, r.Pos+chunkSize)
	if r.mask.Bits != nil {
		r.aimMask()
	} else if r.Pos < r.streamFrom {
		r.End = min(r.End, r.streamFrom)
	} else if r.streamFrom > 0 {
		r.Stream = 1
	}
	r.loop(abi.Hide(&r.Job))
	r.Pos = min(r.Pos, r.End) // a tail counts as a whole vector
}

func (r *runner) aimMask() {
	first := (r.mask.Offset + r.Pos) / 8
	rest := r.mask.Bits[first:]
	if inReach := (len(rest) - abi.MaskReach) * 8 &^ (abi.MaxBlock - 1); inReach > 0 {
		r.End = min(r.End, r.Pos+inReach)
	} else {
		copy(r.maskEnd[:], rest)
		rest = r.maskEnd[:]
	}
	r.Mask, r.MaskOffset = abi.Hide(&rest[0]), r.mask.Offset-8*first
}
