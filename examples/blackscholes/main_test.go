package main

import (
	"math"
	"slices"
	"testing"
)

// At the money and without interest, the formula reduces to spot * erf(spread/√8).
func TestPriceAtTheMoney(t *testing.T) {
	b := book{spot: []float64{100}, strike: []float64{100}, years: []float64{4}, volatility: []float64{0.1}}
	expectPrice(t, b, 100*math.Erf(0.2/math.Sqrt(8)))
}

// An option that is sure to be used is worth the spot less the discounted strike.
func TestPriceDeepInTheMoney(t *testing.T) {
	b := book{spot: []float64{100}, strike: []float64{10}, years: []float64{2}, volatility: []float64{0.05}, rate: 0.05}
	expectPrice(t, b, 100-10*math.Exp(-0.1))
}

// tolerance is a few dozen ULPs of a spot near 100.
const tolerance = 1e-12

func expectPrice(t *testing.T, b book, want float64) {
	t.Helper()
	var got [1]float64
	if priceInParallel(got[:], b); !(math.Abs(got[0]-want) <= tolerance) {
		t.Errorf("the price is %v, want %v", got[0], want)
	}
}

func TestPricesAgree(t *testing.T) {
	const n = 20_011 // several blocks and a ragged batch
	b := randomBook(n)
	plain, sliced, parallel := make([]float64, n), make([]float64, n), make([]float64, n)
	priceWithMath(plain, b)
	priceWithSlices(sliced, b)
	priceInParallel(parallel, b)
	if difference := largestDifference(plain, sliced); !(difference <= tolerance) {
		t.Errorf("the prices differ from package math's by %g", difference)
	}
	if !slices.Equal(sliced, parallel) {
		t.Error("Parallel changes the prices")
	}
}

func TestLargestDifference(t *testing.T) {
	if got := largestDifference([]float64{1, 2, 3}, []float64{0, 5, 3}); got != 3 {
		t.Errorf("got %v, want 3", got)
	}
}
