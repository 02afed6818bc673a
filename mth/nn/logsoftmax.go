package nn

import (
	"math"

	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/asm/nnasm"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// LogSoftmaxTo sets dst to the logarithm of what [SoftmaxTo] gives, and takes the same
// arguments. Each result is within 16 ULP of the true value, even where the softmax
// would round to 0 or to 1. A masked entry gives -Inf.
func LogSoftmaxTo[T Float](dst, x []T, cols int, scale T) {
	site := siteOf("nn.LogSoftmaxTo")
	call.CheckRows(site, dst, x, cols, cols)
	if len(x) == 0 {
		return
	}
	if abi.Narrow[T]() {
		r := rows[float32, T]{site: site, cols: cols, lowest: -math.MaxFloat32, max: &asm.MaxF32, add: &asm.AddF32, term: &nnasm.SoftmaxTermF32}
		x = r.setScale(&nnasm.SoftmaxRescaleF32, dst, x, float32(scale))
		r.logSoftmax(logSteps[float32]{&nnasm.LogSumExpRestF32, &nnasm.LogSumExpF32, &nnasm.LogSoftmaxShiftF32}, dst, x)
	} else {
		r := rows[float64, T]{site: site, cols: cols, lowest: -math.MaxFloat64, max: &asm.MaxF64, add: &asm.AddF64, term: &nnasm.SoftmaxTermF64}
		x = r.setScale(&nnasm.SoftmaxRescaleF64, dst, x, float64(scale))
		r.logSoftmax(logSteps[float64]{&nnasm.LogSumExpRestF64, &nnasm.LogSumExpF64, &nnasm.LogSoftmaxShiftF64}, dst, x)
	}
}

// logSteps is the kernels that LogSoftmax needs beyond those of Softmax.
type logSteps[E op.Float] struct {
	addRest          *abi.Binary[E, E, E]
	logSumExp, shift *abi.Ternary[E, E, E, E]
}

// logSoftmax shifts each row so that its peak is zero, and subtracts the LogSumExp of
// that row. The first is never positive and the second never negative, so nothing cancels.
func (r *rows[E, T]) logSoftmax(steps logSteps[E], dst, x []T) {
	if r.short(x) {
		r.logSoftmaxShort(steps, dst, x)
		return
	}
	var room termRoom[E]
	for at := 0; at < len(x); at += r.cols {
		out, row := dst[at:at+r.cols], x[at:at+r.cols]
		sum, rest := r.sumAndRest(steps.addRest, &room, row)
		call.MapBlocks(steps.shift, r.site, out, row, &r.peak, &r.scale)
		call.MapRight(r.add, r.site, out, out, -call.Scalar3(steps.logSumExp, r.site.Mode, 0, sum, rest), call.Mask{})
	}
}

func (r *rows[E, T]) logSoftmaxShort(steps logSteps[E], dst, x []T) {
	var g group[E]
	var zeros call.Block[E]
	for at := 0; at < len(x); at += lanes * r.cols {
		end := min(at+lanes*r.cols, len(x))
		entries := r.groupTerms(&g, x[at:end])
		logs := *g.sums(r.add, r.site, entries)
		call.Map3(steps.logSumExp, r.site, logs[:], zeros[:], logs[:], g.sums(steps.addRest, r.site, entries)[:])
		for i := range logs {
			logs[i] = -logs[i]
		}
		gather(entries, x[at:end], r.cols)
		call.MapBlocks(steps.shift, r.site, entries, entries, &r.peak, &r.scale)
		call.MapBlock(r.add, r.site, entries, &logs)
		scatter(dst[at:end], entries, r.cols)
	}
}
