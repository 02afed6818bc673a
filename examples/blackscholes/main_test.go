package main

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
)

// At the money and without interest, the formula reduces to spot * erf(spread/√8).
func TestPriceAtTheMoney(t *testing.T) {
	b := book{spot: []float64{100}, strike: []float64{100}, years: []float64{4}, volatility: []float64{0.1}}
	expectPrice(t, Market{}, b, 100*math.Erf(0.2/math.Sqrt(8)))
}

// An option that is sure to be used is worth the spot less the discounted strike.
func TestPriceDeepInTheMoney(t *testing.T) {
	b := book{spot: []float64{100}, strike: []float64{10}, years: []float64{2}, volatility: []float64{0.05}}
	expectPrice(t, Market{Rate: 0.05}, b, 100-10*math.Exp(-0.1))
}

func expectPrice(t *testing.T, m Market, b book, want float64) {
	t.Helper()
	const tolerance = 1e-12 // a few dozen ULPs of a spot near 100
	var got [1]float64
	if m.PriceTo(got[:], b.spot, b.strike, b.years, b.volatility); !(math.Abs(got[0]-want) <= tolerance) {
		t.Errorf("the price is %v, want %v", got[0], want)
	}
}

func TestVolatilitiesComeBack(t *testing.T) {
	const n = 20_011
	m, b := Market{Rate: 0.03}, randomBook(n)
	prices, implied, found := make([]float64, n), make([]float64, n), mth.NewMask(n)
	m.PriceTo(prices, b.spot, b.strike, b.years, b.volatility)
	m.ImpliedTo(implied, found, prices, b.spot, b.strike, b.years)
	if difference := largestDifference(implied, b.volatility); !(difference <= 1e-7) {
		t.Errorf("the volatilities are off by up to %g", difference)
	}
	prices[7] = 2 * b.spot[7] // which no volatility gives
	if m.ImpliedTo(implied, found, prices, b.spot, b.strike, b.years); found.At(7) || !found.At(8) {
		t.Errorf("found is %v for an impossible price, and %v for the next", found.At(7), found.At(8))
	}
}
