package main

import "fmt"

func Example() {
	options := book{spot: []float64{100, 100}, strike: []float64{100, 120}, years: []float64{1, 1}, volatility: []float64{0.2, 0.2}, rate: 0.05}
	prices := make([]float64, 2)
	priceInParallel(prices, options)
	fmt.Printf("%.2f\n", prices)
	// Output: [10.45 3.25]
}
