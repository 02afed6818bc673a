package clib

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
)

// A main path has two tests to make: that its arguments are in their ranges, and that
// the algorithm finds no lane unusual. The second often is a range too, and one test then does for both.

// ranges returns the quiet ranges, with one for each argument, and with the zeros that they can take.
func (k *kernel) ranges() []floatRange {
	ranges := quietRanges(k.Op.Name, k.Op.Elem)
	switch k.Op.Name {
	case "atan2":
		return atan2Ranges(around(ranges[0].limit), below(ranges[0].limit))
	case "hypot":
		if dividesBeforeItsTest(k.Program) {
			return []floatRange{around(ranges[0].limit), below(ranges[0].limit)}
		}
		return []floatRange{below(ranges[0].limit), below(ranges[0].limit)}
	case "erf", "tan":
		ranges[0].orZero = true
	}
	return ranges
}

// dividesBeforeItsTest finds the kernels of hypot that would divide by zero at the origin.
func dividesBeforeItsTest(p *ir.Program) (divides bool) {
	ir.Walk([]*ir.Value{p.Unusual}, func(v *ir.Value) { divides = divides || v.Op == ir.FDiv })
	return divides
}

// atan2Ranges admits the x axis, and the origin with it.
func atan2Ranges(y, x floatRange) []floatRange {
	y.orZero, x.liftedAtZero = true, true
	return []floatRange{y, x}
}

// bitRange is a floatRange in the bits of a magnitude, from first to last.
type bitRange struct {
	interval
	positive bool
}

// rightAtZero holds the functions whose main paths are right for a first argument of
// zero, though some call it unusual together with the tiny ones.
var rightAtZero = []string{"atan2", "erf", "tan"}

// screen returns the tests for a kernel whose float arguments must be in these ranges.
func (k *kernel) screen(ranges []floatRange) mach.Screen {
	p := k.Program
	w := p.Inputs[0].Width
	var bounds []bitRange
	for _, r := range ranges {
		bounds = append(bounds, bitRange{interval{bitsOf(w, r.least), bitsOf(w, r.limit) - 1}, r.positive})
	}
	screen := mach.Screen{Replaced: map[*ir.Value]*ir.Value{}}
	if usual := usualPart(p, bounds); usual != nil {
		bounds, screen.Sufficient = usual, true
	}

	b := ir.NewBuilder(x86.Target{Level: k.Level}.Features())
	outside := b.Const(w, 0)
	for i, r := range bounds {
		x := p.Inputs[i]
		if !r.positive {
			x = magnitudeIn(p, b, x)
		}
		atZero := slices.Clone(bounds)
		atZero[i].interval = interval{}
		zeroIsSafe := !screen.Sufficient || i == 0 && slices.Contains(rightAtZero, k.Op.Name) || unusualIs(false, p, atZero)
		outside = b.Logic(ir.Or, outside, r.negativeOutside(b, x, ranges[i].orZero && zeroIsSafe))
		if ranges[i].liftedAtZero {
			screen.Replaced[x] = b.Select(b.Compare(ir.FEqual, p.Inputs[0], b.Const(w, 0)), b.Float(w, 1), x)
		}
	}
	screen.Outside = b.Filled(outside)
	return screen
}

// negativeOutside returns an integer whose sign is set where x, a magnitude unless the range is
// positive, is outside. A branch reads only signs, so this needs no comparison of 64 bits, which SSE lacks.
func (r bitRange) negativeOutside(b *ir.Builder, x *ir.Value, orZero bool) *ir.Value {
	minus := func(bits uint64) *ir.Value { return b.Logic(ir.Sub, x, b.Const(x.Width, bits)) }
	tooLarge, tooSmall := minus((r.last+1)^x.Width.Sign()), minus(r.first)
	switch {
	case r.positive:
	case r.first == 0:
		return tooLarge
	case orZero:
		tooSmall = b.Logic(ir.AndNot, tooSmall, minus(1))
	}
	return b.Logic(ir.Or, tooLarge, tooSmall)
}

// magnitudeIn returns |x|, as the program's own value if it has one.
func magnitudeIn(p *ir.Program, b *ir.Builder, x *ir.Value) *ir.Value {
	magnitude := b.Abs(x)
	ir.Walk(p.Roots(), func(v *ir.Value) {
		if v.Op == ir.And && v.Args[0] == x && v.Args[1].IsConst(x.Width.Sign()-1) {
			magnitude = v
		}
	})
	return magnitude
}

// usualPart narrows ranges until the program provably finds no argument in them unusual.
// It returns nil if it cannot, or if that would leave out usual arguments at some end.
func usualPart(p *ir.Program, ranges []bitRange) []bitRange {
	w := p.Inputs[0].Width
	part := slices.Clone(ranges)
	for i, r := range ranges {
		member := max(r.first, min(r.last, bitsOf(w, 1)))
		part[i].interval = interval{member, member}
	}
	if len(ranges) < len(p.Inputs) || !unusualIs(false, p, part) {
		return nil
	}
	// The upper ends rise together, since a test may be on their sum.
	raiseTo := func(last uint64) {
		for i, r := range ranges {
			part[i].last = max(part[i].first, min(r.last, last))
		}
	}
	top := furthest(0, w.Sign()-1, func(last uint64) bool { raiseTo(last); return unusualIs(false, p, part) })
	if raiseTo(top); !slices.EqualFunc(part, ranges, func(a, b bitRange) bool { return a.last == b.last }) {
		beyond := slices.Clone(part)
		for i := range beyond {
			beyond[i].interval = interval{top + 1, top + 1}
		}
		if !unusualIs(true, p, beyond) {
			return nil
		}
	}
	for i, r := range ranges {
		first := furthest(part[i].first, r.first, func(first uint64) bool { part[i].first = first; return unusualIs(false, p, part) })
		beyond := slices.Clone(part)
		part[i].first, beyond[i].interval = first, interval{first - 1, first - 1}
		if first > r.first && !unusualIs(true, p, beyond) {
			return nil
		}
	}
	return part
}

// furthest returns the last number on the way from start to end for which a condition holds. It must hold at start.
func furthest(start, end uint64, holds func(uint64) bool) uint64 {
	if holds(end) {
		return end
	}
	for {
		middle := min(start, end) + (max(start, end)-min(start, end))/2
		switch {
		case middle == start || middle == end:
			return start
		case holds(middle):
			start = middle
		default:
			end = middle
		}
	}
}

// unusualIs reports whether the program's test provably gives this answer throughout the ranges.
func unusualIs(answer bool, p *ir.Program, ranges []bitRange) bool {
	for negatives := range 1 << len(ranges) {
		known := intervals{}
		for i, r := range ranges {
			var sign uint64
			if negatives>>i&1 != 0 && !r.positive {
				sign = p.Inputs[i].Width.Sign()
			}
			known[p.Inputs[i]] = interval{sign | r.first, sign | r.last}
		}
		if !known.isAlwaysInPieces(p.Unusual, answer, p.Inputs[0]) {
			return false
		}
	}
	return true
}
