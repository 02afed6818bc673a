package main

import "fmt"

func Example() {
	spot, strike, years, volatility := []float64{100, 100}, []float64{100, 120}, []float64{1, 1}, []float64{0.2, 0.2}
	prices := make([]float64, 2)
	Market{Rate: 0.05}.PriceTo(prices, spot, strike, years, volatility)
	fmt.Printf("%.2f\n", prices)
	// Output: [10.45 3.25]
}
