package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds Payne and Hanek's reduction in vector code, for a huge float32. Write x
// as m 2^e, where m is an integer below 2^24. Only the fraction of x/(2π), the angle in
// turns, counts. It is the fraction of m times the fraction of 2^e/(2π), which a table
// holds in pieces for every e. No float32 is within 2^-32 turns of a multiple of π/2.

// trigNearestTurns returns the number of steps of π*scale nearest to an angle
// in turns, plus the shifter, and those steps in turns.
func trigNearestTurns[T op.Float](turns, scale T) (shifted, steps T) {
	shifted = op.MulAdd(turns, 2/scale, shifter[T]())
	return shifted, T((shifted - shifter[T]()) * T(scale*0.5))
}

// trigReduceHuge32 reduces x + quarters*π/2 by steps of π*scale, in 32-bit
// lanes. What it rounds is below 2^-22 of r plus 2^-48 turns, so hi - excess
// errs by less than 2^-37 of itself.
func trigReduceHuge32(x float32, quarters uint32, scale float32) (hi, excess, shifted float32) {
	pattern := math.Float32bits(x)
	m := math.Float32frombits(pattern&^(0xff<<fractionBits32) | (bias32+fractionBits32)<<fractionBits32)
	row := &constants.TrigTurns32[pattern>>fractionBits32&127]
	first, firstErr := op.TwoProd(m, row.First)
	second, secondErr := op.TwoProd(m, row.Second)
	third, thirdErr := op.TwoProd(m, row.Third)

	// These sums are exact, because they are multiples of 2^-24 and at most 1.
	coarse := (first - op.RoundToEven(first)) + firstErr
	if quarters == 1 {
		coarse += 0.25
	}
	shifted, steps := trigNearestTurns(coarse+second, scale)

	// FastTwoSum is also exact where its first term is a multiple of the other's ULP.
	turns, err1 := op.FastTwoSum(coarse-steps, second)
	fine, err2 := op.FastTwoSum(secondErr, third)
	turns, err3 := op.FastTwoSum(turns, fine)
	rest := (err1 + err3) + (err2 + op.MulAdd(m, row.Fourth, thirdErr))

	turnHi, turnLo, _ := trigPi[float32](2)
	head, tail := doubleMul(turns, rest, turnHi, turnLo)
	hi = head + tail
	return hi, (hi - head) - tail, shifted
}

// trigReduceHugeStage32 is trigReduceHuge32 in 64-bit lanes, for an x that is a
// float32. The first two products are exact, and the third errs by 2^-89 turns.
// With 2^-53 each for two sums, 2π and its product, r errs by 2^-50.9.
func trigReduceHugeStage32(x float64, quarters uint32, scale float64) (r, shifted float64) {
	pattern := math.Float64bits(x)
	m := math.Float64frombits(pattern&^(0x7ff<<fractionBits64) | (bias64+fractionBits32)<<fractionBits64)
	row := &constants.TrigTurnsStage32[pattern>>fractionBits64&127]
	coarse, second := float64(m*row.First), float64(m*row.Second)
	if quarters == 1 {
		coarse += 0.25
	}
	shifted, steps := trigNearestTurns(coarse+second, scale)
	turn, _, _ := trigPi[float64](2)
	return float64(op.MulAdd(m, row.Third, (coarse-steps)+second) * turn), shifted
}
