package gemm

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

// Source supplies a real operand that is not in memory as the kernels need it.
// It is called from several goroutines at once.
type Source[F Float] interface {
	// Fill writes a block of the stored matrix, before any transposition, to dst.
	Fill(dst []F, stride, row, col, rows, cols int)
}

// Sink takes a real result while it is in cache. It is called from several
// goroutines at once.
type Sink[F Float] interface {
	// Finish gets each block of the result once, and may change it.
	Finish(block []F, stride, row, col, rows, cols int)
}

// Product is C = Alpha*A*B + Beta*C, for an M×K A and a K×N B. If Beta is zero,
// C is not read, and if Alpha is zero, neither are A and B.
type Product[F Float] struct {
	M, N, K     int
	Alpha, Beta Scalar[F]
	A, B, C     Matrix[F]

	// SourceA and SourceB, if set, replace A.Data and B.Data.
	SourceA, SourceB Source[F]
	// Sink is optional. With one, C.Data may be nil if Beta is zero: the sums
	// are then kept in a buffer.
	Sink Sink[F]
	// Bias, if set, is added to every row at no cost. It needs TakesBias, a Sink
	// and a Beta of zero.
	Bias []F
}

// TakesBias reports whether the product may have a Bias.
func (p *Product[F]) TakesBias() bool {
	return p.hasTerms() && p.C.Form == 0 && !p.suitsDots()
}

// hasTerms reports whether A and B take part.
func (p *Product[F]) hasTerms() bool { return p.K > 0 && !p.Alpha.is(0) }

// Run computes the product.
func (p *Product[F]) Run() {
	if abi.RaceEnabled {
		p.tellRaceDetector()
	}
	hooked := p.SourceA != nil || p.SourceB != nil || p.Sink != nil
	switch {
	case p.M == 0 || p.N == 0:
	case !p.hasTerms():
		if !p.Beta.is(1) || p.Sink != nil {
			empty := *p
			empty.K, empty.Alpha = 0, Scalar[F]{}
			empty.runBlocked()
		}
	case !hooked && p.isMatrixTimesVector() && p.runAsMatrixTimesVector():
	case p.needsAbsorbing():
		balanced := *p
		balanced.absorbAlpha()
		balanced.runBlocked()
	case hooked || !p.isSmall():
		p.runBlocked()
	default:
		p.runSmall(false)
	}
}

// RunWithMirror computes the product of a symmetric or Hermitian C, and adds
// the transpose, or conjugate transpose, of Alpha*A*B too.
func (p *Product[F]) RunWithMirror() {
	if abi.RaceEnabled {
		p.tellRaceDetector()
	}
	if p.hasTerms() && p.isSmall() && !p.needsAbsorbing() {
		p.runSmall(true)
		return
	}
	p.Run()
	mirror := *p
	mirror.A.Data, mirror.A.Stride = p.B.Data, p.B.Stride
	mirror.B.Data, mirror.B.Stride = p.A.Data, p.A.Stride
	mirror.Beta = Scalar[F]{Re: 1}
	if p.C.Form.has(Hermitian) {
		mirror.Alpha.Im = -p.Alpha.Im
	}
	mirror.Run()
}

// plan is what the whole shape of a product decides, so that all its blocks sum alike.
type plan struct {
	depth     int  // the terms that are summed before C is updated
	dots      bool // use the dot kernel
	unpackedB bool // the kernel reads B as it is stored
	wholeB    bool // B is small, and is packed at once and without panels
}

func (p *Product[F]) suitsDots() bool {
	side := min(p.M, p.N)
	if p.A.Form.has(Transposed) && !p.A.Form.has(Complex) {
		side = p.M // a long A would have to be transposed, and Multiply reads it as it is
	}
	return p.B.Form.has(Transposed) && side <= tuned.dotsSide && p.K*p.B.Form.parts() >= tuned.dotsFrom
}

func (p *Product[F]) plan() plan {
	parts, plain := p.C.Form.parts(), !p.B.Form.has(Complex|Transposed)
	smallB := p.N*sizeOf[F]() <= tuned.smallBytes/max(p.K, 1)
	depth, plan := tuned.depth, plan{}
	switch {
	case p.suitsDots():
		depth, plan.dots, plan.unpackedB = tuned.dotsDepth, true, parts == 1
	case plain && smallB:
		plan.unpackedB = true
	case plain && p.M <= tuned.thinRows:
		plan.unpackedB = true
		longRows, inPlace := p.N > depth/4, p.SourceB == nil && !p.B.Form.has(triangle)
		if longRows && inPlace {
			depth = tuned.thinDepth
		}
	}
	plan.depth = evenStep(p.K, depth/parts, 4)
	return plan
}

func (p *Product[F]) runBlocked() {
	t, parts := tile.Bound[F](), p.C.Form.parts()
	whole := block{0, 0, p.M, p.N}
	// A thin product takes the time of one that fills its tiles.
	work := float64(max(p.M, t.Rows())) * float64(max(p.N*parts, t.Cols())) * float64(p.K*parts)
	if p.C.Form.has(triangle) {
		work /= 2
	}
	threads := Threads(work)
	if threads == 1 {
		p.runBlock(whole)
		return
	}
	shared := *p // so that p stays on its caller's stack
	spread.Run(threads, threads, func(task int) {
		shared.runBlock(share(whole, shared.C.Form, task, threads, t.Rows(), t.Cols()))
	})
}
