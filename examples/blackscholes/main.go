// Blackscholes prices European call options three ways: with a loop over
// package math, with mth's slice calls, and with those under mth.Parallel. It
// prints the times and the largest difference between the prices.
//
//	go run ./examples/blackscholes -n 1000000
package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"github.com/mthintrin/mthintrin/mth"
)

// book holds options as one slice for each term, which is what vector code needs.
type book struct {
	spot, strike, years, volatility []float64
	rate                            float64
}

func randomBook(n int) book {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(lo, hi float64) []float64 {
		column := make([]float64, n)
		for i := range column {
			column[i] = lo + (hi-lo)*random.Float64()
		}
		return column
	}
	return book{spot: between(50, 150), strike: between(50, 150), years: between(0.1, 3), volatility: between(0.1, 0.6), rate: 0.03}
}

func (b book) slice(lo, hi int) book {
	return book{b.spot[lo:hi], b.strike[lo:hi], b.years[lo:hi], b.volatility[lo:hi], b.rate}
}

// priceWithMath is the formula: spot*N(d1) - present*N(d2), where present is the
// discounted strike and N the normal distribution, N(d) = erfc(-d/√2)/2.
func priceWithMath(prices []float64, b book) {
	for i := range prices {
		present := b.strike[i] * math.Exp(-b.rate*b.years[i])
		spread := b.volatility[i] * math.Sqrt(b.years[i])
		d1 := math.Log(b.spot[i]/present)/spread + spread/2
		d2 := d1 - spread
		prices[i] = (b.spot[i]*math.Erfc(-d1/math.Sqrt2) - present*math.Erfc(-d2/math.Sqrt2)) / 2
	}
}

// batch is small enough for the intermediate slices to live on the stack and in the L1 cache.
const batch = 512

func priceWithSlices(prices []float64, b book) {
	var scratch [3][batch]float64
	for lo := 0; lo < len(prices); lo += batch {
		hi := min(lo+batch, len(prices))
		priceBatch(prices[lo:hi], b.slice(lo, hi), &scratch)
	}
}

// priceBatch is priceWithMath, one operation at a time. A destination may be an input.
func priceBatch(prices []float64, b book, scratch *[3][batch]float64) {
	n := len(prices)
	present, spread, d1, d2 := scratch[0][:n], scratch[1][:n], prices, scratch[2][:n]

	mth.MulScalarTo(present, b.years, -b.rate)
	mth.ExpTo(present, present)
	mth.MulTo(present, present, b.strike)

	mth.SqrtTo(spread, b.years)
	mth.MulTo(spread, spread, b.volatility)

	mth.DivTo(d1, b.spot, present)
	mth.LogTo(d1, d1)
	mth.DivTo(d1, d1, spread)
	mth.MulScalarTo(d2, spread, 0.5)
	mth.AddTo(d1, d1, d2)
	mth.SubTo(d2, d1, spread)

	weigh(d1, b.spot)
	weigh(d2, present)
	mth.SubTo(prices, d1, d2)
	mth.MulScalarTo(prices, prices, 0.5)
}

// weigh replaces each d by amount * 2N(d).
func weigh(d, amount []float64) {
	mth.MulScalarTo(d, d, -1/math.Sqrt2)
	mth.ErfcTo(d, d)
	mth.MulTo(d, d, amount)
}

func priceInParallel(prices []float64, b book) {
	mth.Parallel(len(prices), func(lo, hi int) { priceWithSlices(prices[lo:hi], b.slice(lo, hi)) })
}

func largestDifference(x, y []float64) float64 {
	difference := make([]float64, len(x))
	mth.SubTo(difference, x, y)
	mth.AbsTo(difference, difference)
	return mth.MaxOf(difference)
}

// timed prints the best time of a few runs, and returns the prices.
func timed(name string, price func([]float64, book), b book) []float64 {
	prices, best := make([]float64, len(b.spot)), time.Duration(math.MaxInt64)
	for range 5 {
		start := time.Now()
		price(prices, b)
		best = min(best, time.Since(start))
	}
	fmt.Printf("%-28s %6.1f ns an option\n", name, float64(best.Nanoseconds())/float64(len(prices)))
	return prices
}

func main() {
	n := flag.Int("n", 1_000_000, "the number of options")
	flag.Parse()
	if *n <= 0 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "usage: blackscholes [-n options], with at least one option")
		os.Exit(2)
	}
	b := randomBook(*n)
	plain := timed("math", priceWithMath, b)
	timed("mth", priceWithSlices, b)
	parallel := timed(fmt.Sprintf("mth.Parallel, GOMAXPROCS=%d", runtime.GOMAXPROCS(0)), priceInParallel, b)
	fmt.Printf("largest difference in price: %.2g\n", largestDifference(plain, parallel))
}
