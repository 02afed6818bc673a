package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The search tries so many candidates of each size. A size is relative to the
// polynomial's first coefficient, and rises by a quarter at a time.
const (
	candidates   = 200_000
	smallestSize = 0x1p-26
	largestSize  = 0x1p-19
)

// search sets the coefficients to the fit, or to the first candidate near it that
// meets every demand. It reports whether there is one.
//
// A few results lie so near a tie that they need the polynomial to err to one
// side there, while it stays accurate everywhere else. Changing one coefficient
// moves it mostly at the end of its interval. So a candidate is the fit plus a
// random mix of Chebyshev polynomials, which are small on all of the interval.
func (p polynomial) search(fit []float64, limit float64) bool {
	demands := p.demands()
	works := func(coefficients []float64) bool {
		for i, c := range coefficients {
			p.coefficients[i] = float32(c)
		}
		missed := slices.IndexFunc(demands, demand.missed)
		if missed > 0 { // it will probably stop the next candidate too, so it goes first
			hard := demands[missed]
			copy(demands[1:], demands[:missed])
			demands[0] = hard
		}
		return missed < 0
	}
	if works(fit) {
		return true
	}
	lo, hi := -limit, limit
	if p.ofSquare {
		lo, hi = 0, limit*limit
	}
	waves, random := chebyshev(len(fit), lo, hi), rand.New(rand.NewPCG(1, 0))
	for size := smallestSize; size <= largestSize; size *= 1.25 {
		for range candidates {
			candidate := slices.Clone(fit)
			for _, wave := range waves {
				addMultiple(candidate, size*fit[0]*math.FMA(2, random.Float64(), -1), wave)
			}
			if works(candidate) {
				return true
			}
		}
	}
	return false
}

// chebyshev returns the coefficients of the first n Chebyshev polynomials of the
// interval from lo to hi: T0 = 1, T1 = t and T(k+1) = 2t Tk - T(k-1), where
// t = slope*x + offset runs from -1 to 1.
func chebyshev(n int, lo, hi float64) [][]float64 {
	slope, offset := 2/(hi-lo), (lo+hi)/(lo-hi)
	waves := [][]float64{{1}, {offset, slope}}
	for k := 1; k+1 < n; k++ {
		next := make([]float64, k+2)
		addMultiple(next, 2*offset, waves[k])
		addMultiple(next[1:], 2*slope, waves[k])
		addMultiple(next, -1, waves[k-1])
		waves = append(waves, next)
	}
	return waves[:n]
}

// addMultiple asks for the FMA by name, so that every machine rounds alike.
func addMultiple(sum []float64, factor float64, terms []float64) {
	for i, term := range terms {
		sum[i] = math.FMA(factor, term, sum[i])
	}
}
