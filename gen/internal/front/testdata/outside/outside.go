package outside

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

var three = [...]float64{1, 2, 3}

func Library(x float64) float64 { return math.Sin(x) }                   // want math.Sin is outside the subset
func Address(x float64) float64 { return float64(uintptr(x)) }           // want type uintptr
func Byte(x uint8) uint8        { return x }                             // want 8-bit arguments
func Int64(x float64) float64   { return float64(int64(x)) }             // want only to and from int32
func Int(x int32) int32         { return int32(int(x)) }                 // want only constants
func Divide(x int32) int32      { return x / 3 }                         // want by constants only
func Table(x int32) float64     { return three[x] }                      // want power of two
func Exact(x float64) float64   { return op.FMA(x, x, x) }               // want no instruction for op.FMA
func Recurse(x float64) float64 { return Recurse(x) }                    // want recursion
func Closure(x float64) float64 { return func() float64 { return x }() } // want outside the subset

func Negate(z complex64) complex64             { return -z }    // want complex operators
func Double(z complex128) complex128           { return z + z } // want operators on complex numbers
func Three(z complex128) (complex128, float64) { return z, 0 }  // want at most two values

func Global(x float64) float64 {
	three[0] = x // want only local variables
	return x
}

func Break(x float64) float64 {
	for x > 1 {
		break // want this statement
	}
	return x
}

func Nested(x float64) float64 {
	for x > 1 {
		for x > 2 { // want may not be nested
			x--
		}
	}
	return x
}

func RareInLoop(x float64) float64 {
	for x > 1 {
		if op.Unlikely(x > 9) { // want may not hold Unlikely
			x--
		}
	}
	return x
}
