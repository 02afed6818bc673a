package ir

import "math"

// A Threshold is a mask seen as a comparison of signed integers with a constant.
type Threshold struct {
	Tested *Value
	Limit  int64
	// Below says that the mask is set where Tested is less than Limit. Otherwise it is set in the other lanes.
	Below bool
}

// ThresholdOf reports whether a mask is a threshold.
func ThresholdOf(mask *Value) (t Threshold, is bool) {
	if mask.Op == MaskNot {
		t, is = ThresholdOf(mask.Args[0])
		t.Below = !t.Below
		return t, is
	}
	if len(mask.Args) != 2 {
		return Threshold{}, false
	}
	x, y := mask.Args[0], mask.Args[1]
	// Magnitudes are in the order of their bits, and NaN comes last.
	limitsMagnitude := x.IsMagnitude() && y.Op == Const && y.float() > 0
	switch {
	case mask.Op == Less && y.Op == Const, mask.Op == FLess && limitsMagnitude:
		return Threshold{x, y.Signed(), true}, true
	case mask.Op == FLessEq && limitsMagnitude:
		return Threshold{x, y.Signed() + 1, true}, true
	case mask.Op == Less && x.Op == Const && x.Imm != x.Width.Sign()-1:
		return Threshold{y, x.Signed() + 1, false}, true
	case mask.Op == Equal && y.IsConst(0) && possibleBits(x)&x.Width.Sign() == 0:
		return Threshold{x, 1, true}, true
	}
	return Threshold{}, false
}

// OneWordDecides reports whether the mask depends on only one 32-bit word of a lane, as a signed integer.
func (t Threshold) OneWordDecides() bool {
	if t.Tested.Width == 64 {
		upperDecides, lowerDecides := uint32(t.Limit) == 0, possibleBits(t.Tested) <= math.MaxInt32
		return upperDecides || lowerDecides
	}
	return t.Tested.Width == 32
}
