package main

import "math"

//go:generate go tool mthgen

// Market holds what all options share.
type Market struct {
	// Rate is that of interest, by the year.
	Rate float64
}

// Price returns the value of a European call option.
//
//mth:kernel
func (m Market) Price(spot, strike, years, volatility float64) float64 {
	present := strike * math.Exp(-m.Rate*years)
	price, _ := priceAndSlope(spot, present, math.Log(spot/present), volatility*math.Sqrt(years))
	return price
}

// priceAndSlope takes the discounted strike, log(spot/present), and the spread: the
// volatility times the root of the years. The slope is the price's derivative by the spread.
func priceAndSlope(spot, present, moneyness, spread float64) (price, slope float64) {
	d1 := moneyness/spread + spread/2
	return spot*normal(d1) - present*normal(d1-spread), spot * math.Exp(-d1*d1/2) / (math.Sqrt2 * math.SqrtPi)
}

// normal is the standard normal distribution function.
func normal(d float64) float64 { return math.Erfc(-d/math.Sqrt2) / 2 }

// Implied returns the volatility at which an option has a price, by Newton's iteration.
// That starts where the price is steepest, from where it cannot overshoot.
//
//mth:kernel
func (m Market) Implied(price, spot, strike, years float64) (volatility float64, found bool) {
	present := strike * math.Exp(-m.Rate*years)
	moneyness := math.Log(spot / present)
	spread := max(math.Sqrt(2*math.Abs(moneyness)), 1e-3)
	for range 50 {
		guess, slope := priceAndSlope(spot, present, moneyness, spread)
		step := (guess - price) / slope
		if spread -= step; math.Abs(step) < 1e-8 {
			return spread / math.Sqrt(years), true
		}
	}
	return math.NaN(), false
}
