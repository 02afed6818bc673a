// Blackscholes prices European call options, and then finds their volatilities again from
// the prices. It does both with Go loops and with the kernels that mthgen has made of formulas.go.
//
//	go run ./examples/blackscholes -n 1000000
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/mthintrin/mthintrin/examples/internal/race"
	"github.com/mthintrin/mthintrin/mth"
)

// book holds options as one slice for each term, which is what vector code needs.
type book struct{ spot, strike, years, volatility []float64 }

func randomBook(n int) book {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(lo, hi float64) []float64 {
		column := make([]float64, n)
		for i := range column {
			column[i] = lo + (hi-lo)*random.Float64()
		}
		return column
	}
	return book{spot: between(80, 120), strike: between(80, 120), years: between(0.25, 3), volatility: between(0.15, 0.6)}
}

func largestDifference(x, y []float64) float64 {
	difference := make([]float64, len(x))
	mth.SubTo(difference, x, y)
	mth.AbsTo(difference, difference)
	return mth.MaxOf(difference)
}

func main() {
	n := flag.Int("n", 200_000, "the number of options")
	flag.Parse()
	if *n <= 0 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "usage: blackscholes [-n options], with at least one option")
		os.Exit(2)
	}
	market, b := Market{Rate: 0.03}, randomBook(*n)

	plain, prices := make([]float64, *n), make([]float64, *n)
	race.Print("prices", *n, func() {
		for i := range plain {
			plain[i] = market.Price(b.spot[i], b.strike[i], b.years[i], b.volatility[i])
		}
	}, func() { market.PriceTo(prices, b.spot, b.strike, b.years, b.volatility) })
	fmt.Printf("largest difference between the two in a price: %.2g\n", largestDifference(plain, prices))

	implied, found := make([]float64, *n), mth.NewMask(*n)
	race.Print("implied volatilities", *n, func() {
		for i := range plain {
			plain[i], _ = market.Implied(prices[i], b.spot[i], b.strike[i], b.years[i])
		}
	}, func() { market.ImpliedTo(implied, found, prices, b.spot, b.strike, b.years) })
	fmt.Printf("largest error of the kernel in a volatility: %.2g\n", largestDifference(implied, b.volatility))
}
