package main

import (
	"math"
	"testing"
)

// At the money and without interest, the price is spot * erf(spread/√8).
func TestPriceIsBlackScholes(t *testing.T) {
	option := Option{Spot: 100, Strike: 100, Years: 4, Volatility: 0.1}
	price, standardError := simulate(300_001, option.PayoffSum)
	if want := 100 * math.Erf(0.2/math.Sqrt(8)); !(math.Abs(price-want) < 4*standardError && standardError < 0.03) {
		t.Errorf("the price is %v ± %v, want %v", price, standardError, want)
	}
	if plain, _ := simulate(300_001, option.payoffsInGo); !(math.Abs(price-plain) < 1e-10) {
		t.Errorf("the price is %v, and the Go loop's is %v", price, plain)
	}
}
