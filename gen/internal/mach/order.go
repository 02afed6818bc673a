package mach

import (
	"cmp"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Order is a way to schedule one vector's operations. Interleaved vectors
// follow it in lockstep.
type Order uint8

// The orders. None is always best, so kernels try each.
const (
	AsWritten Order = iota
	DeepestFirst
	AsLateAsPossible
	numOrders
)

// sort lists what roots need and done lacks, each value after its arguments.
func (order Order) sort(roots []*ir.Value, done map[*ir.Value]bool) []*ir.Value {
	var sorted []*ir.Value
	seen, ready := map[*ir.Value]bool{}, readyTimes{}
	var visit func(values []*ir.Value)
	visit = func(values []*ir.Value) {
		deepest := func(a, b *ir.Value) int { return cmp.Compare(ready.of(b), ready.of(a)) }
		for _, v := range slices.SortedStableFunc(slices.Values(values), deepest) {
			if !seen[v] && !done[v] {
				seen[v] = true
				visit(v.Args)
				sorted = append(sorted, v)
			}
		}
	}
	visit(roots)
	switch order {
	case AsWritten:
		slices.SortFunc(sorted, func(a, b *ir.Value) int { return cmp.Compare(a.ID, b.ID) })
	case AsLateAsPossible:
		// Sorting by the cycles left to the end mixes independent chains.
		left := map[*ir.Value]int{}
		for _, v := range slices.Backward(sorted) {
			left[v] += latency(v)
			for _, arg := range v.Args {
				left[arg] = max(left[arg], left[v])
			}
		}
		slices.SortStableFunc(sorted, func(a, b *ir.Value) int { return cmp.Compare(left[b], left[a]) })
	}
	return sorted
}

// Depth returns the length in cycles of the longest path to v.
func Depth(v *ir.Value) int { return readyTimes{}.of(v) }

// readyTimes caches the length in cycles of the longest path to each value.
type readyTimes map[*ir.Value]int

func (r readyTimes) of(v *ir.Value) int {
	if _, known := r[v]; !known {
		r[v] = r.ofAll(v.Args...) + latency(v)
		if v.Op == ir.Repeat {
			r[v] += r.ofAll(v.Loop.Next...)
		}
	}
	return r[v]
}

func (r readyTimes) ofAll(values ...*ir.Value) (latest int) {
	for _, v := range values {
		latest = max(latest, r.of(v))
	}
	return latest
}

// latency is typical of recent cores; only its rough size matters.
func latency(v *ir.Value) int {
	switch {
	case v.Op == ir.Const || v.Op == ir.Hoisted:
		return 0
	case v.Op == ir.FDiv || v.Op == ir.FSqrt:
		return 14
	case v.Op == ir.Lookup || v.Op == ir.Load:
		return 18
	case v.Op == ir.Input || v.Op == ir.Carried:
		return 8
	case v.Op <= ir.Truncate && v.Op != ir.FNeg, v.Op == ir.Mul, v.Op == ir.MulHalves:
		return 4
	}
	return 1
}
