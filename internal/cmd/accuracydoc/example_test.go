package main

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func Example_typical() {
	s := measure.Subject{Function: "asin", Shape: ulp.Shape{Elem: isa.Float32, Floats: 1}}
	inDomain := 0
	for in, err := range typical(100)(s) {
		if err == nil && -1 <= in.X[0] && in.X[0] <= 1 {
			inDomain++
		}
	}
	fmt.Println(inDomain)
	// Output: 100
}
