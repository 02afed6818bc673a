package matvec

import (
	"runtime"

	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

const (
	// longestSum is the most terms that are summed in one go. The results for the parts of a
	// longer sum are added in a tree, so its error grows only with the logarithm of its length.
	longestSum = 4096
	// longestRowBytes takes its place for the sum along a row, which is spread over many lanes.
	// The memory delivers whole rows fastest.
	longestRowBytes = 64 << 10
	// threadBytes is how much of A is worth a goroutine.
	threadBytes = 1 << 20
	// bandBytes bounds the part of Y that the sums of columns update, so that it stays in the first-level cache.
	bandBytes = 16 << 10
)

// tasks is a product cut into blocks: bands of outputs, and parts of their sums.
type tasks[F Float, T Element] struct {
	Product[F, T] // with the staged vectors, and the rest of alpha
	band, bands   int
	part          int
	// partial has the results of the parts after the first, which goes to Y.
	partial []T
}

func (p *Product[F, T]) runInBuffer(power F, alpha T) bool {
	parts, staged := ceilDiv(p.Terms, p.longestPart()), 0
	if p.copiesX(power) {
		staged += p.Terms
	}
	if p.copiesY() {
		staged += p.Outputs
	}
	room, buffer := Borrow[T](staged + (parts-1)*p.Outputs)
	defer buffer.Release()
	t := tasks[F, T]{Product: *p, part: roundUp(ceilDiv(p.Terms, parts), 64), partial: room[staged:]}
	var exact bool
	if t.X, t.Y, exact = p.stage(room, power); !exact {
		return false
	}
	t.Alpha = alpha
	threads := p.threads()
	t.band = p.bandFor(min(t.part, p.Terms), ceilDiv(threads, parts))
	t.bands = ceilDiv(p.Outputs, t.band)
	if threads == 1 {
		for task := range t.bands * parts {
			t.run(task)
		}
	} else {
		shared := t // so that t stays on the stack
		spread.Run(t.bands*parts, threads, shared.run)
	}
	t.addParts(parts - 1)
	p.unstage(t.Y)
	return true
}

func (p *Product[F, T]) longestPart() int {
	if p.Transposed {
		return longestSum
	}
	return longestRowBytes / sizeOf[T]()
}

func (p *Product[F, T]) threads() int {
	worth := int64(p.Outputs) * int64(p.Terms) * int64(sizeOf[T]()) / threadBytes
	if worth < 2 {
		return 1
	}
	return int(min(worth, int64(runtime.GOMAXPROCS(0))))
}

// bandFor returns the outputs of a task. A column's sum is the same in any band, so
// those bands are as wide as the goroutines allow.
func (p *Product[F, T]) bandFor(terms, threads int) int {
	if !p.Transposed {
		return rowsPerCall(p.Outputs, terms*sizeOf[T]())
	}
	bands := roundUp(ceilDiv(p.Outputs*sizeOf[T](), bandBytes), threads)
	return roundUp(ceilDiv(p.Outputs, bands), 64)
}

func (t *tasks[F, T]) run(task int) {
	part := task / t.bands
	b := block{firstOutput: task % t.bands * t.band, firstTerm: part * t.part}
	b.outputs, b.terms = min(t.band, t.Outputs-b.firstOutput), min(t.part, t.Terms-b.firstTerm)
	beta, y := t.Beta, t.Y
	if part > 0 {
		beta, y = 0, dense(t.partial[(part-1)*t.Outputs:])
	}
	t.sum(b, t.Alpha, t.X.from(b.firstTerm), beta, y.from(b.firstOutput))
}

// addParts adds the upper half of so many partial results to the lower until one is left, and that to Y.
func (t *tasks[F, T]) addParts(count int) {
	for ; count > 1; count -= count / 2 {
		upper := t.partial[(count-count/2)*t.Outputs : count*t.Outputs]
		Axpy(1, View[F](upper), View[F](t.partial[:len(upper)]))
	}
	for i, sum := range t.partial[:count*t.Outputs] {
		*t.Y.at(i) += sum
	}
}

func ceilDiv(n, d int) int { return (n + d - 1) / d }

func roundUp(n, unit int) int { return ceilDiv(n, unit) * unit }
