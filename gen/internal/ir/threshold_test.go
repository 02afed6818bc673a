package ir

import (
	"math"
	"testing"
)

// edgeBits returns the bits of some floats, with their neighbours.
func edgeBits(w Width) (all []uint64) {
	for _, x := range []float64{0, 1, 708, math.Pi, math.Inf(1)} {
		for _, bits := range []uint64{FloatBits(w, x), FloatBits(w, -x)} {
			all = append(all, (bits-1)&w.Ones(), bits, bits+1)
		}
	}
	return all
}

// testsOf returns masks that may or may not be thresholds.
func testsOf(b *Builder, x, limit *Value) (masks []*Value) {
	for _, tested := range []*Value{x, b.Abs(x), b.Logic(And, x, b.Const(x.Width, 0x7ff0))} {
		for _, op := range []Op{FLess, FLessEq, FEqual, Less, Equal} {
			for _, mask := range []*Value{b.Compare(op, tested, limit), b.Compare(op, limit, tested)} {
				masks = append(masks, mask, b.Not(mask))
			}
		}
	}
	return masks
}

// evaluate returns v where its one input has these bits.
func evaluate(v *Value, input uint64) *Value {
	result := &Value{Op: Const, Width: v.Width, Mask: v.Mask, Imm: input}
	if v.Op == Input {
		return result
	}
	if v.Op == Const {
		return v
	}
	operation := *v
	operation.Args = nil
	for _, arg := range v.Args {
		operation.Args = append(operation.Args, evaluate(arg, input))
	}
	result.Imm, _ = fold(&operation)
	return result
}

// extremeByWords is the greater or lesser of each 32-bit word of two constants.
func extremeByWords(x, y *Value, lesser bool) int64 {
	var bits uint64
	for shift := 0; shift < int(x.Width); shift += 32 {
		one, other := int32(x.Imm>>shift), int32(y.Imm>>shift)
		word := max(one, other)
		if lesser {
			word = min(one, other)
		}
		bits |= uint64(uint32(word)) << shift
	}
	return (&Value{Width: x.Width, Imm: bits}).Signed()
}

func checkThreshold(t *testing.T, mask *Value, threshold Threshold) {
	isPast := func(x int64) bool { return x < threshold.Limit == threshold.Below }
	inputs := edgeBits(threshold.Tested.Width)
	for _, one := range inputs {
		tested, isSet := evaluate(threshold.Tested, one), evaluate(mask, one).IsConst(1)
		if isPast(tested.Signed()) != isSet {
			t.Fatalf("%+v differs from its mask at %#x", threshold, one)
		}
		for _, other := range inputs {
			either := isSet || evaluate(mask, other).IsConst(1)
			extreme := extremeByWords(tested, evaluate(threshold.Tested, other), threshold.Below)
			if threshold.OneWordDecides() && isPast(extreme) != either {
				t.Fatalf("%+v misjudges the extreme of %#x and %#x", threshold, one, other)
			}
		}
	}
}

func TestThresholdsEqualTheirMasks(t *testing.T) {
	for _, w := range []Width{32, 64} {
		b, byWords := NewBuilder(Features{Less64: true}), 0
		for _, limit := range edgeBits(w) {
			for _, mask := range testsOf(b, b.Input(0, w), b.Const(w, limit)) {
				threshold, is := ThresholdOf(mask)
				if !is {
					continue
				}
				checkThreshold(t, mask, threshold)
				if threshold.OneWordDecides() {
					byWords++
				}
			}
		}
		if byWords == 0 {
			t.Errorf("no threshold of %d bits is decided by one word", w)
		}
	}
}
