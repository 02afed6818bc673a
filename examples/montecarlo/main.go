// Montecarlo prices a European call option by simulation, with a Go loop and with the kernel
// that mthgen has made of Payoff. Both times include drawing the random numbers.
//
//	go run ./examples/montecarlo -n 10000000
package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"github.com/mthintrin/mthintrin/examples/internal/race"
)

//go:generate go tool mthgen

// Option is a European call option, and its market.
type Option struct{ Spot, Strike, Years, Volatility, Rate float64 }

// Payoff returns what the option pays, in today's money, on the path that a random number between
// 0 and 1 stands for. It also returns the square of that. What depends on o alone is computed once for a call.
//
//mth:kernel sum
func (o Option) Payoff(u float64) (value, square float64) {
	normal := math.Sqrt2 * math.Erfinv(2*u-1)
	spread := o.Volatility * math.Sqrt(o.Years)
	value = max(o.Spot*math.Exp(spread*(normal-spread/2))-o.Strike*math.Exp(-o.Rate*o.Years), 0)
	return value, value * value
}

// payoffsInGo is what PayoffSum does.
func (o Option) payoffsInGo(u []float64) (values, squares float64) {
	for _, u := range u {
		value, square := o.Payoff(u)
		values, squares = values+value, squares+square
	}
	return values, squares
}

// simulate returns the mean payoff of n paths, and its standard error.
func simulate(n int, payoffs func(u []float64) (values, squares float64)) (price, standardError float64) {
	random, batch := rand.NewPCG(1, 2), make([]float64, 4096)
	var values, squares float64
	for left := n; left > 0; left -= len(batch) {
		u := batch[:min(left, len(batch))]
		for i := range u {
			u[i] = (float64(int64(random.Uint64()>>12)) + 0.5) / (1 << 52) // never 0 or 1
		}
		moreValues, moreSquares := payoffs(u)
		values, squares = values+moreValues, squares+moreSquares
	}
	paths := float64(n)
	price = values / paths
	return price, math.Sqrt(max(0, squares/paths-price*price) / paths)
}

func main() {
	n := flag.Int("n", 2_000_000, "the number of paths")
	flag.Parse()
	if *n <= 0 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "usage: montecarlo [-n paths], with at least one path")
		os.Exit(2)
	}
	option := Option{Spot: 100, Strike: 100, Years: 1, Volatility: 0.2, Rate: 0.05}
	var plain, price, standardError float64
	race.Print("paths", *n, func() { plain, _ = simulate(*n, option.payoffsInGo) }, func() { price, standardError = simulate(*n, option.PayoffSum) })
	fmt.Printf("the price is %.4f ± %.4f, and the Go loop's differs by %.2g\n", price, standardError, math.Abs(price-plain))
}
