package nn

import (
	"math"

	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/asm/nnasm"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// SoftmaxTo sets each row of dst to the softmax of scale times that row of x:
// exp(scale*x[i]), divided by the row's sum of those. A row is cols consecutive
// elements. No size of x or scale overflows, and each result is within 16 ULP of
// the true value, however long its row is.
//
// An entry of -Inf is masked out, and gives 0 whatever the sign of scale. A row
// with no other entry, or with a NaN, gives NaN throughout. If scale is
// positive, a row's entries of +Inf share the whole weight equally.
//
// It panics unless len(x) is a multiple of cols, and dst is as long as x.
func SoftmaxTo[T Float](dst, x []T, cols int, scale T) {
	site := siteOf("nn.SoftmaxTo")
	call.CheckRows(site, dst, x, cols, cols)
	if len(x) == 0 {
		return
	}
	if abi.Narrow[T]() {
		r := rows[float32, T]{site: site, cols: cols, lowest: -math.MaxFloat32, max: &asm.MaxF32, add: &asm.AddF32, term: &nnasm.SoftmaxTermF32}
		r.softmax(&nnasm.SoftmaxRescaleF32, &asm.DivF32, dst, x, float32(scale))
	} else {
		r := rows[float64, T]{site: site, cols: cols, lowest: -math.MaxFloat64, max: &asm.MaxF64, add: &asm.AddF64, term: &nnasm.SoftmaxTermF64}
		r.softmax(&nnasm.SoftmaxRescaleF64, &asm.DivF64, dst, x, float64(scale))
	}
}

// setScale fills r.scale, and returns x or, if that must take in part of the scale, its
// multiple in dst.
func (r *rows[E, T]) setScale(rescale *abi.Binary[E, E, E], dst, x []T, scale E) []T {
	// The terms need a positive scale, and one so large that they vanish before
	// a difference of two entries overflows.
	const leastScale, shift = 0x1p-100, 0x1p64
	if !(scale >= leastScale) {
		factor := E(-1)
		switch {
		case scale == 0 || scale != scale:
			factor, scale = scale, 1
		case scale > -leastScale:
			factor = E(math.Copysign(1/shift, float64(scale)))
			scale /= factor
		default:
			scale = -scale
		}
		call.MapRight(rescale, r.site, dst, x, factor, call.Mask{})
		x = dst
	}
	r.scale.Fill(scale)
	return x
}

func (r *rows[E, T]) softmax(rescale, div *abi.Binary[E, E, E], dst, x []T, scale E) {
	x = r.setScale(rescale, dst, x, scale)
	if r.short(x) {
		r.softmaxShort(div, dst, x)
		return
	}
	var divisor call.Block[E]
	var room [piece / 2]T
	for at := 0; at < len(x); at += r.cols {
		out, row := dst[at:at+r.cols], x[at:at+r.cols]
		r.findPeak(row)
		var sum sums.Running
		for from := 0; from < len(row); from += piece {
			to := min(from+piece, len(row))
			call.MapBlocks(r.term, r.site, out[from:to], row[from:to], &r.peak, &r.scale)
			sum.Add(float64(sumOf(r.add, r.site, &room, out[from:to])))
		}
		divisor.Fill(E(sum.Value()))
		call.MapBlock(div, r.site, out, &divisor)
	}
}

func (r *rows[E, T]) softmaxShort(div *abi.Binary[E, E, E], dst, x []T) {
	var g group[E]
	for at := 0; at < len(x); at += lanes * r.cols {
		end := min(at+lanes*r.cols, len(x))
		terms := r.groupTerms(&g, x[at:end])
		call.MapBlock(div, r.site, terms, g.sums(r.add, r.site, terms))
		scatter(dst[at:end], terms, r.cols)
	}
}

// LogSumExpTo sets dst[i] to the logarithm of the sum of the exponentials of
// row i of x, without overflow. A row is cols consecutive elements.
//
// The result is the row's largest entry plus a logarithm that is not negative. At
// any length it errs by at most 16 ULP of itself or, if that is larger, of the logarithm.
//
// Entries of -Inf add nothing, and a row with no other gives -Inf. A row with a
// NaN gives NaN, and any other with +Inf gives +Inf.
//
// It panics unless len(x) is len(dst) times cols.
func LogSumExpTo[T Float](dst, x []T, cols int) {
	site := siteOf("nn.LogSumExpTo")
	call.CheckRows(site, dst, x, cols, 1)
	if len(x) == 0 {
		return
	}
	if abi.Narrow[T]() {
		r := rows[float32, T]{site: site, cols: cols, lowest: -math.MaxFloat32, max: &asm.MaxF32, add: &asm.AddF32, term: &nnasm.SoftmaxTermF32}
		r.logSumExp(&nnasm.LogSumExpRestF32, &nnasm.LogSumExpF32, dst, x)
	} else {
		r := rows[float64, T]{site: site, cols: cols, lowest: -math.MaxFloat64, max: &asm.MaxF64, add: &asm.AddF64, term: &nnasm.SoftmaxTermF64}
		r.logSumExp(&nnasm.LogSumExpRestF64, &nnasm.LogSumExpF64, dst, x)
	}
}

func (r *rows[E, T]) logSumExp(addRest *abi.Binary[E, E, E], finish *abi.Ternary[E, E, E, E], dst, x []T) {
	r.scale.Fill(1)
	if r.short(x) {
		r.logSumExpShort(addRest, finish, dst, x)
		return
	}
	var room termRoom[E]
	for i := range dst {
		sum, rest := r.sumAndRest(addRest, &room, x[i*r.cols:][:r.cols])
		dst[i] = T(call.Scalar3(finish, r.site.Mode, r.peak[0], sum, rest))
	}
}

// termRoom holds the terms of a piece that are summed and not kept.
type termRoom[E op.Float] struct {
	terms   [piece]E
	partial [piece / 2]E
}

// sumAndRest returns the sum of a row's terms, and their sum by addRest. It leaves
// the row's peak in r.peak.
func (r *rows[E, T]) sumAndRest(addRest *abi.Binary[E, E, E], room *termRoom[E], row []T) (E, E) {
	r.findPeak(row)
	var sum, rest sums.Running
	for from := 0; from < len(row); from += piece {
		terms := room.terms[:min(piece, len(row)-from)]
		call.MapBlocks(r.term, r.site, terms, row[from:][:len(terms)], &r.peak, &r.scale)
		sum.Add(float64(sumOf(r.add, r.site, &room.partial, terms)))
		rest.Add(float64(sumOf(addRest, r.site, &room.partial, terms)))
	}
	return E(sum.Value()), E(rest.Value())
}

func (r *rows[E, T]) logSumExpShort(addRest *abi.Binary[E, E, E], finish *abi.Ternary[E, E, E, E], dst, x []T) {
	var g group[E]
	for at := 0; at < len(dst); at += lanes {
		n := min(lanes, len(dst)-at)
		terms := r.groupTerms(&g, x[at*r.cols:][:n*r.cols])
		whole := *g.sums(r.add, r.site, terms)
		call.Map3(finish, r.site, dst[at:at+n], r.peak[:n], whole[:n], g.sums(addRest, r.site, terms)[:n])
	}
}
