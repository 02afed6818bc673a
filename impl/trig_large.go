package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// Between the limits of trig_reduce.go and trigLargeLimit, a float64 is reduced in two
// rounds, which needs FMA and stays in vector code. Timestamps in nanoseconds lie there.
//
// The first round takes off m whole turns, where m is x/(2π) to only 53 bits. What is left
// is below 2^12, and the second round takes n steps off that. With π in four parts, every
// product is split exactly down to 2^-94, and the terms below that are added up in one float.

const trigLargeLimit = 0x1p63

// trigReduceLarge reduces x + quarters*π/2 by steps of π*scale, for |x| from 2^20 to
// trigLargeLimit. hi - excess errs by 2^-142, and 2^-103 of itself. For one quarter the scale
// must be 1, and then hi may also err by one rounding.
func trigReduceLarge(x float64, quarters uint32, scale float64) (hi, excess, shifted float64) {
	turn1, turn2, turn3 := trigPi(2.0)
	m := op.RoundToEven(float64(x * (constants.TrigInversePi / 2)))
	second, secondErr := op.TwoProd(m, turn2)
	third, thirdErr := op.TwoProd(m, turn3)
	left, leftErr := op.TwoSum(op.FMA(-m, turn1, x), -second)

	offset := 0.0
	if quarters == 1 {
		offset = 0.5
	}
	shifted = op.FMA(left, float64(constants.TrigInversePi/scale), offset) + shifter64
	n := (shifted - shifter64) - offset
	step1, step2, step3 := trigPi(scale)
	steps, stepsErr := op.TwoProd(n, step2)

	// These four terms are below 2^-40, and may cancel what the first part of π leaves.
	sum, small := op.FMA(-n, step1, left), op.FMA(m, float64(2*constants.TrigPiTail64[0]), op.FMA(n, step3, thirdErr+stepsErr))
	for _, term := range [...]float64{-steps, leftErr, -secondErr, -third} {
		var err float64
		sum, err = op.TwoSum(sum, term)
		small -= err
	}
	hi = sum - small
	return hi, (hi - sum) + small, shifted
}

// trigReduceHuge64 reduces a huge x + quarters*π/2 by steps of 2π/2^stepBits, which are π*scale.
func trigReduceHuge64(x float64, quarters, stepBits uint32, scale float64) (hi, excess, shifted float64) {
	if op.Fused() && op.Abs(x) < trigLargeLimit {
		return trigReduceLarge(x, quarters, scale)
	}
	hi, excess, n := trigReduceHuge(x, quarters, stepBits)
	return hi, excess, float64(n) + shifter64
}
