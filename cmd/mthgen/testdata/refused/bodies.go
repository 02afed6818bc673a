package refused

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"example.com/user/foreign"
	"github.com/mthintrin/mthintrin/mth"
)

var (
	calls  int
	prices = map[int]float64{}
	hook   = math.Sin
)

//mth:kernel
func Counts(x float64) float64 {
	calls++ // want Counts: this assignment is a side effect.*return the value as a result instead
	return x
}

//mth:kernel uniform=out
func Writes(x float64, out []float64) float64 {
	out[0] = x // want Writes: this assignment is a side effect
	return x
}

//mth:kernel
func Prints(x float64) float64 { return logged(x) }

func logged(x float64) float64 {
	fmt.Println(x) // want (?s)Prints: fmt.Println has side effects.*bodies.go:33:\d+: Prints calls logged
	return x
}

//mth:kernel
func Random(x float64) float64 { return x * rand.Float64() } // want outside the formula

//mth:kernel
func Clock(x float64) float64 { return x * float64(time.Now().Unix()) } // want (?s)Clock: .*Clock calls time.Now

//mth:kernel
func Factorial(n int) int {
	if n < 2 {
		return 1
	}
	return n * Factorial(n-1) // want recursion cannot be compiled; write a loop
}

//mth:kernel
func Mapped(i int) float64 { return prices[i] } // want the map type .* index an array or a slice instead

type shape interface{ Area(float64) float64 }

//mth:kernel uniform=s
func Area(s shape, x float64) float64 { return s.Area(x) } // want goes through an interface

//mth:kernel
func Hooked(x float64) float64 { return hook(x) } // want a function value that is chosen at run time

//mth:kernel
func Deferred(x float64) float64 {
	defer func() {}() // want side effects
	return x
}

//mth:kernel uniform=all
func Summed(x float64, all []float64) float64 { return x / mth.Sum(all) } // want mth.Sum has no form for formulas

//mth:kernel
func Builds(x float64) float64 { return foreign.NewCurve(x, 1, 2).At(x) } // want (?s)append cannot be compiled.*Builds calls foreign.NewCurve

//mth:kernel
func Misspelt(x float64) float64 { return math.Expp(x) } // want undefined: math.Expp

//mth:kernel
func Fails(x float64) float64 {
	if err := check(x); err != nil { // want (?s)pointers and interfaces cannot be compared|interface
		return 0
	}
	return x
}

func check(x float64) error {
	if x < 0 {
		return errors.New("negative")
	}
	return nil
}

//mth:kernel
func Never(x float64) float64 { panic("to do") } // want every element panics
