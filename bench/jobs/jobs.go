// Package jobs holds the formulas that the benchmarks race, and the same jobs as chains of slice calls.
// They have a package of their own because Go allows no assembly beside cgo.
package jobs

import (
	"math"

	"github.com/mthintrin/mthintrin/mth"
)

//go:generate go tool mthgen

// Call returns the Black-Scholes price of a call option.
//
//mth:kernel uniform=rate
func Call(spot, strike, years, volatility, rate float64) float64 {
	present, spread := strike*math.Exp(-rate*years), volatility*math.Sqrt(years)
	d1 := math.Log(spot/present)/spread + spread/2
	return (spot*math.Erfc(-d1/math.Sqrt2) - present*math.Erfc((spread-d1)/math.Sqrt2)) / 2
}

// Call32 is Call on float32.
//
//mth:kernel uniform=rate
func Call32(spot, strike, years, volatility, rate float32) float32 {
	present, spread := strike*mth.Exp(-rate*years), volatility*mth.Sqrt(years)
	d1 := mth.Log(spot/present)/spread + spread/2
	return (spot*mth.Erfc(-d1/math.Sqrt2) - present*mth.Erfc((spread-d1)/math.Sqrt2)) / 2
}

// Implied returns the volatility at which Call gives a price, by Newton's iteration.
//
//mth:kernel uniform=rate
func Implied(price, spot, strike, years, rate float64) float64 {
	present, root := strike*math.Exp(-rate*years), math.Sqrt(years)
	moneyness := math.Log(spot / present)
	spread := max(math.Sqrt(2*math.Abs(moneyness)), 0.01)
	for range 50 {
		d1 := moneyness/spread + spread/2
		value := (spot*math.Erfc(-d1/math.Sqrt2) - present*math.Erfc((spread-d1)/math.Sqrt2)) / 2
		step := (value - price) / (spot * math.Exp(-d1*d1/2) / (math.Sqrt2 * math.SqrtPi))
		if spread -= step; math.Abs(step) < 1e-9 {
			break
		}
	}
	return spread / root
}

// Root solves log(x) + x = a by Newton's iteration.
//
//mth:kernel
func Root(a float64) float64 {
	x := a
	for range 50 {
		step := (math.Log(x) + x - a) / (1/x + 1)
		if x -= step; math.Abs(step) < 1e-12 {
			return x
		}
	}
	return math.NaN()
}

// Haversine returns the angle between two places on a sphere.
//
//mth:kernel
func Haversine(latitude1, longitude1, latitude2, longitude2 float64) float64 {
	north, east := math.Sin((latitude2-latitude1)/2), math.Sin((longitude2-longitude1)/2)
	return 2 * math.Asin(math.Sqrt(north*north+math.Cos(latitude1)*math.Cos(latitude2)*east*east))
}

// Payoff returns that of a call option with a strike of 100, on the path that a uniform random number stands for.
//
//mth:kernel
func Payoff(u float64) float64 {
	return max(100*math.Exp(0.01+0.2*math.Sqrt2*math.Erfinv(2*u-1))-100, 0)
}

// Case is SQL's CASE WHEN x > c THEN ln(x)*y ELSE 0.9*x + y.
//
//mth:kernel uniform=c
func Case(x, y, c float64) float64 {
	if x > c {
		return math.Log(x) * y
	}
	return 0.9*x + y
}

// Charge is plain arithmetic on three columns.
//
//mth:kernel
func Charge(price, discount, tax float64) float64 { return price * (1 - discount) * (1 + tax) }

// Five adds up five functions.
//
//mth:kernel
func Five(x, y float64) float64 {
	return math.Exp(x) + math.Log(x) + math.Sin(x) + math.Pow(x, y) + math.Tanh(y)
}

// Exp is a formula that one slice call computes too.
//
//mth:kernel
func Exp(x float64) float64 { return math.Exp(x) }

// Escape counts the steps of the Mandelbrot iteration, up to 100.
//
//mth:kernel
func Escape(re, im float64) float64 {
	x, y := re, im
	for step := range 100 {
		if x*x+y*y > 4 {
			return float64(step)
		}
		x, y = x*x-y*y+re, 2*x*y+im
	}
	return 100
}
