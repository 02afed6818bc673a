package clib

import (
	"maps"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// interval holds the bit patterns from first to last, which have the same top bit. For
// a mask both are 0 or both are 1, as nothing is known of one that may be either.
type interval struct{ first, last uint64 }

// intervals has those of a program's inputs, and of the values computed so far.
type intervals map[*ir.Value]interval

// isAlways reports whether a mask provably is set, or clear, for all inputs in their intervals.
func (known intervals) isAlways(mask *ir.Value, set bool) bool {
	result, ok := known.of(mask)
	return ok && result == truth(set)
}

// isAlwaysInPieces is isAlways, but halves the interval of an input where that tells nothing,
// as happens where some value changes its sign. It gives up after a fixed effort.
func (known intervals) isAlwaysInPieces(mask *ir.Value, set bool, input *ir.Value) bool {
	const mostPieces = 512
	pieces := []interval{known[input]}
	for range mostPieces {
		if len(pieces) == 0 {
			return true
		}
		piece, attempt := pieces[len(pieces)-1], maps.Clone(known)
		pieces, attempt[input] = pieces[:len(pieces)-1], piece
		switch result, ok := attempt.of(mask); {
		case ok && result == truth(set):
		case ok || piece.first == piece.last:
			return false
		default:
			middle := piece.first + (piece.last-piece.first)/2
			pieces = append(pieces, interval{piece.first, middle}, interval{middle + 1, piece.last})
		}
	}
	return false
}

func truth(set bool) interval {
	if set {
		return interval{1, 1}
	}
	return interval{}
}

// of returns an interval that holds v, or false if it cannot find one.
func (known intervals) of(v *ir.Value) (result interval, ok bool) {
	if result, ok = known[v]; ok {
		return result, true
	}
	switch v.Op {
	case ir.Const:
		return interval{v.Imm, v.Imm}, true
	case ir.MaskResize:
		return known.of(v.Args[0])
	case ir.MaskNot:
		set := known.isAlways(v.Args[0], false)
		return truth(set), set || known.isAlways(v.Args[0], true)
	case ir.MaskOr, ir.MaskAnd, ir.MaskAndNot:
		// One operand decides the result if it has this value, and else both must be known.
		decisive := v.Op == ir.MaskOr
		second := decisive || v.Op == ir.MaskAndNot
		if known.isAlways(v.Args[0], decisive) || known.isAlways(v.Args[1], second) {
			return truth(decisive), true
		}
		return truth(!decisive), known.isAlways(v.Args[0], !decisive) && known.isAlways(v.Args[1], !second)
	}
	if len(v.Args) == 0 || len(v.Args) > 2 {
		return result, false
	}
	x, xOK := known.of(v.Args[0])
	y, yOK := known.of(v.Args[len(v.Args)-1])
	if !xOK || !yOK {
		return result, false
	}
	if result, ok = apply(v, x, y); ok {
		known[v] = result
	}
	return result, ok
}

// apply takes an operation at the corners of its operands' intervals. Each one that
// it knows is monotonic in either operand, so long as no sign changes.
func apply(v *ir.Value, x, y interval) (result interval, ok bool) {
	w := v.Args[0].Width
	switch {
	case v.Op == ir.Add && y.first == y.last && x.last-x.first < w.Sign():
	case v.Op == ir.And && y == interval{w.Sign() - 1, w.Sign() - 1}:
	case v.Op == ir.Or && y.first == y.last && x.last < y.first&-y.first:
	case v.Op == ir.Shr:
		return interval{x.first >> v.Imm, x.last >> v.Imm}, true
	case v.Op == ir.FEqual && v.Args[0] == v.Args[1]:
		y = interval{x.last, x.last} // only NaN differs from itself, and its bits are last
		x = y
	case !slices.Contains([]ir.Op{ir.FAdd, ir.FSub, ir.FMin, ir.FMax, ir.FDiv, ir.FLess, ir.FLessEq, ir.Less, ir.LessUnsigned}, v.Op):
		return result, false
	}
	var corners []uint64
	for _, a := range []uint64{x.first, x.last} {
		for _, b := range []uint64{y.first, y.last} {
			bits, isNumber := applyAt(v.Op, w, a, b)
			if !isNumber {
				return result, false
			}
			corners = append(corners, bits)
		}
	}
	result = interval{slices.Min(corners), slices.Max(corners)}
	if v.Mask {
		return result, result.first == result.last
	}
	return result, (result.first^result.last)&w.Sign() == 0
}

// applyAt returns false for a float operation that reads or makes a NaN.
func applyAt(op ir.Op, w ir.Width, a, b uint64) (bits uint64, isNumber bool) {
	x, y := floatOf(w, a), floatOf(w, b)
	var z float64
	switch op {
	case ir.Add:
		return (a + b) & w.Ones(), true
	case ir.And:
		return a & b, true
	case ir.Or:
		return a | b, true
	case ir.Less:
		return truth(a^w.Sign() < b^w.Sign()).first, true
	case ir.LessUnsigned:
		return truth(a < b).first, true
	case ir.FLess, ir.FLessEq, ir.FEqual:
		holds := op != ir.FEqual && x < y || op != ir.FLess && x == y
		return truth(holds).first, !math.IsNaN(x) && !math.IsNaN(y)
	case ir.FAdd:
		z = x + y
	case ir.FSub:
		z = x - y
	case ir.FDiv:
		z = x / y
	case ir.FMin:
		z = min(x, y)
	case ir.FMax:
		z = max(x, y)
	}
	return bitsOf(w, z), !math.IsNaN(z)
}

func floatOf(w ir.Width, bits uint64) float64 {
	if w == 32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func bitsOf(w ir.Width, x float64) uint64 {
	if w == 32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}
